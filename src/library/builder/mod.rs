//! Works out a hero's figures from its [`Recipe`].
//!
//! A built hero is an ordinary [`Creature`] that carries its recipe, so nothing else needs to know how it was made.
//! What was set by hand is kept in the creature, and the recipe only says which figures those are.

mod arms;
mod calling;
mod figures;
mod filling;
mod kit;
mod magic;
mod outfitting;
mod overrides;
mod problems;
mod scores;
mod sheet;
mod stock;
#[cfg(test)]
mod tests;

use std::collections::HashSet;
use std::ops::RangeInclusive;

pub use arms::{dice_plus, extra_attack};
pub use calling::{Calling, callings, quick_party};
pub use figures::{MISSING_SUBCLASS, OUTSIDE_A_FIGHT};
pub use overrides::{follow_edit, override_labels, with_overrides_of};
pub use problems::{Field, problems, unknowns};
pub use sheet::Sheet;
#[cfg(any(test, feature = "lab"))]
pub use stock::stock_classes;
pub use stock::{PARTY_SIZES, stock_hero, stock_named};
#[cfg(any(test, feature = "gui"))]
pub use {
    magic::full_caster_slots,
    overrides::override_label,
    problems::Problem,
    sheet::Choice,
    stock::{USUAL_LEVEL, party_level},
};

use crate::core::model::{Catalog, ClassLevel, Creature, Edition, Recipe, Side};

pub const LEVELS: RangeInclusive<u8> = 1..=20;
pub const MAGIC_BONUS: RangeInclusive<u8> = 0..=3;

/// A hero with nothing set by hand. `None` if the recipe has no class, or an unknown one.
pub fn build(recipe: Recipe, edition: Edition) -> Option<Creature> {
    rebuilt(&unbuilt(recipe, edition))
}

/// A hero with a recipe and no figures yet, which can be given the user's entries before it is built.
pub fn unbuilt(recipe: Recipe, rules: Edition) -> Creature {
    let blank = Creature::blank(usual_name(&recipe), Side::Heroes);
    Creature { recipe: Some(Box::new(recipe)), rules, ..blank }
}

/// The hero with its figures worked out afresh. `None` without a recipe whose classes are known.
pub fn rebuilt(hero: &Creature) -> Option<Creature> {
    Sheet::of(hero).map(|sheet| figures::work_out(&sheet))
}

/// The same hero at another level, with its choices and overrides. Its main class takes the difference.
pub fn at_level(hero: &Creature, level: u8) -> Option<Creature> {
    let level = level.clamp(*LEVELS.start(), *LEVELS.end());
    with_recipe(hero, |recipe| {
        let classes = &mut recipe.classes;
        let mut seen = HashSet::new();
        classes.retain(|taken| seen.insert(taken.class.to_lowercase()));
        classes.truncate(level.into());
        classes.iter_mut().for_each(|taken| taken.level = taken.level.clamp(*LEVELS.start(), level));
        loop {
            let total: usize = classes.iter().map(|taken| usize::from(taken.level)).sum();
            match classes.iter_mut().rev().max_by_key(|taken| taken.level) {
                Some(main) if total < level.into() => main.level += 1,
                Some(main) if total > level.into() => main.level -= 1,
                _ => break,
            }
        }
    })
}

/// The hero after a change to its recipe. A name such as "Wizard 7" follows the change.
pub fn with_recipe(hero: &Creature, change: impl FnOnce(&mut Recipe)) -> Option<Creature> {
    let mut changed = hero.clone();
    let recipe = changed.recipe.as_deref_mut()?;
    let had_usual_name = hero.name == usual_name(recipe);
    change(recipe);
    if had_usual_name {
        changed.name = usual_name(recipe);
    }
    rebuilt(&changed)
}

/// "Wizard 7", "Fighter 2 / Wizard 5".
pub fn usual_name(recipe: &Recipe) -> String {
    recipe.classes.iter().map(|taken| format!("{} {}", taken.class, taken.level)).collect::<Vec<_>>().join(" / ")
}

/// The classes in a text such as "Wizard 7" or "fighter 2 / wizard 5".
pub fn read_classes(text: &str, catalog: Catalog) -> Option<Vec<ClassLevel>> {
    text.split('/').map(|part| read_class(part, catalog)).collect()
}

fn read_class(text: &str, catalog: Catalog) -> Option<ClassLevel> {
    let (class, level) = text.trim().rsplit_once(' ')?;
    let level = level.parse().ok().filter(|level| LEVELS.contains(level))?;
    Some(ClassLevel::new(&catalog.class(class)?.name, level))
}
