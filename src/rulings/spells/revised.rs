//! The spells that the 2024 rules added or changed.

use super::tables::*;
use super::*;
use crate::core::model::Condition::*;
use crate::core::model::CreatureType;
use crate::core::model::DamageType::*;
use crate::core::model::Edition::Of2024;
use crate::core::model::Score::*;
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::Life;

fn duel_with(spell: &'static str, foe: Actor) -> Arena {
    duel(caster_of(Of2024, spell), foe)
}

#[test]
fn a_save_halves_the_damage() {
    let rows = [
        ("Inflict Wounds", 2, Con, Necrotic, "3d10"),
        ("Dissonant Whispers", 1, Wis, Psychic, "3d6"),
        ("Mind Spike", 3, Wis, Psychic, "4d8"),
        ("Wind Wall", 3, Str, Bludgeoning, "4d8"),
        ("Blight", 4, Con, Necrotic, "8d8"),
        ("Conjure Woodland Beings", 5, Wis, Force, "6d8"),
        ("Ice Storm", 5, Dex, Cold, "3d10+4d6"),
        ("Phantasmal Killer", 4, Wis, Psychic, "4d10"),
        ("Flame Strike", 6, Dex, Radiant, "12d6"),
        ("Blade Barrier", 6, Dex, Force, "6d10"),
        ("Circle of Death", 7, Con, Necrotic, "10d8"),
        ("Harm", 6, Con, Necrotic, "14d6"),
        ("Conjure Celestial", 7, Dex, Radiant, "6d12"),
        ("Befuddlement", 8, Int, Psychic, "10d12"),
        ("Weird", 9, Wis, Psychic, "10d10"),
    ];
    assert_saves(Of2024, 0.5, &rows);
}

#[test]
fn a_save_stops_the_damage() {
    let rows = [
        ("Acid Splash", 0, Dex, Acid, "2d6"),
        ("Vicious Mockery", 0, Wis, Psychic, "2d6"),
        ("Conjure Animals", 4, Dex, Slashing, "4d10"),
        ("Black Tentacles", 4, Str, Bludgeoning, "3d6"),
        ("Conjure Elemental", 5, Dex, Thunder, "8d8"),
        ("Contagion", 5, Con, Necrotic, "11d8"),
        ("Storm of Vengeance", 9, Con, Thunder, "2d6"),
    ];
    assert_saves(Of2024, 0.0, &rows);
}

#[test]
fn spell_attacks_deal_their_dice() {
    let rows = [
        ("Chill Touch", 0, Necrotic, "2d10"),
        ("Poison Spray", 0, Poison, "2d12"),
        ("Produce Flame", 0, Fire, "2d8"),
        ("Starry Wisp", 0, Radiant, "2d8"),
        ("True Strike", 0, Radiant, "1d8+4+1d6"),
        ("Ray of Sickness", 1, Poison, "2d8"),
        ("Spiritual Weapon", 3, Force, "2d8+4"),
        ("Arcane Hand", 6, Force, "7d8"),
        ("Conjure Fey", 7, Psychic, "4d12+4"),
        ("Arcane Sword", 7, Force, "4d12+4"),
    ];
    assert_attacks(Of2024, &rows);
}

#[test]
fn conditions_take_hold() {
    let rows: [(_, &[u32], _); 7] = [
        ("Color Spray", &[14], Blinded),
        ("Ray of Sickness", &[8], Poisoned),
        ("Conjure Elemental", &[14], Restrained),
        ("Contagion", &[14], Poisoned),
        ("Conjure Fey", &[8], Frightened),
        ("Irresistible Dance", &[14], Charmed),
        ("Suggestion", &[14], Charmed),
    ];
    assert_conditions(Of2024, &rows);
}

#[test]
fn enchantments_add_to_a_hit() {
    let rows: [(_, _, _, &[u32], _); 3] = [
        ("Divine Favor", 1, "Sword", &[10], "1d8+3+1d4"),
        ("Magic Weapon", 3, "Sword", &[8], "1d8+5"),
        ("Conjure Minor Elementals", 5, "Sword", &[10], "4d8+3"),
    ];
    assert_stronger_hits(Of2024, &rows);
}

#[test]
fn summoned_creatures_grow_with_the_slot() {
    let rows = [
        ("Giant Insect", 5, 40.0, "Poison Jab", "1d6+8+1d4"),
        ("Animate Objects", 6, 20.0, "Slam", "3d6+7"),
        ("Summon Dragon", 6, 60.0, "Rend", "1d6+10"),
    ];
    assert_summons(Of2024, &rows);
}

#[test]
fn healing_is_doubled_and_works_on_the_undead() {
    for (spell, slot, dice) in [
        ("Cure Wounds", 2, "4d8+4"),
        ("Healing Word", 1, "2d4+4"),
        ("Mass Healing Word", 4, "3d4+4"),
        ("Mass Cure Wounds", 5, "5d8+4"),
        ("Heal", 6, "70"),
        ("Power Word Heal", 9, "190"),
    ] {
        let heroes = [caster_of(Of2024, spell), soldier().kind(CreatureType::Undead)];
        let mut fight = battle(heroes, [soldier()]).wounded(ALLY, 10.0);
        assert_eq!(fight.turn(HERO).uses(spell, ALLY).slot(slot).play().hp(ALLY), 10.0 + mean(dice), "{spell}");
    }
}

#[test]
fn counterspell_is_a_constitution_save_that_leaves_the_slot() {
    for (d20s, took, slots) in [(vec![14], 0.0, 2), (vec![15, 2], mean("8d6"), 1)] {
        let mut fight = duel_with("Counterspell", caster(&["Fireball"])).always("Counterspell");
        fight.turn(FOE).uses("Fireball", HERO).d20(d20s);
        assert_eq!((fight.took(HERO), fight.slots(FOE, 3), fight.slots(HERO, 3)), (took, slots, 1));
    }
}

#[test]
fn sleep_takes_two_failed_saves_whatever_the_hit_points() {
    for (second, is_asleep) in [(14, true), (15, false)] {
        let mut fight = duel_with("Sleep", soldier());
        fight.act(HERO, "Sleep", FOE, [14]);
        assert!(fight.of(FOE).has(Incapacitated) && !fight.of(FOE).has(Unconscious));
        fight.turn(FOE).d20([second]);
        assert_eq!([Unconscious, Incapacitated].map(|it| fight.of(FOE).has(it)), [is_asleep; 2]);
        assert_eq!(fight.of(HERO).concentrating_on.is_some(), is_asleep);
    }
}

#[test]
fn a_smite_follows_a_hit_and_takes_the_bonus_action() {
    for (spell, d20s, dice) in [
        ("Divine Smite", vec![10, 10], "8d8+6"),
        ("Searing Smite", vec![10, 10], "2d8+6+1d6"),
        ("Shining Smite", vec![10, 2, 10], "2d8+6+2d6"),
    ] {
        let mut fight = duel(caster_of(Of2024, spell).attacks_twice(), soldier()).always(spell);
        assert_eq!(fight.turn(HERO).uses("Twice", HERO).d20(d20s).took(FOE), mean(dice), "{spell}");
    }
    let mut fight = duel_with("Ensnaring Strike", soldier()).always("Ensnaring Strike");
    assert!(fight.act(HERO, "Bow", FOE, [10, 14]).of(FOE).has(Restrained));
    assert_eq!(fight.pass(FOE).took(FOE), mean("1d6"));
}

#[test]
fn spiritual_weapon_needs_concentration_and_barkskin_does_not() {
    let mut weapon = duel_with("Spiritual Weapon", soldier());
    assert!(weapon.act(HERO, "Spiritual Weapon", FOE, [2]).of(HERO).concentrating_on.is_some());
    let mut bark = duel_with("Barkskin", soldier());
    bark.turn(HERO).uses("Barkskin", HERO).uses("Bow", FOE).d20([2]);
    assert_eq!([11, 12].map(|d20| bark.act(FOE, "Sword", HERO, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
}

#[test]
fn power_word_kill_hurts_those_that_it_cannot_kill() {
    let spoken = |hp| {
        let mut fight = duel_with("Power Word Kill", soldier().hp(hp));
        fight.act(HERO, "Power Word Kill", FOE, []);
        fight
    };
    assert_eq!((spoken(100).of(FOE).life, spoken(101).took(FOE)), (Life::Dead, mean("12d12")));
}

#[test]
fn hunters_mark_adds_force_to_spell_attacks_too() {
    let mut fight = duel(caster(&["Hunter's Mark", "Fire Bolt"]).edition(Of2024), soldier());
    fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Fire Bolt", FOE).d20([8]);
    assert_eq!((fight.took(FOE), fight.dealt(Force)), (mean("2d10+1d6"), true));
}

#[test]
fn command_and_hold_monster_work_on_the_undead() {
    for spell in ["Command", "Hold Monster"] {
        let mut fight = duel_with(spell, soldier().kind(CreatureType::Undead));
        assert!(!fight.act(HERO, spell, FOE, [14]).of(FOE).can_act, "{spell}");
    }
}

#[test]
fn ray_of_enfeeblement_hampers_one_attack_even_on_a_save() {
    let mut fight = duel_with("Ray of Enfeeblement", soldier().attacks_twice());
    assert_eq!(fight.act(HERO, "Ray of Enfeeblement", FOE, [15]).save(), (Con, 15));
    assert_eq!(fight.act(FOE, "Twice", FOE, [20, 2, 10]).took(HERO), 7.5);
    let mut fight = duel_with("Ray of Enfeeblement", soldier());
    fight.act(HERO, "Ray of Enfeeblement", FOE, [14]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10, 2]).edge(), Edge::Disadvantage);
    assert!(fight.took(HERO) < 5.1);
}

#[test]
fn mirror_image_answers_only_hits() {
    let mut fight = duel_with("Mirror Image", soldier());
    fight.act(HERO, "Mirror Image", HERO, []);
    fight.act(FOE, "Sword", HERO, [2]);
    for (sides, face, took) in [(27, 1, 7.5), (27, 2, 0.0), (9, 2, 0.0), (3, 2, 0.0)] {
        assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(20, [10]), d(sides, [face])]).took(HERO), took);
    }
    assert!(!fight.holds(HERO, "Mirror Image"));
}

#[test]
fn lucky_dice_make_an_orb_leap_and_a_burst_grow() {
    let mut fight = battle([caster_of(Of2024, "Chromatic Orb")], [soldier(), soldier()]);
    fight.turn(HERO).uses("Chromatic Orb", FOE).rolls([d(20, [8]), d(3, [3]), d(20, [8])]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [mean("3d8"); 2]);
    for (face, dice) in [(7, "2d8"), (8, "4d8")] {
        let mut fight = duel_with("Sorcerous Burst", soldier());
        assert_eq!(
            fight.turn(HERO).uses("Sorcerous Burst", FOE).rolls([d(20, [8]), d(8, [face])]).took(FOE),
            mean(dice)
        );
    }
}

#[test]
fn sleet_storm_breaks_concentration() {
    let mut fight = duel_with("Sleet Storm", caster(&["Blur"]));
    fight.act(FOE, "Blur", FOE, []);
    assert!(!fight.act(HERO, "Sleet Storm", FOE, [14]).holds(FOE, "Blur"));
}
