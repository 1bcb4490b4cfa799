//! Brings creatures in from the clipboard and from files: read, preview, store, undo.
//!
//! Nothing is stored before the preview is accepted. Reading and storing run off the window's thread.

mod mending;
mod outcome;
mod players;
mod preview;
mod step;
#[cfg(test)]
mod tests;
mod work;

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Event, Label, ScrollArea, Ui};

use crate::ui::command::{Command, Commands, LibraryCommand, Request, Wants};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button, fields, focus, menu_item};
use outcome::Outcome;
use preview::Preview;
use step::{Choice, step};
use work::{Finish, Source, Work};

const FORMATS: &str = "Text from a book or PDF, Homebrewery, GM Binder, 5etools, 5e-database, Open5e, Foundry, \
     Improved Initiative, Fantasy Statblocks, Fight Club, Tetra-cube and DnDSimulator.";
/// A name, armor class and hit points.
const FEWEST_LINES: usize = 3;

#[derive(Default)]
pub struct Importer {
    stage: Stage,
    /// What has been pasted, until [`Importer::start`] says where the library is.
    pasted: Option<String>,
    /// Files that were dropped while something was being stored.
    waiting: Vec<PathBuf>,
    folder: PathBuf,
}

#[derive(Default)]
enum Stage {
    #[default]
    Idle,
    Typing {
        text: String,
        problems: Vec<String>,
    },
    Working(Work),
    Preview(Box<Preview>),
    Done(Outcome),
}

impl Stage {
    fn chosen(choice: Choice, ctx: &Context, folder: &Path) -> Self {
        match choice {
            Choice::Close => Self::Idle,
            Choice::Read(text) => Self::Working(Work::read(ctx, Source::Text(text), folder)),
            Choice::Retype(text) => Self::Typing { text, problems: Vec::new() },
            Choice::Store(haul, clash) => Self::Working(Work::store(ctx, haul, clash, folder)),
            Choice::Undo { replaced, added } => Self::Working(Work::undo(ctx, replaced, added, folder)),
        }
    }

    fn finished(finish: Finish, commands: &mut Commands) -> Self {
        match finish {
            Finish::Read(preview) => Self::Preview(preview),
            Finish::Unreadable { text, problems } => Self::Typing { text, problems },
            Finish::NothingFound(haul) => Self::Done(Outcome { stored: haul, ..Outcome::default() }),
            Finish::Stored(outcome, library) => {
                commands.push(LibraryCommand::Reloaded(library).into());
                Self::Done(outcome)
            }
            Finish::Party(outcome, library) => {
                commands.push(LibraryCommand::Reloaded(library).into());
                players::seat(&outcome, commands);
                // A dialog stays only to tell of files that could not be read.
                if outcome.is_whole() { Self::Idle } else { Self::Done(outcome) }
            }
            Finish::Restored(added, restored, library) => {
                commands.extend([LibraryCommand::Reloaded(library).into(), LibraryCommand::TakeBack(added).into()]);
                commands.push(match restored {
                    Ok(()) => Command::Tell("The import is undone.".to_owned()),
                    Err(problem) => Command::Warn(format!("Not everything could be put back. {problem}")),
                });
                Self::Idle
            }
            Finish::Cancelled => Self::Idle,
            Finish::BrokenOff => {
                commands.push(Command::Warn("The import stopped unexpectedly.".to_owned()));
                Self::Idle
            }
        }
    }
}

pub fn import_menu(ui: &mut Ui, commands: &mut Commands) {
    if menu_item(ui, icons::CLIPBOARD_TEXT, "Paste a stat block…") {
        commands.push(LibraryCommand::Import(Vec::new()).into());
    }
    for (icon, label, wants) in
        [(icons::FILE, "Files…", Wants::Files), (icons::FOLDER_OPEN, "A folder…", Wants::Folder)]
    {
        if menu_item(ui, icon, label) {
            commands.push(Command::AskForPath(Request {
                title: "Import",
                wants,
                then: Box::new(|paths| LibraryCommand::Import(paths).into()),
            }));
        }
    }
    players::how_to_get_a_file(ui);
}

impl Importer {
    /// Without paths it takes what was just pasted, or else asks for text.
    pub fn start(&mut self, ctx: &Context, paths: Vec<PathBuf>, folder: &Path) {
        if matches!(self.stage, Stage::Working(_)) {
            self.waiting.extend(paths);
            return;
        }
        self.folder = folder.to_owned();
        self.stage = match self.pasted.take() {
            _ if !paths.is_empty() => Stage::Working(Work::read(ctx, Source::Files(paths), folder)),
            Some(text) => Stage::Working(Work::read(ctx, Source::Text(text), folder)),
            None => Stage::Typing { text: String::new(), problems: Vec::new() },
        };
    }

    /// Call before any field is drawn, since it would take the text too.
    pub fn catch_paste(&mut self, ctx: &Context) {
        if matches!(self.stage, Stage::Idle) {
            self.pasted = take_stray_paste(ctx);
        }
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        let chosen = |choice| Stage::chosen(choice, ctx, &self.folder);
        let next = match &mut self.stage {
            Stage::Idle => {
                if self.pasted.is_some() || !self.waiting.is_empty() {
                    commands.push(LibraryCommand::Import(std::mem::take(&mut self.waiting)).into());
                }
                None
            }
            Stage::Typing { text, problems } => type_in(ctx, text, problems).map(chosen),
            Stage::Working(work) => work.show(ctx).map(|finish| Stage::finished(finish, commands)),
            Stage::Preview(preview) => preview.show(ctx, commands).map(chosen),
            Stage::Done(outcome) => outcome.show(ctx, commands).map(chosen),
        };
        if let Some(next) = next {
            self.stage = next;
            ctx.request_repaint();
        }
    }
}

/// Pasted text with no field to take it, or with too many lines for a field of one.
fn take_stray_paste(ctx: &Context) -> Option<String> {
    if focus::is_dialog_open(ctx) || fields::is_in_paragraph(ctx) {
        return None;
    }
    let fewest_lines = if ctx.text_edit_focused() { FEWEST_LINES } else { 1 };
    let is_stray =
        |event: &mut Event| matches!(event, Event::Paste(text) if text.trim().lines().count() >= fewest_lines);
    match ctx.input_mut(|input| input.events.extract_if(.., is_stray).next()) {
        Some(Event::Paste(text)) => Some(text),
        _ => None,
    }
}

fn type_in(ctx: &Context, text: &mut String, problems: &[String]) -> Option<Choice> {
    step(ctx, "Paste a stat block", 640.0, |ui| {
        ui.add(Label::new(theme::dim(FORMATS)).wrap());
        let height = (ctx.content_rect().height() - 360.0).clamp(120.0, 420.0);
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            let rows = (height / 19.0) as usize;
            let field = fields::paragraph(ui, "Stat block", text, "Paste one stat block or several", rows);
            focus::by_default(&field);
        });
        problems.iter().take(3).for_each(|problem| widgets::problem(ui, problem));
        let mut next = None;
        widgets::button_row(ui, |ui| {
            if ui.add_enabled_ui(!text.trim().is_empty(), |ui| widgets::primary(ui, "Preview", 96.0)).inner.clicked() {
                next = Some(Choice::Read(std::mem::take(text)));
            }
            if button(ui, "", "Cancel").clicked() {
                ui.close();
            }
        });
        next
    })
}
