//! What each of several independent causes adds to a result, by least squares, refined as results come in.

/// Every cause starts with this much evidence that it does nothing, so that a few lucky results do not sway it.
const DOUBT: f64 = 30.0;

/// Results come in groups, and are compared only within their group. The causes must have nothing to do with each other.
pub struct Regression {
    group: usize,
    causes: Vec<Sums>,
    /// The sum of the squares of what earlier batches did not foretell, and how many results it is over.
    unexplained: f64,
    results: f64,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    products: f64,
    squares: f64,
}

impl Sums {
    fn slope(self) -> f64 {
        self.products / (self.squares + DOUBT)
    }
}

impl Regression {
    pub fn in_groups_of(group: usize) -> Self {
        Self { group, causes: Vec::new(), unexplained: 0.0, results: 0.0 }
    }

    fn less_their_groups_mean(&self, values: &[f64]) -> Vec<f64> {
        let groups = values.chunks(self.group).map(|group| (group, group.iter().sum::<f64>() / group.len() as f64));
        groups.flat_map(|(group, mean)| group.iter().map(move |value| value - mean)).collect()
    }

    /// Takes in a batch of results, and for each cause its value beside each result.
    pub fn add(&mut self, results: &[f64], causes: &[Vec<f64>]) {
        self.causes.resize(causes.len(), Sums::default());
        let causes = &Vec::from_iter(causes.iter().map(|values| self.less_their_groups_mean(values)));
        let mut left = self.less_their_groups_mean(results);
        let explain = |left: &mut [f64], values: &[f64], slope: f64| {
            left.iter_mut().zip(values).for_each(|(left, value)| *left -= slope * value);
        };
        self.causes.iter().zip(causes).for_each(|(sums, values)| explain(&mut left, values, sums.slope()));
        // The first batches count for less and less, since little was known then.
        self.unexplained = self.unexplained / 2.0 + left.iter().map(|left| left * left).sum::<f64>();
        self.results = self.results / 2.0 + (results.len() - results.len().div_ceil(self.group)) as f64;
        for (sums, values) in self.causes.iter_mut().zip(causes) {
            let before = sums.slope();
            for (left, value) in left.iter().zip(values) {
                sums.products += value * (left + before * value);
                sums.squares += value * value;
            }
            explain(&mut left, values, sums.slope() - before);
        }
    }

    /// What one unit of a cause adds. It is nothing for a cause that has not been seen.
    pub fn effect(&self, cause: usize) -> f64 {
        self.causes.get(cause).map_or(0.0, |sums| sums.slope())
    }

    /// The same, in standard errors.
    pub fn certainty(&self, cause: usize) -> f64 {
        let variance = (self.unexplained / self.results).max(f64::EPSILON);
        self.causes.get(cause).map_or(0.0, |sums| sums.slope() * ((sums.squares + DOUBT) / variance).sqrt())
    }

    pub fn forget(&mut self, cause: usize) {
        self.causes[cause] = Sums::default();
    }
}

#[cfg(test)]
mod tests {
    use rand::rngs::Xoshiro256PlusPlus;
    use rand::{RngExt, SeedableRng};

    use super::*;

    #[test]
    fn a_small_cause_is_found_beside_a_large_one_and_groups_that_differ() {
        let (mut random, mut regression) = (Xoshiro256PlusPlus::seed_from_u64(1), Regression::in_groups_of(10));
        for _ in 0..8 {
            let [large, small, idle, noise] =
                [(); 4].map(|()| Vec::from_iter((0..250).map(|_| random.random_range(-5.0..5.0))));
            let result = |nth: usize| (nth / 10 * 50) as f64 + 10.0 * large[nth] + 0.2 * small[nth] + noise[nth];
            regression.add(&Vec::from_iter((0..250).map(result)), &[large, small, idle]);
        }
        assert!((regression.effect(0) - 10.0).abs() < 0.1 && (regression.effect(1) - 0.2).abs() < 0.1);
        assert!(regression.certainty(1) > 5.0 && regression.certainty(2).abs() < 3.0);
    }
}
