//! What the Table screen can be asked to do.

use serde::{Deserialize, Serialize};

use crate::text::rollable::Roll;
use crate::tracker::{Command as Order, Game, Id, Prompting};

pub enum TableCommand {
    Do(Order),
    /// Puts the open encounter on the table, after asking if that would end a game.
    OfferEncounter,
    Begin(PartyState),
    BeginEmpty,
    /// Goes on from a moment of a replay.
    TakeOver(Box<Game>),
    Open(TableDialog),
    Set(TableSetup),
    /// A roll from a stat block.
    Roll {
        title: String,
        roll: Roll,
    },
}

/// How the heroes come to the next fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PartyState {
    Fresh,
    AsTheyAre,
    AfterAShortRest,
}

pub enum TableDialog {
    Joining,
    Initiatives,
    Damage(Vec<Id>),
    Figure(Id, Figure),
    Health(Id),
    Log,
    Summary,
    NewGame,
}

/// Something of a creature's that the game master can overrule.
#[derive(Clone, Copy)]
pub enum Figure {
    Name,
    ArmorClass,
    Exhaustion,
}

/// How the game master likes the table, whatever game is on it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct TableSetup {
    pub prompting: Prompting,
    pub shows_players: bool,
    pub hides_odds: bool,
}
