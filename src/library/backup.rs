//! Everything in the data folder, as one file.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::import::{Clash, Haul};
use super::{Library, Party};
use crate::core::model::{Creature, Encounter};
use crate::error::{Error, Result};
use crate::store::{self, Stored};

const SAFETY_COPIES: &str = "backups";
/// These are not among a backup's other files.
const APART: [&str; 5] = ["creatures", "parties", "encounters", SAFETY_COPIES, store::POINTER];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backup {
    pub creatures: Vec<Arc<Creature>>,
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Arc<Encounter>>,
    /// The text of every other file in the data folder, by its path there.
    pub files: BTreeMap<String, String>,
}

impl Stored for Backup {
    const KIND: &'static str = "backup";
}

impl Backup {
    pub fn of(folder: &Path) -> Self {
        let library = Library::in_folder(folder);
        let files = walkdir::WalkDir::new(folder).into_iter().flatten().filter_map(|entry| {
            let path = entry.path().strip_prefix(folder).ok().filter(|path| is_other_file(path))?;
            let name = path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
            Some((name, store::read_text(entry.path()).ok()?))
        });
        Self {
            creatures: library.own.iter().cloned().collect(),
            parties: library.parties.iter().cloned().collect(),
            encounters: library.encounters.iter().cloned().collect(),
            files: files.collect(),
        }
    }

    /// Puts a backup's things in place of those of the same name, and leaves the rest.
    /// Returns where a backup of how things stood before was saved.
    pub fn restore(file: &Path, folder: &Path) -> Result<PathBuf> {
        let mut backup: Self = store::load(file)?;
        if let Some(stray) = backup.files.keys().find(|name| !is_other_file(Path::new(name))) {
            return Err(Error::at(file.display(), format!("files: \"{stray}\" is not a place in the data folder")));
        }
        let numbered = |nth: u32| folder.join(SAFETY_COPIES).join(format!("before-restore-{nth}.json"));
        let before = (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default();
        store::save(&before, &Self::of(folder))?;
        for (name, text) in std::mem::take(&mut backup.files) {
            store::write_atomically(&folder.join(name), text.as_bytes())?;
        }
        let mut haul = Haul::default();
        haul.take_backup(backup, file);
        match Library::in_folder(folder).import(haul, Clash::Replace, &|_| true).skipped.first() {
            Some(skipped) => {
                Err(Error::new(format!("Not everything was restored. {}: {}", skipped.name, skipped.reason)))
            }
            None => Ok(before),
        }
    }
}

fn is_other_file(path: &Path) -> bool {
    let is_plain =
        |part: Component| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    path.components().all(is_plain)
        && path.iter().next().is_some_and(|first| !APART.iter().any(|apart| first.eq_ignore_ascii_case(apart)))
}
