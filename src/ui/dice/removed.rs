//! Favourites, game rolls and decks on their way to Recently removed, and back.

use super::undo::put;
use super::{DiceScreen, Tab};
use crate::error::Result;
use crate::store::{Entry, Reason, Removed, Stored};
use crate::tray::setup::Favourite;
use crate::tray::{Deck, GameRoll};
use crate::ui::command::DiceCommand;

impl Stored for Favourite {
    const KIND: &'static str = "favourite_roll";
}

impl Stored for GameRoll {
    const KIND: &'static str = "game_roll";
}

impl Stored for Deck {
    const KIND: &'static str = "deck_in_play";
}

impl DiceScreen {
    /// Keeps a copy of what the command is about to delete.
    pub(super) fn set_aside(&self, command: &DiceCommand) -> Result<()> {
        let (setup, removed, reason) = (&self.setup, Removed::in_folder(&self.folder), Reason::Deleted);
        let kept = match *command {
            DiceCommand::DeleteFavourite(index) => {
                setup.favourites.get(index).map(|it| removed.keep(it, &it.name, reason))
            }
            DiceCommand::DeleteGame(index) => setup.games.get(index).map(|it| removed.keep(it, &it.name, reason)),
            DiceCommand::DeleteDeck(index) => {
                setup.decks.get(index).map(|it| removed.keep(it, &it.design().name, reason))
            }
            _ => None,
        };
        kept.unwrap_or(Ok(()))
    }

    pub fn bring_back_favourite(&mut self, entry: &Entry) -> Result<()> {
        add_once(&mut self.setup.favourites, entry.load()?);
        self.show_saved(Tab::Roll)
    }

    pub fn bring_back_game(&mut self, entry: &Entry) -> Result<()> {
        add_once(&mut self.setup.games, entry.load()?);
        self.show_saved(Tab::Games)
    }

    /// Decks go by their names, so one of the same name makes way.
    pub fn bring_back_deck(&mut self, entry: &Entry) -> Result<()> {
        let (deck, decks): (Deck, _) = (entry.load()?, &mut self.setup.decks);
        let index = decks.iter().position(|other| other.design().name == deck.design().name);
        if let Some(other) = index.map(|index| &decks[index]).filter(|other| **other != deck) {
            Removed::in_folder(&self.folder).keep(other, &other.design().name, Reason::Replaced)?;
        }
        self.setup.current_deck = put(decks, index, deck);
        self.show_saved(Tab::Decks)
    }

    /// It is saved at once, since its entry is about to go.
    fn show_saved(&mut self, tab: Tab) -> Result<()> {
        self.tab = tab;
        self.kept_setup.save_now(self.setup.clone())
    }
}

/// Undo may have brought it back already.
fn add_once<T: PartialEq>(items: &mut Vec<T>, item: T) {
    if !items.contains(&item) {
        items.push(item);
    }
}
