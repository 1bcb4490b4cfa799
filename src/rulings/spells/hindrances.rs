//! Spells that leave a foe its turns, but make them worse.

use super::tables::*;
use super::*;
use crate::core::model::Condition::*;
use crate::core::model::DamageType::Fire;
use crate::core::model::Edition::{Of2014, Of2024};
use crate::core::model::Score::*;
use crate::core::model::{CreatureType, Score};
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn a_failed_save_brings_the_condition() {
    for (spell, score, condition) in [
        ("Grease", Dex, Prone),
        ("Blindness/Deafness", Con, Blinded),
        ("Web", Dex, Restrained),
        ("Sleet Storm", Dex, Prone),
        ("Black Tentacles", Dex, Restrained),
        ("Telekinesis", Str, Restrained),
        ("Earthquake", Dex, Prone),
    ] {
        let [failed, saved] = [14, 15].map(|d20| cast(spell, FOE, soldier(), [d20]));
        assert_eq!(failed.save(), (score, 15), "{spell}");
        assert_eq!([failed, saved].map(|fight| fight.of(FOE).has(condition)), [true, false], "{spell}");
    }
}

#[test]
fn webs_and_tentacles_are_escaped_with_an_action() {
    for (spell, damage) in [("Web", 0.0), ("Black Tentacles", mean("3d6"))] {
        let mut fight = cast(spell, FOE, soldier(), [14]);
        for (d20, is_held) in [(14, true), (15, false)] {
            fight.turn(FOE).struggles().d20([d20]);
            assert_eq!((fight.of(FOE).has(Restrained), fight.took(FOE)), (is_held, damage), "{spell}");
        }
    }
}

#[test]
fn shaking_or_icy_ground_trips_again_each_round() {
    for spell in ["Sleet Storm", "Earthquake"] {
        assert!(cast(spell, FOE, soldier(), [15]).turn(HERO).d20([14]).of(FOE).has(Prone), "{spell}");
    }
}

#[test]
fn telekinesis_lets_go_after_the_casters_next_turn() {
    let mut fight = cast("Telekinesis", FOE, soldier(), [14]);
    assert!(fight.act(HERO, "Telekinesis", FOE, [14]).of(FOE).has(Restrained));
    assert!(!fight.pass(HERO).of(FOE).has(Restrained));
}

#[test]
fn the_charmed_cannot_attack_the_caster() {
    cast("Charm Person", FOE, soldier(), [14, 15]).act(FOE, "Sword", HERO, [2]);
    cast("Charm Person", FOE, soldier(), [14, 14]).turn(FOE).cannot("Sword", HERO).play();
    let beast = |intelligence| soldier().kind(CreatureType::Beast).score(Int, intelligence);
    cast("Animal Friendship", FOE, beast(3), [14]).turn(FOE).cannot("Sword", HERO).play();
    cannot_be_cast_on("Animal Friendship", beast(4));
}

#[test]
fn bane_takes_a_d4_off_attacks_and_saves() {
    let mut fight = duel(caster(&["Bane"]).traps(Con), soldier());
    assert_eq!(fight.act(HERO, "Bane", FOE, [14]).save(), (Cha, 15));
    assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(4, [3]), d(20, [12])]).blow(), AttackResult::Miss);
    assert_eq!(fight.turn(HERO).uses("Trap", FOE).rolls([d(4, [3]), d(20, [17])]).took(FOE), 20.0);
}

#[test]
fn faerie_fire_gives_advantage_even_against_the_invisible() {
    let mut fight = duel(caster(&["Faerie Fire"]), caster(&["Greater Invisibility"]));
    fight.act(FOE, "Greater Invisibility", FOE, []);
    assert_eq!(fight.act(HERO, "Faerie Fire", FOE, [14]).save(), (Dex, 15));
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn vicious_mockery_spoils_one_attack() {
    let mut fight = cast("Vicious Mockery", FOE, soldier().attacks_twice(), [14]);
    assert_eq!(fight.act(FOE, "Twice", FOE, [20, 2, 10]).took(HERO), 7.5);
}

#[test]
fn shocking_grasp_takes_reactions_until_the_targets_turn() {
    let mut fight = cast("Shocking Grasp", FOE, soldier(), [8]);
    let can_react = |fight: &Arena| fight.view().can_react(fight.seat(FOE));
    assert!(!can_react(&fight) && can_react(fight.pass(FOE)));
}

#[test]
fn ray_of_enfeeblement_halves_melee_damage_until_a_save() {
    let mut fight = cast("Ray of Enfeeblement", FOE, soldier(), [8]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10, 15]).took(HERO), 3.75);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.5);
}

#[test]
fn slow_leaves_one_attack_and_takes_two_off_armor() {
    let mut fight = cast("Slow", FOE, soldier().attacks_twice(), [14]);
    assert_eq!((fight.save(), fight.of(FOE).standing.ac), ((Wis, 15), 13));
    assert!(!fight.view().can_react(fight.seat(FOE)));
    assert!(!fight.act(FOE, "Twice", FOE, [2, 15]).holds(FOE, "Slow"));
    fight.act(FOE, "Twice", FOE, [2, 2]);
}

#[test]
fn silence_stops_a_turn_of_casting() {
    let mut fight = cast("Silence", FOE, caster(&["Fire Bolt"]), []);
    fight.turn(FOE).cannot("Fire Bolt", HERO).play();
    assert_eq!(fight.act(FOE, "Fire Bolt", HERO, [8]).took(HERO), 11.0);
}

#[test]
fn feeblemind_always_hurts_and_ends_casting_on_a_failure() {
    assert_eq!(cast("Feeblemind", FOE, soldier(), [15]).took(FOE), mean("4d6"));
    let mut fight = cast("Feeblemind", FOE, caster(&["Fire Bolt"]), [14]);
    assert_eq!(fight.save(), (Int, 15));
    fight.pass_rounds(FOE, 11);
    fight.turn(FOE).cannot("Fire Bolt", HERO).play();
}

#[test]
fn contagion_blinds_until_three_saves_and_for_good_after_three_failures() {
    let mut fight = cast("Contagion", FOE, soldier(), [8]);
    assert_eq!([15, 14, 15, 15].map(|d20| fight.turn(FOE).d20([d20]).of(FOE).has(Blinded)), [true, true, true, false]);
    let mut fight = cast("Contagion", FOE, soldier(), [8]);
    for _ in 0..3 {
        fight.turn(FOE).d20([14]);
    }
    assert!(fight.pass_rounds(FOE, 4).of(FOE).has(Blinded));
}

#[test]
fn irresistible_dance_allows_no_save_until_an_action_buys_one() {
    let mut fight = cast("Irresistible Dance", FOE, soldier(), []);
    assert_eq!(fight.act(FOE, "Bow", HERO, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!([14, 15].map(|d20| fight.turn(FOE).follows_its_habit().d20([d20]).holds(FOE, "Dancing")), [true, false]);
}

#[test]
fn fog_and_darkness_blind_both_ways_for_a_turn() {
    for spell in ["Fog Cloud", "Darkness"] {
        let mut fight = battle([caster(&[spell]), caster(&["Sacred Flame"])], [caster(&["Sacred Flame"])]);
        fight.act(HERO, spell, FOE, []);
        assert_eq!(fight.turn(ALLY).cannot("Sacred Flame", FOE).uses("Bow", FOE).d20([2]).edge(), Edge::Even);
        assert_eq!(fight.turn(FOE).cannot("Sacred Flame", HERO).uses("Bow", HERO).d20([2]).edge(), Edge::Even);
        assert!(!fight.of(FOE).has(Blinded), "{spell}");
    }
}

#[test]
fn in_2024_conditions_take_hold() {
    let rows: [(_, &[u32], _); 7] = [
        ("Color Spray", &[14], Blinded),
        ("Ray of Sickness", &[8], Poisoned),
        ("Conjure Elemental", &[14], Restrained),
        ("Contagion", &[14], Poisoned),
        ("Conjure Fey", &[8], Frightened),
        ("Irresistible Dance", &[14], Charmed),
        ("Suggestion", &[14], Charmed),
    ];
    assert_conditions(Of2024, &rows);
}

#[test]
fn in_2024_ray_of_enfeeblement_hampers_one_attack_even_on_a_save() {
    let mut fight = duel_in_2024("Ray of Enfeeblement", soldier().attacks_twice());
    assert_eq!(fight.act(HERO, "Ray of Enfeeblement", FOE, [15]).save(), (Con, 15));
    assert_eq!(fight.act(FOE, "Twice", FOE, [20, 2, 10]).took(HERO), 7.5);
    let mut fight = duel_in_2024("Ray of Enfeeblement", soldier());
    fight.act(HERO, "Ray of Enfeeblement", FOE, [14]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10, 2]).edge(), Edge::Disadvantage);
    assert!(fight.took(HERO) < 5.1);
}

#[test]
fn in_2024_sleet_storm_breaks_concentration() {
    let mut fight = duel_in_2024("Sleet Storm", caster(&["Blur"]));
    fight.act(FOE, "Blur", FOE, []);
    assert!(!fight.act(HERO, "Sleet Storm", FOE, [14]).holds(FOE, "Blur"));
}

#[test]
fn conditions_take_hold_beyond_the_srds() {
    let rows: [(_, &[u32], _); 10] = [
        ("Ray of Sickness", &[8, 14], Poisoned),
        ("Cause Fear", &[14], Frightened),
        ("Crown of Madness", &[14], Charmed),
        ("Charm Monster", &[14, 14], Charmed),
        ("Pyrotechnics", &[14], Blinded),
        ("Watery Sphere", &[14], Restrained),
        ("Mental Prison", &[14], Restrained),
        ("Psychic Scream", &[14], Stunned),
        ("Destructive Wave", &[14], Prone),
        ("Tidal Wave", &[14], Prone),
    ];
    assert_conditions(Of2014, &rows);
}

#[test]
fn a_compelled_foe_attacks_others_with_disadvantage() {
    let mut fight = battle([caster(&["Compelled Duel"]), soldier()], [soldier()]);
    fight.act(HERO, "Compelled Duel", FOE, [14]);
    assert_eq!(fight.act(FOE, "Bow", ALLY, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Bow", HERO, [2]).edge(), Edge::Even);
    assert!(!fight.act(ALLY, "Bow", FOE, [10]).holds(FOE, "Compelled"));
}

#[test]
fn elemental_bane_adds_to_fire() {
    let mut fight = duel(caster(&["Elemental Bane"]).zaps(10, Fire), soldier());
    fight.act(HERO, "Elemental Bane", FOE, [14]);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).took(FOE), mean("2d6+10"));
}

#[test]
fn entangle_restrains_until_a_check_or_the_end_of_concentration() {
    let mut fight = battle([caster(&["Entangle"])], vec![soldier(); 3]);
    assert_eq!(fight.act(HERO, "Entangle", FOE, [14, 14]).save(), (Score::Str, 15));
    assert!(!fight.turn(FOE).struggles().d20([15]).of(FOE).has(Restrained));
    assert!(fight.turn(OTHER_FOE).struggles().d20([14]).of(OTHER_FOE).has(Restrained));
    assert!(!fight.act(FOE, "Bow", HERO, [10, 9]).of(OTHER_FOE).has(Restrained));
}

#[test]
fn entangle_is_escaped_by_strength_alone() {
    let mut fight = duel(caster(&["Entangle"]), soldier().score(Score::Dex, 20));
    fight.act(HERO, "Entangle", FOE, [2]);
    assert!(fight.turn(FOE).struggles().d20([14]).of(FOE).has(Restrained));
}
