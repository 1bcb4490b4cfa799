//! What makes a stored creature or encounter the same one, whatever is changed in it.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity(String);

impl From<u128> for Identity {
    fn from(random: u128) -> Self {
        Self(format!("{random:032x}"))
    }
}

impl Identity {
    pub(super) fn of_name(name: &str) -> Self {
        Self(name.trim().to_lowercase())
    }
}
