//! What the window asks when the data folder is missing, or cannot take the work.

use eframe::egui::{Context, Label, Ui};

use super::command::{Command, Commands, FolderChange, Request, Wants};
use super::settings;
use super::theme::{self, icons, palette};
use super::widgets::{self, button, button_row, focus, primary};
use crate::error::Error;
use crate::store::Home;

/// Stands in for every screen, so that no work is done in the wrong library.
pub fn folder_is_missing(ui: &mut Ui, home: &Home, problem: Option<&Error>, commands: &mut Commands) {
    let switch_to = |folder| Command::FolderChange(FolderChange::SwitchTo(folder));
    widgets::page(ui, |ui| {
        ui.add_space(ui.available_height() / 5.0);
        ui.vertical_centered(|ui| {
            ui.set_max_width(560.0);
            widgets::card(ui, palette(ui).panel, |ui| {
                widgets::header(ui, "Your data folder is missing", |_| {});
                ui.add(Label::new(theme::strong(home.folder().display().to_string())).wrap());
                let advice = "If it is on a drive, connect the drive and try again. The old folder holds your data \
                    as it was before you moved it.";
                ui.add(Label::new(advice).wrap());
                button_row(ui, |ui| {
                    if primary(ui, "Try again", 96.0).clicked() {
                        commands.push(switch_to(home.folder().to_owned()));
                    }
                    if button(ui, icons::FOLDER_OPEN, "It has moved…").clicked() {
                        commands.push(Request::one("Find your data folder", Wants::Folder, switch_to));
                    }
                    if button(ui, "", "Use the old folder").clicked() {
                        commands.push(switch_to(home.usual().to_owned()));
                    }
                });
                problem.into_iter().for_each(|problem| widgets::problem(ui, &problem.to_string()));
            });
        });
    });
}

pub enum Closing {
    TryAgain,
    WithoutSaving,
    Cancelled,
}

/// Asks what to do about work that could not be saved as the window was closing. `None` until it is answered.
pub fn work_is_unsaved(ctx: &Context, problem: &Error, commands: &mut Commands) -> Option<Closing> {
    let mut answer = None;
    let stays_open = widgets::dialog(ctx, "Your work is not saved", 600.0, |ui| {
        ui.add(Label::new(problem.to_string()).wrap());
        ui.add(Label::new(theme::dim("Make room and try again, or save a backup on another drive.")).wrap());
        button_row(ui, |ui| {
            let again = primary(ui, "Try again", 96.0);
            focus::by_default(&again);
            if again.clicked() {
                answer = Some(Closing::TryAgain);
            }
            if button(ui, icons::ARCHIVE, "Back up elsewhere…").clicked() {
                commands.push(settings::ask_for_backup());
                ui.close();
            }
            if button(ui, "", "Keep working").clicked() {
                ui.close();
            }
            if button(ui, "", "Close and lose it").clicked() {
                answer = Some(Closing::WithoutSaving);
            }
        });
    });
    answer.or((!stays_open).then_some(Closing::Cancelled))
}
