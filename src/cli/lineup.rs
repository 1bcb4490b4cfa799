//! The arguments that say who fights.

use std::path::{Path, PathBuf};

use crate::core::fight::Unplayable;
use crate::core::model::{Encounter, Group, Side, limits};
use crate::error::{Error, Result};
use crate::library::Library;

#[derive(clap::Args)]
pub struct Lineup {
    /// An encounter file, or the name of a saved encounter
    encounter: Option<PathBuf>,
    /// A creature for the heroes' side: a file or a name, then ":N" for N copies
    #[arg(long = "hero", value_name = "REF[:N]", allow_hyphen_values = true)]
    heroes: Vec<String>,
    /// A creature for the monsters' side
    #[arg(long = "monster", value_name = "REF[:N]", allow_hyphen_values = true)]
    monsters: Vec<String>,
}

impl Lineup {
    pub fn names_monsters(&self) -> bool {
        !self.monsters.is_empty()
    }

    /// An encounter that was put together from flags takes the name of the file that it is saved as.
    pub fn name_after(&self, path: &Path, encounter: &mut Encounter) {
        if self.encounter.is_none() {
            encounter.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        }
    }

    pub fn encounter(&self, library: &Library) -> Result<Encounter> {
        let mut encounter =
            self.encounter.as_deref().map_or_else(|| Ok(Encounter::new("Encounter")), |path| open(path, library))?;
        for (side, references) in [(Side::Heroes, &self.heroes), (Side::Monsters, &self.monsters)] {
            for reference in references {
                add(&mut encounter, side, reference, library)?;
            }
        }
        Ok(encounter)
    }
}

pub fn add<'a>(encounter: &'a mut Encounter, side: Side, reference: &str, library: &Library) -> Result<&'a mut Group> {
    let (creature, count, linked) = library.resolve_counted(reference)?;
    let headcount = encounter.headcount() + u64::from(count);
    if headcount > limits::CREATURES as u64 {
        return Err(Error::at(reference, Unplayable::TooMany(headcount)));
    }
    let group = encounter.add(side, creature, count);
    group.linked = linked;
    Ok(group)
}

/// An encounter file, or else the saved encounter of that name.
pub fn open(path: &Path, library: &Library) -> Result<Encounter> {
    let Some(saved) = library.encounters.get(&path.to_string_lossy()).filter(|_| !path.exists()) else {
        return library.load_encounter(path);
    };
    let mut encounter = Encounter::clone(saved);
    library.refresh(&mut encounter);
    Ok(encounter)
}
