//! The order of turns.

use std::cmp::Reverse;

use super::fighter::Initiative;
use super::{D20Test, Dice, Event, Fight, Observer, Purpose, Seat, Tactics, View};
use crate::core::model::{Condition, Quality, Score, Word};
use crate::core::rules::d20::Edge;
use crate::core::rules::procedure::Surprise;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn roll_initiative(&mut self) {
        self.plan.principals.into_iter().for_each(|seat| self.roll_initiative_of(seat));
        let state = &mut self.state;
        state.order.extend(self.plan.principals);
        state.order.sort_unstable_by_key(|&seat| Reverse(state.initiative[seat]));
        for &seat in &state.order {
            self.observer.see(Event::Initiative { seat, total: state.initiative[seat].total() });
        }
        state.settle_order(&self.plan.seats);
    }

    pub(super) fn roll_initiative_of(&mut self, seat: Seat) {
        let (view, it, procedure) = (self.view(), &self.state[seat], &self.plan.procedure);
        let bonus = self.profile(seat).initiative - view.exhaustion_of(seat).penalty;
        let is_swayed_by = |condition| procedure.conditions_sway_initiative && it.has(condition);
        let is_slow_to_start = it.surprised && procedure.surprise == Surprise::HampersInitiative;
        let edge = Edge::new(
            it.is(Quality::InitiativeAdvantage) || is_swayed_by(Condition::Invisible),
            is_slow_to_start || is_swayed_by(Condition::Incapacitated),
        );
        let (purpose, dexterity) = (Purpose::Initiative, view.dexterity(seat));
        let test = D20Test { roller: seat, purpose, cause: None, other: None, score: None, bonus, edge, goal: 0 };
        let total = self.dice.d20(&test).total;
        self.state.initiative[seat] = Initiative::new(total, dexterity, self.dice.luck(seat) as u8, seat);
        if is_slow_to_start {
            (self.state[seat].surprised, self.state[seat].reaction) = (false, true);
        }
    }
}

impl View<'_> {
    /// A summoned creature acts on its summoner's.
    pub fn initiative(self, seat: Seat) -> i32 {
        self.state.initiative[self.plan[seat].owner].total()
    }

    fn dexterity(self, seat: Seat) -> u8 {
        self.plan[self.plan[seat].profile].scores[Score::Dex.index()]
    }

    /// What a creature with this initiative is sorted by, the first turn first. Ties go to the higher Dexterity.
    pub fn rank(self, seat: Seat, initiative: i16) -> impl Ord + use<> {
        Reverse((initiative, self.dexterity(seat)))
    }
}
