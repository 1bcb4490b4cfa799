//! Monsters that split, regrow, feed on damage or change their shape.

use super::*;
use crate::core::model::DamageType::{self, Cold, Fire, Force, Lightning, Radiant, Slashing};
use crate::core::rules::dying::Life;

fn zapped(monster: &str, hp: f32, damage: u32, kind: DamageType) -> Arena {
    let mut fight = against(soldier().zaps(damage, kind), monster).wounded(FOE, hp);
    fight.act(HERO, "Zap", FOE, []);
    fight
}

#[test]
fn a_jelly_with_ten_hit_points_splits_when_slashed_or_shocked() {
    for kind in [Slashing, Lightning] {
        let fight = zapped("Ochre Jelly", 40.0, 5, kind);
        assert_eq!((fight.hp(FOE), fight.hp(PET)), (20.0, 20.0));
    }
    assert_eq!(zapped("Ochre Jelly", 40.0, 5, Fire).of(PET).life, Life::Dead);
    assert_eq!(zapped("Ochre Jelly", 9.0, 5, Slashing).hp(FOE), 9.0);
}

#[test]
fn a_small_piece_of_pudding_splits_no_further() {
    let mut fight = zapped("Black Pudding", 80.0, 5, Slashing);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), 20.0);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), 20.0);
}

#[test]
fn a_hydra_bites_with_the_heads_it_has_and_grows_two_for_each_it_lost() {
    assert_eq!(zapped("Hydra", 172.0, 24, Cold).pool(FOE, "Heads"), 5);
    let mut fight = zapped("Hydra", 172.0, 25, Cold);
    assert_eq!(fight.act(FOE, "Multiattack", FOE, [10; 4]).hp(FOE), 172.0 - 25.0 + 20.0);
    assert_eq!(fight.act(FOE, "Multiattack", FOE, [10; 6]).took(HERO), 6.0 * 10.5);
}

#[test]
fn a_hydra_whose_stumps_are_burnt_dies_with_its_last_head() {
    let mut fight = zapped("Hydra", 172.0, 25, Fire);
    for heads in [3, 2, 1] {
        assert_eq!(fight.act(HERO, "Zap", FOE, []).pool(FOE, "Heads"), heads);
    }
    assert_eq!(fight.act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
}

#[test]
fn an_iron_golem_is_healed_by_fire() {
    assert_eq!(zapped("Iron Golem", 100.0, 30, Fire).hp(FOE), 130.0);
    assert_eq!(zapped("Iron Golem", 100.0, 30, Cold).hp(FOE), 70.0);
}

#[test]
fn a_wounded_golem_goes_berserk_on_a_six() {
    assert!(!zapped("Clay Golem", 62.0, 1, Cold).pass(FOE).holds(FOE, "Berserk"));
    let mut fight = zapped("Clay Golem", 61.0, 1, Cold);
    assert!(!fight.turn(FOE).rolls([d(6, [5])]).holds(FOE, "Berserk"));
    assert!(fight.turn(FOE).rolls([d(6, [6])]).holds(FOE, "Berserk"));
}

#[test]
fn a_shield_guardian_takes_half_of_its_masters_damage() {
    let mut fight = against(soldier().zaps(24, Cold), "Shield Guardian");
    assert_eq!((fight.act(HERO, "Zap", OTHER_FOE, []).took(OTHER_FOE), fight.took(FOE)), (12.0, 12.0));
}

#[test]
fn radiant_damage_stops_a_vampire_regenerating_for_a_turn() {
    assert_eq!(zapped("Vampire", 100.0, 10, Cold).pass(FOE).hp(FOE), 110.0);
    let mut fight = zapped("Vampire", 100.0, 10, Radiant);
    assert_eq!((fight.pass(FOE).hp(FOE), fight.pass(FOE).hp(FOE)), (90.0, 110.0));
}

#[test]
fn a_vampire_in_mist_ignores_plain_weapons_until_it_has_regenerated() {
    let mut fight = against(soldier(), "Vampire").wounded(FOE, 20.0);
    fight.act(FOE, "Shapechanger", FOE, []);
    assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(FOE), 0.0);
    assert!(fight.pass(FOE).holds(FOE, "Mist") && !fight.could_act(FOE));
    assert!(!fight.pass(FOE).holds(FOE, "Mist") && fight.could_act(FOE));
}

#[test]
fn a_beaten_vampire_escapes_the_fight() {
    let fight = zapped("Vampire", 5.0, 50, Force);
    assert!(fight.events.contains(&crate::core::fight::Event::Vanished(fight.seat(FOE))));
}

#[test]
fn a_phase_spider_can_be_struck_only_in_the_round_that_it_returns() {
    let mut fight = duel(soldier(), bundled("Phase Spider"));
    fight.turn(FOE).uses("Ethereal Jaunt", FOE).play();
    fight.turn(HERO).cannot("Bow", FOE).play();
    fight.turn(FOE).cannot("Ethereal Jaunt", FOE).play();
    assert_eq!(fight.act(HERO, "Bow", FOE, [10]).took(FOE), 6.5);
}

#[test]
fn in_2024_a_bloodied_troll_loses_a_limb_to_a_heavy_cut() {
    for (hp, damage, kind, is_severed) in
        [(60.0, 15, Slashing, true), (60.0, 14, Slashing, false), (60.0, 15, Cold, false), (94.0, 15, Slashing, false)]
    {
        let mut fight = duel(soldier().zaps(damage, kind), monster_2024("Troll")).wounded(FOE, hp);
        fight.act(HERO, "Zap", FOE, []);
        assert_eq!((fight.of(PET).life == Life::Up, fight.holds(FOE, "Missing a limb")), (is_severed, is_severed));
    }
}

#[test]
fn in_2024_a_pudding_splits_as_it_becomes_bloodied() {
    for (damage, left) in [(30, 38.0), (34, 17.0)] {
        let mut fight = duel(soldier().zaps(damage, Fire), monster_2024("Black Pudding"));
        assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), left);
    }
}
