//! Random tables, decks and game rolls.
//!
//! ```
//! use augury::dice::Roller;
//! use augury::tray::{Deck, DeckDesign, GameRoll, Table, Tables};
//!
//! let mut roller = Roller::seeded(7);
//!
//! let mut tables = Tables::new();
//! tables.insert("pests", Table::parse("- 1d4+1 [rats/bats]")?);
//! assert!(tables.roll("pests", &mut roller)?.ends_with("ats"));
//!
//! let mut deck = Deck::shuffled(DeckDesign::tarot(), &mut roller)?;
//! deck.draw(3)?;
//! assert_eq!(deck.remaining(), 75);
//!
//! assert!(GameRoll::blades(2).roll(&mut roller)?.verdict.is_some());
//! # Ok::<(), augury::Error>(())
//! ```

mod deck;
mod game;
#[cfg(any(test, feature = "gui"))]
pub(crate) mod history;
#[cfg(any(test, feature = "gui"))]
mod oracle;
pub(crate) mod setup;
mod table;
#[cfg(test)]
mod tests;

pub use deck::{Deck, DeckDesign};
pub use game::{GameResult, GameRoll, Step, Verdict};
pub use table::{Table, Tables};
#[cfg(any(test, feature = "gui"))]
pub(crate) use {
    oracle::YesNoOracle,
    table::{Origin, TableDraft, remove_table_file},
};
