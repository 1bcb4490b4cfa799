//! Asks for a path, which can be typed or picked in the system's dialog.

use std::path::PathBuf;

use eframe::egui::Context;

use super::command::{Command, Commands};
use super::theme::{self, icons};
use super::widgets::{button, button_row, dialog, fields, focus, primary, problem};

pub struct Request {
    pub title: &'static str,
    pub wants: Wants,
    pub then: Box<dyn FnOnce(Vec<PathBuf>) -> Command>,
}

#[derive(Clone)]
pub enum Wants {
    File,
    Files,
    Folder,
    /// With a suggested file name.
    NewFile(String),
}

impl Request {
    pub fn one(title: &'static str, wants: Wants, then: impl FnOnce(PathBuf) -> Command + 'static) -> Command {
        let then = Box::new(|paths: Vec<PathBuf>| then(paths.into_iter().next().unwrap_or_default()));
        Command::AskForPath(Self { title, wants, then })
    }

    /// Asks where to put some text, and puts it there.
    pub fn export(title: &'static str, name: &str, extension: &str, text: String) -> Command {
        let suggestion = format!("{}.{extension}", crate::store::file_stem(name));
        Self::one(title, Wants::NewFile(suggestion), move |path| Command::Write(path, text))
    }

    /// `None` if the user cancels, and on a system that has no dialog to show.
    fn browse(&self) -> Option<Vec<PathBuf>> {
        let system = rfd::FileDialog::new().set_title(self.title);
        match &self.wants {
            Wants::File => system.pick_file().map(|path| vec![path]),
            Wants::Files => system.pick_files(),
            Wants::Folder => system.pick_folder().map(|path| vec![path]),
            Wants::NewFile(name) => system.set_file_name(name).save_file().map(|path| vec![path]),
        }
    }
}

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
                    chosen = request.browse();
                }
            });
        });
        if let Some((request, _)) = self.open.take_if(|_| !stays || chosen.is_some()) {
            commands.extend(chosen.map(request.then));
        }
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
