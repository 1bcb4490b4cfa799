//! Asks for a path, which can be typed or picked in the system's dialog.

use std::path::PathBuf;

use eframe::egui::Context;

use super::command::{Commands, Request, Wants};
use super::theme::{self, icons};
use super::widgets::{button, button_row, dialog, fields, focus, primary, problem};

#[derive(Default)]
pub struct PathPrompt {
    open: Option<(Request, String)>,
}

impl PathPrompt {
    pub fn ask(&mut self, request: Request) {
        let suggestion = match &request.wants {
            Wants::NewFile(name) => home().join(name).display().to_string(),
            _ => String::new(),
        };
        self.open = Some((request, suggestion));
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some((request, typed)) = &mut self.open else { return };
        let mut chosen = None;
        let stays = dialog(ctx, request.title, 520.0, |ui| {
            ui.label(theme::dim(match request.wants {
                Wants::Files => "Browse, or type the path of a file or a folder.",
                Wants::Folder => "Browse, or type the path of a folder.",
                _ => "Browse, or type the path of the file.",
            }));
            let field = fields::text(ui, "Path", typed, "");
            let entered = fields::entered(ui, &field);
            focus::by_default(&field);
            let path = expanded(typed);
            let replaces = matches!(request.wants, Wants::NewFile(_)) && path.is_file();
            if replaces {
                problem(ui, "That file exists. It will be replaced, and kept on the Removed screen.");
            }
            button_row(ui, |ui| {
                if (primary(ui, if replaces { "Replace" } else { "OK" }, 80.0).clicked() || entered)
                    && !typed.trim().is_empty()
                {
                    chosen = Some(vec![path]);
                }
                if button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
                if button(ui, icons::FOLDER_OPEN, "Browse…").clicked() {
                    chosen = browse(request);
                }
            });
        });
        if let Some((request, _)) = self.open.take_if(|_| !stays || chosen.is_some()) {
            commands.extend(chosen.map(request.then));
        }
    }
}

/// `None` if the user cancels, and on a system that has no dialog to show.
fn browse(request: &Request) -> Option<Vec<PathBuf>> {
    let system = rfd::FileDialog::new().set_title(request.title);
    match &request.wants {
        Wants::File => system.pick_file().map(|path| vec![path]),
        Wants::Files => system.pick_files(),
        Wants::Folder => system.pick_folder().map(|path| vec![path]),
        Wants::NewFile(name) => system.set_file_name(name).save_file().map(|path| vec![path]),
    }
}

fn home() -> PathBuf {
    directories::UserDirs::new().map(|folders| folders.home_dir().to_owned()).unwrap_or_default()
}

/// Takes a path as file managers copy it and as shells write it.
fn expanded(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    typed.strip_prefix("~/").map_or_else(|| typed.into(), |rest| home().join(rest))
}
