//! Before the verdict, each side tries out some ideas, and keeps those that clearly help.
//!
//! No formula suits every fight, so this is what keeps an extra spell or item from ever costing its side the fight.
//!
//! Every trial fight is played with a random handful of the ideas, so every fight says something about all of them.
//! A regression over fights with the same dice then tells what each idea added, apart from the others.

mod dice;
mod ideas;
mod regression;
mod trial;

use serde::Serialize;

use regression::Regression;
#[cfg(feature = "lab")]
pub use trial::margin;
use trial::{Played, SAME_DICE, Trial};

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
/// An idea is kept once it gains this many standard errors. The last bar is lower, as no more evidence will come.
const CLEARLY: f64 = 3.0;
const PROBABLY: f64 = 1.5;
/// An idea that adds less than this to the win rate is not worth keeping.
const LEAST_GAIN: f64 = 0.005;
/// The share of the fights that an idea is tried in, until it begins to look bad.
const USUAL_SHARE: f64 = 0.35;
/// An idea that loses this many standard errors is as good as given up.
const HOPELESS: f64 = 5.0;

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

struct Rehearser<'a> {
    plan: &'a Plan,
    ai: Ai,
    kept: Vec<Idea>,
    lessons: Vec<Lesson>,
    /// Every idea that has come up.
    trials: Vec<Trial>,
    /// Of the heroes' margin and of their wins. The causes are the trials.
    margins: Regression,
    wins: Regression,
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
        let (mut it, batch) = (Rehearser::new(plan, ai), (affordable - FIRST_LOOK) / BATCHES / SAME_DICE * SAME_DICE);
        for first in (0..BATCHES).map(|nth| FIRST_LOOK + nth * batch).take_while(|_| goes_on()) {
            it.keep_ideas(CLEARLY);
            it.think_of_ideas(&played);
            it.share_out_the_fights();
            played = trial::play(plan, &it.ai, &it.trials, first..first + batch);
            it.take_in(&played);
        }
        it.keep_ideas(PROBABLY);
        it.lessons.sort_by(|one, other| other.gain.total_cmp(&one.gain));
        Self { ai: it.ai, lessons: Some(it.lessons) }
    }
}

impl<'a> Rehearser<'a> {
    fn new(plan: &'a Plan, ai: &Ai) -> Self {
        let [margins, wins] = [(); 2].map(|()| Regression::in_groups_of(SAME_DICE as usize));
        Self { plan, ai: ai.clone(), kept: Vec::new(), lessons: Vec::new(), trials: Vec::new(), margins, wins }
    }

    /// What the last fights suggest, since leaving one ability out brings another into use.
    fn think_of_ideas(&mut self, played: &[Played]) {
        for idea in ideas::worth_trying(self.plan, &self.ai, played.iter().map(|it| &it.options)) {
            if self.trials.iter().all(|trial| trial.idea != idea) {
                self.trials.push(Trial { idea, share: 0.0, waited: 0 });
            }
        }
    }

    fn take_in(&mut self, played: &[Played]) {
        let of_each = |of: &dyn Fn(&Played) -> f64| Vec::from_iter(played.iter().map(of));
        let trials = self.trials.iter().enumerate().map(|(nth, trial)| {
            let sign = if trial.idea.side(self.plan) == Side::Heroes { 1.0 } else { -1.0 };
            of_each(&|fight| sign * f64::from(fight.tried[nth]))
        });
        let causes = Vec::from_iter(trials);
        self.margins.add(&of_each(&|fight| fight.margin), &causes);
        self.wins.add(&of_each(&|fight| fight.is_won.into()), &causes);
    }

    /// An idea that looks bad is tried less often, so that it does not spoil the fights for the others. Ideas that
    /// contradict each other take turns.
    fn share_out_the_fights(&mut self) {
        let deserved = |nth: usize| USUAL_SHARE * self.margins.certainty(nth).clamp(-HOPELESS, 0.0).exp();
        let claim = |nth: usize| deserved(nth) * f64::from(1 + self.trials[nth].waited);
        let (mut queue, mut shares) = (Vec::from_iter(0..self.trials.len()), vec![0.0; self.trials.len()]);
        queue.sort_by(|&one, &other| claim(other).total_cmp(&claim(one)));
        let mut in_play = self.kept.clone();
        for nth in queue {
            let idea = self.trials[nth].idea;
            if in_play.iter().all(|&other| other != idea && !other.contradicts(idea)) {
                shares[nth] = deserved(nth);
                in_play.push(idea);
            }
        }
        for (trial, share) in self.trials.iter_mut().zip(shares) {
            (trial.share, trial.waited) = (share, if share > 0.0 { 0 } else { trial.waited + 1 });
        }
    }

    /// Keeps the ideas that gain at least this many standard errors, the best first.
    fn keep_ideas(&mut self, certainty: f64) {
        while let Some(best) = self.best_trial(certainty) {
            let (idea, gain) = (self.trials[best].idea, self.wins.effect(best));
            self.ai.adopt(self.plan, idea);
            self.lessons.push(Lesson { team: idea.side(self.plan), idea: idea.named(self.plan), gain });
            self.kept.push(idea);
            // What looked good beside the old play may only have been another way to the same end.
            for (nth, _) in self.trials.iter().enumerate().filter(|(_, trial)| trial.idea.overlaps(idea)) {
                if self.margins.effect(nth) > 0.0 {
                    self.margins.forget(nth);
                    self.wins.forget(nth);
                }
            }
        }
    }

    fn best_trial(&self, certainty: f64) -> Option<usize> {
        let helps = |&nth: &usize| self.margins.certainty(nth) > certainty && self.wins.effect(nth) > LEAST_GAIN;
        let gain = |nth: usize| self.margins.effect(nth);
        (0..self.trials.len()).filter(helps).max_by(|&one, &other| gain(one).total_cmp(&gain(other)))
    }
}
