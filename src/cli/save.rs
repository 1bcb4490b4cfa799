//! `--save` and `--force`.

use std::path::{Path, PathBuf};

use crate::core::model::Encounter;
use crate::error::Result;
use crate::library::Library;
use crate::store::{self, Stored};

/// Each command words the help of `save` for what it writes.
#[derive(clap::Args)]
pub struct Save {
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file of another kind
    #[arg(long, requires = "save")]
    force: bool,
}

impl Save {
    /// Where to write a `T`, if anywhere. Call it before the long work, so that a refusal comes at once.
    pub fn path_for<T: Stored>(&self) -> Result<Option<&Path>> {
        if let Some(path) = self.save.as_ref().filter(|_| !self.force) {
            store::check_replaceable(path, T::KIND)?;
        }
        Ok(self.save.as_deref())
    }
}

pub fn encounter(path: &Path, encounter: &Encounter, library: &Library) -> Result<()> {
    library.removed.replace_file(path, library.encounter_file(encounter).as_bytes())
}
