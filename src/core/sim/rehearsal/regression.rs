//! What each of several causes adds to a result, by least squares, refined as results come in.

use std::collections::BTreeMap;

use nalgebra::{DMatrix, DVector};

/// The noise and the beliefs depend on each other, so they are worked out this many times in turn.
const PASSES: usize = 3;
/// Results that are all alike must not make for certainty about a cause that has hardly been seen.
const LEAST_NOISE: f64 = 1e-4;

/// What is believed of an effect.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Belief {
    pub mean: f64,
    pub error: f64,
}

pub trait Cause: Copy + Ord {
    /// What is believed of its effect before any result is in.
    fn at_first(self) -> Belief;
}

/// One result, and how much there was of each cause that was present.
pub struct Observation<C> {
    pub result: f64,
    pub causes: Vec<(C, f64)>,
}

pub struct Regression<C> {
    columns: BTreeMap<C, usize>,
    /// By column.
    beliefs: Vec<Belief>,
    /// The sums of the products of each two columns, of each with the result, and of the result with itself.
    products: DMatrix<f64>,
    with_result: DVector<f64>,
    squares: f64,
    /// How many results could vary freely.
    results: f64,
}

impl<C: Cause> Regression<C> {
    pub fn new() -> Self {
        let (products, with_result) = (DMatrix::zeros(0, 0), DVector::zeros(0));
        Self { columns: BTreeMap::new(), beliefs: Vec::new(), products, with_result, squares: 0.0, results: 0.0 }
    }

    /// The results of a group are compared only with each other.
    pub fn add(&mut self, group: &[Observation<C>]) {
        let mut present = BTreeMap::new();
        for (nth, observation) in group.iter().enumerate() {
            for &(cause, amount) in &observation.causes {
                present.entry(self.column(cause)).or_insert_with(|| vec![0.0; group.len()])[nth] += amount;
            }
        }
        let results = less_their_mean(group.iter().map(|it| it.result).collect());
        let present = Vec::from_iter(present.into_iter().map(|(column, amounts)| (column, less_their_mean(amounts))));
        for (column, amounts) in &present {
            self.with_result[*column] += dot(amounts, &results);
            present.iter().for_each(|(row, others)| self.products[(*row, *column)] += dot(amounts, others));
        }
        self.squares += dot(&results, &results);
        self.results += group.len() as f64 - 1.0;
    }

    fn column(&mut self, cause: C) -> usize {
        *self.columns.entry(cause).or_insert_with(|| {
            self.beliefs.push(cause.at_first());
            let count = self.beliefs.len();
            self.products.resize_mut(count, count, 0.0);
            self.with_result.resize_vertically_mut(count, 0.0);
            count - 1
        })
    }

    /// Lets the results so far count for only this share of what they did.
    pub fn fade(&mut self, share: f64) {
        self.products *= share;
        self.with_result *= share;
        self.squares *= share;
        self.results *= share;
    }

    /// Brings the beliefs up to date.
    pub fn solve(&mut self) {
        for _ in 0..PASSES {
            let (noise, mut products, mut with_result) =
                (self.noise(), self.products.clone(), self.with_result.clone());
            for (cause, &column) in &self.columns {
                // A first belief that has proved far off gives way, or other causes would be credited with the difference.
                let Belief { mean, error } = cause.at_first();
                let weight = noise / error.max((self.beliefs[column].mean - mean).abs()).powi(2);
                products[(column, column)] += weight;
                with_result[column] += weight * mean;
            }
            let Some(factors) = products.cholesky() else { return };
            let (means, variances) = (factors.solve(&with_result), factors.inverse().diagonal() * noise);
            let beliefs = means.iter().zip(&variances).map(|(&mean, variance)| Belief { mean, error: variance.sqrt() });
            self.beliefs = beliefs.collect();
        }
    }

    /// The variance of what the causes do not explain.
    fn noise(&self) -> f64 {
        let effects = DVector::from_iterator(self.beliefs.len(), self.beliefs.iter().map(|it| it.mean));
        let explained = effects.dot(&(2.0 * &self.with_result - &self.products * &effects));
        ((self.squares - explained) / self.results).max(LEAST_NOISE)
    }

    /// What one unit of a cause adds.
    pub fn effect(&self, cause: C) -> Belief {
        self.columns.get(&cause).map_or(cause.at_first(), |&column| self.beliefs[column])
    }
}

fn less_their_mean(mut values: Vec<f64>) -> Vec<f64> {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter_mut().for_each(|value| *value -= mean);
    values
}

fn dot(some: &[f64], others: &[f64]) -> f64 {
    some.iter().zip(others).map(|(one, other)| one * other).sum()
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    impl Cause for char {
        fn at_first(self) -> Belief {
            Belief { mean: 0.0, error: 10.0 }
        }
    }

    /// Groups differ by far more than anything else does. Causes `a` and `b` often come together, and `c` does nothing.
    fn taught(regression: &mut Regression<char>, a: f64, b: f64) {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(1);
        for group in 0..200 {
            let observe = |_| {
                let [of_a, more, of_c, noise] = [(); 4].map(|()| random.random_range(-5.0..5.0));
                let of_b = of_a / 2.0 + more;
                let result = f64::from(group * 50) + a * of_a + b * of_b + noise;
                Observation { result, causes: vec![('a', of_a), ('b', of_b), ('c', of_c)] }
            };
            regression.add(&Vec::from_iter((0..10).map(observe)));
        }
        regression.solve();
    }

    #[test]
    fn a_small_cause_is_found_beside_a_large_one_and_groups_that_differ() {
        let mut regression = Regression::new();
        taught(&mut regression, 10.0, 0.2);
        let [large, small, idle] = ['a', 'b', 'c'].map(|cause| regression.effect(cause));
        assert!((large.mean - 10.0).abs() < 0.1 && (small.mean - 0.2).abs() < 0.1);
        assert!(small.mean > 5.0 * small.error && idle.mean.abs() < 3.0 * idle.error);
        assert_eq!(regression.effect('d'), 'd'.at_first());
    }

    #[test]
    fn a_cause_is_not_credited_with_the_absence_of_a_rival_that_is_far_worse_than_was_thought() {
        let (mut random, mut regression) = (Xoshiro256PlusPlus::seed_from_u64(1), Regression::new());
        for group in 0..50 {
            let observe = |nth| {
                let (causes, effect) = match nth {
                    0 if group < 10 => (vec![], 0.0),
                    1 => (vec![('b', 1.0)], -200.0),
                    _ => (vec![('a', 1.0)], 0.0),
                };
                Observation { result: effect + random.random_range(-100.0..100.0), causes }
            };
            regression.add(&Vec::from_iter((0..10).map(observe)));
        }
        regression.solve();
        let idle = regression.effect('a');
        assert!(idle.mean.abs() < 2.0 * idle.error, "{idle:?}");
    }

    #[test]
    fn faded_results_count_for_less_than_new_ones() {
        let mut regression = Regression::new();
        taught(&mut regression, 4.0, 0.0);
        regression.fade(1.0 / 3.0);
        taught(&mut regression, 0.0, 0.0);
        assert!((regression.effect('a').mean - 1.0).abs() < 0.1);
    }
}
