//! At level 3, a greatsword hits a soldier on a 10, for 10.

use super::*;
use crate::core::model::Condition::Prone;
use crate::core::model::DamageType::Fire;
use crate::core::model::Score;

fn battle_master(maneuvers: [&'static str; 3]) -> Arena {
    let fight = duel(choosing("Fighter 3", "Battle Master", &maneuvers), soldier());
    maneuvers.into_iter().fold(fight, Arena::always)
}

#[test]
fn an_attack_takes_one_maneuver_and_one_die() {
    let mut fight = battle_master(["Trip Attack", "Menacing Attack", "Precision Attack"]);
    let after = fight.act(HERO, "Greatsword", FOE, [10, 2]);
    assert!(after.used("Combat Superiority") && after.of(FOE).has(Prone));
    assert_eq!((after.took(FOE), after.save(), after.pool(HERO, "Superiority Dice")), (14.5, (Score::Str, 13), 3));

    let after = fight.turn(HERO).uses("Greatsword", FOE).rolls([d(20, [8]), d(8, [2])]);
    assert_eq!((after.took(FOE), after.pool(HERO, "Superiority Dice")), (10.0, 2));
}

#[test]
fn a_riposte_answers_a_miss_with_a_die_and_no_other_maneuver() {
    let mut fight = battle_master(["Riposte", "Trip Attack", "Rally"]);
    let after = fight.act(FOE, "Sword", HERO, [2, 10]);
    assert_eq!((after.took(FOE), after.pool(HERO, "Superiority Dice")), (14.5, 3));
}

#[test]
fn an_eldritch_knight_has_a_third_of_the_slots_and_attacks_after_a_cantrip() {
    let mut fight = duel(of("Fighter 7", "Eldritch Knight"), soldier());
    assert_eq!([1, 2].map(|level| fight.slots(HERO, level)), [4, 2]);
    let turn = fight.turn(HERO).uses("Fire Bolt", FOE).uses("War Magic", HERO).then("Greatsword", FOE);
    assert_eq!(turn.d20([2, 10]).took(FOE), 12.0);
}

#[test]
fn fighting_spirit_lasts_for_one_turn() {
    let mut fight = duel(of("Fighter 3", "Samurai"), soldier());
    let after = fight.turn(HERO).uses("Fighting Spirit", HERO).uses("Greatsword", FOE).d20([2, 10]);
    assert_eq!((after.edge(), after.of(HERO).temp_hp), (Edge::Advantage, 5.0));
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [10]).edge(), Edge::Even);
}

#[test]
fn an_arcane_archer_has_one_shot_a_turn_and_two_in_all() {
    let hero = choosing("Fighter 5", "Arcane Archer", &["Beguiling Arrow", "Grasping Arrow"]);
    let mut fight = duel(hero, soldier()).always("Beguiling Arrow").always("Grasping Arrow");
    let mut volley = || fight.turn(HERO).uses("Extra Attack", HERO).d20([10, 10]).took(FOE);
    assert_eq!([volley(), volley(), volley()], [22.0, 22.0, 15.0]);
}

#[test]
fn a_rallying_cry_follows_second_wind() {
    let fight = battle([of("Fighter 3", "Banneret"), soldier()], [soldier()]);
    let mut fight = fight.wounded(HERO, 1.0).wounded(ALLY, 100.0);
    let turn = fight.turn(HERO).cannot("Rallying Cry", ALLY).uses("Second Wind", HERO).uses("Rallying Cry", ALLY);
    assert_eq!(turn.play().hp(ALLY), 103.0);
}

#[test]
fn a_cavalier_punishes_a_marked_foe_that_hurts_another() {
    let mut fight = battle([of("Fighter 3", "Cavalier"), soldier()], [soldier()]);
    fight.turn(HERO).uses("Greatsword", FOE).d20([10]);
    fight.act(ALLY, "Sword", FOE, [2]);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [10, 10]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(HERO, "Unwavering Strike", FOE, [2, 10]).took(FOE), 11.0);
}

#[test]
fn an_echo_strikes_after_the_attack_action() {
    let mut fight = duel(of("Fighter 3", "Echo Knight"), soldier());
    let turn = fight.turn(HERO).cannot("Unleash Incarnation", HERO).uses("Greatsword", FOE);
    assert_eq!(turn.uses("Unleash Incarnation", HERO).d20([10, 10]).took(FOE), 20.0);
}

#[test]
fn a_rune_knight_grows_and_shackles_a_foe_in_fire() {
    let mut fight = duel(of("Fighter 3", "Rune Knight"), soldier());
    let after = fight.turn(HERO).uses("Giant's Might", HERO).uses("Greatsword", FOE).d20([10, 2]);
    assert_eq!(after.took(FOE), 20.5);
    assert_eq!(fight.turn(FOE).d20([2]).took(FOE), 7.0);
}

#[test]
fn a_protective_field_shields_an_ally() {
    let fight = battle([of("Fighter 3", "Psi Warrior"), soldier()], [soldier().zaps(20, Fire)]);
    assert_eq!(fight.always("Protective Field").act(FOE, "Zap", ALLY, []).took(ALLY), 16.5);
}
