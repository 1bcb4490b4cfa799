//! Dice notation: reading it, rolling it and working out its odds.
//!
//! ```
//! use augury::dice::{Dialect, Expression, Roller};
//!
//! let score = Expression::parse("4d6kh3", Dialect::Standard)?;
//! let roll = score.roll(&mut Roller::seeded(7))?;
//! assert_eq!(roll.dice().filter(|die| die.is_dropped).count(), 1);
//!
//! let odds = score.odds()?;
//! assert!(odds.is_exact() && (odds.totals.mean() - 12.2446).abs() < 1e-4);
//! # Ok::<(), augury::dice::DiceError>(())
//! ```

mod body;
mod error;
mod expression;
mod formula;
mod odds;
mod pool;
mod roll;
mod roller;
mod scanner;
mod span;
mod standard;
mod term;
#[cfg(test)]
mod tests;
mod working;

pub use error::DiceError;
pub use expression::{Dialect, Expression};
#[cfg(feature = "gui")]
pub(crate) use formula::Handful;
pub(crate) use formula::{Amount, Formula};
#[cfg(any(test, feature = "gui"))]
pub(crate) use odds::Bin;
pub(crate) use odds::SAMPLES;
pub use odds::{Distribution, Odds};
pub use roll::{Die, Roll, Subtotal};
pub use roller::Roller;
