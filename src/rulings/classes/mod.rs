//! Class features, feats and ancestries.

mod ancestries;
mod arcane;
mod checks;
mod devout;
mod feats;
mod habits;
mod masteries;
mod monks;
mod rounds;
mod skirmishers;
mod warriors;

use serde_json::json;

use super::arena::*;
use crate::core::model::{Creature, Edition, FeatureUse, Pick, Quality, Recipe, Score};
use crate::library::catalog;

/// The bonus to initiative of a soldier who has this feature.
fn initiative_with(feature: &str) -> i32 {
    let fight = duel(soldier().with(feature), soldier());
    fight.view().profile(fight.seat(HERO)).initiative
}

/// A foe whose "Hex" is a DC 15 Wisdom save against a condition, and is magic.
fn hexer(condition: &str) -> Actor {
    let save = json!({"of": Score::Wis, "dc": 15, "fail": [{"apply": {"conditions": [condition]}}]});
    let target = json!({"who": "enemy", "range": 120});
    soldier()
        .can(json!({"name": "Hex", "cost": ["action"], "tags": ["spell"], "target": target, "do": [{"save": save}]}))
}

/// Gives the Sword these tags.
fn wielding(actor: Actor, tags: &[&str]) -> Actor {
    actor.edit(|it| it.abilities[0].tags = serde_json::from_value(json!(tags)).unwrap())
}

/// A duel that the hero begins with only so much left in a pool.
fn starting_with(hero: Actor, pool: &str, left: u8) -> Arena {
    let tired = |it: &mut Creature| {
        let spend = [json!({"gain": {"pool": pool, "amount": -100}}), json!({"gain": {"pool": pool, "amount": left}})];
        let ability = json!({"name": "Tire", "on": "fight_start", "target": {"who": "me"}, "do": spend});
        // Abilities answer in their order, after features, so the feature under test is moved behind this one.
        let feature = catalog().feature(&it.features.pop().unwrap().name).unwrap();
        it.features.extend(feature.needs.iter().map(FeatureUse::new));
        it.abilities.extend([serde_json::from_value(ability).unwrap(), feature.ability.clone()]);
    };
    duel(hero.edit(tired), soldier())
}

/// A hero of 2024 whose species, origin feat and fighting style change none of its rolls.
fn hero_2024_with(classes: &str, choose: impl FnOnce(&mut Recipe)) -> Actor {
    hero(&format!("{classes} (2024)"), |recipe| {
        recipe.ancestry = Some("Dwarf".into());
        recipe.feats = vec!["Skilled".into()];
        recipe.styles = vec![Pick::Nothing; 2];
        choose(recipe);
    })
}

fn hero_2024(classes: &str) -> Actor {
    hero_2024_with(classes, |_| {})
}

fn hero_2024_choosing(classes: &str, option: &str) -> Actor {
    hero_2024_with(classes, |recipe| recipe.options.push(option.into()))
}

/// A fight by the 2024 rules, in which the hero acts first.
fn battle_2024(hero: Actor, foes: impl Into<Vec<Actor>>) -> Arena {
    let foes = foes.into();
    let others = (1..=foes.len() as u32).rev();
    let arena = Arena::staged(|encounter| encounter.rules.edition = Edition::Of2024, [hero], foes);
    let dice = 1 + usize::from(arena.of(HERO).is(Quality::InitiativeAdvantage));
    arena.begin_with(std::iter::repeat_n(20, dice).chain(others))
}

fn duel_2024(hero: Actor) -> Arena {
    battle_2024(hero, [soldier()])
}

/// Two soldiers have come up to the hero, and missed.
fn surrounded_2024(hero: Actor) -> Arena {
    let mut fight = battle_2024(hero, [soldier(), soldier()]);
    fight.act(FOE, "Sword", HERO, [1]);
    fight.act(OTHER_FOE, "Sword", HERO, [1]);
    fight
}

fn fighter_of(species: &str, options: &[&str]) -> Actor {
    hero_2024_with("Fighter 2", |recipe| {
        recipe.ancestry = Some(species.into());
        recipe.feats.push("Alert".into());
        recipe.options = options.iter().map(|&name| name.into()).collect();
    })
}
