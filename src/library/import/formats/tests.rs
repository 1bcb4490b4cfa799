//! What 5etools and Foundry files say of a monster apart from its stat block.

use std::path::Path;

use serde_json::{Value, json};

use crate::library::import::Haul;

/// Each creature as it is stored.
fn import(file: &Value) -> Vec<Value> {
    let mut haul = Haul::default();
    haul.read_text(&file.to_string(), Path::new("marsh.json"), &|_| None);
    assert_eq!(haul.skipped, []);
    haul.creatures.iter().map(|creature| json!(creature)).collect()
}

fn ability<'a>(holder: &'a Value, name: &str) -> &'a Value {
    let mut abilities = holder["abilities"].as_array().into_iter().flatten();
    abilities.find(|it| it["name"] == name).unwrap_or_else(|| panic!("no {name} in {holder}"))
}

/// A 5etools monster with these further fields.
fn heron(more: Value) -> Value {
    let mut heron = json!({
        "name": "Mire Heron", "source": "MF", "size": ["L"], "type": "beast", "ac": [13], "cr": "5",
        "hp": {"average": 60}, "speed": {"walk": 30}, "str": 16, "dex": 14, "con": 14, "int": 4, "wis": 12, "cha": 6,
        "action": [{"name": "Beak", "entries": ["{@atk mw} {@hit 6} to hit, reach 5 ft., one target. {@h}7 ({@damage 1d8 + 3}) piercing damage."]}],
    });
    heron.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
    heron
}

#[test]
fn a_template_changes_a_copy_by_the_copys_own_figures() {
    let gust = "Each creature in a 15-foot cone must succeed on a {@dc <$dc__con$>} Strength saving throw or be knocked prone.";
    let template = json!({"name": "Storm-Born", "source": "MF", "apply": {
        "_root": {"type": "elemental"},
        "_mod": {
            "resist": {"mode": "appendIfNotExistsArr", "items": "thunder"},
            "action": {"mode": "appendArr", "items": {"name": "Gust", "entries": [gust]}},
            "_": {"mode": "addSaves", "saves": {"dex": 1}},
        },
    }});
    let copy = |name: &str, template: &str| {
        let templates = json!([{"name": template, "source": "MF"}]);
        json!({"name": name, "source": "MF", "con": 18, "_copy": {"name": "Mire Heron", "source": "MF", "_templates": templates}})
    };
    let monsters = [heron(json!({})), copy("Storm Heron", "Storm-Born"), copy("Odd Heron", "Elsewhere")];
    let read = import(&json!({"monster": monsters, "monsterTemplate": [template]}));
    let storm = &read[1];
    assert_eq!(
        json!([storm["type"], storm["defences"]["resist"], storm["saves"]["dex"]]),
        json!(["elemental", ["thunder"], 5])
    );
    assert_eq!(ability(storm, "Gust")["do"][0]["save"]["dc"], 15);
    assert_eq!(ability(&read[2], "Template: Elsewhere")["fidelity"], "not_simulated");
}

#[test]
fn each_variant_becomes_a_creature() {
    let recoloured = json!({"action": {"mode": "replaceTxt", "replace": "piercing", "with": "{{type}}"}});
    let versions = json!([
        {"name": "Mire Heron (Chick)", "hp": {"average": 9}},
        {
            "_abstract": {"name": "Mire Heron ({{hue}})", "_mod": recoloured},
            "_implementations": [{"_variables": {"hue": "Red", "type": "fire"}, "ac": [15]}],
        },
    ]);
    let figures = |it: &Value| {
        json!([it["name"], it["ac"], it["hp"], ability(it, "Beak")["do"][0]["attack"]["hit"][0]["damage"]["type"]])
    };
    let read = import(&json!({"monster": [heron(json!({"_versions": versions}))]}));
    let expected = json!([
        ["Mire Heron", 13, 60, "piercing"],
        ["Mire Heron (Chick)", 13, 9, "piercing"],
        ["Mire Heron (Red)", 15, 60, "fire"]
    ]);
    assert_eq!(Value::from_iter(read.iter().map(figures)), expected);
}

#[test]
fn a_lair_group_gives_lair_actions_and_a_missing_one_is_noted() {
    let mud = "One creature within 60 feet must succeed on a {@dc 13} Strength saving throw or be knocked {@condition prone}.";
    let lair = json!({"name": "Mire", "source": "MF", "lairActions": ["It takes one of these:", {"type": "list", "items": [mud]}]});
    let monsters = [heron(json!({"legendaryGroup": {"name": "Mire", "source": "MF"}}))];
    let at_home = import(&json!({"monster": monsters, "legendaryGroup": [lair]})).remove(0);
    let action = ability(&at_home, "Lair Action 1");
    assert_eq!(json!([action["cost"], action["do"][0]["save"]["dc"]]), json!([["lair"], 13]));
    assert!(import(&json!({"monster": monsters}))[0]["notes"].to_string().contains("was not imported with it"));
}

#[test]
fn mythic_actions_come_only_with_the_second_wind() {
    let rising = "If the heron is reduced to 0 hit points, it doesn't die or fall unconscious. Instead, it regains 45 hit points.";
    let jab = json!([{"name": "Jab", "entries": ["The heron makes one beak attack."]}]);
    let mythic = json!([{"name": "Flurry (Costs 2 Actions)", "entries": ["The heron makes three beak attacks."]}]);
    let rises =
        json!([{"name": "Second Rising (Mythic Trait; Recharges after a Short or Long Rest)", "entries": [rising]}]);
    let read = import(&json!({"monster": [
        heron(json!({"trait": rises, "legendary": jab, "mythic": mythic})),
        heron(json!({"name": "Tired Heron", "legendary": jab, "mythic": mythic})),
    ]}));
    let phase = &read[0]["phases"][0];
    assert_eq!(
        json!([phase["starts"], phase["hp"], ability(phase, "Flurry")["cost"]]),
        json!(["zero", 45, [{"legendary": 2}]])
    );
    assert!(!read[0]["abilities"].to_string().contains("Flurry"));
    assert_eq!(ability(&read[1], "Flurry")["fidelity"], "not_simulated");
}

fn effect(name: &str, key: &str, mode: u8, value: &str) -> Value {
    json!({"name": name, "transfer": true, "changes": [{"key": key, "mode": mode, "value": value}]})
}

/// A Foundry monster with these effects of its own, and these further items.
fn actor(effects: &[Value], items: &[Value]) -> Value {
    let beak = json!({"name": "Beak", "type": "weapon", "system": {
        "activation": {"type": "action"}, "actionType": "mwak", "damage": {"parts": [["1d8 + @mod", "piercing"]]},
    }});
    let system = json!({
        "abilities": {"str": {"value": 14}},
        "attributes": {"ac": {"calc": "natural", "flat": 13}, "hp": {"max": 60}, "movement": {"walk": 30}},
        "details": {"cr": 1},
    });
    import(&json!({"name": "Mire Heron", "type": "npc", "system": system, "effects": effects, "items": ([&[beak], items].concat())})).remove(0)
}

#[test]
fn active_effects_change_a_monsters_figures_in_every_mode() {
    let heron = actor(
        &[
            effect("Haste", "system.attributes.movement.walk", 1, "2"),
            effect("Bark", "system.attributes.ac.bonus", 2, "+@prof"),
            effect("Down", "system.traits.dr.value", 2, "cold"),
            effect("Aim", "system.bonuses.mwak.attack", 2, "+1"),
            effect("Frail", "system.attributes.hp.max", 3, "40"),
            effect("Might", "system.abilities.str.value", 4, "18"),
            effect("Grown", "system.traits.size", 5, "huge"),
        ],
        &[],
    );
    let figures = json!([heron["speed"]["walk"], heron["ac"], heron["defences"]["resist"], heron["hp"], heron["size"]]);
    assert_eq!(figures, json!([60, 15, ["cold"], 40, "huge"]));
    assert_eq!(ability(&heron, "Beak")["do"][0]["attack"]["bonus"], 7);
}

#[test]
fn an_effect_counts_once_and_only_while_it_is_in_force() {
    let ward = |name| effect(name, "system.attributes.ac.bonus", 2, "1");
    let ring = |name, system| json!({"name": "Ring", "type": "equipment", "system": system, "effects": [ward(name)]});
    let mut off = ward("Off");
    off["disabled"] = true.into();
    let items = [
        ring("Copied", json!({"equipped": true})),
        ring("Worn", json!({"equipped": true})),
        ring("Stowed", json!({"equipped": false})),
        ring("Unattuned", json!({"equipped": true, "attunement": "required"})),
    ];
    assert_eq!(actor(&[ward("Copied"), off], &items)["ac"], 15);
}

#[test]
fn an_effect_that_cannot_be_made_is_listed_unless_it_is_only_for_the_token() {
    let heron =
        actor(&[effect("Hex", "system.attributes.hp.max", 2, "@moon"), effect("Glow", "ATL.light.dim", 5, "10")], &[]);
    assert_eq!(ability(&heron, "Active effect: Hex")["fidelity"], "not_simulated");
    assert_eq!((&heron["hp"], heron.to_string().contains("Glow")), (&json!(60), false));
}
