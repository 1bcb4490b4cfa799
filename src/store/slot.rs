//! A file that one running copy of Augury has to itself.

use std::marker::PhantomData;
use std::path::{Path, PathBuf};

use super::{Claim, Stored, claim};
use crate::error::{Error, Result};

const SPARES: u32 = 50;

/// Where the window keeps something that it saves without being asked.
///
/// If the usual file is in use by another copy, damaged or newer, it is left alone and a numbered
/// one stands in.
pub struct Slot<T> {
    path: PathBuf,
    _claim: Option<Claim>,
    content: PhantomData<T>,
}

/// `stem.json`, and then its numbered stand-ins.
pub fn candidates(folder: &Path, stem: &str) -> impl Iterator<Item = PathBuf> {
    let stems = std::iter::once(stem.to_owned()).chain((2..SPARES).map(move |nth| format!("{stem}-{nth}")));
    stems.map(move |stem| folder.join(format!("{stem}.json")))
}

/// The stand-ins for `stem.json` that no window has open, claimed: what second windows left behind.
pub fn abandoned(folder: &Path, stem: &str) -> impl Iterator<Item = (PathBuf, Claim)> {
    let existing = candidates(folder, stem).skip(1).filter(|path| path.exists());
    existing.filter_map(|path| claim(&path).map(|claim| (path, claim)))
}

impl<T: Stored> Slot<T> {
    pub fn open(folder: &Path, stem: &str, warnings: &mut Vec<Error>) -> (Self, Option<T>) {
        let mut borrowed = None;
        let mut last = PathBuf::new();
        for path in candidates(folder, stem) {
            let found = path.exists().then(|| super::load::<T>(&path)).transpose();
            match (claim(&path), found) {
                (claim @ Some(_), Ok(found)) => {
                    return (Self { path, _claim: claim, content: PhantomData }, found.or(borrowed));
                }
                (None, Ok(found)) => borrowed = borrowed.or(found),
                (_, Err(problem)) => warnings.push(problem),
            }
            last = path;
        }
        (Self { path: last.with_extension("spare.json"), _claim: None, content: PhantomData }, borrowed)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&self, value: &T) -> Result<()> {
        super::save(&self.path, value)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Encounter;

    fn open(folder: &Path) -> (Slot<Encounter>, Option<String>, usize) {
        let mut warnings = Vec::new();
        let (slot, found) = Slot::<Encounter>::open(folder, "open", &mut warnings);
        (slot, found.map(|encounter| encounter.name), warnings.len())
    }

    #[test]
    fn a_second_copy_starts_from_the_firsts_work_and_saves_beside_it() {
        let folder = tempfile::tempdir().unwrap();
        let (first, ..) = open(folder.path());
        first.save(&Encounter::new("first")).unwrap();
        let (second, found, _) = open(folder.path());
        assert_eq!(found.as_deref(), Some("first"));
        second.save(&Encounter::new("second")).unwrap();
        assert_eq!(super::super::load::<Encounter>(&first.path).unwrap().name, "first");
    }

    #[test]
    fn a_damaged_file_is_reported_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("open.json"), "{").unwrap();
        let (slot, found, warnings) = open(folder.path());
        slot.save(&Encounter::new("fresh")).unwrap();
        assert_eq!((found, warnings), (None, 1));
        assert_eq!(std::fs::read_to_string(folder.path().join("open.json")).unwrap(), "{");
    }
}
