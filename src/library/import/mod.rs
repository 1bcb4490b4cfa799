//! Reads creatures from files, whatever their format. Formats are told apart by content.
//!
//! Each of the [`formats`] fills a common [`record`], and the one [`reader`] turns that into a creature.
//! Augury's own files and DnDSimulator's hold figures already, and need neither.

mod characters;
mod classic;
mod clean;
mod defences;
mod figures;
mod files;
mod formats;
mod limits;
mod pattern;
#[cfg(any(test, feature = "gui"))]
mod punch;
mod quotes;
mod reader;
mod record;
mod references;
mod spell_lists;
mod storing;
mod terms;
mod units;

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;
use serde::Serialize;

use super::{Backup, PackFile, Party, USUAL_PACK, bundled_content, catalog_of, check_encounter};
use crate::core::fight::check_creature;
use crate::core::model::{Creature, Edition, Encounter, Entry, Group, Word};
use crate::error::{Error, Result};
use crate::store::{self, Stored};
#[cfg(all(test, feature = "gui"))]
pub use characters::tests::files as sample_files;
pub use files::Parents;
use formats::{Collection, Further, Index, Shelf};
use limits::Syntax;
use record::{Found, Unreadable};
pub use storing::Clash;
#[cfg(any(test, feature = "gui"))]
pub use {punch::Punch, quotes::unread_words, reader::Marks};

/// A file with more records than this, and none that can be read, gets one message.
const FEW_RECORDS: usize = 10;
/// Further records that fail for the same cause are only counted.
const MOST_NAMED_FOR_A_CAUSE: usize = 100;

type Read = std::result::Result<Arc<Creature>, Unreadable>;

/// What was read from some files.
#[derive(Clone, Debug, Default)]
pub struct Haul {
    pub creatures: Vec<Arc<Creature>>,
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Arc<Encounter>>,
    /// Entries that came by themselves are in the usual pack.
    pub packs: Vec<PackFile>,
    pub skipped: Vec<Skipped>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Skipped {
    pub name: String,
    pub reason: String,
}

/// Reads a file that holds one creature.
pub fn read_creature(path: &Path) -> Result<Creature> {
    let mut haul = Haul::default();
    let shelf = Shelf::new(Index::default, Further::Library(&bundled_parent)).without_variants();
    haul.try_file(&store::read_bytes(path)?, path, &shelf).map_err(|reason| Error::at(path.display(), reason))?;
    match (haul.creatures.as_slice(), haul.skipped.first()) {
        ([creature], None) => Ok(Creature::clone(creature)),
        (_, Some(skipped)) => Err(Error::at(&skipped.name, &skipped.reason)),
        (several, None) => {
            Err(Error::at(path.display(), format!("it holds {} creatures, where one was expected", several.len())))
        }
    }
}

fn bundled_parent(name: &str) -> Option<Arc<Creature>> {
    super::roster::creature(name, Edition::Of2014).cloned()
}

impl Haul {
    /// `path` names the text in messages, and names a creature whose format has no field for that.
    pub fn read_text(&mut self, text: &str, path: &Path, parents: Parents) {
        if let Err(reason) = self.try_read(text, path, &Shelf::new(Index::default, Further::Library(parents))) {
            self.skip(path.display(), reason);
        }
    }

    pub fn skip(&mut self, name: impl ToString, reason: impl ToString) {
        self.skipped.push(Skipped { name: name.to_string(), reason: reason.to_string() });
    }

    fn try_file(&mut self, bytes: &[u8], path: &Path, shelf: &Shelf) -> std::result::Result<(), String> {
        match characters::is_pdf(bytes) {
            true => self.take(characters::read_pdf(bytes)?),
            false => self.try_read(&store::decode(bytes)?, path, shelf),
        }
    }

    fn try_read(&mut self, text: &str, path: &Path, shelf: &Shelf) -> std::result::Result<(), String> {
        self.read_any_format(text, path, shelf).map_err(|reason| characters::with_advice(reason, text))
    }

    fn read_any_format(&mut self, text: &str, path: &Path, shelf: &Shelf) -> std::result::Result<(), String> {
        let text = formats::unfenced(text);
        if !formats::is_json(text) {
            return self.take_records(formats::in_text(text)?.into_par_iter().map(read_record).collect(), path);
        }
        if !limits::fits_one_record(text) {
            return self.read_large_json(text, path, shelf);
        }
        let json = store::parse_json(text)?;
        match store::kind_of(&json)? {
            Some(Creature::KIND) => self.take(store::from_json(text)?)?,
            Some(Party::KIND) => self.take_party(Arc::new(store::from_json(text)?))?,
            Some(Encounter::KIND) => self.take_encounter(Arc::new(store::from_json(text)?))?,
            Some(Backup::KIND) => self.take_backup(store::from_json(text)?, path),
            Some(PackFile::KIND) => self.take_pack(store::from_json(text)?, path),
            Some(kind) if store::is_an_entry(kind) => self.take_entry(&store::entry_from_json(text)?)?,
            _ if classic::recognises(&json) => {
                self.take(classic::read(&json, &path.file_stem().unwrap_or_default().to_string_lossy())?)?;
            }
            _ => match formats::in_json(&json, shelf) {
                found if !found.is_empty() => self.take_records(found.into_iter().map(read_record).collect(), path)?,
                _ => self.take_records(Collection::parse(text)?.read(shelf, read_record)?, path)?,
            },
        }
        Ok(())
    }

    fn read_large_json(&mut self, text: &str, path: &Path, shelf: &Shelf) -> std::result::Result<(), String> {
        let collection = Collection::parse(text)?;
        if collection.has(PackFile::KIND) {
            limits::check_parts(text, Syntax::Json)?;
            self.take_pack(store::from_json(text)?, path);
            return Ok(());
        }
        if !collection.has(Backup::KIND) {
            return self.take_records(collection.read(shelf, read_record)?, path);
        }
        limits::check_parts(text, Syntax::Json)?;
        self.take_backup(store::from_json(text)?, path);
        Ok(())
    }

    fn take_records(&mut self, records: Vec<Read>, path: &Path) -> std::result::Result<(), String> {
        if let Some(Err(first)) = records.first()
            && records.len() > FEW_RECORDS
            && records.iter().all(Read::is_err)
        {
            return Err(format!(
                "none of its {} records can be read; {}: {}",
                records.len(),
                first.label(1),
                first.cause
            ));
        }
        let (mut counts, mut unnamed) = (HashMap::<String, usize>::new(), 0);
        let first = self.creatures.len();
        for (number, record) in (1..).zip(records) {
            match record {
                Ok(creature) => self.creatures.push(creature),
                Err(unreadable) => {
                    let count = counts.entry(unreadable.cause.clone()).or_default();
                    *count += 1;
                    if *count <= MOST_NAMED_FOR_A_CAUSE {
                        self.skip(format!("{}: {}", path.display(), unreadable.label(number)), unreadable.cause);
                    } else {
                        unnamed += 1;
                    }
                }
            }
        }
        references::follow(&mut self.creatures[first..]);
        if unnamed > 0 {
            self.skip(path.display(), format!("and {unnamed} more, for the same causes"));
        }
        Ok(())
    }

    fn take(&mut self, mut creature: Creature) -> std::result::Result<(), String> {
        creature.name = clean::one_line(&creature.name);
        check_creature(&creature, bundled_content()).map_err(|flaw| flaw.to_string())?;
        self.creatures.push(Arc::new(creature));
        Ok(())
    }

    fn take_pack(&mut self, pack: PackFile, path: &Path) {
        let (entries, problems) = pack.read();
        problems.into_iter().for_each(|problem| self.skip(path.display(), problem));
        if entries.is_empty() {
            self.skip(path.display(), "the pack has no entry that can be used");
        } else {
            self.packs.push(pack);
        }
    }

    fn take_entry(&mut self, entry: &Entry) -> std::result::Result<(), String> {
        let entry = Arc::new(entry.clone());
        super::own_entries::check_entry(&entry, &[]).map_err(|flaw| flaw.to_string())?;
        let pack = match self.packs.iter().position(|pack| pack.name == USUAL_PACK) {
            Some(place) => &mut self.packs[place],
            None => self.packs.push_mut(PackFile::named(USUAL_PACK)),
        };
        pack.put(None, &entry);
        Ok(())
    }

    fn take_party(&mut self, party: Arc<Party>) -> std::result::Result<(), String> {
        check_party(&party).map_err(|error| error.to_string())?;
        self.take_members(&party.members);
        self.parties.push(party);
        Ok(())
    }

    fn take_encounter(&mut self, encounter: Arc<Encounter>) -> std::result::Result<(), String> {
        check_encounter(&encounter).map_err(|error| error.to_string())?;
        self.take_members(&encounter.groups);
        self.encounters.push(encounter);
        Ok(())
    }

    /// Takes the members that Augury does not come with.
    fn take_members(&mut self, groups: &[Group]) {
        for Group { creature, .. } in groups {
            if super::roster::namesake(creature) != Some(creature) && !self.creatures.contains(creature) {
                self.creatures.push(Arc::clone(creature));
            }
        }
    }

    pub(super) fn take_backup(&mut self, backup: Backup, path: &Path) {
        for creature in backup.creatures {
            if let Err(reason) = self.take(Creature::clone(&creature)) {
                self.skip(format!("{}: {}", path.display(), creature.name), reason);
            }
        }
        for party in backup.parties {
            match check_party(&party) {
                Ok(()) => self.parties.push(party),
                Err(reason) => self.skip(&party.name, reason),
            }
        }
        for encounter in backup.encounters {
            match check_encounter(&encounter) {
                Ok(()) => self.encounters.push(encounter),
                Err(reason) => self.skip(&encounter.name, reason),
            }
        }
    }

    pub fn len(&self) -> usize {
        self.creatures.len() + self.parties.len() + self.encounters.len() + self.packs.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

fn read_record(found: Found) -> Read {
    let record = found?;
    let creature = characters::read(&record).unwrap_or_else(|| reader::read(&record).map_err(|flaw| flaw.to_string()));
    // A clone has none of the spare room that the reader's lists grew, which is most of a creature's memory.
    creature.as_ref().cloned().map(Arc::new).map_err(|cause| Unreadable::new(record.name, cause))
}

fn check_party(party: &Party) -> Result<()> {
    check_encounter(&Encounter { groups: party.members.clone(), ..Encounter::default() })
}

/// How many of a creature's abilities and spells have each label, in the order of `Fidelity`.
pub fn tally(creature: &Creature) -> [usize; 4] {
    let mut tally = [0; 4];
    catalog_of(creature).labels(creature).iter().for_each(|label| tally[label.fidelity.index()] += 1);
    tally
}
