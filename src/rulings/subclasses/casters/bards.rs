//! The bards' colleges.

use super::*;

#[test]
fn mantle_of_inspiration_shields_several_for_one_use() {
    let mut fight = battle([adept("Bard 5", "Glamour", &[]), soldier()], [soldier()]);
    let after = fight.act(HERO, "Mantle of Inspiration", ALLY, []);
    assert_eq!((after.of(HERO).temp_hp, after.of(ALLY).temp_hp, after.pool(HERO, "Bardic Inspiration")), (8.0, 8.0, 3));
}

#[test]
fn psychic_blades_grow_with_the_bard() {
    let dealt = ["Bard 3", "Bard 5", "Bard 10", "Bard 15"].map(|bard| sword_with(bard, "Whispers", "Psychic Blades"));
    assert_eq!(dealt, [14.5, 18.0, 25.0, 35.5]);
}

#[test]
fn battle_magic_follows_a_spell_with_a_blow() {
    let mut fight = duel(adept("Bard 14", "Valor", &["Fire Bolt"]), soldier());
    let turn = fight.turn(HERO).uses("Fire Bolt", FOE).uses("Battle Magic", HERO).then("Sword", FOE);
    assert_eq!(turn.d20([2, 10]).took(FOE), 7.5);
}

#[test]
fn a_blade_flourish_adds_its_die_to_damage_and_to_ac() {
    let mut fight = duel(adept("Bard 3", "Swords", &[]), soldier()).always("Blade Flourish");
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 11.0);
    assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(6, [3]), d(20, [12])]).took(HERO), 0.0);
}

#[test]
fn unsettling_words_spoil_a_save() {
    let mut fight = duel(adept("Bard 3", "Eloquence", &["Hold Person"]), soldier()).always("Unsettling Words");
    let after = fight.turn(HERO).uses("Hold Person", FOE).rolls([d(6, [4]), d(20, [18])]);
    assert!(after.of(FOE).has(Condition::Paralyzed));
}

#[test]
fn an_animated_item_attacks_only_when_commanded() {
    let mut fight = duel(adept("Bard 6", "Creation", &[]), soldier());
    fight.turn(HERO).uses("Animating Performance", HERO).uses("Command", PET).play();
    assert_eq!((fight.hp(PET), fight.holds(PET, "Commanded")), (40.0, true));
}

#[test]
fn countercharm_is_for_the_frightened() {
    let mut fight = battle([adept("Bard 6", "Lore", &[]), soldier()], [soldier().curses(Condition::Frightened)]);
    fight.turn(HERO).cannot("Countercharm", ALLY).play();
    fight.act(FOE, "Curse", ALLY, []);
    assert!(fight.act(HERO, "Countercharm", ALLY, []).holds(ALLY, "Countercharm"));
}
