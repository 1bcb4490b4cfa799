//! Spells that keep harm off.

use super::tables::*;
use super::*;
use crate::core::model::DamageType::{Cold, Fire, Necrotic, Poison, Psychic, Radiant, Slashing};
use crate::core::model::{Condition, CreatureType, DamageType, Quality, Score, Side};
use crate::core::rules::d20::{AttackResult, Edge};

fn shielded(foe: Actor) -> Arena {
    duel(caster(&["Shield"]), foe).always("Shield")
}

#[test]
fn armor_spells_set_or_raise_the_armor_class() {
    for (spell, before, after) in [
        ("Mage Armor", 12, 15),
        ("Mage Armor", 17, 17),
        ("Barkskin", 12, 16),
        ("Barkskin", 17, 17),
        ("Shield of Faith", 12, 14),
    ] {
        let mut fight = duel(caster(&[spell]).score(Score::Dex, 14).edit(|it| it.ac = before), soldier());
        assert_eq!(fight.act(HERO, spell, HERO, []).of(HERO).standing.ac, after, "{spell}");
    }
}

#[test]
fn blur_and_holy_aura_give_attackers_disadvantage() {
    for spell in ["Blur", "Holy Aura"] {
        assert_eq!(cast(spell, HERO, soldier(), []).act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage);
    }
}

#[test]
fn holy_aura_helps_saves_and_blinds_fiends() {
    let mut fight = cast("Holy Aura", HERO, soldier().kind(CreatureType::Fiend), []);
    assert!(fight.act(FOE, "Sword", HERO, [10, 10, 14, 2, 10]).of(FOE).has(Condition::Blinded));
    assert!(fight.holds(HERO, "Holy Aura"));
}

#[test]
fn wards_against_evil_hinder_only_outsiders_and_the_dead() {
    for spell in ["Protection from Evil and Good", "Dispel Evil and Good"] {
        let mut fight = battle([caster(&[spell])], [soldier().kind(CreatureType::Undead), soldier()]);
        fight.act(HERO, spell, FOE, []);
        assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Disadvantage, "{spell}");
        assert_eq!(fight.act(OTHER_FOE, "Sword", HERO, [2]).edge(), Edge::Even, "{spell}");
    }
}

#[test]
fn dismissal_sends_a_fiend_home_and_ends_the_spell() {
    for (d20, is_gone) in [(14, true), (15, false)] {
        let mut fight = cast("Dispel Evil and Good", FOE, soldier().kind(CreatureType::Fiend), []);
        fight.act(HERO, "Dismissal", FOE, [8, d20]);
        assert_eq!((fight.view().is_beaten(Side::Monsters), fight.save()), (is_gone, (Score::Cha, 15)));
        assert!(!fight.holds(HERO, "Dispel Evil and Good"));
    }
}

#[test]
fn mirror_image_takes_attacks_on_six_then_eight_then_eleven() {
    let mut fight = cast("Mirror Image", HERO, soldier(), []);
    for needed in [6, 8, 11] {
        assert_eq!(fight.act(FOE, "Sword", HERO, [needed - 1, 10]).took(HERO), 7.5);
        assert_eq!(fight.act(FOE, "Sword", HERO, [needed]).took(HERO), 0.0);
    }
    assert!(!fight.holds(HERO, "Mirror Image"));
}

#[test]
fn blink_puts_the_caster_out_of_reach_on_eleven() {
    let mut fight = cast("Blink", HERO, soldier(), [11]);
    fight.turn(FOE).cannot("Bow", HERO).play();
    assert_eq!(fight.act(FOE, "Bow", HERO, [10, 10]).took(HERO), 6.5);
}

#[test]
fn sanctuary_turns_attacks_until_its_bearer_makes_one() {
    let mut fight = duel(caster(&["Sanctuary"]), soldier()).wounded(HERO, 40.0);
    fight.turn(HERO).uses("Sword", FOE).uses("Sanctuary", HERO).d20([2]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [14]).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [15, 10]).took(HERO), 7.5);
    assert!(!fight.act(HERO, "Sword", FOE, [2]).holds(HERO, "Sanctuary"));
}

#[test]
fn resistance_adds_a_d4_to_one_save() {
    let mut fight = cast("Resistance", HERO, soldier().traps(Score::Wis), []);
    assert_eq!(fight.turn(FOE).uses("Trap", HERO).rolls([d(4, [3]), d(20, [12])]).took(HERO), 10.0);
    assert!(!fight.holds(HERO, "Resistance"));
}

#[test]
fn heroism_renews_temporary_hit_points_and_stops_fear() {
    let mut fight = battle([caster(&["Heroism"]), soldier()], [soldier().curses(Condition::Frightened)]);
    fight.turn(HERO).uses("Heroism", ALLY).slot(2).play();
    assert_eq!([ALLY, HERO].map(|who| fight.pass(who).of(who).temp_hp), [4.0; 2]);
    assert!(!fight.act(FOE, "Curse", ALLY, []).of(ALLY).has(Condition::Frightened));
}

#[test]
fn stoneskin_halves_only_nonmagical_blows() {
    let mut fight = cast("Stoneskin", HERO, soldier().zaps(10, Fire), []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).took(HERO), 3.75);
    assert_eq!(fight.act(FOE, "Zap", HERO, [10]).took(HERO), 10.0);
    let mut fight = cast("Stoneskin", HERO, soldier().edit(|it| it.magical_attacks = true), []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).took(HERO), 7.5);
}

#[test]
fn protection_from_energy_resists_one_type() {
    let foe = soldier().zaps(10, Fire).weapon("Icicle", None, &[("10", "cold")]);
    let mut fight = cast("Protection from Energy", HERO, foe, []);
    assert_eq!(fight.act(FOE, "Zap", HERO, [10]).took(HERO), 5.0);
    assert_eq!(fight.act(FOE, "Icicle", HERO, [10, 10]).took(HERO), 10.0);
    assert!(!fight.act(FOE, "Zap", HERO, [9]).holds(HERO, "Energy ward"));
}

#[test]
fn fire_shield_resists_cold_and_burns_in_melee() {
    let mut fight = cast("Fire Shield", HERO, soldier().zaps(10, Cold), []);
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!([HERO, FOE].map(|who| fight.took(who)), [5.0, 0.0]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(FOE), mean("2d8"));
}

#[test]
fn mind_blank_stops_psychic_damage_and_charm() {
    let mut fight = cast("Mind Blank", HERO, soldier().zaps(10, Psychic).curses(Condition::Charmed), []);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).took(HERO), 0.0);
    assert!(!fight.act(FOE, "Curse", HERO, []).of(HERO).has(Condition::Charmed));
}

#[test]
fn death_ward_saves_a_creature_once() {
    let mut fight = battle([caster(&["Death Ward"]), soldier()], [soldier().zaps(30, Slashing)]).wounded(ALLY, 20.0);
    fight.act(HERO, "Death Ward", ALLY, []);
    assert_eq!([(); 2].map(|()| fight.act(FOE, "Zap", ALLY, []).hp(ALLY)), [1.0, 0.0]);
}

#[test]
fn the_globe_stops_spells_below_its_slot() {
    let mut fight = cast("Globe of Invulnerability", HERO, caster(&["Cone of Cold", "Circle of Death"]), []);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, []).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Circle of Death", HERO, [14, 20]).took(HERO), mean("8d6"));
    fight.act(FOE, "Sword", HERO, [10, 2]);
    fight.turn(HERO).uses("Globe of Invulnerability", HERO).slot(7).play();
    assert_eq!(fight.act(FOE, "Circle of Death", HERO, []).took(HERO), 0.0);
}

#[test]
fn counterspell_stops_its_own_level_and_rolls_for_higher() {
    let mut fight = duel(caster(&["Counterspell"]), caster(&["Fireball", "Cone of Cold"])).always("Counterspell");
    assert_eq!(fight.act(FOE, "Fireball", HERO, []).took(HERO), 0.0);
    assert_eq!([HERO, FOE].map(|who| fight.slots(who, 3)), [1, 1]);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, [11]).took(HERO), 0.0);
    assert_eq!(fight.act(FOE, "Cone of Cold", HERO, [10, 14]).took(HERO), mean("8d8"));
}

#[test]
fn dispel_magic_frees_a_friend_or_strips_a_foe() {
    let mut fight = battle([caster(&["Dispel Magic"]), soldier()], [caster(&["Web", "Blur"])]);
    fight.act(FOE, "Web", ALLY, [14]);
    assert!(fight.of(ALLY).has(Condition::Restrained));
    assert!(!fight.act(HERO, "Dispel Magic", ALLY, []).of(ALLY).has(Condition::Restrained));
    assert!(fight.act(FOE, "Blur", FOE, []).holds(FOE, "Blur"));
    assert!(!fight.act(HERO, "Dispel Magic", FOE, []).holds(FOE, "Blur"));
}

#[test]
fn in_2024_counterspell_is_a_constitution_save_that_leaves_the_slot() {
    for (d20s, took, slots) in [(vec![14], 0.0, 2), (vec![15, 2], mean("8d6"), 1)] {
        let mut fight = duel_in_2024("Counterspell", caster(&["Fireball"])).always("Counterspell");
        fight.turn(FOE).uses("Fireball", HERO).d20(d20s);
        assert_eq!((fight.took(HERO), fight.slots(FOE, 3), fight.slots(HERO, 3)), (took, slots, 1));
    }
}

#[test]
fn in_2024_mirror_image_answers_only_hits() {
    let mut fight = duel_in_2024("Mirror Image", soldier());
    fight.act(HERO, "Mirror Image", HERO, []);
    fight.act(FOE, "Sword", HERO, [2]);
    for (sides, face, took) in [(27, 1, 7.5), (27, 2, 0.0), (9, 2, 0.0), (3, 2, 0.0)] {
        assert_eq!(fight.turn(FOE).uses("Sword", HERO).rolls([d(20, [10]), d(sides, [face])]).took(HERO), took);
    }
    assert!(!fight.holds(HERO, "Mirror Image"));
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
fn warding_bond_shares_hits_between_the_two() {
    let mut fight =
        battle([caster(&["Warding Bond"]), soldier()], [soldier().zaps(10, DamageType::Fire)]).wounded(ALLY, 90.0);
    fight.act(HERO, "Warding Bond", ALLY, []);
    for (face, took) in [(1, [0.0, 10.0]), (2, [10.0, 0.0])] {
        fight.turn(FOE).uses("Zap", ALLY).rolls([d(2, [face])]);
        assert_eq!([fight.took(HERO), fight.took(ALLY)], took);
    }
}

#[test]
fn armor_of_agathys_freezes_melee_attackers_until_it_is_gone() {
    let mut fight = duel(caster(&["Armor of Agathys"]), soldier());
    assert_eq!(fight.turn(HERO).uses("Armor of Agathys", HERO).slot(3).play().of(HERO).temp_hp, 15.0);
    assert_eq!(fight.act(FOE, "Bow", HERO, [10]).took(FOE), 0.0);
    assert!(fight.act(FOE, "Sword", HERO, [10]).dealt(Cold));
    assert_eq!([9, 10, 10].map(|d20| fight.act(FOE, "Sword", HERO, [d20]).took(FOE)), [0.0, 15.0, 0.0]);
}

#[test]
fn shield_adds_five_until_the_casters_next_turn_for_the_lowest_slot() {
    let mut fight = shielded(soldier().attacks_twice());
    assert_eq!(fight.act(FOE, "Twice", FOE, [14, 14]).took(HERO), 0.0);
    assert_eq!((fight.slots(HERO, 1), fight.of(HERO).standing.ac), (1, 20));
    assert_eq!(fight.pass(HERO).of(HERO).standing.ac, 15);
}

#[test]
fn shield_cannot_stop_a_natural_twenty() {
    assert_eq!(shielded(soldier()).act(FOE, "Sword", HERO, [20]).blow(), AttackResult::Critical);
}

#[test]
fn shield_is_not_wasted_on_a_miss_or_on_a_hit_that_it_cannot_stop() {
    let mut fight = duel(caster(&["Shield"]), soldier());
    assert_eq!([9, 15].map(|d20| fight.act(FOE, "Sword", HERO, [d20]).used("Shield")), [false; 2]);
}

#[test]
fn shield_stops_every_dart_of_magic_missile() {
    let mut fight = shielded(caster(&["Magic Missile"]));
    assert_eq!((fight.act(FOE, "Magic Missile", HERO, []).took(HERO), fight.slots(HERO, 1)), (0.0, 1));
}

#[test]
fn armor_of_agathys_ends_when_other_temporary_hit_points_replace_it() {
    let mut fight = duel(caster(&["Armor of Agathys", "False Life"]), soldier());
    fight.act(HERO, "Armor of Agathys", HERO, []);
    fight.turn(HERO).uses("False Life", HERO).slot(5).play();
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(FOE), 0.0);
}
