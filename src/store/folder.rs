//! A folder of named things, one file each.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;
use std::sync::Arc;

use rayon::prelude::*;

use super::Stored;
use crate::error::{Error, Result};

const MAX_STEM: usize = 48;

/// Names are told apart without regard to letter case and outer spaces.
#[derive(Debug)]
pub struct Folder<T> {
    path: PathBuf,
    name_of: fn(&T) -> &str,
    items: BTreeMap<String, (PathBuf, Arc<T>)>,
    /// The files that could not be read. They are left as they are.
    pub warnings: Vec<Error>,
}

fn key(name: &str) -> String {
    name.trim().to_lowercase()
}

/// A name as part of a file name that every system accepts.
pub fn file_stem(name: &str) -> String {
    const RESERVED: [&str; 6] = ["con", "prn", "aux", "nul", "com", "lpt"];
    let lower = name.to_lowercase();
    let words: Vec<_> = lower.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut stem = words.join("-");
    stem.truncate(MAX_STEM);
    if stem.is_empty() || RESERVED.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit())) {
        stem.insert_str(0, "named-");
    }
    stem.trim_end_matches('-').to_owned()
}

impl<T: Stored + PartialEq + Send + Sync> Folder<T> {
    pub fn open(path: PathBuf, name_of: fn(&T) -> &str) -> Self {
        let mut files: Vec<_> =
            std::fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
        files.retain(|file| file.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")));
        files.sort_by_key(|file| (file.as_os_str().len(), file.clone()));
        let loaded: Vec<_> = match files.len() {
            0..64 => files.iter().map(|file| super::load::<T>(file)).collect(),
            _ => files.par_iter().map(|file| super::load::<T>(file)).collect(),
        };
        let mut folder = Self { path, name_of, items: BTreeMap::new(), warnings: Vec::new() };
        for (file, loaded) in files.into_iter().zip(loaded) {
            match loaded {
                Ok(item) if folder.get(name_of(&item)).is_some() => {
                    folder
                        .warnings
                        .push(Error::at(file.display(), format!("another file is named \"{}\" too", name_of(&item))));
                }
                Ok(item) => drop(folder.items.insert(key(name_of(&item)), (file, Arc::new(item)))),
                Err(problem) => folder.warnings.push(problem),
            }
        }
        folder
    }

    pub fn get(&self, name: &str) -> Option<&Arc<T>> {
        self.items.get(&key(name)).map(|(_, item)| item)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<T>> {
        self.items.values().map(|(_, item)| item)
    }

    /// Stores an item, and returns the different one of its name that it replaced.
    pub fn save(&mut self, item: Arc<T>) -> Result<Option<Arc<T>>> {
        let _lock = self.lock()?;
        let file = self.file_for(&item, &[])?;
        super::save(&file, &*item)?;
        let name = key((self.name_of)(&item));
        Ok(self.items.insert(name, (file, Arc::clone(&item))).map(|(_, old)| old).filter(|old| *old != item))
    }

    /// Stores a few dozen items of different names at once, so that they share the wait for the disk.
    pub fn save_several(&mut self, items: &[Arc<T>]) -> Vec<Result<()>> {
        let _lock = match self.lock() {
            Ok(lock) => lock,
            Err(problem) => return vec![Err(problem); items.len()],
        };
        let mut files = Vec::new();
        for item in items {
            files.push(self.file_for(item, &files));
        }
        let written: Vec<_> = std::thread::scope(|scope| {
            let write = |(file, item): (Result<PathBuf>, &Arc<T>)| {
                let item = Arc::clone(item);
                scope.spawn(move || file.and_then(|file| super::save(&file, &*item).map(|()| (file, item))))
            };
            let writers: Vec<_> = files.into_iter().zip(items).map(write).collect();
            writers
                .into_iter()
                .map(|writer| writer.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                .collect()
        });
        let mut keep =
            |(file, item): (PathBuf, Arc<T>)| _ = self.items.insert(key((self.name_of)(&item)), (file, item));
        written.into_iter().map(|outcome| outcome.map(&mut keep)).collect()
    }

    /// `promised` are files that are about to be written.
    fn file_for(&mut self, item: &T, promised: &[Result<PathBuf>]) -> Result<PathBuf> {
        let name = (self.name_of)(item);
        self.check_unchanged(name)?;
        match self.items.get(&key(name)) {
            Some((file, _)) => Ok(file.clone()),
            None => self.free_file(name, promised),
        }
    }

    pub fn remove(&mut self, name: &str) -> Result<()> {
        let _lock = self.lock()?;
        self.check_unchanged(name)?;
        if let Some((file, _)) = self.items.get(&key(name)).filter(|(file, _)| file.exists()) {
            std::fs::remove_file(file).map_err(|cause| Error::at(file.display(), super::text::plain_cause(&cause)))?;
        }
        self.items.remove(&key(name));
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
        let Some((file, known)) = self.items.get(&key(name)).filter(|(file, _)| file.exists()).cloned() else {
            return Ok(());
        };
        match super::load::<T>(&file) {
            Ok(found) if found == *known => Ok(()),
            found => {
                self.items.remove(&key(name));
                found.map(|found| self.adopt(file, found))?;
                Err(changed_elsewhere(name))
            }
        }
    }

    fn adopt(&mut self, file: PathBuf, item: T) {
        self.items.insert(key((self.name_of)(&item)), (file, Arc::new(item)));
    }

    fn free_file(&mut self, name: &str, promised: &[Result<PathBuf>]) -> Result<PathBuf> {
        let stem = file_stem(name);
        // Names with few Latin letters share a stem, so a hash keeps the search short.
        let hash = key(name).bytes().fold(0_u32, |hash, byte| hash.wrapping_mul(31).wrapping_add(byte.into()));
        let others = (0..).map(|nth: u32| format!("{stem}-{:x}", hash.wrapping_add(nth)));
        for stem in std::iter::once(stem.clone()).chain(others) {
            let file = self.path.join(stem + ".json");
            match super::load::<T>(&file) {
                _ if promised.iter().flatten().any(|other| *other == file) => {}
                _ if !file.exists() => return Ok(file),
                Ok(found) if key((self.name_of)(&found)) == key(name) => {
                    self.adopt(file, found);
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
        Folder::open(folder.path().to_owned(), Creature::name)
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
}
