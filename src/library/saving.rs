//! Changes to what the library holds. One thing never takes the place of another just for having its name.

use std::collections::HashSet;
use std::sync::Arc;

use super::links::original_of;
use super::{Library, bundled_content, new_identity};
use crate::core::fight::check_creature;
use crate::core::model::{Creature, Encounter, limits, numbered};
use crate::error::{Error, Result};
use crate::store::name_key;

impl Library {
    /// Stores a creature that was made from `before`, or a new one, and returns it as stored.
    ///
    /// It is the same creature as `before`, unless that is a bundled one and the name has changed.
    pub(crate) fn save(&mut self, before: Option<&Creature>, creature: &Creature) -> Result<Arc<Creature>> {
        let keeps_name =
            |before: &Creature| before.full_name().trim().to_lowercase() == creature.full_name().to_lowercase();
        let id = match before {
            Some(before) if keeps_name(before) => before.id.clone(),
            Some(before) if original_of(before).is_none() => Some(before.identity()),
            _ => Some(new_identity()),
        };
        let old = before.and_then(|before| self.own_version(before)).cloned();
        let creature = Arc::new(Creature { id, ..self.with_own_entries(creature).unwrap_or_else(|| creature.clone()) });
        check_creature(&creature, bundled_content()).map_err(|flaw| Error::at(&creature.name, flaw))?;
        match &old {
            Some(old) => self.own.replace(&old.full_name(), Arc::clone(&creature))?,
            None => drop(self.own.save(Arc::clone(&creature))?),
        }
        self.relink_saved(old.as_ref().unwrap_or(&creature), &creature)?;
        Ok(creature)
    }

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

    /// Its name with a number that no creature of its edition has, and that is not among the `promised` name keys.
    pub(super) fn free_name(&self, creature: &Creature, promised: &HashSet<String>) -> String {
        let stem: String = creature.name.chars().take(limits::NAME_CHARACTERS - 8).collect();
        let is_promised = |name: &str| promised.contains(&name_key(&creature.rules.full_name(name)));
        numbered(&stem, 2, |candidate| self.find(candidate, creature.rules).is_some() || is_promised(candidate))
    }
}
