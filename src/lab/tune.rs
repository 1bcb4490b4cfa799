//! Tunes the weights by self-play: one side plays by weights that are all a little changed, against the opposite changes.

use std::ops::Range;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};
use rayon::prelude::*;

use super::encounters;
use crate::core::ai::{Ai, Weights};
use crate::core::fight::{
    Choice, Decision, Dice, Fight, MoveId, Offer, Outcome, Plan, Seat, Seats, SeededDice, Tactics, View, Window,
};
use crate::core::model::{Encounter, Word};
use crate::core::sim::score;

/// These say how people play, not how to win. Self-play would make everything free and everyone flawless.
const NOT_TUNED: [&str; 18] = [
    "goal",
    "slot",
    "least_slot",
    "slot_growth",
    "limited_use",
    "comfort",
    "comradeship",
    "throwing",
    "desperation",
    "worry",
    "thrift",
    "finishing",
    "upcasting",
    "improvising",
    "fair_finishing",
    "peril",
    "lapse",
    "move_lapse",
];
/// What each weight is multiplied or divided by in a trial, and the most that one pass changes it by.
const STEP: f32 = 1.35;
/// A weight is changed if that gains this many standard errors, and by a whole step if it gains twice as many.
const CLEARLY: f64 = 2.0;
const PASSES: u64 = 3;
/// How often each trial is played from each side. More would waste fewer estimates, but try fewer changes.
const FIGHTS_A_TRIAL: u64 = 8;

/// By side.
struct Sides<'a>([&'a Ai; 2]);

impl Sides<'_> {
    fn of(&self, view: View, seat: Seat) -> &Ai {
        self.0[view.plan[seat].side.index()]
    }
}

impl Tactics for Sides<'_> {
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision> {
        self.of(view, actor).choose(view, actor, window, dice)
    }

    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice> {
        self.of(view, actor).aim(view, actor, options, among, dice)
    }

    fn keep_at(&self, view: View, actor: Seat, options: &[MoveId], foe: Seat) -> Option<MoveId> {
        self.of(view, actor).keep_at(view, actor, options, foe)
    }

    fn accept(&self, view: View, offer: &Offer) -> bool {
        self.of(view, offer.scene.user).accept(view, offer)
    }

    fn starts_in_the_air(&self, view: View, seat: Seat) -> bool {
        self.of(view, seat).starts_in_the_air(view, seat)
    }
}

/// The mean score of the heroes with one set of weights against the other, less that with the two swapped.
fn duel(plan: &Plan, weights: [Weights; 2], fights: Range<u64>, score: fn(View, Outcome) -> f64) -> f64 {
    let [one, other] = weights.map(|weights| Ai::with_weights(plan, weights));
    let mean = |sides: Sides| {
        let mut fight = Fight::new(plan, &sides, SeededDice::new(plan), ());
        let one = |index| {
            fight.dice.start_fight(1, index);
            let outcome = fight.play();
            score(fight.view(), outcome)
        };
        fights.clone().map(one).sum::<f64>() / fights.clone().count() as f64
    };
    mean(Sides([&one, &other])) - mean(Sides([&other, &one]))
}

/// The mean, and its standard error.
fn summary(gains: &[f64]) -> (f64, f64) {
    let count = gains.len() as f64;
    let mean = gains.iter().sum::<f64>() / count;
    (mean, gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>().sqrt() / count)
}

/// Each weight is multiplied by the step to its own power.
fn changed(weights: &Weights, powers: impl IntoIterator<Item = f32>) -> Weights {
    let mut weights = weights.clone();
    let all = weights.all_mut().into_iter().zip(powers);
    all.filter(|((name, _), _)| !NOT_TUNED.contains(name)).for_each(|((_, weight), power)| *weight *= STEP.powf(power));
    weights
}

/// For each weight, what raising it gains, with the standard error. Every trial changes all of them, up or down at
/// random, and plays against the opposite changes.
fn slopes(plans: &[Plan], weights: &Weights, pass: u64, fights: u64) -> Vec<(f64, f64)> {
    let (count, trials) = (weights.clone().all_mut().len(), (fights / FIGHTS_A_TRIAL).max(1));
    let of_plan = |(nth, plan): (usize, &Plan)| {
        let (mut random, mut gains) = (Xoshiro256PlusPlus::seed_from_u64(pass << 32 | nth as u64), vec![0.0; count]);
        for first in (0..trials).map(|trial| (pass * trials + trial) * FIGHTS_A_TRIAL) {
            let signs = Vec::from_iter((0..count).map(|_| if random.random() { 1.0_f32 } else { -1.0 }));
            let pair = [1.0, -1.0].map(|way| changed(weights, signs.iter().map(|sign| way * sign)));
            let gain = duel(plan, pair, first..first + FIGHTS_A_TRIAL, score);
            gains.iter_mut().zip(signs).for_each(|(sum, sign)| *sum += f64::from(sign) * gain / trials as f64);
        }
        gains
    };
    let by_plan: Vec<_> = plans.par_iter().enumerate().map(of_plan).collect();
    (0..count).map(|nth| summary(&Vec::from_iter(by_plan.iter().map(|gains| gains[nth])))).collect()
}

pub fn report(training: &[Encounter], unseen: &[Encounter], fights: u64) {
    let (plans, mut best) = (Vec::from_iter(training.iter().map(encounters::plan)), Weights::default());
    for pass in 0..PASSES {
        let certainties = slopes(&plans, &best, pass, fights).into_iter().map(|(gain, error)| gain / error);
        let powers = Vec::from_iter(
            certainties.map(|it| if it.abs() > CLEARLY { (it / (2.0 * CLEARLY)).clamp(-1.0, 1.0) as f32 } else { 0.0 }),
        );
        best = changed(&best, powers.iter().copied());
        let moved = best
            .all_mut()
            .into_iter()
            .zip(powers)
            .filter(|((name, _), power)| *power != 0.0 && !NOT_TUNED.contains(name));
        let told = moved.map(|((name, weight), power)| {
            format!("{name} {} to {weight:.2}", if power > 0.0 { "up" } else { "down" })
        });
        println!("Pass {}: {}", pass + 1, Vec::from_iter(told).join(", "));
    }
    let wins = |_: View, outcome| f64::from(outcome == Outcome::Win);
    let against_the_defaults = |it| duel(&encounters::plan(it), [best.clone(), Weights::default()], 0..fights, wins);
    let (gain, error) = summary(&unseen.par_iter().map(against_the_defaults).collect::<Vec<_>>());
    println!(
        "On unseen encounters they gain {:.2} points over both sides (standard error {:.2})",
        100.0 * gain,
        100.0 * error
    );
}
