//! Wordings that are easy to play other than they are written.

use serde_json::json;

use super::{GNAW, ability, damage, newt, rider, routines, value};
use crate::core::model::Section::{Actions, LegendaryActions, Traits};
use crate::core::model::{Area, Cost, Fidelity, Section, Who};
use crate::library::import::Marks;

const GRAB: &str = ", and the target is grappled (escape DC 12).";

fn is_refused(section: Section, text: &str) -> bool {
    ability(section, "Quirk", text).fidelity == Fidelity::NotSimulated
}

#[test]
fn spines_spare_whoever_strikes_from_further_off() {
    let text = "A creature that hits the newt with a melee attack while within 5 feet of it takes 2 (1d4) acid damage.";
    let spines = ability(Traits, "Barbs", text);
    assert_eq!(value(spines.requires), json!([{"tags": ["attack", "melee"]}, {"not": {"tags": ["reach"]}}]));
    assert!(spines.note.contains("reach weapon"));
}

#[test]
fn words_that_seem_harmless_are_quoted_beside_words_that_are_played() {
    let fade =
        ability(Traits, "Fade", "In dim light or darkness, the newt is invisible. Lamp light does nothing to it.");
    assert!(fade.note.contains("as the fight begins") && fade.note.contains("Lamp light"), "{}", fade.note);
    assert!(rider(". A Medicine check closes the wound.").1.contains("Medicine"));
}

#[test]
fn an_action_for_only_some_creatures_is_refused_unless_it_is_understood_which() {
    let doom = "The creature must succeed on a DC 12 Wisdom saving throw or drop to 0 hit points.";
    assert!(!is_refused(Actions, &format!("The newt points at a creature within 30 feet. {doom}")));
    for whom in ["a creature branded by its sigil within 30 feet", "a creature within 30 feet that it has tasted"] {
        assert!(is_refused(Actions, &format!("The newt points at {whom}. {doom}")), "{whom}");
    }
}

#[test]
fn options_that_hang_on_an_unread_save_are_not_played_without_it() {
    let text = "The newt hexes one creature within 30 feet. The target must succeed on a DC 12 Wisdom saving throw or \
                suffer one of the effects listed below. The target is blinded for 1 minute.";
    assert!(is_refused(Actions, text));
}

#[test]
fn what_is_meant_for_others_is_not_done_to_its_user() {
    for text in [
        "The squeezed creature takes 7 (2d6) cold damage and is restrained.",
        "As a bonus action, the newt loses 9 hit points and buds a twin.",
        "The newt picks three allied newts within 30 feet. For 1 minute, the newts gain immunity to fire damage.",
    ] {
        assert!(is_refused(Actions, text), "{text}");
    }
}

#[test]
fn the_holders_advantage_is_not_given_to_the_held() {
    let more =
        "Until this grapple ends, the newt can bite only the grappled creature and has advantage on attack rolls.";
    let (effects, note) = rider(&format!("{GRAB} {more}"));
    assert!(effects[0]["apply"].get("modifiers").is_none() && note.contains("has advantage"), "{effects} {note}");
}

#[test]
fn a_limit_on_holding_is_for_what_it_names() {
    let (effects, _) = rider(&format!("{GRAB} The newt can swallow only one creature at a time."));
    assert_eq!(effects[0]["apply"]["name"], "Grappled");
    let filter = |limbs| {
        let text =
            format!("{GNAW}{GRAB} Until this grapple ends, the arm can't be used to attack another target. {limbs}");
        ability(Actions, "Snap", &text).target.filter.len()
    };
    assert_eq!(["", "The newt has two arms, each of which can grapple one target."].map(filter), [1, 0]);
}

#[test]
fn an_engulfing_that_is_left_out_does_not_end_the_grapple() {
    let (effects, _) = rider(", and the target is grappled (escape DC 12), and the newt engulfs it.");
    assert_eq!(effects.as_array().map(Vec::len), Some(1), "{effects}");
}

#[test]
fn whoever_is_shut_inside_comes_out_when_its_captor_dies() {
    let (effects, _) =
        rider(", and the target is blinded and has total cover against attacks and effects outside the newt.");
    assert_eq!(effects[1]["apply"]["until"], json!(["source_gone"]));
}

#[test]
fn damage_that_comes_at_once_does_not_come_every_turn() {
    for words in ["immediately plus", "and takes"] {
        let later = format!(
            "{GRAB} It takes 3 (1d6) cold damage {words} 2 (1d4) acid damage at the start of each of its turns."
        );
        let (effects, _) = rider(&later);
        assert_eq!(effects[0]["apply"]["grants"][0]["do"], json!([damage("1d4", "acid")]), "{words}");
        assert_eq!(effects[1], damage("1d6", "cold"));
    }
}

#[test]
fn a_save_that_is_told_afterwards_still_comes_first() {
    let (effects, _) = rider(", and the target is knocked prone if it fails a DC 11 Strength saving throw.");
    assert_eq!(effects, json!([{"save": {"of": "str", "dc": 11, "fail": [{"apply": {"conditions": ["prone"]}}]}}]));
}

#[test]
fn a_condition_that_is_half_understood_takes_its_effect_with_it() {
    let knit = "The newt regains 5 hit points at the start of its turn";
    assert!(is_refused(Traits, &format!("{knit} if it has at least 1 hit point and is wet.")));
    assert!(is_refused(Traits, &format!("{knit}. Under a red moon, its mending doesn't function.")));
}

#[test]
fn the_unread_half_of_a_condition_is_not_stepped_over() {
    let (effects, _) =
        rider(". If the target is Large or smaller and the tide is out, it takes 3 (1d6) cold damage and falls prone.");
    assert_eq!(effects, json!([]));
}

#[test]
fn a_condition_is_never_played_without_its_duration() {
    let stun =
        |more| rider(&format!(", and it is stunned and can't take reactions until the end of its next turn{more}.")).0;
    assert_eq!(stun(", at which point it sneezes")[0]["apply"]["until"], json!(["holder_turn_end"]));
    assert_eq!(stun(" or the next sneeze"), json!([]));
}

#[test]
fn a_boon_goes_to_a_friend() {
    let whom = |change| {
        let text = format!("The newt targets one creature within 30 feet. The target {change} for 1 minute.");
        ability(Actions, "Hum", &text).target.who
    };
    assert_eq!(["gains a +2 bonus to AC", "takes a -2 penalty to AC"].map(whom), [Who::Ally, Who::Enemy]);
}

#[test]
fn a_range_is_not_taken_for_the_size_of_an_area() {
    let text =
        "The newt lobs mud at a point within 60 feet. Each creature within 10 feet of it takes 3 (1d6) cold damage.";
    assert_eq!(
        value(ability(Actions, "Lob", text).target),
        json!({"who": "enemy", "range": 60, "area": {"radius": 10}})
    );
}

#[test]
fn the_weapon_that_parries_is_not_that_of_the_attack() {
    let text = "Trigger: The newt is hit by a melee attack roll while holding a weapon. Response: The newt adds 2 to its \
                AC against that attack.";
    assert_eq!(value(ability(Section::Reactions, "Fend", text).requires), json!([{"tags": ["attack", "melee"]}]));
}

#[test]
fn a_teleport_afterwards_does_not_hang_on_the_save() {
    let text = "One creature within 30 feet must succeed on a DC 12 Strength saving throw or be knocked prone. The newt \
                can then teleport up to 20 feet.";
    assert_eq!(value(ability(Actions, "Blink", text).effects)[1], json!({"myself": [{"teleport": 20}]}));
}

#[test]
fn what_a_critical_hit_adds_is_not_doubled() {
    let (effects, _) = rider(". On a critical hit, the target takes an extra 7 (2d6) cold damage.");
    assert_eq!(effects[0]["if"]["then"][0]["damage"]["flat"], true);
}

#[test]
fn a_legendary_action_never_becomes_a_trigger() {
    assert!(is_refused(LegendaryActions, "The newt lunges. If it hits, the target takes 3 (1d6) cold damage."));
}

#[test]
fn its_turn_is_not_the_turn_of_several_creatures() {
    let whose = |word| {
        let text =
            format!("Creatures that are within 5 feet of the newt at the end of {word} turn take 2 (1d4) cold damage.");
        value(ability(Traits, "Chill", &text))["by"].clone()
    };
    assert_eq!(["its", "their"].map(whose), [json!(null), json!("enemy")]);
}

#[test]
fn any_one_creature_is_not_all_of_them() {
    let text = "As a bonus action, the newt tears into any adjacent creature, dealing 3 (1d6) cold damage.";
    assert_eq!(ability(Actions, "Tear", text).target.who, Who::Enemy);
}

#[test]
fn a_second_area_is_owned_up_to() {
    let text = "The newt spits in a 30-foot line or a 15-foot cone. Creatures in that area take 3 (1d6) acid damage.";
    let spray = ability(Actions, "Spray", text);
    assert_eq!((spray.target.area, spray.note.contains("several areas")), (Some(Area::Line(30)), true));
}

#[test]
fn seeing_or_hearing_takes_only_one_of_the_two() {
    let text = "The newt targets one creature within 30 feet. If the target can see or hear the newt, it must succeed on \
                a DC 12 Wisdom saving throw or be charmed for 1 minute.";
    assert_eq!(value(ability(Actions, "Lure", text).target.filter)[0]["any"].as_array().map(Vec::len), Some(2));
}

#[test]
fn a_semicolon_lists_the_attacks_that_were_counted() {
    assert_eq!(routines("The newt makes three attacks; one with its gnaw and two with its flicks."), "Gnaw + 2 Flick");
}

#[test]
fn a_weapon_that_must_be_reloaded_runs_out() {
    let text = format!("{GNAW}. The newt can fire up to three darts before it must be reloaded.");
    assert_eq!(ability(Actions, "Dart", &text).cost, [Cost::Action, Cost::PerRest(3.into())]);
}

#[test]
fn an_option_keeps_its_recharge_after_a_sentence_that_was_taken_for_a_name() {
    let spray = "Each creature in a 15-foot cone must succeed on a DC 10 Dexterity save or be knocked prone.";
    let newt = newt(&[
        (Actions, "Sprays (Recharge 6)", "The newt uses one of the following sprays."),
        (Actions, "Mud Spray", "It hums."),
        (Actions, "The mud in that area dries to a hard crust by dusk", "It cracks."),
        (Actions, "Silt Spray", spray),
    ]);
    assert_eq!((newt.abilities.len(), &newt.abilities[3].cost[1]), (4, &Cost::Recharge(6)));
}

#[test]
fn a_trait_says_which_part_of_it_the_figures_do_not_hold() {
    for (text, said) in [
        ("The newt and its allies add 2 to damage rolls (included below).", "allies gain nothing"),
        ("The newt applies its Charisma modifier to all of its saving throws too.", "stat block lists"),
        ("The newt doesn't provoke opportunity attacks when it flies out of an enemy's reach.", "however it moves"),
    ] {
        assert!(ability(Traits, "Quirk", text).note.contains(said), "{text}");
    }
}

#[test]
fn a_list_of_spells_says_how_it_is_paid_for_otherwise() {
    for (list, note) in [
        ("1/week: fireball", "Every limit on its spells is one for a day."),
        ("Constant: blur", "It must cast its constant spells like the rest."),
        ("3rd level: fireball", "Its lists give it no slot for Fireball."),
        ("Cantrips: (at will): fire bolt", ""),
        ("1/day each: alarm (60 ft. across, silent), magic missile (as 2nd level)", ""),
    ] {
        assert_eq!(ability(Traits, "Spellcasting", &format!("Its spell save DC is 13.\n{list}")).note, note, "{list}");
    }
}

#[test]
fn only_the_words_at_fault_are_marked() {
    for (words, marked) in [
        (". If the target is oily, it takes 7 (2d6) fire damage.", vec!["oily"]),
        (
            ", and it must succeed on a DC 12 Wisdom save or sprout gills. It is deafened if it swims.",
            vec!["sprout gills", "swims"],
        ),
        (". The newt can use this attack only when it is hungry.", vec!["hungry"]),
    ] {
        let newt = newt(&[(Actions, "Snap", &format!("{GNAW}{words}"))]);
        let snap = &newt.abilities[3];
        let spans = Marks::of(snap, &newt).not_understood;
        assert_eq!(Vec::from_iter(spans.into_iter().map(|span| &snap.text[span])), marked, "{}", snap.note);
    }
}
