//! Which rules a table plays by.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use super::{Set, Word, is_default, words};

words! {
    /// One of the two versions of the fifth edition's rules.
    #[derive(Default)]
    #[non_exhaustive]
    pub enum Edition {
        /// The rules of 2014, as in SRD 5.1.
        #[default]
        #[serde(rename = "2014")]
        Of2014 = "2014",
        /// The rules of 2024, as in SRD 5.2.1.
        #[serde(rename = "2024")]
        Of2024 = "2024",
    }
}

impl Edition {
    pub(crate) fn other(self) -> Self {
        match self {
            Self::Of2014 => Self::Of2024,
            Self::Of2024 => Self::Of2014,
        }
    }

    /// A name that tells a creature from its twin of the other edition: "Ogre", or "Ogre (2024)".
    pub(crate) fn full_name(self, name: &str) -> Cow<'_, str> {
        if self == Self::default() { name.into() } else { format!("{} ({self})", name.trim()).into() }
    }

    /// Takes the edition off a name such as "Ogre (2024)".
    pub(crate) fn split_off(name: &str) -> (&str, Option<Self>) {
        let parts = name.trim_end().strip_suffix(')').and_then(|name| name.rsplit_once('('));
        let split = parts.and_then(|(bare, edition)| Some((bare.trim_end(), Some(Self::from_name(edition)?))));
        split.unwrap_or((name, None))
    }
}

/// It decides procedure only. Each creature, spell and feature keeps the text of its own edition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ruleset {
    pub edition: Edition,
    #[serde(skip_serializing_if = "is_default")]
    pub house_rules: Set<HouseRule>,
}

words! {
    pub enum HouseRule {
        /// A melee attack has advantage while an ally is next to the target too.
        Flanking = "flanking",
        /// The extra dice of a critical hit show their highest face.
        MaximisedCriticals = "maximised critical hits",
        BonusActionPotions = "potions as a bonus action",
        /// Monsters deal the figure that their stat blocks print.
        AverageMonsterDamage = "average damage for monsters",
    }
}
