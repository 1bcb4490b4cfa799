//! How people play: a creature's habits, the players' skill, and the game master's style.

use serde::{Deserialize, Serialize};

use super::is_default;
use super::set::words;

/// How a creature's player likes to play it. Without any, the AI weighs everything.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Habits {
    #[serde(skip_serializing_if = "is_default")]
    pub prefers: Option<Preference>,
    /// The spell or feature that it uses in its first turn, if that does any good.
    #[serde(skip_serializing_if = "is_default")]
    pub opens_with: Option<String>,
    /// Spells, features and attacks, by name.
    #[serde(skip_serializing_if = "is_default")]
    pub never: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub spending: Spending,
}

words! {
    pub enum Preference {
        Melee = "melee",
        Range = "range",
    }
}

words! {
    /// How readily a creature spends its slots and uses.
    #[derive(Default)]
    pub enum Spending {
        Freely = "spends freely",
        #[default]
        Sensibly = "spends sensibly",
        Hoards = "hoards",
    }
}

words! {
    /// How well the party is played.
    #[derive(Default)]
    pub enum Players {
        /// At strategy 2, and without a rehearsal.
        New = "new",
        /// Each hero at its own strategy.
        #[default]
        Usual = "usual",
        /// At strategy 10.
        Sharp = "sharp",
    }
}

words! {
    /// Whether monsters attack the dying. Those below strategy 6 never think of it.
    #[derive(Default)]
    pub enum GmStyle {
        Gentle = "gentle",
        /// When nobody else is in reach, or that hero has been raised before in this fight.
        #[default]
        Fair = "fair",
        /// Whenever it helps.
        Ruthless = "ruthless",
    }
}
