//! Everything that a screen or a key can ask for.

use std::path::PathBuf;

use eframe::egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::advice::Topic;
use super::campaign::CampaignCommand;
use super::day::DayEdit;
use super::dice::DiceCommand;
use super::encounter::{Dialog, Edit};
use super::files::Request;
use super::library::LibraryCommand;
use super::preferences::Preferences;
use super::table::TableCommand;
use super::widgets::focus;
use super::window::Upheaval;
use crate::core::model::{Encounter, Ruleset, Word, words};
use crate::core::sim::Settings;
use crate::store::Entry;

pub type Commands = Vec<Command>;

pub enum Command {
    Show(Screen),
    /// These four act on the screen that is showing.
    Undo,
    Redo,
    Save,
    Search,
    ListKeys,
    Edit(Edit),
    Open(Dialog),
    /// Shows an encounter in place of the open one, with these words and a way back.
    Adopt(Encounter, String),
    Advise(Topic),
    Day(DayEdit),
    Campaign(CampaignCommand),
    NewEncounter,
    OpenEncounter(PathBuf),
    Run(Settings),
    CancelRun,
    Watch,
    /// The day on the Day screen, and elsewhere the open encounter.
    Print,
    Library(LibraryCommand),
    BringBack(Entry),
    Table(TableCommand),
    Dice(DiceCommand),
    Prefer(Preferences),
    /// Sets the rules of the campaign, which new encounters get.
    PlayBy(Ruleset),
    OpenExample,
    /// By so many steps.
    Zoom(i16),
    Backup(PathBuf),
    Upheaval(Upheaval),
    AskForPath(Request),
    Write(PathBuf, String),
    Copy(String),
    Tell(String),
    Warn(String),
    /// Says why something small was not done.
    Refuse(String),
}

impl From<Edit> for Command {
    fn from(edit: Edit) -> Self {
        Self::Edit(edit)
    }
}

impl From<DayEdit> for Command {
    fn from(edit: DayEdit) -> Self {
        Self::Day(edit)
    }
}

impl From<LibraryCommand> for Command {
    fn from(command: LibraryCommand) -> Self {
        Self::Library(command)
    }
}

impl From<DiceCommand> for Command {
    fn from(command: DiceCommand) -> Self {
        Self::Dice(command)
    }
}

words! {
    #[derive(Default)]
    pub enum Screen {
        #[default]
        Encounter = "Encounter",
        Report = "Report",
        Library = "Library",
        Table = "Table",
        Dice = "Dice",
        Advice = "Advice",
        Day = "Day",
        Campaign = "Campaign",
        Removed = "Removed",
        Settings = "Settings",
    }
}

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
            Self::Removed => Key::Num8,
            Self::Campaign => Key::Num9,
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
        Request::one("Open an encounter", super::files::Wants::File, Command::OpenEncounter)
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
