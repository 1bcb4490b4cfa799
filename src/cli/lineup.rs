//! The arguments that say who fights.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use crate::core::fight::Unplayable;
use crate::core::model::{Encounter, Group, Side, limits};
use crate::error::{Error, Result};
use crate::library::{Library, builder};

const USUAL_PARTY: &str = "4";

#[derive(clap::Args)]
pub struct Lineup {
    /// An encounter file, or the name of a saved encounter
    encounter: Option<PathBuf>,
    /// A party of stock heroes: their level, then ":N" for another number than four
    #[arg(long, value_name = "LEVEL[:N]", value_parser = quick_party)]
    party: Option<QuickParty>,
    /// A creature for the heroes' side: a file or a name, then ":N" for N copies
    #[arg(long = "hero", value_name = "REF[:N]", allow_hyphen_values = true)]
    heroes: Vec<String>,
    /// A creature for the monsters' side
    #[arg(long = "monster", value_name = "REF[:N]", allow_hyphen_values = true)]
    monsters: Vec<String>,
    #[command(flatten)]
    rules: super::Rules,
}

#[derive(Clone)]
struct QuickParty {
    level: u8,
    size: usize,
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
        encounter.rules.edition = self.rules.given.unwrap_or(encounter.rules.edition);
        if let Some(QuickParty { level, size }) = self.party {
            let party =
                builder::quick_party(&builder::Calling::balanced(size), level, encounter.rules.edition, library);
            encounter.groups.extend(party.members);
        }
        for (side, references) in [(Side::Heroes, &self.heroes), (Side::Monsters, &self.monsters)] {
            for reference in references {
                add(&mut encounter, side, reference, library)?;
            }
        }
        Ok(encounter)
    }
}

fn quick_party(text: &str) -> std::result::Result<QuickParty, String> {
    fn within<T: FromStr + PartialOrd + Display>(
        what: &str,
        text: &str,
        range: RangeInclusive<T>,
    ) -> std::result::Result<T, String> {
        let number = text.trim().parse().ok().filter(|number| range.contains(number));
        number.ok_or_else(|| format!("the {what} must be from {} to {}", range.start(), range.end()))
    }
    let (level, size) = text.split_once(':').unwrap_or((text, USUAL_PARTY));
    let size = within("number of heroes", size, builder::PARTY_SIZES)?;
    Ok(QuickParty { size, level: within("level", level, builder::LEVELS)? })
}

pub fn add<'a>(encounter: &'a mut Encounter, side: Side, reference: &str, library: &Library) -> Result<&'a mut Group> {
    let (creature, count, linked) = library.resolve_counted(reference, encounter.rules.edition)?;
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
    Ok(library.refreshed(saved))
}
