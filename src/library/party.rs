//! A named band of heroes.

use serde::{Deserialize, Serialize};

use crate::core::model::{Group, Players, is_default};
use crate::store::Stored;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Party {
    pub name: String,
    pub members: Vec<Group>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub players: Players,
}

impl Stored for Party {
    const KIND: &'static str = "party";
}
