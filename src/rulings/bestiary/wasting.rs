//! Harm that outlasts the blow: drains, wounds, fire and rust.

use super::*;
use crate::core::model::Condition::{Frightened, Grappled};
use crate::core::model::Score;
use crate::core::rules::dying::Life;

#[test]
fn a_wraith_lowers_the_hit_point_maximum_on_a_failed_save() {
    for (d20, max_hp) in [(14, 200.0), (13, 179.0)] {
        let mut fight = duel(soldier(), bundled("Wraith"));
        assert_eq!((fight.act(FOE, "Life Drain", HERO, [10, d20]).hp(HERO), fight.of(HERO).max_hp), (179.0, max_hp));
    }
}

#[test]
fn a_creature_drained_to_nothing_dies_without_death_saves() {
    let mut fight = pair_against(soldier().hp(20), "Wraith");
    assert_eq!(fight.act(FOE, "Life Drain", HERO, [10, 2]).of(HERO).life, Life::Dead);
}

#[test]
fn a_vampire_seizes_its_prey_and_drinks_the_necrotic_damage() {
    let mut fight = duel(soldier(), bundled("Vampire Spawn")).wounded(FOE, 20.0);
    fight.turn(FOE).cannot("Bite", HERO).uses("Claws", HERO).d20([10]);
    assert!(fight.of(HERO).has(Grappled) && fight.took(HERO) == 0.0);
    assert_eq!(fight.act(FOE, "Bite", HERO, [10]).took(HERO), 13.5);
    // Two turns of regeneration, and the bite.
    assert_eq!((fight.of(HERO).max_hp, fight.hp(FOE)), (193.0, 20.0 + 20.0 + 7.0));
}

#[test]
fn a_succubus_kisses_only_the_charmed_and_drains_even_on_a_save() {
    let mut fight = pair_against(soldier(), "Succubus/Incubus");
    fight.turn(FOE).cannot("Draining Kiss", HERO).uses("Charm", HERO).d20([14]);
    assert_eq!(fight.act(FOE, "Draining Kiss", HERO, [15, 2]).of(HERO).max_hp, 200.0 - 16.25);
}

#[test]
fn shadows_together_drain_a_creature_to_death() {
    let mut fight = battle([soldier().score(Score::Str, 8), soldier()], [bundled("Shadow"), bundled("Shadow")]);
    fight.act(FOE, "Strength Drain", HERO, [15]);
    assert_eq!(fight.act(OTHER_FOE, "Strength Drain", HERO, [15]).of(HERO).life, Life::Up);
    assert_eq!(fight.act(FOE, "Strength Drain", HERO, [15]).of(HERO).life, Life::Dead);
}

#[test]
fn a_shadows_drain_lowers_attack_rolls_damage_and_strength_saves() {
    for (hits, loss) in [(1, 1), (3, 4)] {
        let foes = [bundled("Shadow"), soldier().traps(Score::Str)];
        let mut fight = battle([soldier().score(Score::Str, 11)], foes);
        for _ in 0..hits {
            fight.act(FOE, "Strength Drain", HERO, [15]);
        }
        let dealt = [9, 10].map(|d20| fight.act(HERO, "Sword", OTHER_FOE, [d20 + loss]).took(OTHER_FOE));
        assert_eq!(dealt, [0.0, 7.5 - loss as f32]);
        let taken = [14, 15].map(|d20| fight.act(OTHER_FOE, "Trap", HERO, [d20 + loss]).took(HERO));
        assert_eq!(taken, [20.0, 10.0]);
    }
}

#[test]
fn a_sea_hags_glare_drops_the_frightened() {
    let mut fight = pair_against(soldier(), "Sea Hag");
    assert!(fight.turn(HERO).d20([10, 10]).of(HERO).has(Frightened));
    fight.turn(FOE).cannot("Death Glare", ALLY).uses("Death Glare", HERO).d20([11, 10]);
    assert_eq!(fight.of(HERO).life, Life::Dying);
}

#[test]
fn a_creature_burns_until_it_puts_the_fire_out() {
    let mut fight = duel(soldier(), bundled("Fire Elemental"));
    fight.act(FOE, "Touch", HERO, [10]);
    assert_eq!(fight.act(HERO, "Douse the Flames", HERO, []).took(HERO), 5.5);
    assert_eq!(fight.pass(HERO).took(HERO), 0.0);
}

#[test]
fn an_ooze_eats_armor_and_weapons_a_point_at_a_time() {
    let mut fight = duel(soldier(), bundled("Gray Ooze"));
    for (damage, ac) in [(7.5, 14), (6.5, 13), (5.5, 12)] {
        assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), damage);
        assert_eq!(fight.act(FOE, "Pseudopod", HERO, [15]).of(HERO).standing.ac, ac);
    }
}

#[test]
fn in_2024_a_mummys_victim_crumbles_at_zero_hit_points() {
    assert_eq!(against_2024("Mummy").wounded(HERO, 20.0).act(FOE, "Rotting Fist", HERO, [15]).of(HERO).life, Life::Up);
    assert_eq!(
        against_2024("Mummy").wounded(HERO, 18.0).act(FOE, "Rotting Fist", HERO, [15]).of(HERO).life,
        Life::Dead
    );
}

#[test]
fn healing_closes_an_infernal_wound() {
    let mut fight = battle([soldier(), caster(&["Healing Word"])], [bundled("Bearded Devil")]);
    assert!(fight.act(FOE, "Glaive", HERO, [15, 2]).holds(HERO, "Infernal wound"));
    assert!(!fight.act(ALLY, "Healing Word", HERO, []).holds(HERO, "Infernal wound"));
}
