//! The parts of an import that run in the background, and their progress.

use std::path::{Path, PathBuf};

use eframe::egui::Context;

use super::outcome::Outcome;
use super::players;
use super::preview::Preview;
use crate::error::Result;
use crate::library::Library;
use crate::library::import::{Clash, Haul};
use crate::store;
use crate::text::{capitalised, figures};
use crate::ui::command::Thing;
use crate::ui::job::Job;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, button, charts};

const PASTED: &str = "Pasted text";
/// A text box lays out all that it holds, so a larger paste is not offered for mending.
const LONGEST_EDITED: usize = 100_000;
/// Work that is over sooner shows no dialog, which would only flash.
const PATIENCE_SECONDS: f64 = 0.15;

pub enum Source {
    Text(String),
    Files(Vec<PathBuf>),
}

enum News {
    Progress(f64),
    Finished(Box<Finish>),
}

pub enum Finish {
    Read(Box<Preview>),
    Unreadable {
        text: String,
        problems: Vec<String>,
    },
    /// It holds only the reasons.
    NothingFound(Haul),
    Stored(Outcome, Box<Library>),
    /// Players' characters, which were stored with no preview.
    Party(Outcome, Box<Library>),
    /// What an import replaced is back, and these things that it added are still to go.
    Restored(Vec<Thing>, Result<()>, Box<Library>),
    Cancelled,
    BrokenOff,
}

pub struct Work {
    title: &'static str,
    job: Job<News>,
    share: f64,
    started: f64,
}

fn stored(haul: Haul, clash: Clash, folder: &Path, goes_on: &dyn Fn(f64) -> bool) -> (Outcome, Box<Library>) {
    let (mut library, before) = (Library::in_folder(folder), Library::in_folder(folder));
    let wanted = haul.len();
    let stored = library.import(haul, clash, goes_on);
    (Outcome { replaced: before.clashes(&stored), stored, wanted }, Box::new(library))
}

impl Work {
    fn begin(
        ctx: &Context,
        title: &'static str,
        work: impl FnOnce(&dyn Fn(f64) -> bool) -> Finish + Send + 'static,
    ) -> Self {
        let job = Job::spawn(ctx, |worker| {
            let finish = work(&|share| {
                worker.publish(News::Progress(share));
                worker.is_wanted()
            });
            worker.publish(News::Finished(Box::new(finish)));
        });
        Self { title, job, share: 0.0, started: ctx.input(|input| input.time) }
    }

    pub fn read(ctx: &Context, source: Source, folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self::begin(ctx, "Reading", move |goes_on| {
            let mut haul = Haul::default();
            let library = Library::in_folder(&folder);
            let parents = |name: &str| library.creature(name).ok();
            let mut typed = None;
            match source {
                Source::Files(paths) => haul.read_paths(&paths, &parents, goes_on),
                Source::Text(text) => {
                    match store::read_limited(text.as_bytes()) {
                        Ok(text) => haul.read_text(&text, Path::new(PASTED), &parents),
                        Err(reason) => haul.skip(PASTED, reason),
                    }
                    typed = Some(text).filter(|text| text.len() <= LONGEST_EDITED);
                }
            }
            match typed {
                _ if !goes_on(1.0) => Finish::Cancelled,
                Some(text) if haul.is_empty() => {
                    let problems = haul.skipped.iter().map(|skipped| match skipped.name.strip_prefix(PASTED) {
                        Some("") | None => format!("{}.", capitalised(&skipped.reason)),
                        Some(name) => format!("{}: {}.", name.trim_start_matches([':', ' ']), skipped.reason),
                    });
                    Finish::Unreadable { text, problems: problems.collect() }
                }
                None if haul.is_empty() => Finish::NothingFound(haul),
                None if players::is_a_party(&haul) => {
                    let (outcome, library) = stored(haul, Clash::NumberAll, &folder, goes_on);
                    Finish::Party(outcome, library)
                }
                _ => Finish::Read(Box::new(Preview::new(haul, &library, typed))),
            }
        })
    }

    pub fn store(ctx: &Context, haul: Haul, clash: Clash, folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self::begin(ctx, "Importing", move |goes_on| {
            let (outcome, library) = stored(haul, clash, &folder, goes_on);
            Finish::Stored(outcome, library)
        })
    }

    pub fn undo(ctx: &Context, replaced: Haul, added: Vec<Thing>, folder: &Path) -> Self {
        let folder = folder.to_owned();
        Self::begin(ctx, "Undoing the import", move |_| {
            let mut library = Library::in_folder(folder);
            // Half an undo would lose the user's own creatures, so it is not cancelled.
            let restored = library.restore(replaced);
            Finish::Restored(added, restored, Box::new(library))
        })
    }

    pub fn show(&mut self, ctx: &Context) -> Option<Finish> {
        let was_running = self.job.is_running();
        match self.job.take() {
            Some(News::Progress(share)) => self.share = share,
            Some(News::Finished(finish)) => return Some(*finish),
            None if !was_running => return Some(Finish::BrokenOff),
            None => {}
        }
        self.show_progress(ctx);
        None
    }

    fn show_progress(&self, ctx: &Context) {
        if ctx.input(|input| input.time) < self.started + PATIENCE_SECONDS {
            ctx.request_repaint_after_secs(PATIENCE_SECONDS as f32);
            return;
        }
        let goes_on = widgets::dialog(ctx, self.title, 400.0, |ui| {
            charts::meter(ui, ui.available_width(), self.share, palette(ui).accent_fill);
            widgets::button_row(ui, |ui| {
                if button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
                if self.share > 0.0 {
                    ui.label(theme::dim(figures::percent(self.share)));
                }
            });
        });
        if !goes_on {
            self.job.cancel();
        }
    }
}
