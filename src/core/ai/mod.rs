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
mod prospect;
mod react;
mod relief;
mod search;
mod strike;
mod support;
mod survey;
mod target;

use std::sync::Arc;

use choose::Passed;
use course::Courses;
use menu::Menu;
use note::Note;
use outlook::Outlooks;
use prospect::LastLook;
use survey::{Pick, Survey};
use target::Ways;

use crate::core::fight::{Asked, Choice, Decision, Dice, MoveId, Offer, Plan, Seat, Seats, Tactics, View, Window};

/// With more than this many on a side, a creature weighs only some of them.
const CROWD: usize = 12;

pub struct Ai {
    /// By move.
    notes: Vec<Arc<Note>>,
    /// By profile.
    menus: Vec<Menu>,
    /// By status, the actions that it grants.
    grants: Vec<Option<Box<Courses>>>,
    /// By profile, its damage a round.
    threats: Vec<f32>,
    ways: Ways,
    /// For how many turns a look at how the sides stand will do.
    patience: u16,
    /// By side.
    is_crowd: [bool; 2],
}

/// What has been worked out earlier in this fight.
#[derive(Default)]
pub struct Memory {
    look: LastLook,
    passed: Option<Passed>,
}

impl Ai {
    pub fn new(plan: &Plan) -> Self {
        Self::pacing(plan, 0)
    }

    /// The heroes hold something back for the fights that the day still has for them.
    pub fn pacing(plan: &Plan, fights_to_come: u8) -> Self {
        let mut outlooks = Outlooks::new(plan);
        let notes = note::notes(plan, &mut outlooks, fights_to_come);
        let granted = |actions: &[_]| (!actions.is_empty()).then(|| Courses::new(plan, actions.iter(), &notes).into());
        Self {
            menus: plan.tables.profiles.iter().map(|profile| Menu::new(plan, profile, &notes)).collect(),
            grants: plan.tables.statuses.iter().map(|status| granted(&status.kit.actions)).collect(),
            notes,
            threats: outlooks.threats,
            ways: Ways::new(),
            patience: prospect::patience(plan),
            is_crowd: plan.sides.map(|side| side.len() > CROWD),
        }
    }

    #[inline(always)]
    fn note(&self, id: MoveId) -> &Note {
        &self.notes[id.index()]
    }
}

impl Tactics for Ai {
    type Memory = Memory;

    #[inline(always)]
    fn choose(&self, asked: Asked<Memory>, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        if window == Window::Turn && self.is_done(asked.view, asked.actor) {
            return None;
        }
        let luck = dice.luck(asked.actor);
        Survey::new(self, asked, luck).decide(window)
    }

    #[inline(always)]
    fn aim(&self, asked: Asked<Memory>, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        let (view, actor, only_foe) = (asked.view, asked.actor, among.first().filter(|_| !among.is_several()));
        only_foe.and_then(|foe| Some(Choice::new(self.keep_at(view, actor, options, foe)?, foe))).or_else(|| {
            let mut survey = Survey::new(self, asked, dice.luck(actor));
            survey.among = among;
            survey.best_of(options.iter().copied()).map(Pick::choice)
        })
    }

    #[inline(always)]
    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.carry_on(view, actor, options, foe)
    }

    #[inline(always)]
    fn accept(&self, asked: Asked<Memory>, offer: &Offer) -> bool {
        let is_always_taken = offer.what.rule.as_ref().is_some_and(|rule| rule.is_empty());
        is_always_taken && !react::may_be_wasted(offer.what) || Survey::new(self, asked, 0).accepts(offer)
    }
}
