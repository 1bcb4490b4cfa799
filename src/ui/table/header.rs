//! The top of the screen: the round, the odds, and what moves the whole game.

use eframe::egui::Ui;

use super::{NEXT_TURN, PREVIOUS_TURN, TableScreen, initiatives};
use crate::core::sim::Settings;
use crate::tracker::{Command as Order, Game, Prompting, Session, words};
use crate::ui::command::{CampaignCommand, Command, Commands, TableCommand, TableDialog, TableSetup};
use crate::ui::theme::table::TIGHT_GAP;
use crate::ui::theme::{self, CONTROL_HEIGHT, icons};
use crate::ui::widgets::{self, Tip, button, icon_button, menu, menu_item, tool_button};

/// With less room than this, some buttons lose their words.
const ROOMY: f32 = 860.0;

const PROMPTING: [(Prompting, &str); 3] = [
    (Prompting::Players, "The players' dice and choices"),
    (Prompting::All, "Those, and monsters' recharges and repeated saves"),
    (Prompting::None, "Nothing: Augury rolls and decides"),
];

impl TableScreen {
    pub(super) fn header(&mut self, ui: &mut Ui, game: &Game, settings: Settings, commands: &mut Commands) {
        let (is_roomy, setup) = (ui.available_width() > ROOMY, self.setup);
        let title_and_odds = |ui: &mut Ui| {
            let clock = game.last_round().filter(|_| game.has_started()).map(|last| format!(" of {last}"));
            ui.label(widgets::fitted_title(ui, &(words::title(game) + &clock.unwrap_or_default())));
            if ui.available_width() < CONTROL_HEIGHT {
                return false;
            }
            let (icon, name) =
                if setup.hides_odds { (icons::EYE, "Show the odds") } else { (icons::EYE_CLOSED, "Hide the odds") };
            let is_switched = icon_button(ui, icon, name).clicked();
            if !setup.hides_odds {
                self.forecast.show(ui, &self.session, settings);
            }
            is_switched
        };
        let buttons = |ui: &mut Ui| {
            ui.spacing_mut().item_spacing.x = if is_roomy { theme::GAP } else { TIGHT_GAP };
            let next = if game.has_started() { "Next turn" } else { "Start" };
            if widgets::primary(ui, next, if is_roomy { 100.0 } else { 84.0 }).tip("Space").clicked() {
                commands.push(NEXT_TURN.into());
            }
            if tool_button(ui, game.has_started(), icons::SKIP_BACK, "Previous turn").clicked() {
                commands.push(PREVIOUS_TURN.into());
            }
            menu(&tool_button(ui, true, icons::DOTS_THREE, "More"), |ui| more(ui, setup, commands));
            let mut is_clicked = |icon, name| {
                if is_roomy { button(ui, icon, name) } else { tool_button(ui, true, icon, name) }.clicked()
            };
            if is_clicked(icons::MONITOR, "Player screen") {
                commands.push(TableCommand::Set(TableSetup { shows_players: !setup.shows_players, ..setup }).into());
            }
            if is_clicked(icons::PLUS, "Add") {
                commands.push(TableDialog::Joining.into());
            }
            undo_redo(ui, &self.session, commands);
        };
        if widgets::split(ui, CONTROL_HEIGHT, title_and_odds, buttons).0 {
            commands.push(TableCommand::Set(TableSetup { hides_odds: !setup.hides_odds, ..setup }).into());
        }
    }
}

/// For a row that is laid out from right to left. Each says what it would change.
pub fn undo_redo(ui: &mut Ui, session: &Session, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.x = 0.0;
    for (icon, name, step, command) in [
        (icons::ARROW_CLOCKWISE, "Redo", session.to_redo(), Command::Redo),
        (icons::ARROW_COUNTER_CLOCKWISE, "Undo", session.to_undo(), Command::Undo),
    ] {
        let tip = step.map_or(name.to_owned(), |step| format!("{name}: {step}"));
        if tool_button(ui, step.is_some(), icon, &tip).accessible_name(name).clicked() {
            commands.push(command);
        }
    }
}

fn more(ui: &mut Ui, setup: TableSetup, commands: &mut Commands) {
    ui.set_max_width(400.0);
    if menu_item(ui, icons::PENCIL_SIMPLE, initiatives::INVITATION) {
        commands.push(TableDialog::Initiatives.into());
    }
    let orders = initiatives::orders().into_iter().chain([("Sort by initiative", Order::Sort)]);
    commands.extend(orders.filter(|(label, _)| menu_item(ui, icons::DICE_FIVE, label)).map(|(_, order)| order.into()));
    ui.separator();
    ui.label(theme::caption("Ask me for"));
    for (prompting, label) in PROMPTING {
        if ui.radio(prompting == setup.prompting, label).clicked() {
            commands.push(TableCommand::Set(TableSetup { prompting, ..setup }).into());
            ui.close();
        }
    }
    ui.separator();
    for (icon, label, dialog) in [
        (icons::LIST_BULLETS, "Read the log", TableDialog::Log),
        (icons::FLAG_CHECKERED, "Sum up the fight", TableDialog::Summary),
        (icons::SWORD, "New game…", TableDialog::NewGame),
    ] {
        if menu_item(ui, icon, label) {
            commands.push(dialog.into());
        }
    }
    if menu_item(ui, icons::ARCHIVE, "Put this game aside") {
        commands.push(CampaignCommand::PutGameAside.into());
    }
}
