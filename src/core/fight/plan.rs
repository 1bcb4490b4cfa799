//! An encounter with its names resolved and its formulas folded. Nothing here changes in a fight.

use std::collections::HashMap;
use std::ops::{Index, Range};
use std::sync::Arc;

use super::space::Space;
use super::{Id, Improvised, Seat, SeatPlan, Seats, State, StatusId, Tables};
use crate::core::model::{
    Clock, Creature, DamageMode, GmStyle, Occasion, Players, Room, Ruleset, Set, Side, Tag, Word,
};
use crate::core::rules::procedure::Procedure;

pub struct Plan {
    pub mode: DamageMode,
    pub gm: GmStyle,
    pub players: Players,
    pub rules: Ruleset,
    pub procedure: Procedure,
    pub room: Room,
    pub space: Space,
    pub clock: Clock,
    /// The encounter's creatures, heroes first, and then the seats kept for summons.
    pub seats: Vec<SeatPlan>,
    /// Each seat under its lasting name, in the order of the names.
    pub(super) ids: Vec<(Id, Seat)>,
    /// The stat blocks that it was compiled from, and what each brought.
    pub(super) sheets: Vec<Arc<Creature>>,
    pub(super) sections: Vec<SheetRows>,
    /// The statuses that no ability is behind, by name.
    pub(super) improvised: HashMap<String, Vec<(Improvised, StatusId)>>,
    pub sides: [Seats; 2],
    /// Everyone who is not a summon.
    pub principals: Seats,
    pub legendary: Seats,
    pub lairs: Seats,
    /// The heroes, without their allies.
    pub party: Seats,
    /// Those whose fall others may flee at.
    pub leaders: Seats,
    /// Those with spells that are up when the fight begins.
    pub prepared: Seats,
    /// Some status puts its holder out of reach.
    pub banishes: bool,
    /// Some move asks how much damage was just dealt.
    pub remembers_blows: bool,
    /// The events that some creature can answer for another without a reaction.
    pub needs_no_reaction: Set<Occasion>,
    /// By occasion, the tags that every trigger needs.
    pub needs_tags: [Set<Tag>; Occasion::ALL.len()],
    pub tables: Tables,
    pub dodging: StatusId,
    pub prone: StatusId,
    pub hidden: StatusId,
    /// Held by a creature that is said to concentrate, though nothing else hangs on it.
    pub concentrating: StatusId,
    pub start: Box<State>,
}

/// The rows of a plan's tables that one stat block brought, for one side.
pub struct SheetRows {
    pub sheet: usize,
    pub side: Side,
    /// The last is the creature itself. The others are its forms and summons.
    pub profiles: Range<usize>,
    pub statuses: Range<usize>,
}

impl Plan {
    /// A state that can be reset to the plan's start and played without growing.
    pub(super) fn state_with_room(&self) -> State {
        // A creature holds a status once for each source. The two are Dodge and getting up prone.
        let most = self.tables.profiles.iter().map(|profile| profile.statuses).max().unwrap_or(0);
        let room = 2 + self.seats.len() * most * 2;
        let mut state = State::clone(&self.start);
        state.held.iter_mut().for_each(|held| held.reserve(room.min(4_096)));
        state.order.reserve(self.seats.len());
        state
    }
}

impl<I> Index<I> for Plan
where
    Tables: Index<I>,
{
    type Output = <Tables as Index<I>>::Output;

    fn index(&self, id: I) -> &Self::Output {
        &self.tables[id]
    }
}

impl Index<Seat> for Plan {
    type Output = SeatPlan;

    fn index(&self, seat: Seat) -> &SeatPlan {
        &self.seats[seat.index()]
    }
}
