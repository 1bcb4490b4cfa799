//! Spells that help a creature to hit, to save, to see or to go unseen.

use super::*;
use crate::core::model::Condition::{Incapacitated, Invisible};
use crate::core::model::Score;
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn only_greater_invisibility_outlasts_an_attack() {
    for (spell, lasts) in [("Invisibility", false), ("Greater Invisibility", true)] {
        let mut fight = cast(spell, HERO, soldier(), []);
        assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage, "{spell}");
        assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Advantage, "{spell}");
        assert_eq!(fight.of(HERO).has(Invisible), lasts, "{spell}");
    }
}

#[test]
fn casting_a_spell_ends_invisibility() {
    let mut fight = duel(caster(&["Invisibility", "Magic Missile"]), soldier());
    assert!(fight.act(HERO, "Invisibility", HERO, []).of(HERO).has(Invisible));
    assert!(!fight.act(HERO, "Magic Missile", FOE, []).of(HERO).has(Invisible));
}

#[test]
fn the_invisible_can_be_seen_by_magic() {
    for spell in ["See Invisibility", "True Seeing"] {
        let mut fight = duel(caster(&[spell]), caster(&["Greater Invisibility"]));
        fight.act(FOE, "Greater Invisibility", FOE, []);
        fight.act(HERO, spell, FOE, []);
        assert_eq!(fight.act(HERO, "Sword", FOE, [2]).edge(), Edge::Even, "{spell}");
    }
}

#[test]
fn foresight_is_up_from_the_start() {
    let mut fight = duel(caster(&["Foresight"]), soldier().traps(Score::Cha));
    assert_eq!(fight.slots(HERO, 9), 1);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 10]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
}

#[test]
fn a_caster_in_the_air_is_out_of_melee_until_its_concentration_breaks() {
    for spell in ["Fly", "Levitate"] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.act(FOE, "Sword", HERO, [2]);
        fight.act(HERO, spell, HERO, []);
        fight.turn(FOE).cannot("Sword", HERO).uses("Bow", HERO).d20([10, 9]);
        assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.5, "{spell}");
    }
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
fn bless_adds_a_rolled_d4_to_attacks_and_saves() {
    let mut fight = battle([caster(&["Bless"]), soldier()], [soldier().traps(Score::Wis)]);
    fight.act(HERO, "Bless", HERO, []);
    assert_eq!(fight.turn(ALLY).uses("Sword", FOE).rolls([d(4, [3]), d(20, [7])]).blow(), AttackResult::Hit);
    assert_eq!(fight.turn(FOE).uses("Trap", ALLY).rolls([d(4, [3]), d(20, [12])]).took(ALLY), 10.0);
}

#[test]
fn bless_covers_three_and_one_more_a_level_for_a_minute() {
    for (slot, count) in [(1, 3), (2, 4)] {
        let mut fight = battle(vec![caster(&["Bless"]); 5], [soldier()]);
        let blessed = |fight: &Arena| (0..5).filter(|&nth| fight.holds(Role::Hero(nth), "Bless")).count();
        fight.turn(HERO).uses("Bless", HERO).slot(slot).play();
        assert_eq!(blessed(fight.pass_rounds(HERO, 9)), count);
        assert_eq!(blessed(fight.pass(HERO)), 0);
    }
}

#[test]
fn two_blessings_give_one_die() {
    let mut fight = battle(vec![caster(&["Bless"]); 2], [soldier()]);
    fight.act(HERO, "Bless", HERO, []);
    fight.act(ALLY, "Bless", HERO, []);
    fight.turn(HERO).uses("Sword", FOE).rolls([d(4, [1]), d(20, [2])]);
}
