//! Balancing a fight.

use crate::advice::{self, Aim, Fit};
use crate::core::model::Encounter;
use crate::core::sim::{Report, Settings};
use crate::error::Result;
use crate::library::Library;
use crate::text;

/// One way to change a fight.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is changed, in words. There is nothing here if the fight is on target as it is.
    pub changes: Vec<String>,
    /// The fight with those changes.
    pub encounter: Encounter,
    /// How it plays, on dice that the search never saw.
    pub report: Report,
    /// Whether its win rate is within 2 points of the one asked for.
    pub is_on_target: bool,
}

/// Finds different ways to bring a fight to a win rate from 0 to 1, the smallest change first.
///
/// It may bring in the library's monsters. If nothing is on target, the nearest are returned.
///
/// ```
/// use augury::{Encounter, Library, Settings, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let library = Library::in_folder(folder.path());
/// let mut encounter = Encounter::new("Gate");
/// encounter.add(Side::Heroes, library.creature("Veteran")?, 2);
/// encounter.add(Side::Monsters, library.creature("Orc")?, 1);
/// let mut settings = Settings::default();
/// settings.fights = 200;
///
/// let suggestions = augury::balance(&encounter, &library, 0.7, settings)?;
/// assert!(!suggestions[0].changes.is_empty() && suggestions[0].report.win_rate < 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn balance(encounter: &Encounter, library: &Library, win_rate: f64, settings: Settings) -> Result<Vec<Suggestion>> {
    let monsters = advice::monsters_of(library, encounter.rules.edition);
    let told = |found: advice::Suggestion| Suggestion {
        changes: found.changes.iter().map(text::advice::change).collect(),
        is_on_target: found.fit == Fit::Meets,
        encounter: found.encounter,
        report: found.report,
    };
    Ok(advice::balance(encounter, &monsters, Aim::WinChance(win_rate), settings, &())?.into_iter().map(told).collect())
}
