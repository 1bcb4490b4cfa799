//! At level 3, a greataxe hits a soldier on a 10, for 11.5 in a rage.

use super::*;
use crate::core::model::DamageType::{Fire, Psychic};

fn careful(fight: Arena) -> Arena {
    fight.never("Reckless Attack")
}

/// It has spent its first turn on raging.
fn raging(hero: Actor, foe: Actor) -> Arena {
    let mut fight = careful(duel(hero, foe));
    fight.act(HERO, "Rage", HERO, []);
    fight
}

#[test]
fn a_totem_warrior_is_a_bear_unless_it_chooses_otherwise() {
    let took = |options, kind| {
        let hero = choosing("Barbarian 3", "Totem Warrior", options);
        raging(hero, soldier().zaps(20, kind)).act(FOE, "Zap", HERO, []).took(HERO)
    };
    assert_eq!([took(&[], Fire), took(&[], Psychic), took(&["Wolf Totem"], Fire)], [10.0, 20.0, 20.0]);
}

#[test]
fn ancestors_hinder_and_halve_attacks_on_anyone_but_the_barbarian() {
    let mut fight = careful(battle([of("Barbarian 3", "Ancestral Guardian"), soldier()], [soldier().attacks_twice()]));
    fight.turn(HERO).uses("Rage", HERO).uses("Greataxe", FOE).d20([10]);
    fight.act(ALLY, "Sword", FOE, [2]);
    let after = fight.act(FOE, "Sword", ALLY, [10, 10]);
    assert_eq!((after.edge(), after.took(ALLY)), (Edge::Disadvantage, 3.75));
    fight.act(HERO, "Greataxe", FOE, [10]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).edge(), Edge::Even);
}

#[test]
fn divine_fury_comes_only_in_a_rage() {
    let mut fight = careful(duel(of("Barbarian 3", "Zealot"), soldier()));
    assert_eq!(fight.act(HERO, "Greataxe", FOE, [10]).took(FOE), 9.5);
    assert_eq!(fight.turn(HERO).uses("Rage", HERO).uses("Greataxe", FOE).d20([10]).took(FOE), 16.0);
}

#[test]
fn a_storm_bursts_with_the_rage_and_then_takes_a_bonus_action() {
    let mut fight = careful(duel(of("Barbarian 3", "Storm Herald"), soldier()));
    assert_eq!(fight.turn(HERO).uses("Rage", HERO).uses("Greataxe", FOE).d20([2, 2]).took(FOE), 3.5);
    assert_eq!(fight.pass(HERO).took(FOE), 0.0);
    assert_eq!(fight.act(HERO, "Sea Aura", FOE, [2]).took(FOE), 3.5);
}

#[test]
fn a_battlerager_adds_its_spikes_to_its_axe() {
    let mut fight = raging(of("Barbarian 3", "Battlerager"), soldier());
    assert_eq!(fight.turn(HERO).uses("Greataxe", FOE).uses("Armor Spikes", FOE).d20([10, 10]).took(FOE), 19.0);
}

#[test]
fn claws_strike_once_more_than_a_weapon() {
    let mut fight = raging(of("Barbarian 3", "Beast"), soldier());
    assert_eq!(fight.act(HERO, "Bestial Claws", FOE, [10, 10]).took(FOE), 17.0);
}

#[test]
fn a_wild_surge_is_rolled_once() {
    let mut fight = raging(of("Barbarian 3", "Path of Wild Magic"), soldier());
    assert!(fight.turn(HERO).uses("Wild Surge", HERO).rolls([d(8, [6])]).holds(HERO, "Protective lights"));
    fight.turn(HERO).cannot("Wild Surge", HERO).play();
}
