//! What a fight came to.

use super::game::Game;
use crate::core::fight::Participant;
use crate::core::model::Side;
use crate::core::rules::xp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Summary {
    /// For the monsters that were beaten.
    pub xp: u32,
    /// For each of the party. The dead share in it too, and allies and summoned creatures do not.
    pub xp_each: u32,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let xp = game.order().iter().map(|it| xp_for(game, it)).fold(game.record.ledger.banked_xp, u32::saturating_add);
        let party = game.order().iter().filter(|it| game.is_a_player(it)).count() as u32;
        Self { xp, xp_each: xp / party.max(1) }
    }
}

/// What a creature has earned the party so far.
pub(super) fn xp_for(game: &Game, it: &Participant) -> u32 {
    let is_beaten = it.side == Side::Monsters && !it.is_summoned() && game.view().is_out(game.seat(it));
    if is_beaten { xp::for_challenge(game.own_creature(it).level) } else { 0 }
}
