//! Creatures, abilities and encounters as plain data. These types are also the file format.

mod ability;
mod catalog;
mod check;
mod creature;
mod effect;
mod encounter;
mod habits;
mod identity;
pub mod limits;
mod recipe;
mod set;
mod status;
mod terms;

pub use ability::*;
pub use catalog::*;
pub use check::*;
pub use creature::*;
pub use effect::*;
pub use encounter::*;
pub use habits::{GmStyle, Habits, Players, Preference, Spending};
pub use identity::Identity;
pub use recipe::*;
pub(crate) use set::words;
pub use set::{Set, Word};
pub use status::*;
pub use terms::*;

/// Keeps files short: a field at its default is not written.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
