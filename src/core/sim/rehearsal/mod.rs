//! Before the verdict, each side tries out some ideas, and keeps those that help.
//!
//! No formula suits every fight, so this is what keeps an extra spell or item from costing its side the fight.
//!
//! Each trial fight follows the best plan so far, with a few ideas added or dropped at random. So every fight says
//! something about several ideas, and about how they go with those that are kept.

mod dice;
mod findings;
mod ideas;
mod regression;
mod trial;

use serde::Serialize;

use findings::Findings;
use trial::SAME_DICE;
#[cfg(feature = "lab")]
pub use trial::score;

use crate::core::ai::{Ai, Idea};
use crate::core::fight::Plan;
use crate::core::model::Side;

/// It plays no more fights than the verdict, and no more turns than this.
const MOST_TURNS: u64 = 600_000;
/// The fights that show what each side uses.
const FIRST_LOOK: u64 = 100;
/// With fewer fights than this to spend, nothing could be told from luck.
const LEAST_FIGHTS: u64 = 1_000;
/// A fight that is won more often than this is not rehearsed, as no idea would change the verdict.
const SETTLED: f64 = 0.995;
/// How often it takes stock.
const BATCHES: u64 = 10;

pub struct Rehearsal {
    pub ai: Ai,
    /// The most valuable first. `None` if nobody rehearsed.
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

impl Lesson {
    /// A smaller gain may be luck, so it is not worth telling of.
    pub fn matters(&self) -> bool {
        self.gain >= 0.025
    }
}

impl Rehearsal {
    /// Plays at most `fights` fights, on the current rayon pool. It is cut short once `goes_on` says no.
    pub fn new(plan: &Plan, ai: &Ai, fights: u64, goes_on: &dyn Fn() -> bool) -> Self {
        let skipped = || Self { ai: ai.clone(), lessons: None };
        if fights < LEAST_FIGHTS || !ideas::is_worth_rehearsing(plan) {
            return skipped();
        }
        let mut played = trial::play(plan, ai, &[], 0..FIRST_LOOK);
        let wins = played.iter().filter(|fight| fight.is_won).count() as f64 / FIRST_LOOK as f64;
        let affordable = fights.min(MOST_TURNS * FIRST_LOOK / played.iter().map(|it| it.turns).sum::<u64>().max(1));
        if affordable < LEAST_FIGHTS || wins > SETTLED {
            return skipped();
        }
        let (mut findings, batch) = (Findings::new(plan), (affordable - FIRST_LOOK) / BATCHES / SAME_DICE * SAME_DICE);
        for first in (0..BATCHES).map(|nth| FIRST_LOOK + nth * batch).take_while(|_| goes_on()) {
            // Leaving one ability out brings another into use, so each batch may suggest more.
            findings.consider(ideas::worth_trying(plan, ai, played.iter().map(|it| &it.options)));
            played = trial::play(plan, ai, &findings.next_trials(), first..first + batch);
            findings.take_in(&played);
        }
        let (mut ai, mut lessons) = (ai.clone(), Vec::new());
        for idea in findings.best_plan() {
            ai.adopt(plan, idea);
            lessons.push(Lesson { team: idea.side(plan), idea: idea.named(plan), gain: findings.wins_gained(idea) });
        }
        lessons.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        Self { ai, lessons: Some(lessons) }
    }

    /// If so, the fights that were played before it no longer count.
    pub fn changes_play(&self) -> bool {
        self.lessons.as_ref().is_some_and(|lessons| !lessons.is_empty())
    }
}
