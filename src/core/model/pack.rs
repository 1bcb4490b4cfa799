//! A named set of entries and creatures, such as one edition's SRD or a user's own.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use super::{Ability, Armor, Creature, Edition, Entry, EntryKind, Weapon, Word, loose_name};

#[derive(Debug, Default)]
pub struct Pack {
    pub name: String,
    /// A user's pack has none, and serves both.
    pub edition: Option<Edition>,
    entries: [ByName<Arc<Entry>>; EntryKind::ALL.len()],
    pub monsters: ByName<Arc<Creature>>,
    /// The creatures that are only ever summoned, which users do not pick from.
    pub companions: ByName<Arc<Creature>>,
    pub weapons: Vec<Weapon>,
    pub armor: Vec<Armor>,
    /// What any built hero can do: dodge, help, grapple and so on.
    pub basic_actions: Vec<Ability>,
}

impl Pack {
    pub fn new(name: impl Into<String>, edition: Option<Edition>) -> Self {
        Self { name: name.into(), edition, ..Self::default() }
    }

    pub fn entries(&self, kind: EntryKind) -> &ByName<Arc<Entry>> {
        &self.entries[kind.index()]
    }

    pub fn entries_mut(&mut self, kind: EntryKind) -> &mut ByName<Arc<Entry>> {
        &mut self.entries[kind.index()]
    }

    pub fn all_entries(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.entries.iter().flat_map(ByName::iter)
    }
}

/// Things found by name, whatever its letter case, spaces and punctuation.
#[derive(Debug)]
pub struct ByName<T>(BTreeMap<String, Lazy<T>>);

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> ByName<T> {
    /// `read` runs when the item is first asked for, so that start-up does not grow with the content.
    pub fn insert(&mut self, name: &str, read: impl FnOnce() -> T + Send + 'static) {
        self.0.insert(loose_name(name), LazyLock::new(Box::new(read)));
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(&loose_name(name)).map(LazyLock::force)
    }

    /// It reads nothing.
    #[cfg(any(test, feature = "gui"))]
    pub fn count(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(LazyLock::force)
    }
}
