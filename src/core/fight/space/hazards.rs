//! Traps, fires and edges.

use super::HazardPlan;
use crate::core::fight::moment::Act;
use crate::core::fight::{Dice, Event, Fight, Moment, Move, Observer, Seat, Seats, Tactics, View};
use crate::core::model::{HazardTiming, Line, Word};

impl<'a> View<'a> {
    fn exposed_to(self, hazard: &HazardPlan) -> Seats {
        let field = &self.state.field;
        (hazard.against.map_or(Seats::ALL, |side| field.sides[side.index()]) & field.up & field.exposed)
            - self.line(Line::Air)
    }

    /// What would befall a creature that entered the fight, or was pushed.
    pub fn hazards_for(self, seat: Seat, acts: HazardTiming) -> impl Iterator<Item = &'a Move> {
        let hazards = self.plan.space.hazards.iter();
        hazards.filter(move |it| it.acts == acts && self.exposed_to(it).contains(seat)).map(|it| &self.plan[it.what])
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline]
    pub(super) fn meet_hazards(&mut self, seat: Seat, acts: HazardTiming) {
        for hazard in self.plan.space.hazards.iter().filter(|it| it.acts == acts) {
            if self.view().exposed_to(hazard).contains(seat) {
                self.suffer(seat, hazard);
            }
        }
    }

    /// Lets those hazards act whose count falls between two turns. Without one of them, it is the round's start or end.
    #[inline]
    pub fn let_hazards_act(&mut self, before: Option<Seat>, next: Option<Seat>) {
        for hazard in &self.plan.space.hazards {
            let HazardTiming::OnCount { count, catches } = hazard.acts else { continue };
            let is_earlier = |seat| self.view().initiative(seat) >= count.into();
            if before.is_none_or(is_earlier) && !next.is_some_and(is_earlier) {
                self.catch_at_random(hazard, catches);
            }
        }
    }

    fn catch_at_random(&mut self, hazard: &HazardPlan, catches: u8) {
        let mut exposed = self.view().exposed_to(hazard);
        for _ in 0..catches {
            let Some(seat) = exposed.first().and_then(|first| exposed.pick(self.dice.luck(first))) else { return };
            exposed.remove(seat);
            self.suffer(seat, hazard);
        }
    }

    /// Nobody is behind a hazard, so its victim stands in as its user.
    #[cold]
    fn suffer(&mut self, seat: Seat, hazard: &HazardPlan) {
        let what = &self.plan[hazard.what];
        self.see(Event::Hazard { seat, what: what.id });
        self.run(&what.ops, &Act::new(seat, what), seat, &mut Moment::default());
    }
}
