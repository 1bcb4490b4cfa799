//! Changes to packs, and to single entries in them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{PackFile, check_storable, heading_of, is_bundled};
use crate::core::model::{Entry, EntryKind, Flaw, Pack};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::library::own_entries::check_entry;
use crate::store::{self, Reason, Stored};

/// An entry and the name of the pack that it is in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PackedEntry {
    pub pack: String,
    pub entry: Arc<Entry>,
}

impl Stored for PackedEntry {
    const KIND: &'static str = "entry";
}

impl PackedEntry {
    pub fn is_bundled(&self) -> bool {
        is_bundled(&self.pack)
    }

    /// Whether the two are versions of one entry of one pack.
    pub fn is(&self, other: &Self) -> bool {
        self.pack == other.pack && self.entry.is(&other.entry)
    }
}

impl PackFile {
    /// The kind and the name of each entry, without the cost of checking it.
    pub fn contents(&self) -> impl Iterator<Item = (EntryKind, &str)> {
        self.entries.iter().filter_map(heading_of)
    }
}

impl Library {
    /// Creatures that use its entries keep their copies.
    pub(crate) fn delete_pack(&mut self, name: &str) -> Result<()> {
        self.packs.remove(name)?;
        self.follow_packs()
    }

    /// Stores a small change to a pack, so that the whole version before is not worth keeping.
    fn update_pack(&mut self, file: PackFile) -> Result<()> {
        check_storable(&file)?;
        self.packs.update(Arc::new(file))?;
        self.follow_packs()
    }

    pub(crate) fn packs_off(&self) -> Vec<String> {
        self.packs.iter().filter(|file| file.switched_off).map(|file| file.name.clone()).collect()
    }

    /// Switches these packs off, and all others on.
    pub(crate) fn switch_off_only(&mut self, names: &[String]) -> Result<()> {
        let packs = self.content.packs().iter().map(|pack| (pack.name.clone(), self.content.is_on(pack)));
        let wrong = Vec::from_iter(packs.filter(|(name, is_on)| *is_on == names.contains(name)));
        wrong.into_iter().try_for_each(|(name, is_on)| self.switch_pack(&name, !is_on))
    }

    /// Makes an empty pack.
    pub(crate) fn add_pack(&mut self, name: &str) -> Result<()> {
        if is_bundled(name) || self.packs.get(name).is_some() {
            return Err(Error::at(name.trim(), "there is a pack of that name already"));
        }
        self.update_pack(PackFile::named(name))
    }

    pub(crate) fn switch_pack(&mut self, name: &str, is_on: bool) -> Result<()> {
        self.update_pack(PackFile { switched_off: !is_on, ..self.pack_file(name) })
    }

    fn pack(&self, name: &str) -> Option<&Arc<Pack>> {
        self.content.packs().iter().find(|pack| store::name_key(&pack.name) == store::name_key(name))
    }

    /// What a pack now has under an entry's kind and name.
    pub(crate) fn entry_version(&self, pack: &str, entry: &Entry) -> Option<&Arc<Entry>> {
        self.pack(pack)?.entries(entry.kind()).get(entry.name())
    }

    /// Finds what would keep a creature that had this entry out of a fight.
    ///
    /// It may lean on its own pack and on the bundled ones, so that a pack works wherever it is imported.
    pub(crate) fn check_entry(&self, pack: &str, entry: &Entry) -> std::result::Result<(), Flaw> {
        let others = self.pack(pack).into_iter().flat_map(|pack| pack.all_entries()).cloned();
        check_entry(&Arc::new(entry.clone()), &Vec::from_iter(others))
    }

    /// Stores an entry that was made from `before`, or a new one, and returns it as stored.
    ///
    /// It never takes the place of another. The version before goes to Recently removed.
    pub(crate) fn save_entry(&mut self, pack: &str, before: Option<&Entry>, entry: &Entry) -> Result<PackedEntry> {
        self.check_entry(pack, entry).map_err(|flaw| Error::at(entry.name(), flaw))?;
        let (mut file, mut entry) = (self.pack_file(pack), entry.clone());
        if before.is_none_or(|before| !before.is(&entry)) && file.place_of(&entry).is_some() {
            let cause = format!("\"{}\" has another {} of that name", file.name, entry.kind());
            return Err(Error::at(entry.name(), cause));
        }
        if let Some(before) = before.filter(|&before| *before != entry) {
            self.keep_entry(&file.name, before, Reason::Replaced)?;
            // Creatures name it, so they follow it only if it still answers to the old name.
            let is_in_use = self.own.iter().flat_map(|it| &it.own_entries).any(|carried| carried.is(before));
            if is_in_use && !entry.answers_to(before.name()) {
                entry.aliases_mut().into_iter().for_each(|aliases| aliases.push(before.name().to_owned()));
            }
        }
        file.put(before, &entry);
        let stored = PackedEntry { pack: file.name.clone(), entry: Arc::new(entry) };
        self.update_pack(file).map(|()| stored)
    }

    /// Creatures that use it keep their copies. It goes to Recently removed.
    pub(crate) fn delete_entry(&mut self, pack: &str, entry: &Entry) -> Result<()> {
        let mut file = self.pack_file(pack);
        let Some(place) = file.place_of(entry) else { return Ok(()) };
        self.keep_entry(&file.name, entry, Reason::Deleted)?;
        file.entries.remove(place);
        self.update_pack(file)
    }

    fn keep_entry(&self, pack: &str, entry: &Entry, reason: Reason) -> Result<()> {
        self.removed.keep(&PackedEntry { pack: pack.to_owned(), entry: Arc::new(entry.clone()) }, entry.name(), reason)
    }

    /// Undoes the adding of a pack, so that there is nothing to keep.
    pub(crate) fn take_back_pack(&mut self, name: &str) -> Result<()> {
        self.packs.take_back(name)?;
        self.follow_packs()
    }
}
