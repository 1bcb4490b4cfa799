//! How a boss changes in the course of a fight.

use serde::{Deserialize, Serialize};

use super::{Ability, Defences, is_default, words};

/// Whatever it does not change stays as it was in the phase before.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BossPhase {
    pub name: String,
    pub starts: PhaseStart,
    #[serde(skip_serializing_if = "is_default")]
    pub ac: Option<i32>,
    /// Its new maximum, which it is healed to. A phase that starts at 0 without one brings the usual maximum back.
    #[serde(skip_serializing_if = "is_default")]
    pub hp: Option<u32>,
    #[serde(skip_serializing_if = "is_default")]
    pub defences: Option<Defences>,
    /// What it gains. Each takes the place of an earlier one of its name.
    #[serde(skip_serializing_if = "is_default")]
    pub abilities: Vec<Ability>,
    /// The names of the actions and triggers that it loses.
    #[serde(skip_serializing_if = "is_default")]
    pub drops: Vec<String>,
}

words! {
    #[derive(Default)]
    pub enum PhaseStart {
        #[default]
        Half = "at half its hit points",
        Zero = "at 0 hit points",
    }
}
