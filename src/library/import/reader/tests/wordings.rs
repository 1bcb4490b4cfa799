//! Less usual ways to say what the engine can play.

use serde_json::json;

use super::{ability, damage, rider, routines, value};
use crate::core::model::Fidelity;
use crate::core::model::Section::{Actions, LegendaryActions, Reactions, Traits};

#[test]
fn each_of_these_traits_answers_its_event() {
    let chill = json!([damage("1d4", "cold")]);
    for (text, on, effects) in [
        ("The newt shimmers, and ranged attacks against it have disadvantage.", "attacked", json!(["disadvantage"])),
        ("Death saves made within 30 feet of the newt have disadvantage.", "save", json!(["disadvantage"])),
        ("The newt is destroyed when it takes a critical hit.", "damaged", json!(["kill"])),
        (
            "When the newt attacks a creature from hiding, its target takes 2 (1d4) cold damage.",
            "attack",
            chill.clone(),
        ),
        ("A creature that ends its turn grappled by the newt takes 2 (1d4) cold damage.", "turn_end", chill.clone()),
        (
            "A creature that hits the newt with a melee attack brushes its slime. The creature takes 2 (1d4) cold damage.",
            "incoming",
            chill.clone(),
        ),
        (
            "The newt has a 10-foot aura. The first time a creature enters the aura on its turn, or when it starts its \
             turn in the aura, it takes 2 (1d4) cold damage.",
            "turn_start",
            chill.clone(),
        ),
    ] {
        let read = value(ability(Traits, "Quirk", text));
        assert_eq!((&read["on"], &read["do"]), (&json!(on), &effects), "{text}");
    }
}

#[test]
fn damage_is_reduced_at_will_only_by_a_reaction() {
    let text = "The newt can reduce the damage it takes from a single source by 1d6. This reduction can't be applied to \
                fire damage.";
    let slip = value(ability(Reactions, "Slip", text));
    assert_eq!(
        json!([slip["if"], slip["do"]]),
        json!([[{"not": {"damage_type": ["fire"]}}], [{"reduce_damage": "1d6"}]])
    );
    assert_eq!(ability(Traits, "Slip", text).fidelity, Fidelity::NotSimulated);
}

#[test]
fn a_later_sentence_can_say_what_a_failed_save_brings() {
    let fail = |threat| {
        let words = format!(
            ". It must succeed on a DC 9 Strength save or {threat}. A creature mired in this way is restrained."
        );
        rider(&words).0[0]["save"]["fail"].clone()
    };
    assert_eq!(fail("be mired"), json!([{"apply": {"conditions": ["restrained"]}}]));
    assert_eq!(["be mired for 1 round", "be soaked"].map(fail), [json!(null), json!(null)]);
}

#[test]
fn a_flourish_after_a_failure_does_not_lose_the_rest() {
    let (effects, note) = rider(
        ". It must make a DC 9 Wisdom save. On a failure, it has its name stolen; it takes 2 (1d4) psychic damage.",
    );
    assert_eq!(effects[0]["save"]["fail"], json!([damage("1d4", "psychic")]));
    assert!(note.contains("name stolen"), "{note}");
}

#[test]
fn a_save_can_halve_the_wound_and_not_the_bleeding() {
    let text = "Each creature in a 15-foot cone takes 7 (2d6) slashing damage and loses another 2 hit points at the start \
                of its turns for 3 rounds; slashing damage is halved by a successful DC 12 Dexterity saving throw.";
    let effects = value(ability(Actions, "Shards", text).effects);
    assert_eq!(effects[0]["apply"]["until"], json!([{"rounds": 3}]));
    assert_eq!(effects[1], json!({"save": {"of": "dex", "dc": 12, "half": true, "fail": [damage("2d6", "slashing")]}}));
}

#[test]
fn a_move_can_provoke_nobody() {
    let dart =
        ability(LegendaryActions, "Dart", "The newt moves up to its speed without provoking opportunity attacks.");
    assert_eq!(value(dart.effects)[0]["apply"]["modifiers"][1], json!({"is": "never_provokes"}));
}

#[test]
fn every_attack_of_a_multiattack_can_be_replaced() {
    let text =
        "The newt makes one gnaw attack and one flick attack, each of which it can replace with one spit attack.";
    assert_eq!(routines(text), "Gnaw/Spit + Flick/Spit");
}

#[test]
fn a_disease_has_no_effect_in_a_fight_only_if_it_begins_later() {
    let course = "On a failure, it takes 7 (2d6) necrotic damage, and the disease goes on.";
    let label = |onset| ability(Traits, "Bog Fever", &format!("{onset} {course}")).fidelity;
    let onsets = [
        "The sick must make a DC 12 Constitution save after each long rest.",
        "The sick are poisoned. They must make a DC 12 Constitution save after each long rest.",
    ];
    assert_eq!(onsets.map(label), [Fidelity::NoCombatEffect, Fidelity::NotSimulated]);
}

#[test]
fn a_save_against_poison_or_disease_keeps_what_it_is_against() {
    let after = |what| {
        rider(&format!(
            ", and the target must succeed on a DC 12 Constitution saving throw against {what} or be blinded for 1 minute."
        ))
    };
    let (poison, disease) = (after("poison"), after("disease"));
    assert_eq!((&poison.0[0]["save"]["against_poison"], poison.1.as_str()), (&json!(true), ""));
    assert_eq!((&disease.0[0]["if"]["all"], disease.1.as_str()), (&json!([{"is": "target_catches_diseases"}]), ""));
}

#[test]
fn a_save_protects_from_all_of_a_kind_only_if_the_text_says_so() {
    let spared = |from| {
        let text = format!(
            "Any creature that starts its turn within 5 feet of the newt must succeed on a DC 12 Constitution saving \
             throw or be poisoned until the start of its next turn. On a successful saving throw, the creature is \
             immune to {from} for 1 hour."
        );
        value(ability(Traits, "Reek", &text)).to_string()
    };
    for (from, check) in [("the reek of all newts", "target_holds_from_anyone"), ("the newt's reek", "target_holds")] {
        let read = spared(from);
        assert!(read.contains(&json!({"not": {check: "Immune to Reek"}}).to_string()), "{read}");
    }
}
