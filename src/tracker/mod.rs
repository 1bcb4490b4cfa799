//! The game at the table: who is in it, its prompts, undo, and the odds from here.
//!
//! It has no rules of its own. A command is put to a copy of the fight, so a bad one changes nothing. Where the fight
//! needs an answer that only a person can give, that copy is dropped and a [`Prompt`] keeps the command for later.

mod actions;
mod acts;
mod change;
mod command;
mod compiled;
#[cfg(any(test, feature = "gui"))]
mod complete;
mod first_format;
mod game;
mod journal;
#[cfg(any(test, feature = "gui"))]
mod listing;
mod odds;
mod parse;
mod prompt;
mod questions;
mod record;
mod referee;
mod roller;
mod roster;
#[cfg(any(test, feature = "gui"))]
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

pub use command::Command;
pub use game::Game;
pub use odds::Odds;
pub use parse::{Typed, parse};
pub use prompt::{Prompting, Topic};
pub use roller::Roller;
pub use session::Session;
pub use suggestion::Suggestion;
pub use summary::Summary;
#[cfg(any(test, feature = "gui"))]
pub use {
    crate::core::fight::{Duration, Extent, Id, Participant, Presence, SaveCall},
    actions::{Aiming, Warning},
    command::{Act, Blow, HitPoints, Newcomers, Play, SavedBy},
    complete::completions,
    game::Resource,
    listing::{Action, Casting},
    odds::Risk,
    parse::{parse_act, parse_damage, targets},
    prompt::{Answer, Prompt, Question},
    roller::Rolled,
    saved::SavedGame,
};

/// Why a command was refused.
pub type Refusal = String;
