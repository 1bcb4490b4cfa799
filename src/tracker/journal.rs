//! A game's file: one line of JSON for each command, so that saving takes no longer as the game goes on.
//!
//! A crash can leave half a line at the end. That line is dropped; any other damage leaves the file alone.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::de::IgnoredAny;

use super::change::{Change, Entry};
use super::first_format;
use crate::error::{Error, Result};
use crate::store;

/// Past this, the file is written afresh with as many of its last commands as fill half of it.
const LONGEST: u64 = 32 << 20;
pub const REWRITTEN: usize = (LONGEST / 2) as usize;

pub struct Journal {
    path: PathBuf,
    /// The bytes that are known to be whole lines of this format. It is 0 if the file must be written afresh.
    length: u64,
    /// The length at which it is too long.
    limit: u64,
    /// Lines that could not be written yet.
    unsaved: String,
    _claim: store::Claim,
}

impl Journal {
    /// Gives `replay` each entry in turn. It may refuse one, with the cause.
    pub fn open(path: &Path, mut replay: impl FnMut(Entry<Change>) -> Result<(), String>) -> Result<Self> {
        let failed = |cause: &dyn std::fmt::Display| Error::at(path.display(), cause);
        let _claim = store::claim(path).ok_or_else(|| failed(&"another copy of Augury has this game open"))?;
        let bytes = if path.exists() { store::read_bytes(path)? } else { Vec::new() };
        let tail = bytes.iter().rposition(|&byte| byte == b'\n').map_or(bytes.len(), |newline| newline + 1);
        let is_torn = serde_json::from_slice::<IgnoredAny>(&bytes[tail..]).is_err();
        let text = store::decode(if is_torn { &bytes[..tail] } else { &bytes }).map_err(|cause| failed(&cause))?;
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        let header = lines.next().and_then(|(header, _)| store::parse_json(header).ok()).unwrap_or_default();
        if !bytes.is_empty() && store::kind_of(&header).map_err(|cause| failed(&cause))? != Some(store::GAME) {
            return Err(failed(&"it is not one of Augury's game files"));
        }
        let mut first_format = (header["augury"] == 1).then(first_format::Reader::default);
        for (line, number) in lines {
            let entry = match &mut first_format {
                Some(reader) => reader.entry(line),
                None => serde_json::from_str(line).map_err(|error| error.to_string()),
            };
            entry.and_then(&mut replay).map_err(|cause| failed(&format!("line {number}: {cause}")))?;
        }
        let is_tidy = first_format.is_none() && text.as_bytes() == bytes && text.ends_with('\n');
        let length = if is_tidy { bytes.len() as u64 } else { 0 };
        Ok(Self { path: path.to_owned(), length, limit: LONGEST, unsaved: String::new(), _claim })
    }

    /// Whether the file is as it was left, and of this format.
    pub fn is_intact(&self) -> bool {
        self.length > 0 && self.path.metadata().is_ok_and(|file| file.len() == self.length)
    }

    pub fn is_too_long(&self) -> bool {
        self.length >= self.limit
    }

    pub fn queue(&mut self, entry: &Entry<Change>) {
        self.unsaved += &entry.line();
    }

    /// Replaces all that the file holds.
    pub fn rewrite(&mut self, lines: impl IntoIterator<Item = String>) -> Result<()> {
        let mut text = format!("{{\"augury\":{},\"{}\":\"one entry a line\"}}\n", store::VERSION, store::GAME);
        text.extend(lines);
        (self.length, self.unsaved) = (0, String::new());
        store::write_atomically(&self.path, text.as_bytes())?;
        // A line-up that is huge by itself still gets room to grow, or it would be rewritten at every command.
        (self.length, self.limit) = (text.len() as u64, LONGEST.max(text.len() as u64 + LONGEST / 4));
        Ok(())
    }

    /// What cannot be written now is tried again with the next entry.
    pub fn append(&mut self) -> Result<()> {
        let append = || {
            let mut file = OpenOptions::new().append(true).open(&self.path)?;
            file.write_all(self.unsaved.as_bytes())?;
            file.sync_data()
        };
        if !self.unsaved.is_empty() {
            append().map_err(|cause| store::not_saved(&self.path, &cause))?;
        }
        self.length += std::mem::take(&mut self.unsaved).len() as u64;
        Ok(())
    }
}
