//! Imports files in the background, and says what came of it.

use std::path::{Path, PathBuf};

use eframe::egui::{Context, Label, Ui};

use super::{LibraryCommand, Thing};
use crate::library::Library;
use crate::library::import::{Clash, Haul};
use crate::text::counted;
use crate::ui::command::{Command, Commands};
use crate::ui::files::{Request, Wants};
use crate::ui::job::Job;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, charts, menu_item};

const MOST_LISTED: usize = 200;

enum Stage {
    Storing(f64),
    Done(Haul, Box<Library>),
}

#[derive(Default)]
pub struct Importer {
    job: Option<Job<Stage>>,
    progress: f64,
    outcome: Option<Haul>,
}

pub fn import_menu(ui: &mut Ui, commands: &mut Commands) {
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
    ui.label(theme::small("Augury's own files and DnDSimulator's. You can also drop them on the window."));
}

impl Importer {
    pub fn start(&mut self, ctx: &Context, paths: Vec<PathBuf>, folder: &Path) {
        if self.job.is_some() {
            return;
        }
        let folder = folder.to_owned();
        self.progress = 0.0;
        self.job = Some(Job::spawn(ctx, move |worker| {
            let mut haul = Haul::default();
            paths.iter().for_each(|path| haul.read_path(path));
            let mut library = Library::in_folder(folder);
            let stored = library.import(haul, Clash::Number, &|share| {
                worker.publish(Stage::Storing(share));
                worker.is_wanted()
            });
            worker.publish(Stage::Done(stored, Box::new(library)));
        }));
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        match self.job.as_ref().and_then(Job::take) {
            Some(Stage::Storing(share)) => self.progress = share,
            Some(Stage::Done(haul, library)) => {
                commands.push(LibraryCommand::Reloaded(library).into());
                (self.job, self.outcome) = (None, Some(haul));
            }
            None => {}
        }
        if let Some(job) = &self.job {
            let goes_on = widgets::dialog(ctx, "Importing", 400.0, |ui| {
                charts::meter(ui, ui.available_width(), self.progress, palette(ui).accent_fill);
                widgets::button_row(ui, |ui| {
                    button(ui, "", "Cancel").clicked().then(|| ui.close()).unwrap_or_default()
                });
            });
            if !goes_on {
                job.cancel();
            }
        }
        self.job.take_if(|job| !job.is_running());
        self.outcome.take_if(|haul| !widgets::dialog(ctx, "Import", 560.0, |ui| outcome(ui, haul, commands)));
    }
}

fn outcome(ui: &mut Ui, haul: &Haul, commands: &mut Commands) {
    let creatures = haul.creatures.iter().cloned().map(Thing::Creature);
    let things: Vec<_> = creatures
        .chain(haul.parties.iter().cloned().map(Thing::Party))
        .chain(haul.encounters.iter().cloned().map(Thing::Encounter))
        .collect();
    widgets::dialog_body(ui, |ui| {
        if things.is_empty() {
            ui.label(theme::strong("Nothing was imported."));
        } else {
            let names: Vec<_> = things.iter().take(MOST_LISTED).map(Thing::name).collect();
            ui.label(theme::strong(format!("{} imported", counted(things.len() as u64, "item"))));
            ui.add(
                Label::new(theme::dim(names.join(", ") + if things.len() > MOST_LISTED { " …" } else { "" })).wrap(),
            );
        }
        for skipped in haul.skipped.iter().take(MOST_LISTED) {
            widgets::problem(ui, &format!("{}: {}", skipped.name, skipped.reason));
        }
    });
    widgets::button_row(ui, |ui| {
        if widgets::primary(ui, "Done", 80.0).clicked() {
            ui.close();
        }
        if !things.is_empty() && button(ui, icons::ARROW_COUNTER_CLOCKWISE, "Undo the import").clicked() {
            commands.push(LibraryCommand::TakeBack(things).into());
            ui.close();
        }
    });
}
