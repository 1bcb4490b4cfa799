//! The builder, the balancer, the day and the table, as other programs see them.

mod balance;
mod day;
mod hero;
mod table;

pub use balance::{Suggestion, balance};
pub use day::Day;
pub use hero::Hero;
pub use table::Table;
