//! The druids' circles.

use super::*;

#[test]
fn a_moon_druid_takes_greater_forms_as_a_bonus_action() {
    let shaped = |druid| {
        let mut fight = duel(adept(druid, "Moon", &["Fire Bolt"]), soldier());
        fight.turn(HERO).uses("Fire Bolt", FOE).uses("Wild Shape", HERO).d20([15]).hp(HERO)
    };
    let druids = ["Druid 2", "Druid 6", "Druid 9", "Druid 18", "Druid 9 (2024)"];
    assert_eq!(druids.map(shaped), [34.0, 42.0, 52.0, 126.0, 52.0]);
}

#[test]
fn an_elemental_takes_both_uses_of_wild_shape() {
    let mut fight = duel(adept("Druid 10", "Moon", &[]), soldier());
    let after = fight.act(HERO, "Elemental Wild Shape", HERO, []);
    assert_eq!((after.hp(HERO), after.pool(HERO, "Wild Shape")), (126.0, 0));
}

#[test]
fn the_bear_totem_shields_the_party() {
    let mut fight = battle([adept("Druid 4", "Shepherd", &[]), soldier()], [soldier()]);
    let after = fight.act(HERO, "Spirit Totem", HERO, []);
    assert_eq!([HERO, ALLY].map(|who| after.of(who).temp_hp), [9.0, 9.0]);
}

#[test]
fn the_summer_balm_spends_half_its_dice() {
    let mut fight = battle([adept("Druid 6", "Dreams", &[]), soldier()], [soldier()]).wounded(ALLY, 10.0);
    let after = fight.act(HERO, "Balm of the Summer Court", ALLY, []);
    assert_eq!((after.hp(ALLY), after.of(ALLY).temp_hp, after.pool(HERO, "Balm of the Summer Court")), (20.5, 3.0, 3));
}

#[test]
fn a_symbiotic_entity_adds_to_weapons_and_doubles_the_halo() {
    let mut fight = duel(adept("Druid 2", "Spores", &[]), soldier());
    assert_eq!(fight.act(HERO, "Symbiotic Entity", HERO, []).of(HERO).temp_hp, 8.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 11.0);
    assert_eq!(fight.turn(FOE).d20([2]).took(FOE), 5.0);
}

#[test]
fn a_wildfire_spirit_arrives_in_flames() {
    let mut fight = duel(adept("Druid 4", "Wildfire", &[]), soldier());
    let after = fight.act(HERO, "Summon Wildfire Spirit", FOE, [2]);
    assert_eq!((after.took(FOE), after.hp(PET)), (7.0, 25.0));
}

#[test]
fn the_archer_shoots_at_once_and_on_later_turns() {
    let mut fight = duel(adept("Druid 2", "Stars", &[]), soldier());
    assert_eq!(["Starry Form", "Archer"].map(|name| fight.act(HERO, name, FOE, [10]).took(FOE)), [8.5, 8.5]);
}

#[test]
fn a_land_gives_its_own_spells() {
    let has_lightning = |land: &str| {
        let mut found = false;
        let druid = hero("Druid 5", |it| it.options.push(land.into()));
        druid.edit(|it| found = it.casting.spells.iter().any(|name| name == "Lightning Bolt"));
        found
    };
    assert_eq!(["Mountain", "Arctic"].map(has_lightning), [true, false]);
}
