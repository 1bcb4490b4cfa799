//! Where the user's data lives.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::Stored;
use crate::error::{Error, Result};

const VARIABLE: &str = "AUGURY_HOME";
pub const POINTER: &str = "moved-to.json";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Home {
    /// Where Augury looks first. It may hold only a pointer to `folder`.
    usual: PathBuf,
    folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
struct Pointer {
    folder: PathBuf,
}

impl Stored for Pointer {
    const KIND: &'static str = "home";
}

impl Home {
    /// The folder named by `AUGURY_HOME`, or else the system's place for application data.
    pub fn find() -> Result<Self> {
        let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = named.or_else(|| Some(directories::ProjectDirs::from("", "", "Augury")?.data_dir().to_owned()));
        Self::following_pointer(usual.ok_or_else(|| Error::new(format!("there is no home folder; set {VARIABLE}")))?)
    }

    pub fn following_pointer(usual: PathBuf) -> Result<Self> {
        let pointer = usual.join(POINTER);
        let folder = if pointer.exists() { super::load::<Pointer>(&pointer)?.folder } else { usual.clone() };
        Ok(Self { usual, folder })
    }

    /// It stays the same when the data moves.
    pub fn usual(&self) -> &Path {
        &self.usual
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Keeps the data in `folder` from now on. Files that it lacks are copied there; none is deleted.
    #[cfg(feature = "gui")]
    pub fn move_to(&mut self, folder: &Path) -> Result<()> {
        let failed = |cause: &dyn std::fmt::Display| Error::at(folder.display(), cause);
        let folder = std::path::absolute(folder).map_err(|cause| failed(&cause))?;
        let files = walkdir::WalkDir::new(&self.folder)
            .into_iter()
            .filter_entry(|entry| entry.depth() == 0 || entry.path() != folder);
        let files: Vec<_> =
            files.flatten().filter(|entry| entry.file_type().is_file() && entry.file_name() != POINTER).collect();
        std::fs::create_dir_all(&folder).map_err(|cause| failed(&super::text::plain_cause(&cause)))?;
        for file in files {
            let copy = folder.join(file.path().strip_prefix(&self.folder).map_err(|cause| failed(&cause))?);
            if !copy.exists() {
                super::write_atomically(&copy, &std::fs::read(file.path()).map_err(|cause| failed(&cause))?)?;
            }
        }
        super::save(&self.usual.join(POINTER), &Pointer { folder: folder.clone() })?;
        self.folder = folder;
        Ok(())
    }
}
