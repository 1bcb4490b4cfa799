//! Who stands where, and next to whom.

use crate::core::fight::{Fighter, Seat, Seats, State, View};
use crate::core::model::{Line, Side, Word};

impl Fighter {
    pub fn is_engaged(&self) -> bool {
        self.crowd > 0
    }

    /// Whether it is where the blows fall: in front, or in a melee.
    pub fn is_in_the_thick(&self) -> bool {
        self.is_engaged() || self.line == Line::Front
    }

    pub fn is_airborne(&self) -> bool {
        self.line == Line::Air
    }
}

impl View<'_> {
    pub(super) fn line(self, line: Line) -> Seats {
        self.state.field.lines[line.index()]
    }

    pub fn is_airborne(self, seat: Seat) -> bool {
        self.state[seat].is_airborne()
    }

    /// Whether a flyer has come down to strike, and so is in everyone's reach.
    pub fn has_swooped(self, seat: Seat) -> bool {
        self.state.field.swooping.contains(seat)
    }

    /// Those of a side who are up, and behind its front or above it.
    pub fn sheltered(self, side: Side) -> Seats {
        (self.state.field.sides[side.index()] & self.state.field.up) - self.line(Line::Front)
    }

    /// Whether an enemy has the same way to go to either, and finds the same company there.
    pub fn stand_alike(self, one: Seat, other: Seat, enemy: Seat) -> bool {
        let place = |seat: Seat| {
            (self.state[seat].line, self.state[seat].is_engaged(), self.state[enemy].engaged.contains(seat))
        };
        place(one) == place(other)
    }

    /// Lines have no squares, so enemies are near when engaged, and allies when they share a line or a foe.
    pub fn are_near(self, one: Seat, other: Seat) -> bool {
        let (first, second) = (&self.state[one], &self.state[other]);
        if first.side == second.side {
            first.line == second.line || !(first.engaged & second.engaged).is_empty()
        } else {
            first.engaged.contains(other)
        }
    }

    /// Whether someone besides an attacker is next to its target, and able to fight.
    pub fn has_an_ally_beside(self, attacker: Seat, target: Seat) -> bool {
        !(self.state[target].engaged & self.state.field.able).without(attacker).is_empty()
    }

    /// One who fights in front walks up to whomever it is told to, wherever the lines would put them.
    pub fn walks_up_when_told(self, actor: Seat, target: Seat) -> bool {
        self.state[actor].line == Line::Front && !self.is_airborne(target)
    }
}

impl State {
    pub fn stand_in(&mut self, seat: Seat, line: Line) {
        self[seat].line = line;
        if line != Line::Air {
            self.details[seat].lands_in = line;
        }
        for (index, members) in self.field.lines.iter_mut().enumerate() {
            members.set(seat, index == line.index());
        }
    }

    /// Magic lifts a creature into the air, or sets it down where it stood.
    pub fn set_flying(&mut self, seat: Seat, flies: bool) {
        self.stand_in(seat, if flies { Line::Air } else { self.details[seat].lands_in });
    }

    pub fn engage(&mut self, one: Seat, other: Seat) {
        if !self[one].engaged.contains(other) && self[one].side != self[other].side {
            for (seat, foe) in [(one, other), (other, one)] {
                self[seat].engaged.insert(foe);
                self[seat].crowd += 1;
            }
        }
    }

    pub fn part(&mut self, one: Seat, other: Seat) {
        if self[one].engaged.contains(other) {
            for (seat, foe) in [(one, other), (other, one)] {
                self[seat].engaged.remove(foe);
                self[seat].crowd -= 1;
            }
        }
    }

    pub fn disengage(&mut self, seat: Seat) {
        self[seat].engaged.into_iter().for_each(|other| self.part(seat, other));
    }

    /// It is next to nobody, and back on its own side of the fight.
    pub fn leave_melee(&mut self, seat: Seat) {
        self[seat].at = None;
        self.disengage(seat);
    }
}
