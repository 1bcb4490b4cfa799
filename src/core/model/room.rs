//! Where a fight takes place, and what it is for.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::limits::{self, within};
use super::{DamageType, Flaw, Score, Side, Size, is_default, words};
use crate::dice::Formula;

/// By default it is a bright, open field.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Room {
    /// In feet.
    #[serde(skip_serializing_if = "is_default")]
    pub width: Option<u16>,
    /// Nobody can fly.
    #[serde(skip_serializing_if = "is_default")]
    pub low_ceiling: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub light: Light,
    #[serde(skip_serializing_if = "is_default")]
    pub ground: Ground,
    /// There is nothing to hide behind.
    #[serde(skip_serializing_if = "is_default")]
    pub bare: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub ambush: Option<Ambush>,
    #[serde(skip_serializing_if = "is_default")]
    pub hazards: Vec<Hazard>,
}

impl Room {
    pub const WIDTHS: RangeInclusive<u16> = 5..=500;
    pub const MOST_HAZARDS: usize = 8;

    /// SRD 5.1, Squeezing: a creature fits through a space for one a size smaller.
    pub fn fits(&self, size: Size) -> bool {
        self.width.is_none_or(|width| width + 5 >= size.feet())
    }

    pub fn check(&self) -> Result<(), Flaw> {
        self.width.map_or(Ok(()), |width| within("width", width, Self::WIDTHS))?;
        within("the number of hazards", self.hazards.len(), 0..=Self::MOST_HAZARDS)
    }
}

words! {
    #[derive(Default)]
    pub enum Light {
        Sunlight = "sunlight",
        #[default]
        Bright = "bright",
        Dim = "dim",
        Dark = "dark",
    }
}

words! {
    #[derive(Default)]
    pub enum Ground {
        #[default]
        Firm = "firm",
        Difficult = "difficult",
        Underwater = "underwater",
    }
}

words! {
    pub enum Cover {
        Half = "half",
        ThreeQuarters = "three-quarters",
    }
}

/// One side lies in wait, and rolls Stealth to surprise the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ambush {
    pub by: Side,
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_behind: bool,
}

/// A trap, a fire or an edge. Whoever it catches makes a save or takes its damage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hazard {
    pub name: String,
    pub acts: HazardTiming,
    /// Without a side, it spares nobody.
    #[serde(default, skip_serializing_if = "is_default")]
    pub against: Option<Side>,
    pub save: Score,
    pub dc: i32,
    pub damage: Formula,
    #[serde(rename = "type")]
    pub kind: DamageType,
    /// A success takes half.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub knocks_prone: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum HazardTiming {
    /// Each round on this initiative count, losing ties, it catches so many creatures at random.
    OnCount {
        count: u8,
        catches: u8,
    },
    /// It catches each creature on foot that first goes up to the enemy.
    Entered,
    PushedInto,
}

/// The rounds that matter to the heroes. Whom they must defeat or protect is in each group's staging.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Clock {
    /// They win once they have held out to the end of this round.
    #[serde(skip_serializing_if = "is_default")]
    pub survive: Option<u16>,
    /// They fail if they have not won by the end of this round.
    #[serde(skip_serializing_if = "is_default")]
    pub within: Option<u16>,
}

impl Clock {
    pub const ROUNDS: RangeInclusive<u16> = 1..=limits::ROUNDS;

    pub fn last_round(self) -> Option<u16> {
        self.survive.into_iter().chain(self.within).min()
    }

    pub fn check(self) -> Result<(), Flaw> {
        self.survive.map_or(Ok(()), |rounds| within("the rounds to survive", rounds, Self::ROUNDS))?;
        self.within.map_or(Ok(()), |rounds| within("the rounds to win within", rounds, Self::ROUNDS))?;
        match self.survive.zip(self.within) {
            Some((survive, within)) if survive > within => Err(Flaw::new(
                "goal",
                format!("time runs out after round {within}, before round {survive} is survived"),
            )),
            _ => Ok(()),
        }
    }
}

words! {
    /// Why a creature takes no turns.
    pub enum Occupation {
        Ritual = "busy with a ritual",
        /// It cannot move either, and is attacked with advantage.
        Bound = "bound",
    }
}
