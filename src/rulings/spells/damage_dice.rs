//! The dice of damaging spells, a row for each.

use super::tables::*;
use super::*;
use crate::core::model::DamageType::{
    Acid, Bludgeoning, Cold, Fire, Force, Lightning, Necrotic, Piercing, Poison, Psychic, Radiant, Slashing, Thunder,
};
use crate::core::model::Edition::{Of2014, Of2024};
use crate::core::model::Quality;
use crate::core::model::Score::{Con, Dex, Int, Str, Wis};

#[test]
fn in_2024_a_save_halves_the_damage() {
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
fn in_2024_a_save_stops_the_damage() {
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
fn in_2024_spell_attacks_deal_their_dice() {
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
fn a_save_halves_the_damage_beyond_the_srds() {
    let rows = [
        ("Dissonant Whispers", 2, Wis, Psychic, "4d6"),
        ("Arms of Hadar", 1, Str, Necrotic, "2d6"),
        ("Frost Fingers", 1, Con, Cold, "2d8"),
        ("Magnify Gravity", 1, Con, Force, "2d8"),
        ("Mind Spike", 2, Wis, Psychic, "3d8"),
        ("Tasha's Mind Whip", 2, Int, Psychic, "3d6"),
        ("Rime's Binding Ice", 2, Con, Cold, "3d8"),
        ("Snilloc's Snowball Swarm", 3, Dex, Cold, "4d6"),
        ("Wither and Bloom", 2, Con, Necrotic, "2d6"),
        ("Erupting Earth", 4, Dex, Bludgeoning, "4d12"),
        ("Conjure Barrage", 3, Dex, Piercing, "3d8"),
        ("Tidal Wave", 3, Dex, Bludgeoning, "4d8"),
        ("Thunder Step", 3, Con, Thunder, "3d10"),
        ("Pulse Wave", 3, Con, Force, "6d6"),
        ("Vitriolic Sphere", 5, Dex, Acid, "12d4"),
        ("Raulothim's Psychic Lance", 4, Int, Psychic, "7d6"),
        ("Synaptic Static", 5, Int, Psychic, "8d6"),
        ("Destructive Wave", 5, Con, Radiant, "10d6"),
        ("Conjure Volley", 5, Dex, Piercing, "8d8"),
        ("Dawn", 5, Con, Radiant, "4d10"),
        ("Immolation", 5, Dex, Fire, "8d6"),
        ("Enervation", 5, Dex, Necrotic, "4d8"),
        ("Wall of Light", 5, Con, Radiant, "4d8"),
        ("Negative Energy Flood", 5, Con, Necrotic, "5d12"),
        ("Abi-Dalzim's Horrid Wilting", 8, Con, Necrotic, "12d8"),
        ("Psychic Scream", 9, Int, Psychic, "14d6"),
    ];
    assert_saves(Of2014, 0.5, &rows);
}

#[test]
fn a_save_stops_the_damage_beyond_the_srds() {
    let rows = [
        ("Toll the Dead", 0, Wis, Necrotic, "2d8"),
        ("Mind Sliver", 0, Int, Psychic, "2d6"),
        ("Frostbite", 0, Con, Cold, "2d6"),
        ("Word of Radiance", 0, Con, Radiant, "2d6"),
        ("Thunderclap", 0, Con, Thunder, "2d6"),
        ("Sword Burst", 0, Dex, Force, "2d6"),
        ("Create Bonfire", 0, Dex, Fire, "2d8"),
        ("Lightning Lure", 0, Str, Lightning, "2d8"),
        ("Infestation", 0, Con, Poison, "2d6"),
        ("Sapping Sting", 0, Con, Necrotic, "2d4"),
        ("Catapult", 2, Dex, Bludgeoning, "4d8"),
        ("Earth Tremor", 1, Dex, Bludgeoning, "1d6"),
        ("Maximilian's Earthen Grasp", 2, Str, Bludgeoning, "2d6"),
        ("Storm Sphere", 4, Str, Bludgeoning, "2d6"),
    ];
    assert_saves(Of2014, 0.0, &rows);
}

#[test]
fn spell_attacks_deal_their_dice_beyond_the_srds() {
    let rows = [
        ("Thorn Whip", 0, Piercing, "2d6"),
        ("Primal Savagery", 0, Acid, "2d10"),
        ("Witch Bolt", 2, Lightning, "2d12"),
        ("Chromatic Orb", 2, Thunder, "4d8"),
        ("Chaos Bolt", 1, Force, "2d8+1d6"),
        ("Steel Wind Strike", 5, Force, "6d10"),
    ];
    assert_attacks(Of2014, &rows);
}

#[test]
fn some_damage_comes_whatever_the_roll() {
    assert_eq!(cast("Cloud of Daggers", FOE, soldier(), []).took(FOE), mean("4d4"));
    assert_eq!(cast("Ice Knife", FOE, soldier(), [7, 14]).took(FOE), mean("2d6"));
    assert_eq!(cast("Ice Knife", FOE, soldier(), [8, 15]).took(FOE), mean("1d10"));
    assert_eq!(cast("Melf's Minute Meteors", FOE, soldier(), [14, 15]).took(FOE), mean("3d6"));
    let mut void = cast("Hunger of Hadar", FOE, soldier(), []);
    assert!(void.took(FOE) == mean("2d6") && void.of(FOE).is(Quality::Obscured));
    assert_eq!(void.turn(HERO).d20([14]).took(FOE), mean("4d6"));
}

#[test]
fn some_damage_comes_on_the_targets_turn() {
    for (spell, dice) in [
        ("Tasha's Caustic Brew", "2d4"),
        ("Phantasmal Force", "1d6"),
        ("Vitriolic Sphere", "5d4"),
        ("Mental Prison", "10d10"),
    ] {
        assert_eq!(cast(spell, FOE, soldier(), [14]).pass(FOE).took(FOE), mean(dice), "{spell}");
    }
}

#[test]
fn toll_the_dead_rolls_d12s_on_the_hurt() {
    let mut fight = duel(caster(&["Toll the Dead"]), soldier()).wounded(FOE, 199.0);
    assert_eq!(fight.act(HERO, "Toll the Dead", FOE, [14]).took(FOE), mean("2d12"));
}
