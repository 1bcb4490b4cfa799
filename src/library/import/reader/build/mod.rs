//! Builds abilities from the grammar's clauses, and gives each the label that it has earned.

mod attack;
mod casts;
mod clauses;
pub mod context;
pub mod entry;
mod items;
mod leftovers;
mod menu;
mod outcome;
mod piece;
pub mod reading;
mod routine;
mod saves;
pub mod spellcasting;
mod statuses;
mod traits;
