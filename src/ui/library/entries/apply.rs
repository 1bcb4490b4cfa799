//! Changes to the user's entries and packs, and to what is open in their editor.

use std::sync::Arc;

use super::EntriesPage;
use super::draft::EntryDraft;
use super::list::Filter;
use crate::core::model::{Entry, EntryKind, numbered};
use crate::error::{Error, Result};
use crate::library::{Library, PackedEntry, USUAL_PACK};
use crate::store::Reason;
use crate::ui::command::EntryCommand;
use crate::ui::library::form::entry::{newcomer, rename};
use crate::ui::notices::Notices;

impl EntriesPage {
    pub fn apply(&mut self, command: EntryCommand, library: &mut Library, notices: &mut Notices) -> Result<()> {
        match command {
            EntryCommand::New(kind) => {
                let name = self.unused_name(library, kind, &format!("New {kind}"));
                self.start(newcomer(kind, name), library);
            }
            EntryCommand::Copy => {
                let Some(original) = self.drafts.last().map(|draft| &draft.edited().entry) else { return Ok(()) };
                let name = self.unused_name(library, original.kind(), &format!("{} copy", original.name()));
                self.start(copy_of(original, name), library);
            }
            EntryCommand::Open(packed) => match self.drafts.iter().position(|draft| draft.started_from(&packed)) {
                Some(index) => self.apply(EntryCommand::Resume(index), library, notices)?,
                None => self.put_on_top(EntryDraft::new(Some(packed.clone()), packed)),
            },
            EntryCommand::Resume(index) => {
                let draft = self.drafts.remove(index);
                self.put_on_top(draft);
            }
            EntryCommand::Reopen(packed) => {
                let saved = library.entry_version(&packed.pack, &packed.entry).cloned();
                let mut draft = EntryDraft::new(saved.map(|entry| PackedEntry { entry, ..packed.clone() }), packed);
                draft.was_touched = true;
                self.put_on_top(draft);
            }
            EntryCommand::Save => self.save(library, notices)?,
            EntryCommand::Discard => self.discard(library, notices)?,
            EntryCommand::Store(PackedEntry { pack, entry }) => {
                let current = library.entry_version(&pack, &entry).cloned();
                let stored = library.save_entry(&pack, current.as_deref(), &entry)?;
                notices.tell(format!("{} is back in {}.", entry.name(), stored.pack));
            }
            EntryCommand::Delete(packed) => {
                library.delete_entry(&packed.pack, &packed.entry)?;
                let news = format!("{} is deleted. Creatures that have it keep it.", packed.entry.name());
                notices.tell_with_undo(news, EntryCommand::Store(packed).into());
            }
            EntryCommand::Browse(pack) => self.list.filter = Filter { pack: Some(pack), ..Filter::default() },
        }
        Ok(())
    }

    /// Call after any change to the library.
    pub fn follow_library(&mut self, library: &Library) {
        self.list.found.forget();
        self.drafts.retain_mut(|draft| draft.follow(library));
        self.list.filter.pack.take_if(|name| library.content().packs().iter().all(|pack| pack.name != *name));
    }

    fn unused_name(&self, library: &Library, kind: EntryKind, wanted: &str) -> String {
        let is_taken = |name: &str| {
            library.content().packs().iter().any(|pack| pack.entries(kind).get(name).is_some())
                || self.drafts.iter().any(|draft| draft.holds_work() && draft.edited().entry.name() == name)
        };
        if is_taken(wanted) { numbered(wanted, 2, is_taken) } else { wanted.to_owned() }
    }

    /// It goes into the pack that is being looked through, if that is the user's.
    fn start(&mut self, entry: Entry, library: &Library) {
        let listed = library.content().packs().iter().find(|pack| self.list.filter.pack.as_ref() == Some(&pack.name));
        let pack = listed.filter(|pack| pack.edition.is_none()).map_or(USUAL_PACK, |pack| &pack.name).to_owned();
        self.put_on_top(EntryDraft::new(None, PackedEntry { pack, entry: Arc::new(entry) }));
        self.focus_name = true;
    }

    fn put_on_top(&mut self, draft: EntryDraft) {
        self.drafts.retain(EntryDraft::holds_work);
        self.drafts.push(draft);
    }

    fn save(&mut self, library: &mut Library, notices: &mut Notices) -> Result<()> {
        let Some(draft) = self.drafts.last_mut().filter(|draft| draft.has_changes()) else { return Ok(()) };
        let (pack, mut entry) = (draft.edited().pack.clone(), Entry::clone(&draft.edited().entry));
        if let Some(flaw) = draft.flaw(library) {
            return Err(Error::at(entry.name(), flaw));
        }
        let trimmed = entry.name().trim().to_owned();
        rename(&mut entry, trimmed);
        let (before, moved) = match &draft.saved {
            Some(saved) if saved.pack != pack => (None, Some(saved)),
            saved => (saved.as_ref().map(|saved| &*saved.entry), None),
        };
        let stored = library.save_entry(&pack, before, &entry)?;
        moved.map(|old| library.delete_entry(&old.pack, &old.entry)).transpose()?;
        notices.tell(format!("{} is saved in {}.", entry.name(), stored.pack));
        draft.history.set(stored.clone(), None);
        draft.saved = Some(stored);
        Ok(())
    }

    fn discard(&mut self, library: &Library, notices: &mut Notices) -> Result<()> {
        let Some(draft) = self.drafts.last_mut() else { return Ok(()) };
        let edited = draft.edited().clone();
        if draft.holds_work() {
            library.removed.keep(&edited, edited.entry.name(), Reason::Closed)?;
        }
        match draft.saved.clone() {
            Some(saved) => draft.history.set(saved, None),
            None => {
                notices.tell_with_undo(
                    format!("{} is discarded.", edited.entry.name()),
                    EntryCommand::Reopen(edited).into(),
                );
                self.drafts.pop();
            }
        }
        Ok(())
    }
}

/// All of it but its other names, which would take the original's place. A class keeps its spell list.
fn copy_of(original: &Entry, name: String) -> Entry {
    let mut copy = original.clone();
    rename(&mut copy, name);
    copy.aliases_mut().into_iter().for_each(Vec::clear);
    if let Entry::Class(class) = &mut copy
        && let Some(magic) = &mut class.magic
    {
        magic.list.get_or_insert_with(|| original.name().to_owned());
    }
    copy
}
