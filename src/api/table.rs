//! Running a fight by typed commands.

use std::fmt;

use crate::core::model::{Encounter, Side};
use crate::core::sim::Settings;
use crate::error::{Error, Result};
use crate::library::Library;
use crate::tracker::{self, Game, Odds, Prompting, Roller, Session, Typed};

/// A fight at the table. It takes the commands of `augury-cli track`, and rolls whatever it is not told.
///
/// ```
/// use augury::{Encounter, Library, Side, Table};
///
/// # let folder = tempfile::tempdir()?;
/// # let library = Library::in_folder(folder.path());
/// let mut encounter = Encounter::new("Bridge toll");
/// encounter.add(Side::Heroes, library.creature("Fighter 5")?, 1);
/// encounter.add(Side::Monsters, library.creature("Ogre")?, 1);
///
/// let mut table = Table::new(&encounter, &library, 1)?;
/// table.run("start")?;
/// table.run("Ogre: damage 9 slashing")?;
/// assert_eq!(table.hit_points("Ogre"), Some(50));
/// table.run("undo")?;
/// assert_eq!(table.hit_points("Ogre"), Some(59));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Table<'a> {
    session: Session,
    library: &'a Library,
    dice: Roller,
}

impl<'a> Table<'a> {
    /// Sets an encounter up, with initiative rolled. The same seed gives the same rolls.
    pub fn new(encounter: &Encounter, library: &'a Library, seed: u64) -> Result<Self> {
        let (mut session, mut dice) = (Session::default(), Roller::seeded(seed).asking(Prompting::None));
        session.set_up(Game::of(encounter, None, &mut dice).map_err(Error::new)?);
        Ok(Self { session, library, dice })
    }

    /// Carries out one command, and returns what came of it in sentences. A command that fails changes nothing.
    pub fn run(&mut self, command: &str) -> Result<Vec<String>> {
        let session = &mut self.session;
        let said = tracker::parse(command, session.game(), self.library).and_then(|typed| match typed {
            Typed::Do(command) => {
                session.run(&command, &mut self.dice).map(|()| session.log().next_back().unwrap_or_default().to_vec())
            }
            Typed::Undo => session.undo().map(|news| vec![news]),
            Typed::Redo => session.redo().map(|news| vec![news]),
            Typed::Odds | Typed::Suggest { .. } => {
                Err("it changes nothing; call `win_rate` for the odds, or run \"play\"".to_owned())
            }
        });
        said.map_err(|cause| Error::at(command, cause))
    }

    /// The round that is being played.
    pub fn round(&self) -> u16 {
        self.session.game().round()
    }

    /// Everyone's name, in the order of their turns.
    pub fn order(&self) -> impl Iterator<Item = &str> {
        self.session.game().order().iter().map(|it| it.name.as_str())
    }

    /// The side that has won, once one has.
    pub fn winner(&self) -> Option<Side> {
        self.session.game().beaten_side().map(Side::opposite)
    }

    /// Whose turn it is, once the fight has started.
    pub fn turn(&self) -> Option<&str> {
        self.session.game().current().map(|it| it.name.as_str())
    }

    /// The hit points that the creature of this name has now.
    pub fn hit_points(&self, name: &str) -> Option<u32> {
        self.session.game().order().iter().find(|it| it.name == name).map(|it| it.hp)
    }

    /// How often the heroes win from here. `None` while a side has nobody.
    pub fn win_rate(&self, settings: Settings) -> Option<f64> {
        Odds::of(self.session.game(), settings, &|_| true).map(|odds| odds.win_rate)
    }
}

impl fmt::Debug for Table<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Table").field("round", &self.round()).field("turn", &self.turn()).finish_non_exhaustive()
    }
}
