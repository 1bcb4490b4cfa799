//! Fights that each depart from the best plan so far in a few ways.

use std::ops::Range;

use rayon::prelude::*;

use super::dice::{Luck, PairedDice};
use super::ideas::{OptionLog, OptionsTaken};
use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Fight, Id, Outcome, Plan, View, steady_luck};
use crate::core::model::Side;
use crate::core::sim::tally::share_left;

/// How many fights in a row have the same dice.
pub const SAME_DICE: u64 = 10;

/// An idea, and how the next fights go about it.
pub struct Trial {
    pub idea: Idea,
    /// Whether it is part of the best plan so far.
    pub is_kept: bool,
    /// The share of the fights that do the opposite.
    pub doubt: f64,
    /// It decides which fights those are.
    pub key: u64,
}

/// How one fight went for the heroes.
pub struct Played {
    pub ideas: Vec<Idea>,
    pub luck: Vec<(Luck, f64)>,
    pub is_won: bool,
    pub score: f64,
    pub turns: u64,
    pub options: OptionsTaken,
}

/// How well a fight went for the heroes, from -1 to 1.5. It tells plans apart in fewer fights than wins alone do.
///
/// By Lanchester's law, the square of what the winners have left grows in step with how much stronger they were. The win
/// itself counts too, or a plan that wins more often, but narrowly, would look no better.
pub fn score(view: View, outcome: Outcome) -> f64 {
    let left = f64::from(share_left(view, Side::Heroes) - share_left(view, Side::Monsters));
    left * left.abs() + f64::from(outcome == Outcome::Win) / 2.0
}

/// Of ideas that contradict each other, the first stands.
pub fn without_contradictions(ideas: impl Iterator<Item = Idea>) -> Vec<Idea> {
    ideas.fold(Vec::new(), |mut chosen, idea| {
        if !chosen.iter().any(|other: &Idea| other.contradicts(idea)) {
            chosen.push(idea);
        }
        chosen
    })
}

/// The best plan so far, with a few ideas added or dropped by chance.
fn ideas_for(index: u64, trials: &[Trial]) -> Vec<Idea> {
    let coin = |trial: &Trial| steady_luck(trial.key, Id::new(index as u32)) as f64 / u64::MAX as f64;
    let tossed = trials.iter().map(|trial| (trial, coin(trial) < trial.doubt));
    let added = tossed.clone().filter(|&(trial, is_turned)| !trial.is_kept && is_turned);
    let kept = tossed.filter(|&(trial, is_turned)| trial.is_kept && !is_turned);
    without_contradictions(added.chain(kept).map(|(trial, _)| trial.idea))
}

/// Fights without trials have nothing to compare, so each of those has its own dice.
pub fn play(plan: &Plan, usual: &Ai, trials: &[Trial], indices: Range<u64>) -> Vec<Played> {
    let play_one = |index| {
        let dice = PairedDice::new(plan, if trials.is_empty() { index } else { index / SAME_DICE });
        let (ideas, mut ai) = (ideas_for(index, trials), usual.clone());
        ideas.iter().for_each(|&idea| ai.adopt(plan, idea));
        let mut fight = Fight::new(plan, &ai, dice, OptionLog::new(plan));
        let outcome = fight.play();
        Played {
            ideas,
            is_won: outcome == Outcome::Win,
            score: score(fight.view(), outcome),
            turns: fight.state.field.turn.number.into(),
            options: fight.observer.take(),
            luck: fight.dice.luck,
        }
    };
    indices.into_par_iter().map(play_one).collect()
}
