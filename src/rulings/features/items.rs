//! Magic items, in both editions.

use crate::core::model::Condition::Prone;
use crate::core::model::DamageType::{Fire, Force, Radiant};
use crate::core::model::{CreatureType, Edition, EntryKind, Pick, Score, Word};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::library::bundled_content;
use crate::rulings::arena::*;

/// A hero with no fighting style, and no origin feat that changes a roll.
fn carrying(classes: &str, items: &[&str]) -> Actor {
    hero(classes, |recipe| {
        recipe.items = items.iter().map(|&name| name.into()).collect();
        recipe.styles = vec![Pick::Nothing];
        if classes.ends_with("(2024)") {
            (recipe.ancestry, recipe.feats) = (Some("Dwarf".into()), vec!["Skilled".into()]);
        }
    })
}

/// In either edition its modifier is +3, and it hits a soldier on a 10.
fn fighter(item: &str) -> Actor {
    carrying("Fighter 2", &[item])
}

fn ac(hero: Actor) -> i16 {
    duel(hero, soldier()).of(HERO).standing.ac
}

#[test]
fn a_cloak_and_a_ring_of_protection_add_up() {
    let hero = || carrying("Fighter 2", &["Cloak of Protection", "Ring of Protection"]);
    assert_eq!(ac(hero()), ac(carrying("Fighter 2", &[])) + 2);
    let took = |d20| duel(hero(), soldier().traps(Score::Int)).act(FOE, "Trap", HERO, [d20]).took(HERO);
    assert_eq!([12, 13].map(took), [20.0, 10.0]);
}

#[test]
fn bracers_of_defense_work_only_without_armor() {
    let gain = |classes| ac(carrying(classes, &["Bracers of Defense"])) - ac(carrying(classes, &[]));
    assert_eq!(["Monk 2", "Fighter 2"].map(gain), [2, 0]);
}

#[test]
fn a_score_that_an_item_sets_counts_for_attacks_and_hit_points() {
    let dealt = |item| duel(fighter(item), soldier()).act(HERO, "Greatsword", FOE, [15]).took(FOE);
    assert_eq!(["Gauntlets of Ogre Power", "Belt of Giant Strength (Fire)"].map(dealt), [11.0, 14.0]);
    assert_eq!(duel(fighter("Amulet of Health"), soldier()).hp(HERO), 10.0 + 6.0 + 2.0 * 4.0);
}

#[test]
fn a_sun_blade_is_radiant_and_burns_the_undead() {
    let dealt = |kind| {
        let mut fight = duel(fighter("Sun Blade"), soldier().kind(kind));
        let after = fight.act(HERO, "Sun Blade", FOE, [8]);
        (after.took(FOE), after.dealt(Radiant))
    };
    assert_eq!([CreatureType::Humanoid, CreatureType::Undead].map(dealt), [(9.5, true), (14.0, true)]);
}

#[test]
fn a_giant_slayer_hurts_and_topples_only_giants() {
    let mut fight = duel(fighter("Giant Slayer"), soldier().kind(CreatureType::Giant));
    let after = fight.act(HERO, "Giant Slayer", FOE, [9, 14]);
    assert_eq!((after.took(FOE), after.of(FOE).has(Prone)), (11.0 + 7.0, true));
    assert_eq!(duel(fighter("Giant Slayer"), soldier()).act(HERO, "Giant Slayer", FOE, [9]).took(FOE), 11.0);
}

#[test]
fn a_vicious_weapon_needs_a_twenty_only_in_2014() {
    let dealt = |classes| {
        let mut fight = duel(carrying(classes, &["Vicious Weapon"]), soldier());
        [10, 20].map(|d20| fight.act(HERO, "Vicious Weapon", FOE, [d20]).took(FOE))
    };
    assert_eq!(["Fighter 2", "Fighter 2 (2024)"].map(dealt), [[10.0, 17.0 + 7.0], [17.0, 17.0 + 14.0]]);
}

#[test]
fn a_vorpal_sword_beheads_on_a_twenty_unless_there_is_no_head() {
    let left = |kind| duel(fighter("Vorpal Sword"), soldier().kind(kind)).act(HERO, "Vorpal Sword", FOE, [20]).hp(FOE);
    assert_eq!([CreatureType::Humanoid, CreatureType::Ooze].map(left), [0.0, 200.0 - 20.0 - 27.0]);
}

#[test]
fn a_cloak_of_displacement_fails_for_a_round_after_damage() {
    let mut fight = duel(fighter("Cloak of Displacement"), soldier().attacks_twice());
    assert_eq!(fight.act(FOE, "Twice", FOE, [19, 19, 2]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 19]).edge(), Edge::Disadvantage);
}

#[test]
fn a_wand_casts_at_its_own_dc_and_spends_a_charge_a_level() {
    let mut fight = duel(fighter("Wand of Fireballs"), soldier());
    let after = fight.turn(HERO).uses("Fireball", FOE).slot(5).d20([14]);
    assert_eq!((after.save(), after.took(FOE), after.pool(HERO, "Wand of Fireballs")), ((Score::Dex, 15), 35.0, 4));
    fight.turn(HERO).cannot("Fireball", FOE).slot(7).play();
}

#[test]
fn a_staff_of_fire_casts_at_its_bearers_dc_and_wards_off_fire() {
    let mut fight = duel(carrying("Wizard 1", &["Staff of Fire"]), soldier().zaps(4, Fire));
    let after = fight.act(HERO, "Fireball", FOE, [2]);
    assert_eq!((after.save(), after.pool(HERO, "Staff of Fire")), ((Score::Dex, 13), 7));
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 2.0);
}

#[test]
fn a_scroll_is_read_once() {
    let mut fight = duel(fighter("Spell Scroll (Magic Missile)"), soldier());
    assert!(fight.act(HERO, "Magic Missile", FOE, []).dealt(Force));
    fight.turn(HERO).cannot("Magic Missile", FOE).play();
}

#[test]
fn a_potion_leaves_the_action_free_only_by_the_2024_rules() {
    let name = "Potion of Greater Healing";
    for &edition in Edition::ALL {
        let fight = Arena::staged(|it| it.rules.edition = edition, [fighter(name)], [soldier()]);
        let mut fight = fight.begin().wounded(HERO, 1.0);
        let drunk = fight.turn(HERO).uses(name, HERO);
        let after = match edition {
            Edition::Of2014 => drunk.cannot("Greatsword", FOE).play(),
            Edition::Of2024 => drunk.uses("Greatsword", FOE).d20([2]),
        };
        assert_eq!(after.hp(HERO), 15.0);
    }
}

#[test]
fn every_item_can_be_taken_into_a_fight() {
    for (edition, classes) in [(Edition::Of2014, "Cleric 1"), (Edition::Of2024, "Cleric 1 (2024)")] {
        for item in bundled_content().on_offer(edition).perks(EntryKind::Item) {
            let fight = Arena::staged(|_| {}, [carrying(classes, &[&item.name])], [soldier()]);
            assert!(fight.hp(HERO) > 0.0, "{}", item.name);
        }
    }
}
