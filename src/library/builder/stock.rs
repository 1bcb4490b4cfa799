//! The heroes that need no choices, such as "Wizard 7". Each is built when it is first asked for.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock, OnceLock};

use super::{LEVELS, build, read_class};
use crate::core::model::{ClassLevel, Creature, Edition, EntryKind, Recipe, Word};
use crate::library::bundled_content;

#[cfg(any(test, feature = "gui"))]
pub const USUAL_LEVEL: u8 = 5;
pub const PARTY_SIZES: RangeInclusive<usize> = 1..=BALANCED.len();

/// Any beginning of this list is a party that covers what it can of front line, healing, skill and magic.
const BALANCED: [&str; 8] = ["Fighter", "Cleric", "Wizard", "Rogue", "Paladin", "Bard", "Ranger", "Barbarian"];

/// The bundled classes of one edition.
pub fn stock_classes(edition: Edition) -> Vec<&'static str> {
    let packs = bundled_content().packs().iter().filter(|pack| pack.edition == Some(edition));
    let mut classes = Vec::from_iter(packs.flat_map(|pack| pack.entries(EntryKind::Class).iter()).map(|it| it.name()));
    classes.sort_unstable();
    classes
}

/// `None` if the edition has no such class.
pub fn stock_hero(class: &str, level: u8, edition: Edition) -> Option<&'static Arc<Creature>> {
    type ByLevel = [OnceLock<Option<Arc<Creature>>>; *LEVELS.end() as usize];
    static HEROES: LazyLock<HashMap<(Edition, &str), ByLevel>> = LazyLock::new(|| {
        let of_edition =
            |&edition| stock_classes(edition).into_iter().map(move |class| ((edition, class), ByLevel::default()));
        Edition::ALL.iter().flat_map(of_edition).collect()
    });
    let level = level.clamp(*LEVELS.start(), *LEVELS.end());
    let (_, by_level) = HEROES.iter().find(|(key, _)| **key == (edition, class))?;
    let recipe = || Recipe { classes: vec![ClassLevel::new(class, level)], ..Recipe::default() };
    by_level[usize::from(level) - 1].get_or_init(|| build(recipe(), edition).map(Arc::new)).as_ref()
}

pub fn stock_named(name: &str, edition: Edition) -> Option<&'static Arc<Creature>> {
    let taken = read_class(name, bundled_content().on_offer(edition))?;
    stock_hero(&taken.class, taken.level, edition).filter(|hero| hero.name.eq_ignore_ascii_case(name.trim()))
}

pub fn balanced_classes(size: usize) -> Vec<&'static str> {
    BALANCED.into_iter().take(size).collect()
}

/// The level of its middle hero.
#[cfg(any(test, feature = "gui"))]
pub fn party_level(encounter: &crate::core::model::Encounter) -> u8 {
    let mut levels: Vec<_> = encounter.party().map(|group| group.creature.level as u8).collect();
    levels.sort_unstable();
    levels.get(levels.len() / 2).map_or(USUAL_LEVEL, |&level| level.clamp(*LEVELS.start(), *LEVELS.end()))
}
