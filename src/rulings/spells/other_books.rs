//! Spells from outside the SRDs that are aimed at enemies.

use serde_json::json;

use super::tables::*;
use super::*;
use crate::core::model::Condition::*;
use crate::core::model::DamageType::*;
use crate::core::model::Edition::Of2014;
use crate::core::model::Score::*;
use crate::core::model::{DamageMode, Line, Quality};
use crate::core::rules::d20::Edge;

#[test]
fn a_save_halves_the_damage() {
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
fn a_save_stops_the_damage() {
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
fn spell_attacks_deal_their_dice() {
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
fn conditions_take_hold() {
    let rows: [(_, &[u32], _); 10] = [
        ("Ray of Sickness", &[8, 14], Poisoned),
        ("Cause Fear", &[14], Frightened),
        ("Crown of Madness", &[14], Charmed),
        ("Charm Monster", &[14, 14], Charmed),
        ("Pyrotechnics", &[14], Blinded),
        ("Watery Sphere", &[14], Restrained),
        ("Mental Prison", &[14], Restrained),
        ("Psychic Scream", &[14], Stunned),
        ("Destructive Wave", &[14], Prone),
        ("Tidal Wave", &[14], Prone),
    ];
    assert_conditions(Of2014, &rows);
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

#[test]
fn witch_bolt_goes_on_without_a_roll() {
    let mut fight = cast("Witch Bolt", FOE, soldier(), [8]);
    assert_eq!((fight.act(HERO, "Witch Bolt", FOE, []).took(FOE), fight.slots(HERO, 1)), (mean("1d12"), 1));
}

#[test]
fn what_a_spell_leaves_with_the_caster_strikes_without_a_slot() {
    for (spell, d20, dice) in [
        ("Magic Stone", 8, "1d6+4"),
        ("Dragon's Breath", 14, "3d6"),
        ("Dust Devil", 14, "1d8"),
        ("Crown of Stars", 8, "4d12"),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        assert_eq!(fight.turn(HERO).uses(spell, HERO).uses(spell, FOE).d20([d20]).took(FOE), mean(dice), "{spell}");
    }
}

#[test]
fn booming_blade_strikes_with_a_weapon_and_punishes_a_move() {
    let mut fight = battle([caster(&["Booming Blade"]), soldier().line(Line::Middle)], [soldier()]);
    assert_eq!(fight.act(HERO, "Booming Blade", FOE, [10]).took(FOE), mean("2d8+3"));
    assert_eq!(fight.turn(FOE).uses("Sword", ALLY).d20([2, 2]).took(FOE), mean("2d8"));
    assert!(!fight.holds(HERO, "Booming Blade") && !fight.holds(FOE, "Booming"));
}

#[test]
fn green_flame_blade_leaps_to_a_second_enemy() {
    let mut fight = battle([caster(&["Green-Flame Blade"])], [soldier(), soldier()]);
    fight.act(OTHER_FOE, "Sword", HERO, [2]);
    fight.turn(FOE).uses("Sword", HERO).d20([2]);
    fight.act(HERO, "Green-Flame Blade", FOE, [10]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [mean("2d8+3"), mean("1d8+4")]);
}

#[test]
fn pushes_and_whispers_take_an_enemy_out_of_melee() {
    for (spell, slot) in [("Gust", 0), ("Dissonant Whispers", 1), ("Gust of Wind", 2), ("Pulse Wave", 3)] {
        let apart = [14, 15].map(|d20| cast_in_melee(Of2014, spell, slot, FOE, &[d20]).of(FOE).engaged.is_empty());
        assert_eq!(apart, [true, false], "{spell}");
    }
    assert!(cast_in_melee(Of2014, "Thunder Step", 3, FOE, &[15]).of(HERO).engaged.is_empty());
}

#[test]
fn spells_for_a_foe_out_of_reach_wait_until_there_is_one() {
    let far = |hero: Actor| Arena::apart(50, DamageMode::Average, [hero], [soldier()]).begin();
    assert!(far(caster(&["Earthbind"])).act(HERO, "Earthbind", FOE, [14]).of(FOE).has(Prone));
    assert!(far(caster(&["Plant Growth"])).act(HERO, "Plant Growth", FOE, []).of(FOE).is(Quality::HalfSpeed));
    let sword =
        json!({"name": "Axe", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"attack": {"bonus": 9}}]});
    let axeman = caster(&["Grasping Vine"]).edit(|it| it.abilities.clear()).can(sword);
    assert_eq!(far(axeman).act(HERO, "Grasping Vine", FOE, [14]).save(), (Dex, 15));
    cannot_be_cast_on("Earthbind", soldier());
}

#[test]
fn a_compelled_foe_attacks_others_with_disadvantage() {
    let mut fight = battle([caster(&["Compelled Duel"]), soldier()], [soldier()]);
    fight.act(HERO, "Compelled Duel", FOE, [14]);
    assert_eq!(fight.act(FOE, "Bow", ALLY, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Bow", HERO, [2]).edge(), Edge::Even);
    assert!(!fight.act(ALLY, "Bow", FOE, [10]).holds(FOE, "Compelled"));
}

#[test]
fn enemies_abound_costs_half_of_the_turns() {
    let mut fight = cast("Enemies Abound", FOE, soldier(), [14]);
    assert_eq!([1, 2].map(|face| fight.turn(FOE).rolls([d(2, [face])]).could_act(FOE)), [false, true]);
}

#[test]
fn elemental_bane_adds_to_fire() {
    let mut fight = duel(caster(&["Elemental Bane"]).zaps(10, Fire), soldier());
    fight.act(HERO, "Elemental Bane", FOE, [14]);
    assert_eq!(fight.act(HERO, "Zap", FOE, []).took(FOE), mean("2d6+10"));
}
