//! The game at the table: who is in it, its prompts, undo, and the odds from here.
//!
//! It has no rules of its own. A command is put to a copy of the fight, so a bad one changes nothing. Where the fight
//! needs an answer that only a person can give, that copy is dropped and a [`Prompt`] keeps the command for later.

mod actions;
mod acts;
mod change;
mod command;
mod complete;
mod first_format;
mod game;
mod journal;
mod odds;
mod parse;
mod prompt;
mod questions;
mod record;
mod referee;
mod roller;
mod roster;
mod saved;
mod session;
mod step;
mod suggestion;
mod summary;
#[cfg(test)]
mod tests;
mod turns;
mod unplayed;
pub mod words;

pub use actions::{Action, Aiming, Casting, Warning};
pub use command::{Act, Blow, Command, HitPoints, Newcomers, Play, SavedBy};
pub use complete::completions;
pub use game::{Game, Resource};
pub use odds::{Odds, Risk};
pub use parse::{Typed, parse, parse_act, parse_damage, targets};
pub use prompt::{Answer, Prompt, Prompting, Question, Topic};
pub use roller::{Rolled, Roller};
pub use saved::SavedGame;
pub use session::Session;
pub use suggestion::Suggestion;
pub use summary::Summary;

pub use crate::core::fight::{Duration, Extent, Id, Participant, Presence, SaveCall};

/// Why a command was refused.
pub type Refusal = String;
