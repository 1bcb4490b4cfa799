//! All that is stored of a game at one moment.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::prompt::Prompt;
use crate::core::fight::{Id, Snapshot};
use crate::core::model::is_default;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub ledger: Ledger,
    pub snapshot: Snapshot,
    /// Oldest first.
    pub prompts: Vec<Arc<Prompt>>,
}

/// What the table keeps track of, and the fight does not.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ledger {
    pub name: String,
    pub last_id: Id,
    /// For beaten monsters that have been removed.
    #[serde(skip_serializing_if = "is_default")]
    pub banked_xp: u32,
    /// Damage to an enemy was typed in this turn, which the odds take to be the turn's action.
    #[serde(skip_serializing_if = "is_default")]
    pub action_presumed: bool,
    /// It came to the table after its first turn, from a replay or from being put aside.
    #[serde(skip_serializing_if = "is_default")]
    pub began_midway: bool,
    /// Drawn for each turn, so that the turn plays as it was suggested.
    #[serde(skip_serializing_if = "is_default")]
    pub luck: u64,
}
