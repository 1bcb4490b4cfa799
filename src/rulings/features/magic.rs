//! The features of bards, clerics, sorcerers and warlocks.

use crate::core::model::DamageType::Fire;
use crate::core::model::{CreatureType, Edition, Score};
use crate::core::rules::d20::AttackResult;
use crate::core::rules::dying::Life;
use crate::rulings::arena::*;

fn inspired(bard: Actor, foe: Actor) -> Arena {
    let mut fight = battle([bard, soldier()], [foe]);
    fight.act(HERO, "Bardic Inspiration", ALLY, []);
    fight.always("Inspiration die")
}

fn undead(level: u8) -> Actor {
    soldier().kind(CreatureType::Undead).level(level)
}

#[test]
fn agonizing_blast_adds_charisma_to_each_beam_and_to_nothing_else() {
    let warlock = caster(&["Eldritch Blast", "Fire Bolt"]).with("Agonizing Blast").score(Score::Cha, 18);
    let mut fight = duel(warlock, soldier());
    assert_eq!(fight.act(HERO, "Eldritch Blast", FOE, [8, 20]).took(FOE), 9.5 + 15.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [8]).took(FOE), 11.0);
}

#[test]
fn bardic_inspiration_turns_one_miss_with_a_die_that_grows() {
    for (level, sides) in [(4, 6), (5, 8), (10, 10), (15, 12), (20, 12)] {
        let mut fight = inspired(soldier().with("Bardic Inspiration").level(level), soldier());
        assert_eq!(fight.turn(ALLY).uses("Sword", FOE).rolls([d(20, [7]), d(sides, [3])]).blow(), AttackResult::Hit);
        assert_eq!(fight.act(ALLY, "Sword", FOE, [7]).blow(), AttackResult::Miss);
    }
}

#[test]
fn bardic_inspiration_turns_a_save_but_not_a_natural_one_to_hit() {
    let mut fight = inspired(soldier().with("Bardic Inspiration"), soldier().traps(Score::Wis));
    assert_eq!(fight.act(ALLY, "Sword", FOE, [1]).blow(), AttackResult::Miss);
    assert_eq!(fight.turn(FOE).uses("Trap", ALLY).rolls([d(20, [12]), d(8, [3])]).took(ALLY), 10.0);
}

#[test]
fn bardic_inspiration_is_for_others_as_often_as_charisma_allows() {
    let mut fight = inspired(soldier().with("Bardic Inspiration").score(Score::Cha, 14), soldier());
    fight.turn(HERO).cannot("Bardic Inspiration", HERO).uses("Bardic Inspiration", ALLY).play();
    fight.turn(HERO).cannot("Bardic Inspiration", ALLY).play();
}

#[test]
fn combat_inspiration_spends_the_die_on_damage_or_on_armor() {
    let valiant = || inspired(soldier().with("Combat Inspiration"), soldier()).always("Combat Inspiration");
    let mut fight = valiant();
    assert_eq!([(); 2].map(|()| fight.act(ALLY, "Sword", FOE, [10]).took(FOE)), [12.0, 7.5]);
    let mut fight = valiant();
    assert_eq!(fight.turn(FOE).uses("Sword", ALLY).rolls([d(20, [12]), d(8, [3])]).blow(), AttackResult::Miss);
    assert!(!fight.of(ALLY).reaction && !fight.holds(ALLY, "Inspired"));
}

#[test]
fn cutting_words_spend_a_reaction_and_an_inspiration_on_an_attack() {
    let bard = soldier().with("Cutting Words").score(Score::Cha, 14);
    let mut fight = battle([bard, soldier()], [soldier(), soldier()]).always("Cutting Words");
    for who in [HERO, ALLY] {
        assert_eq!(fight.turn(FOE).uses("Sword", who).rolls([d(20, [12]), d(8, [3])]).blow(), AttackResult::Miss);
        assert_eq!(fight.act(OTHER_FOE, "Sword", who, [10]).blow(), AttackResult::Hit);
    }
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).blow(), AttackResult::Hit);
}

#[test]
fn font_of_magic_has_a_point_for_each_level() {
    assert_eq!(duel(soldier().with("Font of Magic").level(7), soldier()).pool(HERO, "Sorcery points"), 7);
}

#[test]
fn an_empowered_spell_costs_a_point_and_only_damage_qualifies() {
    let mut fight =
        duel(caster(&["Fireball", "False Life"]).with("Empowered Spell"), soldier()).always("Empowered Spell");
    assert_eq!(fight.act(HERO, "Fireball", FOE, [2]).took(FOE), 32.2);
    assert_eq!(fight.act(HERO, "False Life", HERO, []).pool(HERO, "Sorcery points"), 4);
}

#[test]
fn a_quickened_spell_costs_two_points_and_counts_as_a_bonus_action_spell() {
    let mut fight = duel(caster(&["Fireball", "Fire Bolt"]).with("Quickened Spell"), soldier());
    fight
        .turn(HERO)
        .uses("Fireball", FOE)
        .variant("Quickened Spell")
        .cannot("Fireball", FOE)
        .uses("Fire Bolt", FOE)
        .d20([2, 8]);
    assert_eq!((fight.took(FOE), fight.pool(HERO, "Sorcery points")), (28.0 + 11.0, 3));
    fight.turn(HERO).uses("Fireball", FOE).cannot("Fire Bolt", FOE).variant("Quickened Spell").d20([2]);
}

#[test]
fn a_twinned_spell_costs_its_level_or_one_for_a_cantrip() {
    let mut fight = battle([caster(&["Fire Bolt", "Guiding Bolt"]).with("Twinned Spell")], [soldier(), soldier()]);
    fight.turn(HERO).uses("Fire Bolt", FOE).variant("Twinned Spell").d20([8, 8]);
    assert_eq!((fight.took(FOE), fight.took(OTHER_FOE), fight.pool(HERO, "Sorcery points")), (11.0, 11.0, 4));
    fight.turn(HERO).uses("Guiding Bolt", FOE).slot(3).variant("Twinned Spell").d20([2, 2]);
    assert_eq!((fight.pool(HERO, "Sorcery points"), fight.slots(HERO, 3)), (1, 1));
}

#[test]
fn a_spell_that_can_reach_several_creatures_cannot_be_twinned() {
    for spell in ["Fireball", "Magic Missile", "Scorching Ray", "Eldritch Blast"] {
        let mut fight = battle([caster(&[spell]).with("Twinned Spell")], [soldier(), soldier()]);
        fight.turn(HERO).cannot(spell, FOE).variant("Twinned Spell").play();
    }
}

#[test]
fn in_2024_twinning_adds_the_target_of_a_higher_slot_for_one_point() {
    let sorcerer =
        || caster(&["Hold Person", "Fire Bolt", "Scorching Ray"]).edition(Edition::Of2024).with("Twinned Spell");
    let mut fight = battle([sorcerer()], [soldier(), soldier(), soldier()]);
    fight.turn(HERO).uses("Hold Person", FOE).slot(3).variant("Twinned Spell").d20([2, 2, 2]);
    assert_eq!(fight.pool(HERO, "Sorcery Points"), 4);
    for spell in ["Fire Bolt", "Scorching Ray"] {
        battle([sorcerer()], [soldier(), soldier()]).turn(HERO).cannot(spell, FOE).variant("Twinned Spell").play();
    }
}

#[test]
fn turn_undead_idles_the_undead_until_they_are_hurt() {
    let mut fight = battle([caster(&[]).with("Turn Undead").zaps(1, Fire)], [undead(1), soldier()]);
    assert_eq!(fight.act(HERO, "Turn Undead", FOE, [14]).save(), (Score::Wis, 15));
    assert!(!fight.pass(FOE).could_act(FOE));
    fight.turn(HERO).cannot("Turn Undead", FOE).uses("Zap", FOE).play();
    assert!(fight.pass(FOE).could_act(FOE));
}

#[test]
fn hold_person_at_its_own_level_can_be_twinned() {
    let mut fight = battle([caster(&["Hold Person"]).with("Twinned Spell")], [soldier(), soldier()]);
    fight.turn(HERO).uses("Hold Person", FOE).slot(2).variant("Twinned Spell").d20([2, 2]);
}

#[test]
fn a_spiritual_weapon_cannot_be_twinned() {
    let mut fight = battle([caster(&["Spiritual Weapon"]).with("Twinned Spell")], [soldier(), soldier()]);
    fight.turn(HERO).cannot("Spiritual Weapon", FOE).variant("Twinned Spell").play();
}

#[test]
fn a_twinned_hex_curses_both_targets() {
    let mut fight = battle([caster(&["Hex"]).with("Twinned Spell")], [soldier(), soldier()]);
    assert_eq!(fight.turn(HERO).uses("Hex", FOE).variant("Twinned Spell").uses("Bow", FOE).d20([10]).took(FOE), 10.0);
}

#[test]
fn turn_undead_destroys_the_weak_and_holds_the_rest_for_a_minute() {
    let mut fight = battle([caster(&[]).with("Turn Undead").number("destroy_cr", "1")], [undead(1), undead(2)]);
    assert_eq!(fight.act(HERO, "Turn Undead", FOE, [2, 2]).of(FOE).life, Life::Dead);
    assert!(fight.pass_rounds(HERO, 9).holds(OTHER_FOE, "Turned"));
    assert!(!fight.pass(HERO).holds(OTHER_FOE, "Turned"));
}
