//! A game that is put aside.

use serde::{Deserialize, Serialize};

use super::Refusal;
use super::change::Change;
use super::game::Game;
use super::record::{Ledger, Record};

/// It has the game as it stands, without its history.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SavedGame {
    pub name: String,
    pub round: u16,
    game: Box<Change>,
}

impl SavedGame {
    pub fn of(game: &Game) -> Self {
        let change = Change::between(&Record::default(), &game.record, Vec::new());
        Self { name: game.name().to_owned(), round: game.round(), game: change }
    }

    pub fn resume(&self) -> Result<Game, Refusal> {
        let record = self.game.applied_to(&Record::default())?;
        Game::new(Record { ledger: Ledger { began_midway: self.round > 0, ..record.ledger }, ..record }, None, None)
    }
}
