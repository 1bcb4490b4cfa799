//! Monks.

use super::*;
use crate::core::model::Condition::{Frightened, Invisible, Prone, Stunned};
use crate::core::model::DamageType::{Fire, Force};
use crate::core::model::Score;
use crate::core::rules::d20::Edge;

/// Its unarmed strikes hit a soldier on a 10, for 1d6 + 2.
fn monk() -> Actor {
    soldier().score(Score::Dex, 14).with("Flurry of Blows").number("flurry_die", "6")
}

#[test]
fn a_built_monks_bonus_attacks_are_unarmed_strikes() {
    let mut fight = duel(monk().with("Martial Arts").number("strike_die", "6"), soldier());
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).uses("Martial Arts", FOE).d20([2, 10]).took(FOE), 5.5);
    let flurry = fight.turn(HERO).cannot("Flurry of Blows", FOE).uses("Sword", FOE).uses("Flurry of Blows", FOE);
    assert_eq!(flurry.d20([2, 10, 10]).took(FOE), 11.0);
    assert_eq!(fight.pool(HERO, "Ki"), 4);
}

#[test]
fn open_hand_technique_topples_with_a_flurry_only() {
    let mut fight = duel(monk().with("Open Hand Technique"), soldier());
    let (sword, first, save, second) = ([10], [10], [10], [2, 2]);
    let rolls = [&sword[..], &first, &save, &second].concat();
    let after = fight.turn(HERO).uses("Sword", FOE).uses("Flurry of Blows", FOE).d20(rolls);
    assert_eq!((after.save(), after.of(FOE).has(Prone)), ((Score::Dex, 11), true));
}

#[test]
fn wholeness_of_body_heals_three_times_its_level_once() {
    let mut fight = duel(soldier().with("Wholeness of Body"), soldier()).wounded(HERO, 50.0);
    assert_eq!(fight.act(HERO, "Wholeness of Body", HERO, []).hp(HERO), 65.0);
    fight.turn(HERO).cannot("Wholeness of Body", HERO).play();
}

#[test]
fn stillness_of_mind_ends_fear() {
    let mut fight = duel(soldier().with("Stillness of Mind"), soldier().curses(Frightened));
    assert!(fight.act(FOE, "Curse", HERO, []).of(HERO).has(Frightened));
    assert!(!fight.act(HERO, "Stillness of Mind", HERO, []).of(HERO).has(Frightened));
}

#[test]
fn diamond_soul_buys_a_second_roll_with_ki() {
    let mut fight = duel(soldier().with("Diamond Soul"), soldier().traps(Score::Wis)).always("Diamond Soul");
    assert_eq!((fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), fight.pool(HERO, "Ki")), (10.0, 4));
}

#[test]
fn quivering_palm_drops_or_wounds_with_a_later_action() {
    let left = |d20| {
        let mut fight = duel(wielding(soldier().with("Quivering Palm"), &["unarmed"]), soldier());
        assert_eq!(fight.act(HERO, "Sword", FOE, [10]).pool(HERO, "Ki"), 2);
        fight.act(HERO, "Still the Quivering", FOE, [d20]).hp(FOE)
    };
    assert_eq!([10, 11].map(left), [0.0, 200.0 - 7.5 - 55.0]);
}

#[test]
fn empty_body_hides_it_and_halves_all_but_force() {
    let took = |kind| {
        let mut fight = duel(soldier().with("Empty Body"), soldier().zaps(20, kind));
        assert!(fight.act(HERO, "Empty Body", HERO, []).of(HERO).has(Invisible));
        fight.act(FOE, "Zap", HERO, []).took(HERO)
    };
    assert_eq!([Fire, Force].map(took), [10.0, 20.0]);
}

#[test]
fn in_2024_a_monks_bonus_strikes_need_no_attack_before_them() {
    let mut fight = duel_2024(hero_2024("Monk 2"));
    assert_eq!(fight.act(HERO, "Martial Arts", FOE, [10]).took(FOE), 6.5);
    assert_eq!(fight.act(HERO, "Flurry of Blows", FOE, [10, 10]).took(FOE), 13.0);
    assert_eq!(fight.pool(HERO, "Focus Points"), 1);
}

#[test]
fn in_2024_a_flurry_is_three_strikes_of_force_at_level_ten_and_the_open_hand_topples() {
    let mut fight = duel_2024(hero_2024("Monk 10")).never("Stunning Strike");
    let (first, save, with_advantage) = ([10], [2], [10; 4]);
    let after = fight.turn(HERO).uses("Flurry of Blows", FOE).d20([&first[..], &save, &with_advantage].concat());
    assert_eq!((after.took(FOE), after.dealt(Force), after.of(FOE).has(Prone)), (3.0 * 9.5, true, true));
}

#[test]
fn in_2024_a_technique_of_2014_spends_focus_points_as_ki() {
    let hero = soldier().edition(Edition::Of2024).with("Monk's Focus").with("Diamond Soul");
    let mut fight = battle_2024(hero, [soldier().traps(Score::Wis)]).always("Diamond Soul");
    assert_eq!((fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), fight.pool(HERO, "Focus Points")), (10.0, 4));
}

#[test]
fn in_2024_patient_defense_dodges_for_a_point() {
    let mut fight = duel_2024(hero_2024("Monk 2"));
    fight.act(HERO, "Patient Defense", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 19]).edge(), Edge::Disadvantage);
}

#[test]
fn in_2024_stunning_strike_is_tried_once_a_turn_and_slows_one_who_saves() {
    let mut fight = duel_2024(hero_2024("Monk 5")).always("Stunning Strike");
    let (first, save, with_advantage) = ([10], [19], [2, 10]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20([&first[..], &save, &with_advantage].concat());
    assert_eq!((after.of(FOE).is(Quality::HalfSpeed), after.pool(HERO, "Focus Points")), (true, 4));
    assert!(fight.act(HERO, "Quarterstaff", FOE, [10, 2]).of(FOE).has(Stunned));
    assert!(!fight.pass(HERO).of(FOE).has(Stunned));
}

#[test]
fn in_2024_deflect_attacks_stops_a_sword_and_turns_it_back() {
    let mut fight = duel_2024(hero_2024("Monk 3")).always("Redirect Attack");
    let after = fight.act(FOE, "Sword", HERO, [19, 2]);
    assert_eq!((after.used("Deflect Attacks"), after.took(HERO), after.took(FOE)), (true, 0.0, 7.0 + 3.0));
}

#[test]
fn perfect_self_gives_ki_only_to_a_monk_with_none() {
    let ki = |left| starting_with(soldier().with("Perfect Self"), "Ki", left).pool(HERO, "Ki");
    assert_eq!([0, 1].map(ki), [4, 1]);
}
