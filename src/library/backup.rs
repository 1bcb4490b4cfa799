//! Everything in the data folder, as one file.

use std::collections::{BTreeMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::{Library, Party};
use crate::core::model::{Creature, Encounter, is_default};
use crate::error::{Error, Result};
use crate::store::{self, Removed, Stored};

pub(super) const SAFETY_COPIES: &str = "backups";
const NOT_BACKED_UP: [&str; 3] = [SAFETY_COPIES, Removed::FOLDER, store::POINTER];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backup {
    pub creatures: Vec<Arc<Creature>>,
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Arc<Encounter>>,
    /// Every other file in the data folder, damaged ones included, by its path there.
    pub files: BTreeMap<String, String>,
    /// Those that are not UTF-8, in Base64.
    #[serde(skip_serializing_if = "is_default")]
    pub binary_files: BTreeMap<String, String>,
}

impl Stored for Backup {
    const KIND: &'static str = store::BACKUP;
}

impl Backup {
    /// Also returns what the system would not let it read.
    pub fn of(folder: &Path) -> (Self, Vec<Error>) {
        let library = Library::in_folder(folder);
        let loaded: HashSet<_> =
            library.own.files().chain(library.parties.files()).chain(library.encounters.files()).collect();
        let mut backup = Self {
            creatures: library.own.iter().cloned().collect(),
            parties: library.parties.iter().cloned().collect(),
            encounters: library.encounters.iter().cloned().collect(),
            ..Self::default()
        };
        let mut left_out = Vec::new();
        for entry in store::visible_entries(WalkDir::new(folder).follow_links(true)) {
            left_out.extend(match entry {
                Ok(entry) if !entry.file_type().is_file() || loaded.contains(entry.path()) => None,
                Ok(entry) => backup.add_file(folder, entry.path()).err(),
                Err(problem) => {
                    let path = problem.path().unwrap_or(folder).to_owned();
                    Some(store::not_read(&path, &problem.into()))
                }
            });
        }
        (backup, left_out)
    }

    fn add_file(&mut self, folder: &Path, path: &Path) -> Result<()> {
        let Some(place) = path.strip_prefix(folder).ok().filter(|place| is_backed_up(place)) else { return Ok(()) };
        // An earlier backup that was saved here would double the size of each later one.
        if store::is_backup(path) {
            return Ok(());
        }
        let name = place.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        match String::from_utf8(std::fs::read(path).map_err(|cause| store::not_read(path, &cause))?) {
            Ok(text) => self.files.insert(name, text),
            Err(binary) => self.binary_files.insert(name, BASE64_STANDARD.encode(binary.as_bytes())),
        };
        Ok(())
    }

    pub(super) fn take_files(&mut self) -> std::result::Result<Vec<(PathBuf, Vec<u8>)>, String> {
        let texts = std::mem::take(&mut self.files).into_iter().map(|(name, text)| (name, Ok(text.into_bytes())));
        let others = std::mem::take(&mut self.binary_files).into_iter();
        let check = |(name, bytes): (String, std::result::Result<_, base64::DecodeError>)| match bytes {
            _ if !is_backed_up(Path::new(&name)) => Err(format!("files: \"{name}\" is not a place in the data folder")),
            Ok(bytes) => Ok((name.into(), bytes)),
            Err(_) => Err(format!("binary_files: \"{name}\" is not in Base64")),
        };
        texts.chain(others.map(|(name, text)| (name, BASE64_STANDARD.decode(text)))).map(check).collect()
    }
}

fn is_backed_up(place: &Path) -> bool {
    let is_plain =
        |part: Component| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    place.components().all(is_plain)
        && place.iter().next().is_some_and(|first| !NOT_BACKED_UP.iter().any(|it| first.eq_ignore_ascii_case(it)))
}
