//! Augury plays a D&D 5e encounter thousands of times to tell whether it will kill the party or bore it.
//!
//! ```
//! use augury::{Encounter, Library, Settings, Side};
//!
//! # let folder = tempfile::tempdir()?;
//! let library = Library::in_folder(folder.path());
//! let mut encounter = Encounter::new("Bridge toll");
//! encounter.add(Side::Heroes, library.creature("Fighter 5")?, 2);
//! encounter.add(Side::Monsters, library.creature("Ogre")?, 1);
//!
//! let report = augury::simulate(&encounter, Settings::default())?;
//! assert!(report.win_rate > 0.99);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Creatures come from a [`Library`], from [`load_creature`], or from a [`Hero`]'s choices. [`balance`] and
//! [`build_fights`] give advice, a [`Day`] plays fights in a row, and a [`Table`] runs one by typed commands. The [`dice`]
//! module rolls dice notation and works out its odds, and [`tray`] has random tables, decks and game rolls.

mod advice;
mod api;
#[cfg(feature = "gui")]
mod campaign;
mod cli;
mod core;
pub mod dice;
mod error;
#[cfg(feature = "lab")]
mod lab;
mod library;
#[cfg(test)]
mod rulings;
mod store;
#[cfg(test)]
mod stress;
mod text;
mod tracker;
pub mod tray;
#[cfg(feature = "gui")]
mod ui;

use std::path::Path;

pub use advice::Aim;
pub use api::{Day, Hero, Suggestion, Table, balance, build_fights};
// The hidden items are the bodies of the programs, which are crates of their own.
#[doc(hidden)]
pub use cli::run as run_cli;
pub use core::model::{Creature, DamageMode, Density, Edition, Encounter, Group, Line, Side};
pub use core::sim::{Combatant, DayFight, DayReport, Difficulty, Report, Rounds, Settings, Unplayed};
pub use error::Error;
#[cfg(feature = "lab")]
#[doc(hidden)]
pub use lab::run as run_lab;
pub use library::Library;
#[cfg(feature = "gui")]
#[doc(hidden)]
pub use ui::run as run_window;

/// Plays an encounter many times, on rayon's current thread pool.
///
/// It fails if a side is empty, or if the encounter or the settings are past a limit.
///
/// ```
/// use augury::{DamageMode, Encounter, Library, Line, Settings, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let library = Library::in_folder(folder.path());
/// let mut encounter = Encounter::new("Night raid");
/// encounter.add(Side::Heroes, library.creature("Cleric 3")?, 1).surprised();
/// encounter.add(Side::Monsters, library.creature("Goblin")?, 2).in_line(Line::Back);
///
/// let mut settings = Settings::default();
/// settings.fights = 500;
/// settings.damage = DamageMode::Average;
///
/// let report = augury::simulate(&encounter, settings)?;
/// let names: Vec<_> = report.combatants.iter().map(|combatant| &combatant.name).collect();
/// assert_eq!(names, ["Cleric 3", "Goblin 1", "Goblin 2"]);
/// assert_eq!(report, augury::simulate(&encounter, settings)?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn simulate(encounter: &Encounter, settings: Settings) -> Result<Report, Error> {
    Ok(core::sim::Simulation::new(encounter, library::bundled_content(), settings).map_err(Error::new)?.report())
}

/// Reads a creature from a file in any format that Augury knows.
///
/// It fails if the file cannot be read, or does not hold exactly one creature.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("Brute.json");
/// std::fs::write(&path, r#"{"AC": 13, "HP": 45, "DMG": 9.5}"#)?;
///
/// let brute = augury::load_creature(&path)?;
/// assert_eq!((brute.name(), brute.armor_class(), brute.max_hp()), ("Brute", 13, 45));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn load_creature(path: impl AsRef<Path>) -> Result<Creature, Error> {
    library::import::read_creature(path.as_ref())
}
