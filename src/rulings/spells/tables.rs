//! Helpers for rulings that a row of a table is enough for. The caster is of level 5, so its cantrips have two dice.

use super::*;
use crate::core::model::{Condition, DamageType, Edition, Score};

/// A spell, its slot, its save, a type of its damage, and the dice on a failure.
pub type Saved = (&'static str, u8, Score, DamageType, &'static str);

pub fn caster_of(edition: Edition, spell: &str) -> Actor {
    caster(&[spell]).edition(edition)
}

pub fn duel_in_2024(spell: &'static str, foe: Actor) -> Arena {
    duel(caster_of(Edition::Of2024, spell), foe)
}

/// A duel in melee, just after the hero has cast a spell. Cantrips have a slot of 0.
pub fn cast_in_melee(edition: Edition, spell: &'static str, slot: u8, target: Role, d20s: &[u32]) -> Arena {
    let mut fight = duel(caster_of(edition, spell), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.turn(HERO).uses(spell, target).slot(slot).d20(d20s.to_vec());
    fight
}

/// `share` is how much of the damage a success still takes.
pub fn assert_saves(edition: Edition, share: f32, rows: &[Saved]) {
    for &(spell, slot, score, kind, dice) in rows {
        let [failed, saved] = [14, 15].map(|d20| cast_in_melee(edition, spell, slot, FOE, &[d20]));
        assert_eq!((failed.took(FOE), failed.dealt(kind), failed.save()), (mean(dice), true, (score, 15)), "{spell}");
        assert_eq!(saved.took(FOE), share * mean(dice), "{spell}");
    }
}

/// A row has a spell, its slot, a type of its damage, and the dice of a hit.
pub fn assert_attacks(edition: Edition, rows: &[(&'static str, u8, DamageType, &str)]) {
    for &(spell, slot, kind, dice) in rows {
        let [missed, hit] = [7, 8].map(|d20| {
            let mut fight = duel(caster_of(edition, spell), soldier());
            fight.turn(HERO).uses(spell, FOE).slot(slot).d20([d20]);
            fight
        });
        assert_eq!((missed.took(FOE), hit.took(FOE), hit.dealt(kind)), (0.0, mean(dice), true), "{spell}");
    }
}

/// A row has a spell, the d20s with which it takes hold, and what it imposes.
pub fn assert_conditions(edition: Edition, rows: &[(&'static str, &[u32], Condition)]) {
    for &(spell, d20s, condition) in rows {
        let mut fight = duel(caster_of(edition, spell), soldier());
        assert!(fight.turn(HERO).uses(spell, FOE).d20(d20s.to_vec()).of(FOE).has(condition), "{spell}");
    }
}

/// A row has a spell that the hero casts on itself, its slot, a weapon, the d20s of a hit with that, and all that it deals.
pub fn assert_stronger_hits(edition: Edition, rows: &[(&'static str, u8, &'static str, &[u32], &str)]) {
    for &(spell, slot, weapon, d20s, dice) in rows {
        let mut fight = duel(caster_of(edition, spell), soldier());
        fight.turn(HERO).uses(spell, HERO).slot(slot).play();
        assert_eq!(fight.turn(HERO).uses(weapon, FOE).d20(d20s.to_vec()).took(FOE), mean(dice), "{spell}");
    }
}

/// A row has a spell, its slot, the summoned creature's hit points, one of its attacks, and the dice of that.
pub fn assert_summons(edition: Edition, rows: &[(&'static str, u8, f32, &'static str, &str)]) {
    for &(spell, slot, hp, attack, dice) in rows {
        let mut fight = duel(caster_of(edition, spell), soldier());
        assert_eq!(fight.turn(HERO).uses(spell, HERO).slot(slot).play().hp(PET), hp, "{spell}");
        assert_eq!(fight.turn(PET).uses(attack, FOE).d20([8]).took(FOE), mean(dice), "{spell}");
    }
}
