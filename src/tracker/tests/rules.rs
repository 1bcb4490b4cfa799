//! The fight's rules hold at the table.

use super::*;

#[test]
fn a_save_has_bless_and_an_aura_added() {
    let mut table = Table::of_these(&["Cleric 5", "Paladin 6", "Commoner"], &[]);
    table.play(&["cleric: cast bless on commoner"]).roll("commoner: 2 fire wis 16 negates", &[4, 10]);
    assert!(table.said().contains("makes a Wisdom save") && table.said().contains("Bless and Aura of Protection"));
}

#[test]
fn a_poisoned_attacker_rolls_twice_and_a_given_die_is_the_one_that_counts() {
    let mut table = Table::of_these(&["Fighter 5"], &["Ogre"]);
    table.play(&["ogre: poisoned"]).roll("ogre: play greatclub on fighter", &[20, 2]);
    assert_eq!(table.wounds("Fighter"), 0);
    assert_eq!(table.roll("ogre: play greatclub on fighter rolled 19", &[1, 2]).wounds("Fighter"), 7);
}

#[test]
fn typed_damage_sets_off_what_answers_it() {
    let mut table = Table::of_these(&[], &["Zombie", "Iron Golem", "Troll"]);
    assert_eq!(table.roll("zombie: 22 slashing", &[20]).of("Zombie").life, Life::Dead);
    assert_eq!(table.play(&["undo", "zombie: hp 2"]).roll("zombie: 2 slashing", &[4]).of("Zombie").hp, 1);
    assert_eq!(table.play(&["iron: 30", "iron: 10 fire"]).wounds("Iron"), 20);
    assert!(table.play(&["troll: 5 acid", "next", "next"]).topics().is_empty());
}

#[test]
fn a_repeated_save_against_a_spell_has_magic_resistance() {
    let mut table = Table::of_these(&["Cleric 5"], &["Archmage"]);
    table.play(&["cleric: cast hold person on arch", "next", "next"]);
    assert!(table.questions()[0].dice.ends_with("with advantage"));
    assert!(table.roll("roll", &[1, 20]).effects("Archmage").iter().all(|&it| it != "paralyzed"));
}

#[test]
fn hold_person_is_wasted_on_a_dragon_unless_it_is_forced() {
    let mut table = Table::new();
    table.play(&["cleric: cast hold person on adult"]);
    assert_eq!((table.effects("Adult").len(), table.of("Cleric").spent["Level 2 slots"]), (0, 1));
    assert_eq!(table.play(&["cleric: cast hold person on adult anyway"]).effects("Adult"), ["paralyzed"]);
}

#[test]
fn haste_ends_in_lethargy() {
    let mut table = Table::of_these(&["Wizard 5", "Fighter 5"], &[]);
    assert_eq!(table.play(&["wizard: cast haste on fighter", "wizard: lost"]).effects("Fighter"), ["Lethargy"]);
}

#[test]
fn conjured_wolves_make_no_death_saves_share_no_xp_and_go_with_concentration() {
    let mut table = Table::of_these(&["Druid 5"], &["Ogre"]);
    table.play(&["druid: play conjure animals", "pack 1", "wolf 2: 11", "ogre: kill"]);
    assert_eq!((table.game().order().len(), table.game().mobs().count()), (9, 3));
    assert_eq!(Summary::of(table.game()), Summary { xp: 450, xp_each: 450 });
    assert_eq!(table.play(&["druid: lost"]).game().order().len(), 2);
}

#[test]
fn a_form_has_hit_points_of_its_own_and_the_rest_carries_over() {
    let mut table = Table::of_these(&["Druid 5"], &["Ogre"]);
    let whole = table.of("Druid").hp;
    let beast = table.play(&["druid: use wild shape"]).of("Druid").hp;
    assert_ne!(table.game().creature(table.of("Druid")).name, "Druid 5");
    table.play(&["add monster Wolf", &format!("druid: {}", beast + 3)]);
    assert_eq!((table.of("Druid").hp, table.of("Druid").form.is_some()), (whole - 3, false));
}

#[test]
fn exhaustion_hinders_by_its_level_and_a_long_rest_eases_it() {
    let mut table = Table::of_these(&["Fighter 5"], &[]);
    let whole = table.of("Fighter").max_hp;
    table.play(&["fighter: exhaustion level 4"]).roll("fighter: save con", &[20, 1]);
    assert_eq!(table.of("Fighter").max_hp, whole / 2);
    table.play(&["rest long"]);
    assert_eq!((table.of("Fighter").exhaustion.level, table.of("Fighter").hp), (3, whole));
    assert_eq!(table.play(&["fighter: exhaustion level 6"]).of("Fighter").life, Life::Dead);
}

#[test]
fn an_effect_outlasts_the_creature_that_left_it() {
    let mut table = Table::of_these(&["Fighter 5"], &["Ghoul", "Ogre"]);
    table.play(&["ghoul: use claws on fighter", "ghoul: remove"]);
    assert_eq!(table.effects("Fighter"), ["paralyzed"]);
    assert!(table.play(&["next", "made"]).effects("Fighter").is_empty());
}
