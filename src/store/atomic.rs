//! Saving by way of a temporary file, and clearing those that a killed save left.

use std::collections::BTreeSet;
use std::fs::DirEntry;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::text::plain_cause;
use crate::error::{Error, Result};

const PREFIX: &str = ".saving-";
const RANDOM_CHARACTERS: usize = 6;
/// A younger file may be one that another copy of Augury is writing now.
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

/// Leaves the old file or the new one, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    let write = || {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        std::fs::create_dir_all(folder)?;
        clear_leftovers(folder);
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and the user's files should be as their others are.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut file = builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).tempfile_in(folder)?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|cause| not_saved(path, &cause))
}

pub fn not_saved(path: &Path, cause: &std::io::Error) -> Error {
    Error::at(path.display(), format!("could not be saved: {}", plain_cause(cause)))
}

/// Looks at each folder once in a run, since an import saves thousands of files in one.
fn clear_leftovers(folder: &Path) {
    static CLEARED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if CLEARED.lock().is_ok_and(|mut cleared| cleared.insert(folder.to_owned())) {
        for leftover in std::fs::read_dir(folder).into_iter().flatten().flatten().filter(is_leftover) {
            // One that stays does no harm.
            let _ = std::fs::remove_file(leftover.path());
        }
    }
}

fn is_leftover(entry: &DirEntry) -> bool {
    let is_random = |rest: &str| rest.len() == RANDOM_CHARACTERS && rest.bytes().all(|it| it.is_ascii_alphanumeric());
    let age = || entry.metadata().ok()?.modified().ok()?.elapsed().ok();
    entry.file_name().to_str().and_then(|name| name.strip_prefix(PREFIX)).is_some_and(is_random)
        && age().is_some_and(|age| age > ABANDONED_AFTER)
}

#[cfg(test)]
mod tests {
    use std::fs::File;
    use std::time::SystemTime;

    use super::*;

    #[test]
    fn saving_clears_what_a_killed_save_left_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let (old, now) = (SystemTime::now() - 2 * ABANDONED_AFTER, SystemTime::now());
        let files = [(".saving-a1B2c3", old), (".saving-d4E5f6", now), (".saving-throws.txt", old), ("imp.json", old)];
        for (name, modified) in files {
            File::create(folder.path().join(name)).unwrap().set_modified(modified).unwrap();
        }
        write_atomically(&folder.path().join("new.json"), b"{}").unwrap();
        assert_eq!(files.map(|(name, _)| folder.path().join(name).exists()), [false, true, true, true]);
    }
}
