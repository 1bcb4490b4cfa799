//! Lasting effects and how they end.

use serde::{Deserialize, Serialize};

use super::{Ability, Condition, Effect, Modifier, Set, is_default};
use crate::dice::Formula;

/// Something a creature holds for a time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Status {
    /// Statuses of one name do not stack. Without a name, it goes by its conditions or its ability.
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Set<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// Actions and triggers that the holder gains.
    #[serde(skip_serializing_if = "is_default")]
    pub grants: Vec<Ability>,
    /// Makes the holder the source's marked target.
    #[serde(skip_serializing_if = "is_default")]
    pub mark: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub form: Option<Form>,
    /// It ends with the first of these.
    #[serde(skip_serializing_if = "is_default")]
    pub until: Vec<Until>,
    /// It hangs on this condition: those immune to that are spared all of it, and it ends when that does.
    #[serde(skip_serializing_if = "is_default")]
    pub only_while: Option<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub on_end: Vec<Effect>,
    /// These follow only if it lasts its whole time.
    #[serde(skip_serializing_if = "is_default")]
    pub on_expiry: Vec<Effect>,
}

/// Another body, with hit points of its own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Form {
    /// Bundled creatures, best first. The first within `max_cr` and the holder's level is taken.
    pub of: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub max_cr: Option<Formula>,
    /// The holder keeps its mental saves.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_mind: bool,
    /// The holder goes on with its own hit points.
    #[serde(default, skip_serializing_if = "is_default")]
    pub keeps_hp: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Until {
    Rounds(u16),
    /// The next start or end of a turn of the source or the holder. A turn under way is not the next.
    SourceTurnStart,
    SourceTurnEnd,
    HolderTurnStart,
    HolderTurnEnd,
    ThisTurnEnd,
    Concentration,
    /// The save that brought it is repeated at the end of each of the holder's turns.
    SaveEnds,
    /// An action and a check against this DC end it.
    Escape(Formula),
    Damaged,
    Healed,
    HolderDrops,
    /// Asleep, or at 0 hit points.
    HolderUnconscious,
    SourceIncapacitated,
    SourceGone,
    TempHpGone,
}
