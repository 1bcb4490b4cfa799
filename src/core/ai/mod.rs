//! Plays creatures as a sensible player would.
//!
//! Everything is valued in hit points of damage dealt or prevented. What depends only on the plan is
//! worked out once, in [`Ai::new`], so no choice depends on an earlier fight.

mod area;
mod choose;
mod course;
mod cure;
mod estimate;
mod gist;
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
mod target;

use std::sync::Arc;

use menu::Menu;
use note::Note;
use outlook::Outlooks;
use survey::Survey;
use target::Ways;

use crate::core::fight::{Choice, Decision, Dice, MoveId, Offer, Plan, Seat, Seats, Tactics, View, Window};

/// With more than this many on a side, a creature weighs only some of them.
const CROWD: usize = 12;

pub struct Ai {
    /// By move.
    notes: Vec<Arc<Note>>,
    /// By profile.
    menus: Vec<Menu>,
    /// By profile, its damage a round.
    threats: Vec<f32>,
    ways: Ways,
    /// By side.
    is_crowd: [bool; 2],
}

impl Ai {
    pub fn new(plan: &Plan) -> Self {
        Self::pacing(plan, 0)
    }

    /// The heroes hold something back for the fights that the day still has for them.
    pub fn pacing(plan: &Plan, fights_to_come: u8) -> Self {
        let mut outlooks = Outlooks::new(plan);
        let notes = note::notes(plan, &mut outlooks, fights_to_come);
        Self {
            menus: plan.tables.profiles.iter().map(|profile| Menu::new(plan, profile, &notes)).collect(),
            notes,
            threats: outlooks.threats,
            ways: Ways::new(),
            is_crowd: plan.sides.map(|side| side.len() > CROWD),
        }
    }

    #[inline(always)]
    fn note(&self, id: MoveId) -> &Note {
        &self.notes[id.index()]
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
        let only_foe = among.first().filter(|_| !among.is_several());
        only_foe
            .and_then(|foe| Some(Choice::new(self.keep_at(view, actor, options, foe)?, foe)))
            .or_else(|| self.take_aim(view, actor, options, among, dice.luck(actor)))
    }

    #[inline(always)]
    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.carry_on(view, actor, options, foe)
    }

    #[inline(always)]
    fn accept(&self, view: View, offer: &Offer) -> bool {
        let is_always_taken = offer.what.rule.as_ref().is_some_and(|rule| rule.is_empty());
        is_always_taken && !react::may_be_wasted(offer.what) || self.weigh_offer(view, offer)
    }
}
