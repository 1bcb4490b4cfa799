use serde_json::{Value, json};

use super::files::{beyond, beyond_class, beyond_item, modifier, push};
use super::{attack, hero, label, plays, refusal, unknown};
use crate::core::model::{Cost, Edition, Fidelity, Pact, Score};

fn wondrous(name: &str, modifiers: Value) -> Value {
    beyond_item(40, json!({"name": name, "magic": true, "canAttune": true, "grantedModifiers": modifiers}))
}

#[test]
fn a_character_has_its_own_choices_and_no_usual_ones_however_it_is_wrapped() {
    let json = beyond("Gorsa");
    let gorsa = hero(&json);
    assert_eq!((gorsa.scores.0, gorsa.ac, gorsa.hp), ([18, 12, 14, 10, 13, 8], 18, 46));
    assert_eq!(attack(&gorsa, "Longsword"), "+7 1d8+6");
    assert!(["Rally", "Parry", "Second Wind", "Relentless Endurance"].iter().all(|name| plays(&gorsa, name)));
    assert_eq!((label(&gorsa, "Trip Attack"), label(&gorsa, "Indomitable"), unknown(&gorsa)), (None, None, vec![]));
    for wrapped in [json!({"success": true, "data": json}), json!({"character": json}), json!([json])] {
        assert_eq!(hero(&wrapped), gorsa);
    }
}

#[test]
fn an_item_counts_only_while_it_is_equipped_and_attuned() {
    let mut json = beyond("Gorsa");
    let protects = json!([modifier("bonus", "armor-class", 1), modifier("bonus", "saving-throws", 1)]);
    push(&mut json["inventory"], wondrous("Amulet of Health", json!([modifier("set", "constitution-score", 19)])));
    push(&mut json["inventory"], wondrous("Cloak of Protection", protects));
    let figures = |json: &Value| [hero(json)].map(|it| (it.ac, it.hp, it.save_bonus(Score::Con)))[0];
    assert_eq!(figures(&json), (19, 56, 8));
    json["inventory"][4]["equipped"] = json!(false);
    json["inventory"][5]["isAttuned"] = json!(false);
    assert_eq!(figures(&json), (18, 46, 5));
}

#[test]
fn what_the_player_set_by_hand_holds() {
    let mut json = beyond("Gorsa");
    json["overrideStats"] = json!([{"id": 2, "value": 17}]);
    json["bonusStats"] = json!([{"id": 1, "value": 4}]);
    json["overrideHitPoints"] = json!(61);
    json["characterValues"] = json!([
        {"typeId": 3, "value": 2}, {"typeId": 39, "valueId": "5", "value": 3},
        {"typeId": 12, "valueId": "30", "value": -1}, {"typeId": 10, "valueId": "30", "value": 1},
    ]);
    let gorsa = hero(&json);
    assert_eq!((&gorsa.scores.0[..2], gorsa.ac, gorsa.hp, gorsa.save_bonus(Score::Wis)), (&[22, 17][..], 20, 61, 4));
    assert_eq!(attack(&gorsa, "Longsword"), "+8 1d8+9");
    push(&mut json["characterValues"], json!({"typeId": 1, "value": 13}));
    assert_eq!(hero(&json).ac, 13);
}

#[test]
fn an_ancestrys_scores_give_way_to_a_background_of_2024_or_to_a_custom_origin() {
    let mut json = beyond("Gorsa");
    json["modifiers"]["race"][0]["componentId"] = json!(70);
    json["modifiers"]["feat"] = json!([modifier("bonus", "wisdom-score", 1)]);
    let scores = |json: &Value| [Score::Str, Score::Wis].map(|score| hero(json).scores.0[score as usize]);
    assert_eq!(scores(&json), [18, 14]);
    let mut custom = json.clone();
    custom["optionalOrigins"] = json!([{"racialTraitId": 71, "affectedRacialTraitId": 70}]);
    assert_eq!(scores(&custom), [16, 14]);
    let raises = json!({"name": "Guard Ability Score Improvements", "categories": [{"tagName": "__INITIAL_ASI"}]});
    push(&mut json["feats"], json!({"definition": raises}));
    assert_eq!(scores(&json), [16, 14]);
}

#[test]
fn natural_armor_may_ignore_dexterity() {
    let mut json = beyond("Gorsa");
    json["inventory"][1]["equipped"] = json!(false);
    push(&mut json["modifiers"]["race"], modifier("set", "unarmored-armor-class", 7));
    assert_eq!(hero(&json).ac, 20);
    push(&mut json["modifiers"]["race"], modifier("ignore", "unarmored-dex-ac-bonus", ()));
    assert_eq!(hero(&json).ac, 19);
}

#[test]
fn a_second_class_brings_its_pact_and_prepared_spells_but_not_its_saves() {
    let mut json = beyond("Gorsa");
    let mut cleric = beyond_class(3, "Cleric", 1, Some("Life Domain"), &[(50, "Proficiencies", 1)]);
    cleric["definition"]["spellPrepareType"] = json!(1);
    push(&mut json["classes"], beyond_class(2, "Warlock", 3, Some("The Fiend"), &[]));
    push(&mut json["classes"], cleric);
    push(
        &mut json["modifiers"]["class"],
        json!({"type": "proficiency", "subType": "wisdom-saving-throws", "componentId": 50}),
    );
    let spell = |name, prepared| json!({"definition": {"name": name, "level": 1}, "prepared": prepared});
    json["classSpells"] = json!([
        {"characterClassId": 2, "spells": [spell("Hex", false)]},
        {"characterClassId": 3, "spells": [spell("Bane", false), spell("Command", true)]},
    ]);
    push(
        &mut json["spells"]["feat"],
        json!({"definition": {"name": "Misty Step", "level": 2}, "limitedUse": {"maxUses": 1}}),
    );
    let gorsa = hero(&json);
    assert_eq!((gorsa.level, gorsa.save_bonus(Score::Wis)), (9.0, 1));
    assert_eq!((&gorsa.casting.slots[..2], gorsa.casting.pact), (&[2, 2][..], Some(Pact { level: 2, slots: 2 })));
    assert_eq!(
        ["Hex", "Command", "Bless", "Bane", "Eldritch Blast"].map(|it| plays(&gorsa, it)),
        [true, true, true, false, false]
    );
    assert_eq!(gorsa.casting.per_day.get("Misty Step"), Some(&1));
}

#[test]
fn a_paladins_aura_is_not_counted_twice() {
    let mut json = beyond("Gorsa");
    json["classes"] = json!([beyond_class(1, "Paladin", 6, Some("Oath of Devotion"), &[])]);
    json["stats"][5]["value"] = json!(16);
    json["modifiers"]["class"] = json!([
        modifier("proficiency", "wisdom-saving-throws", ()), modifier("proficiency", "charisma-saving-throws", ()),
        {"type": "bonus", "subType": "saving-throws", "statId": 6},
    ]);
    let gorsa = hero(&json);
    assert!(plays(&gorsa, "Aura of Protection"));
    assert_eq!([Score::Dex, Score::Cha].map(|it| gorsa.save_bonus(it)), [1, 6]);
}

#[test]
fn a_character_of_2024_is_built_by_those_rules_without_a_usual_background() {
    let mut json = beyond("Gorsa");
    json["classes"][0]["definition"]["id"] = json!(2_190_879);
    json["race"]["fullName"] = json!("Dragonborn");
    json["race"]["racialTraits"] = json!([{"definition": {"id": 60, "name": "Draconic Ancestry"}}]);
    json["options"]["race"] = json!([{"componentId": 60, "definition": {"id": 61, "name": "Silver Dragon"}}]);
    let gorsa = hero(&json);
    assert_eq!((gorsa.rules, label(&gorsa, "Savage Attacker")), (Edition::Of2024, None));
    assert!(gorsa.recipe.unwrap().options.contains(&"Draconic Ancestry (Cold)".to_owned()));
}

#[test]
fn an_unknown_feature_is_played_from_its_dice_only_where_that_is_safe() {
    let mut json = beyond("Gorsa");
    let feat = |id, name, text| json!({"definition": {"id": id, "name": name, "description": text}});
    let action = |id, limit| {
        json!({
            "componentId": id, "activation": {"activationType": 1}, "dice": {"diceString": "3d6"}, "damageTypeId": 9,
            "saveStatId": 3, "abilityModifierStatId": 1, "range": {"aoeType": 1, "aoeSize": 15}, "limitedUse": limit,
        })
    };
    json["feats"] = json!([
        feat(70, "Bellow", "Half on a success."),
        feat(71, "Echo", ""),
        feat(72, "Beekeeper", "Bees like you.")
    ]);
    json["actions"]["feat"] =
        json!([action(70, json!({"useProficiencyBonus": true, "resetType": 1})), action(71, json!(null))]);
    let gorsa = hero(&json);
    let bellow = gorsa.abilities.iter().find(|it| it.name == "Bellow").unwrap();
    assert_eq!((bellow.fidelity, &bellow.cost), (Fidelity::Approximate, &vec![Cost::Action, Cost::PerRest(3.into())]));
    assert_eq!(json!(bellow.effects)[0]["save"]["dc"], 15);
    assert_eq!(unknown(&gorsa), ["Echo"]);
    assert!(gorsa.abilities.iter().any(|it| it.fidelity == Fidelity::NoCombatEffect && it.text.contains("Beekeeper")));
}

#[test]
fn a_class_that_augury_lacks_keeps_its_figures_and_says_so() {
    let mut json = beyond("quill_owner's Character");
    json["classes"] = json!([beyond_class(1, "Lamplighter", 5, None, &[(80, "Extra Attack", 5)])]);
    let hero = hero(&json);
    assert_eq!((hero.name.as_str(), hero.ac, hero.hp), ("Unnamed Lamplighter", 18, 46));
    assert!(plays(&hero, "Extra Attack") && unknown(&hero) == ["Lamplighter 5"]);
}

#[test]
fn an_unknown_subclass_is_listed_as_missing_and_is_no_fault_in_the_recipe() {
    let mut json = beyond("Gorsa");
    json["classes"][0]["subclassDefinition"]["name"] = json!("Lantern Guard");
    let gorsa = hero(&json);
    assert_eq!(label(&gorsa, "Fighter Subclass"), Some(Fidelity::NotSimulated));
    assert_eq!(crate::library::builder::unknowns(&gorsa), []);
}

#[test]
fn a_private_unfinished_or_damaged_file_says_what_to_do() {
    let private = json!({"id": 0, "success": false, "message": "An error.", "data": {"errorCode": "a1"}});
    assert!(refusal(private.to_string()).contains("privacy to Public"));
    assert!(refusal("https://www.dndbeyond.com/characters/4711").contains("uses no network"));
    assert!(refusal(&beyond("Gorsa").to_string()[..400]).contains("save the character's file again"));
    for (field, words) in [("classes", "no class yet"), ("stats", "not all filled in")] {
        let mut json = beyond("Gorsa");
        json[field] = json!([]);
        assert!(refusal(json.to_string()).contains(words), "{field}");
    }
}
