//! Spells from outside the SRDs that strengthen, guard, heal or summon.

use super::tables::*;
use super::*;
use crate::core::model::Condition::*;
use crate::core::model::DamageType::*;
use crate::core::model::Edition::Of2014;
use crate::core::model::Quality;
use crate::core::rules::d20::Edge;

#[test]
fn smites_and_enchantments_add_to_a_hit() {
    let rows: [(_, _, _, &[u32], _); 17] = [
        ("Searing Smite", 2, "Sword", &[10], "1d8+3+2d6"),
        ("Thunderous Smite", 1, "Sword", &[10, 15], "1d8+3+2d6"),
        ("Wrathful Smite", 1, "Sword", &[10, 15], "1d8+3+1d6"),
        ("Blinding Smite", 3, "Sword", &[10, 15], "4d8+3"),
        ("Staggering Smite", 4, "Sword", &[10, 15], "1d8+3+4d6"),
        ("Banishing Smite", 5, "Sword", &[10], "1d8+3+5d10"),
        ("Hail of Thorns", 2, "Bow", &[10, 14], "1d6+3+2d10"),
        ("Lightning Arrow", 3, "Bow", &[10], "1d6+4d8"),
        ("Zephyr Strike", 1, "Sword", &[2, 10], "2d8+3"),
        ("Shadow Blade", 3, "Sword", &[10], "4d8-1"),
        ("Crusader's Mantle", 3, "Sword", &[10], "1d8+3+1d4"),
        ("Elemental Weapon", 5, "Sword", &[8], "1d8+3+2d4"),
        ("Flame Arrows", 3, "Bow", &[10], "2d6+3"),
        ("Spirit Shroud", 5, "Sword", &[10], "3d8+3"),
        ("Guardian of Nature", 4, "Sword", &[2, 10], "1d8+3"),
        ("Holy Weapon", 5, "Sword", &[10], "3d8+3"),
        ("Tenser's Transformation", 6, "Sword", &[2, 10], "1d8+3+2d12"),
    ];
    assert_stronger_hits(Of2014, &rows);
}

#[test]
fn a_smite_leaves_its_condition_and_is_spent() {
    for (spell, condition) in [
        ("Thunderous Smite", Prone),
        ("Wrathful Smite", Frightened),
        ("Blinding Smite", Blinded),
        ("Ensnaring Strike", Restrained),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.turn(HERO).uses(spell, HERO).uses("Sword", FOE).d20([10, 14]);
        assert!(fight.of(FOE).has(condition) && !fight.holds(HERO, spell), "{spell}");
    }
}

#[test]
fn swift_quiver_gives_two_attacks_for_a_bonus_action() {
    let mut fight = cast("Swift Quiver", HERO, soldier(), []);
    fight.turn(HERO).uses("Swift Quiver", HERO).then("Bow", FOE).then("Bow", FOE).d20([10, 10]);
    assert_eq!(fight.took(FOE), mean("2d6+6"));
}

#[test]
fn wards_halve_their_type() {
    for (spell, kind, d20s) in [
        ("Blade Ward", Slashing, vec![]),
        ("Intellect Fortress", Psychic, vec![20]),
        ("Aura of Life", Necrotic, vec![20]),
        ("Aura of Purity", Poison, vec![20]),
        ("Shadow of Moil", Radiant, vec![20]),
    ] {
        let mut fight = duel(caster(&[spell]), soldier().zaps(10, kind));
        fight.act(FOE, "Sword", HERO, [2]);
        fight.act(HERO, spell, HERO, []);
        assert_eq!(fight.turn(FOE).uses("Zap", HERO).d20(d20s).took(HERO), 5.0, "{spell}");
    }
    assert!(cast("Circle of Power", HERO, soldier(), []).of(HERO).is(Quality::MagicResistant));
    let mut wind = cast("Warding Wind", HERO, soldier(), []);
    assert_eq!(wind.act(FOE, "Bow", HERO, [2, 2]).edge(), Edge::Disadvantage);
}

#[test]
fn absorb_elements_halves_a_hit_and_adds_to_the_next() {
    let mut fight = duel(caster(&["Absorb Elements"]), soldier().zaps(20, Fire)).always("Absorb Elements");
    assert_eq!((fight.act(FOE, "Zap", HERO, []).took(HERO), fight.slots(HERO, 1)), (10.0, 1));
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), mean("1d8+3+1d6"));
}

#[test]
fn silvery_barbs_has_a_hit_on_an_ally_rolled_again() {
    let mut fight = battle([caster(&["Silvery Barbs"]), soldier()], [soldier()]).always("Silvery Barbs");
    assert_eq!((fight.act(FOE, "Sword", ALLY, [15, 2]).took(ALLY), fight.slots(HERO, 1)), (0.0, 1));
}

#[test]
fn healing_comes_at_once_or_turn_by_turn() {
    let hurt = |spell| battle([caster(&[spell]), soldier()], [soldier()]).wounded(ALLY, 10.0);
    for (spell, dice) in [("Healing Spirit", "1d6"), ("Aura of Vitality", "2d6")] {
        let mut fight = hurt(spell);
        fight.turn(HERO).uses(spell, ALLY).uses(spell, ALLY).play();
        assert_eq!(fight.act(HERO, spell, ALLY, []).hp(ALLY), 10.0 + 2.0 * mean(dice), "{spell}");
    }
    let mut fight = hurt("Life Transference");
    fight.act(HERO, "Life Transference", ALLY, []);
    assert_eq!([fight.hp(ALLY), fight.took(HERO)], [10.0 + mean("8d8"), mean("4d8")]);
    assert_eq!(hurt("Power Word Heal").act(HERO, "Power Word Heal", ALLY, []).hp(ALLY), 200.0);
}

#[test]
fn aura_of_life_raises_the_fallen_as_their_turn_starts() {
    let mut fight = battle([caster(&["Aura of Life"]), soldier()], [soldier().zaps(200, Fire)]);
    fight.act(HERO, "Aura of Life", HERO, []);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).hp(ALLY), 0.0);
    assert_eq!(fight.pass(ALLY).hp(ALLY), 1.0);
}

#[test]
fn teleports_end_a_melee() {
    for (spell, who) in [("Far Step", HERO), ("Vortex Warp", ALLY), ("Scatter", ALLY)] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier()]);
        assert!(!fight.act(FOE, "Sword", who, [2]).of(who).engaged.is_empty());
        assert!(fight.act(HERO, spell, who, []).of(who).engaged.is_empty(), "{spell}");
    }
}

#[test]
fn summoned_spirits_grow_with_the_slot_and_hit_as_their_caster_does() {
    let rows = [
        ("Summon Beast", 3, 35.0, "Maul", "1d8+7"),
        ("Summon Undead", 4, 30.0, "Grave Bolt", "2d4+7"),
        ("Summon Shadowspawn", 3, 35.0, "Chilling Rend", "1d12+6"),
        ("Summon Aberration", 4, 40.0, "Eye Ray", "1d8+7"),
        ("Summon Construct", 5, 55.0, "Slam", "1d8+9"),
        ("Summon Elemental", 4, 50.0, "Slam", "1d10+8"),
        ("Summon Celestial", 5, 40.0, "Radiant Bow", "2d6+7"),
        ("Summon Fiend", 6, 40.0, "Hurl Flame", "2d6+9"),
    ];
    assert_summons(Of2014, &rows);
    let mut fey = cast("Summon Fey", HERO, soldier(), []);
    assert_eq!(fey.act(PET, "Shortsword", FOE, [2, 8]).took(FOE), mean("2d6+6"));
    let mut fight = cast("Danse Macabre", HERO, soldier(), []);
    assert_eq!(fight.act(PET, "Shortsword", FOE, [7]).took(FOE), mean("1d6+6"));
}
