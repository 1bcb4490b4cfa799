//! Charm and possession, and monsters that cast spells or shrug them off.

use super::*;
use crate::core::fight::Window;
use crate::core::model::Condition::{Frightened, Incapacitated, Paralyzed, Prone};
use crate::core::model::DamageType::{Cold, Force};
use crate::core::model::Side;

#[test]
fn an_aboleths_slave_fights_its_friends_until_damage_lets_it_save() {
    let mut fight = battle([soldier(), soldier().zaps(1, Force)], [bundled("Aboleth")]);
    fight.act(FOE, "Enslave", HERO, [13]);
    assert_eq!(fight.turn(HERO).cannot("Sword", FOE).uses("Sword", ALLY).d20([10]).took(ALLY), 7.5);
    assert_eq!(fight.act(ALLY, "Zap", HERO, [13]).of(HERO).side, Side::Monsters);
    assert_eq!(fight.act(ALLY, "Zap", HERO, [14]).of(HERO).side, Side::Heroes);
}

#[test]
fn an_aboleth_feeds_on_its_slave() {
    let mut fight = pair_against(soldier(), "Aboleth").wounded(FOE, 50.0);
    fight.act(FOE, "Enslave", HERO, [13]);
    fight.turn(HERO).by(FOE, Window::Legendary).uses("Psychic Drain", HERO).d20([2]);
    assert_eq!((fight.took(HERO), fight.hp(FOE)), (10.5, 60.5));
}

#[test]
fn a_ghost_is_safe_inside_its_host_until_the_body_drops() {
    let mut fight = battle([soldier(), soldier().zaps(200, Force)], [bundled("Ghost")]);
    assert_eq!(fight.act(FOE, "Possession", HERO, [12]).of(HERO).side, Side::Monsters);
    fight.turn(ALLY).cannot("Zap", FOE).uses("Zap", HERO).play();
    assert_eq!(fight.of(HERO).side, Side::Heroes);
    assert!(!fight.holds(FOE, "Inside a host") && fight.holds(HERO, "Proof against possession"));
}

#[test]
fn a_harpys_song_holds_a_listener_until_it_saves_and_never_again() {
    let mut fight = duel(soldier(), bundled("Harpy"));
    assert!(fight.act(FOE, "Luring Song", HERO, [10]).of(HERO).has(Incapacitated));
    assert!(!fight.turn(HERO).d20([11]).of(HERO).has(Incapacitated));
    fight.turn(FOE).cannot("Luring Song", HERO).play();
}

#[test]
fn an_androsphinx_roars_louder_each_time() {
    let mut fight = duel(soldier(), bundled("Androsphinx"));
    assert!(fight.act(FOE, "Roar", HERO, [2]).of(HERO).has(Frightened) && !fight.of(HERO).has(Paralyzed));
    assert!(fight.act(FOE, "Roar", HERO, [18, 2]).of(HERO).has(Paralyzed));
    assert!(fight.act(FOE, "Roar", HERO, [18, 2]).of(HERO).has(Prone) && fight.took(HERO) == 44.0);
    fight.turn(FOE).cannot("Roar", HERO).play();
}

#[test]
fn a_lich_casts_an_eighteenth_level_cantrip_as_a_legendary_action() {
    let mut fight = duel(soldier(), bundled("Lich"));
    fight.turn(HERO).by(FOE, Window::Legendary).uses("Cantrip", FOE).d20([3]);
    assert!(fight.took(HERO) == 18.0 && fight.dealt(Cold));
}

#[test]
fn a_rakshasa_ignores_spells_below_the_seventh_level() {
    let took = |slot| {
        let mut fight = duel(caster(&["Magic Missile"]), bundled("Rakshasa"));
        fight.turn(HERO).uses("Magic Missile", FOE).slot(slot).play().took(FOE)
    };
    assert_eq!((took(6), took(7)), (0.0, 31.5));
}
