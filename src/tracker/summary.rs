//! What a fight came to.

use super::Game;
use crate::core::model::Side;
use crate::core::rules::dying::Life;
use crate::core::rules::xp;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Summary {
    /// For the monsters that were beaten.
    pub xp: u32,
    /// The dead share in it too.
    pub xp_each: u32,
}

impl Summary {
    pub fn of(game: &Game) -> Self {
        let beaten = game.order.iter().filter(|it| it.side == Side::Monsters && it.life != Life::Up);
        let xp = beaten
            .map(|it| xp::for_challenge(game.sheet(it).creature.level))
            .fold(game.table.banked_xp, u32::saturating_add);
        let heroes = game.order.iter().filter(|it| it.side == Side::Heroes).count() as u32;
        Self { xp, xp_each: xp / heroes.max(1) }
    }
}
