//! Saving by way of a temporary file, and clearing those that a killed save left.

use std::collections::BTreeSet;
use std::fs::{DirEntry, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use super::text::plain_cause;
use crate::error::{Error, Result};

const PREFIX: &str = ".saving-";
const RANDOM_CHARACTERS: usize = 6;
/// As many as Linux follows.
const MOST_LINKS: usize = 40;
/// A younger file may be one that another copy of Augury is writing now.
const ABANDONED_AFTER: Duration = Duration::from_hours(1);

/// Leaves the old file or the new one, whatever happens meanwhile.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<()> {
    write_with(path, |file| file.write_all(bytes))
}

/// A symbolic link stays, and its target is replaced. A file that is replaced keeps its permissions.
pub(super) fn write_with(path: &Path, fill: impl FnOnce(&mut File) -> io::Result<()>) -> Result<()> {
    let write = || {
        let target = link_target(path)?;
        let old = target.metadata().ok();
        if old.as_ref().is_some_and(|old| !old.is_file()) {
            return Err(io::Error::other("it is a folder or a device, not a file"));
        }
        let folder = folder_of(&target);
        std::fs::create_dir_all(folder)?;
        clear_leftovers(folder);
        let mut builder = tempfile::Builder::new();
        // A temporary file is private by default, and a new file should be as the user's others are.
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(if old.is_some() { 0o600 } else { 0o666 }));
        let mut file = builder.prefix(PREFIX).rand_bytes(RANDOM_CHARACTERS).tempfile_in(folder)?;
        fill(file.as_file_mut())?;
        if let Some(old) = old {
            // A memory stick has no permissions to set.
            let _ = file.as_file().set_permissions(old.permissions());
        }
        file.as_file().sync_all()?;
        file.persist(&target)?;
        sync_folder(folder);
        Ok(())
    };
    write().map_err(|cause| not_saved(path, &cause))
}

/// A file that is gone already is no error.
pub fn remove_file(path: &Path) -> Result<()> {
    match std::fs::remove_file(path) {
        Err(cause) if cause.kind() != io::ErrorKind::NotFound => {
            Err(Error::at(path.display(), format!("could not be deleted: {}", plain_cause(&cause))))
        }
        _ => Ok(()),
    }
}

pub fn not_saved(path: &Path, cause: &io::Error) -> Error {
    Error::at(path.display(), format!("could not be saved: {}", plain_cause(cause)))
}

/// Unlike `canonicalize`, this follows a link to a file that is yet to be made.
fn link_target(path: &Path) -> io::Result<PathBuf> {
    let hops = std::iter::successors(Some(path.to_owned()), |link| Some(folder_of(link).join(link.read_link().ok()?)));
    hops.take(MOST_LINKS).find(|path| !path.is_symlink()).ok_or_else(|| io::Error::other("its links go in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Makes a rename outlast a power cut. Windows and some network drives cannot, and the file is saved all the same.
fn sync_folder(folder: &Path) {
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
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

    #[cfg(unix)]
    #[test]
    fn saving_goes_through_a_link_and_keeps_a_private_file_private() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let [link, real, circle] = ["link.json", "real.json", "circle.json"].map(|name| folder.path().join(name));
        symlink("real.json", &link).unwrap();
        write_atomically(&link, b"first").unwrap();
        std::fs::set_permissions(&real, PermissionsExt::from_mode(0o640)).unwrap();
        write_atomically(&link, b"second").unwrap();
        assert!(link.is_symlink());
        assert_eq!(std::fs::read(&real).unwrap(), b"second");
        assert_eq!(real.metadata().unwrap().permissions().mode() & 0o777, 0o640);
        symlink("circle.json", &circle).unwrap();
        assert!(write_atomically(&circle, b"").unwrap_err().to_string().contains("circle"));
    }
}
