//! A named band of heroes.

use serde::{Deserialize, Serialize};

use crate::core::model::{Encounter, Group, Players, Side, Staging, is_default};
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

impl Party {
    pub fn of(encounter: &Encounter, name: &str) -> Self {
        let members =
            encounter.party().map(|group| Group { surprised: false, staging: Staging::default(), ..group.clone() });
        Self { name: name.trim().to_owned(), members: members.collect(), players: encounter.players }
    }

    /// Takes the place of an encounter's heroes. Their allies stay.
    pub fn enter(&self, encounter: &mut Encounter) {
        encounter.players = self.players;
        encounter.groups.retain(|group| !group.is_party());
        encounter.groups.splice(0..0, self.members.iter().map(|member| Group { side: Side::Heroes, ..member.clone() }));
    }
}
