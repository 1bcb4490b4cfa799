//! Class features, feats and ancestries.

mod ancestries;
mod arcane;
mod devout;
mod feats;
mod habits;
mod monks;
mod rounds;
mod skirmishers;
mod warriors;

use serde_json::json;

use super::arena::*;
use crate::core::model::{Creature, FeatureUse, Score};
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
