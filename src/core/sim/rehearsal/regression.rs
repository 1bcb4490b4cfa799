//! What each of several independent causes adds to a result, by least squares, refined as results come in.

/// Every cause starts with this much evidence that it does nothing, so that a few lucky results do not sway it.
const DOUBT: f64 = 30.0;

/// The causes must average nothing, and have nothing to do with each other.
#[derive(Clone, Default)]
pub struct Regression {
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
    /// Takes in a batch of results, and for each cause its value beside each result. Batches may differ in their mean.
    pub fn add(&mut self, results: &[f64], causes: &[Vec<f64>]) {
        self.causes.resize(causes.len(), Sums::default());
        let mut left = results.to_vec();
        let explain = |left: &mut [f64], values: &[f64], slope: f64| {
            left.iter_mut().zip(values).for_each(|(left, value)| *left -= slope * value);
        };
        self.causes.iter().zip(causes).for_each(|(sums, values)| explain(&mut left, values, sums.slope()));
        let mean = left.iter().sum::<f64>() / left.len() as f64;
        left.iter_mut().for_each(|left| *left -= mean);
        // The first batches count for less and less, since little was known then.
        self.unexplained = self.unexplained / 2.0 + left.iter().map(|left| left * left).sum::<f64>();
        self.results = self.results / 2.0 + results.len() as f64;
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
    fn a_small_cause_is_found_beside_a_large_one_and_a_drifting_mean() {
        let (mut random, mut regression) = (Xoshiro256PlusPlus::seed_from_u64(1), Regression::default());
        for batch in 0..8 {
            let [large, small, idle, noise] =
                [(); 4].map(|()| Vec::from_iter((0..250).map(|_| random.random_range(-5.0..5.0))));
            let result = |nth: usize| f64::from(batch) + 10.0 * large[nth] + 0.2 * small[nth] + noise[nth];
            regression.add(&Vec::from_iter((0..250).map(result)), &[large, small, idle]);
        }
        assert!((regression.effect(0) - 10.0).abs() < 0.1 && (regression.effect(1) - 0.2).abs() < 0.1);
        assert!(regression.certainty(1) > 5.0 && regression.certainty(2).abs() < 3.0);
    }
}
