//! The Dice screen: rolls, random tables and decks, with their history.

mod apply;
mod decks;
mod forms;
mod games;
mod line;
mod odds;
mod quick;
mod removed;
mod results;
mod roll;
mod tables;
#[cfg(test)]
mod tests;
mod tiles;
mod undo;
mod unsaved;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Event, Ui};

pub use unsaved::UnsavedForm;

use super::command::{Command, Commands, DiceCommand};
use super::kept::Kept;
use super::theme::{self, icons};
use super::widgets;
use crate::dice::Roller;
use crate::error::{Error, Result};
use crate::tray::history::History;
use crate::tray::setup::{self, Setup};
use crate::tray::{Deck, DeckDesign};
use decks::DecksTab;
use forms::OpenForm;
use games::GamesTab;
use quick::QuickRoller;
use results::Viewed;
use roll::RollTab;
use tables::TablesTab;
use undo::Lost;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Roll,
    Games,
    Tables,
    Decks,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Roll, "Any roll"), (Tab::Games, "Game rolls"), (Tab::Tables, "Tables"), (Tab::Decks, "Decks")];

pub struct DiceScreen {
    folder: PathBuf,
    roller: Roller,
    setup: Setup,
    history: History,
    viewed: Viewed,
    tab: Tab,
    roll: RollTab,
    games: GamesTab,
    tables: TablesTab,
    decks: DecksTab,
    form: Option<OpenForm>,
    quick: QuickRoller,
    /// Oldest first. One that is brought back leaves a gap, so that the others keep their numbers.
    losses: Vec<Option<Lost>>,
    /// Whether the screen was drawn on this frame.
    is_showing: bool,
    was_showing: bool,
    kept_setup: Kept<Setup>,
    kept_history: Kept<History>,
}

impl DiceScreen {
    pub fn open(folder: &Path, warnings: &mut Vec<Error>) -> Self {
        let (kept_setup, setup) = Kept::<Setup>::open(folder, setup::STEM, warnings);
        let (kept_history, history) = Kept::<History>::open(folder, "dice-history", warnings);
        let (mut roller, history) = (Roller::new(), history.unwrap_or_default());
        let setup = setup.unwrap_or_else(|| {
            let designs = [DeckDesign::standard(), DeckDesign::tarot()].into_iter();
            let decks = designs.filter_map(|design| Deck::shuffled(design, &mut roller).ok()).collect();
            Setup { decks, ..Setup::default() }
        });
        Self {
            folder: folder.to_owned(),
            roller,
            roll: RollTab::resuming(&history, setup.dialect),
            setup,
            history,
            viewed: Viewed::default(),
            tab: Tab::default(),
            games: GamesTab::default(),
            tables: TablesTab::default(),
            decks: DecksTab::default(),
            form: None,
            quick: QuickRoller::default(),
            losses: Vec::new(),
            is_showing: false,
            was_showing: false,
            kept_setup,
            kept_history,
        }
    }

    pub fn show(&mut self, ui: &mut Ui, commands: &mut Commands) {
        self.is_showing = true;
        widgets::side_panel(ui, "results", 0.27, 250.0..=420.0, |ui| {
            results::show(ui, &self.history, self.viewed, commands);
        });
        widgets::page(ui, |ui| {
            widgets::header(ui, "Dice", |ui| {
                if widgets::tool_button(ui, self.can_undo(), icons::ARROW_COUNTER_CLOCKWISE, "Undo").clicked() {
                    commands.push(DiceCommand::Undo(None).into());
                }
            });
            let before = self.tab;
            widgets::tabs(ui, &mut self.tab, TABS);
            // Files may have been edited elsewhere meanwhile.
            let is_back = ui.input(|input| input.events.contains(&Event::WindowFocused(true)));
            if self.tab == Tab::Tables && (before != Tab::Tables || is_back) {
                commands.push(DiceCommand::ReadTables.into());
            }
            ui.add_space(theme::GAP / 2.0);
            let has_opened = !self.was_showing || self.tab != before;
            match self.tab {
                Tab::Roll => self.roll.show(ui, &self.setup, has_opened, commands),
                Tab::Games => self.games.show(ui, &self.setup.games, commands),
                Tab::Tables => self.tables.show(ui, &self.setup.folders, has_opened, commands),
                Tab::Decks => self.decks.show(ui, &self.setup, commands),
            }
        });
    }

    /// Called on every frame, whatever the screen.
    pub fn overlay(&mut self, ctx: &Context, commands: &mut Commands) {
        self.tables.follow(commands);
        self.was_showing = std::mem::take(&mut self.is_showing);
        if self.was_showing {
            self.quick.hide_result();
        }
        self.quick.show(ctx, &self.setup, self.history.entries().first(), commands);
        if self.form.as_mut().is_some_and(|form| !form.show(ctx, &self.tables.shelf, commands)) {
            commands.push(DiceCommand::AbandonForm.into());
        }
        let outcomes = [self.kept_setup.follow(ctx, &self.setup), self.kept_history.follow(ctx, &self.history)];
        commands.extend(outcomes.into_iter().filter_map(Result::err).map(|problem| Command::Warn(problem.to_string())));
    }

    /// Writes what is still waiting to be saved.
    pub fn flush(&mut self) -> Result<()> {
        self.kept_setup.flush().and(self.kept_history.flush())
    }
}
