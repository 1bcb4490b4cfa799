//! Puts an entry of Recently removed back where it was. What it displaces goes on the list in turn.

use std::sync::Arc;

use eframe::egui::Context;

use super::App;
use crate::campaign::Campaign;
use crate::core::model::{Creature, Encounter};
use crate::core::sim::Day;
use crate::error::Result;
use crate::library::{PackFile, PackedEntry, Party, check_encounter};
use crate::store::{Content, Entry, Reason, Stored};
use crate::tray::setup::Favourite;
use crate::tray::{Deck, GameRoll};
use crate::ui::command::{DayEdit, EntryCommand, FolderChange, LibraryCommand, Screen, Thing};

impl App {
    pub(super) fn bring_back(&mut self, ctx: &Context, entry: Entry) -> Result<()> {
        let was_unsaved = matches!(entry.header.reason, Reason::Closed | Reason::SecondWindow);
        let kind = if let Content::Kind(kind) = &entry.header.content { kind.as_str() } else { "" };
        let command = match kind {
            Creature::KIND if was_unsaved => LibraryCommand::Reopen(Arc::new(entry.load()?)),
            Creature::KIND => LibraryCommand::Store(Thing::Creature(Arc::new(entry.load()?))),
            PackedEntry::KIND if was_unsaved => LibraryCommand::Entry(EntryCommand::Reopen(entry.load()?)),
            PackedEntry::KIND => LibraryCommand::Entry(EntryCommand::Store(entry.load()?)),
            PackFile::KIND => LibraryCommand::Store(Thing::Pack(entry.load()?)),
            Party::KIND => LibraryCommand::Store(Thing::Party(Arc::new(entry.load()?))),
            Encounter::KIND if was_unsaved => {
                let encounter = entry.load()?;
                check_encounter(&encounter)?;
                self.open_encounter(encounter)?;
                return self.show_brought_back(Screen::Encounter, &entry);
            }
            Encounter::KIND => LibraryCommand::Store(Thing::Encounter(Arc::new(entry.load()?))),
            Campaign::KIND => {
                self.campaigns.add(entry.load()?)?;
                return self.show_brought_back(Screen::Campaign, &entry);
            }
            Day::KIND => {
                let day: Day = entry.load()?;
                day.stages.iter().try_for_each(|stage| check_encounter(&stage.encounter))?;
                self.screen = Screen::Day;
                self.edit_day(DayEdit::Set(day))?;
                return self.show_brought_back(Screen::Day, &entry);
            }
            Favourite::KIND => {
                self.dice.bring_back_favourite(&entry)?;
                return self.show_brought_back(Screen::Dice, &entry);
            }
            GameRoll::KIND => {
                self.dice.bring_back_game(&entry)?;
                return self.show_brought_back(Screen::Dice, &entry);
            }
            Deck::KIND => {
                self.dice.bring_back_deck(&entry)?;
                return self.show_brought_back(Screen::Dice, &entry);
            }
            // A game or a whole file may be one that this window has open.
            _ => {
                self.folder_change = Some(FolderChange::BringBack(entry));
                return Ok(());
            }
        };
        self.try_to_apply(ctx, command.into())?;
        self.show_brought_back(self.screen, &entry)
    }

    /// The entry goes only once the workspace, which may now hold the one copy, is on the disk.
    fn show_brought_back(&mut self, screen: Screen, entry: &Entry) -> Result<()> {
        self.screen = screen;
        self.save_workspace()?;
        entry.forget()
    }
}
