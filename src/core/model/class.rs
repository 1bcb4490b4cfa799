//! A class, with what its stock hero chooses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Gains, Line, Magic, Score, Scores, is_default};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Class {
    pub name: String,
    pub hit_die: u8,
    /// The level at which a subclass comes, with all that it gives until then.
    pub subclass_level: u8,
    /// Before ancestry and background.
    pub scores: Scores,
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    /// The scores that it raises, dearest first, and the levels at which it does.
    #[serde(skip_serializing_if = "is_default")]
    pub raises: Vec<Score>,
    #[serde(skip_serializing_if = "is_default")]
    pub improvements: Vec<u8>,
    /// Multiclassing takes a 13 in one score of each list.
    #[serde(skip_serializing_if = "is_default")]
    pub prerequisites: Vec<Vec<Score>>,
    #[serde(skip_serializing_if = "is_default")]
    pub magic: Option<Magic>,
    #[serde(skip_serializing_if = "is_default")]
    pub gains: Vec<Gains>,

    /// The rest is what it has where the player has not said.
    #[serde(skip_serializing_if = "is_default")]
    pub subclass: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<String>,
    /// Without one, it stands where its weapon calls for.
    #[serde(skip_serializing_if = "is_default")]
    pub line: Option<Line>,
    /// It wears the best of these that it can, from the level at which it affords it.
    #[serde(skip_serializing_if = "is_default")]
    pub armor: BTreeMap<String, u8>,
    /// It carries one when it has a hand free.
    #[serde(skip_serializing_if = "is_default")]
    pub shield: bool,
    /// Those that it prefers come first, as do the styles.
    #[serde(skip_serializing_if = "is_default")]
    pub weapons: Vec<String>,
    /// A second weapon, in place of a shield.
    #[serde(skip_serializing_if = "is_default")]
    pub off_hand: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub styles: Vec<String>,
}

impl Default for Class {
    fn default() -> Self {
        Self {
            name: String::new(),
            hit_die: 8,
            subclass_level: 3,
            scores: Scores::default(),
            text: String::new(),
            raises: Vec::new(),
            improvements: Vec::new(),
            prerequisites: Vec::new(),
            magic: None,
            gains: Vec::new(),
            subclass: None,
            background: None,
            line: None,
            armor: BTreeMap::new(),
            shield: false,
            weapons: Vec::new(),
            off_hand: None,
            styles: Vec::new(),
        }
    }
}
