use serde_json::{Value, json};

use super::files::{foundry, foundry_item, push};
use super::{attack, haul, hero, plays, unknown};
use crate::core::model::{Cost, Score};

fn with_effect(mut item: Value, key: &str, mode: u8, value: &str) -> Value {
    push(&mut item["effects"], json!({"transfer": true, "changes": [{"key": key, "mode": mode, "value": value}]}));
    item
}

#[test]
fn an_actor_is_the_same_wrapped_or_not_and_lists_no_rope() {
    let json = foundry("Isa");
    let isa = hero(&json);
    assert_eq!((isa.ac, isa.hp, attack(&isa, "Rapier").as_str(), unknown(&isa)), (14, 28, "+5 1d8+3", vec![]));
    assert!(plays(&isa, "Improved Critical"));
    assert_eq!(hero(&json!({"version": 3, "actor": json})), isa);
    assert_eq!(haul(json!({"actors": [json, foundry("Ulf")]}).to_string().as_bytes()).creatures.len(), 2);
}

#[test]
fn an_items_effects_count_once_it_is_attuned() {
    let figures = |attunement: Value| {
        let mut json = foundry("Isa");
        let item = |name| foundry_item("equipment", name, attunement.clone());
        let ring = with_effect(item("Ring of Protection"), "system.attributes.ac.bonus", 2, "+1");
        push(&mut json["items"], with_effect(ring, "system.bonuses.abilities.save", 2, "+1"));
        push(&mut json["items"], with_effect(item("Amulet of Health"), "system.abilities.con.value", 4, "19"));
        [hero(&json)].map(|it| (it.ac, it.hp, it.save_bonus(Score::Con)))[0]
    };
    assert_eq!(figures(json!({"equipped": true, "attunement": "required", "attuned": true})), (15, 37, 7));
    assert_eq!(figures(json!({"equipped": true, "attunement": 2})), (15, 37, 7));
    assert_eq!(figures(json!({"equipped": true, "attunement": "required"})), (14, 28, 3));
    assert_eq!(figures(json!({"equipped": true, "attunement": 1})), (14, 28, 3));
}

#[test]
fn each_version_has_its_way_to_a_custom_armor_class() {
    let formula = "13 + @abilities.wis.mod + floor(@classes.fighter.levels / 2)";
    let ways = [
        (json!({"calc": "custom", "formula": formula}), 16),
        (json!({"calcs": ["unarmored", "armored"], "formulas": [{"formula": formula}]}), 16),
        (json!({"calc": "flat", "flat": 12}), 12),
        (json!({"calcs": ["armored"], "override": 11}), 11),
    ];
    for (way, ac) in ways {
        let mut json = foundry("Isa");
        json["system"]["attributes"]["ac"] = way;
        assert_eq!(hero(&json).ac, ac);
    }
}

#[test]
fn version_6_names_its_changes_and_a_passing_spell_is_left_out() {
    let mut json = foundry("Isa");
    let change = |key, value| json!({"changes": [{"key": key, "type": "add", "value": value}]});
    json["effects"] = json!([
        {"name": "Hardy", "system": change("system.attributes.hp.bonuses.level", 2)},
        {"name": "Shield of Faith", "duration": {"seconds": 600}, "system": change("system.attributes.ac.bonus", 2)},
    ]);
    assert_eq!([hero(&json)].map(|it| (it.ac, it.hp)), [(14, 34)]);
}

#[test]
fn an_enchantment_changes_the_item_that_bears_it() {
    let mut json = foundry("Isa");
    let changes = json!([{"key": "name", "mode": 5, "value": "{} +2"}, {"key": "system.armor.magicalBonus", "mode": 4, "value": "2"}]);
    json["items"][4]["effects"] = json!([{"type": "enchantment", "transfer": true, "changes": changes}]);
    assert_eq!(hero(&json).ac, 14);
    json["items"][4]["effects"][0]["origin"] = json!("Item.anvil");
    assert_eq!(hero(&json).ac, 16);
}

#[test]
fn a_sun_blade_is_wielded_and_an_unknown_blade_keeps_its_dice() {
    let mut json = foundry("Isa");
    let blade = |base, more| {
        json!({
            "equipped": true, "rarity": "rare", "magicalBonus": 2, "properties": ["fin"], "type": {"baseItem": base},
            "activities": {"a": {"type": "attack", "damage": {"parts": more}}},
            "damage": {"base": {"number": 1, "denomination": 8, "types": ["slashing"]}},
        })
    };
    push(&mut json["items"], foundry_item("weapon", "Sun Blade", blade("longsword", json!([]))));
    let frost = json!([{"number": 1, "denomination": 4, "types": ["cold"]}]);
    push(&mut json["items"], foundry_item("weapon", "Rimefang", blade("scimitar", frost)));
    let isa = hero(&json);
    assert!(attack(&isa, "Sun Blade").starts_with("+7 1d"));
    assert_eq!((attack(&isa, "Scimitar").as_str(), unknown(&isa)), ("+7 1d8+5 1d4", vec!["Rimefang"]));
}

#[test]
fn an_unknown_feature_heals_by_its_own_uses_and_dice() {
    let mut json = foundry("Isa");
    let healing = json!({"number": 1, "denomination": 6, "bonus": "@prof", "types": ["healing"]});
    push(
        &mut json["items"],
        foundry_item(
            "feat",
            "Deep Breath",
            json!({
                "uses": {"max": "@abilities.wis.mod", "recovery": [{"period": "lr"}]},
                "activities": {"a": {"type": "heal", "activation": {"type": "bonus"}, "healing": healing}},
            }),
        ),
    );
    let breath = hero(&json).abilities.into_iter().find(|it| it.name == "Deep Breath").unwrap();
    assert_eq!(
        (breath.cost, json!(breath.effects)),
        (vec![Cost::Bonus, Cost::PerDay(2.into())], json!([{"heal": "1d6+2"}]))
    );
}
