//! The game at the table: its commands, undo, and the odds from here.
//!
//! A command works on a copy of the [`Game`], so a bad one changes nothing. The rules are those of `core::rules`.

mod acts;
mod command;
mod complete;
mod game;
mod health;
mod journal;
mod odds;
mod parse;
mod resources;
mod roller;
mod seating;
mod session;
mod sheet;
mod summary;
#[cfg(test)]
mod tests;
mod turns;

pub use command::{Act, Blow, Command, HitPoints, Newcomers, SaveCall};
pub use complete::completions;
pub use game::{Combatant, Ends, Game, Id, Prompt, Question};
pub use odds::Odds;
pub use parse::{Typed, parse, parse_act};
pub use roller::{Rolled, Roller};
pub use session::Session;
pub use sheet::Sheet;
pub use summary::Summary;

/// Why a command was refused.
pub type Refusal = String;
