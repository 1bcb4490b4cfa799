//! Plays creatures as a sensible player would.
//!
//! Everything is valued in hit points of damage dealt or prevented. What depends only on the plan is
//! worked out once, in [`Ai::new`], so no choice depends on an earlier fight.

mod area;
mod choose;
mod estimate;
mod lasting;
mod menu;
mod note;
mod outlook;
mod react;
mod relief;
mod search;
mod strike;
mod support;
mod survey;

use menu::Menu;
use note::Note;
use outlook::Outlooks;
use survey::Survey;

use crate::core::fight::{Choice, Decision, Dice, MoveId, Offer, Plan, Seat, Seats, Tactics, View, Window};

pub struct Ai {
    outlooks: Outlooks,
    /// By move.
    notes: Vec<Note>,
    /// By profile.
    menus: Vec<Menu>,
}

impl Ai {
    pub fn new(plan: &Plan) -> Self {
        Self::pacing(plan, 0)
    }

    /// The heroes hold something back for the fights that the day still has for them.
    pub fn pacing(plan: &Plan, fights_to_come: u8) -> Self {
        let outlooks = Outlooks::new(plan);
        let notes = note::notes(plan, &outlooks, fights_to_come);
        let menus = plan.tables.profiles.iter().map(|profile| Menu::new(plan, profile, &outlooks, &notes)).collect();
        Self { outlooks, notes, menus }
    }
}

impl Tactics for Ai {
    #[inline(always)]
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        if window == Window::Turn && self.is_done(view, actor) {
            return None;
        }
        self.decide(view, actor, window, dice.luck(actor))
    }

    #[inline]
    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.carry_on(view, actor, options, among)
            .or_else(|| self.take_aim(view, actor, options, among, dice.luck(actor)))
    }

    #[inline(never)]
    fn accept(&self, view: View, offer: Offer) -> bool {
        Survey::new(self, view, offer.scene.user, 0).accepts(offer)
    }
}
