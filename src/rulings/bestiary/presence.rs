//! Gazes, auras, and the price of striking or killing a monster.

use super::*;
use crate::core::model::Condition::{Frightened, Invisible, Paralyzed, Petrified, Poisoned, Restrained, Stunned};
use crate::core::model::DamageType::{Fire, Force};
use crate::core::model::Line;
use crate::core::rules::d20::Edge;

fn before_a_medusa() -> Arena {
    pair_against(soldier(), "Medusa")
}

#[test]
fn a_medusa_petrifies_at_once_on_a_failure_by_five() {
    assert!(before_a_medusa().turn(HERO).d20([9]).of(HERO).has(Petrified));
    assert!(!before_a_medusa().turn(HERO).d20([10]).of(HERO).has(Petrified));
}

#[test]
fn a_second_save_at_the_end_of_the_next_turn_settles_petrification() {
    for (d20, is_stone) in [(13, true), (14, false)] {
        let mut fight = before_a_medusa();
        assert!(fight.turn(HERO).d20([13]).of(HERO).has(Restrained));
        fight.turn(ALLY).d20([14]);
        assert_eq!(fight.turn(HERO).d20([d20]).of(HERO).has(Petrified), is_stone);
        assert!(!fight.of(HERO).has(Restrained));
    }
}

#[test]
fn those_who_have_met_a_gaze_fight_with_averted_eyes() {
    let mut fight = duel(soldier(), bundled("Medusa"));
    assert_eq!(fight.act(HERO, "Sword", FOE, [14, 2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Shortsword", HERO, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_mummys_glare_paralyzes_on_a_failure_by_five() {
    for (d20, is_paralyzed) in [(7, false), (6, true)] {
        let mut fight = duel(soldier(), bundled("Mummy"));
        assert!(fight.act(FOE, "Dreadful Glare", HERO, [d20]).of(HERO).has(Frightened));
        assert_eq!(fight.of(HERO).has(Paralyzed), is_paralyzed);
    }
}

#[test]
fn a_save_against_one_mummys_glare_protects_from_all_but_a_lords() {
    let saved_against = |first, second| {
        let mut fight = battle([soldier()], [bundled(first), bundled(second)]);
        fight.act(FOE, "Dreadful Glare", HERO, [20]);
        fight
    };
    saved_against("Mummy", "Mummy").turn(OTHER_FOE).cannot("Dreadful Glare", HERO).play();
    saved_against("Mummy Lord", "Mummy").turn(OTHER_FOE).cannot("Dreadful Glare", HERO).play();
    let mut fight = saved_against("Mummy", "Mummy Lord");
    assert!(fight.act(OTHER_FOE, "Dreadful Glare", HERO, [14]).of(HERO).has(Frightened));
}

#[test]
fn a_stench_sickens_those_next_to_it_until_they_save_once() {
    let mut fight = duel(soldier(), bundled("Ghast"));
    fight.act(HERO, "Sword", FOE, [2]);
    assert!(fight.turn(HERO).d20([9]).of(HERO).has(Poisoned));
    assert!(!fight.turn(HERO).d20([10]).of(HERO).has(Poisoned));
    assert!(!fight.pass(HERO).used("Stench"));
}

#[test]
fn a_blow_does_not_land_on_one_whom_its_answer_has_killed() {
    let mut fight = duel(soldier().with("Retaliation"), bundled("Azer")).always("Retaliation").wounded(FOE, 1.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [15, 15]).took(FOE), 7.5);
}

#[test]
fn a_heated_body_burns_a_swordsman_and_not_an_archer() {
    assert_eq!(duel(soldier(), bundled("Azer")).act(HERO, "Sword", FOE, [15]).took(HERO), 5.5);
    assert_eq!(duel(soldier(), bundled("Azer")).act(HERO, "Bow", FOE, [15]).took(HERO), 0.0);
}

#[test]
fn a_balor_burns_those_next_to_it_as_its_turn_starts() {
    let mut fight = pair_against(soldier(), "Balor");
    fight.act(HERO, "Sword", FOE, [2]);
    assert_eq!((fight.pass(FOE).took(HERO), fight.took(ALLY)), (10.5, 0.0));
}

#[test]
fn a_death_burst_catches_those_next_to_the_mephit() {
    let mut fight = pair_against(soldier(), "Magma Mephit").wounded(FOE, 1.0);
    assert_eq!((fight.act(HERO, "Sword", FOE, [15, 10]).took(HERO), fight.took(ALLY)), (7.0, 0.0));
}

#[test]
fn a_balors_death_throes_catch_its_killer_from_afar() {
    let mut fight = duel(soldier().zaps(500, Force).line(Line::Middle), bundled("Balor"));
    assert_eq!(fight.act(HERO, "Zap", FOE, [19]).took(HERO), 70.0);
}

#[test]
fn an_imp_is_invisible_until_it_attacks_and_a_stalker_for_good() {
    for (monster, attack, stays) in [("Imp", "Sting", false), ("Invisible Stalker", "Slam", true)] {
        let mut fight = duel(soldier(), bundled(monster));
        assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Disadvantage);
        assert_eq!(fight.act(FOE, attack, HERO, [2, 2]).edge(), Edge::Advantage);
        assert_eq!(fight.of(FOE).has(Invisible), stays);
    }
}

#[test]
fn in_2024_a_basilisk_gazes_as_a_bonus_action_and_petrifies_on_a_second_failure() {
    for (second, is_stone) in [(12, false), (11, true)] {
        let mut fight = duel(soldier(), monster_2024("Basilisk"));
        fight.turn(FOE).uses("Bite", HERO).uses("Petrifying Gaze", HERO).d20([2, 11]);
        assert!(fight.of(HERO).has(Restrained));
        assert_eq!(fight.turn(HERO).d20([second]).of(HERO).has(Petrified), is_stone);
        assert!(!fight.of(HERO).has(Restrained));
    }
}

#[test]
fn in_2024_a_fire_aura_burns_as_its_owners_turn_ends() {
    let mut fight = against_2024("Azer Sentinel");
    assert_eq!(fight.act(HERO, "Sword", FOE, [15]).took(HERO), 0.0);
    assert_eq!((fight.pass(FOE).took(HERO), fight.took(ALLY)), (5.5, 0.0));
    assert!(fight.dealt(Fire));
}

#[test]
fn frightful_presence_outlasts_a_stunned_dragon() {
    let mut fight = battle([soldier(), soldier().curses(Stunned)], [bundled("Adult Red Dragon")]);
    fight.act(FOE, "Frightful Presence", HERO, [2, 19]);
    assert!(fight.act(ALLY, "Curse", FOE, [2]).of(HERO).has(Frightened));
}
