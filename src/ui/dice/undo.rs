//! Brings back what was deleted, cleared, shuffled or left unsaved. Rolls and draws stand.

use std::path::PathBuf;

use eframe::egui::Context;

use super::DiceScreen;
use super::forms::OpenForm;
use crate::error::{Error, Result};
use crate::store;
use crate::tray::history::Entry;
use crate::tray::setup::Favourite;
use crate::tray::{Deck, GameRoll};

/// Something that Undo brings back.
pub enum Lost {
    Entries(Vec<Entry>),
    Form(Box<OpenForm>),
    Favourite(usize, Favourite),
    Game(usize, GameRoll),
    Deck(usize, Deck),
    /// A deck as it stood before it was shuffled or edited into the one named.
    DeckOrder(String, Deck),
    Folder(usize, PathBuf),
    File(PathBuf, Vec<u8>),
}

impl DiceScreen {
    pub(super) fn can_undo(&self) -> bool {
        self.losses.iter().any(Option::is_some)
    }

    pub(super) fn undo(&mut self, ctx: &Context, number: Option<usize>) -> Result<()> {
        let number = number.or_else(|| self.losses.iter().rposition(Option::is_some));
        let Some(lost) = number.and_then(|number| self.losses.get_mut(number)?.take()) else { return Ok(()) };
        let setup = &mut self.setup;
        match lost {
            Lost::Entries(entries) => self.history.restore(entries),
            Lost::Form(form) => self.form = Some(*form),
            Lost::Favourite(index, favourite) => _ = put_back(&mut setup.favourites, index, favourite),
            Lost::Game(index, game) => _ = put_back(&mut setup.games, index, game),
            Lost::Deck(index, deck) => setup.current_deck = put_back(&mut setup.decks, index, deck),
            Lost::DeckOrder(name, deck) => {
                let index = setup.decks.iter().position(|deck| deck.design().name == name);
                setup.current_deck = put(&mut setup.decks, index, deck);
            }
            Lost::Folder(index, folder) => {
                put_back(&mut setup.folders, index, folder);
                self.read_tables(ctx);
            }
            Lost::File(path, _) if path.exists() => {
                return Err(Error::at(path.display(), "a newer table has that name"));
            }
            Lost::File(path, bytes) => {
                store::write_atomically(&path, &bytes)?;
                self.read_tables(ctx);
            }
        }
        Ok(())
    }
}

/// Replaces the item at `index`, or adds one. Returns where it is.
pub fn put<T>(items: &mut Vec<T>, index: Option<usize>, item: T) -> usize {
    let index = index.filter(|&index| take(items, index).is_some());
    put_back(items, index.unwrap_or(usize::MAX), item)
}

/// The list may have shrunk meanwhile. Returns where the item is.
fn put_back<T>(items: &mut Vec<T>, index: usize, item: T) -> usize {
    let index = index.min(items.len());
    items.insert(index, item);
    index
}

pub fn take<T>(items: &mut Vec<T>, index: usize) -> Option<T> {
    (index < items.len()).then(|| items.remove(index))
}
