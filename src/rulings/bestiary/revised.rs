//! What is new in the monsters of 2024.

use super::*;
use crate::core::fight::Window;
use crate::core::model::Condition::{Grappled, Incapacitated, Paralyzed, Petrified, Poisoned, Prone, Restrained};
use crate::core::model::DamageType::{Cold, Fire, Slashing};
use crate::core::model::Size;
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::Life;

/// Without its bonus to initiative, which the arena's loaded die could not make up for.
fn revised(name: &str) -> Actor {
    bundled(&format!("{name} (2024)")).edit(|it| it.initiative = Some(0))
}

fn facing(name: &str) -> Arena {
    battle([soldier(), soldier()], [revised(name)])
}

#[test]
fn a_wolfs_bite_fells_without_a_save_unless_the_target_is_large() {
    for (size, falls) in [(Size::Medium, true), (Size::Large, false)] {
        let mut fight = duel(soldier().edit(|it| it.size = size), revised("Wolf"));
        assert_eq!(fight.act(FOE, "Bite", HERO, [15]).of(HERO).has(Prone), falls);
    }
}

#[test]
fn a_berserker_has_advantage_from_half_its_hit_points() {
    let mut fight = facing("Berserker").wounded(FOE, 34.0);
    assert_ne!(fight.act(FOE, "Greataxe", HERO, [10]).edge(), Edge::Advantage);
    let mut fight = facing("Berserker").wounded(FOE, 33.0);
    assert_eq!(fight.act(FOE, "Greataxe", HERO, [10, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_goblin_deals_a_die_more_with_advantage() {
    assert_eq!(facing("Goblin Warrior").act(FOE, "Shortbow", HERO, [15]).took(HERO), 5.5);
    let mut fight = duel(soldier(), revised("Goblin Warrior").curses(Restrained));
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(FOE, "Shortbow", HERO, [15, 2]).took(HERO), 8.0);
}

#[test]
fn a_basilisk_gazes_as_a_bonus_action_and_petrifies_on_a_second_failure() {
    for (second, is_stone) in [(12, false), (11, true)] {
        let mut fight = duel(soldier(), revised("Basilisk"));
        fight.turn(FOE).uses("Bite", HERO).uses("Petrifying Gaze", HERO).d20([2, 11]);
        assert!(fight.of(HERO).has(Restrained));
        assert_eq!(fight.turn(HERO).d20([second]).of(HERO).has(Petrified), is_stone);
        assert!(!fight.of(HERO).has(Restrained));
    }
}

#[test]
fn a_silver_dragons_breath_incapacitates_before_it_paralyzes_and_needs_no_recharge() {
    let mut fight = duel(soldier(), revised("Silver Dragon Wyrmling"));
    fight.act(FOE, "Paralyzing Breath", HERO, [12]);
    assert!(fight.of(HERO).has(Incapacitated) && !fight.of(HERO).has(Paralyzed));
    assert!(!fight.turn(HERO).d20([13]).of(HERO).has(Incapacitated));
    fight.act(FOE, "Paralyzing Breath", HERO, [12]);
    assert!(fight.turn(HERO).d20([12]).of(HERO).has(Paralyzed));
}

#[test]
fn a_legendary_action_that_cannot_be_repeated_comes_back_with_its_users_turn() {
    let mut fight = facing("Adult Brass Dragon");
    let scorch = |fight: &mut Arena| {
        fight.turn(HERO).by(FOE, Window::Legendary).uses("Scorching Sands", HERO).d20([2]).took(HERO)
    };
    assert_eq!(scorch(&mut fight), 27.0);
    fight.turn(ALLY).by(FOE, Window::Legendary).cannot("Scorching Sands", ALLY).uses("Pounce", FOE).d20([10]);
    assert_eq!(scorch(&mut fight), 27.0);
}

#[test]
fn a_remorhaz_swallows_what_it_has_just_bitten_as_a_bonus_action() {
    let mut fight = facing("Remorhaz");
    fight.turn(FOE).cannot("Swallow", HERO).uses("Bite", HERO).uses("Swallow", HERO).d20([10, 18]);
    assert!(fight.holds(HERO, "Swallowed") && !fight.of(HERO).has(Grappled));
    assert_eq!(fight.pass(HERO).took(HERO), 21.0);
}

#[test]
fn a_fire_aura_burns_as_its_owners_turn_ends() {
    let mut fight = facing("Azer Sentinel");
    assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(HERO), 0.0);
    assert_eq!((fight.pass(FOE).took(HERO), fight.took(ALLY)), (5.5, 0.0));
    assert!(fight.dealt(Fire));
}

#[test]
fn a_bloodied_troll_loses_a_limb_to_a_heavy_cut() {
    for (hp, damage, kind, is_severed) in
        [(60.0, 15, Slashing, true), (60.0, 14, Slashing, false), (60.0, 15, Cold, false), (94.0, 15, Slashing, false)]
    {
        let mut fight = duel(soldier().zaps(damage, kind), revised("Troll")).wounded(FOE, hp);
        fight.act(HERO, "Zap", FOE, []);
        assert_eq!((fight.of(PET).life == Life::Up, fight.holds(FOE, "Missing a limb")), (is_severed, is_severed));
    }
}

#[test]
fn a_pudding_splits_as_it_becomes_bloodied() {
    for (damage, left) in [(30, 38.0), (34, 17.0)] {
        let mut fight = duel(soldier().zaps(damage, Fire), revised("Black Pudding"));
        assert_eq!(fight.act(HERO, "Zap", FOE, []).hp(FOE), left);
    }
}

#[test]
fn a_gnoll_rampages_only_against_one_that_was_bloodied_already() {
    let mut fight = duel(soldier(), revised("Gnoll Warrior")).wounded(HERO, 101.0);
    fight.turn(FOE).uses("Rend", HERO).cannot("Rampage", FOE).d20([15]);
    assert_eq!(fight.turn(FOE).uses("Rend", HERO).uses("Rampage", FOE).d20([15, 15]).took(HERO), 11.0);
}

#[test]
fn a_goblin_boss_lets_an_ally_take_the_blow() {
    let mut fight = battle([soldier()], [revised("Goblin Boss"), soldier()]);
    assert_eq!((fight.act(HERO, "Sword", FOE, [15]).took(FOE), fight.took(OTHER_FOE)), (0.0, 7.0));
    assert_eq!(facing("Goblin Boss").act(HERO, "Sword", FOE, [15]).took(FOE), 7.5);
}

#[test]
fn a_pirate_captain_strikes_back_after_a_parry_and_not_after_a_plain_miss() {
    let mut fight = facing("Pirate Captain").always("Riposte");
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).took(HERO), 0.0);
    assert_eq!((fight.act(HERO, "Sword", FOE, [12, 10]).took(HERO), fight.took(FOE)), (13.0, 0.0));
}

#[test]
fn a_mummys_victim_crumbles_at_zero_hit_points() {
    assert_eq!(facing("Mummy").wounded(HERO, 20.0).act(FOE, "Rotting Fist", HERO, [15]).of(HERO).life, Life::Up);
    assert_eq!(facing("Mummy").wounded(HERO, 18.0).act(FOE, "Rotting Fist", HERO, [15]).of(HERO).life, Life::Dead);
}

#[test]
fn a_phase_spiders_victim_is_stable_but_paralyzed() {
    let mut fight = facing("Phase Spider").wounded(HERO, 15.0);
    let victim = fight.act(FOE, "Bite", HERO, [15]).of(HERO);
    assert!(victim.life == Life::Stable && victim.has(Poisoned) && victim.has(Paralyzed));
}

#[test]
fn a_stirge_drinks_as_its_own_turn_starts_and_stops_attacking() {
    let mut fight = facing("Stirge");
    assert_eq!(fight.act(FOE, "Proboscis", HERO, [15]).blow(), AttackResult::Hit);
    assert_eq!(fight.turn(FOE).cannot("Proboscis", HERO).play().took(HERO), 5.0);
}
