//! Spells that mend, cure and raise.

use super::*;
use crate::core::model::Condition::*;
use crate::core::model::DamageType::{Force, Poison};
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
