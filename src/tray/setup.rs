//! What the user has put in the tray: favourites, game rolls, folders of tables and decks in play.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::{Deck, GameRoll, Tables};
use crate::dice::Dialect;
use crate::store::Stored;

/// The name of the file in the data folder, without its extension.
pub const STEM: &str = "tray";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Setup {
    pub dialect: Dialect,
    pub favourites: Vec<Favourite>,
    pub games: Vec<GameRoll>,
    pub folders: Vec<PathBuf>,
    pub decks: Vec<Deck>,
    /// Which of `decks` is drawn from.
    pub current_deck: usize,
}

impl Stored for Setup {
    const KIND: &'static str = "tray";
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Favourite {
    pub name: String,
    pub expression: String,
    pub dialect: Dialect,
}

/// Where the tables that are written in the app go.
pub fn own_tables(data_folder: &Path) -> PathBuf {
    data_folder.join("tables")
}

/// The bundled tables, then those of each added folder, then the user's own. A later one replaces an earlier one.
pub fn all_tables(data_folder: &Path, added: &[PathBuf]) -> Tables {
    let mut tables = Tables::bundled();
    let own = Some(own_tables(data_folder)).filter(|own| own.exists());
    added.iter().chain(&own).for_each(|folder| tables.add_folder_if_there(folder));
    tables
}
