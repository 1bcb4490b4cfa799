//! Puts what was read into the library, under names that are free.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Haul, characters};
use crate::core::model::{Creature, Group, numbered};
use crate::library::{Library, new_identity, roster};
use crate::store::{SAVED_AT_ONCE, name_key};

/// What to do about a name that is taken.
///
/// A newcomer that keeps a bundled creature's name is found by it, but encounters keep the bundled one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Clash {
    /// Number the newcomer if one of the user's own has the name.
    #[default]
    Number,
    /// Number it if a bundled creature has the name, too.
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window offers it"))]
    NumberAll,
    /// It becomes the user's own of that name, in parties and encounters too.
    Replace,
}

impl Library {
    /// The user's own creatures, parties, encounters and packs that have a name in common with the haul's.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn clashes(&self, haul: &Haul) -> Haul {
        fn namesakes<T: crate::store::Stored + PartialEq + Send + Sync>(
            folder: &crate::store::Folder<T>,
            new: &[Arc<T>],
            name: fn(&T) -> std::borrow::Cow<str>,
        ) -> Vec<Arc<T>> {
            let mut seen = HashSet::new();
            new.iter()
                .filter_map(|item| folder.get(&name(item)))
                .filter(|own| seen.insert(name(own)))
                .cloned()
                .collect()
        }
        let mut creatures = namesakes(&self.own, &haul.creatures, Creature::full_name);
        creatures.extend(haul.creatures.iter().filter_map(|it| self.in_other_edition(it)).cloned());
        Haul {
            creatures,
            parties: namesakes(&self.parties, &haul.parties, |party| party.name.as_str().into()),
            encounters: namesakes(&self.encounters, &haul.encounters, |encounter| encounter.name().into()),
            packs: haul.packs.iter().filter_map(|pack| self.packs.get(&pack.name)).map(|own| (**own).clone()).collect(),
            ..Haul::default()
        }
    }

    /// Whether a newcomer would be found in place of a bundled creature.
    pub(crate) fn would_hide_bundled(&self, creature: &Creature) -> bool {
        self.namesake(creature).is_none() && roster::namesake(creature).is_some()
    }

    /// A player's character that is here already, brought up to date. Under its new edition its name may be taken.
    fn update_of(&self, new: &Creature, promised: &HashSet<String>) -> Option<Creature> {
        let earlier = self.earlier_import(new).filter(|it| !promised.contains(&name_key(&it.full_name())))?;
        Some(characters::updated(earlier, new.clone())).filter(|it| self.namesake(it).is_none_or(|own| own.is(it)))
    }

    /// The user's version of a hero who has since changed edition, and so is stored under another name.
    fn in_other_edition(&self, hero: &Creature) -> Option<&Arc<Creature>> {
        hero.recipe.as_ref()?.imported.as_ref()?;
        self.own.get(&hero.rules.other().full_name(&hero.name)).filter(|own| own.id.is_some() && own.id == hero.id)
    }

    /// A creature with the name and the identity that it is to have here. `promised` are the name keys given so far.
    fn admitted(&self, original: Creature, clash: Clash, promised: &HashSet<String>) -> Creature {
        if let Some(updated) = self.update_of(&original, promised) {
            return self.with_own_entries(&updated).unwrap_or(updated);
        }
        let (name, own) = (&original.name, self.namesake(&original));
        let is_numbered = match clash {
            // Publishers reuse names, and one newcomer must not replace another.
            _ if promised.contains(&name_key(&original.full_name())) => true,
            Clash::Number => own.is_some(),
            Clash::NumberAll => self.source_of(&original).is_some(),
            Clash::Replace => false,
        };
        let (name, id) = match own {
            _ if is_numbered => (self.free_name(&original, promised), Some(new_identity())),
            Some(replaced) => (replaced.name.clone(), replaced.id.clone()),
            None => (name.clone(), Some(new_identity())),
        };
        let completed = original.own_entries.is_empty().then(|| self.with_own_entries(&original)).flatten();
        Creature { name, id, ..completed.unwrap_or(original) }
    }

    /// Stores a haul, and returns it under the names that it was stored by.
    /// `goes_on` hears what share is done, and can stop it.
    pub(crate) fn import(&mut self, haul: Haul, clash: Clash, goes_on: &dyn Fn(f64) -> bool) -> Haul {
        let mut stored = Haul { skipped: haul.skipped, ..Haul::default() };
        for pack in haul.packs {
            match self.import_pack(&pack) {
                Ok(pack) => stored.packs.push(pack),
                Err(error) => stored.skip(&pack.name, error),
            }
        }
        let (mut renamed, mut names) = (Vec::new(), HashSet::new());
        // Only groups need the originals. Without any, each is moved, which halves the memory of a large import.
        let has_groups = !haul.parties.is_empty() || !haul.encounters.is_empty();
        let (count, mut waiting) = (haul.creatures.len(), haul.creatures.into_iter());
        for done in (0..count).step_by(SAVED_AT_ONCE) {
            if !goes_on(done as f64 / count as f64) {
                return stored;
            }
            let named = waiting.by_ref().take(SAVED_AT_ONCE).map(|original| {
                let (old_name, kept) = (original.name.clone(), has_groups.then(|| Arc::clone(&original)));
                let creature = Arc::new(self.admitted(Arc::unwrap_or_clone(original), clash, &names));
                names.insert(name_key(&creature.full_name()));
                renamed.extend(kept.map(|original| (original, Arc::clone(&creature))));
                (old_name, creature)
            });
            let (old_names, named): (Vec<_>, Vec<_>) = named.unzip();
            let outcomes = self.own.save_several(&named);
            for ((old_name, creature), outcome) in old_names.into_iter().zip(named).zip(outcomes) {
                let outgrown = self.in_other_edition(&creature).map(|own| own.full_name().into_owned());
                match outcome.and_then(|()| outgrown.map_or(Ok(()), |name| self.own.remove(&name))) {
                    Ok(()) => stored.creatures.push(creature),
                    Err(error) => stored.skip(old_name, error),
                }
            }
        }
        let follow = |groups: &mut Vec<Group>| {
            for group in groups {
                if let Some((_, creature)) = renamed.iter().find(|(original, _)| *original == group.creature) {
                    (group.creature, group.linked) = (Arc::clone(creature), true);
                }
            }
        };
        let free = |name: &str, taken: &dyn Fn(&str) -> bool| match clash {
            Clash::Number | Clash::NumberAll if taken(name) => numbered(name, 2, taken),
            _ => name.to_owned(),
        };
        for mut party in haul.parties {
            let edited = Arc::make_mut(&mut party);
            edited.name = free(&edited.name, &|name| self.parties.get(name).is_some());
            follow(&mut edited.members);
            match self.parties.save(Arc::clone(&party)) {
                Ok(_) => stored.parties.push(party),
                Err(error) => stored.skip(&party.name, error),
            }
        }
        for mut encounter in haul.encounters {
            let edited = Arc::make_mut(&mut encounter);
            edited.name = free(&edited.name, &|name| self.encounters.get(name).is_some());
            // It is new even in another's place, so that an open copy of the old one is not saved over it.
            edited.id = Some(new_identity());
            follow(&mut edited.groups);
            match self.encounters.save(Arc::clone(&encounter)) {
                Ok(_) => stored.encounters.push(encounter),
                Err(error) => stored.skip(&encounter.name, error),
            }
        }
        stored
    }
}
