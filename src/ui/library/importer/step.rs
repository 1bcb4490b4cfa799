//! What the dialogs of an import share, and what the user can ask for in one.

use eframe::egui::{Context, Ui};

use crate::library::import::{Clash, Haul};
use crate::ui::command::Thing;
use crate::ui::widgets::{self, focus};

pub enum Choice {
    Close,
    Read(String),
    /// Go back to this pasted text.
    Retype(String),
    Store(Haul, Clash),
    Undo {
        replaced: Haul,
        added: Vec<Thing>,
    },
}

/// Shows a dialog in which the user may choose what comes next. Closing it ends the import.
pub fn step(
    ctx: &Context,
    title: &str,
    width: f32,
    contents: impl FnOnce(&mut Ui) -> Option<Choice>,
) -> Option<Choice> {
    let mut choice = None;
    let stays_open = widgets::dialog(ctx, title, width, |ui| choice = contents(ui));
    choice.or((!stays_open).then_some(Choice::Close))
}

/// The filled button. It takes the keyboard while nothing else has it, so that Enter presses it.
pub fn default_button(ui: &mut Ui, label: &str, width: f32) -> bool {
    let button = widgets::primary(ui, label, width);
    focus::by_default(&button);
    button.clicked()
}
