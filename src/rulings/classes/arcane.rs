//! Sorcerers, warlocks and wizards.

use super::*;
use crate::core::model::Condition::Frightened;
use crate::core::model::CreatureType::{Fiend, Humanoid};

const SPELLS: [&str; 5] = ["Fire Bolt", "Scorching Ray", "Fireball", "Lightning Bolt", "Blight"];

#[test]
fn elemental_affinity_adds_charisma_once_to_a_fire_spell() {
    let mut fight = duel(caster(&SPELLS).with("Elemental Affinity").score(Score::Cha, 18), soldier());
    assert_eq!(fight.act(HERO, "Fireball", FOE, [2]).took(FOE), 32.0);
    assert_eq!(fight.act(HERO, "Scorching Ray", FOE, [10, 10, 10]).took(FOE), 25.0);
    assert_eq!(fight.act(HERO, "Lightning Bolt", FOE, [2]).took(FOE), 28.0);
}

#[test]
fn empowered_evocation_adds_intelligence_to_evocations_only() {
    let mut fight = duel(caster(&SPELLS).with("Empowered Evocation").score(Score::Int, 20), soldier());
    assert_eq!(fight.act(HERO, "Lightning Bolt", FOE, [2]).took(FOE), 33.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [10]).took(FOE), 16.0);
    assert_eq!(fight.act(HERO, "Blight", FOE, [2]).took(FOE), 36.0);
}

#[test]
fn overchannel_waits_for_a_great_spell_and_comes_once() {
    let mut fight = duel(caster(&SPELLS).with("Overchannel"), soldier());
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [10]).took(FOE), 11.0);
    assert_eq!([2, 2].map(|d20| fight.act(HERO, "Fireball", FOE, [d20]).took(FOE)), [47.6, 28.0]);
}

#[test]
fn draconic_presence_frightens_for_five_points() {
    let mut fight = duel(caster(&[]).with("Draconic Presence"), soldier());
    let after = fight.act(HERO, "Draconic Presence", FOE, [14]);
    assert_eq!((after.of(FOE).has(Frightened), after.pool(HERO, "Sorcery points")), (true, 0));
}

#[test]
fn dark_ones_blessing_comes_with_a_kill() {
    let warlock = soldier().with("Dark One's Blessing").score(Score::Cha, 16);
    let mut fight = battle([warlock], [soldier().hp(10), soldier()]);
    assert_eq!([10, 10].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).of(HERO).temp_hp), [0.0, 8.0]);
}

#[test]
fn dark_ones_own_luck_adds_a_d10_to_one_save() {
    let mut fight =
        duel(soldier().with("Dark One's Own Luck"), soldier().traps(Score::Wis)).always("Dark One's Own Luck");
    assert_eq!(fight.turn(FOE).uses("Trap", HERO).rolls([d(20, [10]), d(10, [5])]).took(HERO), 10.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, [10]).took(HERO), 20.0);
}

#[test]
fn hurl_through_hell_takes_a_creature_away_and_spares_a_fiend_the_pain() {
    let dealt = |kind| {
        let mut fight = battle([soldier().with("Hurl Through Hell")], [soldier().kind(kind), soldier()]);
        let dealt = fight.act(HERO, "Bow", FOE, [10]).took(FOE);
        assert!(!fight.pass(FOE).could_act(FOE));
        fight.turn(HERO).cannot("Bow", FOE).play();
        assert!(fight.pass(FOE).could_act(FOE));
        dealt
    };
    assert_eq!([Humanoid, Fiend].map(dealt), [61.5, 6.5]);
}

#[test]
fn lifedrinker_adds_charisma_that_a_critical_hit_leaves_alone() {
    let mut fight = duel(soldier().with("Lifedrinker").score(Score::Cha, 20), soldier());
    assert_eq!([10, 20].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).took(FOE)), [12.5, 17.0]);
}
