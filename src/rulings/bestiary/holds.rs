//! Monsters that seize, swallow and engulf.

use super::*;
use crate::core::fight::Manoeuvre;
use crate::core::model::Condition::{Blinded, Grappled, Prone, Restrained};
use crate::core::model::DamageType::{Acid, Force};
use crate::core::model::Size;
use crate::core::rules::d20::AttackResult;

/// The hero is inside a remorhaz, and has taken 100.5 damage.
fn swallowed(hero: Actor) -> Arena {
    let mut fight = battle([hero, soldier().zaps(500, Force)], [bundled("Remorhaz"), soldier()]);
    fight.turn(FOE).cannot("Swallow", HERO).uses("Bite", HERO).d20([10]);
    fight.act(FOE, "Swallow", HERO, [10, 10]);
    fight
}

#[test]
fn the_swallowed_are_digested_and_can_reach_only_what_swallowed_them() {
    let mut fight = swallowed(soldier());
    assert!(fight.of(HERO).has(Blinded) && fight.of(HERO).has(Restrained) && !fight.of(HERO).has(Grappled));
    fight.turn(OTHER_FOE).cannot("Bow", HERO).play();
    fight.turn(HERO).cannot("Bow", OTHER_FOE).uses("Sword", FOE).d20([2, 2]);
    assert!(fight.took(HERO) == 21.0 && fight.dealt(Acid));
}

#[test]
fn enough_damage_from_inside_forces_a_save_against_spitting_the_victim_out() {
    for (damage, d20, is_out) in [(29, vec![], false), (30, vec![10], false), (30, vec![9], true)] {
        let mut fight = swallowed(soldier().zaps(damage, Force));
        fight.turn(HERO).uses("Zap", FOE).d20(d20);
        assert_eq!((!fight.holds(HERO, "Swallowed"), fight.manoeuvred(HERO, Manoeuvre::StandUp)), (is_out, is_out));
    }
}

#[test]
fn killing_a_monster_frees_what_it_swallowed() {
    let mut fight = swallowed(soldier());
    fight.act(ALLY, "Zap", FOE, []);
    assert!(!fight.holds(HERO, "Swallowed") && fight.of(HERO).has(Prone));
}

#[test]
fn a_purple_worm_swallows_nothing_huge() {
    let mut fight = duel(soldier().edit(|it| it.size = Size::Huge), bundled("Purple Worm"));
    assert!(!fight.act(FOE, "Bite", HERO, [10]).holds(HERO, "Swallowed"));
    assert!(duel(soldier(), bundled("Purple Worm")).act(FOE, "Bite", HERO, [10, 18]).holds(HERO, "Swallowed"));
}

#[test]
fn a_gelatinous_cube_digests_its_victim_until_it_climbs_out() {
    let mut fight = against(soldier(), "Gelatinous Cube");
    assert_eq!(fight.act(FOE, "Engulf", HERO, [11]).took(HERO), 10.5);
    assert_eq!(fight.turn(HERO).struggles().d20([11]).took(HERO), 21.0);
    assert_eq!(fight.turn(HERO).struggles().d20([12]).took(HERO), 0.0);
    assert!(!fight.of(HERO).has(Restrained));
}

#[test]
fn a_shambling_mound_engulfs_only_after_two_hits() {
    for (second, is_engulfed) in [(2, false), (10, true)] {
        let mut fight = duel(soldier(), bundled("Shambling Mound"));
        assert_eq!(fight.act(FOE, "Multiattack", FOE, [10, second]).holds(HERO, "Engulfed"), is_engulfed);
    }
}

#[test]
fn a_rug_shares_its_damage_with_the_one_it_smothers() {
    let mut fight = battle([soldier(), soldier().zaps(14, Force)], [bundled("Rug of Smothering")]);
    fight.act(FOE, "Smother", HERO, [10]);
    assert_eq!(fight.pass(HERO).took(HERO), 10.0);
    assert_eq!((fight.act(ALLY, "Zap", FOE, []).took(FOE), fight.took(HERO)), (7.0, 7.0));
}

#[test]
fn a_salamanders_tail_hits_the_one_it_holds_and_no_other() {
    let mut fight = pair_against(soldier(), "Salamander");
    fight.act(FOE, "Tail", HERO, [10]);
    assert_eq!(fight.turn(FOE).cannot("Tail", ALLY).uses("Tail", HERO).d20([2, 2]).blow(), AttackResult::Hit);
}

#[test]
fn in_2024_a_remorhaz_swallows_what_it_has_just_bitten_as_a_bonus_action() {
    let mut fight = against_2024("Remorhaz");
    fight.turn(FOE).cannot("Swallow", HERO).uses("Bite", HERO).uses("Swallow", HERO).d20([10, 18]);
    assert!(fight.holds(HERO, "Swallowed") && !fight.of(HERO).has(Grappled));
    assert_eq!(fight.pass(HERO).took(HERO), 21.0);
}

#[test]
fn in_2024_a_stirge_drinks_as_its_own_turn_starts_and_stops_attacking() {
    let mut fight = against_2024("Stirge");
    assert_eq!(fight.act(FOE, "Proboscis", HERO, [15]).blow(), AttackResult::Hit);
    assert_eq!(fight.turn(FOE).cannot("Proboscis", HERO).play().took(HERO), 5.0);
}
