//! One side lies in wait for the other.

use crate::core::fight::{Dice, Event, Fight, Observer, Tactics};
use crate::core::model::{Line, Quality, Word};

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// SRD 5.1, Surprise: whoever notices none of the ambushers is surprised. A group that hides together succeeds if
    /// half of it does, so the middle roll counts.
    pub fn spring_ambush(&mut self) {
        let Some(ambush) = self.plan.space.ambush else { return };
        let present = self.plan.principals & self.state.field.up;
        let ambushers = present & self.plan.sides[ambush.by.index()];
        let mut rolls = [i32::MIN; crate::core::model::limits::CREATURES];
        for (roll, seat) in rolls.iter_mut().zip(ambushers) {
            *roll = self.roll_stealth(seat, None);
            if ambush.from_behind && !self.view().is_airborne(seat) {
                self.state[seat].at = Some(Line::Back);
                self.move_past_the_gap(seat);
            }
        }
        rolls[..ambushers.len()].sort_unstable();
        let stealth = rolls[ambushers.len() / 2];
        for seat in present - ambushers {
            if self.profile(seat).passive_perception <= stealth && !self.state[seat].is(Quality::NeverSurprised) {
                (self.state[seat].surprised, self.state[seat].reaction) = (true, false);
                self.see(Event::Ambushed(seat));
            }
        }
    }
}
