//! Game rolls: a handful of dice, steps that work on their values, and thresholds that judge the total.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::dice::{Expression, Roll, Roller};
use crate::error::{Error, Result};

/// A game's way of rolling.
///
/// ```
/// use augury::dice::Roller;
/// use augury::tray::{GameRoll, Step};
///
/// let risk = GameRoll::new("Act under fire", "2d6").then(Step::Add(1)).success_at(10).partial_at(7);
/// assert!((3..=13).contains(&risk.roll(&mut Roller::new())?.total));
/// # Ok::<(), augury::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct GameRoll {
    /// What the roll is called.
    pub name: String,
    /// One handful in the standard dialect, such as `3d6` or `4dF`.
    pub dice: String,
    /// What is done to the dice, in order. The values that are left are summed.
    #[serde(default)]
    pub steps: Vec<Step>,
    /// The lowest total that succeeds.
    #[serde(default)]
    pub success: Option<i64>,
    /// The lowest total that partly succeeds.
    #[serde(default)]
    pub partial: Option<i64>,
}

/// One thing that is done to the values in hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Step {
    /// Keeps so many of the highest.
    Highest(u32),
    /// Keeps so many of the lowest.
    Lowest(u32),
    /// Puts a number beside them.
    Add(i64),
    /// Replaces them with their sum.
    Sum,
    /// Replaces them with how many are at least this.
    Count(i64),
}

/// How a roll went.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// It worked.
    Success,
    /// It worked, at a cost.
    Partial,
    /// It did not work.
    Failure,
}

/// What a [`GameRoll`] came to. It displays as the dice at each step.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GameResult {
    /// The dice as they fell. Those that an opening `Highest` or `Lowest` left out are marked as dropped.
    pub roll: Roll,
    /// Each step, with the values that it left.
    pub stages: Vec<(Step, Vec<i64>)>,
    /// The sum of the last values.
    pub total: i64,
    /// `None` if the roll has no thresholds.
    pub verdict: Option<Verdict>,
}

impl GameRoll {
    /// A roll with no steps and no thresholds.
    pub fn new(name: &str, dice: &str) -> Self {
        Self { name: name.to_owned(), dice: dice.to_owned(), steps: Vec::new(), success: None, partial: None }
    }

    /// Adds a step after the others.
    #[must_use]
    pub fn then(mut self, step: Step) -> Self {
        self.steps.push(step);
        self
    }

    /// Makes this total, or more, a success.
    #[must_use]
    pub fn success_at(self, total: i64) -> Self {
        Self { success: Some(total), ..self }
    }

    /// Makes this total, or more, at least a partial success.
    #[must_use]
    pub fn partial_at(self, total: i64) -> Self {
        Self { partial: Some(total), ..self }
    }

    /// The higher of two d20, plus a modifier.
    pub fn advantage(modifier: i64) -> Self {
        Self::new("Advantage", "2d20").then(Step::Highest(1)).modified(modifier)
    }

    /// The lower of two d20, plus a modifier.
    pub fn disadvantage(modifier: i64) -> Self {
        Self::new("Disadvantage", "2d20").then(Step::Lowest(1)).modified(modifier)
    }

    /// The highest of so many d6: a 6 succeeds, and a 4 or 5 partly does.
    pub fn blades(dice: u32) -> Self {
        Self::new("Blades in the Dark", &format!("{dice}d6")).then(Step::Highest(1)).success_at(6).partial_at(4)
    }

    /// The highest of so many d6: any 6 succeeds.
    pub fn year_zero(dice: u32) -> Self {
        Self::new("Year Zero", &format!("{dice}d6")).then(Step::Highest(1)).success_at(6)
    }

    /// Four Fate dice and a skill. Beating the opposition succeeds, and a tie partly does.
    pub fn fate(skill: i64, opposition: i64) -> Self {
        Self::new("Fate", "4dF").modified(skill).success_at(opposition.saturating_add(1)).partial_at(opposition)
    }

    fn modified(self, modifier: i64) -> Self {
        if modifier == 0 { self } else { self.then(Step::Add(modifier)) }
    }

    /// Rolls it. It fails if the dice are not one sound handful, or if the thresholds are the wrong way round.
    pub fn roll(&self, roller: &mut Roller) -> Result<GameResult> {
        let named = |cause: &dyn fmt::Display| Error::at(&self.name, cause);
        let too_large = || named(&"the result is too large");
        let mut roll = self.checked().map_err(|cause| named(&cause))?.roll(roller).map_err(|cause| named(&cause))?;
        let mut values: Vec<i64> = roll.remaining.iter().map(|&value| value as i64).collect();
        let mut stages = Vec::new();
        for &step in &self.steps {
            values = step.apply(values).ok_or_else(too_large)?;
            stages.push((step, values.clone()));
        }
        if let Some((Step::Highest(_) | Step::Lowest(_), kept)) = stages.first() {
            drop_all_but(&mut roll, kept.clone());
        }
        let total = sum(&values).ok_or_else(too_large)?;
        Ok(GameResult { roll, stages, total, verdict: self.judge(total) })
    }

    /// The dice, if all is in order.
    pub(crate) fn checked(&self) -> Result<Expression> {
        let dice: Expression = self.dice.parse().map_err(Error::new)?;
        if !dice.is_one_handful() {
            return Err(Error::new("the dice must be one handful, such as 3d6; steps do the rest"));
        }
        if self.success.zip(self.partial).is_some_and(|(success, partial)| partial >= success) {
            return Err(Error::new("a partial success must take less than a success"));
        }
        Ok(dice)
    }

    fn judge(&self, total: i64) -> Option<Verdict> {
        let reaches = |threshold: Option<i64>| threshold.is_some_and(|threshold| total >= threshold);
        self.success.or(self.partial).map(|_| match (reaches(self.success), reaches(self.partial)) {
            (true, _) => Verdict::Success,
            (false, true) => Verdict::Partial,
            (false, false) => Verdict::Failure,
        })
    }
}

fn drop_all_but(roll: &mut Roll, mut kept: Vec<i64>) {
    for die in roll.terms.iter_mut().flatten().filter(|die| !die.is_dropped) {
        let place = kept.iter().position(|&value| value == die.value as i64);
        die.is_dropped = place.map(|place| kept.swap_remove(place)).is_none();
    }
}

fn sum(values: &[i64]) -> Option<i64> {
    values.iter().try_fold(0_i64, |sum, &value| sum.checked_add(value))
}

impl Step {
    fn apply(self, mut values: Vec<i64>) -> Option<Vec<i64>> {
        match self {
            Self::Highest(count) => {
                values.sort_by_key(|&value| std::cmp::Reverse(value));
                values.truncate(count as usize);
            }
            Self::Lowest(count) => {
                values.sort_unstable();
                values.truncate(count as usize);
            }
            Self::Add(number) => values.push(number),
            Self::Sum => values = vec![sum(&values)?],
            Self::Count(least) => values = vec![values.iter().filter(|&&value| value >= least).count() as i64],
        }
        Some(values)
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Highest(1) => f.write_str("highest"),
            Self::Lowest(1) => f.write_str("lowest"),
            Self::Highest(count) => write!(f, "highest {count}"),
            Self::Lowest(count) => write!(f, "lowest {count}"),
            Self::Add(number) => write!(f, "add {number}"),
            Self::Sum => f.write_str("sum"),
            Self::Count(least) => write!(f, "count {least} and up"),
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Success => "Success",
            Self::Partial => "Partial success",
            Self::Failure => "Failure",
        })
    }
}

impl fmt::Display for GameResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.roll.expression, self.roll.working)?;
        for (step, values) in &self.stages {
            write!(f, " → {step} {values:?}")?;
        }
        write!(f, " = {}", self.total)
    }
}
