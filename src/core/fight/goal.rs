//! When a fight is over, and who has won it.

use super::state::Field;
use super::{Seat, Seats, View};
use crate::core::model::{Side, Word};
use crate::core::rules::dying::Life;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Defeat,
    Draw,
    /// The heroes are not beaten, but have failed: one whom they were to protect is dead, or the last round has ended.
    WardDied,
    OutOfTime,
}

impl Field {
    pub fn is_beaten(&self, side: Side) -> bool {
        let members = self.members[side.index()];
        !members.is_empty() && !(self.up & self.sides[side.index()] | self.waiting).intersects(members)
    }

    /// How the fight has ended, if it has by who is standing.
    fn result(&self) -> Option<Outcome> {
        let [wards, quarry] = self.goals;
        if self.is_beaten(Side::Heroes) {
            Some(Outcome::Defeat)
        } else if !(wards - self.present - self.waiting - self.gone).is_empty() {
            Some(Outcome::WardDied)
        } else {
            let is_quarry_down = !quarry.is_empty() && !(self.up | self.waiting).intersects(quarry);
            (self.is_beaten(Side::Monsters) || is_quarry_down).then_some(Outcome::Win)
        }
    }

    pub(super) fn note_if_over(&mut self) {
        self.is_over = self.result().is_some();
    }
}

impl View<'_> {
    /// A fight that is not over counts as a draw.
    pub fn outcome(self) -> Outcome {
        let is_past = |last: Option<u16>| last.is_some_and(|last| self.state.field.round > last);
        self.state.field.result().unwrap_or(match self.plan.clock {
            clock if is_past(clock.survive) => Outcome::Win,
            clock if is_past(clock.within) => Outcome::OutOfTime,
            _ => Outcome::Draw,
        })
    }

    /// Whether the fight is won or lost with this creature.
    pub fn is_a_goal(self, seat: Seat) -> bool {
        self.goals().contains(seat)
    }

    pub fn goals(self) -> Seats {
        self.state.field.goals[0] | self.state.field.goals[1]
    }

    /// Who is dead once a fight has ended so. All of a beaten side count, but for monsters that got away.
    pub fn dead_after(self, outcome: Outcome) -> Seats {
        let (plan, field) = (self.plan, &self.state.field);
        let away = field.waiting | field.gone;
        let beaten = match outcome {
            Outcome::Win if self.is_beaten(Side::Monsters) => plan.sides[Side::Monsters.index()] - away,
            Outcome::Defeat => plan.sides[Side::Heroes.index()],
            _ => Seats::NONE,
        };
        let fallen = plan.principals - beaten - away - field.present;
        beaten & plan.principals | fallen.filter(|seat| self.state[seat].life == Life::Dead)
    }
}
