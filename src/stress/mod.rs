//! Seeded random commands and mangled files. Each is refused or works; none may panic or lose anything.
//!
//! `AUGURY_STRESS=50 cargo test stress` tries fifty times as many.

mod files;
mod mangle;
mod table;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};

use rand::distr::uniform::SampleRange;
use rand::rngs::Xoshiro256PlusPlus;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use serde_json::Value;

pub use mangle::{Mangler, ODD_TEXTS};

/// One seed's choices.
pub struct Trial {
    rng: Xoshiro256PlusPlus,
    /// What was tried, to be shown if it fails.
    inputs: Vec<String>,
}

impl Trial {
    pub fn pick<'a, T>(&mut self, options: &'a [T]) -> &'a T {
        options.choose(&mut self.rng).unwrap()
    }

    pub fn number(&mut self, range: impl SampleRange<usize>) -> usize {
        self.rng.random_range(range)
    }

    pub fn note(&mut self, input: impl ToString) {
        self.inputs.push(input.to_string());
    }
}

/// Runs every seed, even after one has failed. `run` returns whether its input was accepted, which a fair share must
/// be, or only the first check would be tested.
pub fn trials(count: u64, run: impl Fn(&mut Trial) -> bool) {
    let count = count * std::env::var("AUGURY_STRESS").map_or(1, |times| times.parse().unwrap());
    let (mut accepted, mut failed) = (0, Vec::new());
    for seed in 0..count {
        let mut trial = Trial { rng: Xoshiro256PlusPlus::seed_from_u64(seed), inputs: Vec::new() };
        match catch_unwind(AssertUnwindSafe(|| run(&mut trial))) {
            Ok(is_accepted) => accepted += u64::from(is_accepted),
            Err(_) => {
                eprintln!("seed {seed} failed after:\n{}", trial.inputs.join("\n"));
                failed.push(seed);
            }
        }
    }
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(accepted * 10 >= count, "only {accepted} of {count} were accepted");
}

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub fn json_at(path: impl AsRef<Path>) -> Value {
    serde_json::from_str(&std::fs::read_to_string(path).unwrap()).unwrap()
}

/// Every file in one of the project's folders that is JSON, in the order of their names.
fn json_in(folder: &str) -> Vec<Value> {
    let files = walkdir::WalkDir::new(in_project(folder)).sort_by_file_name().into_iter().flatten();
    files.filter_map(|file| serde_json::from_slice(&std::fs::read(file.path()).ok()?).ok()).collect()
}
