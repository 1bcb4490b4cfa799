//! Fights that are played with a random handful of ideas.

use std::ops::Range;

use rayon::prelude::*;

use super::dice::PairedDice;
use super::ideas::{OptionLog, OptionsTaken};
use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Fight, Id, Outcome, Plan, View, steady_luck};
use crate::core::model::Side;
use crate::core::sim::tally::share_left;

/// How many fights in a row have the same dice.
pub const SAME_DICE: u64 = 10;

pub struct Trial {
    pub idea: Idea,
    /// The share of the next fights that it is tried in.
    pub share: f64,
    /// How many batches have gone by since it was last tried.
    pub waited: u32,
}

/// How one fight went for the heroes.
pub struct Played {
    /// By trial.
    pub tried: Vec<bool>,
    pub is_won: bool,
    pub margin: f64,
    pub turns: u64,
    pub options: OptionsTaken,
}

/// How well a fight went for the heroes, from -2 to 2. It tells plans apart in fewer fights than wins alone do.
///
/// By Lanchester's law, the square of what the winners have left grows in step with how much stronger they were.
pub fn margin(view: View) -> f64 {
    let left = f64::from(share_left(view, Side::Heroes) - share_left(view, Side::Monsters));
    2.0 * left * left.abs()
}

/// Fights without trials have nothing to compare, so each of those has its own dice.
pub fn play(plan: &Plan, usual: &Ai, trials: &[Trial], indices: Range<u64>) -> Vec<Played> {
    let play_one = |index| {
        let (dice, mut ai) =
            (PairedDice::new(plan, if trials.is_empty() { index } else { index / SAME_DICE }), usual.clone());
        let coin = |nth: usize| steady_luck(index, Id::new(nth as u32)) as f64 / u64::MAX as f64;
        let tried = Vec::from_iter(trials.iter().enumerate().map(|(nth, it)| coin(nth) < it.share));
        trials.iter().zip(&tried).filter(|(_, is_tried)| **is_tried).for_each(|(it, _)| ai.adopt(plan, it.idea));
        let mut fight = Fight::new(plan, &ai, dice, OptionLog::new(plan));
        let outcome = fight.play();
        Played {
            tried,
            is_won: outcome == Outcome::Win,
            margin: margin(fight.view()),
            turns: fight.state.field.turn.number.into(),
            options: fight.observer.take(),
        }
    };
    indices.into_par_iter().map(play_one).collect()
}
