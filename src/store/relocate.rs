//! Moves the data to another folder.

use std::io::Write;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::atomic::{not_saved, remove_file, write_with};
use super::home::{Home, POINTER, Pointer, is_empty};
use super::text::not_read;
use super::{Reason, Removed, visible_entries};
use crate::error::{Error, Result};

/// Augury deletes files only in these. The folder around them may hold anything of the user's.
const COLLECTIONS: [&str; 4] = ["creatures", "parties", "encounters", "tables"];

impl Home {
    /// It stays the same when the data moves.
    pub fn usual(&self) -> &Path {
        &self.usual
    }

    /// Uses the data that is in `folder` from now on, and copies nothing.
    pub fn switch_to(&mut self, folder: &Path) -> Result<()> {
        let folder = std::path::absolute(folder).map_err(|cause| super::not_read(folder, &cause))?;
        if folder.canonicalize().ok() != self.usual.canonicalize().ok() {
            if is_empty(&folder) {
                return Err(Error::at(folder.display(), "there is no data there"));
            }
            point(&self.usual, &folder)?;
        }
        super::remove_file(&folder.join(POINTER))?;
        self.folder = folder;
        Ok(())
    }

    /// Keeps the data in `folder` from now on. The old folder keeps its files, and a pointer that marks them as old.
    ///
    /// A folder that was left earlier is brought up to date. In any other, the files that are there already win, so
    /// that a second computer can join a shared folder. Whatever gives way goes to Recently removed.
    pub fn move_to(&mut self, folder: &Path) -> Result<()> {
        let target = std::path::absolute(folder).map_err(|cause| not_read(folder, &cause))?;
        std::fs::create_dir_all(&target).map_err(|cause| not_saved(&target, &cause))?;
        let source = self.folder().to_owned();
        if source.canonicalize().ok() == target.canonicalize().ok() {
            return Ok(());
        }
        let (removed, was_left) = (Removed::in_folder(&target), target.join(POINTER).exists());
        for place in files_below(&source, &source, &target)? {
            let (ours, theirs) = (source.join(&place), target.join(&place));
            let bytes = std::fs::read(&ours).map_err(|cause| not_read(&ours, &cause))?;
            if !theirs.exists() {
                write_with(&theirs, |copy| {
                    // A memory stick has no permissions to set.
                    let _ = ours.metadata().and_then(|original| copy.set_permissions(original.permissions()));
                    copy.write_all(&bytes)
                })?;
            } else if was_left {
                removed.replace_file(&theirs, &bytes)?;
            } else if std::fs::read(&theirs).is_ok_and(|found| found != bytes) {
                removed.keep_file(&ours, &theirs, Reason::Replaced)?;
            }
        }
        for collection in COLLECTIONS.map(|name| target.join(name)).iter().filter(|it| was_left && it.exists()) {
            for place in files_below(collection, &target, &source)?.iter().filter(|it| !source.join(it).exists()) {
                let deleted = target.join(place);
                removed.keep_file(&deleted, &deleted, Reason::Deleted)?;
                remove_file(&deleted)?;
            }
        }
        self.switch_to(&target)?;
        point(&source, &target)
    }
}

/// The files in `folder` and below, as paths from `root`, without pointers and what is in `except`.
fn point(from: &Path, to: &Path) -> Result<()> {
    super::save(&from.join(POINTER), &Pointer { folder: to.to_owned() })
}

fn files_below(folder: &Path, root: &Path, except: &Path) -> Result<Vec<PathBuf>> {
    let is_inside = except.starts_with(folder);
    let mut files = Vec::new();
    for entry in visible_entries(WalkDir::new(folder).follow_links(true)) {
        let path = entry.map_err(Error::new)?.into_path();
        if path.is_file() && !path.ends_with(POINTER) && !(is_inside && path.starts_with(except)) {
            files.extend(path.strip_prefix(root).map(Path::to_owned));
        }
    }
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::write_atomically;

    fn write(folder: &Path, place: &str, text: &str) {
        write_atomically(&folder.join(place), text.as_bytes()).unwrap();
    }

    fn read(folder: &Path, place: &str) -> Option<String> {
        std::fs::read_to_string(folder.join(place)).ok()
    }

    #[test]
    fn moving_back_brings_no_old_version_back() {
        let root = tempfile::tempdir().unwrap();
        let [a, b, c] = ["a", "b", "c"].map(|name| root.path().join(name));
        write(&a, "creatures/imp.json", "first");
        let mut home = Home::following_pointer(a.clone()).unwrap();
        for (folder, before, version) in [(&b, "first", "2"), (&c, "2", "3"), (&b, "3", "4"), (&a, "4", "5")] {
            write(folder, "letter.txt", "mine");
            home.move_to(folder).unwrap();
            assert_eq!(read(folder, "creatures/imp.json").as_deref(), Some(before));
            assert_eq!(Home::following_pointer(a.clone()).unwrap().folder(), folder);
            write(folder, "creatures/imp.json", version);
        }
        std::fs::remove_file(a.join("creatures/imp.json")).unwrap();
        home.move_to(&b).unwrap();
        assert_eq!((read(&b, "creatures/imp.json"), read(&b, "letter.txt").as_deref()), (None, Some("mine")));
        assert_eq!(Removed::in_folder(&b).entries()[0].bytes().unwrap(), b"4");
    }

    #[test]
    fn joining_another_library_keeps_its_versions_and_lists_ours_as_removed() {
        let (ours, shared) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        write(ours.path(), "creatures/imp.json", "ours");
        write(shared.path(), "creatures/imp.json", "theirs");
        Home::following_pointer(ours.path().to_owned()).unwrap().move_to(shared.path()).unwrap();
        assert_eq!(read(shared.path(), "creatures/imp.json").as_deref(), Some("theirs"));
        assert_eq!(Removed::in_folder(shared.path()).entries()[0].bytes().unwrap(), b"ours");
    }

    #[test]
    fn a_folder_that_has_gone_or_is_an_empty_mount_point_is_missing() {
        let (usual, drive) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        write(usual.path(), "settings.json", "{}");
        let mut home = Home::following_pointer(usual.path().to_owned()).unwrap();
        home.move_to(drive.path()).unwrap();
        assert!(!home.is_missing());
        std::fs::remove_file(drive.path().join("settings.json")).unwrap();
        assert!(home.is_missing());
        drop(drive);
        assert!(home.is_missing());
    }

    #[cfg(unix)]
    #[test]
    fn a_private_file_stays_private_when_it_is_moved_or_removed() {
        use std::os::unix::fs::PermissionsExt;
        let (old, new) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let secret = old.path().join("tables/secrets.txt");
        write_atomically(&secret, b"The butler").unwrap();
        std::fs::set_permissions(&secret, PermissionsExt::from_mode(0o600)).unwrap();
        Removed::in_folder(old.path()).replace_file(&secret, b"The cook").unwrap();
        Home::following_pointer(old.path().to_owned()).unwrap().move_to(new.path()).unwrap();
        let copies = files_below(new.path(), new.path(), old.path()).unwrap();
        let modes = copies.iter().map(|copy| new.path().join(copy).metadata().unwrap().permissions().mode() & 0o777);
        assert_eq!(Vec::from_iter(modes), [0o600; 2]);
    }
}
