//! Recently removed: whatever was deleted, replaced or closed unsaved, kept for a while so that it can be had back.
//!
//! Each entry is one file in `removed/`: a line of JSON that says what it was, and then its bytes as they were.
//! Callers add the entry first, so nothing goes unless its copy is safe.

#[cfg(any(test, feature = "gui"))]
mod entries;

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Once};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

#[cfg(any(test, feature = "gui"))]
pub use entries::Entry;

use super::atomic::{write_atomically, write_with};
use super::json::to_json_line;
use super::text::not_read;
use super::{Stored, file_stem, to_json};
use crate::error::Result;

const EXTENSION: &str = "removed";

/// The list in one data folder.
#[derive(Clone, Debug)]
pub struct Removed {
    folder: PathBuf,
    /// An import may add thousands of entries, and must not read the folder for each.
    pruned: Arc<Once>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Reason {
    Deleted,
    Replaced,
    /// It was open with changes that had not been saved.
    Closed,
    /// A game that is over.
    Finished,
    SecondWindow,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub name: String,
    pub reason: Reason,
    pub content: Content,
}

impl Stored for Header {
    const KIND: &'static str = "removed";
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Content {
    /// One of Augury's files, of this kind. It goes back where things of its kind live.
    Kind(String),
    /// Any file. It goes back to this path, which is relative if it is in the data folder.
    File(PathBuf),
}

impl Removed {
    pub const FOLDER: &str = "removed";
    pub const DAYS_KEPT: u64 = 30;
    const BYTES_KEPT: u64 = 256 << 20;

    pub fn in_folder(data_folder: &Path) -> Self {
        Self { folder: data_folder.to_owned(), pruned: Arc::new(Once::new()) }
    }

    pub fn keep<T: Stored>(&self, value: &T, name: &str, reason: Reason) -> Result<()> {
        let header = Header { name: name.to_owned(), reason, content: Content::Kind(T::KIND.to_owned()) };
        self.add(&header, to_json(value).as_bytes())
    }

    /// Keeps a copy of a game's file, whatever it holds. Bringing it back puts it on the table.
    #[cfg(any(test, feature = "gui"))]
    pub fn keep_game(&self, path: &Path, name: &str, reason: Reason) -> Result<()> {
        self.add_file(path, &Header { name: name.to_owned(), reason, content: Content::Kind(super::GAME.to_owned()) })
    }

    /// Keeps a copy of the file at `path`, which belongs at `place`.
    pub fn keep_file(&self, path: &Path, place: &Path, reason: Reason) -> Result<()> {
        let absolute = |path: &Path| std::path::absolute(path).map_err(|cause| not_read(path, &cause));
        let name = place.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let place = absolute(place)?;
        let place = place.strip_prefix(absolute(&self.folder)?).unwrap_or(&place);
        let content = Content::File(place.to_string_lossy().into_owned().into());
        self.add_file(path, &Header { name, reason, content })
    }

    /// Writes a file, and keeps what it held before.
    pub fn replace_file(&self, path: &Path, bytes: &[u8]) -> Result<()> {
        let size = path.metadata().ok().filter(|file| file.is_file()).map(|file| file.len());
        if size == Some(bytes.len() as u64) && std::fs::read(path).is_ok_and(|old| old == bytes) {
            return Ok(());
        }
        if size > Some(0) {
            self.keep_file(path, path, Reason::Replaced)?;
        }
        write_atomically(path, bytes)
    }

    fn add_file(&self, path: &Path, header: &Header) -> Result<()> {
        self.add(header, File::open(path).map_err(|cause| not_read(path, &cause))?)
    }

    fn add(&self, header: &Header, mut content: impl Read) -> Result<()> {
        self.pruned.call_once(|| self.prune());
        let micros = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_micros();
        let name = format!("{micros}-{}-{:08x}.{EXTENSION}", file_stem(&header.name), rand::random::<u32>());
        write_with(&self.folder.join(Self::FOLDER).join(name), |file| {
            // The original may have been private. A memory stick has no permissions to set.
            #[cfg(unix)]
            let _ = file.set_permissions(std::os::unix::fs::PermissionsExt::from_mode(0o600));
            file.write_all(to_json_line(header).as_bytes())?;
            io::copy(&mut content, file).map(drop)
        })
    }

    /// Newest first. The time is in the name, since copying a folder changes its files' dates.
    fn files(&self) -> Vec<(SystemTime, PathBuf)> {
        let dated = |file: PathBuf| {
            let micros = file.file_name()?.to_str()?.strip_suffix(EXTENSION)?.split('-').next()?.parse().ok()?;
            Some((UNIX_EPOCH.checked_add(Duration::from_micros(micros))?, file))
        };
        let found = std::fs::read_dir(self.folder.join(Self::FOLDER)).into_iter().flatten().flatten();
        let mut files: Vec<_> = found.filter_map(|entry| dated(entry.path())).collect();
        files.sort_by(|one, other| other.cmp(one));
        files
    }

    /// Drops what is too old, and the oldest of what does not fit. A single large entry pushes no other out.
    fn prune(&self) {
        let (mut room, longest) = (Self::BYTES_KEPT, Duration::from_hours(24 * Self::DAYS_KEPT));
        for (removed_at, file) in self.files() {
            if room == 0 || removed_at.elapsed().is_ok_and(|age| age > longest) {
                // One that stays does no harm.
                let _ = std::fs::remove_file(&file);
            } else {
                room = room.saturating_sub(file.metadata().map_or(0, |it| it.len()).min(Self::BYTES_KEPT / 2));
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::Encounter;

    fn with_entries(names: &[&str]) -> (tempfile::TempDir, Removed) {
        let folder = tempfile::tempdir().unwrap();
        let removed = Removed::in_folder(folder.path());
        names.iter().for_each(|name| removed.keep(&Encounter::new(*name), name, Reason::Deleted).unwrap());
        (folder, removed)
    }

    fn names(removed: &Removed) -> Vec<String> {
        removed.entries().into_iter().map(|entry| entry.header.name).collect()
    }

    #[test]
    fn a_replaced_file_is_kept_byte_for_byte_with_its_place() {
        let (folder, removed) = with_entries(&[]);
        let path = folder.path().join("tables/omens.txt");
        for bytes in [b"\xFF\r\n\0old".as_slice(), b"new", b"new"] {
            removed.replace_file(&path, bytes).unwrap();
        }
        let [entry] = &removed.entries()[..] else { panic!("{:?}", names(&removed)) };
        assert_eq!(entry.bytes().unwrap(), b"\xFF\r\n\0old");
        assert_eq!(entry.header.content, Content::File(Path::new("tables").join("omens.txt")));
    }

    #[test]
    fn what_is_too_old_goes() {
        let (_folder, removed) = with_entries(&["Old", "New"]);
        let file = &removed.entries()[1].file;
        std::fs::rename(file, file.with_file_name("1000-old.removed")).unwrap();
        assert_eq!(names(&removed), ["New"]);
        assert_eq!(removed.files().len(), 1);
    }

    #[test]
    fn the_oldest_make_room_but_not_for_one_huge_entry() {
        let (_folder, removed) = with_entries(&["First", "Second", "Third"]);
        let inflate = |nth: usize| {
            let file = File::options().write(true).open(&removed.entries()[nth].file).unwrap();
            file.set_len(Removed::BYTES_KEPT + 1).unwrap();
        };
        inflate(0);
        assert_eq!(names(&removed), ["Third", "Second", "First"]);
        inflate(1);
        assert_eq!(names(&removed), ["Third", "Second"]);
    }
}
