//! Balancing a fight, and building one.

use crate::advice::{self, Aim, Fit, Wish};
use crate::core::model::Encounter;
use crate::core::sim::{Report, Settings};
use crate::error::Result;
use crate::library::Library;
use crate::text;

/// A fight that [`balance`] or [`build_fights`] has found.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Suggestion {
    /// What is changed or added, in words. There is nothing here if the fight is on target as it is.
    pub changes: Vec<String>,
    /// The fight with those changes.
    pub encounter: Encounter,
    /// How it plays, on dice that the search never saw.
    pub report: Report,
    /// Whether it has the odds that were aimed for.
    pub is_on_target: bool,
}

fn in_words(found: Vec<advice::Suggestion>) -> Vec<Suggestion> {
    let worded = |found: advice::Suggestion| Suggestion {
        changes: found.changes.iter().map(text::advice::change).collect(),
        is_on_target: found.fit != Fit::Misses,
        encounter: found.encounter,
        report: found.report,
    };
    found.into_iter().map(worded).collect()
}

/// Finds different ways to bring a fight to its aim, the smallest change first.
///
/// It may bring in the library's monsters. If nothing is on target, the nearest are returned. It fails if the fight
/// cannot be played, or if a win chance is not from 0 to 1.
///
/// ```
/// use augury::{Aim, Encounter, Library, Settings, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let library = Library::in_folder(folder.path());
/// let mut encounter = Encounter::new("Gate");
/// encounter.add(Side::Heroes, library.creature("Veteran")?, 2);
/// encounter.add(Side::Monsters, library.creature("Orc")?, 1);
/// let mut settings = Settings::default();
/// settings.fights = 200;
///
/// let suggestions = augury::balance(&encounter, &library, Aim::WinChance(0.7), settings)?;
/// assert!(!suggestions[0].changes.is_empty() && suggestions[0].report.win_rate < 0.9);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn balance(encounter: &Encounter, library: &Library, aim: Aim, settings: Settings) -> Result<Vec<Suggestion>> {
    let monsters = advice::monsters_of(library, encounter.rules.edition);
    advice::balance(encounter, &monsters, aim, settings, &()).map(in_words)
}

/// Picks several sets of the library's monsters for the heroes of `party`, whose own monsters are left out.
///
/// Another seed gives other monsters. It fails if there are no heroes, or if no fight is found.
///
/// ```no_run
/// use augury::{Aim, Difficulty, Encounter, Library, Settings, Side};
///
/// let library = Library::open()?;
/// let mut party = Encounter::new("Friday group");
/// party.add(Side::Heroes, library.creature("Fighter 3")?, 4);
/// let hard = Aim::Difficulty(Difficulty::named("hard").ok_or("there is no such difficulty")?);
///
/// for fight in augury::build_fights(&party, &library, hard, Settings::default())? {
///     for group in fight.encounter.groups().iter().filter(|group| group.side() == Side::Monsters) {
///         println!("{}: {} × {}", fight.encounter.name(), group.creature().name(), group.count());
///     }
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn build_fights(party: &Encounter, library: &Library, aim: Aim, settings: Settings) -> Result<Vec<Suggestion>> {
    let monsters = advice::monsters_of(library, party.rules.edition);
    advice::build(party, &monsters, (&Wish::default(), aim), settings, &()).map(in_words)
}
