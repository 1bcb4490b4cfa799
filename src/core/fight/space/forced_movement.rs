//! Being moved, which provokes nobody: pushed, pulled, or teleported.

use crate::core::fight::{Dice, Ending, Event, Fight, Observer, Seat, Tactics};
use crate::core::model::{Condition, HazardTiming, Line};

/// A pull of this many feet brings its target a line nearer.
const A_LINE_NEARER: u16 = 10;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub fn separate(&mut self, seat: Seat) {
        if self.state[seat].is_present {
            self.see(Event::Separated(seat));
        }
        self.break_away(seat);
    }

    fn break_away(&mut self, seat: Seat) {
        self.state.disengage(seat);
        self.end_statuses(seat, |status, _| {
            status.standing.conditions.contains(Condition::Grappled) || status.standing.endings.contains(Ending::Escape)
        });
    }

    pub fn push(&mut self, seat: Seat, feet: u16) {
        if self.state[seat].is_up {
            self.see(Event::Pushed { seat, feet });
            self.state.disengage(seat);
            self.end_statuses(seat, |status, _| status.standing.conditions.contains(Condition::Grappled));
            self.meet_hazards(seat, HazardTiming::PushedInto);
        }
    }

    pub fn pull(&mut self, puller: Seat, seat: Seat, feet: u16) {
        if !self.state[seat].is_up || self.state[puller].engaged.contains(seat) {
            return;
        }
        self.see(Event::Pulled { seat, feet });
        self.move_towards(seat, puller, feet.into());
        match self.state[seat].line {
            Line::Back if feet >= A_LINE_NEARER => self.state.stand_in(seat, Line::Middle),
            Line::Middle if feet >= A_LINE_NEARER => self.state.stand_in(seat, Line::Front),
            Line::Air => self.state.field.swooping.insert(seat),
            _ => {}
        }
        let is_in_front = |seat: Seat| self.state[seat].line == Line::Front;
        if is_in_front(puller) && is_in_front(seat) && self.view().gap(puller, seat) == 0.0 {
            self.state.disengage(seat);
            self.state.engage(puller, seat);
        }
    }

    pub fn teleport(&mut self, seat: Seat, feet: u16) {
        self.separate(seat);
        if self.view().is_turn_of(seat) {
            let turn = &mut self.state.field.turn;
            (turn.teleported, turn.disengaged) = (turn.teleported.saturating_add(feet), true);
        }
    }
}
