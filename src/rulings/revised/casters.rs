//! Bards, sorcerers, warlocks and wizards.

use super::*;
use crate::core::model::DamageType::Fire;
use crate::core::model::Score;
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn a_lore_bard_cuts_down_an_attack_and_mends_its_own() {
    let mut fight = facing(revised("Bard 14")).always("Cutting Words").always("Peerless Skill");
    assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(20, [12]), d(10, [6])]).blow(), AttackResult::Miss);
    assert_eq!(fight.turn(HERO).uses("Dagger", FOE).rolls([d(20, [2]), d(10, [8])]).blow(), AttackResult::Hit);
    assert_eq!(fight.pool(HERO, "Bardic Inspiration"), 3);
}

#[test]
fn innate_sorcery_gives_spell_attacks_advantage_and_makes_saves_harder() {
    let mut fight = facing(revised("Sorcerer 5")).never("Empowered Spell");
    assert_eq!(
        fight.turn(HERO).uses("Innate Sorcery", HERO).uses("Fire Bolt", FOE).d20([2, 2]).edge(),
        Edge::Advantage
    );
    assert_eq!([15, 16].map(|d20| fight.act(HERO, "Fireball", FOE, [d20]).took(FOE)), [28.0, 14.0]);
}

#[test]
fn metamagic_spends_the_font_of_magic() {
    let sorcerer = |option| choosing("Sorcerer 5", option);
    let mut fight = facing(sorcerer("Heightened Spell")).always("Heightened Spell");
    assert_eq!((fight.act(HERO, "Fireball", FOE, [19, 2]).took(FOE), fight.pool(HERO, "Sorcery Points")), (28.0, 3));
    let mut fight = facing(sorcerer("Seeking Spell")).always("Seeking Spell");
    assert_eq!((fight.act(HERO, "Fire Bolt", FOE, [2, 15]).took(FOE), fight.pool(HERO, "Sorcery Points")), (11.0, 4));
    assert_eq!(facing(soldier().edition(Edition::Of2024).with("Font of Magic")).pool(HERO, "Sorcery Points"), 5);
}

#[test]
fn elemental_affinity_adds_charisma_to_its_element_and_resists_it() {
    let mut fight = against(revised("Sorcerer 6"), [soldier().zaps(20, Fire)]).never("Empowered Spell");
    let dealt =
        [("Fireball", 2), ("Fire Bolt", 15), ("Shatter", 2)].map(|(it, d20)| fight.act(HERO, it, FOE, [d20]).took(FOE));
    assert_eq!((dealt, fight.act(FOE, "Zap", HERO, []).took(HERO)), ([32.0, 15.0, 13.5], 10.0));
}

#[test]
fn a_stock_warlock_blasts_with_its_charisma_and_begins_with_false_life() {
    let mut fight = facing(revised("Warlock 2"));
    assert_eq!((fight.of(HERO).temp_hp, fight.act(HERO, "Eldritch Blast", FOE, [10]).took(FOE)), (12.0, 8.5));
}

#[test]
fn a_pact_blade_strikes_twice_with_charisma() {
    let hero = revised_with("Warlock 5", |recipe| {
        recipe.options = vec!["Pact of the Blade".into(), "Thirsting Blade".into()];
        recipe.weapon.item = Pick::Named("Greatsword".into());
    });
    assert_eq!(surrounded(hero).act(HERO, "Extra Attack", HERO, [8, 8]).took(FOE), 22.0);
}

#[test]
fn a_fiend_patron_rewards_a_kill_and_hurls_those_who_fail() {
    let mut fight = against(revised("Warlock 14"), [soldier().hp(1), soldier()]).never("Repelling Blast");
    let rolls = [15, 15, 2];
    let after = fight.turn(HERO).uses("Eldritch Blast", FOE).d20(rolls);
    assert_eq!((after.of(HERO).temp_hp, after.save().0, after.took(OTHER_FOE)), (19.0, Score::Cha, 10.5 + 44.0));
}

#[test]
fn an_evokers_cantrip_hurts_on_a_miss_and_its_evocations_add_intelligence() {
    let mut fight = facing(revised("Wizard 10"));
    let dealt = [("Fire Bolt", 2), ("Fire Bolt", 15), ("Fireball", 2)]
        .map(|(it, d20)| fight.act(HERO, it, FOE, [d20]).took(FOE));
    assert_eq!(dealt, [5.0, 16.0, 33.0]);
}

#[test]
fn spell_mastery_needs_no_slot() {
    let mut fight = facing(revised("Wizard 18").edit(|it| it.casting.slots = [0; 9]));
    assert!(fight.act(HERO, "Magic Missile", FOE, []).took(FOE) >= 10.5);
}
