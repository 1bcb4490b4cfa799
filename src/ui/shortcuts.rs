//! The keys that work on every screen.

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::command::{Command, Commands, DiceCommand, Request, Screen, TableCommand, Topic, Wants};
use super::widgets::focus;
use crate::core::model::Word;

const fn control(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

impl Screen {
    pub fn shortcut(self) -> KeyboardShortcut {
        control(match self {
            Self::Encounter => Key::Num1,
            Self::Report => Key::Num2,
            Self::Library => Key::Num3,
            Self::Table => Key::Num4,
            Self::Dice => Key::Num5,
            Self::Advice => Key::Num6,
            Self::Day => Key::Num7,
            Self::Campaign => Key::Num8,
            Self::Removed => Key::Num9,
            Self::Settings => Key::Comma,
        })
    }
}

pub const LIST_KEYS: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F1);

/// A key, what it does, and its command.
type Shortcut = (KeyboardShortcut, &'static str, fn() -> Command);

/// Longer combinations come before those they contain.
pub const SHORTCUTS: &[Shortcut] = &[
    (KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), Key::Z), "Redo", || Command::Redo),
    (control(Key::Y), "Redo", || Command::Redo),
    (control(Key::Z), "Undo", || Command::Undo),
    (control(Key::S), "Save what is open", || Command::Save),
    (control(Key::F), "Search", || Command::Search),
    (control(Key::O), "Open an encounter file", || {
        Request::one("Open an encounter", Wants::File, Command::OpenEncounter)
    }),
    (control(Key::B), "Balance this fight", || Command::Advise(Topic::Balance)),
    (control(Key::T), "Run it at the table", || TableCommand::OfferEncounter.into()),
    (control(Key::P), "Print the encounter, or the day", || Command::Print),
    (control(Key::R), "Roll dice", || DiceCommand::QuickRoll.into()),
    (control(Key::Plus), "Zoom in", || Command::Zoom(1)),
    (control(Key::Equals), "Zoom in", || Command::Zoom(1)),
    (control(Key::Minus), "Zoom out", || Command::Zoom(-1)),
    (LIST_KEYS, "List the keys", || Command::ListKeys),
];

/// Takes the keys before any text field does, so that there is one undo history and not one a field.
pub fn from_keys(ctx: &Context) -> Commands {
    if focus::is_dialog_open(ctx) {
        return Vec::new();
    }
    let is_pressed = |shortcut: &KeyboardShortcut| ctx.input_mut(|input| input.consume_shortcut(shortcut));
    let screens =
        Screen::ALL.iter().filter(|screen| is_pressed(&screen.shortcut())).map(|&screen| Command::Show(screen));
    screens
        .chain(SHORTCUTS.iter().filter(|(shortcut, ..)| is_pressed(shortcut)).map(|(.., command)| command()))
        .collect()
}
