//! Creatures, abilities and encounters as plain data. These types are also the file format.

mod ability;
mod check;
mod class;
mod content;
mod creature;
mod effect;
mod encounter;
mod entry;
mod feature_use;
mod gear;
mod habits;
mod identity;
mod labels;
pub mod limits;
mod names;
mod pack;
mod perk;
mod phase;
mod picture;
mod recipe;
mod room;
mod ruleset;
mod set;
mod statistics;
mod status;
mod terms;
mod variables;

pub use ability::*;
pub use check::*;
pub use class::*;
pub use content::{Catalog, Content};
pub use creature::*;
pub use effect::*;
pub use encounter::*;
pub use entry::*;
pub use feature_use::*;
pub use gear::*;
pub use habits::{GmStyle, Habits, Players, Preference, Spending};
pub use identity::Identity;
pub use labels::Label;
pub use limits::Flaw;
pub use names::{is_named, loose_name};
pub use pack::{ByName, Pack};
pub use perk::*;
pub use phase::*;
pub use picture::Picture;
pub use recipe::*;
pub use room::*;
pub use ruleset::*;
pub(crate) use set::words;
pub use set::{Bytes, Integer, Set, Word};
pub use statistics::*;
pub use status::*;
pub use terms::*;
pub use variables::Variables;

/// Keeps files short: a field at its default is not written.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
