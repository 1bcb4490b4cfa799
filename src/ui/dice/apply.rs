//! The one place where the Dice screen's commands are carried out.

use std::path::PathBuf;

use eframe::egui::Context;

use super::DiceScreen;
use super::forms::OpenForm;
use super::results::Viewed;
use super::undo::{Lost, put, take};
use crate::dice::{Dialect, Expression};
use crate::error::{Error, Result};
use crate::store::{self, Reason, Removed};
use crate::tray::history::{Entry, Source};
use crate::tray::setup;
use crate::tray::{Deck, DeckDesign, TableDraft, remove_table_file};
use crate::ui::command::{DiceCommand, DiceForm};
use crate::ui::notices::Notices;

impl DiceScreen {
    pub fn apply(&mut self, ctx: &Context, command: DiceCommand, notices: &mut Notices) -> Result<()> {
        self.set_aside(&command)?;
        if let Some((news, lost)) = self.change(ctx, command)? {
            self.losses.push(Some(lost));
            notices.tell_with_undo(news, DiceCommand::Undo(Some(self.losses.len() - 1)).into());
        }
        Ok(())
    }

    /// Returns what was lost by the change, if anything, with the news of it.
    fn change(&mut self, ctx: &Context, command: DiceCommand) -> Result<Option<(String, Lost)>> {
        let deleted = |name: &str| format!("Deleted “{name}”.");
        match command {
            DiceCommand::QuickRoll => self.quick.open(),
            DiceCommand::RollText { title, expression } => {
                self.roll(ctx, &title, Source::Dice { expression, dialect: Dialect::Standard })?;
                self.quick.show_result();
            }
            DiceCommand::Record { title, short, full } => {
                self.record(Entry { working: full, ..Entry::of_text(&title, short, Source::Fight) });
            }
            DiceCommand::Roll { title, source } => self.roll(ctx, &title, source)?,
            DiceCommand::RollAgain => match self.history.entries().iter().find(|entry| entry.source.can_repeat()) {
                Some(Entry { title, source, .. }) => self.roll(ctx, &title.clone(), source.clone())?,
                None => self.quick.open(),
            },
            DiceCommand::SetDialect(dialect) => self.setup.dialect = dialect,
            DiceCommand::View(index) => self.view(ctx, index),
            DiceCommand::ResizeHistory(size) => self.history.resize(size),
            DiceCommand::ClearHistory => {
                self.viewed = Viewed::default();
                return Ok(Some(("Cleared the history.".to_owned(), Lost::Entries(self.history.clear()))));
            }
            DiceCommand::Open(form) => self.form = Some(OpenForm::new(form)),
            DiceCommand::AbandonForm => {
                let unsaved = self.form.take().filter(OpenForm::has_changes);
                return Ok(unsaved.map(|form| ("Closed without saving.".to_owned(), Lost::Form(Box::new(form)))));
            }
            DiceCommand::SaveFavourite(index, favourite) => {
                put(&mut self.setup.favourites, index, favourite);
                self.form = None;
            }
            DiceCommand::SaveGame(index, game) => {
                put(&mut self.setup.games, index, game);
                self.form = None;
            }
            DiceCommand::SaveDeck(index, design) => return self.save_deck(index, design),
            DiceCommand::DeleteFavourite(index) => {
                let taken = take(&mut self.setup.favourites, index);
                return Ok(taken.map(|favourite| (deleted(&favourite.name), Lost::Favourite(index, favourite))));
            }
            DiceCommand::DeleteGame(index) => {
                let taken = take(&mut self.setup.games, index);
                return Ok(taken.map(|game| (deleted(&game.name), Lost::Game(index, game))));
            }
            DiceCommand::DeleteDeck(index) => {
                self.setup.current_deck = index.saturating_sub(1);
                let taken = take(&mut self.setup.decks, index);
                return Ok(taken.map(|deck| (deleted(&deck.design().name), Lost::Deck(index, deck))));
            }
            DiceCommand::ReadTables => self.read_tables(ctx),
            DiceCommand::AddFolder(folder) => self.add_folder(ctx, folder)?,
            DiceCommand::ForgetFolder(index) => {
                let taken = take(&mut self.setup.folders, index);
                self.read_tables(ctx);
                let news = "That folder is no longer read. Its files are untouched.";
                return Ok(taken.map(|folder| (news.to_owned(), Lost::Folder(index, folder))));
            }
            DiceCommand::EditTable(name) => {
                self.form = Some(OpenForm::new(DiceForm::table(TableDraft::of(&name, &self.tables.shelf)?)));
            }
            DiceCommand::SaveTable(draft) => {
                let (own_folder, removed) = (setup::own_tables(&self.folder), Removed::in_folder(&self.folder));
                self.tables.choose(draft.save(&self.tables.shelf, &own_folder, &removed)?);
                self.form = None;
                self.read_tables(ctx);
            }
            DiceCommand::DeleteTable(path) => {
                let bytes = std::fs::read(&path).map_err(|cause| store::not_read(&path, &cause))?;
                remove_table_file(&path, Reason::Deleted, &Removed::in_folder(&self.folder))?;
                self.read_tables(ctx);
                let news = deleted(&path.file_name().unwrap_or_default().to_string_lossy());
                return Ok(Some((news, Lost::File(path, bytes))));
            }
            DiceCommand::ChooseDeck(index) => self.setup.current_deck = index,
            DiceCommand::LoadDeck(path) => return self.save_deck(None, DeckDesign::load(path)?),
            DiceCommand::Draw(count) => {
                let deck = current(&mut self.setup)?;
                let entry = Entry::of_text(&deck.design().name.clone(), deck.draw(count)?.join(", "), Source::Cards);
                self.decks.in_hand = count;
                self.record(entry);
            }
            DiceCommand::Peek => {
                let design = current(&mut self.setup)?.design();
                let (title, card) = (format!("{}, a peek", design.name), design.random_card(&mut self.roller)?);
                self.record(Entry::of_text(&title, card, Source::Cards));
            }
            DiceCommand::Shuffle => {
                let deck = current(&mut self.setup)?;
                let (name, before) = (deck.design().name.clone(), deck.clone());
                deck.shuffle(&mut self.roller);
                return Ok(Some((format!("Shuffled “{name}”."), Lost::DeckOrder(name, before))));
            }
            DiceCommand::Undo(number) => self.undo(ctx, number)?,
        }
        Ok(None)
    }

    fn roll(&mut self, ctx: &Context, title: &str, source: Source) -> Result<()> {
        let roller = &mut self.roller;
        let entry = match &source {
            Source::Dice { expression, dialect } => {
                let roll = Expression::parse(expression, *dialect).and_then(|parsed| parsed.roll(roller));
                Entry::of_roll(title, &roll.map_err(|cause| Error::at(expression, cause))?, *dialect)
            }
            Source::Game(game) => Entry::of_game(game, &game.roll(roller)?),
            Source::Oracle { likelihood, chaos } => Entry::of_oracle(*likelihood, *chaos, roller)?,
            Source::Table(name) => Entry::of_text(name, self.tables.shelf.roll(name, roller)?, source.clone()),
            Source::Cards | Source::Fight => return Ok(()),
        };
        self.record(entry);
        if matches!(source, Source::Table(_)) {
            self.view(ctx, 0);
        }
        Ok(())
    }

    fn record(&mut self, entry: Entry) {
        self.history.record(entry);
        self.viewed = Viewed::default();
    }

    fn view(&mut self, ctx: &Context, index: usize) {
        if let Some(entry) = self.history.entries().get(index) {
            ctx.copy_text(entry.short.clone());
            self.viewed = Viewed { index, is_copied: true };
        }
    }

    pub(super) fn read_tables(&mut self, ctx: &Context) {
        self.tables.read(ctx, self.folder.clone(), self.setup.folders.clone());
    }

    fn add_folder(&mut self, ctx: &Context, folder: PathBuf) -> Result<()> {
        let found = std::path::absolute(&folder).ok().filter(|folder| folder.is_dir());
        let folder = found.ok_or_else(|| Error::at(folder.display(), "there is no such folder"))?;
        self.setup.folders.retain(|known| *known != folder);
        self.setup.folders.push(folder);
        self.read_tables(ctx);
        Ok(())
    }

    fn save_deck(&mut self, index: Option<usize>, mut design: DeckDesign) -> Result<Option<(String, Lost)>> {
        let decks = &mut self.setup.decks;
        let is_taken =
            |name: &String| decks.iter().enumerate().any(|(at, deck)| Some(at) != index && deck.design().name == *name);
        if is_taken(&design.name) {
            let free = (2..).map(|nth| format!("{} {nth}", design.name)).find(|name| !is_taken(name));
            design.name = free.unwrap_or_default();
        }
        let before = index.and_then(|index| decks.get(index)).cloned();
        let name = design.name.clone();
        let is_changed = before.as_ref().is_none_or(|deck| *deck.design() != design);
        if is_changed {
            self.setup.current_deck = put(decks, index, Deck::shuffled(design, &mut self.roller)?);
        }
        self.form = None;
        let before = before.filter(|_| is_changed);
        Ok(before.map(|before| (format!("Rebuilt and shuffled “{name}”."), Lost::DeckOrder(name, before))))
    }
}

fn current(setup: &mut setup::Setup) -> Result<&mut Deck> {
    setup.decks.get_mut(setup.current_deck).ok_or_else(|| Error::new("Choose a deck first."))
}
