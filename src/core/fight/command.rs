//! What a fight can be told to do, one step at a time. Commands use lasting names, so they can be stored.

use serde::{Deserialize, Serialize};

use super::{Id, Improvised, MoveName};
use crate::core::model::{DamageType, Line, Rest, Score, Set, Skill, Staging, Tag, is_default};
use crate::core::rules::d20::Edge;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Command {
    pub who: Id,
    pub deed: Deed,
}

/// What a creature does, or what befalls it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Deed {
    /// It comes to the fight as it was staged, with its initiative rolled and the spells that it cast beforehand.
    Join(Staging),
    RollInitiative,
    Use(Usage),
    /// Its tactics play what is left of its turn.
    PlayTurn,
    /// It has taken its action in some way that the fight was not told of.
    SpendAction,
    Dodge,
    Damage(Injury),
    Heal(u32),
    /// 0 takes them away.
    TempHp(u32),
    SetHp(u32),
    Kill,
    Stabilize,
    Save {
        score: Score,
        dc: Option<i32>,
        edge: Edge,
    },
    Check {
        score: Score,
        skill: Option<Skill>,
        edge: Edge,
    },
    Gain {
        what: Improvised,
        source: Id,
        duration: Duration,
    },
    /// Ends the statuses of this name.
    Lose(String),
    EndConcentration,
    Exhaust(u8),
    /// A count below 0 gives some back.
    Spend {
        pool: String,
        count: i32,
    },
    MoveTo(Line),
    Rest(Rest),
    /// It leaves the fight, and its summoned creatures with it.
    Leave,

    // The fight comes to the rest by itself, and its tactics may postpone them.
    KeepConcentration {
        damage: u32,
    },
    DeathSave,
    Recharge(String),
    /// `on` names whom it catches. Without any, the fight works that out.
    Trigger {
        what: MoveName,
        other: Option<Id>,
        on: Vec<Id>,
    },
    /// Its tactics take a legendary or a lair action.
    Act(Window),
    OpportunityAttack {
        mover: Id,
    },
    Flee,
}

/// A move with the targets that the game master has named. Without any, its user's tactics pick them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Usage {
    pub what: MoveName,
    pub on: Vec<Id>,
    pub extent: Extent,
    /// How much of its pool a move such as Lay on Hands gives. Otherwise it gives what is missing.
    #[serde(default, skip_serializing_if = "is_default")]
    pub points: Option<u16>,
    /// It works even on a creature of the wrong kind.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_forced: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Extent {
    Whole,
    /// It is paid for and has worked, but its dice of damage and healing are left to the players.
    Lasting,
}

/// Damage whose dice have been rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Injury {
    pub parts: Vec<(u32, Option<DamageType>)>,
    pub half: bool,
    pub critical: bool,
    pub tags: Set<Tag>,
    /// No resistance, immunity or vulnerability applies.
    pub ignores_defences: bool,
    pub save: Option<SaveCall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SaveCall {
    pub score: Score,
    pub dc: i32,
    pub edge: Edge,
    /// A success takes no damage, rather than half.
    pub negates: bool,
}

/// How long the game master has something last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Duration {
    #[default]
    Indefinite,
    /// Counted down at the end of the holder's turn.
    Rounds(u32),
    UntilStartOf(Id),
    /// A turn that is under way does not count.
    UntilEndOf(Id),
}

/// When a creature is asked to act.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Window {
    Turn,
    Legendary,
    Lair,
}
