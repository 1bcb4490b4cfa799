//! Writes and removes the files of tables that are edited in the window.

use std::path::{Path, PathBuf};

use super::spreadsheet::FileKind;
use super::{Origin, Table, Tables};
use crate::error::{Error, Result};
use crate::store::{self, Reason, Removed};

const MAX_NAME: usize = 120;
const NAME_IS_TAKEN: &str = "One of your tables has that name already.";

/// A table as it is being written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableDraft {
    pub name: String,
    pub text: String,
    opened: Option<Opened>,
}

/// The file that a draft was opened from, as it was then.
#[derive(Clone, Debug, PartialEq)]
struct Opened {
    name: String,
    path: PathBuf,
    text: String,
}

impl Opened {
    /// Another window or program has saved it since.
    fn is_outdated(&self) -> bool {
        self.path.exists() && store::read_text(&self.path).ok().as_ref() != Some(&self.text)
    }
}

impl TableDraft {
    /// A bundled table becomes a new file, which takes its place.
    pub fn of(name: &str, tables: &Tables) -> Result<Self> {
        let (text, opened) = match tables.origin(name) {
            Some(Origin::File(path)) => {
                let text = store::read_text(path)?;
                (text.clone(), Some(Opened { name: name.to_owned(), path: path.clone(), text }))
            }
            Some(Origin::Bundled(text)) => ((*text).to_owned(), None),
            Some(Origin::Program) | None => (String::new(), None),
        };
        Ok(Self { name: name.to_owned(), text, opened })
    }

    /// The name without stray spaces, if a file can bear it on any system and no other file does.
    pub fn checked_name(&self, tables: &Tables) -> Result<String> {
        let parts: Vec<_> = self.name.split('/').map(str::trim).collect();
        let name = parts.join("/");
        let is_own = |path: &PathBuf| self.opened.as_ref().is_some_and(|opened| opened.path == *path);
        let problem = if name.is_empty() {
            "Give the table a name."
        } else if name.len() > MAX_NAME {
            "That name is too long."
        } else if name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c)) {
            "A name cannot hold < > : \" \\ | ? or *."
        } else if parts.iter().any(|part| part.is_empty() || part.starts_with('.')) {
            "No part of a name may be empty or begin with a dot."
        } else if matches!(tables.origin(&name), Some(Origin::File(path)) if !is_own(path)) {
            NAME_IS_TAKEN
        } else {
            return Ok(name);
        };
        Err(Error::new(problem))
    }

    /// The table as it will be read from its file.
    pub fn table(&self) -> Result<Table> {
        Table::parse_as(&self.text, self.kind())
    }

    fn kind(&self) -> FileKind {
        self.opened.as_ref().map(|opened| FileKind::of(&opened.path)).unwrap_or_default()
    }

    /// Returns the name that it was saved under. A table that is renamed stays below its own folder.
    ///
    /// It never replaces or removes anything but the text that the draft was opened with.
    pub fn save(&self, tables: &Tables, own_folder: &Path, removed: &Removed) -> Result<String> {
        let name = self.checked_name(tables)?;
        self.table()?;
        let file = format!("{name}.{}", self.kind().extension());
        let path = match &self.opened {
            Some(old) if old.name.to_lowercase() == name.to_lowercase() => old.path.clone(),
            Some(old) => old.path.ancestors().nth(old.name.split('/').count()).unwrap_or(own_folder).join(file),
            None => own_folder.join(file),
        };
        let (same, renamed) = match &self.opened {
            Some(old) if old.path == path => (Some(old), None),
            old => (None, old.as_ref()),
        };
        if same.is_some_and(Opened::is_outdated) {
            let cause = "it was changed elsewhere after you opened it; give yours another name to keep both";
            return Err(Error::at(path.display(), cause));
        }
        // The file may be newer than `tables`, or hidden there by a namesake in a later folder.
        if same.is_none() && path.exists() {
            return Err(Error::new(NAME_IS_TAKEN));
        }
        removed.replace_file(&path, format!("{}\n", self.text.trim_end()).as_bytes())?;
        if let Some(old) = renamed.filter(|old| old.path.exists() && !old.is_outdated()) {
            remove_table_file(&old.path, Reason::Replaced, removed)?;
        }
        Ok(name)
    }
}

pub(crate) fn remove_table_file(path: &Path, reason: Reason, removed: &Removed) -> Result<()> {
    removed.keep_file(path, path, reason)?;
    store::remove_file(path)
}
