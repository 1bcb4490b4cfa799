//! What a fight should be like, and how far off one is.

use std::ops::RangeInclusive;

use super::standard_error;
use crate::core::sim::{Difficulty, FIRST_ESTIMATE, Report};
use crate::error::{Error, Result};

/// A win chance within this of the target is on target.
const TOLERANCE: f64 = 0.02;
/// About how much the party's hit points left vary from fight to fight.
const HP_DEVIATION: f64 = 0.2;

/// What a fight should be like.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Aim {
    /// A win chance in the upper nineties, over 4 to 6 rounds.
    #[default]
    Usual,
    /// The heroes win this often, from 0 to 1, give or take 2 points.
    WinChance(f64),
    /// The report gives this verdict.
    Difficulty(Difficulty),
}

/// Best first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    Meets,
    /// The odds are right, but the fight is too short or too long.
    WrongLength,
    Misses,
}

impl Aim {
    pub(crate) const USUAL_WIN_CHANCE: f64 = 0.97;
    /// What rounds to 4 to 6 at one decimal.
    const USUAL_ROUNDS: RangeInclusive<f64> = 3.95..=6.05;

    pub(crate) fn check(self) -> Result<()> {
        match self {
            Self::WinChance(chance) if !(0.0..=1.0).contains(&chance) => {
                Err(Error::new(format!("the target rate must be from 0 to 1, not {chance}")))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn is_near(target: f64, rate: f64) -> bool {
        (rate - target).abs() <= TOLERANCE
    }

    pub(crate) fn fit(self, report: &Report) -> Fit {
        let has_the_odds = match self {
            Self::Usual => Self::is_near(Self::USUAL_WIN_CHANCE, report.win_rate),
            Self::WinChance(chance) => Self::is_near(chance, report.win_rate),
            Self::Difficulty(difficulty) => report.difficulty == difficulty,
        };
        if !has_the_odds || report.is_stalemate() {
            Fit::Misses
        } else if self == Self::Usual && !Self::USUAL_ROUNDS.contains(&report.rounds.mean) {
            Fit::WrongLength
        } else {
            Fit::Meets
        }
    }

    /// Where it lies on the scale of [`Difficulty::grade`].
    pub(super) fn grade(self) -> f64 {
        match self {
            Self::Usual => Self::WinChance(Self::USUAL_WIN_CHANCE).grade(),
            Self::WinChance(chance) => Difficulty::grade(1.0 - chance, 0.0, 1.0),
            Self::Difficulty(difficulty) => f64::from(difficulty.level) - 0.5,
        }
    }

    pub(super) fn miss(self, report: &Report) -> Miss {
        let error = |rate| standard_error(rate, report.fights);
        match self {
            Self::Usual => Self::WinChance(Self::USUAL_WIN_CHANCE).miss(report),
            Self::WinChance(chance) => Miss::of_rate(chance, report.win_rate, report.fights),
            Self::Difficulty(_) => {
                let grade = |errors: f64| {
                    Difficulty::grade(
                        report.tpk_rate + errors * error(report.tpk_rate),
                        report.any_death_rate + errors * error(report.any_death_rate),
                        report.party_hp_left - errors * HP_DEVIATION / (report.fights as f64).sqrt(),
                    )
                };
                Miss { by: 2.0 * (grade(0.0) - self.grade()), noise: grade(1.0) - grade(-1.0) }
            }
        }
    }
}

/// How far a fight is from an aim, on a scale where -1 to 1 is on target.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Miss {
    /// Above 0 is too hard.
    pub by: f64,
    /// The standard error.
    pub noise: f64,
}

impl Miss {
    /// Aiming just short of certainty finds the least change that gets there, not any that does.
    pub fn of_rate(target: f64, rate: f64, trials: u64) -> Self {
        Self { by: (target.clamp(0.01, 0.99) - rate) / TOLERANCE, noise: standard_error(rate, trials) / TOLERANCE }
    }

    /// As a search should take it after so many trials. The rehearsal may move a first estimate far more than luck does.
    pub fn after(self, trials: u64) -> Self {
        const UNREHEARSED: f64 = 8.0;
        Self { noise: self.noise * if trials <= FIRST_ESTIMATE { UNREHEARSED } else { 1.0 }, ..self }
    }

    pub fn size(self) -> f64 {
        self.by.abs()
    }

    pub fn is_too_easy(self) -> bool {
        self.by < 0.0
    }
}
