//! Dropping to 0 hit points, and what follows.

use serde_json::json;

use crate::core::model::Condition::{Prone, Unconscious};
use crate::core::model::DamageType::{Fire, Force};
use crate::core::model::Side;
use crate::core::rules::dying::{DeathSaves, Life};
use crate::rulings::arena::*;

/// A hero of 20 hit points, felled by a foe whose Zap deals `zap`. The ally is a healer.
fn felled(zap: u32) -> Arena {
    let mut fight =
        battle([soldier().hp(20), caster(&["Healing Word"])], [soldier().zaps(zap, Fire), soldier().zaps(20, Fire)])
            .wounded(HERO, 1.0);
    fight.act(FOE, "Zap", HERO, []);
    fight
}

fn after_death_saves(d20s: &[u32]) -> Arena {
    let mut fight = felled(1);
    for &d20 in d20s {
        fight.turn(HERO).d20([d20]);
    }
    fight
}

#[test]
fn a_hero_falls_unconscious_where_a_monster_dies() {
    let fight = felled(1);
    assert!(fight.of(HERO).life == Life::Dying && fight.of(HERO).has(Unconscious));
    assert_eq!(duel(soldier().zaps(200, Fire), soldier()).act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
}

#[test]
fn three_death_saves_of_ten_stabilise_without_waking() {
    assert_eq!(after_death_saves(&[10, 9, 10, 9]).of(HERO).life, Life::Dying);
    let mut fight = after_death_saves(&[10, 9, 10, 9, 10]);
    assert!(!fight.pass(HERO).could_act(HERO));
    assert_eq!((fight.of(HERO).life, fight.hp(HERO)), (Life::Stable, 0.0));
}

#[test]
fn three_failed_death_saves_kill_and_a_one_counts_twice() {
    assert_eq!(after_death_saves(&[9, 9, 9]).of(HERO).life, Life::Dead);
    assert_eq!(after_death_saves(&[1]).of(HERO).death_saves.failures, 2);
}

#[test]
fn a_twenty_on_a_death_save_wakes_the_hero_in_time_to_act() {
    let fight = after_death_saves(&[9, 20]);
    assert!(fight.could_act(HERO));
    assert_eq!((fight.hp(HERO), fight.of(HERO).death_saves), (1.0, DeathSaves::default()));
}

#[test]
fn damage_to_the_dying_is_one_failure_and_a_melee_hit_two() {
    assert_eq!(after_death_saves(&[10]).act(FOE, "Zap", HERO, []).of(HERO).death_saves.failures, 1);
    assert_eq!(felled(1).act(OTHER_FOE, "Sword", HERO, [2, 10]).of(HERO).death_saves.failures, 2);
}

#[test]
fn damage_sets_the_stable_dying_again() {
    let mut fight = after_death_saves(&[10, 10, 10]);
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!(
        (fight.of(HERO).life, fight.of(HERO).death_saves),
        (Life::Dying, DeathSaves { successes: 0, failures: 1 })
    );
}

#[test]
fn left_over_damage_as_great_as_the_maximum_kills_outright() {
    assert_eq!([20, 21].map(|zap| felled(zap).of(HERO).life), [Life::Dying, Life::Dead]);
    assert_eq!(felled(1).act(OTHER_FOE, "Zap", HERO, []).of(HERO).life, Life::Dead);
}

#[test]
fn healing_wakes_the_dying_prone_and_clears_their_death_saves() {
    let mut fight = after_death_saves(&[1]);
    let hero = fight.act(ALLY, "Healing Word", HERO, []).of(HERO);
    assert_eq!((hero.life, hero.hp, hero.death_saves), (Life::Up, 6.5, DeathSaves::default()));
    assert!(hero.has(Prone) && !hero.has(Unconscious));
}

#[test]
fn the_dead_cannot_be_healed() {
    felled(21).turn(ALLY).cannot("Healing Word", HERO).play();
}

#[test]
fn a_party_is_beaten_once_its_last_member_drops() {
    assert!(duel(soldier(), soldier().zaps(200, Fire)).act(FOE, "Zap", HERO, []).view().is_beaten(Side::Heroes));
}

#[test]
fn bless_helps_a_death_save() {
    let mut fight = battle([caster(&["Bless"]), soldier()], [soldier().zaps(200, Fire)]);
    fight.act(HERO, "Bless", ALLY, []);
    fight.act(FOE, "Zap", ALLY, []);
    assert_eq!(fight.turn(ALLY).rolls([d(4, [2]), d(20, [8])]).of(ALLY).death_saves.successes, 1);
}

#[test]
fn a_killing_blow_still_feeds_its_dealer() {
    let hit = json!([{"damage": {"amount": 9, "type": "necrotic"}}, {"leech": {}}]);
    let bite = json!({"name": "Bite", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"attack": {"bonus": 5, "hit": hit}}]});
    let mut fight = battle([soldier().can(bite)], [soldier().hp(5), soldier()]).wounded(HERO, 50.0);
    assert_eq!(fight.act(HERO, "Bite", FOE, [10]).hp(HERO), 59.0);
}

#[test]
fn a_creature_can_rise_again_as_it_dies() {
    let rebirth = json!({"name": "Rebirth", "on": "dropped", "cost": [{"per_day": 1}], "when": [],
        "target": {"who": "me"}, "do": [{"revive": 20}]});
    let mut fight = battle([soldier().zaps(200, Force)], [soldier().can(rebirth), soldier()]);
    assert_eq!((fight.act(HERO, "Zap", FOE, []).of(FOE).life, fight.hp(FOE)), (Life::Up, 20.0));
    assert_eq!(fight.act(HERO, "Zap", FOE, []).of(FOE).life, Life::Dead);
}
