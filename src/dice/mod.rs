//! Dice notation: reading it, rolling it and working out its odds.

mod error;
mod formula;
mod scanner;
mod standard;
mod term;

pub use error::DiceError;
pub(crate) use formula::{Amount, Formula};
