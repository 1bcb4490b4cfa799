//! What each of several causes adds to a result, by least squares, refined as results come in.

use std::collections::BTreeMap;

/// The causes are nearly independent, so that few passes over them settle their effects.
const PASSES: usize = 12;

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
    causes: Vec<Sums>,
    /// Of the results' squares, and how many results could vary freely.
    squares: f64,
    results: f64,
    /// The variance of what the causes do not explain.
    noise: f64,
}

struct Sums {
    at_first: Belief,
    /// Of its products with the result, and with each cause.
    with_result: f64,
    with_causes: Vec<f64>,
    effect: f64,
}

impl<C: Cause> Regression<C> {
    pub fn new() -> Self {
        Self { columns: BTreeMap::new(), causes: Vec::new(), squares: 0.0, results: 0.0, noise: 1.0 }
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
            let sums = &mut self.causes[*column];
            sums.with_result += dot(amounts, &results);
            present.iter().for_each(|(other, others)| sums.with_causes[*other] += dot(amounts, others));
        }
        self.squares += dot(&results, &results);
        self.results += group.len() as f64 - 1.0;
    }

    fn column(&mut self, cause: C) -> usize {
        *self.columns.entry(cause).or_insert_with(|| {
            let (count, at_first) = (self.causes.len() + 1, cause.at_first());
            self.causes.push(Sums { at_first, with_result: 0.0, with_causes: Vec::new(), effect: at_first.mean });
            self.causes.iter_mut().for_each(|sums| sums.with_causes.resize(count, 0.0));
            count - 1
        })
    }

    /// Lets the results so far count for only this share of what they did.
    pub fn fade(&mut self, share: f64) {
        let of_causes = self.causes.iter_mut().flat_map(|it| it.with_causes.iter_mut().chain([&mut it.with_result]));
        of_causes.chain([&mut self.squares, &mut self.results]).for_each(|sum| *sum *= share);
    }

    /// Brings the beliefs up to date, by the Gauss-Seidel method.
    pub fn solve(&mut self) {
        let mut effects = Vec::from_iter(self.causes.iter().map(|it| it.effect));
        for _ in 0..PASSES {
            for (column, sums) in self.causes.iter().enumerate() {
                let doubt = self.doubt(sums);
                let unexplained = sums.with_result - dot(&sums.with_causes, &effects);
                let pull = unexplained + doubt * (sums.at_first.mean - effects[column]);
                effects[column] += pull / (sums.with_causes[column] + doubt);
            }
            let explained_by =
                |(it, effect): (&Sums, &f64)| effect * (2.0 * it.with_result - dot(&it.with_causes, &effects));
            let explained: f64 = self.causes.iter().zip(&effects).map(explained_by).sum();
            self.noise = ((self.squares - explained) / self.results).max(f64::EPSILON);
        }
        self.causes.iter_mut().zip(effects).for_each(|(sums, effect)| sums.effect = effect);
    }

    /// How much evidence the first belief counts as.
    fn doubt(&self, sums: &Sums) -> f64 {
        self.noise / sums.at_first.error.powi(2)
    }

    /// What one unit of a cause adds.
    pub fn effect(&self, cause: C) -> Belief {
        self.columns.get(&cause).map_or(cause.at_first(), |&column| {
            let sums = &self.causes[column];
            Belief { mean: sums.effect, error: (self.noise / (sums.with_causes[column] + self.doubt(sums))).sqrt() }
        })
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
    fn faded_results_count_for_less_than_new_ones() {
        let mut regression = Regression::new();
        taught(&mut regression, 4.0, 0.0);
        regression.fade(1.0 / 3.0);
        taught(&mut regression, 0.0, 0.0);
        assert!((regression.effect('a').mean - 1.0).abs() < 0.1);
    }
}
