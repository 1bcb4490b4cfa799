//! What makes a stored creature or encounter the same one, whatever is changed in it.

use serde::{Deserialize, Serialize};

use super::Creature;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity(String);

impl From<u128> for Identity {
    fn from(random: u128) -> Self {
        Self(format!("{random:032x}"))
    }
}

impl Creature {
    /// Bundled creatures, and those stored in format 1, have no `id`. They are known by the name they came with.
    pub(crate) fn identity(&self) -> Identity {
        self.id.clone().unwrap_or_else(|| Identity(self.full_name().trim().to_lowercase()))
    }

    /// Whether the two are versions of one creature.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}
