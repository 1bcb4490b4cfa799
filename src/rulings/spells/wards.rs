//! Spells that keep harm off.

use super::*;
use crate::core::model::DamageType::{Cold, Fire, Psychic, Slashing};
use crate::core::model::{Condition, CreatureType, Score, Side};
use crate::core::rules::d20::Edge;

#[test]
fn armor_spells_set_or_raise_the_armor_class() {
    for (spell, before, after) in [
        ("Mage Armor", 12, 15),
        ("Mage Armor", 17, 17),
        ("Barkskin", 12, 16),
        ("Barkskin", 17, 17),
        ("Shield of Faith", 12, 14),
    ] {
        let mut fight = duel(caster(&[spell]).score(Score::Dex, 14).edit(|it| it.ac = before), soldier());
        assert_eq!(fight.act(HERO, spell, HERO, []).of(HERO).standing.ac, after, "{spell}");
    }
}

#[test]
fn blur_and_holy_aura_give_attackers_disadvantage() {
    for spell in ["Blur", "Holy Aura"] {
        assert_eq!(cast(spell, HERO, soldier(), []).act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage);
    }
}

#[test]
fn holy_aura_helps_saves_and_blinds_fiends() {
    let mut fight = cast("Holy Aura", HERO, soldier().kind(CreatureType::Fiend), []);
    assert!(fight.act(FOE, "Sword", HERO, [10, 10, 14, 2, 10]).of(FOE).has(Condition::Blinded));
    assert!(fight.holds(HERO, "Holy Aura"));
}

#[test]
fn wards_against_evil_hinder_only_outsiders_and_the_dead() {
    for spell in ["Protection from Evil and Good", "Dispel Evil and Good"] {
        let mut fight = battle([caster(&[spell])], [soldier().kind(CreatureType::Undead), soldier()]);
        fight.act(HERO, spell, FOE, []);
        assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage, "{spell}");
        assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [2]).edge(), Edge::Even, "{spell}");
    }
}

#[test]
fn dismissal_sends_a_fiend_home_and_ends_the_spell() {
    for (d20, is_gone) in [(14, true), (15, false)] {
        let mut fight = cast("Dispel Evil and Good", FOE, soldier().kind(CreatureType::Fiend), []);
        fight.act(HERO, "Dismissal", FOE, [8, d20]);
        assert_eq!((fight.view().is_beaten(Side::Monsters), fight.save()), (is_gone, (Score::Cha, 15)));
        assert!(!fight.holds(HERO, "Dispel Evil and Good"));
    }
}

#[test]
fn mirror_image_takes_attacks_on_six_then_eight_then_eleven() {
    let mut fight = cast("Mirror Image", HERO, soldier(), []);
    for needed in [6, 8, 11] {
        assert_eq!(fight.act(FOE, "Sword", HERO, [needed - 1, 10]).took(HERO), 7.5);
        assert_eq!(fight.act(FOE, "Sword", HERO, [needed]).took(HERO), 0.0);
    }
    assert!(!fight.holds(HERO, "Mirror Image"));
}

#[test]
fn blink_puts_the_caster_out_of_reach_on_eleven() {
    let mut fight = cast("Blink", HERO, soldier(), [11]);
    fight.turn(FOE).cannot("Bow", HERO).play();
    assert_eq!(fight.act(FOE, "Bow", HERO, [10, 10]).took(HERO), 6.5);
}

#[test]
fn sanctuary_turns_attacks_until_its_bearer_makes_one() {
    let mut fight = duel(caster(&["Sanctuary"]), soldier()).wounded(HERO, 40.0);
    fight.turn(HERO).uses("Sword", FOE).uses("Sanctuary", HERO).d20([2]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [14]).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [15, 10]).took(HERO), 7.5);
    assert!(!fight.act(HERO, "Sword", FOE, [2]).holds(HERO, "Sanctuary"));
}

#[test]
fn resistance_adds_a_d4_to_one_save() {
    let mut fight = cast("Resistance", HERO, soldier().traps(Score::Wis), []);
    assert_eq!(fight.turn(FOE).uses("Trap", HERO).rolls([d(4, [3]), d(20, [12])]).took(HERO), 10.0);
    assert!(!fight.holds(HERO, "Resistance"));
}

#[test]
fn heroism_renews_temporary_hit_points_and_stops_fear() {
    let mut fight = battle([caster(&["Heroism"]), soldier()], [soldier().curses(Condition::Frightened)]);
    fight.turn(HERO).uses("Heroism", ALLY).slot(2).play();
    assert_eq!([ALLY, HERO].map(|who| fight.pass(who).of(who).temp_hp), [4.0; 2]);
    assert!(!fight.act(FOE, "Curse", ALLY, []).of(ALLY).has(Condition::Frightened));
}

#[test]
fn stoneskin_halves_only_nonmagical_blows() {
    let mut fight = cast("Stoneskin", HERO, soldier().zaps(10, Fire), []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).took(HERO), 3.75);
    assert_eq!(fight.act(FOE, "Zap", HERO, [10]).took(HERO), 10.0);
    let mut fight = cast("Stoneskin", HERO, soldier().edit(|it| it.magical_attacks = true), []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).took(HERO), 7.5);
}

#[test]
fn protection_from_energy_resists_one_type() {
    let foe = soldier().zaps(10, Fire).weapon("Icicle", None, &[("10", "cold")]);
    let mut fight = cast("Protection from Energy", HERO, foe, []);
    assert_eq!(fight.act(FOE, "Zap", HERO, [10]).took(HERO), 5.0);
    assert_eq!(fight.act(FOE, "Icicle", HERO, [10, 10]).took(HERO), 10.0);
    assert!(!fight.act(FOE, "Zap", HERO, [9]).holds(HERO, "Energy ward"));
}

#[test]
fn fire_shield_resists_cold_and_burns_in_melee() {
    let mut fight = cast("Fire Shield", HERO, soldier().zaps(10, Cold), []);
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!([HERO, FOE].map(|who| fight.took(who)), [5.0, 0.0]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(FOE), mean("2d8"));
}

#[test]
fn mind_blank_stops_psychic_damage_and_charm() {
    let mut fight = cast("Mind Blank", HERO, soldier().zaps(10, Psychic).curses(Condition::Charmed), []);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 0.0);
    assert!(!fight.act(FOE, "Curse", HERO, []).of(HERO).has(Condition::Charmed));
}

#[test]
fn death_ward_saves_a_creature_once() {
    let mut fight = battle([caster(&["Death Ward"]), soldier()], [soldier().zaps(30, Slashing)]).wounded(ALLY, 20.0);
    fight.act(HERO, "Death Ward", ALLY, []);
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", ALLY, []).hp(ALLY)), [1.0, 0.0]);
}

#[test]
fn the_globe_stops_spells_below_its_slot() {
    let mut fight = cast("Globe of Invulnerability", HERO, caster(&["Cone of Cold", "Circle of Death"]), []);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, []).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Circle of Death", HERO, [14, 20]).took(HERO), mean("8d6"));
    fight.act(FOE, "Sword", HERO, [10, 2]);
    fight.turn(HERO).uses("Globe of Invulnerability", HERO).slot(7).play();
    assert_eq!(fight.act(FOE, "Circle of Death", HERO, []).took(HERO), 0.0);
}

#[test]
fn counterspell_stops_its_own_level_and_rolls_for_higher() {
    let mut fight = duel(caster(&["Counterspell"]), caster(&["Fireball", "Cone of Cold"])).always("Counterspell");
    assert_eq!(fight.act(FOE, "Fireball", HERO, []).took(HERO), 0.0);
    assert_eq!([HERO, FOE].map(|who| fight.slots(who, 3)), [1, 1]);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, [11]).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, [10, 14]).took(HERO), mean("8d8"));
}

#[test]
fn dispel_magic_frees_a_friend_or_strips_a_foe() {
    let mut fight = battle([caster(&["Dispel Magic"]), soldier()], [caster(&["Web", "Blur"])]);
    fight.act(FOE, "Web", ALLY, [14]);
    assert!(fight.of(ALLY).has(Condition::Restrained));
    assert!(!fight.act(HERO, "Dispel Magic", ALLY, []).of(ALLY).has(Condition::Restrained));
    assert!(fight.act(FOE, "Blur", FOE, []).holds(FOE, "Blur"));
    assert!(!fight.act(HERO, "Dispel Magic", FOE, []).holds(FOE, "Blur"));
}
