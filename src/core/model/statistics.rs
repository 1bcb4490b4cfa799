//! Scores, speeds and defences, which creatures, classes and phases all have.

use serde::{Deserialize, Serialize};

use super::{Condition, DamageType, Set, is_default, words};

/// In the order of [`Score`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scores(pub [u8; 6]);

impl Default for Scores {
    fn default() -> Self {
        Self([10; 6])
    }
}

/// In feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Speeds {
    pub walk: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub fly: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub swim: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub climb: u16,
    #[serde(skip_serializing_if = "is_default")]
    pub burrow: u16,
}

impl Default for Speeds {
    fn default() -> Self {
        Self { walk: 30, fly: 0, swim: 0, climb: 0, burrow: 0 }
    }
}

impl Speeds {
    /// A creature is met where it is at home, so a shark swims.
    pub fn in_a_fight(self) -> u16 {
        self.walk.max(self.fly).max(self.swim)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Defences {
    #[serde(skip_serializing_if = "is_default")]
    pub resist: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub immune: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub vulnerable: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub resist_nonmagical: Set<DamageType>,
    #[serde(skip_serializing_if = "is_default")]
    pub immune_nonmagical: Set<DamageType>,
    /// What gets past the two nonmagical lists as magic does.
    #[serde(skip_serializing_if = "is_default")]
    pub bypassed_by: Option<Metal>,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Set<Condition>,
}

impl Defences {
    pub fn damage_types(&self) -> Set<DamageType> {
        self.resist | self.immune | self.vulnerable | self.resist_nonmagical | self.immune_nonmagical
    }
}

words! {
    pub enum Metal {
        Silvered = "silvered",
        Adamantine = "adamantine",
        Either = "silvered or adamantine",
    }
}
