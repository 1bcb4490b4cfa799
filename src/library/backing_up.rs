//! Makes a backup of the data folder, and puts one back.

use std::collections::HashSet;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use walkdir::WalkDir;

use super::import::Haul;
use super::{Backup, FOLDERS, Library};
use crate::error::{Error, Result};
use crate::store::{self, Removed};

const SAFETY_COPIES: &str = "backups";
const NOT_BACKED_UP: [&str; 3] = [SAFETY_COPIES, Removed::FOLDER, store::POINTER];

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

    fn take_files(&mut self) -> std::result::Result<Vec<(PathBuf, Vec<u8>)>, String> {
        let texts = std::mem::take(&mut self.files).into_iter().map(|(name, text)| (name, Ok(text.into_bytes())));
        let others = std::mem::take(&mut self.binary_files).into_iter();
        let check = |(name, bytes): (String, std::result::Result<_, base64::DecodeError>)| match bytes {
            _ if !is_backed_up(Path::new(&name)) => Err(format!("files: \"{name}\" is not a place in the data folder")),
            Ok(bytes) => Ok((name.into(), bytes)),
            Err(_) => Err(format!("binary_files: \"{name}\" is not in Base64")),
        };
        texts.chain(others.map(|(name, text)| (name, BASE64_STANDARD.decode(text)))).map(check).collect()
    }

    /// Puts a backup's things in place of those of the same name, and leaves the rest.
    /// Returns where a backup of how things stood before was saved.
    pub fn restore(file: &Path, folder: &Path) -> Result<PathBuf> {
        let mut backup: Self = store::load(file)?;
        let files = backup.take_files().map_err(|cause| Error::at(file.display(), cause))?;
        let numbered = |nth: u32| folder.join(SAFETY_COPIES).join(format!("before-restore-{nth}.json"));
        let before = (1..).map(numbered).find(|path| !path.exists()).unwrap_or_default();
        store::save(&before, &Self::of(folder).0)?;
        let removed = Removed::in_folder(folder);
        for (place, bytes) in files {
            // A creature that was damaged then must not take the place of a sound one.
            let is_in_library = FOLDERS.iter().any(|name| place.starts_with(name));
            if !(is_in_library && folder.join(&place).exists()) {
                removed.replace_file(&folder.join(place), &bytes)?;
            }
        }
        let mut haul = Haul::default();
        haul.take_backup(backup, file);
        Library::in_folder(folder).restore(haul).map_err(|cause| Error::at("Not everything was restored", cause))?;
        Ok(before)
    }
}

impl Library {
    /// Unlike an import, this keeps identities, so that links hold. It stores all that it can before it fails.
    pub(crate) fn restore(&mut self, haul: Haul) -> Result<()> {
        let mut outcomes = Vec::from_iter(haul.skipped.iter().map(|it| Err(Error::at(&it.name, &it.reason))));
        outcomes.extend(haul.packs.into_iter().map(|pack| self.save_pack(pack)));
        for creature in &haul.creatures {
            let renamed = self.own_version(creature).filter(|own| own.full_name() != creature.full_name()).cloned();
            outcomes.extend(renamed.map(|own| self.own.replace(&own.full_name(), Arc::clone(creature))));
        }
        for batch in haul.creatures.chunks(store::SAVED_AT_ONCE) {
            outcomes.extend(self.own.save_several(batch));
        }
        outcomes.extend(haul.parties.into_iter().map(|party| self.parties.save(party).map(drop)));
        outcomes.extend(haul.encounters.into_iter().map(|encounter| self.encounters.save(encounter).map(drop)));
        outcomes.into_iter().collect()
    }
}

fn is_backed_up(place: &Path) -> bool {
    let is_plain =
        |part: Component| matches!(part, Component::Normal(name) if !name.to_string_lossy().starts_with('.'));
    place.components().all(is_plain)
        && place.iter().next().is_some_and(|first| !NOT_BACKED_UP.iter().any(|it| first.eq_ignore_ascii_case(it)))
}
