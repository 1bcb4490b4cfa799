//! Tables by name, from folders and from the program itself.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
use walkdir::WalkDir;

use super::Table;
use super::markup;
use super::spreadsheet::FileKind;
use crate::error::{Error, Result};
use crate::library::nearest_hint;
use crate::store;

static BUNDLED: Dir = include_dir!("$CARGO_MANIFEST_DIR/assets/tables");
/// More files than this, and the folder was surely chosen by mistake.
const MAX_FILES: usize = 10_000;

/// Tables that can refer to each other by name. Letter case in a name does not matter.
#[derive(Clone, Debug, Default)]
pub struct Tables {
    by_key: BTreeMap<String, Shelved>,
    unread: Vec<Error>,
}

#[derive(Clone, Debug)]
struct Shelved {
    name: String,
    origin: Origin,
    /// A broken table keeps its place, so that rolling on it says what is wrong.
    table: Result<Table>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Bundled(&'static str),
    File(PathBuf),
    Program,
}

impl Tables {
    /// No tables at all.
    pub fn new() -> Self {
        Self::default()
    }

    /// The tables that come with Augury.
    pub fn bundled() -> Self {
        let mut tables = Self::new();
        let mut folders = vec![&BUNDLED];
        while let Some(folder) = folders.pop() {
            folders.extend(folder.dirs());
            for file in folder.files() {
                let text = file.contents_utf8().unwrap_or_default();
                tables.shelve(name_of(file.path()), Origin::Bundled(text), Table::parse(text));
            }
        }
        tables
    }

    /// Adds the files in a folder and its subfolders, each named by its path there without the extension.
    /// They replace tables of the same name.
    ///
    /// It fails only if there is no such folder. Files that cannot be read are listed by [`Self::problems`].
    pub fn add_folder(&mut self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        if !folder.is_dir() {
            return Err(Error::at(folder.display(), "there is no such folder"));
        }
        let mut entries = store::visible_entries(WalkDir::new(folder).follow_links(true));
        for entry in entries.by_ref().take(MAX_FILES) {
            match entry {
                Ok(entry) if entry.file_type().is_file() => self.add_file(folder, entry.path()),
                Ok(_) => {}
                Err(cause) => self.unread.push(Error::new(cause)),
            }
        }
        if entries.next().is_some() {
            self.unread.push(Error::at(folder.display(), "only its first 10,000 files were read"));
        }
        Ok(())
    }

    fn add_file(&mut self, folder: &Path, path: &Path) {
        let parse =
            |text: String| Table::parse_as(&text, FileKind::of(path)).map_err(|cause| Error::at(path.display(), cause));
        let name = name_of(path.strip_prefix(folder).unwrap_or(path));
        self.shelve(name, Origin::File(path.to_owned()), store::read_text(path).and_then(parse));
    }

    /// Adds one table, in place of any of that name.
    pub fn insert(&mut self, name: &str, table: Table) {
        self.shelve(name.to_owned(), Origin::Program, Ok(table));
    }

    fn shelve(&mut self, name: String, origin: Origin, table: Result<Table>) {
        self.by_key.insert(key(&name), Shelved { name, origin, table });
    }

    /// Every name, in alphabetical order. Broken tables are among them.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.by_key.values().map(|shelved| shelved.name.as_str())
    }

    /// Why each broken table or unreadable folder could not be used.
    pub fn problems(&self) -> impl Iterator<Item = &Error> {
        self.unread.iter().chain(self.by_key.values().filter_map(|shelved| shelved.table.as_ref().err()))
    }

    /// The table of this name. It fails if there is none, or if it is broken.
    pub fn get(&self, name: &str) -> Result<&Table> {
        self.named(name).map(|(_, table)| table)
    }

    /// The warnings of a table and of those that it draws from, each with its table's name.
    pub(crate) fn warnings_for(&self, name: &str) -> Vec<Error> {
        let (mut warnings, mut seen, mut waiting) = (Vec::new(), BTreeSet::new(), vec![name]);
        while let Some(name) = waiting.pop() {
            if let Some((name, table)) = self.named(name).ok().filter(|&(name, _)| seen.insert(name)) {
                warnings.extend(table.warnings().map(|warning| Error::at(name, warning)));
                waiting.extend(table.rows.iter().flat_map(|row| &row.cells).flat_map(|cell| markup::references(cell)));
            }
        }
        warnings
    }

    /// Like [`Self::add_folder`], but a folder that has gone is only one more problem.
    pub(crate) fn add_folder_if_there(&mut self, folder: &Path) {
        let problem = self.add_folder(folder).err();
        self.unread.extend(problem);
    }

    pub(crate) fn origin(&self, name: &str) -> Option<&Origin> {
        self.by_key.get(&key(name)).map(|shelved| &shelved.origin)
    }

    pub(super) fn has(&self, name: &str) -> bool {
        self.origin(name).is_some()
    }

    pub(super) fn named(&self, name: &str) -> Result<(&str, &Table)> {
        let Some(shelved) = self.by_key.get(&key(name)) else {
            let hint = nearest_hint(name, self.names());
            return Err(Error::new(format!("there is no table \"{}\"{hint}", name.trim())));
        };
        Ok((&shelved.name, shelved.table.as_ref().map_err(Error::clone)?))
    }
}

#[cfg(any(test, feature = "gui"))]
impl Tables {
    /// The names that fit some typed parts of one, best first.
    pub(crate) fn search(&self, query: &str) -> Vec<&str> {
        crate::library::rank(&query.replace('/', " "), self.names(), |name| name.replace(['/', '_'], " "))
    }

    /// The trouble that belongs to no one table.
    pub(crate) fn unread(&self) -> &[Error] {
        &self.unread
    }
}

/// Any run of spaces is one, since a name that was pasted may have a no-break space.
fn key(name: &str) -> String {
    name.split_whitespace().collect::<Vec<_>>().join(" ").replace('\\', "/").to_lowercase()
}

/// What follows the dot in "St. Orla" is no extension.
fn name_of(relative: &Path) -> String {
    let has_extension = relative.extension().is_some_and(|extension| !extension.to_string_lossy().contains(' '));
    let path = if has_extension { relative.with_extension("") } else { relative.to_owned() };
    path.iter().map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/")
}
