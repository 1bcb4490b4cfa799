//! What the Dice screen can be asked to do.

use std::path::PathBuf;

use crate::dice::Dialect;
use crate::error::Result;
use crate::tray::history::Source;
use crate::tray::setup::Favourite;
use crate::tray::{DeckDesign, GameRoll, TableDraft};

pub enum DiceCommand {
    /// Opens the roller that lies over any screen.
    QuickRoll,
    /// Rolls an expression of the standard dialect that was clicked in some text, and shows the result.
    RollText {
        title: String,
        expression: String,
    },
    /// Adds a roll that was made at the table to the history.
    Record {
        title: String,
        short: String,
        full: String,
    },
    /// The title may be empty.
    Roll {
        title: String,
        source: Source,
    },
    /// Repeats the newest roll, or asks for one.
    RollAgain,
    SetDialect(Dialect),
    /// Shows a result of the history, counted from the newest, and copies it.
    View(usize),
    ResizeHistory(usize),
    ClearHistory,
    Open(DiceForm),
    AbandonForm,
    /// These three replace the item at the index, or add one.
    SaveFavourite(Option<usize>, Favourite),
    SaveGame(Option<usize>, GameRoll),
    SaveDeck(Option<usize>, DeckDesign),
    DeleteFavourite(usize),
    DeleteGame(usize),
    DeleteDeck(usize),
    ReadTables,
    AddFolder(PathBuf),
    ForgetFolder(usize),
    EditTable(String),
    SaveTable(TableDraft),
    DeleteTable(PathBuf),
    ChooseDeck(usize),
    LoadDeck(PathBuf),
    Draw(usize),
    Peek,
    Shuffle,
    /// Brings back the loss with this number, or else the latest.
    Undo(Option<usize>),
}

impl DiceCommand {
    pub fn dice(title: &str, expression: &str, dialect: Dialect) -> Self {
        Self::Roll { title: title.to_owned(), source: Source::Dice { expression: expression.to_owned(), dialect } }
    }

    pub fn from_source(source: Source) -> Self {
        Self::Roll { title: String::new(), source }
    }
}

/// An index says which saved item is being edited.
#[derive(Clone, PartialEq)]
pub enum DiceForm {
    Favourite(Option<usize>, Favourite),
    Game(Option<usize>, GameRoll),
    /// With what its text reads as, which is only worked out when that changes.
    Table(TableDraft, Result<String>),
    /// With its ranks, suits and extras as they are typed.
    Deck(Option<usize>, DeckDesign, [String; 3]),
}

impl DiceForm {
    pub fn table(draft: TableDraft) -> Self {
        let reading = reading_of(&draft);
        Self::Table(draft, reading)
    }

    pub fn deck(index: Option<usize>, design: &DeckDesign) -> Self {
        let lists = [&design.ranks, &design.suits, &design.extras].map(|list| DeckDesign::join_list(list));
        Self::Deck(index, design.clone(), lists)
    }
}

/// What a table's text reads as, in a sentence or two.
pub fn reading_of(draft: &TableDraft) -> Result<String> {
    let table = draft.table()?;
    let warnings: String = table.warnings().take(3).map(|warning| format!(" But {warning}.")).collect();
    Ok(format!("{}.{warnings}", table.summary()))
}
