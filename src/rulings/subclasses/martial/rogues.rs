//! At level 3, a shortbow hits a soldier on a 10, for 6.5, and Sneak Attack adds 7.

use super::*;
use crate::core::model::DamageType::{Fire, Psychic};
use crate::core::model::Line;
use crate::core::rules::dying::Life;

#[test]
fn an_assassin_strikes_the_surprised_critically() {
    let mut fight = duel(of("Rogue 3", "Assassin"), soldier().surprised());
    assert_eq!(fight.act(HERO, "Shortbow", FOE, [2, 10]).took(FOE), 24.0);
}

#[test]
fn a_tricksters_spell_is_harder_to_resist_from_hiding() {
    let mut fight = duel(of("Rogue 9", "Arcane Trickster"), soldier());
    assert_eq!([1, 2].map(|level| fight.slots(HERO, level)), [4, 2]);
    let after = fight.turn(HERO).uses("Hide", HERO).uses("Hideous Laughter", FOE).d20([10, 20, 2]);
    assert!(after.of(HERO).concentrating_on.is_some());
}

#[test]
fn a_swashbuckler_needs_no_opening_in_a_duel() {
    let mut fight = battle([of("Rogue 3", "Swashbuckler")], [soldier(), soldier()]);
    assert_eq!(fight.act(HERO, "Rapier", FOE, [10]).took(FOE), 14.5);
    fight.act(OTHER_FOE, "Sword", HERO, [2]);
    assert_eq!(fight.act(HERO, "Rapier", FOE, [10]).took(FOE), 7.5);
}

#[test]
fn an_inquisitive_needs_no_opening_once_it_has_read_its_foe() {
    let mut fight = duel(of("Rogue 3", "Inquisitive"), soldier());
    assert_eq!(fight.act(HERO, "Shortbow", FOE, [2, 10]).took(FOE), 6.5);
    assert_eq!(fight.act(HERO, "Shortbow", FOE, [15, 10]).took(FOE), 13.5);
    assert_eq!(fight.act(HERO, "Shortbow", FOE, [10]).took(FOE), 13.5);
}

#[test]
fn an_eye_for_detail_finds_the_hidden() {
    let lurker = soldier().with("Cunning Action").line(Line::Back);
    let mut fight = battle([of("Rogue 3", "Inquisitive")], [lurker, soldier()]);
    assert!(fight.act(FOE, "Hide", FOE, [20]).holds(FOE, "hidden"));
    assert!(!fight.act(HERO, "Eye for Detail", FOE, [15]).holds(FOE, "hidden"));
}

#[test]
fn a_scout_is_gone_when_its_attacker_ends_its_turn() {
    let mut fight = duel(of("Rogue 3", "Scout"), soldier());
    assert!(!fight.act(FOE, "Sword", HERO, [2]).of(HERO).is_engaged());
}

#[test]
fn a_mastermind_helps_and_still_attacks() {
    let mut fight = battle([of("Rogue 3", "Mastermind"), soldier()], [soldier()]);
    fight.turn(HERO).uses("Master of Tactics", ALLY).uses("Shortbow", FOE).d20([2]);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_phantoms_wail_strikes_a_second_foe() {
    let mut fight = battle([soldier(), of("Rogue 3", "Phantom")], [soldier(), soldier()]);
    fight.act(HERO, "Sword", FOE, [2]);
    let after = fight.act(ALLY, "Shortbow", FOE, [10]);
    assert_eq!([FOE, OTHER_FOE].map(|foe| after.took(foe)), [13.5, 3.5]);
}

#[test]
fn a_second_psychic_blade_is_smaller() {
    let mut fight = duel(of("Rogue 3", "Soulknife"), soldier());
    let after = fight.turn(HERO).uses("Psychic Blades", FOE).uses("Psychic Blades", FOE).d20([10, 10]);
    assert_eq!((after.took(FOE), after.dealt(Psychic)), (12.0, true));
}

#[test]
fn a_thief_binds_a_wound_and_still_attacks() {
    let mut fight = battle([of("Rogue 3", "Thief"), soldier()], [soldier().zaps(5, Fire)]).wounded(ALLY, 1.0);
    fight.act(FOE, "Zap", ALLY, []);
    assert_eq!(fight.turn(HERO).uses("Fast Hands", ALLY).uses("Shortbow", FOE).d20([2]).of(ALLY).life, Life::Stable);
}
