//! From a sheet to a creature.

use super::arms::{Arms, Strike, dice_plus};
use super::kit::is_slowed_by;
use super::rulebook::Gains;
use super::sheet::{Grant, Sheet};
use super::{MAGIC_BONUS, magic, overrides};
use crate::core::model::{
    Ability, Casting, Creature, Defences, FeatureUse, Fidelity, Line, Potion, Score, Set, Side, Speeds, Variables,
    Word, limits,
};
use crate::dice::Formula;
use crate::library::catalog;

/// In feet. A weapon that carries so far is shot from the back line.
const LONG_RANGE: u16 = 100;
const MAGIC_WEAPONS_FROM_LEVEL: u8 = 6;

/// Overrides are put back after each step, since later figures are made of earlier ones.
pub(super) fn work_out(sheet: &Sheet) -> Creature {
    let before = sheet.hero;
    let mut hero = Creature {
        side: before.side,
        id: before.id.clone(),
        strategy: before.strategy,
        habits: before.habits.clone(),
        passive_perception: before.passive_perception,
        legendary_actions: before.legendary_actions,
        notes: before.notes.clone(),
        recipe: before.recipe.clone(),
        level: sheet.level.into(),
        class: Vec::from_iter(sheet.classes.iter().map(|taken| taken.rules.class.name())).join("/"),
        scores: sheet.scores,
        proficiency: 2 + (i32::from(sheet.level) - 1) / 4,
        casting: Casting { level: before.casting.level, ..magic::casting(sheet) },
        ..Creature::blank(&before.name, Side::Heroes)
    };
    overrides::put_back(before, &mut hero);
    add_body(sheet, &mut hero);
    add_training(sheet, &mut hero);
    let arms = Arms::new(sheet, hero.proficiency);
    let strikes = arms.strikes();
    hero.abilities = arms.abilities(&strikes).into_iter().chain(traits(sheet)).collect();
    hero.features = features(sheet, &hero, &strikes);
    overrides::put_back(before, &mut hero);
    overrides::forget_stale(&mut hero);
    hero
}

fn add_body(sheet: &Sheet, hero: &mut Creature) {
    let constitution = sheet.modifier(Score::Con);
    let dice = sheet.classes.iter().map(|taken| (taken.level, taken.rules.hit_die));
    hero.hit_dice = Some(dice_plus(dice, constitution * i32::from(sheet.level)));
    hero.hp = hit_points(sheet);
    hero.ac = sheet.kit.ac(sheet).clamp(*limits::ARMOR_CLASS.start(), *limits::ARMOR_CLASS.end());
    let burden = if sheet.kit.armor.is_some_and(|armor| is_slowed_by(sheet, armor)) { 10 } else { 0 };
    let walk = (i32::from(Speeds::default().walk) + sheet.sum(|gains| gains.speed) - burden) as u16;
    hero.speed = Speeds { walk, fly: if sheet.has(|gains| gains.flies) { walk } else { 0 }, ..Speeds::default() };
    hero.size = sheet.gains().find_map(|gains| gains.size).unwrap_or_default();
    hero.defences = Defences {
        resist: union(sheet, |gains| gains.resist),
        immune: union(sheet, |gains| gains.immune),
        conditions: union(sheet, |gains| gains.cannot_be),
        ..Defences::default()
    };
    let listed =
        |text: fn(&Gains) -> &str| Vec::from_iter(sheet.gains().map(text).filter(|it| !it.is_empty())).join(", ");
    hero.senses = listed(|gains| &gains.senses);
    hero.languages = listed(|gains| &gains.languages);
    hero.line = sheet.first_class().line.unwrap_or(match sheet.kit.weapon.and_then(|weapon| weapon.range) {
        _ if !sheet.kit.shoots() => Line::Front,
        Some(LONG_RANGE..) => Line::Back,
        _ => Line::Middle,
    });
    hero.magical_attacks = sheet.level >= MAGIC_WEAPONS_FROM_LEVEL;
}

/// SRD 5.1: the whole die at the first level, and its mean, rounded up, at each later one.
fn hit_points(sheet: &Sheet) -> u32 {
    let with_constitution = |rolled: u8| (i32::from(rolled) + sheet.modifier(Score::Con)).max(1);
    let later = |die: u8| with_constitution(die / 2 + 1);
    let first_die = sheet.first_class().hit_die;
    let levels: i32 = sheet.classes.iter().map(|taken| i32::from(taken.level) * later(taken.rules.hit_die)).sum();
    let toughness: i32 = sheet.grants.iter().map(|it| i32::from(it.gains.hp_per_level) * i32::from(it.level)).sum();
    let total = levels - later(first_die) + with_constitution(first_die) + toughness + i32::from(sheet.recipe.extra_hp);
    total.max(1) as u32
}

fn add_training(sheet: &Sheet, hero: &mut Creature) {
    let bonus = |score, times: i32| {
        (sheet.modifier(score) + times * hero.proficiency).clamp(*limits::BONUS.start(), *limits::BONUS.end())
    };
    let expertise = union(sheet, |gains| gains.expertise);
    let skills = (union(sheet, |gains| gains.skills) | expertise).iter();
    hero.saves = union(sheet, |gains| gains.saves).iter().map(|score| (score, bonus(score, 1))).collect();
    hero.skills = skills.map(|skill| (skill, bonus(skill.score(), 1 + i32::from(expertise.contains(skill))))).collect();
    hero.casting.dc = (8 + hero.proficiency + hero.casting.modifier + focus_bonus(sheet)).min(*limits::BONUS.end());
}

fn union<T: Word>(sheet: &Sheet, set: fn(&Gains) -> Set<T>) -> Set<T> {
    sheet.gains().map(set).fold(Set::EMPTY, |all, more| all | more)
}

fn focus_bonus(sheet: &Sheet) -> i32 {
    sheet.recipe.focus_bonus.min(*MAGIC_BONUS.end()).into()
}

fn traits(sheet: &Sheet) -> Vec<Ability> {
    let mut traits: Vec<Ability> = Vec::new();
    for ability in sheet.gains().flat_map(|gains| &gains.abilities) {
        traits.retain(|earlier| earlier.name != ability.name);
        traits.push(ability.clone());
    }
    let others: Vec<_> = sheet.gains().flat_map(|gains| &gains.outside_combat).map(String::as_str).collect();
    if !others.is_empty() {
        let text = others.join(", ") + ".";
        traits.push(Ability { text, fidelity: Fidelity::NoCombatEffect, ..Ability::named("Outside a Fight") });
    }
    traits
}

fn features(sheet: &Sheet, hero: &Creature, strikes: &[Strike]) -> Vec<FeatureUse> {
    let variables = variables(hero, strikes);
    let mut features: Vec<FeatureUse> = Vec::new();
    for grant in &sheet.grants {
        features.retain(|used| !grant.gains.drops.contains(&used.name));
        for used in grant.gains.features.iter().map(|used| with_numbers(used, grant, &variables)) {
            match features.iter_mut().find(|earlier| earlier.name == used.name) {
                Some(earlier) => *earlier = used,
                None => features.push(used),
            }
        }
    }
    features.extend(belongings(sheet));
    features
}

/// What the rulebook's formulas can read: a creature's variables, and the figures of its weapons.
fn variables(hero: &Creature, strikes: &[Strike]) -> Variables {
    let mut variables = Variables::of(hero, catalog()).unwrap_or_default();
    for (kind, is_ranged) in [("melee", false), ("ranged", true)] {
        if let Some(strike) = strikes.iter().find(|strike| strike.range.is_some() == is_ranged) {
            variables.set(&format!("{kind}_to_hit"), strike.to_hit as f32);
            variables.set(&format!("{kind}_die"), strike.dice.1.into());
            variables.set(&format!("{kind}_bonus"), strike.damage_bonus as f32);
        }
    }
    variables
}

/// A feature follows the hero's whole level unless it is told otherwise, so a class's own level is written in.
fn with_numbers(used: &FeatureUse, grant: &Grant, variables: &Variables) -> FeatureUse {
    let mut in_class = variables.clone();
    in_class.set("level", grant.level.into());
    let defaults = catalog().features.get(&used.name).into_iter().flat_map(|feature| &feature.numbers);
    let defaults = defaults.map(|(name, number)| (name, &number.default));
    let differing = defaults.filter(|(_, formula)| in_class.fold(formula) != variables.fold(formula));
    let folded = |(name, formula): (&String, &Formula)| {
        Some((name.clone(), in_class.fold(formula).ok()?.to_string().parse().ok()?))
    };
    FeatureUse { with: differing.chain(&used.with).filter_map(folded).collect(), ..used.clone() }
}

fn belongings(sheet: &Sheet) -> impl Iterator<Item = FeatureUse> {
    let (potions, focus) = (sheet.recipe.potions, focus_bonus(sheet));
    let (dice, bonus) = match sheet.recipe.potion {
        Potion::Healing => (2, 2),
        Potion::Greater => (4, 4),
        Potion::Superior => (8, 8),
        Potion::Supreme => (10, 20),
    };
    let feature = |name: &str, numbers: &[(&str, Formula)]| FeatureUse {
        with: numbers.iter().map(|(name, value)| ((*name).to_owned(), value.clone())).collect(),
        ..FeatureUse::new(name)
    };
    let numbers = [("potions", i32::from(potions).into()), ("potion_healing", dice_plus([(dice, 4)], bonus))];
    let potions = (potions > 0).then(|| feature("Healing Potions", &numbers));
    potions.into_iter().chain((focus > 0).then(|| feature("Magic Focus", &[("focus_bonus", focus.into())])))
}
