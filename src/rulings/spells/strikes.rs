//! Spells that add to a weapon's hit, or come with one: smites, marks and blade cantrips.

use super::tables::*;
use super::*;
use crate::core::model::Condition::{Blinded, Frightened, Prone, Restrained};
use crate::core::model::DamageType::{Fire, Force, Necrotic};
use crate::core::model::Edition::{Of2014, Of2024};
use crate::core::model::Line;

#[test]
fn in_2024_enchantments_add_to_a_hit() {
    let rows: [(_, _, _, &[u32], _); 3] = [
        ("Divine Favor", 1, "Sword", &[10], "1d8+3+1d4"),
        ("Magic Weapon", 3, "Sword", &[8], "1d8+5"),
        ("Conjure Minor Elementals", 5, "Sword", &[10], "4d8+3"),
    ];
    assert_stronger_hits(Of2024, &rows);
}

#[test]
fn in_2024_a_smite_follows_a_hit_and_takes_the_bonus_action() {
    for (spell, d20s, dice) in [
        ("Divine Smite", vec![10, 10], "8d8+6"),
        ("Searing Smite", vec![10, 10], "2d8+6+1d6"),
        ("Shining Smite", vec![10, 2, 10], "2d8+6+2d6"),
    ] {
        let mut fight = duel(caster_of(Of2024, spell).attacks_twice(), soldier()).always(spell);
        assert_eq!(fight.turn(HERO).uses("Twice", HERO).d20(d20s).took(FOE), mean(dice), "{spell}");
    }
    let mut fight = duel_in_2024("Ensnaring Strike", soldier()).always("Ensnaring Strike");
    assert!(fight.act(HERO, "Bow", FOE, [10, 14]).of(FOE).has(Restrained));
    assert_eq!(fight.pass(FOE).took(FOE), mean("1d6"));
}

#[test]
fn in_2024_hunters_mark_adds_force_to_spell_attacks_too() {
    let mut fight = duel(caster(&["Hunter's Mark", "Fire Bolt"]).edition(Of2024), soldier());
    fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Fire Bolt", FOE).d20([8]);
    assert_eq!((fight.took(FOE), fight.dealt(Force)), (mean("2d10+1d6"), true));
}

#[test]
fn booming_blade_strikes_with_a_weapon_and_punishes_a_move() {
    let mut fight = battle([caster(&["Booming Blade"]), soldier().line(Line::Middle)], [soldier()]);
    assert_eq!(fight.act(HERO, "Booming Blade", FOE, [10]).took(FOE), mean("2d8+3"));
    assert_eq!(fight.turn(FOE).uses("Sword", ALLY).d20([2, 2]).took(FOE), mean("2d8"));
    assert!(!fight.holds(HERO, "Booming Blade") && !fight.holds(FOE, "Booming"));
}

#[test]
fn green_flame_blade_leaps_to_a_second_enemy() {
    let mut fight = battle([caster(&["Green-Flame Blade"])], [soldier(), soldier()]);
    fight.act(OTHER_FOE, "Sword", HERO, [2]);
    fight.turn(FOE).uses("Sword", HERO).d20([2]);
    fight.act(HERO, "Green-Flame Blade", FOE, [10]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [mean("2d8+3"), mean("1d8+4")]);
}

#[test]
fn smites_and_enchantments_add_to_a_hit() {
    let rows: [(_, _, _, &[u32], _); 17] = [
        ("Searing Smite", 2, "Sword", &[10], "1d8+3+2d6"),
        ("Thunderous Smite", 1, "Sword", &[10, 15], "1d8+3+2d6"),
        ("Wrathful Smite", 1, "Sword", &[10, 15], "1d8+3+1d6"),
        ("Blinding Smite", 3, "Sword", &[10, 15], "4d8+3"),
        ("Staggering Smite", 4, "Sword", &[10, 15], "1d8+3+4d6"),
        ("Banishing Smite", 5, "Sword", &[10], "1d8+3+5d10"),
        ("Hail of Thorns", 2, "Bow", &[10, 14], "1d6+3+2d10"),
        ("Lightning Arrow", 3, "Bow", &[10], "1d6+4d8"),
        ("Zephyr Strike", 1, "Sword", &[2, 10], "2d8+3"),
        ("Shadow Blade", 3, "Sword", &[10], "4d8-1"),
        ("Crusader's Mantle", 3, "Sword", &[10], "1d8+3+1d4"),
        ("Elemental Weapon", 5, "Sword", &[8], "1d8+3+2d4"),
        ("Flame Arrows", 3, "Bow", &[10], "2d6+3"),
        ("Spirit Shroud", 5, "Sword", &[10], "3d8+3"),
        ("Guardian of Nature", 4, "Sword", &[2, 10], "1d8+3"),
        ("Holy Weapon", 5, "Sword", &[10], "3d8+3"),
        ("Tenser's Transformation", 6, "Sword", &[2, 10], "1d8+3+2d12"),
    ];
    assert_stronger_hits(Of2014, &rows);
}

#[test]
fn a_smite_leaves_its_condition_and_is_spent() {
    for (spell, condition) in [
        ("Thunderous Smite", Prone),
        ("Wrathful Smite", Frightened),
        ("Blinding Smite", Blinded),
        ("Ensnaring Strike", Restrained),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.turn(HERO).uses(spell, HERO).uses("Sword", FOE).d20([10, 14]);
        assert!(fight.of(FOE).has(condition) && !fight.holds(HERO, spell), "{spell}");
    }
}

#[test]
fn swift_quiver_gives_two_attacks_for_a_bonus_action() {
    let mut fight = cast("Swift Quiver", HERO, soldier(), []);
    fight.turn(HERO).uses("Swift Quiver", HERO).then("Bow", FOE).then("Bow", FOE).d20([10, 10]);
    assert_eq!(fight.took(FOE), mean("2d6+6"));
}

#[test]
fn hex_adds_a_d6_to_every_attack_on_its_target_but_not_to_darts() {
    let mut fight = battle([caster(&["Hex", "Eldritch Blast", "Magic Missile"])], [soldier(), soldier()]);
    assert_eq!(fight.turn(HERO).uses("Hex", FOE).uses("Eldritch Blast", FOE).d20([8, 20]).took(FOE), 9.0 + 18.0);
    assert!(fight.dealt(Necrotic));
    assert_eq!(fight.act(HERO, "Magic Missile", FOE, []).took(FOE), 10.5);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [10]).took(OTHER_FOE), 6.5);
}

#[test]
fn hunters_mark_adds_a_d6_to_weapon_hits_only() {
    let mut fight = duel(caster(&["Hunter's Mark", "Fire Bolt"]), soldier());
    assert_eq!(fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Bow", FOE).d20([10]).took(FOE), 10.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [8]).took(FOE), 11.0);
}

#[test]
fn a_mark_moves_without_a_slot_once_its_target_drops() {
    for (spell, shift) in [("Hex", "Move Hex"), ("Hunter's Mark", "Move Hunter's Mark")] {
        let mut fight = battle([caster(&[spell]).zaps(200, Fire)], [soldier(), soldier()]);
        fight.act(HERO, spell, FOE, []);
        fight.turn(HERO).cannot(shift, OTHER_FOE).uses("Zap", FOE).play();
        fight.turn(HERO).uses(shift, OTHER_FOE).uses("Bow", OTHER_FOE).d20([10]);
        assert_eq!((fight.took(OTHER_FOE), fight.slots(HERO, 1)), (10.0, 1));
    }
}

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
fn a_mark_moves_only_on_a_later_turn() {
    let mut fight = battle([caster(&["Hunter's Mark"]).zaps(200, Fire)], [soldier(), soldier()]);
    fight.act(HERO, "Hunter's Mark", FOE, []);
    fight.turn(HERO).uses("Zap", FOE).cannot("Move Hunter's Mark", OTHER_FOE).play();
}
