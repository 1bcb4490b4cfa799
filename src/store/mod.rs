//! Versioned JSON files, read with care and saved atomically.
//!
//! A stored file is `{"augury": VERSION, KIND: {…}}`. One from a newer version is never overwritten.
//! Whatever is replaced or deleted goes to [`Removed`] first.

mod atomic;
mod claim;
mod folder;
mod home;
mod json;
mod kind;
mod names;
#[cfg(any(test, feature = "gui"))]
mod relocate;
mod removed;
mod replacing;
#[cfg(any(test, feature = "gui"))]
mod slot;
mod text;

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

pub use atomic::{not_saved, remove_file, write_atomically};
pub use claim::{Claim, claim};
pub use folder::{Folder, SAVED_AT_ONCE};
pub use home::Home;
pub use json::{Stored, VERSION, entry_from_json, from_json, from_value, is_an_entry, kind_of, parse_json, to_json};
pub use kind::{BACKUP, GAME, is_backup};
pub use names::{file_stem, name_key};
pub use removed::{Reason, Removed};
pub use replacing::check_replaceable;
pub use text::{decode, read_bytes, read_limited, read_text};
#[cfg(any(test, feature = "gui"))]
pub use {
    home::POINTER,
    removed::{Content, Entry},
    slot::{Slot, abandoned, candidates},
    text::not_read,
};

use crate::error::{Error, Result};

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    from_json(&read_text(path)?).map_err(|cause| Error::at(path.display(), cause))
}

pub fn save<T: Stored>(path: &Path, value: &T) -> Result<()> {
    write_atomically(path, to_json(value).as_bytes())
}

/// What is in a folder and below, by name, without whatever begins with a dot.
pub fn visible_entries(walk: WalkDir) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let is_visible = |entry: &DirEntry| entry.depth() == 0 || !entry.file_name().to_string_lossy().starts_with('.');
    walk.sort_by_file_name().into_iter().filter_entry(is_visible)
}
