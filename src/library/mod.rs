//! The creatures, parties and encounters that a user has: bundled ones and their own.

#[cfg(any(test, feature = "gui"))]
mod backing_up;
mod backup;
pub mod builder;
mod bundled;
#[cfg(any(test, feature = "gui"))]
mod editing;
#[cfg(any(test, feature = "gui"))]
mod example;
#[cfg(any(test, feature = "gui"))]
mod giving;
pub mod import;
mod links;
mod own_entries;
mod packs;
mod party;
#[cfg(any(test, feature = "gui"))]
mod ranking;
mod roster;
mod saving;
mod search;
#[cfg(any(test, feature = "gui"))]
mod silhouettes;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use backup::Backup;
pub use bundled::{bundled_content, catalog_of};
pub use links::new_identity;
pub use packs::{PackFile, USUAL_PACK};
pub use party::Party;
#[cfg(any(test, feature = "lab"))]
pub use roster::roster;
pub use search::{nearest_hint, words};
#[cfg(any(test, feature = "gui"))]
pub use {example::example_encounter, links::relink, packs::PackedEntry, ranking::rank, silhouettes::Silhouette};

use crate::core::fight::{Unplayable, check_creature};
use crate::core::model::{Content, Creature, Edition, Encounter, limits};
use crate::error::{Error, Result};
use crate::store::{self, Folder, Home, Removed};

const FOLDERS: [&str; 3] = ["creatures", "parties", "encounters"];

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
    pub(crate) packs: Folder<PackFile>,
    content: Content,
    entry_warnings: Vec<Error>,
    pub(crate) removed: Removed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Bundled,
    Own,
    /// The user's edited copy of a bundled creature.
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
        let ([creatures, parties, encounters], removed) =
            (FOLDERS.map(|it| folder.join(it)), Removed::in_folder(&folder));
        let mut own = Folder::open(creatures, Creature::full_name, removed.clone());
        let unknowns =
            Vec::from_iter(own.iter().flat_map(|hero| {
                builder::unknowns(hero).into_iter().map(|problem| Error::at(&hero.name, problem.text))
            }));
        own.warnings.extend(unknowns);
        let packs = Folder::open(folder.join("packs"), |pack: &PackFile| pack.name.as_str().into(), removed.clone());
        let (content, entry_warnings) = packs::content_of(&packs);
        Self {
            packs,
            content,
            entry_warnings,
            id_file: folder.join("library-id.txt"),
            own,
            parties: Folder::open(parties, |party| party.name.as_str().into(), removed.clone()),
            encounters: Folder::open(encounters, |encounter| encounter.name().into(), removed.clone()),
            removed,
        }
    }

    /// The stored files that could not be read, which are left untouched, and heroes built of something unknown.
    pub fn warnings(&self) -> impl Iterator<Item = &Error> {
        self.own
            .warnings
            .iter()
            .chain(&self.parties.warnings)
            .chain(&self.encounters.warnings)
            .chain(self.pack_warnings())
    }

    /// The creature of this name, in any letter case. The user's own wins over a bundled one.
    ///
    /// The 2014 rules' is found first. "Ogre (2024)" asks for its twin.
    pub fn creature(&self, name: &str) -> Result<Arc<Creature>> {
        self.creature_of(name, Edition::default())
    }

    fn creature_of(&self, name: &str, edition: Edition) -> Result<Arc<Creature>> {
        self.find(name, edition).cloned().ok_or_else(|| {
            let names = std::collections::BTreeSet::from_iter(self.creatures().iter().map(|(it, _)| it.name()));
            let hint = nearest_hint(name, names.into_iter());
            Error::new(format!("there is no creature or file named \"{name}\"{hint}"))
        })
    }

    /// Looks in one edition first, and then in the other, unless the name picks one.
    pub(crate) fn find(&self, name: &str, edition: Edition) -> Option<&Arc<Creature>> {
        let (bare, picked) = Edition::split_off(name);
        let in_edition =
            |edition: Edition| self.own.get(&edition.full_name(bare)).or_else(|| roster::creature(bare, edition));
        match picked {
            Some(edition) => self.own.get(name).or_else(|| in_edition(edition)),
            None => in_edition(edition).or_else(|| in_edition(edition.other())),
        }
    }

    /// The user's own creature of the same name and edition.
    pub(crate) fn namesake(&self, creature: &Creature) -> Option<&Arc<Creature>> {
        self.own.get(&creature.full_name())
    }

    /// Where the creature of this one's name and edition comes from.
    pub(crate) fn source_of(&self, creature: &Creature) -> Option<Source> {
        match self.namesake(creature) {
            Some(own) if links::original_of(own).is_some() => Some(Source::Edited),
            Some(_) => Some(Source::Own),
            None => roster::namesake(creature).map(|_| Source::Bundled),
        }
    }

    /// Everyone, by name.
    pub(crate) fn creatures(&self) -> Vec<(&Arc<Creature>, Source)> {
        self.creatures_with_stock(builder::LEVELS)
    }

    /// Everyone but the stock heroes of other levels. "Bard 9" comes before "Bard 10".
    pub(crate) fn creatures_with_stock(&self, levels: RangeInclusive<u8>) -> Vec<(&Arc<Creature>, Source)> {
        let bundled =
            roster::roster(&self.content, levels).into_iter().filter(|creature| self.namesake(creature).is_none());
        let own = self.own.iter().filter_map(|creature| Some((creature, self.source_of(creature)?)));
        let mut all: Vec<_> = own.chain(bundled.map(|creature| (creature, Source::Bundled))).collect();
        all.sort_by_cached_key(|(creature, _)| {
            let stem = creature.name.trim_end_matches(|it: char| it.is_ascii_digit());
            (stem.to_lowercase(), creature.name[stem.len()..].parse::<u32>().ok(), creature.rules)
        });
        all
    }

    /// A file's creature or the library's. The second value says whether it is the library's.
    pub(crate) fn resolve(&self, reference: &str, edition: Edition) -> Result<(Arc<Creature>, bool)> {
        let path = Path::new(reference);
        let looks_like_a_path =
            path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) || reference.contains(['/', '\\']);
        if path.is_file() || looks_like_a_path && self.find(reference, edition).is_none() {
            let creature = import::read_creature(path)?;
            // A file that brings entries means its own, and any other may name the user's.
            let completed = creature.own_entries.is_empty().then(|| self.with_own_entries(&creature)).flatten();
            return Ok((Arc::new(completed.unwrap_or(creature)), false));
        }
        Ok((self.creature_of(reference, edition)?, true))
    }

    /// As [`Self::resolve`], for a reference that may end in ":N" for N copies.
    pub(crate) fn resolve_counted(&self, reference: &str, edition: Edition) -> Result<(Arc<Creature>, u32, bool)> {
        let is_count =
            |text: &str| !text.is_empty() && text.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit());
        let split = reference
            .rsplit_once(':')
            .filter(|(_, count)| is_count(count.trim()) && self.find(reference, edition).is_none());
        let (name, count) = split.unwrap_or((reference, "1"));
        let count = count.trim().parse().ok().filter(|count| (1..=limits::CREATURES as u32).contains(count));
        let count = count.ok_or_else(|| Error::at(reference, "the number of copies must be from 1 to 128"))?;
        self.resolve(name, edition).map(|(creature, linked)| (creature, count, linked))
    }

    /// Reads an encounter file. Creatures that came from this library follow its edits.
    pub fn load_encounter(&self, path: impl AsRef<Path>) -> Result<Encounter> {
        let mut encounter: Encounter = store::load(path.as_ref())?;
        check_encounter(&encounter).map_err(|cause| Error::at(path.as_ref().display(), cause))?;
        if encounter.library.take().is_none_or(|id| store::read_text(&self.id_file).ok() != Some(id)) {
            self.unlink_strangers(&mut encounter);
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
    encounter.check_staging().map_err(Error::new)?;
    encounter.groups.iter().try_for_each(|group| {
        check_creature(&group.creature, bundled_content()).map_err(|flaw| Error::at(&group.creature.name, flaw))
    })
}

/// A bundled creature by the name that a user would give.
#[cfg(test)]
pub fn bundled_creature(name: &str) -> Option<&'static Arc<Creature>> {
    let (name, edition) = Edition::split_off(name);
    roster::creature(name, edition.unwrap_or_default())
}

/// The bundled content as the 2014 rules see it.
#[cfg(test)]
pub fn catalog() -> crate::core::model::Catalog<'static> {
    bundled_content().on_offer(Edition::Of2014)
}

/// The monsters of every bundled pack.
#[cfg(any(test, feature = "lab"))]
pub fn bundled_monsters() -> impl Iterator<Item = &'static Arc<Creature>> {
    bundled_content().packs().iter().flat_map(|pack| pack.monsters.iter())
}
