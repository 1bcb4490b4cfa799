//! A creature that is being edited.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::core::fight::check_creature;
use crate::core::model::{Creature, Flaw};
use crate::library::{Library, bundled_content};
use crate::ui::history::History;
use crate::ui::memo::Memo;

pub struct Draft {
    /// Keeps what is typed in one draft's fields out of another's.
    pub id: u64,
    /// What it started from. A new creature has none.
    pub saved: Option<Arc<Creature>>,
    /// Whether it holds any work of the user's, as a new creature fresh from its template does not.
    pub was_touched: bool,
    pub history: History<Arc<Creature>>,
    pub checked: Memo<Arc<Creature>, Option<Flaw>>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredDraft {
    saved: Option<Arc<Creature>>,
    pub creature: Arc<Creature>,
}

impl StoredDraft {
    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(&self.creature)
    }
}

impl From<StoredDraft> for Draft {
    fn from(stored: StoredDraft) -> Self {
        Self { was_touched: true, ..Self::new(stored.saved, stored.creature) }
    }
}

impl Draft {
    pub fn new(saved: Option<Arc<Creature>>, creature: Arc<Creature>) -> Self {
        Self {
            id: rand::random(),
            saved,
            was_touched: false,
            history: History::new(creature),
            checked: Memo::default(),
        }
    }

    pub fn stored(&self) -> StoredDraft {
        StoredDraft { saved: self.saved.clone(), creature: Arc::clone(self.creature()) }
    }

    pub fn creature(&self) -> &Arc<Creature> {
        self.history.get()
    }

    pub fn has_changes(&self) -> bool {
        self.saved.as_ref() != Some(self.creature())
    }

    /// Whether it holds something that the user would miss.
    pub fn holds_work(&self) -> bool {
        self.has_changes() && (self.saved.is_some() || self.was_touched)
    }

    pub fn started_from(&self, creature: &Creature) -> bool {
        self.saved.as_ref().is_some_and(|saved| saved.is(creature))
    }

    /// The library's version, if that is no longer the one that this started from.
    pub fn newer_version<'a>(&self, library: &'a Library) -> Option<&'a Arc<Creature>> {
        let saved = self.saved.as_ref()?;
        let current = if self.has_changes() { library.own_version(saved) } else { library.version_of(saved) };
        current.filter(|&current| current != saved)
    }

    /// Unsaved edits take the present version of the user's entries, as the stored creature has.
    pub fn follow_entries(&mut self, library: &Library) {
        if !self.has_changes() {
            return;
        }
        let followed = |creature: &Creature| library.with_own_entries(creature).map(Arc::new);
        let saved = self.saved.as_deref().and_then(followed);
        if let Some(saved) = saved.filter(|saved| library.own_version(saved) == Some(saved)) {
            self.saved = Some(saved);
        }
        if followed(self.creature()).is_some() {
            self.history.rewrite(|version| followed(version).into_iter().for_each(|it| *version = it));
        }
    }

    /// What keeps it from being saved.
    pub fn flaw(&mut self, library: &Library) -> Option<Flaw> {
        if library.namesake(self.creature()).is_some_and(|namesake| !self.started_from(namesake)) {
            return Some(Flaw::new("name", "another of your creatures has this name"));
        }
        let creature = self.history.get();
        self.checked.get(Arc::clone(creature), || check_creature(creature, bundled_content()).err()).clone()
    }
}
