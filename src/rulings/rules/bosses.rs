//! Phases, and spells that an ability casts.

use serde_json::{Value, json};

use crate::core::model::DamageType::Force;
use crate::core::model::Score;
use crate::core::rules::d20::AttackResult;
use crate::rulings::arena::*;

fn boss(phases: Value) -> Actor {
    soldier().edit(|it| it.phases = serde_json::from_value(phases).unwrap())
}

#[test]
fn a_phase_at_half_changes_armour_defences_and_actions() {
    let roar = json!({"name": "Roar", "cost": ["action"], "target": {"who": "enemy", "range": 60},
        "do": [{"damage": {"amount": 9, "type": "thunder"}}]});
    let phase = json!({"name": "Fury", "starts": "half", "ac": 18, "defences": {"resist": ["force"]},
        "abilities": [roar], "drops": ["Bow"]});
    let mut fight = duel(soldier().zaps(50, Force), boss(json!([phase])));
    assert!(!fight.act(HERO, "Zap", FOE, []).holds(FOE, "Fury"));
    fight.turn(FOE).cannot("Roar", HERO).uses("Bow", HERO).d20([2]);
    assert!(fight.act(HERO, "Zap", FOE, []).holds(FOE, "Fury"));
    assert_eq!(fight.turn(FOE).cannot("Bow", HERO).uses("Roar", HERO).play().took(HERO), 9.0);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).took(FOE), 25.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [12]).blow(), AttackResult::Miss);
}

#[test]
fn each_fall_to_zero_starts_one_phase_and_the_last_is_final() {
    let phases = json!([{"name": "Risen", "starts": "zero", "hp": 60}, {"name": "Last", "starts": "zero", "hp": 30}]);
    let mut fight = duel(soldier().zaps(500, Force), boss(phases));
    assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), 60.0);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), 30.0);
    assert!(fight.act(HERO, "Zap", FOE, []).view().is_over());
}

#[test]
fn a_wand_casts_at_its_own_dc_out_of_its_own_uses() {
    let wand = json!({"name": "Wand", "cost": [{"per_day": 1}], "casts": [{"spell": "Fireball", "dc": 17}]});
    let mut fight = duel(soldier().can(wand), soldier());
    assert_eq!(fight.act(HERO, "Fireball", FOE, [2]).save(), (Score::Dex, 17));
    fight.turn(HERO).cannot("Fireball", FOE).play();
}

#[test]
fn a_spell_that_is_paid_in_sorcery_points_can_be_quickened_with_more() {
    let cost = json!([{"pool": {"name": "Sorcery points", "amount": 1}}]);
    let gift = json!({"name": "Gift", "cost": cost, "casts": [{"spell": "Magic Missile"}]});
    let mut fight = duel(soldier().with("Quickened Spell").can(gift), soldier());
    let fight = fight.turn(HERO).uses("Magic Missile", FOE).variant("Quickened Spell").uses("Sword", FOE).d20([2]);
    assert_eq!(fight.pool(HERO, "Sorcery points"), 5 - 3);
}
