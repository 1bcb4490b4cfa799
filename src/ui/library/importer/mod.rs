//! Brings creatures in from the clipboard and from files: read, preview, store, undo.
//!
//! Nothing is stored before the preview is accepted. Reading and storing run off the window's thread.

mod mending;
mod outcome;
mod players;
mod preview;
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
use work::{Source, Work};

const FORMATS: &str = "Text from a book or PDF, Homebrewery, GM Binder, 5etools, 5e-database, Open5e, Foundry, \
     Improved Initiative, Fantasy Statblocks, Fight Club, Tetra-cube and DnDSimulator.";
/// A text box lays out all that it holds, so a larger paste is not offered for mending.
const LONGEST_EDITED: usize = 100_000;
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
            _ if !paths.is_empty() => Work::read(ctx, Source::Files(paths), folder),
            Some(text) => Work::read(ctx, Source::Text(text), folder),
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
        let next = match &mut self.stage {
            Stage::Idle => {
                if self.pasted.is_some() || !self.waiting.is_empty() {
                    commands.push(LibraryCommand::Import(std::mem::take(&mut self.waiting)).into());
                }
                None
            }
            Stage::Typing { text, problems } => type_in(ctx, text, problems, &self.folder),
            Stage::Working(work) => work.show(ctx, commands),
            Stage::Preview(preview) => preview.show(ctx, &self.folder, commands),
            Stage::Done(outcome) => outcome.show(ctx, &self.folder, commands),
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

/// Shows a dialog whose contents may choose the next stage. Closing it ends the import.
fn step(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui) -> Option<Stage>) -> Option<Stage> {
    let mut next = None;
    let stays_open = widgets::dialog(ctx, title, width, |ui| next = contents(ui));
    next.or((!stays_open).then_some(Stage::Idle))
}

/// The filled button. It takes the keyboard while nothing else has it, so that Enter presses it.
fn default_button(ui: &mut Ui, label: &str, width: f32) -> bool {
    let button = widgets::primary(ui, label, width);
    focus::by_default(&button);
    button.clicked()
}

fn type_in(ctx: &Context, text: &mut String, problems: &[String], folder: &Path) -> Option<Stage> {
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
                next = Some(Work::read(ctx, Source::Text(std::mem::take(text)), folder));
            }
            if button(ui, "", "Cancel").clicked() {
                ui.close();
            }
        });
        next
    })
}
