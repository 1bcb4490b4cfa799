//! How parties and encounters follow the library's creatures: by identity, so that a namesake changes nothing.

use std::sync::Arc;

use super::{Library, Party, roster};
use crate::core::model::{Creature, Encounter, Group, Identity};
use crate::error::Result;

pub fn new_identity() -> Identity {
    rand::random::<u128>().into()
}

/// Puts `after` in every group that follows `before`. Returns whether one does.
pub fn relink(groups: &mut [Group], before: &Creature, after: &Arc<Creature>) -> bool {
    let following = groups.iter_mut().filter(|group| group.linked && group.creature.is(before));
    following.map(|group| group.creature = Arc::clone(after)).count() > 0
}

/// The bundled creature that this is, or is an edited copy of.
pub(super) fn original_of(creature: &Creature) -> Option<&'static Arc<Creature>> {
    roster::namesake(creature).filter(|original| original.is(creature))
}

impl Library {
    /// The user's stored version of a creature, under whatever name.
    pub(crate) fn own_version(&self, creature: &Creature) -> Option<&Arc<Creature>> {
        let identity = creature.identity();
        let namesake = self.namesake(creature).filter(|own| own.identity() == identity);
        // Renaming gives a creature an `id`, so the others need no look.
        namesake.or_else(|| self.own.iter().find(|own| own.id.as_ref() == Some(&identity)))
    }

    /// A creature as the library has it now.
    pub(crate) fn version_of(&self, creature: &Creature) -> Option<&Arc<Creature>> {
        self.own_version(creature).or_else(|| original_of(creature))
    }

    /// Brings an encounter's linked creatures up to date. One that is gone stays as it was.
    pub(crate) fn refresh(&self, encounter: &mut Encounter) {
        for group in encounter.groups.iter_mut().filter(|group| group.linked) {
            if let Some(current) = self.own_version(&group.creature) {
                group.creature = Arc::clone(current);
            }
        }
    }

    /// A copy whose linked creatures are up to date.
    pub(crate) fn refreshed(&self, encounter: &Encounter) -> Encounter {
        let mut copy = encounter.clone();
        self.refresh(&mut copy);
        copy
    }

    /// Leaves a link only where the creature is just as this library has it.
    pub(crate) fn unlink_strangers(&self, encounter: &mut Encounter) {
        for group in &mut encounter.groups {
            group.linked &= self.version_of(&group.creature) == Some(&group.creature);
        }
    }

    pub(super) fn relink_saved(&mut self, before: &Creature, after: &Arc<Creature>) -> Result<()> {
        for mut party in Vec::from_iter(self.parties.iter().map(|party| Party::clone(party))) {
            if relink(&mut party.members, before, after) {
                self.parties.update(Arc::new(party))?;
            }
        }
        for mut encounter in Vec::from_iter(self.encounters.iter().map(|encounter| Encounter::clone(encounter))) {
            if relink(&mut encounter.groups, before, after) {
                self.encounters.update(Arc::new(encounter))?;
            }
        }
        Ok(())
    }
}
