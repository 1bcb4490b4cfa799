//! Monks, rangers and rogues.

use super::*;
use crate::core::model::Condition::{Poisoned, Prone, Stunned};
use crate::core::model::DamageType::Force;
use crate::core::model::Score;
use crate::core::rules::d20::Edge;

#[test]
fn a_monks_bonus_strikes_need_no_attack_before_them() {
    let mut fight = facing(revised("Monk 2"));
    assert_eq!(fight.act(HERO, "Martial Arts", FOE, [10]).took(FOE), 6.5);
    assert_eq!(fight.act(HERO, "Flurry of Blows", FOE, [10, 10]).took(FOE), 13.0);
    assert_eq!(fight.pool(HERO, "Focus Points"), 1);
}

#[test]
fn a_flurry_is_three_strikes_of_force_at_level_ten_and_the_open_hand_topples() {
    let mut fight = facing(revised("Monk 10")).never("Stunning Strike");
    let (first, save, with_advantage) = ([10], [2], [10; 4]);
    let after = fight.turn(HERO).uses("Flurry of Blows", FOE).d20([&first[..], &save, &with_advantage].concat());
    assert_eq!((after.took(FOE), after.dealt(Force), after.of(FOE).has(Prone)), (3.0 * 9.5, true, true));
}

#[test]
fn a_technique_of_2014_spends_focus_points_as_ki() {
    let hero = soldier().edition(Edition::Of2024).with("Monk's Focus").with("Diamond Soul");
    let mut fight = against(hero, [soldier().traps(Score::Wis)]).always("Diamond Soul");
    assert_eq!((fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), fight.pool(HERO, "Focus Points")), (10.0, 4));
}

#[test]
fn patient_defense_dodges_for_a_point() {
    let mut fight = facing(revised("Monk 2"));
    fight.act(HERO, "Patient Defense", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 19]).edge(), Edge::Disadvantage);
}

#[test]
fn stunning_strike_is_tried_once_a_turn_and_slows_one_who_saves() {
    let mut fight = facing(revised("Monk 5")).always("Stunning Strike");
    let (first, save, with_advantage) = ([10], [19], [2, 10]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20([&first[..], &save, &with_advantage].concat());
    assert_eq!((after.of(FOE).is(Quality::HalfSpeed), after.pool(HERO, "Focus Points")), (true, 4));
    assert!(fight.act(HERO, "Quarterstaff", FOE, [10, 2]).of(FOE).has(Stunned));
    assert!(!fight.pass(HERO).of(FOE).has(Stunned));
}

#[test]
fn deflect_attacks_stops_a_sword_and_turns_it_back() {
    let mut fight = facing(revised("Monk 3")).always("Redirect Attack");
    let after = fight.act(FOE, "Sword", HERO, [19, 2]);
    assert_eq!((after.used("Deflect Attacks"), after.took(HERO), after.took(FOE)), (true, 0.0, 7.0 + 3.0));
}

#[test]
fn favored_enemy_pays_for_hunters_mark() {
    let mut fight = facing(revised("Ranger 1").edit(|it| it.casting.slots = [0; 9]));
    let after = fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Shortsword", FOE).d20([10]);
    assert_eq!((after.took(FOE), after.pool(HERO, "Favored Enemy")), (6.5 + 3.5, 1));
}

#[test]
fn a_hunter_slays_the_wounded_or_breaks_a_horde() {
    let dealt = |prey, d20s: &[u32]| {
        let mut fight = surrounded(choosing("Ranger 3", prey)).wounded(FOE, 100.0).never("Ensnaring Strike");
        let after = fight.turn(HERO).uses("Shortsword", FOE).d20(d20s.to_vec());
        (after.took(FOE), after.took(OTHER_FOE))
    };
    assert_eq!([dealt("Colossus Slayer", &[10]), dealt("Horde Breaker", &[10, 10])], [(11.0, 0.0), (6.5, 6.5)]);
}

#[test]
fn multiattack_defense_spoils_the_attacks_after_a_hit() {
    let mut fight = against(revised("Ranger 7"), [soldier().attacks_twice()]);
    assert_eq!(fight.act(FOE, "Twice", FOE, [19, 19, 2]).took(HERO), 7.5);
}

#[test]
fn steady_aim_earns_a_sneak_attack_with_the_bonus_action() {
    let mut fight = facing(revised("Rogue 3"));
    let after = fight.act(HERO, "Shortbow", FOE, [2, 10]);
    assert_eq!((after.used("Steady Aim"), after.took(FOE)), (true, 6.5 + 7.0));
}

#[test]
fn cunning_strike_gives_up_a_die_to_poison() {
    let mut fight = facing(revised("Rogue 5")).always("Cunning Strike");
    let after = fight.act(HERO, "Shortbow", FOE, [2, 10, 14]);
    assert_eq!((after.save(), after.of(FOE).has(Poisoned), after.took(FOE)), ((Score::Con, 15), true, 7.5 + 7.0));
}

#[test]
fn a_thief_attacks_again_in_the_first_round_only() {
    let mut fight = facing(revised("Rogue 17"));
    assert!(fight.turn(FOE).d20([1]).used("Thief's Reflexes"));
    assert!(!fight.pass(FOE).used("Thief's Reflexes"));
}
