//! Sentences, and what they must be read as.

mod faults;
mod soundness;
mod wordings;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use crate::core::model::Section::{Actions, LegendaryActions, Reactions, Traits};
use crate::core::model::{Ability, Cost, Creature, Fidelity, Line, Section};
use crate::library::import::record::Record;

const GNAW: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 5 (1d6 + 2) piercing damage";

/// A Bog Newt with Gnaw, Flick and Spit, and then these entries.
fn newt(entries: &[(Section, &str, &str)]) -> Creature {
    let (armor_class, hit_points) = ("12".to_owned(), "30".to_owned());
    let mut record = Record { name: "Bog Newt".to_owned(), armor_class, hit_points, ..Record::default() };
    record.add(Actions, "Gnaw", GNAW);
    record.add(Actions, "Flick", GNAW);
    record.add(Actions, "Spit", "Ranged Attack Roll: +4, range 30 ft. Hit: 3 (1d6) Acid damage.");
    entries.iter().for_each(|&(section, title, text)| record.add(section, title, text));
    super::read(&record).unwrap()
}

fn ability(section: Section, title: &str, text: &str) -> Ability {
    newt(&[(section, title, text)]).abilities.remove(3)
}

fn value(of: impl serde::Serialize) -> Value {
    serde_json::to_value(of).unwrap()
}

/// What follows the first damage of a hit, and the note.
fn rider(words: &str) -> (Value, String) {
    let attack = ability(Actions, "Snap", &format!("{GNAW}{words}"));
    (value(&value(&attack.effects)[0]["attack"]["hit"].as_array().unwrap()[1..]), attack.note)
}

fn exact(effects: Value) -> (Value, String) {
    (effects, String::new())
}

fn damage(amount: &str, kind: &str) -> Value {
    json!({"damage": {"amount": amount, "type": kind}})
}

/// "Gnaw + 2 Flick/Spit | 3 Spit".
fn routines(text: &str) -> String {
    let multiattack = ability(Actions, "Multiattack", text);
    assert_eq!(multiattack.note, "", "{text}");
    let step = |effect: &Value| {
        let names: Vec<_> = effect["use"]["any_of"].as_array().unwrap().iter().filter_map(Value::as_str).collect();
        effect["use"].get("times").map(|times| format!("{times} ")).unwrap_or_default() + &names.join("/")
    };
    let steps = |way: &Ability| way.effects.iter().map(|it| step(&value(it))).collect::<Vec<_>>().join(" + ");
    [&multiattack].into_iter().chain(&multiattack.parts).map(steps).collect::<Vec<_>>().join(" | ")
}

#[test]
fn plus_adds_damage_and_or_does_not() {
    assert_eq!(rider(" plus 9 (2d4) cold damage."), exact(json!([damage("2d4", "cold")])));
    let (effects, note) = rider(", or 7 (1d10 + 2) piercing damage in moonlight, plus 2 (1d4) cold damage.");
    assert_eq!(effects, json!([damage("1d4", "cold")]));
    assert!(note.contains("in moonlight"), "{note}");
}

#[test]
fn damage_that_hangs_on_something_unknown_is_left_out_and_named() {
    for words in [
        " plus 7 (2d6) fire damage if the target is oily.",
        ". If the target is oily, it takes 7 (2d6) fire damage.",
        ". If the target is a creature and the night is oily, it takes 7 (2d6) fire damage.",
        ". While oily, the target takes 7 (2d6) fire damage.",
    ] {
        let (effects, note) = rider(words);
        assert_eq!(effects, json!([]), "{words}");
        assert!(note.contains("Left out") && note.contains("oily"), "{note}");
    }
}

#[test]
fn a_rider_keeps_its_guard_its_save_and_its_ending() {
    let stunned = json!({"apply": {"conditions": ["stunned"], "until": [{"rounds": 20}, "save_ends"]}});
    let save = json!({"save": {"of": "wis", "dc": 11, "fail": [damage("1d8", "psychic"), stunned]}});
    assert_eq!(
        rider(
            ". If the target is Small or smaller, it must succeed on a DC 11 Wisdom save or take 4 (1d8) psychic \
             damage and be stunned for 2 minutes. It repeats the save at the end of each of its turns."
        ),
        exact(json!([{"if": {"all": [{"target_size_at_most": "small"}], "then": [save]}}]))
    );
}

#[test]
fn a_duration_knows_whose_turn_it_means() {
    let until = |whose| rider(&format!(", and it has the Blinded condition until the end of {whose} next turn.")).0;
    assert_eq!(until("the newt's")[0]["apply"]["until"], json!(["source_turn_end"]));
    assert_eq!(until("its")[0]["apply"]["until"], json!(["holder_turn_end"]));
}

#[test]
fn a_grapple_restrains_until_it_is_escaped() {
    let until = json!([{"escape": 13}, "source_incapacitated", "holder_drops"]);
    assert_eq!(
        rider(", and it is grappled (escape DC 13). Until the grapple ends, it is restrained."),
        exact(json!([{"apply": {"name": "Grappled", "conditions": ["grappled", "restrained"], "until": until}}]))
    );
}

#[test]
fn what_comes_while_poisoned_hangs_on_the_poison() {
    let save = |more: &str| {
        let words =
            format!(". It must succeed on a DC 11 Constitution saving throw or be poisoned for 1 minute. {more}");
        let (effects, note) = rider(&words);
        assert_eq!(note, "", "{more}");
        effects[0]["save"].clone()
    };
    let status = |conditions| json!([{"apply": {"conditions": conditions, "until": [{"rounds": 10}], "only_while": "poisoned"}}]);
    for more in [
        "Until this poison ends, the target is paralyzed.",
        "The poisoned target is also paralyzed.",
        "The target is paralyzed while poisoned in this way.",
    ] {
        assert_eq!(save(more)["fail"], status(json!(["paralyzed", "poisoned"])), "{more}");
    }
    for sleep in ["is also unconscious while poisoned in this way", "falls unconscious for the same duration"] {
        let worse = format!("If the saving throw fails by 5 or more, the target {sleep}.");
        assert_eq!(save(&worse)["botch"], status(json!(["unconscious"])), "{sleep}");
    }
}

#[test]
fn traits_against_turning_answer_whatever_turns() {
    for (text, on, effect) in [
        ("The newt has advantage on saving throws against any effect that turns undead.", "save", "advantage"),
        (
            "The newt and any efts within 30 feet of it have advantage on saving throws against effects that turn undead.",
            "save",
            "advantage",
        ),
        ("The newt is immune to effects that turn undead.", "would_fail", "succeed"),
    ] {
        let read = value(ability(Traits, "Defiance", text));
        let expected = json!([on, {"tags": ["turning"]}, [effect]]);
        assert_eq!(json!([read["on"], read["if"][0], read["do"]]), expected, "{text}");
    }
}

#[test]
fn a_web_passes_by_a_web_walker() {
    let label = |name| ability(Traits, name, "The newt ignores movement restrictions caused by webbing.").fidelity;
    assert_eq!(["Web Walker", "Silk Feet"].map(label), [Fidelity::Exact, Fidelity::NotSimulated]);
    let web =
        "Ranged Weapon Attack: +4 to hit, range 30/60 ft., one creature. Hit: The target is restrained by webbing.";
    let filter = ability(Actions, "Snare", web).target.filter;
    assert_eq!(value(filter), json!([{"not": {"target_has_trait": "Web Walker"}}]));
}

#[test]
fn a_second_failure_makes_a_condition_worse() {
    let (effects, note) = rider(
        ". Constitution Saving Throw: DC 9. First Failure: It has the Restrained condition and repeats the save at \
         the end of its next turn. Second Failure: It has the Petrified condition.",
    );
    let again = &effects[0]["save"]["fail"][0]["apply"]["grants"][0];
    assert_eq!((&again["on"], &again["do"][1], note.as_str()), (&json!("turn_end"), &json!("end"), ""));
    assert_eq!(again["do"][0]["save"]["fail"], json!([{"apply": {"conditions": ["petrified"]}}]));
}

#[test]
fn a_drain_feeds_on_the_damage_that_it_names() {
    let (effects, note) = rider(
        " plus 3 (1d6) cold damage. Its hit point maximum decreases by the cold damage taken, and the newt regains \
         hit points equal to half that amount. The reduction lasts until dawn.",
    );
    let (drain, leech) = (json!({"drain": {"types": ["cold"]}}), json!({"leech": {"types": ["cold"], "share": 0.5}}));
    assert_eq!((effects, note), exact(json!([damage("1d6", "cold"), drain, leech])));
}

#[test]
fn a_drain_follows_half_damage_too() {
    let (effects, _) = rider(
        ". It must make a DC 9 Charisma save, taking 7 (2d6) psychic damage on a failure, or half on a success. \
         Its hit point maximum decreases by the damage dealt.",
    );
    let save = &effects[0]["save"];
    assert_eq!((&save["fail"][1], &save["success"]), (&json!({"drain": {}}), &json!([{"drain": {}}])));
}

#[test]
fn a_slow_wasting_is_not_a_drain() {
    let (effects, note) = rider(", and its hit point maximum decreases by 3 (1d6) for every week in the bog.");
    assert_eq!(effects, json!([]));
    assert!(note.contains("every week"), "{note}");
}

#[test]
fn only_a_bad_failure_brings_the_worse_condition() {
    let lasting = |condition| json!([{"apply": {"conditions": [condition], "until": [{"rounds": 3}]}}]);
    assert_eq!(
        rider(
            ", and it must succeed on a DC 12 Wisdom save or be deafened for 3 rounds. If it fails by 5 or more, it \
             is also stunned for the same duration."
        ),
        exact(json!([{"save": {"of": "wis", "dc": 12, "fail": lasting("deafened"), "botch": lasting("stunned")}}]))
    );
}

#[test]
fn a_save_can_drop_a_creature_outright() {
    assert_eq!(
        rider(", and it must pass a DC 8 Wisdom save or drop to 0 hit points."),
        exact(json!([{"save": {"of": "wis", "dc": 8, "fail": ["drop"]}}]))
    );
}

#[test]
fn the_swallowed_are_shut_in_one_at_a_time() {
    let text = format!(
        "{GNAW}, and it is swallowed. While swallowed, it is blinded and has total cover against attacks and other \
         effects outside the newt. The newt can have only one morsel swallowed at a time."
    );
    let gulp = value(ability(Actions, "Gulp", &text));
    let guarded = &gulp["do"][0]["attack"]["hit"][1]["if"];
    let inside = &guarded["then"][1]["apply"];
    assert_eq!(inside["modifiers"], json!([{"is": "out_of_reach"}, {"is": "enclosed"}]));
    assert_eq!(guarded["all"], json!([{"not": {"anyone_holds": inside["name"]}}]));
}

#[test]
fn advantage_on_saves_is_read_only_against_known_threats() {
    let grit = ability(Traits, "Grit", "The newt has advantage on saves against poison and being stunned.");
    assert_eq!(value(grit.modifiers), json!([{"save_advantage_against": ["poisoned", "stunned"]}]));
    for threat in ["herons", "being stunned while it is wet"] {
        let text = format!("The newt has advantage on saves against {threat}.");
        assert_eq!(ability(Traits, "Grit", &text).fidelity, Fidelity::NotSimulated, "{threat}");
    }
}

#[test]
fn a_type_of_damage_can_heal_hinder_or_split_a_creature() {
    let read = |section, text| value(ability(section, "Quirk", text));
    let soak = read(Traits, "If the newt would take cold damage, it regains hit points equal to the damage instead.");
    assert_eq!((&soak["on"], &soak["do"]), (&json!("incoming"), &json!([{"absorb": ["cold"]}])));
    let dry = read(Traits, "When the newt takes fire damage, it is blinded until the end of its next turn.");
    assert_eq!((&dry["if"], &dry["target"]), (&json!([{"damage_type": ["fire"]}]), &json!({"who": "me"})));
    let bud =
        read(Reactions, "When the newt takes slashing damage, it splits into two if it has at least 6 hit points.");
    assert_eq!(bud["do"], json!([{"if": {"all": [{"not": {"target_hp_at_most": 5}}], "then": [{"split": 2}]}}]));
}

#[test]
fn damage_each_turn_ends_with_the_grapple_that_it_follows() {
    let squeeze = ". At the start of each of the target's turns, the target takes 2 (1d4) cold damage.";
    let (effects, note) = rider(&format!(", and it is grappled (escape DC 9){squeeze}"));
    assert_eq!((&effects[0]["apply"]["grants"][0]["do"], note.as_str()), (&json!([damage("1d4", "cold")]), ""));
    assert_eq!(rider(squeeze).0, json!([]));
}

#[test]
fn a_reaction_on_every_turn_comes_back_on_everyone_elses() {
    let twitch = value(ability(Traits, "Twitch", "The newt can take a reaction on each turn."));
    assert_eq!((&twitch["by"], &twitch["parts"][0]["by"]), (&json!("enemy"), &json!("ally")));
    assert_eq!(twitch["do"], json!(["regain_reaction"]));
}

#[test]
fn a_taste_for_blood_is_advantage_against_the_wounded() {
    let text = "The newt has advantage on attack rolls against a creature that is missing any of its hit points.";
    assert_eq!(value(ability(Traits, "Thirst", text).requires), json!([{"target_hp_below": 1.0}]));
}

#[test]
fn scanning_errors_in_figures_are_mended() {
    assert_eq!(rider(" plus 35 (l0 d6) cold damage."), exact(json!([damage("10d6", "cold")])));
}

#[test]
fn multiattack_is_read_in_its_many_wordings() {
    for (text, expected) in [
        ("The newt makes three attacks: one with its gnaw and two with its flicks.", "Gnaw + 2 Flick"),
        ("The newt makes two Gnaw attacks or three Spit attacks.", "2 Gnaw | 3 Spit"),
        ("The bog newt makes four attacks, using Gnaw or Spit in any combination.", "4 Gnaw/Spit"),
        ("The newt makes two melee attacks. Alternatively, it uses Spit twice.", "2 Gnaw/Flick | 2 Spit"),
        ("The newt can use its Spit. It then makes 2 attacks with its gnaw.", "Spit + 2 Gnaw"),
        ("It makes three Gnaw attacks. It can replace one attack with a use of Spit.", "2 Gnaw + Gnaw/Spit"),
        ("The newt makes two melee attacks, only one of which can be a gnaw.", "Gnaw/Flick + Flick"),
        ("The newt attacks twice with its flick.", "2 Flick"),
        ("Two Gnaw attacks and one Flick attack.", "2 Gnaw + Flick"),
    ] {
        assert_eq!(routines(text), expected, "{text}");
    }
}

#[test]
fn a_multiattack_names_the_action_that_it_must_do_without() {
    let newt = newt(&[(Actions, "Multiattack", "It uses Croak and makes two Gnaw attacks."), (Actions, "Croak", "?")]);
    assert_eq!(newt.abilities[3].note, "It is played without Croak.");
}

#[test]
fn an_aura_in_the_2024_layout_answers_an_enemys_turn() {
    let text = "Wisdom Saving Throw: DC 14, each enemy that ends its turn within 5 feet of the newt. Failure: 3 (1d6) Cold damage.";
    let aura = value(ability(Traits, "Chill", text));
    assert_eq!((&aura["on"], &aura["by"]), (&json!("turn_end"), &json!("enemy")));
    assert_eq!(aura["do"], json!([{"save": {"of": "wis", "dc": 14, "fail": [damage("1d6", "cold")]}}]));
}

#[test]
fn several_bolts_are_several_targets() {
    let text = "The newt spits three darts, each of which can strike a creature within 20 feet. A target must succeed \
                on a DC 10 Dexterity save or take 2 (1d4) acid damage.";
    assert_eq!(value(ability(Actions, "Darts", text).target), json!({"who": "enemy", "range": 20, "count": 3}));
}

#[test]
fn options_share_one_recharge_even_when_they_arrive_as_entries() {
    let spray = "Each creature in a 15-foot cone must succeed on a DC 10 Dexterity save or be knocked prone.";
    let newt = newt(&[
        (Actions, "Sprays (Recharge 6)", "The newt uses one of the following sprays."),
        (Actions, "Mud Spray", spray),
        (Actions, "Silt Spray", spray),
    ]);
    let [.., sprays] = newt.abilities.as_slice() else { panic!("no abilities") };
    let cost = vec![Cost::Action, Cost::Recharge(6)];
    assert_eq!((newt.abilities.len(), &sprays.cost, &sprays.parts[0].cost), (4, &cost, &cost));
}

#[test]
fn spells_are_read_by_slot_at_will_and_per_day() {
    let newt = newt(&[(
        Traits,
        "Spellcasting",
        "A 5th-level spellcaster (spell save DC 13, +5 to hit).\nAt will: fire bolt\n2/day each: bless, frog song\n\
         3rd level (2 slots): fireball",
    )]);
    let expected = json!({
        "dc": 13, "modifier": 3, "level": 5, "slots": [0, 0, 2, 0, 0, 0, 0, 0, 0],
        "spells": ["Fireball"], "at_will": ["Fire Bolt"], "per_day": {"Bless": 2, "Frog Song": 2},
    });
    assert_eq!((value(&newt.casting), newt.line), (expected, Line::Back));
    assert_eq!(newt.abilities[3].note, "It never casts Frog Song.");
}

#[test]
fn known_traits_take_the_numbers_in_their_text_whatever_their_names() {
    let knit = ability(Traits, "Knit", "The newt regains 7 hit points at the start of its turn.");
    assert_eq!(value(knit.effects), json!([{"heal": 7}]));
    let slip = ability(Reactions, "Slip", "The newt adds 4 to its AC against a melee attack that would hit it.");
    assert_eq!((value(slip.effects), slip.cost), (json!([{"adjust": -4}]), vec![Cost::Reaction]));
    let luck = ability(Traits, "Luck (2/Day)", "When the newt fails a save, it succeeds instead.");
    assert_eq!((value(luck.effects), value(luck.cost)), (json!(["succeed"]), json!([{"per_day": 2}])));
    assert_eq!(ability(Traits, "Pack Tactics", "It likes company.").fidelity, Fidelity::NotSimulated);
}

#[test]
fn only_what_is_known_to_be_harmless_is_labelled_so() {
    let fidelity = |text| ability(Traits, "Quirk", text).fidelity;
    assert_eq!(fidelity("The newt can breathe mud."), Fidelity::NoCombatEffect);
    assert_eq!(fidelity("The newt can breathe mud. Onlookers forget their swords."), Fidelity::NotSimulated);
    assert_eq!(fidelity("The newt can breathe fire for 7 (2d6) fire damage."), Fidelity::NotSimulated);
}

#[test]
fn a_trait_or_reaction_without_a_known_trigger_never_becomes_a_free_action() {
    let text = "On holy days, each creature within 10 feet of the newt takes 7 (2d6) fire damage.";
    for section in [Traits, Reactions] {
        let ability = ability(section, "Blaze", text);
        assert_eq!((ability.fidelity, ability.effects.len()), (Fidelity::NotSimulated, 0));
    }
}

#[test]
fn an_ability_that_the_engine_refuses_is_kept_as_words() {
    let text = GNAW.replace("1d6 + 2", "900d900");
    let doom = ability(LegendaryActions, "Doom (Costs 3 Actions)", &text);
    assert_eq!((doom.fidelity, doom.text, doom.cost), (Fidelity::NotSimulated, text, vec![Cost::Legendary(3)]));
    assert!(doom.note.contains("10,000"), "{}", doom.note);
}

#[test]
fn a_list_to_roll_on_plays_one_option_at_a_time() {
    let ray = |number, kind| {
        format!(
            "\n{number}. Ray. The target must succeed on a DC 12 Dexterity saving throw or take 7 (2d6) {kind} damage."
        )
    };
    let text =
        "The newt shoots one of the following rays at random, choosing one target it can see within 60 feet of it:";
    let rays = value(ability(Actions, "Rays", &format!("{text}{}{}", ray(1, "fire"), ray(2, "cold"))));
    assert_eq!((rays["do"].as_array().map(Vec::len), &rays["do"][0]["roll"]["die"]), (Some(1), &json!(2)), "{rays}");
}

#[test]
fn a_save_after_a_grapple_is_kept() {
    let (effects, _) = rider(
        ", and the target is grappled (escape DC 12) and must succeed on a DC 11 Wisdom saving throw or be stunned until \
         the end of its next turn.",
    );
    assert_eq!(effects[1]["save"]["fail"][0]["apply"]["conditions"], json!(["stunned"]), "{effects}");
}

#[test]
fn an_action_is_not_played_without_a_limit_that_was_not_understood() {
    let snap = ability(Actions, "Snap", &format!("{GNAW}. The newt can use this attack only under a gibbous moon."));
    assert_eq!((snap.fidelity, snap.effects.len()), (Fidelity::NotSimulated, 0));
    assert!(snap.note.contains("gibbous moon"), "{}", snap.note);
}

#[test]
fn a_condition_that_only_says_who_is_meant_is_not_given_again() {
    let words = ", and it must succeed on a DC 9 Constitution save or be paralyzed for 1 minute. A paralyzed target \
                 repeats the save at the end of each of its turns, ending the effect on itself on a success.";
    let paralyzed = json!({"apply": {"conditions": ["paralyzed"], "until": [{"rounds": 10}, "save_ends"]}});
    assert_eq!(rider(words), exact(json!([{"save": {"of": "con", "dc": 9, "fail": [paralyzed]}}])));
}

/// Something of every rule of the grammar, so that shuffling them reaches every pattern.
const PHRASES: &str = "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit:|5 (1d6 + 2) fire damage|plus|or|and|\
    .|,|The newt|the target|It|must succeed on a DC 12 Wisdom saving throw or|Dexterity Saving Throw: DC 9,|\
    each creature in a 30-foot Cone|Each creature within 5 feet of the newt|Failure:|Success:|Half damage|\
    be poisoned|for 255 minutes|is grappled (escape DC 9)|While poisoned in this way,|is swallowed|can't take reactions|\
    can repeat the saving throw at the end of its next turn|On a failure,|If the target is Large or smaller,|\
    takes 2 cold damage at the start of each of its turns|if the newt is bloodied|makes two Gnaw attacks|\
    makes three attacks:|one with its flick|casts Fireball|When the newt dies,|regains 5 hit points|\
    If the save fails by 5 or more,|for the same duration|its hit point maximum decreases by the damage taken|\
    the newt regains hit points equal to that amount|the grapple ends|If the newt takes fire damage, it|\
    can replace one attack with Spit|is immune to it for 24 hours|At will:|1st level (2 slots):|dies|é|(|)";

proptest! {
    #![proptest_config(Config { cases: 1_000, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_jumble_of_rules_keeps_its_words_and_gets_an_honest_label(
        section in prop::sample::select(vec![Traits, Actions, Reactions, LegendaryActions]),
        phrases in prop::collection::vec(prop::sample::select(Vec::from_iter(PHRASES.split('|'))), 1..14),
    ) {
        let text = format!("{}. Then 3 creatures must hop.", phrases.join(" "));
        let ability = ability(section, "Cast About", &text);
        prop_assert!(ability.text.ends_with("Then 3 creatures must hop."));
        prop_assert!(matches!(ability.fidelity, Fidelity::Approximate | Fidelity::NotSimulated), "{ability:?}");
    }
}
