//! Before the verdict, each side tries a few ideas on the same dice, and keeps those that clearly help.
//!
//! No formula suits every fight, so this is what keeps an extra spell or item from ever costing its side the fight.

use std::ops::Range;

use rayon::prelude::*;
use serde::Serialize;

use super::ideas::{self, OptionsTaken};
use super::tally::share_left;
use crate::core::ai::{Ai, Idea};
use crate::core::fight::{Fight, Outcome, Plan, SeededDice, View};
use crate::core::model::Side;

/// Its dice are its own, so that what a side learns does not change with the verdict's seed.
const SEED: u64 = u64::MAX;
/// It plays no more fights than the verdict, and no more turns than this.
const MOST_TURNS: u64 = 250_000;
/// The fights that show what each side uses.
const FIRST_LOOK: u64 = 100;
/// With fewer fights than this to spend, nothing could be told from luck.
const LEAST_FIGHTS: u64 = 1_000;
/// A fight that is won more often than this is not rehearsed, as no idea would change the verdict.
const SETTLED: f64 = 0.995;
/// An idea is kept if it gains this many standard errors.
const CLEARLY: f64 = 2.5;
const MOST_LESSONS: usize = 3;
/// The share of the fights that is kept for the monsters, who have fewer ideas.
const MONSTERS_SHARE: f64 = 0.15;
/// The share of what is left that one search may spend.
const A_SEARCH: f64 = 0.65;
/// The share of what a search has left that one round spends. The first rounds need most, as they have most ideas.
const A_ROUND: f64 = 0.4;
const FIGHTS_A_CHUNK: usize = 16;

pub struct Rehearsal {
    pub ai: Ai,
    /// `None` if nobody rehearsed.
    pub lessons: Option<Vec<Lesson>>,
}

/// An idea that was kept.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Lesson {
    pub team: Side,
    #[serde(flatten)]
    pub idea: Idea<String, String>,
    /// What it added to that side's win rate in the rehearsal.
    pub gain: f64,
}

/// How one fight went for the heroes.
struct Played {
    is_won: bool,
    margin: f64,
    turns: u64,
    options: OptionsTaken,
}

/// How well a fight went for the heroes, from -1.5 to 1.5. It tells plans apart in fewer fights than wins alone do.
pub fn margin(view: View, outcome: Outcome) -> f64 {
    let hit_points = share_left(view, Side::Heroes) - share_left(view, Side::Monsters);
    f64::from(hit_points) + f64::from(outcome == Outcome::Win) - 0.5
}

/// How an idea has done beside the same fights without it.
struct Trial {
    idea: Idea,
    fights: f64,
    gains: f64,
    squares: f64,
    wins: f64,
}

impl Trial {
    fn new(idea: Idea) -> Self {
        Self { idea, fights: 0.0, gains: 0.0, squares: 0.0, wins: 0.0 }
    }

    fn add(&mut self, side: Side, with: &Played, without: &Played) {
        let sign = if side == Side::Heroes { 1.0 } else { -1.0 };
        let gain = sign * (with.margin - without.margin);
        self.gains += gain;
        self.squares += gain * gain;
        self.wins += sign * (f64::from(with.is_won) - f64::from(without.is_won));
    }

    /// Its gain, in standard errors.
    fn certainty(&self) -> f64 {
        self.gains / self.squares.sqrt().max(f64::EPSILON)
    }
}

struct Rehearser<'a> {
    plan: &'a Plan,
    goes_on: &'a dyn Fn() -> bool,
    ai: Ai,
    /// The index of the next fight. No dice are used by two searches.
    next: u64,
    fights_left: u64,
}

impl Rehearsal {
    /// Plays at most `fights` fights, on the current rayon pool. It is cut short once `goes_on` says no.
    pub fn new(plan: &Plan, ai: &Ai, fights: u64, goes_on: &dyn Fn() -> bool) -> Self {
        let (mut it, mut lessons) =
            (Rehearser { plan, goes_on, ai: ai.clone(), next: FIRST_LOOK, fights_left: 0 }, Vec::new());
        let sides = [Side::Heroes, Side::Monsters].map(|side| ideas::rehearses(plan, side).then_some(side));
        if fights < LEAST_FIGHTS || sides == [None; 2] || !ideas::has_choices(plan) {
            return Self { ai: it.ai, lessons: None };
        }
        let looked = it.play(ai, (0..FIRST_LOOK).collect());
        let wins = looked.iter().filter(|fight| fight.is_won).count() as f64 / FIRST_LOOK as f64;
        let affordable = fights.min(MOST_TURNS * FIRST_LOOK / looked.iter().map(|it| it.turns).sum::<u64>().max(1));
        if affordable < LEAST_FIGHTS || wins > SETTLED {
            return Self { ai: it.ai, lessons: None };
        }
        let for_monsters = sides[1].map_or(0, |_| (MONSTERS_SHARE * affordable as f64) as u64);
        for (side, fights) in sides.into_iter().zip([affordable - FIRST_LOOK - for_monsters, for_monsters]) {
            let Some(side) = side else { continue };
            it.fights_left = fights;
            it.learn(side, ideas::worth_trying(plan, ai, side, looked.iter().map(|it| &it.options)), &mut lessons);
        }
        Self { ai: it.ai, lessons: Some(lessons) }
    }
}

impl Rehearser<'_> {
    /// Keeps the best idea, and looks again at those that came near it.
    fn learn(&mut self, side: Side, mut ideas: Vec<Idea>, lessons: &mut Vec<Lesson>) {
        for _ in 0..MOST_LESSONS {
            let mut ranked = self.search(side, &ideas).into_iter();
            let Some(best) = ranked.next() else { return };
            ideas = ranked.map(|trial| trial.idea).collect();
            if best.certainty() > CLEARLY && best.wins > 0.0 {
                self.ai = self.ai.clone().trying(self.plan, best.idea);
                lessons.push(Lesson { team: side, idea: best.idea.named(self.plan), gain: best.wins / best.fights });
            } else {
                ideas.insert(0, best.idea);
                ideas.truncate(2);
            }
        }
    }

    /// Halves the field until one idea is left. Returns those that gained, the last to be dropped first.
    fn search(&mut self, side: Side, ideas: &[Idea]) -> Vec<Trial> {
        let (mut field, mut dropped) = (Vec::from_iter(ideas.iter().copied().map(Trial::new)), Vec::new());
        let mut budget = A_SEARCH * self.fights_left as f64;
        while !field.is_empty() && (self.goes_on)() {
            let a_round = if field.len() > 2 { A_ROUND * budget } else { budget };
            budget -= a_round;
            let fights = self.next..self.next + a_round as u64 / (field.len() as u64 + 1);
            self.compare(side, &mut field, fights);
            field.sort_by(|one, other| other.gains.total_cmp(&one.gains));
            let staying = if field.len() > 2 { field.len().div_ceil(2) } else { 0 };
            dropped.splice(0..0, field.split_off(staying));
        }
        dropped.retain(|trial| trial.gains > 0.0);
        dropped
    }

    fn compare(&mut self, side: Side, field: &mut [Trial], fights: Range<u64>) {
        let without = self.play(&self.ai, fights.clone().collect());
        let mut played = without.len();
        for trial in field {
            // A fight in which an idea would change nothing need not be played again.
            let changed = fights.clone().zip(&without).filter(|(_, fight)| fight.options.is_changed_by(trial.idea));
            let (indices, before): (Vec<_>, Vec<_>) = changed.unzip();
            let with = self.play(&self.ai.clone().trying(self.plan, trial.idea), indices);
            with.iter().zip(before).for_each(|(with, without)| trial.add(side, with, without));
            trial.fights += without.len() as f64;
            played += with.len();
        }
        (self.next, self.fights_left) = (fights.end, self.fights_left.saturating_sub(played as u64));
    }

    fn play(&self, ai: &Ai, indices: Vec<u64>) -> Vec<Played> {
        let plan = self.plan;
        let play_chunk = |indices: &[u64]| {
            let mut fight = Fight::new(plan, ai, SeededDice::new(plan), ideas::OptionLog::new(plan));
            let play = |&index: &u64| {
                fight.dice.start_fight(SEED, index);
                let outcome = fight.play();
                let (margin, turns) = (margin(fight.view(), outcome), fight.state.field.turn.number.into());
                Played { is_won: outcome == Outcome::Win, margin, turns, options: fight.observer.take() }
            };
            Vec::from_iter(indices.iter().map(play))
        };
        indices.par_chunks(FIGHTS_A_CHUNK).flat_map_iter(play_chunk).collect()
    }
}
