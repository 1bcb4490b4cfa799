//! From a sheet to a creature.

use super::arms::{Arms, Strike, dice_plus};
use super::outfitting::is_slowed_by;
use super::sheet::{Grant, Sheet};
use super::{MAGIC_BONUS, magic, overrides};
use crate::core::model::{
    Ability, Casting, Catalog, Cost, Creature, Defences, EntryKind, FeatureUse, Fidelity, Gains, Line, Potion, Score,
    Set, Side, Speeds, Variables, Word, is_named, limits, slot_name,
};
use crate::dice::Formula;

/// How the trait ends that stands where a subclass should.
pub const MISSING_SUBCLASS: &str = "Subclass";
/// The trait that lists what has no effect in a fight.
pub const OUTSIDE_A_FIGHT: &str = "Outside a Fight";
/// In feet. A weapon that carries so far is shot from the back line.
const LONG_RANGE: u16 = 100;

/// Overrides are put back after each step, since later figures are made of earlier ones.
pub(super) fn work_out(sheet: &Sheet) -> Creature {
    let before = sheet.hero;
    let mut hero = Creature {
        side: before.side,
        id: before.id.clone(),
        rules: before.rules,
        own_entries: before.own_entries.clone(),
        phases: before.phases.clone(),
        strategy: before.strategy,
        habits: before.habits.clone(),
        passive_perception: before.passive_perception,
        legendary_actions: before.legendary_actions,
        notes: before.notes.clone(),
        picture: before.picture.clone(),
        recipe: before.recipe.clone(),
        level: sheet.level.into(),
        class: Vec::from_iter(sheet.classes.iter().map(|taken| taken.rules.name.as_str())).join("/"),
        scores: sheet.scores,
        proficiency: sheet.proficiency(),
        casting: Casting { level: before.casting.level, ..magic::casting(sheet) },
        ..Creature::blank(&before.name, Side::Heroes)
    };
    overrides::put_back(before, &mut hero);
    add_body(sheet, &mut hero);
    add_training(sheet, &mut hero);
    let arms = Arms::new(sheet, hero.proficiency);
    let strikes = arms.strikes();
    hero.magical_attacks = arms.are_all_magical();
    hero.abilities = arms.abilities(&strikes).into_iter().chain(traits(sheet)).collect();
    hero.features = features(sheet, &hero, &strikes);
    overrides::put_back(before, &mut hero);
    leave_out_the_unpaid(&mut hero, sheet.catalog);
    hero.casting.modifiers = magic::other_modifiers(sheet, &hero.casting);
    overrides::forget_stale(&mut hero);
    hero
}

/// An option of another class, or of a later level, may spend what the hero does not have.
fn leave_out_the_unpaid(hero: &mut Creature, catalog: Catalog) {
    let features = catalog.features_of(hero).into_iter().filter_map(|(_, feature)| Some(&feature?.ability));
    let mut pools = Vec::from_iter(features.chain(&hero.abilities).flat_map(|ability| ability.pools.keys().cloned()));
    pools.extend((1..).zip(hero.casting.slots).filter(|&(_, slots)| slots > 0).map(|(level, _)| slot_name(level)));
    for ability in &mut hero.abilities {
        let missing = ability.cost.iter().find_map(|cost| match cost {
            Cost::Pool { name, .. } if !pools.iter().any(|pool| is_named(pool, name)) => Some(name),
            _ => None,
        });
        if let Some(pool) = missing {
            (ability.note, ability.fidelity) = (format!("There is no {pool} to pay for it."), Fidelity::NotSimulated);
        }
    }
}

fn add_body(sheet: &Sheet, hero: &mut Creature) {
    let constitution = sheet.modifier(Score::Con);
    let dice = sheet.classes.iter().map(|taken| (taken.level, taken.rules.hit_die));
    hero.hit_dice = Some(dice_plus(dice, constitution * i32::from(sheet.level)));
    hero.hp = hit_points(sheet);
    hero.ac = sheet.kit.ac(sheet).clamp(*limits::ARMOR_CLASS.start(), *limits::ARMOR_CLASS.end());
    let burden = if sheet.kit.armor.is_some_and(|armor| is_slowed_by(sheet, armor)) { 10 } else { 0 };
    let walk = (i32::from(Speeds::default().walk) + sheet.sum(|gains| gains.speed) - burden).clamp(0, 1_000) as u16;
    let [fly, swim] =
        [sheet.has(|gains| gains.flies), sheet.has(|gains| gains.swims)].map(|can| if can { walk } else { 0 });
    hero.speed = Speeds { walk, fly, swim, ..Speeds::default() };
    hero.size = sheet.gains().find_map(|gains| gains.size).unwrap_or_default();
    hero.kind = sheet.gains().find_map(|gains| gains.creature_type).or(hero.kind);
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
    hero.line = sheet.usual_line().unwrap_or(match sheet.kit.weapon.and_then(|weapon| weapon.range) {
        _ if !sheet.kit.shoots() => Line::Front,
        Some(LONG_RANGE..) => Line::Back,
        _ => Line::Middle,
    });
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
    let bonus = |score, times: i32, more: i32| {
        (sheet.modifier(score) + times * hero.proficiency + more).clamp(*limits::BONUS.start(), *limits::BONUS.end())
    };
    let expertise = union(sheet, |gains| gains.expertise);
    let skills = (union(sheet, |gains| gains.skills) | expertise).iter();
    let (trained, to_all) = (union(sheet, |gains| gains.saves), sheet.sum(|gains| gains.save_bonus));
    let saves = if to_all > 0 { Set::all() } else { trained }.iter();
    hero.saves = saves.map(|score| (score, bonus(score, trained.contains(score).into(), to_all))).collect();
    hero.skills =
        skills.map(|skill| (skill, bonus(skill.score(), 1 + i32::from(expertise.contains(skill)), 0))).collect();
    hero.casting.dc =
        (8 + hero.proficiency + hero.casting.modifier + focus_bonus(sheet) + sheet.sum(|gains| gains.spell_dc))
            .min(*limits::BONUS.end());
}

fn union<T: Word>(sheet: &Sheet, set: fn(&Gains) -> Set<T>) -> Set<T> {
    sheet.gains().map(set).fold(Set::EMPTY, |all, more| all | more)
}

fn focus_bonus(sheet: &Sheet) -> i32 {
    sheet.recipe.focus_bonus.min(*MAGIC_BONUS.end()).into()
}

fn is_outgrown(sheet: &Sheet, name: &str) -> bool {
    sheet.has(|gains| gains.drops.iter().any(|dropped| is_named(dropped, name)))
}

fn traits(sheet: &Sheet) -> Vec<Ability> {
    let mut traits: Vec<Ability> = Vec::new();
    for ability in sheet.gains().flat_map(|gains| &gains.abilities).filter(|it| !is_outgrown(sheet, &it.name)) {
        traits.retain(|earlier| earlier.name != ability.name);
        traits.push(ability.clone());
    }
    let mut others: Vec<_> = sheet.gains().flat_map(|gains| &gains.outside_combat).map(String::as_str).collect();
    for kind in [EntryKind::Feat, EntryKind::Style, EntryKind::Option, EntryKind::Item] {
        // What only changes its figures would otherwise go unmentioned.
        let is_shown = |name: &str| sheet.grants_name(name) || sheet.kit.is_wielded(name);
        for perk in sheet.perks(kind).filter(|perk| !is_shown(&perk.name)) {
            let (text, fidelity, note) = (perk.text.clone(), perk.fidelity, perk.note.clone());
            match fidelity {
                Fidelity::NoCombatEffect => others.push(&perk.name),
                _ if text.is_empty()
                    && perk.gains.iter().any(|it| !it.features.is_empty() || !it.abilities.is_empty()) => {}
                _ => traits.push(Ability { text, fidelity, note, ..Ability::named(&perk.name) }),
            }
        }
    }
    traits.extend(sheet.classes.iter().filter(|taken| taken.lacks_a_subclass()).map(|taken| Ability {
        text: format!("A {} has one from level {}.", taken.rules.name.to_lowercase(), taken.rules.subclass_level),
        fidelity: Fidelity::NotSimulated,
        note: "None that Augury knows is chosen, so the real hero is stronger.".to_owned(),
        ..Ability::named(format!("{} {MISSING_SUBCLASS}", taken.rules.name))
    }));
    if !others.is_empty() {
        let text = others.join(", ") + ".";
        traits.push(Ability { text, fidelity: Fidelity::NoCombatEffect, ..Ability::named(OUTSIDE_A_FIGHT) });
    }
    traits
}

fn features(sheet: &Sheet, hero: &Creature, strikes: &[Strike]) -> Vec<FeatureUse> {
    let variables = Variables::of(hero, sheet.catalog).unwrap_or_default();
    let granted = sheet.grants.iter().flat_map(|grant| grant.gains.features.iter().map(move |used| (used, grant)));
    let granted = granted.map(|(used, grant)| with_numbers(used, grant, sheet, &variables));
    let mut features: Vec<FeatureUse> = Vec::new();
    for used in granted.chain(strikes.iter().rev().filter_map(Strike::mastery_feature)) {
        match features.iter_mut().find(|earlier| earlier.name == used.name) {
            Some(earlier) => *earlier = used,
            None => features.push(used),
        }
    }
    features.retain(|used| !is_outgrown(sheet, &used.name));
    features.extend(belongings(sheet));
    features
}

/// A feature follows the hero's whole level unless it is told otherwise, so a class's own level is written in.
fn with_numbers(used: &FeatureUse, grant: &Grant, sheet: &Sheet, variables: &Variables) -> FeatureUse {
    let mut in_class = variables.clone();
    in_class.set("level", grant.level.into());
    let defaults = sheet.catalog.feature(&used.name).into_iter().flat_map(|feature| &feature.numbers);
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
