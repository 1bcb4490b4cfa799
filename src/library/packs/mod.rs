//! The user's own packs of spells, feats and other entries, and which packs are switched on.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::Value;

#[cfg(any(test, feature = "gui"))]
pub use editing::PackedEntry;

use super::Library;
use super::bundled::bundled_content;
use super::own_entries::check_entry;
use crate::core::model::{Content, Entry, EntryKind, Pack, is_default, is_named, limits};
use crate::error::{Error, Result};
use crate::store::{self, Folder, Stored};

/// Where an entry goes unless the user names another pack.
pub const USUAL_PACK: &str = "My own";

/// A pack as it is stored and shared. One with the name of a bundled pack only says whether that is switched off.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackFile {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub switched_off: bool,
    /// They are kept as they were written, so that a bad one hides no other, and is not lost at the next save.
    #[serde(default)]
    entries: Vec<Value>,
}

impl Stored for PackFile {
    const KIND: &'static str = "pack";

    fn check(&self) -> Result<()> {
        limits::within("name's length", self.name.trim().chars().count(), 1..=limits::NAME_CHARACTERS)
            .and(limits::within("the number of entries", self.entries.len(), 0..=limits::ENTRIES))
            .map_err(Error::new)
    }
}

impl PackFile {
    pub fn named(name: &str) -> Self {
        Self { name: name.trim().to_owned(), ..Self::default() }
    }

    /// The sound entries, and what is wrong with each of the others.
    pub fn read(&self) -> (Vec<Arc<Entry>>, Vec<String>) {
        let parsed = Vec::from_iter(self.entries.iter().map(|value| store::from_value(value.clone()).map(Arc::new)));
        let all = Vec::from_iter(parsed.iter().flatten().cloned());
        let (mut sound, mut problems) = (Vec::new(), Vec::new());
        for (index, entry) in parsed.into_iter().enumerate() {
            let check = |entry| check_entry(&entry, &all).map(|()| entry).map_err(|flaw| flaw.to_string());
            match entry.and_then(check) {
                Ok(entry) => sound.push(entry),
                Err(cause) => {
                    let name = heading_of(&self.entries[index]).map(|(_, name)| format!("{name}: "));
                    problems.push(format!("entries[{index}]: {}{cause}", name.unwrap_or_default()));
                }
            }
        }
        (sound, problems)
    }

    fn place_of(&self, entry: &Entry) -> Option<usize> {
        let is_it = |(kind, name)| kind == entry.kind() && is_named(name, entry.name());
        self.entries.iter().position(|value| heading_of(value).is_some_and(is_it))
    }

    /// It takes the place of `before`, or of the entry of its kind and name.
    pub fn put(&mut self, before: Option<&Entry>, entry: &Entry) {
        let value = serde_json::to_value(entry).expect("an entry has only text for keys");
        match self.place_of(before.unwrap_or(entry)) {
            Some(place) => self.entries[place] = value,
            None => self.entries.push(value),
        }
    }
}

/// Even a bad entry may say what it is meant to be.
fn heading_of(entry: &Value) -> Option<(EntryKind, &str)> {
    let (kind, body) = entry.as_object()?.iter().next()?;
    let name = body.get("ability").unwrap_or(body).get("name")?.as_str()?;
    Some((EntryKind::deserialize(Value::from(kind.as_str())).ok()?, name))
}

fn is_bundled(name: &str) -> bool {
    bundled_content().packs().iter().any(|pack| is_named(&pack.name, name))
}

fn check_storable(file: &PackFile) -> Result<()> {
    if is_bundled(&file.name) && !file.entries.is_empty() {
        return Err(Error::at(&file.name, "that pack comes with Augury; choose another name"));
    }
    file.check()
}

/// The user's packs over the bundled ones, and what is wrong with their entries.
pub(super) fn content_of(files: &Folder<PackFile>) -> (Content, Vec<Error>) {
    let (mut packs, mut warnings) = (Vec::new(), Vec::new());
    for (file, path) in files.iter().zip(files.files()).filter(|(file, _)| !is_bundled(&file.name)) {
        let ((entries, problems), mut pack) = (file.read(), Pack::new(&file.name, None));
        warnings.extend(problems.into_iter().map(|problem| Error::at(path.display(), problem)));
        for entry in entries {
            let name = entry.name().to_owned();
            pack.entries_mut(entry.kind()).insert(&name, || entry);
        }
        packs.push(Arc::new(pack));
    }
    packs.extend_from_slice(bundled_content().packs());
    let switched_off = files.iter().filter(|file| file.switched_off).map(|file| file.name.clone());
    (Content::new(packs, switched_off.collect()), warnings)
}

impl Library {
    pub(crate) fn content(&self) -> &Content {
        &self.content
    }

    fn pack_file(&self, name: &str) -> PackFile {
        self.packs.get(name).map_or_else(|| PackFile::named(name), |file| PackFile::clone(file))
    }

    /// Stores a pack in place of the one of its name. The user's creatures follow its entries.
    pub(crate) fn save_pack(&mut self, file: PackFile) -> Result<()> {
        check_storable(&file)?;
        self.packs.save(Arc::new(file))?;
        self.follow_packs()
    }

    /// The pack files that could not be read, and the entries that cannot be used.
    pub(crate) fn pack_warnings(&self) -> impl Iterator<Item = &Error> {
        self.packs.warnings.iter().chain(&self.entry_warnings)
    }

    /// Adds a pack's sound entries to the user's pack of its name. What they replace goes to Recently removed.
    ///
    /// Returns what came, under the name of the pack that it is now in.
    pub(super) fn import_pack(&mut self, incoming: &PackFile) -> Result<PackFile> {
        let mut file = self.pack_file(if is_bundled(&incoming.name) { USUAL_PACK } else { &incoming.name });
        incoming.read().0.iter().for_each(|entry| file.put(None, entry));
        let name = file.name.clone();
        self.save_pack(file).map(|()| PackFile { name, ..incoming.clone() })
    }

    fn follow_packs(&mut self) -> Result<()> {
        (self.content, self.entry_warnings) = content_of(&self.packs);
        let followed = |before: &Arc<_>| Some((Arc::clone(before), Arc::new(self.with_own_entries(before)?)));
        for (before, after) in Vec::from_iter(self.own.iter().filter_map(followed)) {
            self.own.update(Arc::clone(&after))?;
            self.relink_saved(&before, &after)?;
        }
        Ok(())
    }
}

#[cfg(any(test, feature = "gui"))]
mod editing;
#[cfg(test)]
mod tests;
