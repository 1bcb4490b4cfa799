//! Tunes the weights by self-play: each side in turn plays by other weights, against the defaults.

use rayon::prelude::*;

use super::encounters;
use crate::core::ai::{Ai, Weights};
use crate::core::fight::{
    Choice, Decision, Dice, Fight, MoveId, Offer, Outcome, Plan, Seat, Seats, SeededDice, Tactics, View, Window,
};
use crate::core::model::{Encounter, Side, Word};
use crate::core::sim::margin;

/// These say how people play, not how to win. Self-play would make everything free and everyone flawless.
const NOT_TUNED: [&str; 16] = [
    "slot",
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
const STEP: f32 = 1.4;
/// A change is kept if it gains this many standard errors.
const CLEARLY: f64 = 1.5;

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

struct Arena {
    plans: Vec<(Plan, Ai)>,
    fights: u64,
}

impl Arena {
    fn new(encounters: &[Encounter], fights: u64) -> Self {
        let plans = encounters.iter().map(encounters::plan).map(|plan| (Ai::new(&plan), plan));
        Self { plans: plans.map(|(ai, plan)| (plan, ai)).collect(), fights }
    }

    /// For each encounter, the heroes' score with these weights less their score against them.
    fn play(&self, weights: &Weights, score: fn(View, Outcome) -> f64) -> Vec<f64> {
        let of_plan = |(plan, usual): &(Plan, Ai)| {
            let tuned = Ai::with_weights(plan, weights.clone());
            let mean = |tuned_side: Side| {
                let sides =
                    Sides([Side::Heroes, Side::Monsters].map(|side| if side == tuned_side { &tuned } else { usual }));
                let mut fight = Fight::new(plan, &sides, SeededDice::new(plan), ());
                let one = |index| {
                    fight.dice.start_fight(1, index);
                    let outcome = fight.play();
                    score(fight.view(), outcome)
                };
                (0..self.fights).map(one).sum::<f64>() / self.fights as f64
            };
            mean(Side::Heroes) - mean(Side::Monsters)
        };
        self.plans.par_iter().map(of_plan).collect()
    }
}

/// The mean, and its standard error.
fn summary(gains: &[f64]) -> (f64, f64) {
    let count = gains.len() as f64;
    let mean = gains.iter().sum::<f64>() / count;
    (mean, gains.iter().map(|gain| (gain - mean).powi(2)).sum::<f64>().sqrt() / count)
}

pub fn report(training: &[Encounter], unseen: &[Encounter], fights: u64) {
    let (arena, mut best) = (Arena::new(training, fights), Weights::default());
    let mut scores = arena.play(&best, margin);
    for index in 0..best.all_mut().len() {
        // It goes on in a direction for as long as that gains.
        let mut factors = vec![1.0 / STEP, STEP];
        while let Some(factor) = factors.pop() {
            let mut changed = best.clone();
            let (name, weight) = changed.all_mut().swap_remove(index);
            if NOT_TUNED.contains(&name) {
                break;
            }
            *weight *= factor;
            let (value, new_scores) = (*weight, arena.play(&changed, margin));
            let (gain, error) = summary(&Vec::from_iter(new_scores.iter().zip(&scores).map(|(new, old)| new - old)));
            if gain > CLEARLY * error {
                println!("{name} = {value:.2} gains {gain:.4} of margin (standard error {error:.4})");
                (best, scores, factors) = (changed, new_scores, vec![factor]);
            }
        }
    }
    let (gain, error) =
        summary(&Arena::new(unseen, 4 * fights).play(&best, |_, outcome| f64::from(outcome == Outcome::Win)));
    println!(
        "On unseen encounters they gain {:.2} points over both sides (standard error {:.2})",
        100.0 * gain,
        100.0 * error
    );
}
