//! Asks for a path: with the system's dialog, or typed where there is none.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use eframe::egui::Context;

use super::command::{Command, Commands};
use super::theme;
use super::widgets::{button, button_row, dialog, fields, focus, primary, problem};

/// Without a dialog to show, the system answers "cancelled" faster than a person could.
const FASTER_THAN_A_PERSON: Duration = Duration::from_millis(400);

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
}

#[derive(Default)]
pub struct PathPrompt {
    open: Option<(Request, String)>,
}

impl PathPrompt {
    pub fn ask(&mut self, request: Request, typed_only: bool) -> Option<Command> {
        if !typed_only {
            let (started, system) = (Instant::now(), rfd::FileDialog::new().set_title(request.title));
            let answer = match &request.wants {
                Wants::File => system.pick_file().map(|path| vec![path]),
                Wants::Files => system.pick_files(),
                Wants::Folder => system.pick_folder().map(|path| vec![path]),
                Wants::NewFile(name) => system.set_file_name(name).save_file().map(|path| vec![path]),
            };
            if answer.is_some() || started.elapsed() > FASTER_THAN_A_PERSON {
                return answer.map(request.then);
            }
        }
        let suggestion = match &request.wants {
            Wants::NewFile(name) => home().join(name).display().to_string(),
            _ => String::new(),
        };
        self.open = Some((request, suggestion));
        None
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        let Some((request, typed)) = &mut self.open else { return };
        let mut chosen = None;
        let stays = dialog(ctx, request.title, 520.0, |ui| {
            ui.label(theme::dim(match request.wants {
                Wants::Files => "Type the path of a file or a folder.",
                Wants::Folder => "Type the path of a folder.",
                _ => "Type the path of the file.",
            }));
            let field = fields::text(ui, "Path", typed, "");
            let entered = fields::entered(ui, &field);
            focus::by_default(&field);
            let path = expanded(typed);
            let replaces = matches!(request.wants, Wants::NewFile(_)) && path.exists();
            if replaces {
                problem(ui, "That file exists, and will be replaced.");
            }
            button_row(ui, |ui| {
                if (primary(ui, if replaces { "Replace" } else { "OK" }, 80.0).clicked() || entered)
                    && !typed.trim().is_empty()
                {
                    chosen = Some(path);
                }
                if button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
            });
        });
        if let Some((request, _)) = self.open.take_if(|_| !stays || chosen.is_some()) {
            commands.extend(chosen.map(|path| (request.then)(vec![path])));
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
