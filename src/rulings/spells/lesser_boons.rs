//! Spells that help in small or roundabout ways.

use super::*;
use crate::core::model::Condition::{Incapacitated, Invisible};
use crate::core::model::DamageType;
use crate::core::rules::d20::Edge;

#[test]
fn warding_bond_shares_hits_between_the_two() {
    let mut fight =
        battle([caster(&["Warding Bond"]), soldier()], [soldier().zaps(10, DamageType::Fire)]).wounded(ALLY, 90.0);
    fight.act(HERO, "Warding Bond", ALLY, []);
    for (face, took) in [(1, [0.0, 10.0]), (2, [10.0, 0.0])] {
        fight.turn(FOE).uses("Zap", ALLY).rolls([d(2, [face])]);
        assert_eq!([fight.took(HERO), fight.took(ALLY)], took);
    }
}

#[test]
fn a_berry_raises_the_fallen_and_a_beacon_adds_to_healing() {
    let mut fight = battle([caster(&["Goodberry"]), soldier()], [soldier().zaps(200, DamageType::Fire)]);
    fight.act(FOE, "Zap", ALLY, []);
    assert_eq!(fight.act(HERO, "Goodberry", ALLY, []).hp(ALLY), 1.0);
    let mut fight = duel(caster(&["Beacon of Hope", "Cure Wounds"]), soldier()).wounded(HERO, 10.0);
    fight.act(HERO, "Beacon of Hope", HERO, []);
    assert_eq!(fight.act(HERO, "Cure Wounds", HERO, []).hp(HERO), 10.0 + mean("1d8+6"));
}

#[test]
fn lesser_boons_do_what_they_say() {
    assert_eq!(cast("Enhance Ability", HERO, soldier(), []).of(HERO).temp_hp, mean("2d6"));
    assert_eq!(cast("True Strike", HERO, soldier(), []).act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(cast("Alter Self", HERO, soldier(), []).act(HERO, "Alter Self", FOE, [11]).took(FOE), mean("1d6+1"));
    assert!(cast("Mislead", HERO, soldier(), []).of(HERO).has(Invisible));
    assert!(cast("Modify Memory", FOE, soldier(), [14, 14]).of(FOE).has(Incapacitated));
    let mut fight = duel(caster(&["Remove Curse"]), caster(&["Hex"]));
    assert!(fight.act(FOE, "Hex", HERO, []).holds(HERO, "Hexed"));
    assert!(!fight.act(HERO, "Remove Curse", HERO, []).holds(HERO, "Hexed"));
}

#[test]
fn allies_take_the_shape_of_beasts() {
    for spell in ["Animal Shapes", "True Polymorph"] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier()]).wounded(ALLY, 10.0);
        assert!(fight.act(HERO, spell, ALLY, []).of(ALLY).true_form.is_some(), "{spell}");
    }
}
