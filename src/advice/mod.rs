//! What to change: the balancer, building a fight, and what-ifs.
//!
//! Every answer is measured by simulation. It depends only on the question and the seed, never on the clock or the
//! number of threads.

mod aim;
mod balance;
mod build;
mod day;
mod draft;
mod drivers;
mod kin;
mod lair;
mod places;
mod rating;
mod rescale;
mod search;
#[cfg(test)]
mod tests;
mod what_if;

pub use aim::{Aim, Fit};
pub use balance::balance;
pub use build::{Shape, Wish, build};
pub use day::{DaySuggestion, balance_day, play_day};
pub use draft::Change;
pub use drivers::{Cause, Driver};
pub use kin::monsters_of;
pub use lair::lair_actions;
pub use places::{Place, hazards};
pub use rating::{Estimate, Rater};
pub use search::Suggestion;
#[cfg(feature = "gui")]
pub use what_if::verdicts;
pub use what_if::{Axis, Point, Scenario, WhatIf, compare, sweep, what_if};

use crate::core::model::Encounter;
use crate::core::sim::{Report, Settings, Simulation};
use crate::error::{Error, Result};
use crate::library::bundled_content;

/// Whoever is waiting for an answer of type `T`.
pub trait Watcher<T> {
    /// The work ends with an error soon after this says no.
    fn is_wanted(&self) -> bool {
        true
    }

    /// The answer so far, and the share of the work that is done.
    fn see(&self, _so_far: &T, _progress: f32) {}
}

impl<T> Watcher<T> for () {}

fn go_on<T>(watcher: &dyn Watcher<T>) -> Result<()> {
    if watcher.is_wanted() { Ok(()) } else { Err(Error::new("cancelled")) }
}

/// Plays an encounter until the settings' fights are played or the report `is_enough`.
fn play_until<T>(
    encounter: &Encounter,
    settings: Settings,
    watcher: &dyn Watcher<T>,
    is_enough: impl Fn(&Report) -> bool,
) -> Result<Report> {
    let simulation = Simulation::new(encounter, bundled_content(), settings).map_err(Error::new)?;
    let mut run = simulation.start();
    loop {
        let (has_more, report) = (run.advance(&|| watcher.is_wanted()), run.report());
        go_on(watcher)?;
        if !has_more || is_enough(&report) {
            return Ok(report);
        }
    }
}

/// The standard error of a rate. It is never 0, since a thing not yet seen may still happen.
fn standard_error(rate: f64, fights: u64) -> f64 {
    let fights = fights as f64;
    ((rate * (1.0 - rate) + 1.0 / fights) / fights).sqrt()
}
