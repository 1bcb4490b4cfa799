//! Reads files and folders as one import, so that a record can build on one in another file.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::Haul;
use super::formats::{self, Collection, Further, Index, NO_STAT_BLOCK, Shelf};
use crate::core::model::Creature;
use crate::store;

/// Finds a creature of the library by its name, for a copy whose parent is in no file.
pub type Parents<'a> = &'a (dyn Fn(&str) -> Option<Arc<Creature>> + Sync);

/// So many of the files that were passed over are named.
const MOST_NAMED: usize = 3;

impl Haul {
    /// Reads files and folders. `goes_on` hears what share of the files is done, and can stop it.
    pub fn read_paths(&mut self, paths: &[PathBuf], parents: Parents, goes_on: &dyn Fn(f64) -> bool) {
        let mut files = Vec::new();
        for path in paths {
            let found = files_at(path);
            if found.is_empty() {
                self.skip(path.display(), "the folder holds no files");
            }
            files.extend(found.into_iter().map(|file| (file, path.is_dir().then_some(path))));
        }
        let others = || index(files.iter().map(|(file, _)| file.as_path()).filter(|_| files.len() > 1));
        let shelf = Shelf::new(others, Further::Library(parents));
        let mut passed_over = Vec::new();
        for (_, (file, folder)) in
            files.iter().enumerate().take_while(|&(done, _)| goes_on(done as f64 / files.len() as f64))
        {
            let bytes = store::read_bytes(file)
                .map_err(|error| error.to_string().replacen(&format!("{}: ", file.display()), "", 1));
            let is_foreign = |reason: &str| reason.starts_with(NO_STAT_BLOCK) || is_picture_or_sound(file);
            match (bytes.and_then(|bytes| self.try_file(&bytes, file, &shelf)), folder) {
                (Err(reason), Some(folder)) if is_foreign(&reason) => passed_over.push((*folder, file.as_path())),
                (Err(reason), _) => self.skip(file.display(), reason),
                (Ok(()), _) => {}
            }
        }
        for files in passed_over.chunk_by(|one, other| one.0 == other.0) {
            let names = files.iter().take(MOST_NAMED).filter_map(|(_, file)| Some(file.file_name()?.to_string_lossy()));
            let more =
                files.len().checked_sub(MOST_NAMED).filter(|&more| more > 0).map(|more| format!(" and {more} more"));
            let names = Vec::from_iter(names).join(", ") + &more.unwrap_or_default();
            self.skip(files[0].0.display(), format!("no stat block was found in {names}"));
        }
    }
}

/// The files that a path stands for: itself, or what is in its folder and below.
fn files_at(path: &Path) -> Vec<PathBuf> {
    if !path.is_dir() {
        return vec![path.to_owned()];
    }
    store::visible_entries(WalkDir::new(path))
        .flatten()
        .map(DirEntry::into_path)
        .filter(|path| path.is_file())
        .collect()
}

fn is_picture_or_sound(file: &Path) -> bool {
    let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
    ["png", "jpg", "jpeg", "webp", "gif", "mp3", "ogg", "opus", "wav", "ttf", "woff2"]
        .iter()
        .any(|&known| ending == known)
}

/// A file that cannot be read is reported when its own turn comes.
fn index<'a>(files: impl Iterator<Item = &'a Path>) -> Index {
    let mut index = Index::default();
    for text in files.filter_map(|file| store::read_text(file).ok()).filter(|text| formats::is_json(text)) {
        Collection::parse(&text).into_iter().for_each(|collection| collection.add_to(&mut index));
    }
    index
}
