//! The clerics' domains.

use super::*;

#[test]
fn twilight_sanctuary_renews_temporary_hit_points_as_each_ally_ends_its_turn() {
    let party = [adept("Cleric 5", "Twilight", &[]), soldier()];
    let mut fight = Arena::new(DamageMode::Average, party, [soldier()]).begin_with([15, 15, 14, 13]);
    assert_eq!(fight.act(HERO, "Twilight Sanctuary", HERO, []).of(HERO).temp_hp, 8.5);
    assert_eq!(fight.pass(ALLY).of(ALLY).temp_hp, 8.5);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [10]).of(ALLY).temp_hp, 1.0);
    assert_eq!(fight.pass(ALLY).of(ALLY).temp_hp, 8.5);
}

#[test]
fn an_emboldening_bond_adds_a_d4_once_a_turn() {
    let mut fight = battle([adept("Cleric 1", "Peace", &[]), soldier().attacks_twice()], [soldier()]);
    assert_eq!(fight.pool(HERO, "Emboldening Bond"), 2);
    assert_eq!(fight.turn(ALLY).uses("Twice", ALLY).rolls([d(20, [8]), d(4, [2]), d(20, [9])]).took(FOE), 7.5);
}

#[test]
fn a_tempest_cleric_answers_a_blow_and_swells_its_thunder() {
    let cleric = adept("Cleric 3", "Tempest", &["Shatter"]);
    let mut fight = duel(cleric, soldier()).always("Wrath of the Storm").always("Destructive Wrath");
    assert_eq!([2, 2].map(|d20| fight.act(HERO, "Shatter", FOE, [d20]).took(FOE)), [23.63, 13.5]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 2]).took(FOE), 9.0);
}

#[test]
fn a_forge_cleric_gains_ac_at_levels_one_and_six() {
    let ac = |class, domain: &str| {
        duel(hero(class, |it| it.classes[0].subclass = Some(domain.into())), soldier()).of(HERO).standing.ac
    };
    assert_eq!(["Cleric 1", "Cleric 9"].map(|class| ac(class, "Forge") - ac(class, "Life")), [1, 2]);
}

#[test]
fn a_light_cleric_dazzles_and_burns() {
    let mut fight = duel(adept("Cleric 5", "Light", &[]), soldier()).always("Warding Flare");
    assert_eq!(fight.act(HERO, "Radiance of the Dawn", FOE, [2]).took(FOE), 16.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [18, 2]).edge(), Edge::Disadvantage);
}

#[test]
fn guided_strike_turns_a_miss_and_a_war_priest_strikes_again() {
    let mut fight = duel(adept("Cleric 2", "War", &[]), soldier()).always("Guided Strike");
    let turn = fight.turn(HERO).uses("Sword", FOE).uses("War Priest", HERO).then("Sword", FOE);
    assert_eq!(turn.d20([2, 10]).took(FOE), 15.0);
}

#[test]
fn path_to_the_grave_doubles_one_hit() {
    let mut fight = battle([adept("Cleric 2", "Grave", &[]), soldier().attacks_twice()], [soldier()]);
    fight.act(HERO, "Path to the Grave", FOE, []);
    assert_eq!(fight.act(ALLY, "Twice", ALLY, [10, 10]).took(FOE), 22.5);
}

#[test]
fn a_double_gives_advantage_up_close() {
    let mut fight = duel(adept("Cleric 2", "Trickery", &[]), soldier());
    fight.act(HERO, "Invoke Duplicity", HERO, []);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).edge(), Edge::Advantage);
}

#[test]
fn touch_of_death_grows_with_the_cleric() {
    assert_eq!(["Cleric 2", "Cleric 7"].map(|cleric| sword_with(cleric, "Death", "Touch of Death")), [16.5, 26.5]);
}

#[test]
fn a_domain_strengthens_weapons_or_cantrips_unless_the_2024_class_does() {
    assert_eq!(["Cleric 8", "Cleric 14"].map(|cleric| sword_with(cleric, "Nature", "Divine Strike")), [12.0, 16.5]);
    let flame = |class| {
        duel(adept(class, "Knowledge", &["Sacred Flame"]), soldier()).act(HERO, "Sacred Flame", FOE, [2]).took(FOE)
    };
    assert_eq!(["Cleric 7", "Cleric 8", "Cleric 8 (2024)"].map(flame), [9.0, 13.0, 13.0]);
}

#[test]
fn arcane_abjuration_turns_a_fiend_and_no_mortal() {
    let mut fight = battle([adept("Cleric 2", "Arcana", &[])], [soldier().kind(CreatureType::Fiend), soldier()]);
    let turn = fight.turn(HERO).cannot("Arcane Abjuration", OTHER_FOE).uses("Arcane Abjuration", FOE);
    assert!(turn.d20([2]).holds(FOE, "Turned"));
}

#[test]
fn dampen_elements_halves_fire_for_an_ally() {
    let foe = soldier().zaps(20, DamageType::Fire);
    let mut fight = battle([adept("Cleric 6", "Nature", &[]), soldier()], [foe]).always("Dampen Elements");
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).took(ALLY), 10.0);
}

#[test]
fn voice_of_authority_has_the_target_of_a_spell_attack() {
    let mut fight = battle([adept("Cleric 1", "Order", &["Shield of Faith"]), soldier()], [soldier()]);
    assert_eq!(fight.act(HERO, "Shield of Faith", ALLY, [10]).took(FOE), 7.5);
}
