//! Undo and redo of a value.

use eframe::egui::Id;

const DEPTH: usize = 500;

pub struct History<T> {
    present: T,
    past: Vec<T>,
    future: Vec<T>,
    /// What the last change was part of, such as typing in one field.
    streak: Option<Id>,
}

impl<T: Clone + PartialEq> History<T> {
    pub fn new(present: T) -> Self {
        Self { present, past: Vec::new(), future: Vec::new(), streak: None }
    }

    pub fn get(&self) -> &T {
        &self.present
    }

    /// What an undo would bring back.
    pub fn previous(&self) -> Option<&T> {
        self.past.last()
    }

    /// Changes in one streak are undone together.
    pub fn set(&mut self, next: T, streak: Option<Id>) {
        if next == self.present {
            return;
        }
        let previous = std::mem::replace(&mut self.present, next);
        if streak.is_none() || streak != self.streak {
            self.past.push(previous);
        }
        if self.past.len() > DEPTH {
            self.past.remove(0);
        }
        self.future.clear();
        self.streak = streak;
    }

    /// Changes every version alike, so that there is nothing to undo.
    pub fn rewrite(&mut self, change: impl FnMut(&mut T)) {
        self.past.iter_mut().chain([&mut self.present]).chain(&mut self.future).for_each(change);
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Undoes if `back`, and redoes if not.
    pub fn step(&mut self, back: bool) {
        let (from, to) = if back { (&mut self.past, &mut self.future) } else { (&mut self.future, &mut self.past) };
        to.extend(from.pop().map(|version| std::mem::replace(&mut self.present, version)));
        self.streak = None;
    }
}
