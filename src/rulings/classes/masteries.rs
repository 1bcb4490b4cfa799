//! The eight weapon masteries, grappling and shoving.

use super::*;
use crate::core::model::Condition::{Grappled, Prone};
use crate::core::model::DamageType::Slashing;
use crate::core::model::{Score, Size};
use crate::core::rules::d20::Edge;

/// At level 1 its modifier is +3, and it hits a soldier on a 10.
fn wielding(classes: &str, weapon: &str) -> Actor {
    hero_2024_with(classes, |recipe| recipe.weapon.item = Pick::Named(weapon.into()))
}

#[test]
fn cleave_strikes_a_second_neighbour_once_a_turn_without_the_modifier() {
    let mut fight = surrounded_2024(wielding("Fighter 5", "Greataxe"));
    let after = fight.act(HERO, "Extra Attack", HERO, [10, 10, 10]);
    assert_eq!((after.used("Cleave"), after.took(FOE), after.took(OTHER_FOE)), (true, 21.0, 6.5));
    assert!(!duel_2024(wielding("Fighter 1", "Greataxe")).act(HERO, "Greataxe", FOE, [10]).used("Cleave"));
}

#[test]
fn graze_deals_the_modifier_on_a_miss_and_adds_nothing_to_a_hit() {
    let mut fight = duel_2024(wielding("Fighter 1", "Greatsword"));
    let miss = fight.act(HERO, "Greatsword", FOE, [9]);
    assert_eq!((miss.used("Graze"), miss.took(FOE), miss.dealt(Slashing)), (true, 3.0, true));
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [10]).took(FOE), 10.0);
    assert_eq!(duel_2024(wielding("Cleric 1", "Greatsword")).act(HERO, "Greatsword", FOE, [2]).took(FOE), 0.0);
}

#[test]
fn nick_leaves_the_bonus_action_free() {
    let hero = hero_2024_with("Fighter 1", |recipe| {
        recipe.weapon.item = Pick::Named("Scimitar".into());
        recipe.off_hand.item = Pick::Named("Dagger".into());
    });
    let mut fight = duel_2024(hero).wounded(HERO, 1.0);
    let attacks = fight.turn(HERO).uses("Scimitar", FOE).uses("Dagger (Off Hand)", FOE);
    let after = attacks.cannot("Dagger (Off Hand)", FOE).uses("Second Wind", HERO).d20([10, 10]);
    assert_eq!((after.took(FOE), after.hp(HERO)), (6.5 + 2.5, 7.5));
}

#[test]
fn an_off_hand_does_not_follow_a_shot() {
    let hero = hero_2024_with("Fighter 1", |recipe| {
        recipe.weapon.item = Pick::Named("Scimitar".into());
        recipe.off_hand.item = Pick::Named("Dagger".into());
        recipe.spare.item = Pick::Named("Longbow".into());
    });
    let mut fight = duel_2024(hero);
    assert_eq!(fight.turn(HERO).uses("Longbow", FOE).cannot("Dagger (Off Hand)", FOE).d20([2]).took(FOE), 0.0);
}

#[test]
fn push_drives_off_a_large_foe_but_not_a_huge_one() {
    let stays = |size| {
        let foe = soldier().edit(|it| it.size = size);
        let mut fight = battle_2024(wielding("Fighter 1", "Warhammer"), [foe]).always("Push");
        fight.act(HERO, "Warhammer", FOE, [10]).of(FOE).is_engaged()
    };
    assert_eq!([Size::Large, Size::Huge].map(stays), [false, true]);
}

#[test]
fn a_push_that_gains_nothing_is_declined() {
    assert!(!duel_2024(wielding("Fighter 1", "Warhammer")).act(HERO, "Warhammer", FOE, [10]).used("Push"));
}

#[test]
fn sap_spoils_only_the_next_attack() {
    let mut fight = battle_2024(wielding("Fighter 1", "Mace"), [soldier().attacks_twice()]);
    assert!(fight.act(HERO, "Mace", FOE, [10]).used("Sap"));
    let (first, second) = ([19, 2], [19]);
    assert_eq!(fight.turn(FOE).uses("Twice", FOE).d20(first.into_iter().chain(second)).took(HERO), 7.5);
}

#[test]
fn slow_takes_ten_feet_however_often_it_hits() {
    let mut fight = duel_2024(wielding("Fighter 5", "Club"));
    assert!(fight.act(HERO, "Extra Attack", HERO, [10, 10]).used("Slow"));
    assert_eq!(fight.of(FOE).standing.speed, -10);
    assert_eq!(fight.pass(HERO).of(FOE).standing.speed, 0);
}

#[test]
fn topple_forces_a_constitution_save() {
    let after = |d20| {
        let mut fight = duel_2024(wielding("Fighter 1", "Maul")).always("Topple");
        let after = fight.act(HERO, "Maul", FOE, [10, d20]);
        (after.save(), after.of(FOE).has(Prone))
    };
    assert_eq!([12, 13].map(after), [((Score::Con, 13), true), ((Score::Con, 13), false)]);
}

#[test]
fn vex_gives_advantage_on_one_attack() {
    let mut fight = duel_2024(wielding("Fighter 1", "Rapier"));
    assert!(fight.act(HERO, "Rapier", FOE, [10]).used("Vex"));
    assert_eq!(fight.act(HERO, "Rapier", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_ne!(fight.act(HERO, "Rapier", FOE, [2]).edge(), Edge::Advantage);
}

#[test]
fn a_grapple_or_a_shove_is_met_with_the_better_of_two_saves() {
    let tried = |name, best, d20| {
        let mut fight = battle_2024(hero_2024("Fighter 1"), [soldier().score(best, 14)]);
        let after = fight.act(HERO, name, FOE, [d20]);
        assert_eq!(after.save(), (best, 13));
        (after.of(FOE).has(Grappled), after.of(FOE).is_engaged())
    };
    for best in [Score::Str, Score::Dex] {
        assert_eq!([10, 11].map(|d20| tried("Grapple", best, d20).0), [true, false]);
        assert_eq!([10, 11].map(|d20| tried("Shove", best, d20).1), [false, true]);
    }
}
