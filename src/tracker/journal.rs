//! A game's file: one line of JSON for each command, so that saving takes no longer as the game goes on.
//!
//! A crash can leave half a line at the end. That line is dropped; any other damage leaves the file alone.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::game::Table;
use super::{Combatant, Game, Id, Sheet};
use crate::core::model::{Creature, is_default};
use crate::error::{Error, Result};
use crate::store;

const KIND: &str = "game";
/// Half of what a file may be.
const LONGEST: u64 = 32 << 20;
const HEADER: &str = "{\"augury\":1,\"game\":\"one entry a line\"}\n";

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    /// The line-up that a game opens with, which cannot be undone.
    SetUp(Box<Change>),
    Step(Box<Change>),
    Undo,
    Redo,
}

/// The difference between a game and the one before it.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Change {
    pub log: Vec<String>,
    /// Its prompts follow this many of the earlier ones.
    table: Table,
    #[serde(default, skip_serializing_if = "is_default")]
    prompts_kept: usize,
    #[serde(default, skip_serializing_if = "is_default")]
    combatants: Vec<Arc<Combatant>>,
    #[serde(default, skip_serializing_if = "is_default")]
    order: Option<Vec<Id>>,
    /// How many of the creatures stay, and those that follow them.
    #[serde(default, skip_serializing_if = "is_default")]
    creatures: Option<(usize, Vec<Arc<Creature>>)>,
}

impl Change {
    pub fn between(before: &Game, after: &Game, log: Vec<String>) -> Self {
        let ids = |game: &Game| game.order.iter().map(|it| it.id).collect::<Vec<_>>();
        let kept = before.sheets.iter().zip(&after.sheets).take_while(|(old, new)| Arc::ptr_eq(old, new)).count();
        let added = || after.sheets[kept..].iter().map(|sheet| Arc::clone(&sheet.creature)).collect();
        let prompts_kept =
            before.table.prompts.iter().zip(&after.table.prompts).take_while(|(old, new)| old == new).count();
        let mut table = after.table.clone();
        table.prompts.drain(..prompts_kept);
        Self {
            log,
            table,
            prompts_kept,
            combatants: after.order.iter().filter(|it| before.get(it.id) != Some(it)).cloned().collect(),
            order: (ids(before) != ids(after)).then(|| ids(after)),
            creatures: (kept != before.sheets.len() || kept != after.sheets.len()).then(|| (kept, added())),
        }
    }

    pub fn applied_to(&self, before: &Game) -> std::result::Result<Game, String> {
        let mut sheets = before.sheets.clone();
        if let Some((kept, added)) = &self.creatures {
            sheets.truncate(*kept);
            for creature in added {
                sheets.push(Arc::new(
                    Sheet::new(Arc::clone(creature)).map_err(|flaw| format!("{}: {flaw}", creature.name))?,
                ));
            }
        }
        let ids = self.order.clone().unwrap_or_else(|| before.order.iter().map(|it| it.id).collect());
        let is_sound = |it: &&Arc<Combatant>| {
            it.sheet < sheets.len()
                && it.hp <= it.max_hp
                && it.max_hp <= 1_000_000
                && it.death_saves.successes.max(it.death_saves.failures) <= 3
        };
        let find = |id| self.combatants.iter().chain(&before.order).find(|it| it.id == id).filter(is_sound).cloned();
        let order =
            ids.into_iter().map(find).collect::<Option<Vec<_>>>().ok_or("a combatant is missing or makes no sense")?;
        let mut table = self.table.clone();
        table.prompts.splice(0..0, before.table.prompts.iter().take(self.prompts_kept).cloned());
        Ok(Game { table, order, sheets })
    }
}

pub struct Journal {
    path: PathBuf,
    /// The bytes that are known to be whole lines.
    length: u64,
    /// Lines that could not be written yet.
    unsaved: String,
    _claim: store::Claim,
}

impl Journal {
    /// Also returns each entry with its line number.
    pub fn open(path: &Path) -> Result<(Self, Vec<(usize, Entry)>)> {
        let failed = |cause: &dyn std::fmt::Display| Error::at(path.display(), cause);
        let _claim = store::claim(path).ok_or_else(|| failed(&"another copy of Augury has this game open"))?;
        let bytes = if path.exists() { store::read_bytes(path)? } else { Vec::new() };
        let tail = bytes.iter().rposition(|&byte| byte == b'\n').map_or(bytes.len(), |newline| newline + 1);
        let is_torn = serde_json::from_slice::<Entry>(&bytes[tail..]).is_err();
        let text = store::decode(if is_torn { &bytes[..tail] } else { &bytes }).map_err(|cause| failed(&cause))?;
        let mut lines = text.lines().zip(1..).filter(|(line, _)| !line.trim().is_empty());
        if let Some((header, _)) = lines.next() {
            let header = store::parse_json(header).unwrap_or_default();
            if store::kind_of(&header).map_err(|cause| failed(&cause))? != Some(KIND) {
                return Err(failed(&"it is not one of Augury's game files"));
            }
        }
        let read = |(line, number)| {
            serde_json::from_str(line)
                .map(|entry| (number, entry))
                .map_err(|error| failed(&format!("line {number}: {error}")))
        };
        let entries = lines.map(read).collect::<Result<_>>()?;
        let is_tidy = text.as_bytes() == bytes && text.ends_with('\n');
        let length = if is_tidy { bytes.len() as u64 } else { 0 };
        Ok((Self { path: path.to_owned(), length, unsaved: String::new(), _claim }, entries))
    }

    /// Whether the file is as it was left, with room to grow. If not, it has to be written afresh.
    pub fn can_be_added_to(&self) -> bool {
        (1..LONGEST).contains(&self.length) && self.path.metadata().is_ok_and(|file| file.len() == self.length)
    }

    /// The next save replaces all that the file holds.
    pub fn start_over(&mut self) {
        (self.length, self.unsaved) = (0, HEADER.to_owned());
    }

    pub fn queue(&mut self, entry: &Entry) {
        self.unsaved += &serde_json::to_string(entry).expect("entries have only text for keys");
        self.unsaved.push('\n');
    }

    /// What cannot be written now is tried again with the next entry.
    pub fn save(&mut self) -> Result<()> {
        let append = || {
            let mut file = OpenOptions::new().append(true).open(&self.path)?;
            file.write_all(self.unsaved.as_bytes())?;
            file.sync_data()
        };
        match self.length {
            0 => store::write_atomically(&self.path, self.unsaved.as_bytes())?,
            _ => append().map_err(|cause| store::not_saved(&self.path, &cause))?,
        }
        self.length += std::mem::take(&mut self.unsaved).len() as u64;
        Ok(())
    }
}
