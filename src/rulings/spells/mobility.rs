//! Spells that hasten, teleport or push.

use super::tables::*;
use super::*;
use crate::core::model::Edition::Of2014;
use crate::core::model::{Line, Score};
use crate::core::rules::d20::AttackResult;

fn hasted(foe: Actor) -> Arena {
    let mut fight = battle([caster(&["Haste"]), soldier().attacks_twice().line(Line::Back)], [foe]);
    fight.act(HERO, "Haste", ALLY, []);
    fight
}

#[test]
fn pushes_and_whispers_take_an_enemy_out_of_melee() {
    for (spell, slot) in [("Gust", 0), ("Dissonant Whispers", 1), ("Gust of Wind", 2), ("Pulse Wave", 3)] {
        let apart = [14, 15].map(|d20| cast_in_melee(Of2014, spell, slot, FOE, &[d20]).of(FOE).engaged.is_empty());
        assert_eq!(apart, [true, false], "{spell}");
    }
    assert!(cast_in_melee(Of2014, "Thunder Step", 3, FOE, &[15]).of(HERO).engaged.is_empty());
}

#[test]
fn teleports_end_a_melee() {
    for (spell, who) in [("Far Step", HERO), ("Vortex Warp", ALLY), ("Scatter", ALLY)] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier()]);
        assert!(!fight.act(FOE, "Sword", who, [2]).of(who).engaged.is_empty());
        assert!(fight.act(HERO, spell, who, []).of(who).engaged.is_empty(), "{spell}");
    }
}

#[test]
fn haste_doubles_speed_and_adds_a_single_attack() {
    let mut fight = hasted(soldier());
    fight.turn(ALLY).uses("Twice", ALLY).uses("Haste", ALLY).cannot("Haste", ALLY).d20([10; 3]);
    assert_eq!(fight.took(FOE), 22.5);
}

#[test]
fn haste_adds_two_to_armor_and_helps_dexterity_saves() {
    let mut fight = hasted(soldier().traps(Score::Dex));
    assert_eq!([11, 12].map(|d20| fight.act(FOE, "Bow", ALLY, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [2, 15]).took(ALLY), 10.0);
}

#[test]
fn haste_costs_a_turn_however_it_ends() {
    let (mut broken, mut spent) = (hasted(soldier()), hasted(soldier()));
    broken.act(FOE, "Bow", HERO, [10, 9]);
    assert!(spent.pass_rounds(ALLY, 10).could_act(ALLY));
    for mut fight in [broken, spent] {
        assert_eq!([(); 2].map(|()| fight.pass(ALLY).could_act(ALLY)), [false, true]);
    }
}

#[test]
fn teleporting_leaves_melee_without_provoking() {
    for spell in ["Misty Step", "Dimension Door"] {
        let mut fight = duel(caster(&[spell]), soldier()).wounded(HERO, 50.0);
        assert!(!fight.act(FOE, "Sword", HERO, [2]).of(HERO).engaged.is_empty());
        assert!(fight.act(HERO, spell, HERO, []).of(HERO).engaged.is_empty(), "{spell}");
    }
}
