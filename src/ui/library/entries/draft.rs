//! A spell, a feat or the like that is being edited.

use serde::{Deserialize, Serialize};

use crate::core::model::{Flaw, loose_name};
use crate::library::{Library, PackedEntry};
use crate::ui::history::History;
use crate::ui::memo::Memo;

pub struct EntryDraft {
    /// Keeps what is typed in one draft's fields out of another's.
    pub id: u64,
    /// What it started from. A new entry has none.
    pub saved: Option<PackedEntry>,
    /// Whether it holds any work of the user's, as a new entry fresh from its template does not.
    pub was_touched: bool,
    pub history: History<PackedEntry>,
    checked: Memo<PackedEntry, Option<Flaw>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredEntryDraft {
    saved: Option<PackedEntry>,
    pub edited: PackedEntry,
}

impl StoredEntryDraft {
    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(&self.edited)
    }
}

impl From<StoredEntryDraft> for EntryDraft {
    fn from(stored: StoredEntryDraft) -> Self {
        Self { was_touched: true, ..Self::new(stored.saved, stored.edited) }
    }
}

impl EntryDraft {
    pub fn new(saved: Option<PackedEntry>, edited: PackedEntry) -> Self {
        Self { id: rand::random(), saved, was_touched: false, history: History::new(edited), checked: Memo::default() }
    }

    pub fn stored(&self) -> StoredEntryDraft {
        StoredEntryDraft { saved: self.saved.clone(), edited: self.edited().clone() }
    }

    pub fn edited(&self) -> &PackedEntry {
        self.history.get()
    }

    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(self.edited())
    }

    /// Whether it holds something that the user would miss.
    pub fn holds_work(&self) -> bool {
        self.has_changes() && (self.saved.is_some() || self.was_touched)
    }

    pub fn started_from(&self, packed: &PackedEntry) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.is(packed))
    }

    /// Takes the library's version as the one that it started from. Returns whether there is still anything to show.
    pub fn follow(&mut self, library: &Library) -> bool {
        self.checked.forget();
        let Some(saved) = &self.saved else { return true };
        let current = library.entry_version(&saved.pack, &saved.entry);
        let current = current.map(|entry| PackedEntry { pack: saved.pack.clone(), entry: entry.clone() });
        match &current {
            _ if self.has_changes() => self.was_touched = true,
            Some(current) => self.history.set(current.clone(), None),
            None => return false,
        }
        self.saved = current;
        true
    }

    /// What keeps it from being saved.
    pub fn flaw(&mut self, library: &Library) -> Option<Flaw> {
        let edited = self.history.get();
        if loose_name(edited.entry.name()).is_empty() {
            return Some(Flaw::new("name", "it needs a name"));
        }
        if library.entry_version(&edited.pack, &edited.entry).is_some() && !self.started_from(edited) {
            return Some(Flaw::new("name", format!("this pack has another {} of this name", edited.entry.kind())));
        }
        self.checked.get(edited.clone(), || library.check_entry(&edited.pack, &edited.entry).err()).clone()
    }
}
