//! Spells that deal damage.

use serde_json::json;

use super::tables::*;
use super::*;
use crate::core::model::Condition::{Blinded, Deafened, Frightened, Prone, Restrained, Stunned};
use crate::core::model::DamageType::{self, *};
use crate::core::model::Edition::Of2024;
use crate::core::model::Score::{self, *};
use crate::core::model::{CreatureType, DamageMode, Quality, Side};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::Life;

/// A spell, its level, its save, a type of its damage, and the dice at its level and with a slot one higher.
type Blast = (&'static str, u8, Score, DamageType, &'static str, &'static str);

const SAVES_FOR_HALF: &[Blast] = &[
    ("Thunderwave", 1, Con, Thunder, "2d8", "3d8"),
    ("Moonbeam", 2, Con, Radiant, "2d10", "3d10"),
    ("Wind Wall", 3, Str, Bludgeoning, "3d8", "3d8"),
    ("Guardian of Faith", 4, Dex, Radiant, "20", "20"),
    ("Ice Storm", 4, Dex, Cold, "2d8+4d6", "3d8+4d6"),
    ("Cone of Cold", 5, Con, Cold, "8d8", "9d8"),
    ("Flame Strike", 5, Dex, Radiant, "8d6", "9d6"),
    ("Insect Plague", 5, Con, Piercing, "4d10", "5d10"),
    ("Blade Barrier", 6, Dex, Slashing, "6d10", "6d10"),
    ("Chain Lightning", 6, Dex, Lightning, "10d8", "10d8"),
    ("Circle of Death", 6, Con, Necrotic, "8d6", "10d6"),
    ("Freezing Sphere", 6, Con, Cold, "10d6", "11d6"),
    ("Harm", 6, Con, Necrotic, "14d6", "14d6"),
    ("Sunbeam", 6, Con, Radiant, "6d8", "6d8"),
    ("Wall of Ice", 6, Dex, Cold, "10d6", "12d6"),
    ("Wall of Thorns", 6, Dex, Piercing, "7d8", "8d8"),
    ("Delayed Blast Fireball", 7, Dex, Fire, "12d6", "13d6"),
    ("Finger of Death", 7, Con, Necrotic, "7d8+30", "7d8+30"),
    ("Fire Storm", 7, Dex, Fire, "7d10", "7d10"),
    ("Incendiary Cloud", 8, Dex, Fire, "10d8", "10d8"),
    ("Sunburst", 8, Con, Radiant, "12d6", "12d6"),
    ("Meteor Swarm", 9, Dex, Bludgeoning, "40d6", "40d6"),
];

fn cast_with(spell: &'static str, slot: u8, d20: u32) -> Arena {
    let mut fight = duel(caster(&[spell]), soldier());
    fight.turn(HERO).uses(spell, FOE).slot(slot).d20([d20]);
    fight
}

#[test]
fn blasts_deal_their_dice_and_half_on_a_save() {
    for &(spell, level, score, kind, dice, upcast) in SAVES_FOR_HALF {
        assert_eq!(spell_named(spell).level, level, "{spell}");
        let failed = cast_with(spell, level, 14);
        assert_eq!((failed.took(FOE), failed.dealt(kind), failed.save()), (mean(dice), true, (score, 15)), "{spell}");
        assert_eq!(cast_with(spell, (level + 1).min(9), 15).took(FOE), mean(upcast) / 2.0, "{spell}");
    }
}

#[test]
fn spell_attacks_deal_their_dice_on_a_hit() {
    for (spell, level, kind, dice, upcast) in [
        ("Vampiric Touch", 3, Necrotic, "3d6", "4d6"),
        ("Arcane Hand", 5, Force, "4d8", "6d8"),
        ("Arcane Sword", 7, Force, "3d10", "3d10"),
    ] {
        let hit = cast_with(spell, level, 8);
        assert_eq!((hit.took(FOE), hit.dealt(kind)), (mean(dice), true), "{spell}");
        assert_eq!([7, 8].map(|d20| cast_with(spell, level + 1, d20).took(FOE)), [0.0, mean(upcast)], "{spell}");
    }
}

#[test]
fn cantrips_land_or_do_nothing_and_grow_with_the_caster() {
    for (spell, sides, kind, fails_on) in [
        ("Acid Splash", 6, Acid, 15),
        ("Poison Spray", 12, Poison, 15),
        ("Vicious Mockery", 4, Psychic, 15),
        ("Produce Flame", 8, Fire, 7),
        ("Ray of Frost", 8, Cold, 7),
        ("Shocking Grasp", 8, Lightning, 7),
    ] {
        assert_eq!(cast(spell, FOE, soldier(), [fails_on]).took(FOE), 0.0, "{spell}");
        for (level, dice) in [(4, 1), (5, 2), (11, 3), (17, 4)] {
            let mut fight = rolled_duel(caster(&[spell]).level(level), soldier());
            fight.turn(HERO).uses(spell, FOE).rolls([d(20, [8]), d(sides, vec![1; dice])]);
            assert_eq!((fight.took(FOE), fight.dealt(kind)), (dice as f32, true), "{spell}");
        }
    }
}

#[test]
fn lingering_areas_strike_again_on_the_casters_turn() {
    for (spell, dice) in
        [("Insect Plague", "4d10"), ("Blade Barrier", "6d10"), ("Wall of Thorns", "7d8"), ("Incendiary Cloud", "10d8")]
    {
        assert_eq!(cast(spell, FOE, soldier(), [14]).turn(HERO).d20([14]).took(FOE), mean(dice), "{spell}");
    }
    let mut fight = cast("Spike Growth", FOE, soldier(), []);
    assert_eq!([fight.took(FOE), fight.pass(HERO).took(FOE)], [mean("4d4"); 2]);
}

#[test]
fn some_spells_strike_again_without_a_slot() {
    for (spell, dice) in [
        ("Moonbeam", "2d10"),
        ("Vampiric Touch", "3d6"),
        ("Arcane Hand", "4d8"),
        ("Sunbeam", "6d8"),
        ("Arcane Sword", "3d10"),
    ] {
        let mut fight = cast(spell, FOE, soldier(), [15]);
        fight.act(HERO, spell, FOE, [8]);
        assert_eq!((fight.took(FOE), fight.slots(HERO, spell_named(spell).level)), (mean(dice), 1), "{spell}");
    }
}

#[test]
fn conjured_weapons_strike_on_the_turn_that_they_appear() {
    for (spell, slot, dice) in [
        ("Flame Blade", 2, "3d6"),
        ("Flame Blade", 4, "4d6"),
        ("Flaming Sphere", 2, "2d6"),
        ("Flaming Sphere", 3, "3d6"),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.turn(HERO).uses(spell, HERO).slot(slot).uses(spell, FOE).d20([8]);
        assert_eq!((fight.took(FOE), fight.dealt(Fire)), (mean(dice), true), "{spell}");
    }
}

#[test]
fn shillelagh_strikes_with_the_spellcasting_modifier() {
    let mut fight = duel(caster(&["Shillelagh"]), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    assert_eq!(fight.turn(HERO).uses("Shillelagh", HERO).uses("Shillelagh", FOE).d20([8]).took(FOE), mean("1d8+4"));
}

#[test]
fn animate_objects_is_ten_attacks_and_two_more_a_level() {
    for (slot, objects) in [(5, 10), (6, 12)] {
        let mut fight = duel(caster(&["Animate Objects"]), soldier());
        fight.turn(HERO).uses("Animate Objects", HERO).slot(slot).uses("Animate Objects", FOE).d20(vec![7; objects]);
        assert_eq!(fight.took(FOE), objects as f32 * mean("1d4+4"));
    }
}

#[test]
fn faithful_hound_bites_as_the_casters_turn_starts() {
    let mut fight = duel(caster(&["Faithful Hound"]), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Faithful Hound", HERO, []);
    assert_eq!(fight.turn(HERO).d20([8]).took(FOE), mean("4d8"));
}

#[test]
fn guardian_of_faith_strikes_four_times() {
    let mut fight = cast("Guardian of Faith", FOE, soldier(), [14]);
    assert_eq!([14, 15, 15].map(|d20| fight.turn(HERO).d20([d20]).took(FOE)), [20.0, 10.0, 10.0]);
    assert_eq!(fight.pass(HERO).took(FOE), 0.0);
}

#[test]
fn acid_arrow_splashes_for_half_on_a_miss() {
    let hit = cast_with("Acid Arrow", 2, 8);
    assert_eq!((hit.took(FOE), hit.dealt(Acid)), (mean("4d4"), true));
    assert_eq!([7, 8].map(|d20| cast_with("Acid Arrow", 3, d20).took(FOE)), [6.0, mean("5d4")]);
}

#[test]
fn acid_arrow_burns_once_more() {
    let mut fight = cast_with("Acid Arrow", 3, 8);
    assert_eq!([fight.pass(FOE).took(FOE), fight.pass(FOE).took(FOE)], [mean("3d4"), 0.0]);
}

#[test]
fn heat_metal_needs_no_roll_and_spoils_attacks() {
    let mut fight = duel(caster(&["Heat Metal"]), soldier());
    let first = fight.turn(HERO).uses("Heat Metal", FOE).slot(3).cannot("Heat Metal", FOE).play();
    assert_eq!(first.took(FOE), mean("3d8"));
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.turn(HERO).uses("Heat Metal", FOE).uses("Sword", FOE).d20([2]).took(FOE), mean("3d8"));
}

#[test]
fn hellish_rebuke_answers_damage() {
    let mut fight = duel(caster(&["Hellish Rebuke"]), soldier()).always("Hellish Rebuke");
    assert_eq!(fight.act(FOE, "Bow", HERO, [9]).took(FOE), 0.0);
    assert_eq!([14, 15].map(|d20| fight.act(FOE, "Bow", HERO, [10, d20]).took(FOE)), [11.0, 5.5]);
    assert_eq!(fight.act(FOE, "Bow", HERO, [10, 14]).took(FOE), mean("3d10"));
}

#[test]
fn vampiric_touch_heals_half() {
    let mut fight = duel(caster(&["Vampiric Touch"]), soldier()).wounded(HERO, 100.0);
    assert_eq!(fight.act(HERO, "Vampiric Touch", FOE, [8]).hp(HERO), 105.25);
}

#[test]
fn thunderwave_pushes_out_of_melee_on_a_failure() {
    for (d20, is_pushed) in [(14, true), (15, false)] {
        let mut fight = duel(caster(&["Thunderwave"]), soldier());
        fight.act(FOE, "Sword", HERO, [2]);
        assert_eq!(fight.act(HERO, "Thunderwave", FOE, [d20]).of(HERO).engaged.is_empty(), is_pushed);
    }
}

#[test]
fn sunlight_blinds_on_a_failure() {
    let mut beam = cast("Sunbeam", FOE, soldier(), [14]);
    assert!(beam.pass(FOE).of(FOE).has(Blinded) && !beam.pass(HERO).of(FOE).has(Blinded));
    let mut burst = cast("Sunburst", FOE, soldier(), [14]);
    assert_eq!([14, 15].map(|d20| burst.turn(FOE).d20([d20]).of(FOE).has(Blinded)), [true, false]);
}

#[test]
fn chain_lightning_strikes_four_and_one_more_a_level() {
    for (slot, struck) in [(6, 4), (7, 5)] {
        let mut fight = battle([caster(&["Chain Lightning"])], vec![soldier(); 6]);
        fight.turn(HERO).uses("Chain Lightning", FOE).slot(slot).d20(vec![14; struck]);
        assert_eq!((0..6).filter(|&nth| fight.took(Role::Monster(nth)) == 45.0).count(), struck);
    }
}

#[test]
fn disintegrate_is_all_or_nothing_and_leaves_no_dying() {
    let dealt = [(6, 15), (6, 14), (7, 14)].map(|(slot, d20)| cast_with("Disintegrate", slot, d20).took(FOE));
    assert_eq!(dealt, [0.0, mean("10d6+40"), mean("13d6+40")]);
    let mut fight = battle([soldier(), soldier()], [caster(&["Disintegrate"])]).wounded(HERO, 75.0);
    assert_eq!(fight.act(FOE, "Disintegrate", HERO, [14]).of(HERO).life, Life::Dead);
}

#[test]
fn harm_leaves_one_hit_point() {
    let mut fight = cast("Harm", FOE, soldier().hp(30), [14]);
    assert_eq!(fight.hp(FOE), 1.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).of(FOE).life, Life::Dead);
}

#[test]
fn power_word_kill_slays_at_a_hundred_hit_points() {
    cannot_be_cast_on("Power Word Kill", soldier().hp(101));
    assert_eq!(cast("Power Word Kill", FOE, soldier().hp(100), []).of(FOE).life, Life::Dead);
}

#[test]
fn divine_word_is_worse_the_fewer_hit_points_are_left() {
    let suffers = |hp| {
        let fight = cast("Divine Word", FOE, soldier().hp(hp), [14]);
        [Deafened, Blinded, Stunned].map(|condition| fight.of(FOE).has(condition))
    };
    assert_eq!([50, 40, 30].map(suffers), [[true, false, false], [true, true, false], [true; 3]]);
    cannot_be_cast_on("Divine Word", soldier().hp(51));
    for foe in [soldier().hp(20), soldier().kind(CreatureType::Fiend)] {
        assert!(cast("Divine Word", FOE, foe, [14]).view().is_beaten(Side::Monsters));
    }
}

#[test]
fn nightmares_hurt_until_a_save_ends_them() {
    for (spell, slot, dice) in
        [("Phantasmal Killer", 4, "4d10"), ("Phantasmal Killer", 5, "5d10"), ("Weird", 9, "4d10")]
    {
        let mut fight = cast_with(spell, slot, 14);
        assert_eq!((fight.took(FOE), fight.of(FOE).has(Frightened), fight.save()), (0.0, true, (Wis, 15)), "{spell}");
        assert_eq!(fight.turn(FOE).d20([14]).took(FOE), mean(dice), "{spell}");
        assert!(!fight.turn(FOE).d20([15]).of(FOE).has(Frightened), "{spell}");
    }
}

#[test]
fn prismatic_spray_rolls_a_ray() {
    let spray = |ray| {
        let mut fight = duel(caster(&["Prismatic Spray"]), soldier());
        fight.turn(HERO).uses("Prismatic Spray", FOE).rolls([d(7, [ray]), d(20, [14])]);
        fight
    };
    for (ray, kind) in (1..).zip([Fire, Acid, Lightning, Poison, Cold]) {
        let fight = spray(ray);
        assert_eq!((fight.took(FOE), fight.dealt(kind), fight.save()), (mean("10d6"), true, (Dex, 15)));
    }
    assert!(spray(6).of(FOE).has(Restrained));
    let mut violet = spray(7);
    assert!(violet.of(FOE).has(Blinded));
    assert!(violet.turn(HERO).d20([14]).view().is_beaten(Side::Monsters));
}

#[test]
fn in_2024_spiritual_weapon_needs_concentration_and_barkskin_does_not() {
    let mut weapon = duel_in_2024("Spiritual Weapon", soldier());
    assert!(weapon.act(HERO, "Spiritual Weapon", FOE, [2]).of(HERO).concentrating_on.is_some());
    let mut bark = duel_in_2024("Barkskin", soldier());
    bark.turn(HERO).uses("Barkskin", HERO).uses("Bow", FOE).d20([2]);
    assert_eq!([11, 12].map(|d20| bark.act(FOE, "Sword", HERO, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
}

#[test]
fn in_2024_power_word_kill_hurts_those_that_it_cannot_kill() {
    let spoken = |hp| {
        let mut fight = duel_in_2024("Power Word Kill", soldier().hp(hp));
        fight.act(HERO, "Power Word Kill", FOE, []);
        fight
    };
    assert_eq!((spoken(100).of(FOE).life, spoken(101).took(FOE)), (Life::Dead, mean("12d12")));
}

#[test]
fn in_2024_lucky_dice_make_an_orb_leap_and_a_burst_grow() {
    let mut fight = battle([caster_of(Of2024, "Chromatic Orb")], [soldier(), soldier()]);
    fight.turn(HERO).uses("Chromatic Orb", FOE).rolls([d(20, [8]), d(3, [3]), d(20, [8])]);
    assert_eq!([fight.took(FOE), fight.took(OTHER_FOE)], [mean("3d8"); 2]);
    for (face, dice) in [(7, "2d8"), (8, "4d8")] {
        let mut fight = duel_in_2024("Sorcerous Burst", soldier());
        assert_eq!(
            fight.turn(HERO).uses("Sorcerous Burst", FOE).rolls([d(20, [8]), d(8, [face])]).took(FOE),
            mean(dice)
        );
    }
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
fn a_standing_wall_of_fire_allows_no_save() {
    let mut fight = duel(caster(&["Wall of Fire"]), soldier());
    fight.act(HERO, "Wall of Fire", FOE, [2]);
    assert_eq!(fight.pass(HERO).took(FOE), 22.5);
}
