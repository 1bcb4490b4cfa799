//! Sorcerers, warlocks and wizards.

use super::*;
use crate::core::model::Condition::Frightened;
use crate::core::model::CreatureType::{Fiend, Humanoid};
use crate::core::model::DamageType::Fire;
use crate::core::model::Score;
use crate::core::rules::d20::Edge;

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
fn empowered_evocation_strengthens_one_dart_and_not_each() {
    let mut fight = duel(caster(&["Magic Missile"]).with("Empowered Evocation").score(Score::Int, 20), soldier());
    assert_eq!(fight.act(HERO, "Magic Missile", FOE, []).took(FOE), 3.0 * 3.5 + 5.0);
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
fn in_2024_innate_sorcery_gives_spell_attacks_advantage_and_makes_saves_harder() {
    let mut fight = duel_2024(hero_2024("Sorcerer 5")).never("Empowered Spell");
    assert_eq!(
        fight.turn(HERO).uses("Innate Sorcery", HERO).uses("Fire Bolt", FOE).d20([2, 2]).edge(),
        Edge::Advantage
    );
    assert_eq!([15, 16].map(|d20| fight.act(HERO, "Fireball", FOE, [d20]).took(FOE)), [28.0, 14.0]);
}

#[test]
fn in_2024_metamagic_spends_the_font_of_magic() {
    let sorcerer = |option| hero_2024_choosing("Sorcerer 5", option);
    let mut fight = duel_2024(sorcerer("Heightened Spell")).always("Heightened Spell");
    assert_eq!((fight.act(HERO, "Fireball", FOE, [19, 2]).took(FOE), fight.pool(HERO, "Sorcery Points")), (28.0, 3));
    let mut fight = duel_2024(sorcerer("Seeking Spell")).always("Seeking Spell");
    assert_eq!((fight.act(HERO, "Fire Bolt", FOE, [2, 15]).took(FOE), fight.pool(HERO, "Sorcery Points")), (11.0, 4));
    assert_eq!(duel_2024(soldier().edition(Edition::Of2024).with("Font of Magic")).pool(HERO, "Sorcery Points"), 5);
}

#[test]
fn in_2024_elemental_affinity_adds_charisma_to_its_element_and_resists_it() {
    let mut fight = battle_2024(hero_2024("Sorcerer 6"), [soldier().zaps(20, Fire)]).never("Empowered Spell");
    let dealt =
        [("Fireball", 2), ("Fire Bolt", 15), ("Shatter", 2)].map(|(it, d20)| fight.act(HERO, it, FOE, [d20]).took(FOE));
    assert_eq!((dealt, fight.act(FOE, "Zap", HERO, []).took(HERO)), ([32.0, 15.0, 13.5], 10.0));
}

#[test]
fn in_2024_a_stock_warlock_blasts_with_its_charisma_and_begins_with_false_life() {
    let mut fight = duel_2024(hero_2024("Warlock 2"));
    assert_eq!((fight.of(HERO).temp_hp, fight.act(HERO, "Eldritch Blast", FOE, [10]).took(FOE)), (12.0, 8.5));
}

#[test]
fn in_2024_a_pact_blade_strikes_twice_with_charisma() {
    let hero = hero_2024_with("Warlock 5", |recipe| {
        recipe.options = vec!["Pact of the Blade".into(), "Thirsting Blade".into()];
        recipe.weapon.item = Pick::Named("Greatsword".into());
    });
    assert_eq!(surrounded_2024(hero).act(HERO, "Extra Attack", HERO, [8, 8]).took(FOE), 22.0);
}

#[test]
fn in_2024_a_fiend_patron_rewards_a_kill_and_hurls_those_who_fail() {
    let mut fight = battle_2024(hero_2024("Warlock 14"), [soldier().hp(1), soldier()]).never("Repelling Blast");
    let rolls = [15, 15, 2];
    let after = fight.turn(HERO).uses("Eldritch Blast", FOE).d20(rolls);
    assert_eq!((after.of(HERO).temp_hp, after.save().0, after.took(OTHER_FOE)), (19.0, Score::Cha, 10.5 + 44.0));
}

#[test]
fn in_2024_an_evokers_cantrip_hurts_on_a_miss_and_its_evocations_add_intelligence() {
    let mut fight = duel_2024(hero_2024("Wizard 10"));
    let dealt = [("Fire Bolt", 2), ("Fire Bolt", 15), ("Fireball", 2)]
        .map(|(it, d20)| fight.act(HERO, it, FOE, [d20]).took(FOE));
    assert_eq!(dealt, [5.0, 16.0, 33.0]);
}

#[test]
fn in_2024_spell_mastery_needs_no_slot() {
    let mut fight = duel_2024(hero_2024("Wizard 18").edit(|it| it.casting.slots = [0; 9]));
    assert!(fight.act(HERO, "Magic Missile", FOE, []).took(FOE) >= 10.5);
}

#[test]
fn lifedrinker_adds_charisma_that_a_critical_hit_leaves_alone() {
    let mut fight = duel(soldier().with("Lifedrinker").score(Score::Cha, 20), soldier());
    assert_eq!([10, 20].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).took(FOE)), [12.5, 17.0]);
}
