//! The list of keys.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::command::Screen;
use super::shortcuts::SHORTCUTS;
use super::widgets::{self, figure_row, focus, stat_block};
use super::{table, theme};
use crate::core::model::Word;

/// What a key does, and the key.
type Row = (&'static str, KeyboardShortcut);

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const CONTROLS: &[Row] = &[
    ("Next control", plain(Key::Tab)),
    ("Previous control", KeyboardShortcut::new(Modifiers::SHIFT, Key::Tab)),
    ("Next pane", focus::NEXT_PANE),
    ("Previous pane", focus::PREVIOUS_PANE),
    ("Press it, or take the match", plain(Key::Enter)),
    ("Next in a list or menu", plain(Key::ArrowDown)),
    ("Explain the next figure", widgets::NEXT_TIP),
    ("Read on", plain(Key::PageDown)),
    ("Close, or leave a field", plain(Key::Escape)),
    ("Paste a stat block", KeyboardShortcut::new(Modifiers::COMMAND, Key::V)),
];
const TABLE: &[Row] = &[
    ("Next turn", plain(Key::Space)),
    ("Previous turn", KeyboardShortcut::new(Modifiers::SHIFT, Key::Space)),
    ("Play the suggested turn", table::PLAY_SUGGESTION),
    ("Another idea", table::ANOTHER_IDEA),
    ("Complete a command", plain(Key::Tab)),
];
const DICE: &[Row] = &[
    ("Next dice in a stat block", stat_block::NEXT_DICE),
    ("An older result", KeyboardShortcut::new(Modifiers::ALT, Key::ArrowDown)),
    ("A newer result", KeyboardShortcut::new(Modifiers::ALT, Key::ArrowUp)),
];

fn groups() -> [(&'static str, Vec<Row>); 5] {
    let mut anywhere = Vec::from_iter(SHORTCUTS.iter().map(|&(shortcut, what, _)| (what, shortcut)));
    anywhere.dedup_by_key(|(what, _)| *what);
    [
        ("Screens", Screen::ALL.iter().map(|screen| (screen.name(), screen.shortcut())).collect()),
        ("At the table", TABLE.to_vec()),
        ("Anywhere", anywhere),
        ("Dice", DICE.to_vec()),
        ("Controls", CONTROLS.to_vec()),
    ]
}

fn list(ui: &mut Ui, groups: &[(&str, Vec<Row>)]) {
    ui.spacing_mut().item_spacing.y = 2.0;
    for (caption, rows) in groups {
        ui.label(theme::caption(caption));
        rows.iter().for_each(|(what, shortcut)| _ = figure_row(ui, what, &ui.ctx().format_shortcut(shortcut)));
        ui.add_space(theme::WIDE_GAP);
    }
}

/// Returns whether it stays open.
pub fn dialog(ctx: &Context) -> bool {
    widgets::dialog(ctx, "Keys", 900.0, |ui| {
        let groups = groups();
        let (per_column, weights): (_, &[f32]) =
            if theme::is_compact(ctx) { (3, &[1.0, 1.0]) } else { (2, &[0.8, 1.1, 1.1]) };
        let columns = Vec::from_iter(groups.chunks(per_column));
        widgets::dialog_body(ui, |ui| {
            ui.spacing_mut().item_spacing.x = 32.0;
            widgets::columns(ui, weights, |ui, column| list(ui, columns[column]));
        });
        ui.label(theme::small("Just start typing to search for a creature, give a command at the table or roll dice."));
    })
}
