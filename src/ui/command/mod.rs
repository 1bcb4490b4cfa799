//! Everything that a screen or a key can ask for. Screens depend on this, and it on none of them.

mod campaign;
mod day;
mod dice;
mod encounter;
mod library;
mod screen;
mod table;

use std::path::PathBuf;

pub use campaign::CampaignCommand;
pub use day::{DayEdit, with_change};
pub use dice::{DiceCommand, DiceForm, reading_of};
pub use encounter::{Edit, EncounterDialog};
pub use library::{EntryCommand, LibraryCommand, Swap, Thing};
pub use screen::{Screen, Topic};
pub use table::{Figure, PartyState, TableCommand, TableDialog, TableSetup};

use super::preferences::Preferences;
use crate::core::model::{Encounter, Ruleset};
use crate::core::sim::Settings;
use crate::store::Entry;
use crate::tracker::Command as Order;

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
    Open(EncounterDialog),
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
    FolderChange(FolderChange),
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

impl From<CampaignCommand> for Command {
    fn from(command: CampaignCommand) -> Self {
        Self::Campaign(command)
    }
}

impl From<EntryCommand> for Command {
    fn from(command: EntryCommand) -> Self {
        LibraryCommand::Entry(command).into()
    }
}

impl From<TableCommand> for Command {
    fn from(command: TableCommand) -> Self {
        Self::Table(command)
    }
}

impl From<Order> for Command {
    fn from(order: Order) -> Self {
        TableCommand::Do(order).into()
    }
}

impl From<TableDialog> for Command {
    fn from(dialog: TableDialog) -> Self {
        TableCommand::Open(dialog).into()
    }
}

/// Work on the data folder that needs every file in it closed.
pub enum FolderChange {
    MoveTo(PathBuf),
    /// Uses the data that is there already.
    SwitchTo(PathBuf),
    Restore(PathBuf),
    /// A game, or a whole file.
    BringBack(Entry),
}

/// Asks for a path, and says what to do with it.
pub struct Request {
    pub title: &'static str,
    pub wants: Wants,
    pub then: Box<dyn FnOnce(Vec<PathBuf>) -> Command>,
}

#[derive(Clone)]
pub enum Wants {
    File,
    Files,
    Folder,
    /// With a suggested file name.
    NewFile(String),
}

impl Request {
    pub fn one(title: &'static str, wants: Wants, then: impl FnOnce(PathBuf) -> Command + 'static) -> Command {
        let then = Box::new(|paths: Vec<PathBuf>| then(paths.into_iter().next().unwrap_or_default()));
        Command::AskForPath(Self { title, wants, then })
    }

    /// Asks where to put some text, and puts it there.
    pub fn export(title: &'static str, name: &str, extension: &str, text: String) -> Command {
        let suggestion = format!("{}.{extension}", crate::store::file_stem(name));
        Self::one(title, Wants::NewFile(suggestion), move |path| Command::Write(path, text))
    }
}
