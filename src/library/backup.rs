//! Several stored things in one file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Party;
use crate::core::model::{Creature, Encounter};
use crate::store::Stored;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backup {
    pub creatures: Vec<Arc<Creature>>,
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Arc<Encounter>>,
    /// The text of every other file in the data folder, by its path there.
    pub files: BTreeMap<String, String>,
}

impl Stored for Backup {
    const KIND: &'static str = "backup";
}
