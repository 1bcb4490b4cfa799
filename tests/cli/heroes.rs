//! Building heroes on the command line, and importing players' characters. The sheets here are invented.

use serde_json::{Value, json};

use super::Shell;

impl Shell {
    fn complaint(&self, arguments: &[&str], code: i32) -> String {
        String::from_utf8_lossy(&self.command(arguments).assert().code(code).get_output().stderr).into_owned()
    }

    fn import(&self, sheet: &Value) -> Value {
        std::fs::write(self.0.path().join("sheet.json"), sheet.to_string()).unwrap();
        self.json(&["import", "sheet.json"])["imported"][0].take()
    }
}

fn figures(hero: &Value) -> [&Value; 3] {
    [&hero["level"], &hero["ac"], &hero["max_hp"]]
}

fn names<'a>(hero: &'a Value, fidelities: &[&str]) -> Vec<&'a str> {
    let abilities = hero["abilities"].as_array().unwrap().iter();
    abilities
        .filter(|it| fidelities.iter().any(|&wanted| it["fidelity"] == wanted))
        .map(|it| it["name"].as_str().unwrap())
        .collect()
}

fn plays(hero: &Value, name: &str) -> bool {
    names(hero, &["exact", "approximate"]).contains(&name)
}

#[test]
fn a_hero_is_built_stored_and_levelled() {
    let shell = Shell::new();
    let choices = ["--name", "Vex", "--weapon", "glaive +1", "--feat", "polearm master", "--ac", "21", "--store"];
    let vex = shell.json(&[&["hero", "fighter 4 / barbarian 1"], &choices[..]].concat());
    assert_eq!(vex["attacks"][0], json!({"name": "Glaive", "to_hit": 7, "mean_damage": 9.5}));
    shell.json(&["hero", "Vex", "--level", "6", "--store"]);
    let vex = shell.json(&["show", "Vex"]);
    assert_eq!(figures(&vex), [&json!(6.0), &json!(21), &json!(10 + 4 * 6 + 7 + 6 * 2)]);
    assert!(["Extra Attack", "Polearm Master", "Rage"].iter().all(|name| plays(&vex, name)));
}

#[test]
fn an_unknown_choice_is_refused_and_an_impossible_one_is_explained() {
    let shell = Shell::new();
    assert!(shell.complaint(&["hero", "Rogue 4", "--feat", "Juggler"], 2).contains("“Juggler”; the nearest: Skulker,"));
    assert!(shell.complaint(&["hero", "Ogre"], 2).contains("not built"));
    assert!(shell.complaint(&["hero", "Wizard 1", "--armor", "Plate"], 0).contains("not trained in heavy armor"));
}

#[test]
fn spells_are_listed_with_their_classes_range_and_save() {
    let spells = Shell::new().json(&["list", "spells", "--class", "wizard", "--level", "3"]);
    let fireball = spells.as_array().unwrap().iter().find(|spell| spell["name"] == "Fireball").unwrap();
    assert_eq!([&fireball["classes"], &fireball["save"]], [&json!(["sorcerer", "wizard"]), &json!("dex")]);
    assert!(spells.as_array().unwrap().iter().all(|spell| spell["level"] == 3 && spell["name"] != "Revivify"));
}

fn foundry_sheet(class: &str) -> Value {
    let item = |kind, name, system| json!({"type": kind, "name": name, "system": system});
    let score = |value| json!({"value": value, "proficient": 0});
    let spell = |name, prepared| {
        item("spell", name, json!({"level": 1, "preparation": {"mode": "prepared", "prepared": prepared}}))
    };
    let rolls = json!([{"type": "HitPoints", "value": {"1": "max", "2": 10, "3": "avg", "4": 4, "5": 9}}]);
    let tough = json!([{"transfer": true, "changes": [{"key": "system.attributes.hp.bonuses.level", "mode": 2, "value": "1"}]}]);
    let hammer = json!({
        "equipped": true, "magicalBonus": 1, "rarity": "rare", "type": {"baseItem": "warhammer"}, "actionType": "mwak",
        "activation": {"type": "action"}, "damage": {"parts": [["1d8 + @mod", "bludgeoning"]]},
    });
    json!({
        "name": "Hedda Flint", "type": "character",
        "system": {
            "abilities": {"str": score(17), "dex": score(8), "con": score(14), "int": score(10), "wis": score(12), "cha": score(14)},
            "attributes": {"ac": {"calc": "default"}, "hp": {"max": null}},
        },
        "items": [
            item("class", class, json!({"levels": 5, "hitDice": "d10", "advancement": rolls})),
            item("subclass", "Oath of the Hearth", json!({"classIdentifier": "paladin"})),
            item("race", "Hill Dwarf", json!({})),
            {"type": "feat", "name": "Dwarven Toughness", "system": {}, "effects": tough},
            item("weapon", "Embermaul", hammer),
            item("equipment", "Forge Mail", json!({"equipped": true, "type": {"value": "heavy"}, "armor": {"value": 17}})),
            item("equipment", "Shield", json!({"equipped": true, "type": {"value": "shield"}, "armor": {"value": 2}})),
            item("consumable", "Potion of Healing", json!({"quantity": 3})),
            item("feat", "Fighting Style: Defense", json!({})),
            item("feat", "Divine Smite", json!({})),
            item("feat", "Sentinel", json!({})),
            item("feat", "Warm Welcome", json!({"description": {"value": "<p>Guests feel at home.</p>"}})),
            spell("Bless", true),
            spell("Command", false),
        ],
    })
}

#[test]
fn a_foundry_character_becomes_a_built_hero_and_lists_what_is_left() {
    let shell = Shell::new();
    let hedda = shell.import(&foundry_sheet("Paladin"));
    let hit_points = 10 + 10 + 6 + 4 + 9 + 5 * (2 + 1);
    assert_eq!(figures(&hedda), [&json!(5.0), &json!(17 + 2 + 1), &json!(hit_points)]);
    assert_eq!(hedda["attacks"], json!([{"name": "Warhammer", "to_hit": 7, "mean_damage": 8.5}]));
    assert!(["Divine Smite", "Sentinel", "Healing Potions", "Bless"].iter().all(|name| plays(&hedda, name)));
    assert!(["Command", "Sacred Weapon"].iter().all(|name| !plays(&hedda, name)));
    assert_eq!(names(&hedda, &["not_simulated"]), ["Paladin Subclass", "Embermaul"]);
    assert_eq!(shell.json(&["hero", "Hedda Flint", "--level", "6"])["max_hp"], hit_points + 6 + 3);
}

#[test]
fn a_foundry_character_of_an_unknown_class_keeps_its_figures() {
    let hedda = Shell::new().import(&foundry_sheet("Hearthwarden"));
    assert_eq!(figures(&hedda), [&json!(5.0), &json!(19), &json!(10 + 10 + 6 + 4 + 9 + 5 * 3)]);
    assert!(plays(&hedda, "Warhammer") && names(&hedda, &["not_simulated"]).contains(&"Hearthwarden 5"));
}

#[test]
fn an_improved_initiative_player_gets_its_class_and_keeps_its_figures() {
    let sheet = |kind| {
        let block = json!({
            "Player": "player", "Type": kind, "Challenge": "7", "HP": {"Value": 51}, "AC": {"Value": 15},
            "Abilities": {"Str": 10, "Dex": 10, "Con": 10, "Int": 10, "Wis": 10, "Cha": 10},
            "Traits": [{"Name": "Sneak Attack", "Content": "4d6"}, {"Name": "Shadow Step", "Content": "Teleports 30 feet."}],
        });
        json!({"PersistentCharacters.a1": {"Name": "Pim", "StatBlock": block}})
    };
    let pim = Shell::new().import(&sheet("Halfling rogue"));
    assert_eq!(figures(&pim), [&json!(7.0), &json!(15), &json!(51)]);
    assert!(["Sneak Attack", "Evasion", "Halfling Luck", "Shortbow"].iter().all(|name| plays(&pim, name)));
    assert_eq!(names(&pim, &["not_simulated"]), ["Shadow Step"]);
    let nameless = Shell::new().import(&sheet("Small humanoid"));
    assert!(figures(&nameless) == figures(&pim) && !plays(&nameless, "Evasion"));
}
