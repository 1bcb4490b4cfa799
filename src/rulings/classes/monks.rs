//! Monks.

use super::*;
use crate::core::model::Condition::{Frightened, Invisible, Prone};
use crate::core::model::DamageType::{Fire, Force};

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
fn perfect_self_gives_ki_only_to_a_monk_with_none() {
    let ki = |left| starting_with(soldier().with("Perfect Self"), "Ki", left).pool(HERO, "Ki");
    assert_eq!([0, 1].map(ki), [4, 1]);
}
