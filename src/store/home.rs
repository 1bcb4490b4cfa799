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
    pub(super) usual: PathBuf,
    pub(super) folder: PathBuf,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Pointer {
    pub folder: PathBuf,
}

impl Stored for Pointer {
    const KIND: &'static str = "home";
}

impl Home {
    /// As [`Self::locate`], but a folder that is missing is an error, not the start of an empty library.
    pub fn find() -> Result<Self> {
        let home = Self::locate()?;
        if home.is_missing() {
            let pointer = home.usual.join(POINTER);
            let remedy = format!("connect its drive, or delete {} to go back to the old folder", pointer.display());
            return Err(Error::at(home.folder.display(), format!("your data folder is missing; {remedy}")));
        }
        Ok(home)
    }

    /// The folder named by `AUGURY_HOME`, or else the system's place for application data.
    pub fn locate() -> Result<Self> {
        let named = std::env::var_os(VARIABLE).filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let usual = named.or_else(|| Some(directories::ProjectDirs::from("", "", "Augury")?.data_dir().to_owned()));
        Self::following_pointer(usual.ok_or_else(|| Error::new(format!("there is no home folder; set {VARIABLE}")))?)
    }

    pub fn following_pointer(usual: PathBuf) -> Result<Self> {
        let pointer = usual.join(POINTER);
        let folder = if pointer.exists() { super::load::<Pointer>(&pointer)?.folder } else { usual.clone() };
        Ok(Self { usual, folder })
    }

    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// Whether the data was moved to a folder that is not there now. An unplugged drive may leave an empty one.
    pub fn is_missing(&self) -> bool {
        self.folder != self.usual && is_empty(&self.folder)
    }
}

pub(super) fn is_empty(folder: &Path) -> bool {
    std::fs::read_dir(folder).into_iter().flatten().next().is_none()
}
