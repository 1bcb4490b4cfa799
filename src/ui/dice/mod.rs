//! The Dice screen: rolls, random tables and decks, with their history.

use std::path::Path;

use eframe::egui::{Context, Ui};

use super::command::Commands;
use super::notices::Notices;
use crate::error::{Error, Result};

pub enum DiceCommand {
    /// Opens the roller that lies over any screen.
    QuickRoll,
    /// Rolls an expression of the standard dialect that was clicked in some text, and shows the result.
    RollText { title: String, expression: String },
    /// Adds a roll that was made at the table to the history.
    Record { title: String, short: String, full: String },
}

pub struct DiceScreen;

impl DiceScreen {
    pub fn open(_folder: &Path, _warnings: &mut Vec<Error>) -> Self {
        Self
    }

    pub fn show(&mut self, _ui: &mut Ui, _commands: &mut Commands) {}

    /// Called on every frame, whatever the screen.
    pub fn overlay(&mut self, _ctx: &Context, _commands: &mut Commands) {}

    pub fn apply(&mut self, _ctx: &Context, _command: DiceCommand, _notices: &mut Notices) -> Result<()> {
        Ok(())
    }

    /// Writes what is still waiting to be saved.
    pub fn flush(&mut self) -> Result<()> {
        Ok(())
    }
}
