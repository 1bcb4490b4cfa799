//! Tactics that play as the AI does, and keep the reason for each decision.

use std::cell::RefCell;

use super::{Ai, Reasoning};
use crate::core::fight::{Choice, Decision, Dice, MoveId, Offer, Seat, Seats, Tactics, View, Window};

pub struct Explaining<'a> {
    ai: &'a Ai,
    reasons: RefCell<Vec<Reasoning>>,
}

impl<'a> Explaining<'a> {
    pub fn new(ai: &'a Ai) -> Self {
        Self { ai, reasons: RefCell::default() }
    }

    /// One for each `Event::Decided`, in order.
    pub fn into_reasons(self) -> Vec<Reasoning> {
        self.reasons.into_inner()
    }
}

impl Tactics for Explaining<'_> {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        let reasoning = self.ai.explain(view, actor, window, dice)?;
        let decision = reasoning.chosen.decision;
        self.reasons.borrow_mut().push(reasoning);
        Some(decision)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.ai.aim(view, actor, options, among, dice)
    }

    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.ai.keep_at(view, actor, options, foe)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        self.ai.accept(view, offer)
    }

    fn starts_in_the_air(&self, view: View, seat: Seat) -> bool {
        self.ai.starts_in_the_air(view, seat)
    }
}
