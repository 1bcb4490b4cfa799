//! Keeps two running copies of Augury from writing one file.

use std::fs::File;
use std::path::Path;

/// Keeps other copies of Augury off a file until it is dropped.
pub struct Claim {
    _lock: Option<File>,
}

/// `None` if another process has the file.
pub fn claim(path: &Path) -> Option<Claim> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let lock = path.with_file_name(format!(".{name}.lock"));
    let folder = lock.parent().filter(|folder| !folder.as_os_str().is_empty());
    // Where no lock can be made, nothing can be saved either, and saving will say so.
    let file = folder.map_or(Ok(()), std::fs::create_dir_all).and_then(|()| File::create(&lock)).ok();
    let is_taken = file.as_ref().is_some_and(|file| matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock)));
    (!is_taken).then_some(Claim { _lock: file })
}
