//! Everything in the data folder, as one file.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Party;
use crate::core::model::{Creature, Encounter, is_default};
use crate::store::{self, Stored};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Backup {
    pub creatures: Vec<Arc<Creature>>,
    pub parties: Vec<Arc<Party>>,
    pub encounters: Vec<Arc<Encounter>>,
    /// Every other file in the data folder, damaged ones included, by its path there.
    pub files: BTreeMap<String, String>,
    /// Those that are not UTF-8, in Base64.
    #[serde(skip_serializing_if = "is_default")]
    pub binary_files: BTreeMap<String, String>,
}

impl Stored for Backup {
    const KIND: &'static str = store::BACKUP;
}
