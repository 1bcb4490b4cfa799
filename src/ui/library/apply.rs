//! Changes to the library, and to what is open in the editor.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::Context;

use super::draft::Draft;
use super::{LibraryPage, LibraryScreen};
use crate::core::model::{Creature, Encounter, Entry, Group, Side, numbered};
use crate::error::{Error, Result};
use crate::library::{Library, builder, new_identity, relink};
use crate::store::Reason;
use crate::ui::command::{EntryCommand, LibraryCommand, Screen, Thing};
use crate::ui::day::DayScreen;
use crate::ui::history::History;
use crate::ui::judge::Judge;
use crate::ui::notices::Notices;

/// The parts of the app that the library's commands change.
pub struct AppParts<'a> {
    pub folder: &'a Path,
    pub library: &'a mut Library,
    pub encounter: &'a mut History<Encounter>,
    pub day: &'a mut DayScreen,
    pub notices: &'a mut Notices,
    pub screen: &'a mut Screen,
}

impl AppParts<'_> {
    /// Changes every version of the open encounter and of the day's fights alike.
    fn rewrite(&mut self, change: impl Fn(&mut Encounter, &Library)) {
        self.encounter.rewrite(|encounter| change(encounter, self.library));
        self.day.rewrite(|encounter| change(encounter, self.library));
    }

    fn relink(&mut self, before: &Creature, after: &Arc<Creature>) {
        self.rewrite(|encounter, _| _ = relink(&mut encounter.groups, before, after));
    }
}

impl LibraryScreen {
    pub fn apply(&mut self, ctx: &Context, command: LibraryCommand, mut app: AppParts) -> Result<()> {
        let outcome = self.carry_out(ctx, command, &mut app);
        // Even a refused save may have found that another program changed a creature.
        app.rewrite(|encounter, library| library.refresh(encounter));
        self.follow_library(app.library, app.notices).and(outcome)
    }

    /// Shows the library's version of each open creature that has changed there, so that saving cannot undo that.
    pub fn follow_library(&mut self, library: &Library, notices: &mut Notices) -> Result<()> {
        self.entries.follow_library(library);
        for draft in &mut self.drafts {
            draft.follow_entries(library);
            let Some(newer) = draft.newer_version(library) else { continue };
            if draft.has_changes() {
                library.removed.keep(&**draft.creature(), &draft.creature().name, Reason::Closed)?;
                notices.announce(format!(
                    "{} changed in the library while you were editing it. Your edits are on the Removed screen.",
                    newer.name
                ));
            }
            *draft = Draft::new(Some(Arc::clone(newer)), Arc::clone(newer));
        }
        Ok(())
    }

    fn carry_out(&mut self, ctx: &Context, command: LibraryCommand, app: &mut AppParts) -> Result<()> {
        match command {
            LibraryCommand::New(side) => {
                let creature = Arc::new(super::form::newcomer(
                    self.unused_name(app.library, if side == Side::Heroes { "New hero" } else { "New monster" }),
                    side,
                ));
                self.put_on_top(Draft::new(None, creature), app);
                self.form.start_naming();
            }
            LibraryCommand::BuildHero => {
                let (level, edition) = (builder::party_level(app.encounter.get()), app.encounter.get().rules.edition);
                let Some(stock) = builder::stock_hero("Fighter", level, edition) else { return Ok(()) };
                let hero = Creature { name: self.unused_name(app.library, "New hero"), ..Creature::clone(stock) };
                self.put_on_top(Draft::new(None, Arc::new(hero)), app);
                self.form.start_naming();
            }
            LibraryCommand::Picture(path) => {
                let picture = path.as_deref().map(crate::ui::pictures::read).transpose()?;
                if let Some(draft) = self.drafts.last_mut() {
                    draft.history.set(Arc::new(Creature { picture, ..Creature::clone(draft.creature()) }), None);
                    draft.was_touched = true;
                }
            }
            LibraryCommand::LevelParty => self.level_party(app)?,
            LibraryCommand::SwapHeroes(swaps) => self.swap_heroes(&swaps, app)?,
            LibraryCommand::Open(creature) => {
                match self.drafts.iter().position(|draft| draft.started_from(&creature)) {
                    Some(index) => self.carry_out(ctx, LibraryCommand::Resume(index), app)?,
                    None => self.put_on_top(Draft::new(Some(Arc::clone(&creature)), creature), app),
                }
            }
            LibraryCommand::Resume(index) => {
                let draft = self.drafts.remove(index);
                self.put_on_top(draft, app);
            }
            LibraryCommand::Reopen(creature) => {
                let saved = app.library.version_of(&creature).cloned();
                self.put_on_top(Draft { was_touched: true, ..Draft::new(saved, creature) }, app);
            }
            LibraryCommand::Draft(creature) => {
                let creature = Arc::new(Creature { id: Some(new_identity()), ..Creature::clone(&creature) });
                self.put_on_top(Draft { was_touched: true, ..Draft::new(None, creature) }, app)
            }
            LibraryCommand::Duplicate => {
                let Some(creature) = self.drafts.last().map(Draft::creature) else { return Ok(()) };
                let copy = Creature {
                    name: self.unused_name(app.library, &format!("{} copy", creature.name)),
                    id: None,
                    ..Creature::clone(creature)
                };
                self.put_on_top(Draft::new(None, Arc::new(copy)), app);
                self.form.start_naming();
            }
            LibraryCommand::SaveDraft => match self.page {
                LibraryPage::Creatures => self.save_draft(app)?,
                LibraryPage::Entries => self.entries.apply(EntryCommand::Save, app.library, app.notices)?,
                LibraryPage::Packs => {}
            },
            LibraryCommand::Entry(command) => {
                if matches!(command, EntryCommand::New(_) | EntryCommand::Reopen(_) | EntryCommand::Browse(_)) {
                    (*app.screen, self.page) = (Screen::Library, LibraryPage::Entries);
                }
                self.entries.apply(command, app.library, app.notices)?;
            }
            LibraryCommand::Give(entry, creature) => self.give(ctx, &entry, creature, app)?,
            LibraryCommand::NewPack(name) => app.library.add_pack(&name)?,
            LibraryCommand::SwitchPack(name, is_on) => app.library.switch_pack(&name, is_on)?,
            LibraryCommand::Discard => self.discard(app)?,
            LibraryCommand::Store(thing) => store(thing, app)?,
            LibraryCommand::Delete(thing) => {
                let what_happened = if self.delete(&thing, app)? { "back as it came" } else { "deleted" };
                app.notices.tell_with_undo(
                    format!("{} is {what_happened}.", thing.name()),
                    LibraryCommand::Store(thing).into(),
                );
            }
            LibraryCommand::TakeBack(things) => things.iter().try_for_each(|thing| take_back(thing, app.library))?,
            LibraryCommand::Import(paths) => self.importer.start(ctx, paths, app.folder),
            LibraryCommand::Reloaded(library) => *app.library = *library,
        }
        Ok(())
    }

    fn unused_name(&self, library: &Library, wanted: &str) -> String {
        let is_taken = |name: &str| {
            library.find(name, Default::default()).is_some()
                || self.drafts.iter().any(|draft| draft.creature().name == name)
        };
        if is_taken(wanted) { numbered(wanted, 2, is_taken) } else { wanted.to_owned() }
    }

    fn put_on_top(&mut self, draft: Draft, app: &mut AppParts) {
        self.drafts.retain(Draft::holds_work);
        self.drafts.push(draft);
        self.form.start_afresh();
        self.preview = Judge::default();
        (*app.screen, self.page) = (Screen::Library, LibraryPage::Creatures);
    }

    fn give(&mut self, ctx: &Context, entry: &Entry, creature: Arc<Creature>, app: &mut AppParts) -> Result<()> {
        let unsaved = self.drafts.iter().find(|draft| draft.started_from(&creature)).map(Draft::creature);
        let given = app.library.give(entry, unsaved.unwrap_or(&creature))?;
        app.notices.tell(format!("{} has {}. Save to keep it so.", given.name, entry.name()));
        self.carry_out(ctx, LibraryCommand::Open(creature), app)?;
        self.drafts.last_mut().into_iter().for_each(|draft| draft.history.set(Arc::new(given.clone()), None));
        Ok(())
    }

    fn save_draft(&mut self, app: &mut AppParts) -> Result<()> {
        let Some(draft) = self.drafts.last_mut() else { return Ok(()) };
        let edited = Creature { name: draft.creature().name.trim().to_owned(), ..Creature::clone(draft.creature()) };
        if let Some(flaw) = draft.flaw(app.library) {
            return Err(Error::at(&edited.name, flaw));
        }
        let own = draft.saved.as_ref().and_then(|saved| app.library.own_version(saved)).cloned();
        let creature = match app.library.save(draft.saved.as_deref(), &edited) {
            // Another program has changed it, which `follow_library` is about to say.
            Err(_) if draft.newer_version(app.library).is_some() => return Ok(()),
            saved => saved?,
        };
        own.iter().for_each(|before| app.relink(before, &creature));
        let stock =
            draft.saved.as_ref().filter(|saved| saved.recipe.is_some() && own.is_none() && !saved.is(&creature));
        match stock.and_then(|stock| Some((stock, with_stand_in_replaced(app.encounter.get(), stock, &creature)?))) {
            Some((stock, encounter)) => {
                app.encounter.set(encounter, None);
                app.notices.tell(format!("{} is saved, and takes the place of {}.", creature.name, stock.name));
            }
            None => app.notices.tell(format!("{} is saved.", creature.name)),
        }
        draft.history.set(Arc::clone(&creature), None);
        draft.saved = Some(creature);
        Ok(())
    }

    fn discard(&mut self, app: &mut AppParts) -> Result<()> {
        let Some(draft) = self.drafts.last_mut() else { return Ok(()) };
        let creature = Arc::clone(draft.creature());
        if draft.holds_work() {
            app.library.removed.keep(&*creature, &creature.name, Reason::Closed)?;
        }
        match draft.saved.clone() {
            Some(saved) => draft.history.set(saved, None),
            None => {
                let news = format!("{} is discarded.", creature.name);
                app.notices.tell_with_undo(news, LibraryCommand::Reopen(creature).into());
                self.drafts.pop();
            }
        }
        Ok(())
    }

    /// Returns whether a bundled creature has taken its place.
    fn delete(&mut self, thing: &Thing, app: &mut AppParts) -> Result<bool> {
        let creature = match thing {
            Thing::Party(party) => return app.library.parties.remove(&party.name).map(|()| false),
            Thing::Encounter(encounter) => return app.library.encounters.remove(&encounter.name).map(|()| false),
            Thing::Pack(pack) => return app.library.delete_pack(&pack.name).map(|()| false),
            Thing::Creature(creature) => creature,
        };
        let original = app.library.delete(creature)?;
        match original {
            Some(original) => app.relink(creature, original),
            None => drop(self.drafts.pop_if(|draft| draft.started_from(creature) && !draft.has_changes())),
        }
        Ok(original.is_some())
    }
}

fn take_back(thing: &Thing, library: &mut Library) -> Result<()> {
    match thing {
        Thing::Creature(_) => library.own.take_back(thing.name()),
        Thing::Party(_) => library.parties.take_back(thing.name()),
        Thing::Encounter(_) => library.encounters.take_back(thing.name()),
        Thing::Pack(_) => library.take_back_pack(thing.name()),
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

fn store(thing: Thing, app: &mut AppParts) -> Result<()> {
    let (name, replaced) = match thing {
        Thing::Creature(creature) => (app.library.put_back(&creature)?.name.clone(), None),
        Thing::Encounter(encounter) => (app.library.save_encounter(&encounter)?.name.clone(), None),
        Thing::Pack(pack) => (pack.name.clone(), app.library.save_pack(pack).map(|()| None)?),
        Thing::Party(party) => (party.name.clone(), app.library.parties.save(party)?),
    };
    match replaced {
        Some(old) => app.notices.tell_with_undo(
            format!("{name} is saved, in place of the one before."),
            LibraryCommand::Store(Thing::Party(old)).into(),
        ),
        None => app.notices.tell(format!("{name} is saved.")),
    }
    Ok(())
}
