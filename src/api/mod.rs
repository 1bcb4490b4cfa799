//! Advice, the builder, the day and the table, as other programs see them.

mod advice;
mod day;
mod hero;
mod table;
#[cfg(test)]
mod tests;

pub use advice::{Suggestion, balance, build_fights};
pub use day::Day;
pub use hero::Hero;
pub use table::Table;
