//! A folder of named things, one file each.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::{Reason, Removed, Stored, file_stem, name_key};
use crate::error::{Error, Result};

/// How many to give [`Folder::save_several`].
pub const SAVED_AT_ONCE: usize = 32;

/// An item is found by its [`name_key`]. One that is replaced or deleted goes to Recently removed.
#[derive(Debug)]
pub struct Folder<T> {
    path: PathBuf,
    name_of: fn(&T) -> Cow<str>,
    items: BTreeMap<Key, (PathBuf, Arc<T>)>,
    removed: Removed,
    /// The files that could not be read. They are left as they are.
    pub warnings: Vec<Error>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    name: String,
    /// Format 1 let names differ in their spaces alone, and both of such a pair must stay in reach.
    spelling: String,
}

impl Key {
    fn of(name: &str) -> Self {
        Self { name: name_key(name), spelling: name.trim().to_lowercase() }
    }
}

/// A write that has been checked, and can be done on any thread.
struct Write<T> {
    file: PathBuf,
    old: Option<Arc<T>>,
    new: Arc<T>,
}

impl<T: Stored + PartialEq + Send + Sync> Folder<T> {
    pub fn open(path: PathBuf, name_of: fn(&T) -> Cow<str>, removed: Removed) -> Self {
        let mut files: Vec<_> =
            std::fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
        files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
        let loaded: Vec<_> = match files.len() {
            0..64 => files.iter().map(|file| super::load::<T>(file)).collect(),
            _ => files.par_iter().map(|file| super::load::<T>(file)).collect(),
        };
        let mut folder = Self { path, name_of, items: BTreeMap::new(), removed, warnings: Vec::new() };
        for (file, loaded) in files.into_iter().zip(loaded) {
            match loaded {
                Ok(item) if folder.items.contains_key(&Key::of(&name_of(&item))) => {
                    folder
                        .warnings
                        .push(Error::at(file.display(), format!("another file is named \"{}\" too", name_of(&item))));
                }
                Ok(item) => folder.adopt(file, Arc::new(item)),
                Err(problem) => folder.warnings.push(problem),
            }
        }
        folder
    }

    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.entry(name).map(|(_, item)| item)
    }

    fn entry(&self, name: &str) -> Option<&(PathBuf, Arc<T>)> {
        let key = Key::of(name);
        self.items.get(&key).or_else(|| {
            let first = self.items.range(Key { spelling: String::new(), ..key.clone() }..).next();
            first.filter(|(other, _)| other.name == key.name).map(|(_, entry)| entry)
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.items.values().map(|(_, item)| item)
    }

    /// The files that its items were read from.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.items.values().map(|(file, _)| file.as_path())
    }

    /// Stores an item, and returns the different one of its name that it replaced.
    pub fn save(&mut self, item: Arc<T>) -> Result<Option<Arc<T>>> {
        let _lock = self.lock()?;
        let write = self.prepare(item, &[])?;
        self.carry_out(&write)?;
        Ok(self.finish(write))
    }

    /// Stores an item in place of the one named `before`, whether or not it has kept that name.
    pub fn replace(&mut self, before: &str, item: Arc<T>) -> Result<()> {
        self.check_unchanged(before)?;
        self.save(Arc::clone(&item))?;
        if self.get(before).is_some_and(|old| *old != item) {
            self.take_out(before, Some(Reason::Replaced))
        } else {
            Ok(())
        }
    }

    /// Stores an item that only follows a change made elsewhere, so that the version before is not worth keeping.
    pub fn update(&mut self, item: Arc<T>) -> Result<()> {
        let _lock = self.lock()?;
        let write = self.prepare(item, &[])?;
        super::save(&write.file, &*write.new)?;
        self.finish(write);
        Ok(())
    }

    /// Stores a few dozen items of different names at once, so that they share the wait for the disk.
    pub fn save_several(&mut self, items: &[Arc<T>]) -> Vec<Result<()>> {
        let _lock = match self.lock() {
            Ok(lock) => lock,
            Err(problem) => return vec![Err(problem); items.len()],
        };
        let mut writes = Vec::new();
        for item in items {
            writes.push(self.prepare(Arc::clone(item), &writes));
        }
        let written: Vec<_> = std::thread::scope(|scope| {
            let folder = &*self;
            let start = |write: Result<Write<T>>| {
                scope.spawn(move || write.and_then(|write| folder.carry_out(&write).map(|()| write)))
            };
            let writers: Vec<_> = writes.into_iter().map(start).collect();
            writers
                .into_iter()
                .map(|writer| writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        written.into_iter().map(|outcome| outcome.map(|write| drop(self.finish(write)))).collect()
    }

    /// `promised` are about to be written.
    fn prepare(&mut self, new: Arc<T>, promised: &[Result<Write<T>>]) -> Result<Write<T>> {
        let name = &(self.name_of)(&new).into_owned();
        self.check_unchanged(name)?;
        match self.entry(name).cloned() {
            Some((file, old)) => Ok(Write { file, old: Some(old), new }),
            None => Ok(Write { file: self.free_file(name, promised)?, old: None, new }),
        }
    }

    fn carry_out(&self, write: &Write<T>) -> Result<()> {
        if let Some(old) = write.old.as_ref().filter(|old| **old != write.new) {
            self.removed.keep(&**old, &(self.name_of)(old), Reason::Replaced)?;
        }
        super::save(&write.file, &*write.new)
    }

    /// Returns the different item that was replaced.
    fn finish(&mut self, Write { file, old, new }: Write<T>) -> Option<Arc<T>> {
        old.iter().for_each(|old| self.forget(old));
        self.adopt(file, Arc::clone(&new));
        old.filter(|old| *old != new)
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        self.take_out(name, Some(Reason::Deleted))
    }

    /// Undoes the adding of an item, so that there is nothing to keep.
    #[cfg(any(test, feature = "gui"))]
    pub fn take_back(&mut self, name: &str) -> Result<()> {
        self.take_out(name, None)
    }

    fn take_out(&mut self, name: &str, kept_as: Option<Reason>) -> Result<()> {
        let _lock = self.lock()?;
        self.check_unchanged(name)?;
        if let Some((file, item)) = self.entry(name).cloned() {
            kept_as.map(|reason| self.removed.keep(&*item, &(self.name_of)(&item), reason)).transpose()?;
            super::remove_file(&file)?;
            self.forget(&item);
        }
        Ok(())
    }

    /// Keeps other copies of Augury out between looking at a file and replacing it.
    fn lock(&self) -> Result<File> {
        let file = std::fs::create_dir_all(&self.path).and_then(|()| File::create(self.path.join(".lock")));
        let file = file.map_err(|cause| {
            Error::at(self.path.display(), format!("could not be written to: {}", super::text::plain_cause(&cause)))
        })?;
        // Some network drives have no locks, and saving there is better than not saving.
        let _ = file.lock();
        Ok(file)
    }

    /// Refuses once if the file has changed behind our back, and takes in what it holds now.
    fn check_unchanged(&mut self, name: &str) -> Result<()> {
        let Some((file, known)) = self.entry(name).filter(|(file, _)| file.exists()).cloned() else {
            return Ok(());
        };
        match super::load::<T>(&file) {
            Ok(found) if found == *known => Ok(()),
            found => {
                self.forget(&known);
                found.map(|found| self.adopt(file, Arc::new(found)))?;
                Err(changed_elsewhere(name))
            }
        }
    }

    fn adopt(&mut self, file: PathBuf, item: Arc<T>) {
        self.items.insert(Key::of(&(self.name_of)(&item)), (file, item));
    }

    fn forget(&mut self, item: &T) {
        self.items.remove(&Key::of(&(self.name_of)(item)));
    }

    fn free_file(&mut self, name: &str, promised: &[Result<Write<T>>]) -> Result<PathBuf> {
        let stem = file_stem(name);
        // Names with few Latin letters share a stem, so a hash keeps the search short.
        let hash = name_key(name).bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let others = (0..).map(|nth: u32| format!("{stem}-{:x}", hash.wrapping_add(nth)));
        for stem in std::iter::once(stem.clone()).chain(others) {
            let file = self.path.join(stem + ".json");
            match super::load::<T>(&file) {
                _ if promised.iter().flatten().any(|other| other.file == file) => {}
                _ if !file.exists() => return Ok(file),
                Ok(found) if name_key(&(self.name_of)(&found)) == name_key(name) => {
                    self.adopt(file, Arc::new(found));
                    break;
                }
                _ => {}
            }
        }
        Err(changed_elsewhere(name))
    }
}

fn changed_elsewhere(name: &str) -> Error {
    Error::new(format!(
        "\"{name}\" was changed by another program or another copy of Augury. Try again to replace that version."
    ))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::{Creature, Side};

    fn open(folder: &tempfile::TempDir) -> Folder<Creature> {
        Folder::open(folder.path().to_owned(), Creature::full_name, Removed::in_folder(folder.path()))
    }

    fn creature(name: &str, hp: u32) -> Arc<Creature> {
        Arc::new(Creature { hp, ..Creature::blank(name, Side::Monsters) })
    }

    #[test]
    fn any_name_gets_a_safe_file_of_its_own() {
        let folder = tempfile::tempdir().unwrap();
        let names = ["CON", "com1", "a/b", "a\\b", "a.b", "..", "火", "水", &"x".repeat(200)];
        let mut stored = open(&folder);
        stored.save(creature(names[0], 5)).unwrap();
        assert!(stored.save_several(&names.map(|name| creature(name, 6))).iter().all(Result::is_ok));
        let reopened = open(&folder);
        assert!(names.iter().all(|name| reopened.get(name).is_some_and(|found| found.name == *name)));
        assert_eq!([file_stem("CON"), file_stem("com1"), file_stem("..")], ["named-con", "named-com1", "named"]);
    }

    #[test]
    fn two_copies_never_overwrite_each_other_in_silence() {
        let folder = tempfile::tempdir().unwrap();
        let (mut one, mut other) = (open(&folder), open(&folder));
        one.save(creature("Imp", 1)).unwrap();
        assert!(other.save(creature("Imp", 2)).unwrap_err().to_string().contains("another copy"));
        assert_eq!(open(&folder).get("imp").unwrap().hp, 1);
        other.save(creature("Imp", 2)).unwrap();
        assert!(one.remove("Imp").is_err());
        assert_eq!(one.get("imp").unwrap().hp, 2);
    }

    #[test]
    fn a_damaged_or_newer_file_is_named_and_never_overwritten() {
        let folder = tempfile::tempdir().unwrap();
        let newer = r#"{"augury": 99, "creature": {}}"#;
        std::fs::write(folder.path().join("imp.json"), newer).unwrap();
        let mut stored = open(&folder);
        assert!(stored.warnings[0].to_string().contains("imp.json"));
        stored.save(creature("Imp", 3)).unwrap();
        assert_eq!(std::fs::read_to_string(folder.path().join("imp.json")).unwrap(), newer);
        assert_eq!(open(&folder).get("Imp").unwrap().hp, 3);
    }

    #[test]
    fn what_is_replaced_or_deleted_is_kept() {
        let folder = tempfile::tempdir().unwrap();
        let mut stored = open(&folder);
        stored.save(creature("Imp", 1)).unwrap();
        stored.save(creature("Imp", 1)).unwrap();
        stored.save_several(&[creature("Imp", 2)]);
        stored.replace("Imp", creature("Quasit", 3)).unwrap();
        stored.remove("Quasit").unwrap();
        let kept = stored.removed.entries().into_iter().map(|it| (it.load::<Creature>().unwrap().hp, it.header.reason));
        assert_eq!(Vec::from_iter(kept), [(3, Reason::Deleted), (2, Reason::Replaced), (1, Reason::Replaced)]);
        assert_eq!(open(&folder).iter().count(), 0);
    }

    #[test]
    fn stored_names_that_differ_only_in_their_spaces_both_open() {
        let folder = tempfile::tempdir().unwrap();
        for (name, hp) in [("Bog Rat", 1), ("Bog\u{a0}Rat", 2)] {
            crate::store::save(&folder.path().join(format!("{hp}.json")), &*creature(name, hp)).unwrap();
        }
        let stored = open(&folder);
        assert_eq!(["bog rat", "bog\u{a0}rat", "bog  rat"].map(|name| stored.get(name).unwrap().hp), [1, 2, 1]);
    }
}
