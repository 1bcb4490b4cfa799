//! The Table screen: initiative, hit points, concentration, and the odds from here.

mod banners;
mod bar;
mod commands;
mod conditions;
mod dialogs;
mod forecast;
mod initiatives;
mod joining;
mod players;
mod resources;
mod rows;
mod sheet;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::path::Path;

use eframe::egui::{Frame, Key, Modifiers, Panel, Ui};

pub use commands::{Setback, TableCommand};

use super::command::Commands;
use super::theme::{self, icons};
use super::widgets::{self, button, focus, menu, menu_item, tool_button};
use crate::core::model::Side;
use crate::core::sim::Settings;
use crate::error::Error;
use crate::library::Library;
use crate::store;
use crate::tracker::words;
use crate::tracker::{Command as Order, Game, Id, Roller, Session};
use dialogs::Dialog;
use forecast::Forecast;

pub struct TableScreen {
    pub(super) session: Session,
    dice: Roller,
    /// Those that the next damage or condition falls on.
    ticked: BTreeSet<Id>,
    shows_the_dead: bool,
    /// The turn that the list was last scrolled to.
    followed_turn: Option<Id>,
    bar: bar::Bar,
    sheet: sheet::SheetPanel,
    forecast: Forecast,
    dialog: Option<Dialog>,
    shows_players: bool,
}

impl TableScreen {
    pub fn open(folder: &Path, warnings: &mut Vec<Error>) -> Self {
        let is_free = |path: &std::path::PathBuf| store::claim(path).is_some();
        let opened = store::candidates(folder, "game")
            .filter(is_free)
            .find_map(|path| Session::open(&path).map_err(|problem| warnings.push(problem)).ok());
        Self {
            session: opened.unwrap_or_default(),
            dice: Roller::seeded(rand::random()),
            ticked: BTreeSet::new(),
            shows_the_dead: false,
            followed_turn: None,
            bar: bar::Bar::default(),
            sheet: sheet::SheetPanel::default(),
            forecast: Forecast::default(),
            dialog: None,
            shows_players: false,
        }
    }

    pub fn library_changed(&mut self) {
        self.bar.library_changed();
        self.sheet.library_changed();
    }

    pub fn start_searching(&mut self) {
        self.sheet.wants_focus = true;
    }

    /// The player screen stays up whatever the game master is looking at.
    pub fn overlay(&mut self, ui: &Ui, library: &Library, settings: Settings, commands: &mut Commands) {
        self.shows_players = self.shows_players && players::show(ui.ctx(), self.session.game());
        self.dialog.take_if(|dialog| !dialog.show(ui.ctx(), &self.session, library, settings, commands));
    }

    pub fn show(&mut self, ui: &mut Ui, library: &Library, settings: Settings, commands: &mut Commands) {
        let game = self.session.game().clone();
        self.ticked.retain(|&id| game.get(id).is_some());
        if game.order().is_empty() {
            return self.show_empty(ui, commands);
        }
        self.read_keys(ui, commands);
        widgets::side_panel(ui, Panel::right("table side"), 0.275, 250.0..=440.0, |ui| {
            self.forecast.show(ui, &self.session, settings);
            self.sheet.show(ui, &game, library, commands);
        });
        widgets::page(ui, |ui| {
            self.header(ui, &game, commands);
            Panel::bottom("command bar").frame(Frame::NONE).show_separator_line(false).show(ui, |ui| {
                self.bar.show(ui, &self.session, library, commands);
            });
            banners::show(ui, &game, commands);
            self.ticked_bar(ui, &game, commands);
            widgets::scrolling(ui, "order", |ui| self.rows(ui, &game, commands));
        });
    }

    fn show_empty(&mut self, ui: &mut Ui, commands: &mut Commands) {
        widgets::page(ui, |ui| {
            widgets::header(ui, "The table", |ui| {
                widgets::undo_redo(ui, self.session.to_undo().is_some(), self.session.to_redo().is_some(), commands)
            });
            widgets::empty_state(
                ui,
                icons::LIST_NUMBERS,
                "Run a fight here: initiative, hit points, concentration and the odds.",
            );
            ui.vertical_centered(|ui| {
                if widgets::primary(ui, "Run the open encounter", 220.0).clicked() {
                    commands.push(TableCommand::OfferEncounter.into());
                }
                if button(ui, "", "Add creatures one by one").clicked() {
                    self.dialog = Some(Dialog::joining());
                }
            });
        });
    }

    /// Typing outside a field goes to the command bar, and with no control in use Space passes the turn.
    fn read_keys(&mut self, ui: &Ui, commands: &mut Commands) {
        self.bar.wants_focus |= focus::is_typing_astray(ui.ctx());
        if !focus::is_free(ui.ctx()) {
            return;
        }
        ui.input_mut(|input| {
            if input.consume_key(Modifiers::SHIFT, Key::Space) {
                commands.push(Order::Previous { whole_mob: false }.into());
            } else if input.consume_key(Modifiers::NONE, Key::Space) {
                commands.push(Order::Next { whole_mob: false }.into());
            }
        });
    }

    fn header(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        let is_roomy = ui.available_width() > 780.0;
        widgets::header(ui, &words::title(game), |ui| {
            ui.spacing_mut().item_spacing.x = if is_roomy { theme::GAP } else { 4.0 };
            if widgets::primary(ui, if game.has_started() { "Next turn" } else { "Start" }, 100.0)
                .on_hover_text("Space")
                .clicked()
            {
                commands.push(Order::Next { whole_mob: false }.into());
            }
            if game.has_started() && tool_button(ui, true, icons::SKIP_BACK, "Previous turn").clicked() {
                commands.push(Order::Previous { whole_mob: false }.into());
            }
            menu(&tool_button(ui, true, icons::DOTS_THREE, "More"), |ui| self.more(ui, commands));
            let players = if is_roomy {
                button(ui, icons::MONITOR, "Player screen")
            } else {
                tool_button(ui, true, icons::MONITOR, "Player screen")
            };
            self.shows_players ^= players.clicked();
            if button(ui, icons::PLUS, "Add").clicked() {
                self.dialog = Some(Dialog::joining());
            }
            widgets::undo_redo(ui, self.session.to_undo().is_some(), self.session.to_redo().is_some(), commands);
        });
    }

    fn more(&mut self, ui: &mut Ui, commands: &mut Commands) {
        if menu_item(ui, icons::PENCIL_SIMPLE, initiatives::INVITATION) {
            commands.push(TableCommand::AskInitiatives.into());
        }
        let orders = banners::initiative_orders().into_iter().chain([("Sort by initiative", Order::Sort)]);
        commands
            .extend(orders.filter(|(label, _)| menu_item(ui, icons::DICE_FIVE, label)).map(|(_, order)| order.into()));
        ui.separator();
        for (icon, label, dialog) in [
            (icons::LIST_BULLETS, "Read the log", Dialog::Log),
            (icons::FLAG_CHECKERED, "Sum up the fight", Dialog::Summary),
            (icons::SWORD, "New game…", Dialog::NewGame),
        ] {
            if menu_item(ui, icon, label) {
                self.dialog = Some(dialog);
            }
        }
    }

    fn ticked_bar(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        if self.ticked.is_empty() {
            return;
        }
        let ticked: Vec<_> = game.order().iter().map(|it| it.id).filter(|id| self.ticked.contains(id)).collect();
        ui.horizontal_wrapped(|ui| {
            if button(ui, icons::FIRE, &format!("Damage {}…", ticked.len()))
                .accessible_name("Damage the ticked")
                .clicked()
            {
                self.dialog = Some(Dialog::damage(ticked.clone()));
            }
            menu(&button(ui, icons::TAG, "Condition").accessible_name("Condition for the ticked"), |ui| {
                conditions::menu(ui, game, &ticked, commands)
            });
            if button(ui, "", "All monsters").clicked() {
                self.ticked =
                    game.order().iter().filter(|it| it.side == Side::Monsters && it.hp > 0).map(|it| it.id).collect();
            }
            if button(ui, icons::X, "Untick").clicked() {
                self.ticked.clear();
            }
        });
    }
}
