//! Versioned JSON files, read with care and saved atomically.
//!
//! A stored file is `{"augury": VERSION, KIND: {…}}`. One from a newer version is never overwritten.

mod folder;
mod home;
mod json;
mod slot;
mod text;

use std::io::Write;
use std::path::Path;

pub use folder::{Folder, file_stem};
pub use home::{Home, POINTER};
pub use json::{Stored, from_json, kind_of, parse_json, to_json};
pub use slot::{Claim, Slot, candidates, claim};
pub use text::{decode, read_bytes, read_limited, read_text};

use crate::error::{Error, Result};

pub fn load<T: Stored>(path: &Path) -> Result<T> {
    from_json(&read_text(path)?).map_err(|cause| Error::at(path.display(), cause))
}

pub fn save<T: Stored>(path: &Path, value: &T) -> Result<()> {
    write_atomically(path, to_json(value).as_bytes())
}

/// Leaves the old file or the new one, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and the user's files should be as their others are.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(".saving-").tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| not_saved(path, &cause))
}

pub fn not_saved(path: &Path, cause: &std::io::Error) -> Error {
    Error::at(path.display(), format!("could not be saved: {}", text::plain_cause(cause)))
}
