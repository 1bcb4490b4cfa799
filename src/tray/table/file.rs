//! Writes and removes the files of tables that are edited in the window.

use std::path::{Path, PathBuf};

use super::{Origin, Table, Tables};
use crate::error::{Error, Result};
use crate::store;

const MAX_NAME: usize = 120;

/// A table as it is being written.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct TableDraft {
    pub name: String,
    pub text: String,
    /// The name and the file that it was opened from.
    opened: Option<(String, PathBuf)>,
}

impl TableDraft {
    /// A bundled table becomes a new file, which takes its place.
    pub fn of(name: &str, tables: &Tables) -> Result<Self> {
        let (text, opened) = match tables.origin(name) {
            Some(Origin::File(path)) => (store::read_text(path)?, Some((name.to_owned(), path.clone()))),
            Some(Origin::Bundled(text)) => ((*text).to_owned(), None),
            Some(Origin::Program) | None => (String::new(), None),
        };
        Ok(Self { name: name.to_owned(), text, opened })
    }

    /// The name without stray spaces, if a file can bear it on any system and no other file does.
    pub fn checked_name(&self, tables: &Tables) -> Result<String> {
        let parts: Vec<_> = self.name.split('/').map(str::trim).collect();
        let name = parts.join("/");
        let is_own = |path: &PathBuf| self.opened.as_ref().is_some_and(|(_, opened)| opened == path);
        let problem = if name.is_empty() {
            "Give the table a name."
        } else if name.len() > MAX_NAME {
            "That name is too long."
        } else if name.contains(|c: char| c.is_control() || "<>:\"\\|?*".contains(c)) {
            "A name cannot hold < > : \" \\ | ? or *."
        } else if parts.iter().any(|part| part.is_empty() || part.starts_with('.')) {
            "No part of a name may be empty or begin with a dot."
        } else if matches!(tables.origin(&name), Some(Origin::File(path)) if !is_own(path)) {
            "One of your tables has that name already."
        } else {
            return Ok(name);
        };
        Err(Error::new(problem))
    }

    /// Returns the name that it was saved under. A table that is renamed stays below its own folder.
    pub fn save(&self, tables: &Tables, own_folder: &Path) -> Result<String> {
        let name = self.checked_name(tables)?;
        Table::parse(&self.text)?;
        let text = format!("{}\n", self.text.trim_end());
        let file = format!("{name}.txt");
        let path = match &self.opened {
            Some((old, path)) if old.to_lowercase() == name.to_lowercase() => path.clone(),
            Some((old, path)) => path.ancestors().nth(old.split('/').count()).unwrap_or(own_folder).join(file),
            None => own_folder.join(file),
        };
        store::write_atomically(&path, text.as_bytes())?;
        if let Some((_, old)) = self.opened.as_ref().filter(|(_, old)| *old != path) {
            remove_table_file(old)?;
        }
        Ok(name)
    }
}

/// Returns what the file held, so that it can be put back.
pub(crate) fn remove_table_file(path: &Path) -> Result<Vec<u8>> {
    let removed = std::fs::read(path).and_then(|bytes| std::fs::remove_file(path).map(|()| bytes));
    removed.map_err(|cause| Error::at(path.display(), format!("could not be removed: {cause}")))
}
