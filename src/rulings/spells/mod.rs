//! The bundled spells. A soldier fails a save against a caster on a 14, and makes it on a 15.

mod boons;
mod choices;
mod common_damage;
mod control;
mod damage;
mod damage_dice;
mod healing;
mod hindrances;
mod listing;
mod mobility;
mod strikes;
mod summons;
mod surroundings;
mod tables;
mod wards;

use super::arena::*;
use crate::core::model::Spell;
use crate::dice::Formula;
use crate::library::catalog;

fn spell_named(name: &str) -> &'static Spell {
    catalog().spell(name).expect(name)
}

fn mean(dice: &str) -> f32 {
    dice.parse::<Formula>().unwrap().fold(&|_| None).unwrap().mean()
}

/// A duel just after the hero has cast a spell, with these d20s.
fn cast<const N: usize>(spell: &'static str, target: Role, foe: Actor, d20s: [u32; N]) -> Arena {
    let mut fight = duel(caster(&[spell]), foe);
    fight.act(HERO, spell, target, d20s);
    fight
}

fn cannot_be_cast_on(spell: &'static str, foe: Actor) {
    duel(caster(&[spell]), foe).turn(HERO).cannot(spell, FOE).play();
}
