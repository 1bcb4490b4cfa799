//! What can be done to the library, and in its editors.

use std::path::PathBuf;
use std::sync::Arc;

use crate::core::model::{Creature, Encounter, Entry, EntryKind, Side};
use crate::library::{Library, PackFile, PackedEntry, Party};

pub enum LibraryCommand {
    /// A creature whose figures are typed in.
    New(Side),
    /// A hero whose figures are worked out, of the party's level.
    BuildHero,
    LevelParty,
    /// Undoes a level.
    SwapHeroes(Vec<Swap>),
    Open(Arc<Creature>),
    /// Goes back to the unsaved draft at this index.
    Resume(usize),
    /// Opens figures that were never saved, as changes to the library's version if it has one.
    Reopen(Arc<Creature>),
    /// Opens a creature that is not in the library as an unsaved draft.
    Draft(Arc<Creature>),
    Duplicate,
    /// Gives the open creature the picture in a file, or takes its picture away.
    Picture(Option<PathBuf>),
    SaveDraft,
    Discard,
    Store(Thing),
    Delete(Thing),
    Entry(EntryCommand),
    /// Opens a creature with this entry added.
    Give(Arc<Entry>, Arc<Creature>),
    NewPack(String),
    SwitchPack(String, bool),
    /// With no paths, it asks for a paste.
    Import(Vec<PathBuf>),
    /// Undoes an import.
    TakeBack(Vec<Thing>),
    /// An import has changed the files, and this is what they hold now.
    Reloaded(Box<Library>),
}

pub enum EntryCommand {
    New(EntryKind),
    /// Opens a copy of what is open.
    Copy,
    Open(PackedEntry),
    /// Goes back to the unsaved draft at this index.
    Resume(usize),
    /// Opens an entry that was never saved, as changes to the library's version if it has one.
    Reopen(PackedEntry),
    Save,
    Discard,
    /// Puts an earlier version back.
    Store(PackedEntry),
    Delete(PackedEntry),
    /// Lists the pack of this name.
    Browse(String),
}

#[derive(Clone)]
pub enum Thing {
    Creature(Arc<Creature>),
    Party(Arc<Party>),
    Encounter(Arc<Encounter>),
    Pack(PackFile),
}

impl Thing {
    pub fn name(&self) -> &str {
        match self {
            Self::Creature(creature) => &creature.name,
            Self::Party(party) => &party.name,
            Self::Encounter(encounter) => &encounter.name,
            Self::Pack(pack) => &pack.name,
        }
    }
}

/// A hero, and the one who takes its place.
#[derive(Clone)]
pub struct Swap {
    pub from: Arc<Creature>,
    pub to: Arc<Creature>,
}
