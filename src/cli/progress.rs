//! Shows how far a search for advice has come.

use std::cell::OnceCell;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::output::{self, Output};
use crate::advice::{Suggestion, Watcher};
use crate::error::Result;

const STEPS: f32 = 1_000.0;

/// A bar on standard error. It leaves a line that says how long the work took, unless a script reads the JSON.
pub struct Progress {
    bar: ProgressBar,
    is_for_people: bool,
    started: Instant,
    first_suggestion: OnceCell<Duration>,
}

impl Progress {
    pub fn start(output: Output) -> Self {
        let look = ProgressStyle::with_template("{bar:30} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS as u64).with_style(look);
        Self {
            is_for_people: !output.json || !bar.is_hidden(),
            bar,
            started: Instant::now(),
            first_suggestion: OnceCell::new(),
        }
    }

    pub fn set(&self, share: f32) {
        self.bar.set_position((share * STEPS) as u64);
    }

    pub fn finish<T>(self, outcome: Result<T>) -> Result<T> {
        self.bar.finish_and_clear();
        if outcome.is_ok() && self.is_for_people {
            let first = self
                .first_suggestion
                .get()
                .map(|took| format!(", the first suggestion in {:.2} s", took.as_secs_f64()));
            output::remark(format!(
                "Done in {:.2} s{}.",
                self.started.elapsed().as_secs_f64(),
                first.unwrap_or_default()
            ));
        }
        outcome
    }
}

impl<T> Watcher<T> for Progress {
    fn see(&self, _: &T, progress: f32) {
        self.set(progress);
    }
}

/// Also names the best suggestion so far, in the given words.
pub struct Suggesting<'a>(pub &'a Progress, pub fn(&Suggestion) -> Vec<String>);

impl Watcher<Vec<Suggestion>> for Suggesting<'_> {
    fn see(&self, so_far: &Vec<Suggestion>, progress: f32) {
        self.0.set(progress);
        if let Some(best) = so_far.first() {
            self.0.first_suggestion.get_or_init(|| self.0.started.elapsed());
            self.0.bar.set_message(format!("So far: {}", output::inert(&self.1(best).join("; "), false)));
        }
    }
}
