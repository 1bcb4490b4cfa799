//! What a creature can choose to use, by the names that its habits know them by.

use crate::core::model::{Ability, Cost, Creature, Effect, Section, Tactic, loose_name, words};
use crate::library::catalog_of;

words! {
    pub enum Kind {
        Attack = "Attacks",
        Feature = "Features",
        Spell = "Spells",
        Basic = "What any hero can do",
    }
}

pub struct Usable {
    pub name: String,
    pub kind: Kind,
    /// It is a spell or a feature that is used on the creature's own turn.
    pub can_open: bool,
}

/// Each name once, by kind and then alphabetically.
pub fn of(creature: &Creature) -> Vec<Usable> {
    let mut found = Vec::new();
    for ability in &creature.abilities {
        let is_attack = ability.effects.iter().any(|effect| matches!(effect, Effect::Attack(_) | Effect::Use(_)));
        collect(ability, &ability.name, if is_attack { Kind::Attack } else { Kind::Feature }, &mut found);
    }
    for ability in
        catalog_of(creature).features_of(creature).into_iter().filter_map(|(_, feature)| Some(&feature?.ability))
    {
        collect(ability, &ability.name, Kind::Feature, &mut found);
    }
    // One that is cast beforehand is no choice in the fight.
    let cast =
        creature.casting.known().filter(|(name, _)| !creature.casting.precast.iter().any(|it| is_same(it, name)));
    for spell in cast.filter_map(|(name, _)| catalog_of(creature).spell(name)) {
        collect(&spell.ability, &spell.ability.name, Kind::Spell, &mut found);
    }
    for action in catalog_of(creature).basic_actions().iter().filter(|_| creature.recipe.is_some()) {
        collect(action, &action.name, Kind::Basic, &mut found);
    }
    found.sort_by(|one, other| (one.kind, &one.name).cmp(&(other.kind, &other.name)));
    found
}

fn collect(ability: &Ability, name: &str, kind: Kind, found: &mut Vec<Usable>) {
    if !ability.is_played() {
        return;
    }
    let name = if ability.name.is_empty() { name } else { &ability.name };
    let is_an_action = ability.on.is_none() && !ability.effects.is_empty();
    if !ability.quiet && (is_an_action || is_a_choice(ability)) {
        let is_on_its_turn = matches!(ability.section(), Section::Traits | Section::Actions | Section::BonusActions);
        let can_open = is_an_action && is_on_its_turn && matches!(kind, Kind::Feature | Kind::Spell);
        match found.iter_mut().find(|known| is_same(&known.name, name)) {
            Some(known) => known.can_open |= can_open,
            None => found.push(Usable { name: name.to_owned(), kind, can_open }),
        }
    }
    ability.parts.iter().for_each(|part| collect(part, name, kind, found));
}

pub fn is_a_choice(ability: &Ability) -> bool {
    let spends = ability.cost.iter().any(|cost| *cost != Cost::OncePerTurn);
    spends || ability.optional || ability.when.is_some() || ability.variant.is_some()
}

pub fn is_same(one: &str, other: &str) -> bool {
    loose_name(one) == loose_name(other)
}

/// By its habits, or by a feature's tactic.
pub fn never_used(creature: &Creature) -> Vec<String> {
    let features = creature.features.iter().filter(|used| used.tactic == Tactic::Never).map(|used| &used.name);
    let mut names = Vec::from_iter(features.chain(&creature.habits.never).cloned());
    names.sort();
    names.dedup();
    names
}

pub fn is_never_used(creature: &Creature, name: &str) -> bool {
    never_used(creature).iter().any(|never| is_same(never, name))
}

pub fn forbid(creature: &mut Creature, name: &str) {
    creature.habits.opens_with.take_if(|opener| is_same(opener, name));
    // Habits only stop moves, so a feature that is none, such as Quickened Spell, is stopped by its tactic.
    let is_no_move = catalog_of(creature).feature(name).is_some_and(|feature| feature.ability.effects.is_empty());
    match creature.features.iter_mut().find(|used| is_no_move && is_same(&used.name, name)) {
        Some(used) => used.tactic = Tactic::Never,
        None => creature.habits.never.push(name.to_owned()),
    }
}

pub fn allow(creature: &mut Creature, name: &str) {
    creature.habits.never.retain(|never| !is_same(never, name));
    for used in creature.features.iter_mut().filter(|used| used.tactic == Tactic::Never && is_same(&used.name, name)) {
        used.tactic = Tactic::Usual;
    }
}
