//! The Table screen: the order of turns, actions and their targets, prompts, the log, and the odds from here.

mod actions;
mod aim;
mod apply;
mod bar;
mod conditions;
mod controls;
mod damage;
mod dialogs;
mod dock;
mod forecast;
mod header;
mod initiatives;
mod joining;
mod listings;
mod mob;
mod players;
mod prompts;
mod resources;
mod rolls;
mod row;
mod row_drawing;
mod row_menu;
mod rows;
mod sheet;
mod suggested;
mod tags;
#[cfg(test)]
mod tests;

use std::path::Path;

use eframe::egui::{Event, Frame, Key, Modifiers, Panel, Popup, Ui};

pub use apply::Setback;
pub use suggested::{ANOTHER_IDEA, PLAY_SUGGESTION};

use super::command::{Commands, TableCommand, TableDialog, TableSetup};
use super::theme::{self, icons};
use super::widgets::{self, button, focus};
use crate::core::sim::Settings;
use crate::error::Error;
use crate::library::Library;
use crate::store;
use crate::tracker::{Command as Order, Game, Roller, Session};
use dialogs::OpenDialog;

const SIDE_PANEL: &str = "actions";
/// The window's buttons and keys give a mob one turn.
const NEXT_TURN: Order = Order::Next { whole_mob: true };
const PREVIOUS_TURN: Order = Order::Previous { whole_mob: true };

pub struct TableScreen {
    pub(super) session: Session,
    pub(super) setup: TableSetup,
    dice: Roller,
    listings: listings::Listings,
    list: rows::List,
    /// What waits for its targets to be clicked.
    aim: Option<aim::Aim>,
    prompts: prompts::PromptList,
    bar: bar::Bar,
    sheet: sheet::SheetPanel,
    suggested: suggested::SuggestedTurn,
    forecast: forecast::Forecast,
    dialog: Option<OpenDialog>,
}

impl TableScreen {
    pub fn open(folder: &Path, setup: TableSetup, warnings: &mut Vec<Error>) -> Self {
        let is_free = |path: &std::path::PathBuf| store::claim(path).is_some();
        let opened = store::candidates(folder, "game")
            .filter(is_free)
            .find_map(|path| Session::open(&path).map_err(|problem| warnings.push(problem)).ok());
        Self {
            session: opened.unwrap_or_default(),
            setup,
            dice: Roller::seeded(rand::random()),
            listings: Default::default(),
            list: Default::default(),
            aim: None,
            prompts: Default::default(),
            bar: Default::default(),
            sheet: Default::default(),
            suggested: Default::default(),
            forecast: Default::default(),
            dialog: None,
        }
    }

    pub fn library_changed(&mut self) {
        self.bar.read_again();
        self.sheet.search_again();
    }

    pub fn start_searching(&mut self) {
        self.sheet.wants_focus = true;
    }

    /// The player screen stays up whatever the game master is looking at.
    pub fn overlay(&mut self, ui: &Ui, library: &Library, settings: Settings, commands: &mut Commands) {
        self.setup.shows_players = self.setup.shows_players && players::show(ui.ctx(), self.session.game());
        let table = dialogs::Table { session: &self.session, prompting: self.setup.prompting, library, settings };
        self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), table, commands));
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, settings: Settings, commands: &mut Commands) {
        let game = self.session.game().clone();
        if game.order().is_empty() {
            return self.show_empty(ui, commands);
        }
        self.read_keys(ui, &game, commands);
        if self.sheet.wants_focus {
            widgets::unfold_side(ui.ctx(), SIDE_PANEL);
        }
        widgets::side_panel(ui, SIDE_PANEL, 0.275, 250.0..=440.0, |ui| {
            self.side_panel(ui, &game, library, commands);
        });
        widgets::page(ui, |ui| {
            self.header(ui, &game, settings, commands);
            let foot = |name| Panel::bottom(name).frame(Frame::NONE).resizable(false).show_separator_line(false);
            foot("command bar").show(ui, |ui| self.command_bar(ui, &game, library, commands));
            let height = theme::table::dock_height(ui.ctx().content_rect().height());
            foot("dock").exact_size(height).show(ui, |ui| self.dock(ui, &game, commands));
            widgets::scrolling(ui, "order", |ui| self.rows(ui, &game, commands));
        });
    }

    fn show_empty(&mut self, ui: &mut Ui, commands: &mut Commands) {
        widgets::page(ui, |ui| {
            widgets::header(ui, "The table", |ui| header::undo_redo(ui, &self.session, commands));
            widgets::empty_state(ui, icons::LIST_NUMBERS, "Run a fight here. Augury rolls and plays the monsters.");
            ui.vertical_centered(|ui| {
                if widgets::primary(ui, "Run the open encounter", 220.0).clicked() {
                    commands.push(TableCommand::OfferEncounter.into());
                }
                if button(ui, "", "Add creatures one by one").clicked() {
                    commands.push(TableDialog::Joining.into());
                }
            });
        });
    }

    /// Typing outside a field goes to the command bar, so no letter or digit can be a key of its own.
    fn read_keys(&mut self, ui: &Ui, game: &Game, commands: &mut Commands) {
        let ctx = ui.ctx();
        if focus::is_dialog_open(ctx) || Popup::is_any_open(ctx) {
            return;
        }
        self.bar.wants_focus |= focus::is_typing_astray(ctx);
        self.suggested.read_keys(ui, game, commands);
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.stop_aiming();
            self.bar.clear();
        }
        // A quick typist's first letter and a space may come in one frame.
        let is_typing = |event: &Event| matches!(event, Event::Text(text) if !text.trim().is_empty());
        if ui.input(|input| input.events.iter().any(is_typing)) || !focus::is_free(ctx) && !self.bar.is_idle(ui) {
            return;
        }
        let is_pressed = |modifiers, key| ui.input_mut(|input| input.consume_key(modifiers, key));
        if is_pressed(Modifiers::SHIFT, Key::Space) {
            commands.push(PREVIOUS_TURN.into());
        } else if is_pressed(Modifiers::NONE, Key::Space) {
            commands.push(NEXT_TURN.into());
        } else if let Some(aim) = self.aim.as_ref().filter(|_| is_pressed(Modifiers::NONE, Key::Enter)) {
            commands.push(aim.order(game).into());
        }
    }
}
