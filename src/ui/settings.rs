//! The Settings screen.

use std::path::Path;

use eframe::egui::{Id, Label, Ui};

use super::about;
use super::command::{Command, Commands, FolderChange, Request, Wants};
use super::preferences::{NO_ROOM_TO_ZOOM, Preferences, ZOOM_PERCENT, ZOOM_STEP};
use super::theme::{self, icons};
use super::widgets::fields::{self, labelled};
use super::widgets::{self, button, columns, section};
use crate::core::model::limits;

pub fn show(ui: &mut Ui, preferences: &Preferences, folder: &Path, commands: &mut Commands) {
    let mut edited = preferences.clone();
    widgets::page(ui, |ui| {
        widgets::header(ui, "Settings", |_| {});
        widgets::scrolling(ui, "settings", |ui| {
            ui.set_max_width(ui.available_width().min(720.0));
            section(ui, "Look", |ui| look(ui, &mut edited));
            section(ui, "Simulation", |ui| simulation(ui, &mut edited));
            section(ui, "Your data", |ui| data(ui, folder, commands));
            section(ui, about::VERSION, |ui| {
                ui.horizontal(|ui| {
                    about_button(ui);
                    commands
                        .extend(button(ui, icons::KEYBOARD, "List the keys").clicked().then_some(Command::ListKeys));
                });
            });
        });
    });
    if edited != *preferences {
        commands.push(Command::Prefer(edited));
    }
}

fn look(ui: &mut Ui, edited: &mut Preferences) {
    columns(ui, &[1.0; 2], |ui, column| {
        match column {
            0 => labelled(ui, "Theme", |ui| fields::word(ui, "Theme", &mut edited.theme)),
            _ => labelled(ui, "Zoom", |ui| {
                fields::choice(ui, "Zoom", &mut edited.zoom_percent, ZOOM_PERCENT.step_by(ZOOM_STEP.into()), |zoom| {
                    format!("{zoom}%")
                })
            }),
        };
    });
    let in_use = edited.zoom_in_use(ui.ctx());
    if in_use < edited.zoom_percent {
        ui.label(theme::small(format!("Shown at {in_use}%. {NO_ROOM_TO_ZOOM}")));
    }
}

fn simulation(ui: &mut Ui, edited: &mut Preferences) {
    columns(ui, &[1.0; 3], |ui, column| {
        match column {
            0 => labelled(ui, "Fights in a run", |ui| {
                fields::whole(ui, "Fights in a run", &mut edited.fights, limits::FIGHTS)
            }),
            1 => labelled(ui, "Damage", |ui| fields::word(ui, "Damage", &mut edited.damage)),
            _ => labelled(ui, "Spacing of new encounters", |ui| fields::word(ui, "Spacing", &mut edited.density)),
        };
    });
}

pub fn ask_for_backup() -> Command {
    Request::one("Back up everything", Wants::NewFile("augury-backup.json".to_owned()), Command::Backup)
}

fn data(ui: &mut Ui, folder: &Path, commands: &mut Commands) {
    ui.add(Label::new(folder.display().to_string()).wrap().selectable(true));
    ui.horizontal_wrapped(|ui| {
        if button(ui, icons::ARCHIVE, "Back up everything…").clicked() {
            commands.push(ask_for_backup());
        }
        if button(ui, icons::CLOCK_COUNTER_CLOCKWISE, "Restore a backup…").clicked() {
            commands.push(Request::one("Restore a backup", Wants::File, |file| {
                Command::FolderChange(FolderChange::Restore(file))
            }));
        }
        if button(ui, icons::FOLDER_OPEN, "Keep it elsewhere…").clicked() {
            commands.push(Request::one("Keep your data elsewhere", Wants::Folder, |to| {
                Command::FolderChange(FolderChange::MoveTo(to))
            }));
        }
    });
}

fn about_button(ui: &mut Ui) {
    let id = Id::unique("about is open");
    let is_open = button(ui, icons::INFO, "About Augury").clicked() || ui.data(|data| data.get_temp(id)) == Some(true);
    let stays_open = is_open && about::show(ui.ctx());
    ui.data_mut(|data| data.insert_temp(id, stays_open));
}
