//! Saves something shortly after each change, without being asked.

use std::path::Path;
use std::time::Duration;

use eframe::egui::Context;

use crate::error::{Error, Result};
use crate::store::{Slot, Stored};

/// Long enough that a typed word is one write.
const DELAY_SECONDS: f64 = 0.4;

pub struct Kept<T> {
    slot: Slot<T>,
    /// What was last handed in, and when it is to be written if it has not been.
    latest: Option<T>,
    due: Option<f64>,
    has_failed: bool,
}

impl<T: Stored + Clone + PartialEq> Kept<T> {
    pub fn open(folder: &Path, stem: &str, warnings: &mut Vec<Error>) -> (Self, Option<T>) {
        let (slot, found) = Slot::open(folder, stem, warnings);
        (Self { slot, latest: found.clone(), due: None, has_failed: false }, found)
    }

    /// Call on every frame. A failure is returned once, and not again until a save has worked.
    pub fn follow(&mut self, ctx: &Context, value: &T) -> Result<()> {
        let now = ctx.input(|input| input.time);
        if self.latest.as_ref() != Some(value) {
            self.latest = Some(value.clone());
            self.due.get_or_insert(now + DELAY_SECONDS);
        }
        match self.due {
            Some(due) if due <= now => {
                let is_old_news = self.has_failed;
                return self.flush().or_else(|problem| if is_old_news { Ok(()) } else { Err(problem) });
            }
            Some(due) => ctx.request_repaint_after(Duration::from_secs_f64(due - now)),
            None => {}
        }
        Ok(())
    }

    pub fn save_now(&mut self, value: T) -> Result<()> {
        (self.latest, self.due) = (Some(value), Some(0.0));
        self.flush()
    }

    /// Writes what is waiting, or could not be written before.
    pub fn flush(&mut self) -> Result<()> {
        let is_unsaved = self.due.take().is_some() || self.has_failed;
        let Some(value) = self.latest.as_ref().filter(|_| is_unsaved) else { return Ok(()) };
        let saved = self.slot.save(value);
        self.has_failed = saved.is_err();
        saved
    }

    pub fn path(&self) -> &Path {
        self.slot.path()
    }
}
