//! Playing an adventuring day.

use crate::advice::play_day;
use crate::core::model::Encounter;
use crate::core::sim::{self, DayReport, Settings, Stage};
use crate::error::Result;

/// Fights in a row, with wounds and spent resources carried from each to the next. The party is the first fight's.
///
/// ```
/// use augury::{Day, Encounter, Library, Settings, Side};
///
/// # let folder = tempfile::tempdir()?;
/// # let library = Library::in_folder(folder.path());
/// let mut fight = Encounter::new("Patrol");
/// fight.add(Side::Heroes, library.creature("Fighter 3")?, 2);
/// fight.add(Side::Monsters, library.creature("Orc")?, 2);
/// let mut settings = Settings::default();
/// settings.fights = 200;
///
/// let report = Day::new().fight(fight.clone()).short_rest().fight(fight).play(settings)?;
/// assert!(report.encounters[1].party_hp_before > report.encounters[0].party_hp_left);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Day(sim::Day);

impl Day {
    /// A day with no fights yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next fight.
    pub fn fight(mut self, encounter: Encounter) -> Self {
        self.0.stages.push(Stage { encounter, short_rest_after: false });
        self
    }

    /// Lets the party rest after the fight that was added last.
    pub fn short_rest(mut self) -> Self {
        self.0.stages.last_mut().into_iter().for_each(|stage| stage.short_rest_after = true);
        self
    }

    /// Plays as many days as the settings have fights. It fails unless there are 1 to 20 fights that can be played.
    pub fn play(&self, settings: Settings) -> Result<DayReport> {
        play_day::<()>(&self.0, settings, &(), |_| false)
    }
}
