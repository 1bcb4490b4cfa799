//! Spells that mend, cure and raise.

use super::tables::*;
use super::*;
use crate::core::model::Condition::*;
use crate::core::model::DamageType::{Fire, Force, Poison};
use crate::core::model::Edition::Of2024;
use crate::core::model::{CreatureType, DamageType};
use crate::core::rules::dying::Life;

/// A healer and six friends, all at 1 hit point.
fn sickbay(spell: &'static str) -> Arena {
    let fight = battle(vec![caster(&[spell]); 7], [soldier()]);
    (0..7).fold(fight, |fight, nth| fight.wounded(Role::Hero(nth), 1.0))
}

fn regained(fight: &Arena) -> Vec<f32> {
    (0..7).map(|nth| fight.hp(Role::Hero(nth)) - 1.0).filter(|&hp| hp > 0.0).collect()
}

#[test]
fn healing_spells_mend_so_many_by_so_much() {
    for (spell, slot, mended, dice) in [
        ("Mass Healing Word", 3, 6, "1d4+4"),
        ("Mass Healing Word", 5, 6, "3d4+4"),
        ("Mass Cure Wounds", 5, 6, "3d8+4"),
        ("Mass Cure Wounds", 6, 6, "4d8+4"),
        ("Heal", 6, 1, "70"),
        ("Heal", 8, 1, "90"),
    ] {
        let healed = regained(sickbay(spell).turn(HERO).uses(spell, HERO).slot(slot).play());
        assert_eq!(healed, vec![mean(dice); mended], "{spell}");
    }
}

#[test]
fn mass_heal_shares_out_seven_hundred() {
    assert_eq!(regained(sickbay("Mass Heal").act(HERO, "Mass Heal", HERO, [])), [199.0, 199.0, 199.0, 103.0]);
}

#[test]
fn aid_gives_three_creatures_five_a_level() {
    for (slot, amount) in [(2, 5.0), (4, 15.0)] {
        let mut fight = sickbay("Aid");
        fight.turn(HERO).uses("Aid", HERO).slot(slot).play();
        assert_eq!([0, 1, 2, 3].map(|nth| fight.of(Role::Hero(nth)).temp_hp), [amount, amount, amount, 0.0]);
    }
}

#[test]
fn cures_lift_their_conditions_and_some_keep_them_off() {
    for (spell, condition, keeps_off) in [
        ("Lesser Restoration", Paralyzed, false),
        ("Lesser Restoration", Poisoned, false),
        ("Protection from Poison", Poisoned, false),
        ("Calm Emotions", Frightened, true),
        ("Freedom of Movement", Restrained, true),
        ("Greater Restoration", Charmed, false),
        ("Heal", Blinded, false),
    ] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier().curses(condition)]);
        assert!(fight.act(FOE, "Curse", ALLY, []).of(ALLY).has(condition));
        assert!(!fight.act(HERO, spell, ALLY, []).of(ALLY).has(condition), "{spell}");
        assert_eq!(fight.act(FOE, "Curse", ALLY, []).of(ALLY).has(condition), !keeps_off, "{spell}");
    }
}

#[test]
fn protection_from_poison_halves_poison() {
    let mut fight = duel(caster(&["Protection from Poison"]), soldier().curses(Poisoned).zaps(10, Poison));
    fight.act(FOE, "Curse", HERO, []);
    fight.act(HERO, "Protection from Poison", HERO, []);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 5.0);
}

#[test]
fn spare_the_dying_stabilizes_and_revivify_raises() {
    for (spell, damage, life, hp) in [("Spare the Dying", 200, Life::Stable, 0.0), ("Revivify", 400, Life::Up, 1.0)] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier().zaps(damage, Force)]);
        fight.turn(HERO).cannot(spell, ALLY).play();
        fight.act(FOE, "Zap", ALLY, []);
        let ally = fight.act(HERO, spell, ALLY, []).of(ALLY);
        assert_eq!((ally.life, ally.hp), (life, hp), "{spell}");
    }
}

#[test]
fn in_2024_healing_is_doubled_and_works_on_the_undead() {
    for (spell, slot, dice) in [
        ("Cure Wounds", 2, "4d8+4"),
        ("Healing Word", 1, "2d4+4"),
        ("Mass Healing Word", 4, "3d4+4"),
        ("Mass Cure Wounds", 5, "5d8+4"),
        ("Heal", 6, "70"),
        ("Power Word Heal", 9, "190"),
    ] {
        let heroes = [caster_of(Of2024, spell), soldier().kind(CreatureType::Undead)];
        let mut fight = battle(heroes, [soldier()]).wounded(ALLY, 10.0);
        assert_eq!(fight.turn(HERO).uses(spell, ALLY).slot(slot).play().hp(ALLY), 10.0 + mean(dice), "{spell}");
    }
}

#[test]
fn healing_comes_at_once_or_turn_by_turn() {
    let hurt = |spell| battle([caster(&[spell]), soldier()], [soldier()]).wounded(ALLY, 10.0);
    for (spell, dice) in [("Healing Spirit", "1d6"), ("Aura of Vitality", "2d6")] {
        let mut fight = hurt(spell);
        fight.turn(HERO).uses(spell, ALLY).uses(spell, ALLY).play();
        assert_eq!(fight.act(HERO, spell, ALLY, []).hp(ALLY), 10.0 + 2.0 * mean(dice), "{spell}");
    }
    let mut fight = hurt("Life Transference");
    fight.act(HERO, "Life Transference", ALLY, []);
    assert_eq!([fight.hp(ALLY), fight.took(HERO)], [10.0 + mean("8d8"), mean("4d8")]);
    assert_eq!(hurt("Power Word Heal").act(HERO, "Power Word Heal", ALLY, []).hp(ALLY), 200.0);
}

#[test]
fn aura_of_life_raises_the_fallen_as_their_turn_starts() {
    let mut fight = battle([caster(&["Aura of Life"]), soldier()], [soldier().zaps(200, Fire)]);
    fight.act(HERO, "Aura of Life", HERO, []);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).hp(ALLY), 0.0);
    assert_eq!(fight.pass(ALLY).hp(ALLY), 1.0);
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
fn healing_spells_add_the_modifier_and_gain_a_die_a_level() {
    for (spell, sides) in [("Cure Wounds", 8), ("Healing Word", 4)] {
        let mut fight = rolled_duel(caster(&[spell]), soldier()).wounded(HERO, 100.0);
        assert_eq!(fight.turn(HERO).uses(spell, HERO).rolls([d(sides, [3])]).hp(HERO), 107.0);
        assert_eq!(fight.turn(HERO).uses(spell, HERO).slot(3).rolls([d(sides, [1, 2, 3])]).hp(HERO), 117.0);
    }
}

#[test]
fn healing_spells_do_not_mend_undead_or_constructs() {
    for kind in [CreatureType::Undead, CreatureType::Construct] {
        let mut fight = battle([caster(&["Cure Wounds", "Healing Word"]), soldier().kind(kind)], [soldier()]);
        fight.turn(HERO).cannot("Cure Wounds", ALLY).cannot("Healing Word", ALLY).play();
    }
}

#[test]
fn false_life_is_a_d4_plus_four_and_five_more_a_level() {
    let mut fight = rolled_duel(caster(&["False Life"]), soldier());
    let gained = |slot| fight.turn(HERO).uses("False Life", HERO).slot(slot).rolls([d(4, [2])]).of(HERO).temp_hp;
    assert_eq!([1, 3].map(gained), [6.0, 16.0]);
}
