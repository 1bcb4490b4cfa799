//! Stores a creature. One never takes the place of another just for having its name.

use std::collections::HashSet;
use std::sync::Arc;

use super::links::original_of;
use super::{Library, bundled_content, new_identity};
use crate::core::fight::check_creature;
use crate::core::model::{Creature, limits, numbered};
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

    /// Its name with a number that no creature of its edition has, and that is not among the `promised` name keys.
    pub(super) fn free_name(&self, creature: &Creature, promised: &HashSet<String>) -> String {
        let stem: String = creature.name.chars().take(limits::NAME_CHARACTERS - 8).collect();
        let is_promised = |name: &str| promised.contains(&name_key(&creature.rules.full_name(name)));
        numbered(&stem, 2, |candidate| self.find(candidate, creature.rules).is_some() || is_promised(candidate))
    }
}
