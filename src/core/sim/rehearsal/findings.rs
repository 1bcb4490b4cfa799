//! What the trial fights have shown of each idea, and what to try next.

use super::dice::Luck;
use super::regression::{self, Belief, Observation, Regression};
use super::trial::{Played, SAME_DICE, Trial, without_contradictions};
use crate::core::ai::Idea;
use crate::core::fight::Plan;
use crate::core::model::Side;

/// An idea is played along with once it gains this many standard errors, and kept in the end if it gains more.
const PROMISING: f64 = 0.5;
const PROBABLE: f64 = 1.2;
/// An idea that adds less than this to the win rate is not worth playing oddly for.
const LEAST_GAIN: f64 = 0.008;
/// In how many ways a trial fight departs from the best plan, on average.
const DEPARTURES: f64 = 4.5;
/// The least and the most share of the fights that put one idea to the test.
const SELDOM: f64 = 0.02;
const OFTEN: f64 = 0.4;
/// What is left of that share for each standard error by which an idea looks good or bad.
const SETTLING: f64 = 0.5;
/// What a batch still counts for after the next, since the plan that it was played with has moved on.
const FADING: f64 = 0.95;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Cause {
    Idea(Idea),
    Luck(Luck),
}

impl regression::Cause for Cause {
    /// The AI's own play is usually better than an idea. Openers vary the most.
    fn at_first(self) -> Belief {
        match self {
            Self::Idea(Idea::OpenWith { .. }) => Belief { mean: -0.025, error: 0.05 },
            Self::Idea(_) => Belief { mean: -0.02, error: 0.035 },
            Self::Luck(Luck::Amounts(_)) => Belief { mean: 0.0, error: 0.01 },
            Self::Luck(_) => Belief { mean: 0.0, error: 0.1 },
        }
    }
}

pub struct Findings<'a> {
    plan: &'a Plan,
    /// Every idea that has come up, in an order that does not depend on how the creatures are listed.
    ideas: Vec<Idea>,
    /// Of how well the fights went for the heroes, and of their wins alone.
    scores: Regression<Cause>,
    wins: Regression<Cause>,
}

impl<'a> Findings<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, ideas: Vec::new(), scores: Regression::new(), wins: Regression::new() }
    }

    pub fn consider(&mut self, ideas: Vec<Idea>) {
        self.ideas.extend(ideas);
        self.ideas.sort_by_cached_key(|&idea| (idea.key(self.plan), idea));
        self.ideas.dedup();
    }

    pub fn take_in(&mut self, played: &[Played]) {
        let sign = |idea: Idea| if idea.side(self.plan) == Side::Heroes { 1.0 } else { -1.0 };
        let causes = |fight: &Played| {
            let ideas = fight.ideas.iter().map(|&idea| (Cause::Idea(idea), sign(idea)));
            ideas.chain(fight.luck.iter().map(|&(kind, luck)| (Cause::Luck(kind), luck))).collect()
        };
        let teach = |regression: &mut Regression<Cause>, result: fn(&Played) -> f64| {
            regression.fade(FADING);
            for group in played.chunks(SAME_DICE as usize) {
                let observations =
                    group.iter().map(|fight| Observation { result: result(fight), causes: causes(fight) });
                regression.add(&Vec::from_iter(observations));
            }
            regression.solve();
        };
        rayon::join(|| teach(&mut self.scores, |it| it.score), || teach(&mut self.wins, |it| it.is_won.into()));
    }

    /// An idea is put to the test the more often, the more could be lost by being wrong about it.
    pub fn next_trials(&self) -> Vec<Trial> {
        let kept = self.ideas_that_gain(PROMISING);
        let at_stake = |idea: Idea| {
            let rivals = kept.iter().filter(|&&other| other != idea && other.contradicts(idea));
            let (gain, to_beat) = (self.gain(idea), rivals.map(|&other| self.gain(other).mean).sum::<f64>());
            gain.error * SETTLING.powf((gain.mean - to_beat).abs() / gain.error)
        };
        let all: f64 = self.ideas.iter().copied().map(at_stake).sum();
        let trial = |&idea: &Idea| Trial {
            idea,
            is_kept: kept.contains(&idea),
            doubt: (DEPARTURES * at_stake(idea) / all).clamp(SELDOM, OFTEN),
            key: idea.key(self.plan),
        };
        self.ideas.iter().map(trial).collect()
    }

    pub fn best_plan(&self) -> Vec<Idea> {
        self.ideas_that_gain(PROBABLE)
    }

    /// What an idea adds to its own side's win rate.
    pub fn wins_gained(&self, idea: Idea) -> f64 {
        self.wins.effect(Cause::Idea(idea)).mean
    }

    fn gain(&self, idea: Idea) -> Belief {
        self.scores.effect(Cause::Idea(idea))
    }

    fn ideas_that_gain(&self, standard_errors: f64) -> Vec<Idea> {
        let mut ideas = self.ideas.clone();
        ideas.retain(|&idea| {
            self.gain(idea).mean > standard_errors * self.gain(idea).error && self.wins_gained(idea) > LEAST_GAIN
        });
        ideas.sort_by(|&one, &other| self.gain(other).mean.total_cmp(&self.gain(one).mean));
        without_contradictions(ideas.into_iter())
    }
}
