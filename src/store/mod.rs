//! Versioned JSON files, read with care and saved atomically.
//!
//! A stored file is `{"augury": VERSION, KIND: {…}}`. One from a newer version is never overwritten.
//! Whatever is replaced or deleted goes to [`Removed`] first.

mod atomic;
mod folder;
mod home;
mod json;
mod kind;
mod names;
mod relocate;
mod removed;
mod replacing;
mod slot;
mod text;

use std::path::Path;

use walkdir::{DirEntry, WalkDir};

pub use atomic::{not_saved, remove_file, write_atomically};
pub use folder::{Folder, SAVED_AT_ONCE};
pub use home::{Home, POINTER};
pub use json::{Stored, VERSION, entry_from_json, from_json, from_value, is_an_entry, kind_of, parse_json, to_json};
pub use kind::{BACKUP, GAME, is_backup};
pub use names::{file_stem, name_key};
pub use removed::{Content, Entry, Reason, Removed};
pub use replacing::check_replaceable;
pub use slot::{Claim, Slot, abandoned, candidates, claim};
pub use text::{decode, not_read, read_bytes, read_limited, read_text};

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
