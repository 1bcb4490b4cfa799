//! The creatures, parties and encounters that a user has: bundled ones and their own.

mod backup;
pub mod builder;
mod bundled;
pub mod import;
mod party;
mod search;

use std::collections::HashSet;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use backup::Backup;
#[cfg(test)]
pub use bundled::creature as bundled_creature;
pub use bundled::{catalog, example_encounter};
pub use party::Party;
pub use search::{nearest_hint, rank};

use crate::core::fight::{Unplayable, check_creature};
use crate::core::model::{Creature, Encounter, Group, limits, numbered};
use crate::error::{Error, Result};
use crate::store::{self, Folder, Home};

/// The bundled creatures, and those that the user has stored.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// let library = augury::Library::in_folder(folder.path());
/// assert_eq!(library.creature("ogre")?.max_hp(), 59);
/// assert_eq!(library.creature("wizard 7")?.name(), "Wizard 7");
/// assert!(library.creature("Orge").is_err_and(|error| error.to_string().contains("Ogre")));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Library {
    id_file: PathBuf,
    pub(crate) own: Folder<Creature>,
    pub(crate) parties: Folder<Party>,
    pub(crate) encounters: Folder<Encounter>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Bundled,
    Own,
    /// The user's own copy, which hides a bundled creature of its name.
    Edited,
}

impl Library {
    /// Opens the user's library: the folder that `AUGURY_HOME` names, or the system's place for application data.
    pub fn open() -> Result<Self> {
        Ok(Self::in_folder(Home::find()?.folder()))
    }

    /// Opens the library in a folder, which is made when something is first saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        let mut own = Folder::open(folder.join("creatures"), Creature::name);
        let unknowns = Vec::from_iter(own.iter().flat_map(|hero| {
            let problems = hero.recipe.iter().flat_map(|recipe| builder::unknowns(recipe));
            problems.map(|problem| Error::at(&hero.name, problem.text))
        }));
        own.warnings.extend(unknowns);
        Self {
            id_file: folder.join("library-id.txt"),
            own,
            parties: Folder::open(folder.join("parties"), |party| &party.name),
            encounters: Folder::open(folder.join("encounters"), Encounter::name),
        }
    }

    /// The stored files that could not be read, which are left untouched, and heroes built of something unknown.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        self.own.warnings.iter().chain(&self.parties.warnings).chain(&self.encounters.warnings)
    }

    /// The creature of this name, in any letter case. The user's own wins over a bundled one.
    pub fn creature(&self, name: &str) -> Result<Arc<Creature>> {
        self.find(name).cloned().ok_or_else(|| {
            let hint = nearest_hint(name, self.creatures().iter().map(|(creature, _)| creature.name()));
            Error::new(format!("there is no creature or file named \"{name}\"{hint}"))
        })
    }

    pub(crate) fn find(&self, name: &str) -> Option<&Arc<Creature>> {
        self.own.get(name).or_else(|| bundled::creature(name))
    }

    pub(crate) fn source_of(&self, name: &str) -> Option<Source> {
        match (self.own.get(name), bundled::creature(name)) {
            (Some(_), Some(_)) => Some(Source::Edited),
            (Some(_), None) => Some(Source::Own),
            (None, bundled) => bundled.map(|_| Source::Bundled),
        }
    }

    /// Everyone, by name.
    pub(crate) fn creatures(&self) -> Vec<(&Arc<Creature>, Source)> {
        self.creatures_with_stock(builder::LEVELS)
    }

    /// Everyone but the stock heroes of other levels. "Bard 9" comes before "Bard 10".
    pub(crate) fn creatures_with_stock(&self, levels: RangeInclusive<u8>) -> Vec<(&Arc<Creature>, Source)> {
        let bundled = bundled::roster(levels).filter(|creature| self.own.get(&creature.name).is_none());
        let own = self.own.iter().filter_map(|creature| Some((creature, self.source_of(&creature.name)?)));
        let mut all: Vec<_> = own.chain(bundled.map(|creature| (creature, Source::Bundled))).collect();
        all.sort_by_cached_key(|(creature, _)| {
            let stem = creature.name.trim_end_matches(|it: char| it.is_ascii_digit());
            (stem.to_lowercase(), creature.name[stem.len()..].parse::<u32>().ok())
        });
        all
    }

    /// A file's creature or the library's. The second value says whether it is the library's.
    pub(crate) fn resolve(&self, reference: &str) -> Result<(Arc<Creature>, bool)> {
        let path = Path::new(reference);
        let looks_like_a_path =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) || reference.contains(['/', '\\']);
        if path.is_file() || looks_like_a_path && self.find(reference).is_none() {
            return Ok((Arc::new(import::read_creature(path)?), false));
        }
        Ok((self.creature(reference)?, true))
    }

    /// As [`Self::resolve`], for a reference that may end in ":N" for N copies.
    pub(crate) fn resolve_counted(&self, reference: &str) -> Result<(Arc<Creature>, u32, bool)> {
        let is_count =
            |text: &str| !text.is_empty() && text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let split =
            reference.rsplit_once(':').filter(|(_, count)| is_count(count.trim()) && self.find(reference).is_none());
        let (name, count) = split.unwrap_or((reference, "1"));
        let count = count.trim().parse().ok().filter(|count| (1..=limits::CREATURES as u32).contains(count));
        let count = count.ok_or_else(|| Error::at(reference, "the number of copies must be from 1 to 128"))?;
        self.resolve(name).map(|(creature, linked)| (creature, count, linked))
    }

    /// Stores a creature in place of the one named `before`, in saved parties and encounters too.
    pub(crate) fn save(&mut self, before: &str, creature: &Arc<Creature>) -> Result<()> {
        check_creature(creature, catalog()).map_err(|flaw| Error::at(&creature.name, flaw))?;
        self.own.save(Arc::clone(creature))?;
        self.relink_saved(before, creature)?;
        if self.own.get(before).is_some_and(|old| old != creature) { self.own.remove(before) } else { Ok(()) }
    }

    /// Deletes one of the user's creatures. Returns the bundled one that it was hiding.
    pub(crate) fn delete(&mut self, name: &str) -> Result<Option<Arc<Creature>>> {
        self.own.remove(name)?;
        bundled::creature(name)
            .map(|original| self.relink_saved(name, original).map(|()| Arc::clone(original)))
            .transpose()
    }

    fn relink_saved(&mut self, name: &str, creature: &Arc<Creature>) -> Result<()> {
        for mut party in Vec::from_iter(self.parties.iter().map(|party| Party::clone(party))) {
            if relink(&mut party.members, name, creature) {
                self.parties.save(Arc::new(party))?;
            }
        }
        for mut encounter in Vec::from_iter(self.encounters.iter().map(|encounter| Encounter::clone(encounter))) {
            if relink(&mut encounter.groups, name, creature) {
                self.encounters.save(Arc::new(encounter))?;
            }
        }
        Ok(())
    }

    /// `name`, or `name` with a number if one of the user's creatures has it or it is `promised`, in lower case.
    pub(crate) fn free_name(&self, name: &str, promised: &HashSet<String>) -> String {
        if self.own.get(name).is_none() && !promised.contains(&name.to_lowercase()) {
            return name.to_owned();
        }
        let stem: String = name.chars().take(limits::NAME_CHARACTERS - 8).collect();
        numbered(&stem, 2, |candidate| self.find(candidate).is_some() || promised.contains(&candidate.to_lowercase()))
    }

    /// Brings an encounter's linked creatures up to date. One that is gone stays as it was.
    pub(crate) fn refresh(&self, encounter: &mut Encounter) {
        for group in encounter.groups.iter_mut().filter(|group| group.linked) {
            if let Some(current) = self.own.get(&group.creature.name) {
                group.creature = Arc::clone(current);
            }
        }
    }

    /// Reads an encounter file. Creatures that came from this library follow its edits.
    pub fn load_encounter(&self, path: impl AsRef<Path>) -> Result<Encounter> {
        let mut encounter: Encounter = store::load(path.as_ref())?;
        check_encounter(&encounter).map_err(|cause| Error::at(path.as_ref().display(), cause))?;
        if encounter.library.take().is_none_or(|id| store::read_text(&self.id_file).ok() != Some(id)) {
            encounter
                .groups
                .iter_mut()
                .for_each(|group| group.linked &= self.find(&group.creature.name) == Some(&group.creature));
        }
        self.refresh(&mut encounter);
        Ok(encounter)
    }

    /// An encounter as the text of a file, marked so that a stranger's creature of the same name is not taken for ours.
    pub(crate) fn encounter_file(&self, encounter: &Encounter) -> String {
        let id = store::read_text(&self.id_file).or_else(|_| {
            let id = format!("{:032x}", rand::random::<u128>());
            store::write_atomically(&self.id_file, id.as_bytes()).map(|()| id)
        });
        store::to_json(&Encounter { library: id.ok(), ..encounter.clone() })
    }
}

/// An encounter may be unfinished, but not past the limits.
pub(crate) fn check_encounter(encounter: &Encounter) -> Result<()> {
    let size = encounter.headcount().max(encounter.groups.len() as u64);
    if size > limits::CREATURES as u64 {
        return Err(Error::new(Unplayable::TooMany(size)));
    }
    // Allies without a party are only unfinished.
    if let Some(flaw) = encounter.check_staging().err().filter(|flaw| flaw.field != "allies") {
        return Err(Error::new(flaw));
    }
    encounter.groups.iter().try_for_each(|group| {
        check_creature(&group.creature, catalog()).map_err(|flaw| Error::at(&group.creature.name, flaw))
    })
}

/// Puts `creature` in every group that follows the library's creature of this name. Returns whether one does.
pub(crate) fn relink(groups: &mut [Group], name: &str, creature: &Arc<Creature>) -> bool {
    let following =
        groups.iter_mut().filter(|group| group.linked && group.creature.name.to_lowercase() == name.to_lowercase());
    following.map(|group| group.creature = Arc::clone(creature)).count() > 0
}
