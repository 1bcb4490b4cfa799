//! Puts a backup's things back in the data folder.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::backup::SAFETY_COPIES;
use super::import::Haul;
use super::{Backup, FOLDERS, Library};
use crate::error::{Error, Result};
use crate::store::{self, Removed};

impl Backup {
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
