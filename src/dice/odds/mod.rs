//! The odds of an expression: exact where that is quick, and sampled where it is not.

mod distribution;
mod exact;

use std::collections::BTreeMap;

#[cfg(any(test, feature = "gui"))]
pub(crate) use distribution::Bin;
pub use distribution::Distribution;

use super::body::Body;
use super::pool::Pool;
use super::roller::Throw;
use super::span::Span;
use super::term::{Operator, Tally};
use super::{DiceError, Expression, Roller};

pub(crate) const SAMPLES: u32 = 100_000;
/// Sampling stops early after drawing so many faces for each roll that was asked for.
const DRAWS_PER_SAMPLE: u64 = 300;
const MAX_SUBROLL_CASES: usize = 2_000;

/// How the rolls of an expression fall out in the long run.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Odds {
    /// The chance of each total. Where dice explode, a tail rarer than one in a trillion is left off.
    pub totals: Distribution,
    /// The lowest possible total, if there is one.
    pub min: Option<i64>,
    /// The highest possible total, if there is one.
    pub max: Option<i64>,
    /// The chance of each number of successes, if they are counted.
    pub successes: Option<Distribution>,
    /// The chance that the total passes its check, if there is one.
    pub pass_chance: Option<f64>,
    /// How many rolls the figures come from. `None` if they are exact.
    pub samples: Option<u32>,
}

impl Odds {
    /// Whether the figures were worked out and not sampled.
    pub fn is_exact(&self) -> bool {
        self.samples.is_none()
    }
}

/// What either way of finding the odds yields.
struct Chances {
    totals: Distribution,
    successes: Option<Distribution>,
    pass_chance: Option<f64>,
    samples: Option<u32>,
}

impl Expression {
    /// Works out the odds, or samples up to 100,000 rolls with a fixed seed where that would take too long.
    ///
    /// It fails if the faces are words, or if a roll can fail.
    pub fn odds(&self) -> Result<Odds, DiceError> {
        self.odds_from(SAMPLES, &mut Roller::seeded(0), &|| true)
    }

    /// The work is cut short once `is_wanted` says no.
    pub(crate) fn odds_from(
        &self,
        samples: u32,
        roller: &mut Roller,
        is_wanted: &dyn Fn() -> bool,
    ) -> Result<Odds, DiceError> {
        let (span, exact) = match &self.body {
            Body::Standard { root, check } => (Some(Span::of_node(root)?), exact::standard(root, *check, is_wanted)),
            Body::Pool(pool) => match subroll_cases(pool, |lowest, highest| (lowest..=highest).collect()) {
                Some(cases) => (pool_span(pool, &cases)?, exact::pool(pool, &cases, is_wanted)),
                None => (
                    pool_span(pool, &subroll_cases(pool, |lowest, highest| vec![lowest, highest]).unwrap_or_default())?,
                    None,
                ),
            },
            Body::Words { .. } => return Err(DiceError::new(0, "faces that are words have no odds")),
        };
        let Chances { totals, successes, pass_chance, samples } =
            exact.map_or_else(|| self.sample(samples, roller, is_wanted), Ok)?;
        let seen = Span::point(totals.quantile(0.0)).union(Span::point(totals.quantile(1.0)));
        let (min, max) = span.map_or(seen, |span| span.union(seen)).ends();
        Ok(Odds { totals, min, max, successes, pass_chance, samples })
    }

    fn sample(&self, wanted: u32, roller: &mut Roller, is_wanted: &dyn Fn() -> bool) -> Result<Chances, DiceError> {
        let (mut totals, mut successes) = (BTreeMap::<i64, u32>::new(), BTreeMap::<i64, u32>::new());
        let (mut rolls, mut draws, mut passes) = (0, 0, None);
        while rolls == 0 || (rolls < wanted && draws < u64::from(wanted) * DRAWS_PER_SAMPLE && is_wanted()) {
            let mut throw = Throw::new(roller);
            let outcome = self.throw(&mut throw)?;
            *totals.entry(outcome.total).or_default() += 1;
            if let Some(count) = outcome.successes {
                *successes.entry(count.into()).or_default() += 1;
            }
            if let Some(passed) = outcome.passed {
                *passes.get_or_insert(0) += u32::from(passed);
            }
            (rolls, draws) = (rolls + 1, draws + u64::from(throw.draws));
        }
        let share = |count: u32| f64::from(count) / f64::from(rolls);
        let shares = |counts: BTreeMap<_, _>| Distribution::of(counts.into_iter().map(|(at, n)| (at, share(n))));
        Ok(Chances {
            totals: shares(totals),
            successes: (!successes.is_empty()).then(|| shares(successes)),
            pass_chance: passes.map(share),
            samples: Some(rolls),
        })
    }
}

/// Every combination of the `sums` of a pool's subrolls, unless there are too many.
fn subroll_cases(pool: &Pool, sums: fn(i64, i64) -> Vec<i64>) -> Option<Vec<Vec<i64>>> {
    pool.subroll_ends().try_fold(vec![Vec::new()], |cases, (lowest, highest)| {
        let longer = cases
            .iter()
            .flat_map(|case| sums(lowest, highest).into_iter().map(move |sum| [&case[..], &[sum]].concat()));
        Some(longer.take(MAX_SUBROLL_CASES + 1).collect::<Vec<_>>()).filter(|cases| cases.len() <= MAX_SUBROLL_CASES)
    })
}

fn pool_span(pool: &Pool, cases: &[Vec<i64>]) -> Result<Option<Span>, DiceError> {
    cases.iter().try_fold(None, |so_far: Option<Span>, sums| {
        let settled = pool.settle(sums)?;
        let span = Span::of_term(&settled.term, Tally::Sum).join(Operator::Add, Span::point(settled.bonus));
        Ok(Some(so_far.map_or(span, |so_far| so_far.union(span))))
    })
}

#[cfg(test)]
pub(super) fn sampled(expression: &Expression, rolls: u32) -> Result<Distribution, DiceError> {
    Ok(expression.sample(rolls, &mut Roller::seeded(1), &|| true)?.totals)
}
