//! Importing a character again.

use std::sync::Arc;

use crate::core::model::{Creature, Imported, Recipe};
use crate::library::{Library, builder};

fn origin(hero: &Creature) -> Option<(&Recipe, &Imported)> {
    let recipe = hero.recipe.as_deref()?;
    Some((recipe, recipe.imported.as_ref()?))
}

/// An id is not enough, since copies and templates share theirs. Nor is a name, since two players may choose one.
fn is_the_same(one: &Creature, other: &Creature) -> bool {
    let Some(((one, ones), (other, others))) = origin(one).zip(origin(other)) else { return false };
    let first_class = |recipe: &Recipe| recipe.classes.first().map(|taken| taken.class.clone());
    let (has_its_name, has_its_class) = (ones.name == others.name, first_class(one) == first_class(other));
    match ones.id.is_empty() || others.id.is_empty() {
        true => has_its_name && has_its_class,
        false => ones.id == others.id && (has_its_name || has_its_class && one.ancestry == other.ancestry),
    }
}

impl Creature {
    /// Whether it has just been read from a player's file.
    pub(crate) fn is_fresh_from_a_sheet(&self) -> bool {
        self.id.is_none() && origin(self).is_some()
    }
}

impl Library {
    /// The hero that an earlier import of the same character made. Of several, the one that has kept its name.
    pub(crate) fn earlier_import(&self, new: &Creature) -> Option<&Arc<Creature>> {
        let earlier = new.is_fresh_from_a_sheet().then(|| self.own.iter().filter(|own| is_the_same(own, new)))?;
        earlier.min_by_key(|own| own.name != new.name)
    }
}

/// The new sheet's hero, with the name, tactics and overrides that the game master gave the earlier one.
pub fn updated(earlier: &Creature, new: Creature) -> Creature {
    let carried = earlier.own_entries.iter().filter(|entry| new.own_entries.iter().all(|own| !own.is(entry)));
    let hero = Creature {
        name: earlier.name.clone(),
        id: earlier.id.clone(),
        side: earlier.side,
        picture: earlier.picture.clone(),
        strategy: earlier.strategy,
        habits: earlier.habits.clone(),
        notes: if earlier.notes.is_empty() { new.notes.clone() } else { earlier.notes.clone() },
        own_entries: new.own_entries.iter().chain(carried).cloned().collect(),
        ..new
    };
    builder::with_overrides_of(earlier, &hero).unwrap_or(hero)
}
