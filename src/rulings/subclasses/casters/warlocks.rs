//! The warlocks' patrons and their invocations.

use super::*;

#[test]
fn a_hexblades_curse_adds_damage_widens_critical_hits_and_heals() {
    let foes = [soldier().hp(30), soldier()];
    let mut fight = battle([adept("Warlock 1", "Hexblade", &[])], foes).wounded(HERO, 10.0);
    assert_eq!(fight.turn(HERO).uses("Hexblade's Curse", FOE).uses("Sword", FOE).d20([10]).took(FOE), 10.5);
    assert_eq!(fight.act(HERO, "Sword", FOE, [19]).blow(), AttackResult::Critical);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).hp(HERO), 15.0);
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [19]).took(OTHER_FOE), 7.5);
}

#[test]
fn an_entropic_ward_turns_a_miss_into_advantage() {
    let mut fight = duel(adept("Warlock 6", "Great Old One", &[]), soldier());
    assert_eq!(fight.act(FOE, "Sword", HERO, [18, 2]).took(HERO), 0.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 10]).edge(), Edge::Advantage);
}

#[test]
fn healing_light_spends_up_to_its_charisma_in_dice() {
    let mut fight = battle([adept("Warlock 5", "Celestial", &[]), soldier()], [soldier()]).wounded(ALLY, 10.0);
    assert_eq!([(); 2].map(|()| fight.act(HERO, "Healing Light", ALLY, []).hp(ALLY)), [24.0, 27.5]);
}

#[test]
fn fey_presence_frightens() {
    let mut fight = duel(adept("Warlock 1", "Archfey", &[]), soldier());
    assert!(fight.act(HERO, "Fey Presence", FOE, [2]).of(FOE).has(Condition::Frightened));
}

#[test]
fn the_undead_shun_an_undying_warlock_until_they_save() {
    let mut fight = duel(adept("Warlock 1", "Undying", &[]), soldier().kind(CreatureType::Undead));
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [15, 10]).took(HERO), 7.5);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.5);
}

#[test]
fn a_genies_wrath_adds_the_proficiency_bonus() {
    assert_eq!(sword_with("Warlock 1", "Genie", "Genie's Wrath"), 10.5);
}

#[test]
fn a_tentacle_strikes_at_once_and_on_later_turns() {
    let mut fight = duel(adept("Warlock 1", "Fathomless", &[]), soldier());
    assert_eq!(["Tentacle of the Deeps", "Tentacle"].map(|name| fight.act(HERO, name, FOE, [10]).took(FOE)), [4.5; 2]);
}

#[test]
fn a_form_of_dread_frightens_with_a_hit() {
    let mut fight = duel(adept("Warlock 1", "The Undead", &[]), soldier());
    let after = fight.turn(HERO).uses("Form of Dread", HERO).uses("Sword", FOE).d20([10, 2]);
    assert_eq!((after.of(HERO).temp_hp, after.of(FOE).has(Condition::Frightened)), (6.5, true));
}

#[test]
fn dark_ones_blessing_comes_with_a_spell_that_kills() {
    let mut fight = battle([adept("Warlock 1", "Fiend", &["Sacred Flame"])], [soldier().hp(2), soldier()]);
    assert_eq!(fight.act(HERO, "Sacred Flame", FOE, [2]).of(HERO).temp_hp, 5.0);
}

#[test]
fn chosen_invocations_take_the_place_of_the_usual_ones() {
    let blast = |options| {
        let warlock = adept_with("Warlock 2", "Fiend", options, &["Eldritch Blast"]);
        duel(warlock, soldier()).act(HERO, "Eldritch Blast", FOE, [10]).took(FOE)
    };
    assert_eq!([&[][..], &["Devil's Sight", "Beast Speech"]].map(blast), [9.5, 5.5]);
}

#[test]
fn an_eldritch_smite_knocks_its_target_prone() {
    let warlock = adept_with("Warlock 5", "Fiend", &["Eldritch Smite"], &[]);
    let mut fight = duel(warlock, soldier()).always("Eldritch Smite");
    let after = fight.act(HERO, "Sword", FOE, [10]);
    assert_eq!((after.took(FOE), after.of(FOE).has(Condition::Prone)), (34.5, true));
}
