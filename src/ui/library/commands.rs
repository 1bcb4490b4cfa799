//! Changes to the library, and to what is open in the editor.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use eframe::egui::Context;

use super::LibraryScreen;
use super::draft::{Draft, StoredDraft};
use super::levelling::Swap;
use crate::core::model::{Class, Creature, Encounter, Group, Side, numbered};
use crate::error::{Error, Result};
use crate::library::{Library, Party, builder, relink};
use crate::ui::command::Screen;
use crate::ui::history::History;
use crate::ui::judge::Judge;
use crate::ui::notices::Notices;

pub enum LibraryCommand {
    /// A creature whose figures are typed in.
    New(Side),
    /// A hero whose figures are worked out, of the party's level.
    BuildHero,
    LevelParty,
    /// Undoes a level.
    SwapHeroes(Vec<Swap>),
    Open(Arc<Creature>),
    /// Goes back to the unsaved draft at this index.
    Resume(usize),
    Reopen(StoredDraft),
    /// Opens a creature that is not in the library as an unsaved draft.
    Draft(Arc<Creature>),
    Duplicate,
    SaveDraft,
    Discard,
    Store(Thing),
    Delete(Thing),
    /// With no paths, it asks for a paste.
    Import(Vec<PathBuf>),
    /// Undoes an import.
    TakeBack(Vec<Thing>),
    /// An import has changed the files, and this is what they hold now.
    Reloaded(Box<Library>),
}

#[derive(Clone)]
pub enum Thing {
    Creature(Arc<Creature>),
    Party(Arc<Party>),
    Encounter(Arc<Encounter>),
}

impl Thing {
    pub fn name(&self) -> &str {
        match self {
            Self::Creature(creature) => &creature.name,
            Self::Party(party) => &party.name,
            Self::Encounter(encounter) => &encounter.name,
        }
    }
}

/// The parts of the app that the library's commands change.
pub struct Desk<'a> {
    pub folder: &'a Path,
    pub library: &'a mut Library,
    pub encounter: &'a mut History<Encounter>,
    pub notices: &'a mut Notices,
    pub screen: &'a mut Screen,
}

impl LibraryScreen {
    pub fn apply(&mut self, ctx: &Context, command: LibraryCommand, mut desk: Desk) -> Result<()> {
        match command {
            LibraryCommand::New(side) => {
                let creature = Arc::new(super::form::newcomer(
                    self.unused_name(desk.library, if side == Side::Heroes { "New hero" } else { "New monster" }),
                    side,
                ));
                self.put_on_top(Draft::new(None, creature), &mut desk);
                self.form.start_naming();
            }
            LibraryCommand::BuildHero => {
                let stock = builder::stock_hero(Class::Fighter, builder::party_level(desk.encounter.get()));
                let hero = Creature { name: self.unused_name(desk.library, "New hero"), ..Creature::clone(stock) };
                self.put_on_top(Draft::new(None, Arc::new(hero)), &mut desk);
                self.form.start_naming();
            }
            LibraryCommand::LevelParty => self.level_party(&mut desk)?,
            LibraryCommand::SwapHeroes(swaps) => self.swap_heroes(&swaps, &mut desk)?,
            LibraryCommand::Open(creature) => {
                match self.drafts.iter().position(|draft| draft.started_from(&creature.name)) {
                    Some(index) => self.apply(ctx, LibraryCommand::Resume(index), desk)?,
                    None => self.put_on_top(Draft::new(Some(Arc::clone(&creature)), creature), &mut desk),
                }
            }
            LibraryCommand::Resume(index) => {
                let draft = self.drafts.remove(index);
                self.put_on_top(draft, &mut desk);
            }
            LibraryCommand::Reopen(stored) => self.put_on_top(stored.into(), &mut desk),
            LibraryCommand::Draft(creature) => {
                self.put_on_top(Draft { was_touched: true, ..Draft::new(None, creature) }, &mut desk)
            }
            LibraryCommand::Duplicate => {
                let Some(creature) = self.drafts.last().map(Draft::creature) else { return Ok(()) };
                let copy = Creature {
                    name: self.unused_name(desk.library, &format!("{} copy", creature.name)),
                    ..Creature::clone(creature)
                };
                self.put_on_top(Draft::new(None, Arc::new(copy)), &mut desk);
                self.form.start_naming();
            }
            LibraryCommand::SaveDraft => self.save_draft(&mut desk)?,
            LibraryCommand::Discard => self.discard(&mut desk),
            LibraryCommand::Store(thing) => store(thing, &mut desk)?,
            LibraryCommand::Delete(thing) => {
                let what_happened = if self.delete(&thing, &mut desk)? { "back as it came" } else { "deleted" };
                desk.notices.tell_with_undo(
                    format!("{} is {what_happened}.", thing.name()),
                    LibraryCommand::Store(thing).into(),
                );
            }
            LibraryCommand::TakeBack(things) => {
                things.iter().rev().try_for_each(|thing| self.delete(thing, &mut desk).map(drop))?
            }
            LibraryCommand::Import(paths) => self.importer.start(ctx, paths, desk.folder),
            LibraryCommand::Reloaded(library) => {
                *desk.library = *library;
                desk.encounter.rewrite(|encounter| desk.library.refresh(encounter));
            }
        }
        Ok(())
    }

    fn unused_name(&self, library: &Library, wanted: &str) -> String {
        let is_taken =
            |name: &str| library.find(name).is_some() || self.drafts.iter().any(|draft| draft.creature().name == name);
        if is_taken(wanted) { numbered(wanted, 2, is_taken) } else { wanted.to_owned() }
    }

    fn put_on_top(&mut self, draft: Draft, desk: &mut Desk) {
        self.drafts.retain(|other| other.has_changes() && (other.saved.is_some() || other.was_touched));
        self.drafts.push(draft);
        self.form.start_afresh();
        self.preview = Judge::default();
        *desk.screen = Screen::Library;
    }

    fn save_draft(&mut self, desk: &mut Desk) -> Result<()> {
        let Some(draft) = self.drafts.last_mut() else { return Ok(()) };
        let creature =
            Arc::new(Creature { name: draft.creature().name.trim().to_owned(), ..Creature::clone(draft.creature()) });
        if let Some(flaw) = draft.flaw(desk.library) {
            return Err(Error::at(&creature.name, flaw));
        }
        // A bundled creature under a new name is a new creature. The user's own is renamed.
        let before =
            draft.saved.as_ref().map(|saved| saved.name.clone()).filter(|name| desk.library.own.get(name).is_some());
        let before = before.unwrap_or_else(|| creature.name.clone());
        desk.library.save(&before, &creature)?;
        desk.encounter.rewrite(|encounter| _ = relink(&mut encounter.groups, &before, &creature));
        let stock = draft.saved.as_ref().filter(|saved| saved.recipe.is_some() && saved.name != before);
        match stock.and_then(|stock| Some((stock, with_stand_in_replaced(desk.encounter.get(), stock, &creature)?))) {
            Some((stock, encounter)) => {
                desk.encounter.set(encounter, None);
                desk.notices.tell(format!("{} is saved, and takes the place of {}.", creature.name, stock.name));
            }
            None => desk.notices.tell(format!("{} is saved.", creature.name)),
        }
        draft.history.set(Arc::clone(&creature), None);
        draft.saved = Some(creature);
        Ok(())
    }

    fn discard(&mut self, desk: &mut Desk) {
        let Some(draft) = self.drafts.last_mut() else { return };
        match draft.saved.clone() {
            Some(saved) => draft.history.set(saved, None),
            None => {
                desk.notices.tell_with_undo(
                    format!("{} is discarded.", draft.creature().name),
                    LibraryCommand::Reopen(draft.stored()).into(),
                );
                self.drafts.pop();
            }
        }
    }

    /// Returns whether a bundled creature has taken its place.
    fn delete(&mut self, thing: &Thing, desk: &mut Desk) -> Result<bool> {
        let name = thing.name();
        let original = match thing {
            Thing::Party(_) => return desk.library.parties.remove(name).map(|()| false),
            Thing::Encounter(_) => return desk.library.encounters.remove(name).map(|()| false),
            Thing::Creature(_) => desk.library.delete(name)?,
        };
        let was_open = self.drafts.pop_if(|draft| draft.started_from(name) && !draft.has_changes()).is_some();
        if let Some(original) = &original {
            desk.encounter.rewrite(|encounter| _ = relink(&mut encounter.groups, name, original));
            self.drafts.extend(was_open.then(|| Draft::new(Some(Arc::clone(original)), Arc::clone(original))));
        }
        Ok(original.is_some())
    }
}

/// A stock hero in the party stands in for a player's, until it is given a name. `None` if it is not in the party.
fn with_stand_in_replaced(encounter: &Encounter, stock: &Arc<Creature>, hero: &Arc<Creature>) -> Option<Encounter> {
    let place = encounter.groups.iter().position(|group| group.is_party() && group.creature == *stock)?;
    let mut edited = encounter.clone();
    let stand_in = &mut edited.groups[place];
    let line = if hero.line == stock.line && hero.can_stand_in(stand_in.line) { stand_in.line } else { hero.line };
    let named = Group { creature: Arc::clone(hero), count: 1, line, linked: true, ..stand_in.clone() };
    stand_in.count = stand_in.count.saturating_sub(1);
    edited.groups.insert(place, named);
    edited.groups.retain(|group| group.count > 0);
    Some(edited)
}

fn store(thing: Thing, desk: &mut Desk) -> Result<()> {
    let (library, name) = (&mut *desk.library, thing.name());
    let replaced = match &thing {
        Thing::Creature(creature) => {
            library.save(name, creature)?;
            desk.encounter.rewrite(|encounter| _ = relink(&mut encounter.groups, name, creature));
            None
        }
        Thing::Party(party) => library.parties.save(Arc::clone(party))?.map(Thing::Party),
        Thing::Encounter(encounter) => library.encounters.save(Arc::clone(encounter))?.map(Thing::Encounter),
    };
    match replaced {
        Some(old) => desk
            .notices
            .tell_with_undo(format!("{name} is saved, in place of the one before."), LibraryCommand::Store(old).into()),
        None => desk.notices.tell(format!("{name} is saved.")),
    }
    Ok(())
}
