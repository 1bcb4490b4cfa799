//! Spells that help a creature to hit, to see or to get away.

use super::*;
use crate::core::model::Condition::Invisible;
use crate::core::model::Score;
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn weapon_spells_add_damage() {
    for (spell, slot, first, second) in [
        ("Divine Favor", 1, "1d4", "1d4"),
        ("Branding Smite", 2, "2d6", "0"),
        ("Branding Smite", 4, "4d6", "0"),
        ("Enlarge/Reduce", 2, "1d4", "1d4"),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.turn(HERO).uses(spell, HERO).slot(slot).play();
        for added in [first, second] {
            assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5 + mean(added), "{spell}");
        }
    }
}

#[test]
fn magic_weapon_is_plus_one_to_three() {
    for (slot, plus) in [(2, 1), (3, 1), (4, 2), (6, 3), (9, 3)] {
        let mut fight = duel(caster(&["Magic Weapon"]), soldier());
        fight.turn(HERO).uses("Magic Weapon", HERO).slot(slot).play();
        let dealt = [9 - plus, 10 - plus].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).took(FOE));
        assert_eq!(dealt, [0.0, 7.5 + plus as f32]);
    }
}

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
fn teleporting_leaves_melee_without_provoking() {
    for spell in ["Misty Step", "Dimension Door"] {
        let mut fight = duel(caster(&[spell]), soldier()).wounded(HERO, 50.0);
        assert!(!fight.act(FOE, "Sword", HERO, [2]).of(HERO).engaged.is_empty());
        assert!(fight.act(HERO, spell, HERO, []).of(HERO).engaged.is_empty(), "{spell}");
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
