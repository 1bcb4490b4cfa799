//! Spells that heal, protect, mark or hold.

use crate::core::model::Condition::{Paralyzed, Restrained};
use crate::core::model::DamageType::{Cold, Fire, Necrotic};
use crate::core::model::{CreatureType, Line, Score};
use crate::core::rules::d20::AttackResult;
use crate::rulings::arena::*;

fn shielded(foe: Actor) -> Arena {
    duel(caster(&["Shield"]), foe).always("Shield")
}

fn hasted(foe: Actor) -> Arena {
    let mut fight = battle([caster(&["Haste"]), soldier().attacks_twice().line(Line::Back)], [foe]);
    fight.act(HERO, "Haste", ALLY, []);
    fight
}

#[test]
fn healing_spells_add_the_modifier_and_gain_a_die_a_level() {
    for (spell, sides) in [("Cure Wounds", 8), ("Healing Word", 4)] {
        let mut fight = rolled_duel(caster(&[spell]), soldier()).wounded(HERO, 100.0);
        assert_eq!(fight.turn(HERO).uses(spell, HERO).rolls([d(sides, [3])]).hp(HERO), 107.0);
        assert_eq!(fight.turn(HERO).uses(spell, HERO).slot(3).rolls([d(sides, [1, 2, 3])]).hp(HERO), 117.0);
    }
}

#[test]
fn healing_spells_do_not_mend_undead_or_constructs() {
    for kind in [CreatureType::Undead, CreatureType::Construct] {
        let mut fight = battle([caster(&["Cure Wounds", "Healing Word"]), soldier().kind(kind)], [soldier()]);
        fight.turn(HERO).cannot("Cure Wounds", ALLY).cannot("Healing Word", ALLY).play();
    }
}

#[test]
fn false_life_is_a_d4_plus_four_and_five_more_a_level() {
    let mut fight = rolled_duel(caster(&["False Life"]), soldier());
    let gained = |slot| fight.turn(HERO).uses("False Life", HERO).slot(slot).rolls([d(4, [2])]).of(HERO).temp_hp;
    assert_eq!([1, 3].map(gained), [6.0, 16.0]);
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
fn bless_adds_a_rolled_d4_to_attacks_and_saves() {
    let mut fight = battle([caster(&["Bless"]), soldier()], [soldier().traps(Score::Wis)]);
    fight.act(HERO, "Bless", HERO, []);
    assert_eq!(fight.turn(ALLY).uses("Sword", FOE).rolls([d(4, [3]), d(20, [7])]).blow(), AttackResult::Hit);
    assert_eq!(fight.turn(FOE).uses("Trap", ALLY).rolls([d(4, [3]), d(20, [12])]).took(ALLY), 10.0);
}

#[test]
fn bless_covers_three_and_one_more_a_level_for_a_minute() {
    for (slot, count) in [(1, 3), (2, 4)] {
        let mut fight = battle(vec![caster(&["Bless"]); 5], [soldier()]);
        let blessed = |fight: &Arena| (0..5).filter(|&nth| fight.holds(Role::Hero(nth), "Bless")).count();
        fight.turn(HERO).uses("Bless", HERO).slot(slot).play();
        assert_eq!(blessed(fight.pass_rounds(HERO, 9)), count);
        assert_eq!(blessed(fight.pass(HERO)), 0);
    }
}

#[test]
fn two_blessings_give_one_die() {
    let mut fight = battle(vec![caster(&["Bless"]); 2], [soldier()]);
    fight.act(HERO, "Bless", HERO, []);
    fight.act(ALLY, "Bless", HERO, []);
    fight.turn(HERO).uses("Sword", FOE).rolls([d(4, [1]), d(20, [2])]);
}

#[test]
fn entangle_restrains_until_a_check_or_the_end_of_concentration() {
    let mut fight = battle([caster(&["Entangle"])], vec![soldier(); 3]);
    assert_eq!(fight.act(HERO, "Entangle", FOE, [14, 14]).save(), (Score::Str, 15));
    assert!(!fight.turn(FOE).struggles().d20([15]).of(FOE).has(Restrained));
    assert!(fight.turn(OTHER_FOE).struggles().d20([14]).of(OTHER_FOE).has(Restrained));
    assert!(!fight.act(FOE, "Bow", HERO, [10, 9]).of(OTHER_FOE).has(Restrained));
}

#[test]
fn haste_doubles_speed_and_adds_a_single_attack() {
    let mut fight = hasted(soldier());
    fight.turn(ALLY).uses("Twice", ALLY).uses("Haste", ALLY).cannot("Haste", ALLY).d20([10; 3]);
    assert_eq!(fight.took(FOE), 22.5);
}

#[test]
fn haste_adds_two_to_armor_and_helps_dexterity_saves() {
    let mut fight = hasted(soldier().traps(Score::Dex));
    assert_eq!([11, 12].map(|d20| fight.act(FOE, "Bow", ALLY, [d20]).blow()), [AttackResult::Miss, AttackResult::Hit]);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [2, 15]).took(ALLY), 10.0);
}

#[test]
fn haste_costs_a_turn_however_it_ends() {
    let (mut broken, mut spent) = (hasted(soldier()), hasted(soldier()));
    broken.act(FOE, "Bow", HERO, [10, 9]);
    assert!(spent.pass_rounds(ALLY, 10).could_act(ALLY));
    for mut fight in [broken, spent] {
        assert_eq!([(); 2].map(|()| fight.pass(ALLY).could_act(ALLY)), [false, true]);
    }
}

#[test]
fn hex_adds_a_d6_to_every_attack_on_its_target_but_not_to_darts() {
    let mut fight = battle([caster(&["Hex", "Eldritch Blast", "Magic Missile"])], [soldier(), soldier()]);
    assert_eq!(fight.turn(HERO).uses("Hex", FOE).uses("Eldritch Blast", FOE).d20([8, 20]).took(FOE), 9.0 + 18.0);
    assert!(fight.dealt(Necrotic));
    assert_eq!(fight.act(HERO, "Magic Missile", FOE, []).took(FOE), 10.5);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [10]).took(OTHER_FOE), 6.5);
}

#[test]
fn hunters_mark_adds_a_d6_to_weapon_hits_only() {
    let mut fight = duel(caster(&["Hunter's Mark", "Fire Bolt"]), soldier());
    assert_eq!(fight.turn(HERO).uses("Hunter's Mark", FOE).uses("Bow", FOE).d20([10]).took(FOE), 10.0);
    assert_eq!(fight.act(HERO, "Fire Bolt", FOE, [8]).took(FOE), 11.0);
}

#[test]
fn a_mark_moves_without_a_slot_once_its_target_drops() {
    for (spell, shift) in [("Hex", "Move Hex"), ("Hunter's Mark", "Move Hunter's Mark")] {
        let mut fight = battle([caster(&[spell]).zaps(200, Fire)], [soldier(), soldier()]);
        fight.act(HERO, spell, FOE, []);
        fight.turn(HERO).cannot(shift, OTHER_FOE).uses("Zap", FOE).play();
        fight.turn(HERO).uses(shift, OTHER_FOE).uses("Bow", OTHER_FOE).d20([10]);
        assert_eq!((fight.took(OTHER_FOE), fight.slots(HERO, 1)), (10.0, 1));
    }
}

#[test]
fn hold_person_paralyzes_a_humanoid_until_it_saves() {
    let mut fight = battle([caster(&["Hold Person"])], [soldier(), soldier().kind(CreatureType::Giant)]);
    assert_eq!(
        fight.turn(HERO).cannot("Hold Person", OTHER_FOE).uses("Hold Person", FOE).d20([14]).save(),
        (Score::Wis, 15)
    );
    assert_eq!([14, 15].map(|d20| fight.turn(FOE).d20([d20]).of(FOE).has(Paralyzed)), [true, false]);
    assert!(fight.of(HERO).concentrating_on.is_none());
}

#[test]
fn hold_person_takes_one_more_target_a_level() {
    let mut fight = battle([caster(&["Hold Person"])], vec![soldier(); 3]);
    fight.turn(HERO).uses("Hold Person", FOE).slot(3).then("Hold Person", Role::Monster(2)).d20([2, 2]);
    assert_eq!([0, 1, 2].map(|nth| fight.of(Role::Monster(nth)).has(Paralyzed)), [true, false, true]);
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
