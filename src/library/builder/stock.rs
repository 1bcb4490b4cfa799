//! The heroes that need no choices, such as "Wizard 7". Each is built when it is first asked for.

use std::ops::RangeInclusive;
use std::sync::{Arc, OnceLock};

use super::{LEVELS, build, read_class};
use crate::core::model::{Class, ClassLevel, Creature, Encounter, Group, Recipe, Side, Word};
use crate::library::Party;

pub const USUAL_LEVEL: u8 = 5;
pub const PARTY_SIZES: RangeInclusive<usize> = 1..=BALANCED.len();

/// Any beginning of this list is a party that covers what it can of front line, healing, skill and magic.
const BALANCED: [Class; 8] = {
    use Class::*;
    [Fighter, Cleric, Wizard, Rogue, Paladin, Bard, Ranger, Barbarian]
};

type ByLevel = [OnceLock<Arc<Creature>>; *LEVELS.end() as usize];

static HEROES: [ByLevel; Class::ALL.len()] = [const { [const { OnceLock::new() }; _] }; _];

pub fn stock_hero(class: Class, level: u8) -> &'static Arc<Creature> {
    let level = level.clamp(*LEVELS.start(), *LEVELS.end());
    HEROES[class.index()][usize::from(level) - 1].get_or_init(|| {
        let recipe = Recipe { classes: vec![ClassLevel::new(class, level)], ..Recipe::default() };
        Arc::new(build(recipe).expect("every class is in the rulebook"))
    })
}

pub fn stock_named(name: &str) -> Option<&'static Arc<Creature>> {
    let (class, level) = read_class(name)?;
    Some(stock_hero(class, level)).filter(|hero| hero.name.eq_ignore_ascii_case(name.trim()))
}

pub fn balanced_classes(size: usize) -> Vec<Class> {
    BALANCED.into_iter().take(size).collect()
}

pub fn quick_party(classes: &[Class], level: u8) -> Party {
    let mut members: Vec<Group> = Vec::new();
    for hero in classes.iter().map(|&class| stock_hero(class, level)) {
        match members.iter_mut().find(|group| Arc::ptr_eq(&group.creature, hero)) {
            Some(group) => group.count += 1,
            None => members.push(Group { linked: true, ..Group::new(Side::Heroes, Arc::clone(hero), 1) }),
        }
    }
    Party { name: format!("Heroes of level {level}"), members, players: Default::default() }
}

/// The level of its middle hero.
pub fn party_level(encounter: &Encounter) -> u8 {
    let mut levels: Vec<_> = encounter.party().map(|group| group.creature.level as u8).collect();
    levels.sort_unstable();
    levels.get(levels.len() / 2).map_or(USUAL_LEVEL, |&level| level.clamp(*LEVELS.start(), *LEVELS.end()))
}
