//! Plays an encounter many times and sums up what happened.
//!
//! A fight depends only on the seed and its index, and every total is a whole number. So a report
//! is the same however the fights are shared among threads.

mod day;
mod difficulty;
mod rehearsal;
mod report;
mod review;
mod run;
#[cfg(feature = "gui")]
mod still;
mod tally;
#[cfg(test)]
mod tests;

pub use day::{Day, DayFight, DayReport, DaySimulation, Stage};
pub use difficulty::{Difficulty, Limit};
#[cfg(feature = "lab")]
pub use rehearsal::score;
pub use rehearsal::{Lesson, Rehearsal};
pub use report::*;
pub use review::{Review, Study};
pub use run::{FIRST_ESTIMATE, Replay, Settings, Simulation};
pub use tally::share_left;
#[cfg(test)]
pub use tests::duel_with_a_bad_habit;
