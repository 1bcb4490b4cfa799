//! The one place that turns a character into a built hero, so that it has its class's features and can gain levels.
//!
//! Its choices become a recipe. Where the sheet's figures then differ from the builder's, they are kept as overrides.

mod arms;
mod choices;
mod deeds;
mod features;
mod spells;

use super::character::Character;
use crate::core::fight::check_creature;
use crate::core::model::{Creature, Imported, Score, Skill, Variables, is_named, limits};
use crate::library::builder::{self, LEVELS};
use crate::library::import::clean::{one_line, shortened};
use crate::library::{bundled_content, catalog_of};

/// No sheet comes near this. It keeps the work in step with the size of a file.
const MOST_THINGS: usize = 1_000;

pub fn build(character: &Character) -> Result<Creature, String> {
    check(character)?;
    let (mut hero, unclaimed) = choices::chosen(character).ok_or("class: it is not known")?;
    edit(&mut hero, |hero| hero.scores = character.scores.unwrap_or(hero.scores));
    arms::equip(character, &mut hero);
    if let Some(hp) = character.hp {
        // As rolls, they go on growing with its level.
        let extra = i16::try_from(i64::from(hp) - i64::from(hero.hp)).unwrap_or_default();
        hero = builder::with_recipe(&hero, |recipe| recipe.extra_hp = extra).unwrap_or(hero);
    }
    let by_the_rules = hero.clone();
    edit(&mut hero, |hero| {
        take_figures(character, hero);
        take_bonuses(character, hero);
        spells::take(character, &by_the_rules, hero);
        arms::take_attacks(character, &by_the_rules, hero);
        features::take(character, &unclaimed, &by_the_rules, hero);
        take_initiative(character, hero);
    });
    sign(character, &mut hero);
    check_creature(&hero, bundled_content()).map_err(|flaw| flaw.to_string())?;
    Ok(hero)
}

fn check(character: &Character) -> Result<(), String> {
    let levels = i32::from(*LEVELS.start())..=i32::from(*LEVELS.end());
    let (level, spells) = (character.level(), character.magic.spells.iter().flatten().count());
    if character.classes.is_empty() {
        Err("it has no class yet; choose one on the sheet, and save the file again".to_owned())
    } else if !levels.contains(&level) || character.classes.iter().any(|class| !levels.contains(&class.level)) {
        Err(format!("class levels: each class needs 1 or more, and there must be 20 at most in all, not {level}"))
    } else if character.features.len().max(character.weapons.len()).max(spells) > MOST_THINGS {
        Err("features, items and spells: there are more than 1,000 of a kind".to_owned())
    } else {
        let hp = character.hp.map_or(1, i64::from);
        limits::within("hit points", hp, 1..=i64::from(*limits::HIT_POINTS.end())).map_err(|flaw| flaw.to_string())
    }
}

/// What is changed becomes an override.
fn edit(hero: &mut Creature, change: impl FnOnce(&mut Creature)) {
    let mut edited = hero.clone();
    change(&mut edited);
    *hero = builder::follow_edit(hero, &edited).unwrap_or(edited);
}

fn take_figures(character: &Character, hero: &mut Creature) {
    hero.ac = character.ac.or(hero.ac);
    hero.hp = character.hp.map_or(hero.hp, i32::unsigned_abs);
    hero.speed.walk = u16::try_from(character.walk.or(hero.speed.walk.into())).unwrap_or(hero.speed.walk);
    hero.speed.fly = hero.speed.fly.max(character.fly);
    for (own, theirs) in [(&mut hero.senses, &character.senses), (&mut hero.languages, &character.languages)] {
        if !theirs.is_empty() && !is_named(own, theirs) {
            *own = shortened(&one_line(theirs), limits::NAME_CHARACTERS);
        }
    }
    let (own, theirs) = (&mut hero.defences, character.defences);
    own.resist |= theirs.resist;
    own.immune |= theirs.immune;
    own.vulnerable |= theirs.vulnerable;
    own.conditions |= theirs.conditions;
}

fn take_bonuses(character: &Character, hero: &mut Creature) {
    // Most sheets add a paladin's aura to its saves, and in a fight the feature adds it again.
    let aura = hero.modifier(Score::Cha).max(1);
    let has_aura = hero.features.iter().any(|used| used.name == "Aura of Protection");
    let shows_aura = has_aura && character.saves.iter().all(|(&score, &save)| save >= hero.save_bonus(score) + aura);
    for (&score, &shown) in &character.saves {
        let save = if shows_aura { shown - aura } else { shown };
        if save != hero.save_bonus(score) {
            hero.saves.insert(score, save);
        }
    }
    if !character.skills.is_empty() {
        let is_trained = |&(skill, bonus): &(Skill, i32)| bonus != hero.modifier(skill.score());
        hero.skills = character.skills.iter().map(|(&skill, &bonus)| (skill, bonus)).filter(is_trained).collect();
    }
}

/// A sheet's bonus includes what features such as Alert add.
fn take_initiative(character: &Character, hero: &mut Creature) {
    let catalog = catalog_of(hero);
    let played = Variables::of(hero, catalog).unwrap_or_default().initiative_of(hero, catalog);
    let missing = character.initiative.or(played) - played;
    hero.initiative = (missing > 0).then(|| hero.modifier(Score::Dex) + missing);
}

/// Names it, and notes what is needed to import it again.
fn sign(character: &Character, hero: &mut Creature) {
    hero.name = match shortened(&one_line(&character.name), limits::NAME_CHARACTERS / 2) {
        name if name.is_empty() => format!("Unnamed {}", hero.class),
        name => name,
    };
    if let Some(recipe) = &mut hero.recipe {
        let id = shortened(&one_line(&character.id), limits::NAME_CHARACTERS);
        recipe.imported = Some(Imported { id, name: hero.name.clone(), overrides: recipe.overrides.clone() });
    }
}
