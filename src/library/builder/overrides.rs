//! Figures that were set by hand: noticing them, and keeping them when a hero is worked out again.

use std::collections::{BTreeMap, BTreeSet};

use super::with_recipe;
use crate::core::model::{Casting, Creature, FeatureUse, Figure, Score, Skill, Word};
use crate::library::catalog_of;

/// Brings a hero up to date after an edit to its recipe or its figures.
/// A figure that was edited becomes an override, unless it is now what the rules give.
pub fn follow_edit(before: &Creature, edited: &Creature) -> Option<Creature> {
    let mut scratch = before.clone();
    let mut touched = figures_of([before, edited]);
    touched.retain(|figure| carry(figure, edited, &mut scratch));

    let mut recipe = edited.recipe.as_deref()?.clone();
    let source = Creature { recipe: before.recipe.clone(), ..edited.clone() };
    for figure in &touched {
        recipe.overrides.remove(figure);
        recipe.imported.iter_mut().for_each(|imported| _ = imported.overrides.remove(figure));
        if carry(figure, edited, &mut with_recipe(&source, |it| it.clone_from(&recipe))?) {
            recipe.overrides.insert(figure.clone());
        }
    }
    let mut hero = with_recipe(&source, |it| *it = recipe)?;
    // Abilities must not change places while one of them is being typed in.
    if before.abilities != edited.abilities && touched.iter().all(|figure| matches!(figure, Figure::Ability(_))) {
        hero.abilities.clone_from(&edited.abilities);
    }
    Some(hero)
}

/// The hero with what the game master set by hand on an earlier version of it.
pub fn with_overrides_of(earlier: &Creature, hero: &Creature) -> Option<Creature> {
    let (theirs, mut hero) = (earlier.recipe.as_deref()?, hero.clone());
    let by_hand = Vec::from_iter(theirs.overrides.iter().filter(|figure| !theirs.is_from_the_sheet(figure)));
    by_hand.iter().for_each(|figure| _ = carry(figure, earlier, &mut hero));
    with_recipe(&hero, |recipe| {
        recipe.overrides.extend(by_hand.iter().copied().cloned());
        recipe.imported.iter_mut().for_each(|imported| imported.overrides.retain(|it| !by_hand.contains(&it)));
    })
}

pub(super) fn put_back(before: &Creature, hero: &mut Creature) {
    for figure in before.recipe.iter().flat_map(|recipe| &recipe.overrides) {
        carry(figure, before, hero);
    }
}

/// Every figure that any of these has, in the order in which they depend on each other.
fn figures_of(heroes: [&Creature; 2]) -> BTreeSet<Figure> {
    use Figure::*;
    let mut figures = BTreeSet::from([Proficiency, Ac, Hp, HitDice, Speed, Size, Type, Defences, Senses, Languages]);
    figures.extend([Initiative, Line, MagicalAttacks, SpellModifier, SpellDc, Slots]);
    figures.extend(self::Score::ALL.iter().flat_map(|&score| [Figure::Score(score), Save(score)]));
    figures.extend(self::Skill::ALL.iter().copied().map(Figure::Skill));
    for hero in heroes {
        figures.extend(hero.casting.known().map(|(name, _)| Spell(name.to_owned())));
        figures.extend(hero.abilities.iter().map(|ability| Ability(ability.name.clone())));
        for used in &hero.features {
            figures.extend([Feature(used.name.clone()), Tactic(used.name.clone())]);
            figures.extend(used.with.keys().map(|name| Number { feature: used.name.clone(), name: name.clone() }));
        }
    }
    figures
}

/// Makes a figure of `to` what it is in `from`. Returns whether that changed it.
fn carry(figure: &Figure, from: &Creature, to: &mut Creature) -> bool {
    match figure {
        Figure::Score(score) => copy(&from.scores.0[score.index()], &mut to.scores.0[score.index()]),
        Figure::Proficiency => copy(&from.proficiency, &mut to.proficiency),
        Figure::Ac => copy(&from.ac, &mut to.ac),
        Figure::Hp => copy(&from.hp, &mut to.hp),
        Figure::HitDice => copy(&from.hit_dice, &mut to.hit_dice),
        Figure::Initiative => copy(&from.initiative, &mut to.initiative),
        Figure::Speed => copy(&from.speed, &mut to.speed),
        Figure::Size => copy(&from.size, &mut to.size),
        Figure::Type => copy(&from.kind, &mut to.kind),
        Figure::Save(score) => copy_entry(score, &from.saves, &mut to.saves),
        Figure::Skill(skill) => copy_entry(skill, &from.skills, &mut to.skills),
        Figure::Defences => copy(&from.defences, &mut to.defences),
        Figure::Senses => copy(&from.senses, &mut to.senses),
        Figure::Languages => copy(&from.languages, &mut to.languages),
        Figure::Line => copy(&from.line, &mut to.line),
        Figure::MagicalAttacks => copy(&from.magical_attacks, &mut to.magical_attacks),
        Figure::SpellModifier => copy(&from.casting.modifier, &mut to.casting.modifier),
        Figure::SpellDc => copy(&from.casting.dc, &mut to.casting.dc),
        Figure::Slots => copy(&from.casting.slots, &mut to.casting.slots),
        Figure::Spell(name) => copy_spell(name, &from.casting, &mut to.casting),
        Figure::Ability(name) => copy_items(|it| it.name == *name, &from.abilities, &mut to.abilities),
        Figure::Feature(name) => {
            let has = |hero: &Creature| hero.features.iter().any(|used| used.name == *name);
            has(from) != has(to) && copy_items(|it| it.name == *name, &from.features, &mut to.features)
        }
        Figure::Number { feature, name } => {
            both(feature, from, to).is_some_and(|(from, to)| copy_entry(name, &from.with, &mut to.with))
        }
        Figure::Tactic(feature) => both(feature, from, to).is_some_and(|(from, to)| copy(&from.tactic, &mut to.tactic)),
    }
}

fn copy<T: Clone + PartialEq>(from: &T, to: &mut T) -> bool {
    std::mem::replace(to, from.clone()) != *from
}

fn copy_entry<K: Clone + Ord, V: Clone + PartialEq>(key: &K, from: &BTreeMap<K, V>, to: &mut BTreeMap<K, V>) -> bool {
    let old = to.remove(key);
    to.extend(from.get(key).map(|value| (key.clone(), value.clone())));
    old.as_ref() != from.get(key)
}

fn copy_items<T: Clone + PartialEq>(is_meant: impl Fn(&T) -> bool, from: &[T], to: &mut Vec<T>) -> bool {
    let wanted = || from.iter().filter(|item| is_meant(item));
    if wanted().eq(to.iter().filter(|item| is_meant(item))) {
        return false;
    }
    let place = to.iter().position(&is_meant).unwrap_or(to.len());
    to.retain(|item| !is_meant(item));
    to.splice(place..place, wanted().cloned());
    true
}

fn copy_spell(name: &String, from: &Casting, to: &mut Casting) -> bool {
    let is_meant = |spell: &String| spell == name;
    copy_items(is_meant, &from.spells, &mut to.spells)
        | copy_items(is_meant, &from.at_will, &mut to.at_will)
        | copy_items(is_meant, &from.precast, &mut to.precast)
        | copy_entry(name, &from.per_day, &mut to.per_day)
        | copy_entry(name, &from.levels, &mut to.levels)
}

fn both<'a>(feature: &str, from: &'a Creature, to: &'a mut Creature) -> Option<(&'a FeatureUse, &'a mut FeatureUse)> {
    from.features.iter().find(|used| used.name == feature).zip(to.features.iter_mut().find(|used| used.name == feature))
}

/// An override of a feature's number or tactic goes when the feature does.
pub(super) fn forget_stale(hero: &mut Creature) {
    let Some(recipe) = &mut hero.recipe else { return };
    recipe.overrides.retain(|figure| match figure {
        Figure::Number { feature, .. } | Figure::Tactic(feature) => hero.features.iter().any(|it| it.name == *feature),
        _ => true,
    });
}

/// What has been set by hand, in words.
pub fn override_labels(hero: &Creature) -> Vec<String> {
    let (figures, mut seen) = (hero.recipe.iter().flat_map(|recipe| &recipe.overrides), BTreeSet::new());
    figures.map(|figure| override_label(figure, hero)).filter(|label| seen.insert(label.clone())).collect()
}

/// Its name for people. Figures of a kind that come in numbers share one.
pub fn override_label(figure: &Figure, hero: &Creature) -> String {
    let is_from_the_sheet = hero.recipe.as_ref().is_some_and(|recipe| recipe.is_from_the_sheet(figure));
    let label = match figure {
        Figure::Score(_) if is_from_the_sheet => "Sheet's scores",
        Figure::Save(_) if is_from_the_sheet => "Sheet's saves",
        Figure::Ability(_) | Figure::Feature(_) if is_from_the_sheet => "Sheet's abilities",
        Figure::Score(score) => score.name(),
        Figure::Proficiency => "Proficiency",
        Figure::Ac => "Armor class",
        Figure::Hp => "Hit points",
        Figure::HitDice => "Hit dice",
        Figure::Initiative => "Initiative",
        Figure::Speed => "Speed",
        Figure::Size => "Size",
        Figure::Type => "Type",
        Figure::Save(score) => return format!("{score} save"),
        Figure::Skill(_) => "Skills",
        Figure::Defences => "Defences",
        Figure::Senses => "Senses",
        Figure::Languages => "Languages",
        Figure::Line => "Usual line",
        Figure::MagicalAttacks => "Magical attacks",
        Figure::SpellModifier => "Casting modifier",
        Figure::SpellDc => "Save DC",
        Figure::Slots => "Slots",
        Figure::Spell(_) => "Spell list",
        Figure::Ability(name) | Figure::Feature(name) => name,
        Figure::Number { feature, name } => {
            let number = catalog_of(hero).feature(feature).and_then(|feature| feature.numbers.get(name));
            return number.map_or(feature.clone(), |number| format!("{feature}: {}", number.label));
        }
        Figure::Tactic(feature) => return format!("When to use {feature}"),
    };
    label.to_owned()
}
