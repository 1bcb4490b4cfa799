//! Deleting and putting back creatures, saving encounters, and moving a party in and out of one.

use std::collections::HashSet;
use std::sync::Arc;

use super::links::original_of;
use super::{Library, Party};
use crate::core::model::{Creature, Encounter, Group, Side, Staging, numbered};
use crate::error::Result;

impl Library {
    /// Stores an earlier version of a creature again, with a number if another creature has its name by now.
    pub(crate) fn put_back(&mut self, creature: &Creature) -> Result<Arc<Creature>> {
        let is_name_taken = self.namesake(creature).is_some_and(|namesake| !namesake.is(creature));
        let name = if is_name_taken { self.free_name(creature, &HashSet::new()) } else { creature.name.clone() };
        let current = self.own_version(creature).cloned();
        self.save(Some(current.as_deref().unwrap_or(creature)), &Creature { name, ..creature.clone() })
    }

    /// Deletes one of the user's creatures. Returns the bundled one that it was an edited copy of.
    pub(crate) fn delete(&mut self, creature: &Creature) -> Result<Option<&'static Arc<Creature>>> {
        self.own.remove(&creature.full_name())?;
        original_of(creature).map(|original| self.relink_saved(creature, original).map(|()| original)).transpose()
    }

    /// The saved encounter that this one is a version of.
    pub(crate) fn saved_version(&self, encounter: &Encounter) -> Option<&Arc<Encounter>> {
        self.encounters.get(&encounter.name).filter(|saved| saved.is(encounter))
    }

    /// Stores an encounter, with a number if another has its name, and returns it as stored.
    pub(crate) fn save_encounter(&mut self, encounter: &Encounter) -> Result<Arc<Encounter>> {
        let mut encounter = encounter.clone();
        if self.saved_version(&encounter).is_none() {
            encounter.name = self.free_encounter_name(&encounter.name);
        }
        let encounter = Arc::new(encounter);
        self.encounters.save(Arc::clone(&encounter)).map(|_| encounter)
    }

    pub(crate) fn free_encounter_name(&self, name: &str) -> String {
        let is_taken = |name: &str| self.encounters.get(name).is_some();
        if is_taken(name) { numbered(name, 2, is_taken) } else { name.to_owned() }
    }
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
