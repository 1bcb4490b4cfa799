//! The chance of each value, and the figures that describe it.

/// Chances this close are the same but for rounding.
const TOLERANCE: f64 = 1e-9;
/// A histogram leaves off this much of each tail, so that the bulk is not squeezed.
const UNSEEN_TAIL: f64 = 0.0005;

/// The chance of each whole number that can come up.
#[derive(Clone, Debug, PartialEq)]
pub struct Distribution(pub(super) Vec<(i64, f64)>);

/// A bar of a histogram: the chance of a value from `from` to `to`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Bin {
    pub from: i64,
    pub to: i64,
    pub chance: f64,
}

impl Bin {
    pub fn label(&self) -> String {
        match (self.from, self.to) {
            (from, to) if from == to => from.to_string(),
            (from @ 0.., to) => format!("{from}–{to}"),
            (from, to) => format!("{from} to {to}"),
        }
    }
}

impl Distribution {
    /// Sorts the values, and adds up the chances of those that repeat.
    pub(super) fn of(chances: impl IntoIterator<Item = (i64, f64)>) -> Self {
        let mut chances: Vec<_> = chances.into_iter().collect();
        chances.sort_by_key(|&(value, _)| value);
        chances.dedup_by(|later, kept| {
            let is_repeat = later.0 == kept.0;
            if is_repeat {
                kept.1 += later.1;
            }
            is_repeat
        });
        Self(chances)
    }

    /// Each value with its chance, from the lowest to the highest.
    pub fn iter(&self) -> impl Iterator<Item = (i64, f64)> {
        self.0.iter().copied()
    }

    /// The average in the long run.
    pub fn mean(&self) -> f64 {
        self.iter().map(|(value, chance)| value as f64 * chance).sum()
    }

    /// How far values typically lie from the mean.
    pub fn standard_deviation(&self) -> f64 {
        let mean = self.mean();
        self.iter().map(|(value, chance)| (value as f64 - mean).powi(2) * chance).sum::<f64>().sqrt()
    }

    /// The lowest value that `share` of all rolls do not exceed. 0.5 gives the median.
    pub fn quantile(&self, share: f64) -> i64 {
        let mut so_far = 0.0;
        let reached = self.0.iter().find(|(_, chance)| {
            so_far += chance;
            so_far >= share - TOLERANCE
        });
        reached.or(self.0.last()).map_or(0, |&(value, _)| value)
    }

    /// The likeliest values.
    pub fn modes(&self) -> Vec<i64> {
        let best = self.iter().map(|(_, chance)| chance).fold(0.0, f64::max);
        self.iter().filter(|&(_, chance)| chance >= best * (1.0 - TOLERANCE)).map(|(value, _)| value).collect()
    }

    /// The chance of `target` or more.
    pub fn at_least(&self, target: i64) -> f64 {
        self.chance_that(|value| value >= target)
    }

    /// What always holds has a chance of exactly 1, whatever the rounding.
    pub(super) fn chance_that(&self, holds: impl Fn(i64) -> bool) -> f64 {
        let chance = |wanted| self.iter().filter(|&(value, _)| holds(value) == wanted).fold(0.0, |sum, (_, p)| sum + p);
        let (yes, no) = (chance(true), chance(false));
        yes / (yes + no)
    }

    /// At most `most` bars of equal width.
    pub(crate) fn histogram(&self, most: usize) -> Vec<Bin> {
        let ends = |tail| (i128::from(self.quantile(tail)), i128::from(self.quantile(1.0 - tail)));
        let (first, last) =
            Some(ends(0.0)).filter(|(low, high)| high - low < most as i128).unwrap_or(ends(UNSEEN_TAIL));
        let width = (last - first) / most as i128 + 1;
        let bin = |from: i128| Bin { from: from as i64, to: (from + width - 1).min(last) as i64, chance: 0.0 };
        let mut bins: Vec<_> = (0..=(last - first) / width).map(|nth| bin(first + nth * width)).collect();
        for (value, chance) in self.iter().filter(|&(value, _)| (first..=last).contains(&value.into())) {
            bins[((i128::from(value) - first) / width) as usize].chance += chance;
        }
        bins
    }
}
