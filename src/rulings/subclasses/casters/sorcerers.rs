//! The sorcerers' origins and their Metamagic.

use super::*;

#[test]
fn wild_magic_surges_on_a_one_or_once_the_tides_are_spent() {
    let sorcerer = adept("Sorcerer 1", "Wild Magic", &["Magic Missile"]);
    let mut fight = duel(sorcerer, soldier()).wounded(HERO, 10.0);
    assert_eq!(fight.act(HERO, "Magic Missile", FOE, [2]).hp(HERO), 10.0);
    assert_eq!(fight.turn(HERO).uses("Magic Missile", FOE).rolls([d(20, [1]), d(100, [40])]).hp(HERO), 21.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).pool(HERO, "Tides of Chaos"), 0);
    let after = fight.turn(HERO).uses("Magic Missile", FOE).rolls([d(100, [52])]);
    assert_eq!((after.holds(HERO, "Spectral shield"), after.pool(HERO, "Tides of Chaos")), (true, 1));
}

#[test]
fn the_gods_favor_one_roll_between_rests() {
    let mut fight = duel(adept("Sorcerer 1", "Divine Soul", &[]), soldier()).always("Favored by the Gods");
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [5]), d(4, [2, 3])]).took(FOE), 7.5);
    assert_eq!(fight.act(HERO, "Sword", FOE, [5]).took(FOE), 0.0);
}

#[test]
fn a_storm_sorcerer_shocks_those_beside_it_and_slips_away() {
    let mut fight = duel(adept("Sorcerer 6", "Storm", &["Lightning Bolt"]), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    let after = fight.turn(HERO).uses("Lightning Bolt", FOE).uses("Tempestuous Magic", HERO).d20([2]);
    assert_eq!((after.took(FOE), after.of(HERO).is_engaged()), (31.0, false));
}

#[test]
fn strength_of_the_grave_succeeds_once() {
    let foe = soldier().zaps(10, DamageType::Fire);
    let mut fight = battle([adept("Sorcerer 1", "Shadow", &[]), soldier()], [foe]).wounded(HERO, 5.0);
    assert_eq!(fight.act(FOE, "Zap", HERO, [11]).hp(HERO), 1.0);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).hp(HERO), 0.0);
}

#[test]
fn psionic_sorcery_pays_in_points() {
    let mut fight = duel(adept("Sorcerer 7", "Aberrant Mind", &[]), soldier());
    let after = fight.act(HERO, "Black Tentacles", FOE, [20]);
    assert_eq!((after.pool(HERO, "Sorcery points"), after.slots(HERO, 4)), (3, 2));
}

#[test]
fn restore_balance_cancels_an_enemys_advantage() {
    let bold = serde_json::json!({"name": "Bold", "modifiers": [{"is": "attacks_with_advantage"}]});
    let mut fight = duel(adept("Sorcerer 1", "Clockwork Soul", &[]), soldier().can(bold));
    assert!(fight.act(FOE, "Sword", HERO, [2]).used("Restore Balance"));
}

#[test]
fn a_mantle_of_flame_burns_attackers() {
    let mut fight = duel(adept("Sorcerer 1", "Phoenix", &[]), soldier());
    fight.act(HERO, "Mantle of Flame", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(FOE), 4.0);
}

#[test]
fn a_dragon_ancestor_decides_the_element() {
    let dealt = |dragon| {
        let sorcerer = adept_with("Sorcerer 6", "Draconic", &[dragon], &["Fireball", "Lightning Bolt"]);
        let mut fight = duel(sorcerer, soldier());
        ["Fireball", "Lightning Bolt"].map(|spell| fight.act(HERO, spell, FOE, [2]).took(FOE))
    };
    assert_eq!(["Red Dragon", "Blue Dragon"].map(dealt), [[32.0, 28.0], [28.0, 32.0]]);
}

#[test]
fn a_heightened_spell_is_saved_against_with_disadvantage() {
    let sorcerer = adept_with("Sorcerer 3", "Draconic", &["Heightened Spell"], &["Hold Person"]);
    let mut fight = duel(sorcerer, soldier()).always("Heightened Spell");
    let after = fight.act(HERO, "Hold Person", FOE, [20, 2]);
    assert_eq!((after.of(FOE).has(Condition::Paralyzed), after.pool(HERO, "Sorcery points")), (true, 0));
}
