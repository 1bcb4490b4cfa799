//! The arguments that say who fights.

use std::path::{Path, PathBuf};

use crate::core::model::{Encounter, Side, limits};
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
    pub fn is_unnamed(&self) -> bool {
        self.encounter.is_none()
    }

    pub fn encounter(&self, library: &Library) -> Result<Encounter> {
        let mut encounter =
            self.encounter.as_deref().map_or_else(|| Ok(Encounter::new("Encounter")), |path| open(path, library))?;
        for (side, references) in [(Side::Heroes, &self.heroes), (Side::Monsters, &self.monsters)] {
            for reference in references {
                let (creature, count, linked) = library.resolve_counted(reference)?;
                encounter.add(side, creature, count).linked = linked;
                if encounter.headcount() > limits::CREATURES as u64 {
                    return Err(Error::at(reference, crate::core::fight::Unplayable::TooMany(encounter.headcount())));
                }
            }
        }
        Ok(encounter)
    }
}

fn open(path: &Path, library: &Library) -> Result<Encounter> {
    let Some(saved) = library.encounters.get(&path.to_string_lossy()).filter(|_| !path.exists()) else {
        return library.load_encounter(path);
    };
    let mut encounter = Encounter::clone(saved);
    library.refresh(&mut encounter);
    Ok(encounter)
}
