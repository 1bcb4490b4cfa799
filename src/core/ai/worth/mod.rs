//! What it is worth to a side that someone is hurt, healed, or given a status.

mod habits;
mod harm;
mod healing;
mod lasting;
mod slots;

use std::ops::{Add, Mul};

use super::figures::{Estimates, Strength};
use super::outlook::Outlook;
use super::policy::{self, Policy};
use super::weights::Weights;
use crate::core::fight::{Move, Seat, Seats, View};
use crate::core::model::{Side, Word};

/// One move, used by one creature on another.
#[derive(Clone, Copy)]
pub struct MoveUse<'a> {
    pub what: &'a Move,
    pub user: Seat,
    pub target: Seat,
}

/// What a move is worth. Made several times in a turn, as the strikes of a Multiattack are, only part of it repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub each: f32,
    pub once: f32,
}

impl Worth {
    pub const NOTHING: Self = Self { each: 0.0, once: 0.0 };

    pub fn each(each: f32) -> Self {
        Self { each, once: 0.0 }
    }

    pub fn once(once: f32) -> Self {
        Self { each: 0.0, once }
    }

    pub fn times(self, times: f32) -> f32 {
        self.each * times + self.once
    }

    pub fn total(self) -> f32 {
        self.times(1.0)
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { each: self.each + other.each, once: self.once + other.once }
    }
}

impl Mul<f32> for Worth {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { each: self.each * factor, once: self.once * factor }
    }
}

impl std::iter::Sum for Worth {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::NOTHING, Add::add)
    }
}

/// Values things for one creature's side, as the fight stands.
#[derive(Clone, Copy)]
pub struct Valuer<'a> {
    pub view: View<'a>,
    pub estimates: &'a Estimates,
    pub weights: &'a Weights,
    pub policy: &'a Policy,
    pub actor: Seat,
    pub side: Side,
    pub outlook: Outlook,
    /// It values a typical moment of the fight and not this one: a hit point is a hit point, whoever has it.
    pub is_typical: bool,
    /// It allows for Legendary Resistance and the like. An upper bound must not, since they run out.
    pub minds_sure_successes: bool,
}

impl<'a> Valuer<'a> {
    pub fn new(
        view: View<'a>,
        estimates: &'a Estimates,
        weights: &'a Weights,
        policy: &'a Policy,
        actor: Seat,
    ) -> Self {
        let side = view.state[actor].side;
        let outlook = Outlook::new(view, estimates, weights, side);
        Self { view, estimates, weights, policy, actor, side, outlook, is_typical: false, minds_sure_successes: true }
    }

    pub fn strength(&self, seat: Seat) -> &'a Strength {
        self.estimates.of(self.view.state[seat].profile)
    }

    pub fn strategy(&self) -> u8 {
        policy::strategy(self.view.plan, self.actor, self.view.state[self.actor].profile)
    }

    pub fn is_friend(&self, seat: Seat) -> bool {
        self.view.state[seat].side == self.side
    }

    pub fn foes(&self) -> Seats {
        self.view.state.field.sides[self.side.opposite().index()] & self.view.state.field.up
    }

    /// What taking a round of its damage from a foe is worth.
    pub fn a_round_of(&self, foe: Seat) -> f32 {
        self.strength(foe).threat * self.outlook.leverage
    }

    /// The damage that a creature is likely to take in a round.
    pub fn incoming(&self, seat: Seat) -> f32 {
        let Outlook { ours, theirs, .. } = self.outlook;
        if self.is_friend(seat) {
            let (state, strength) = (self.view.state, self.strength(seat));
            let beside_it = (state[seat].engaged & state.field.able).into_iter();
            let at_hand = beside_it.map(|foe| self.strength(foe).threat / f32::from(state[foe].crowd)).sum::<f32>();
            let its_share = theirs.threat * strength.exposure(&state[seat]) / ours.exposure;
            strength.softness * its_share.max(self.weights.at_hand * at_hand)
        } else {
            ours.threat * (self.weights.ganging_up / theirs.equals).min(1.0)
        }
    }
}
