//! Attack rolls, critical hits, defences and temporary hit points.

use crate::core::model::Condition::{Invisible, Poisoned};
use crate::core::model::DamageType::{self, *};
use crate::core::model::{Defences, Score, Set};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

fn defended(change: impl FnOnce(&mut Defences)) -> Actor {
    soldier().edit(|it| change(&mut it.defences))
}

fn only(kind: DamageType) -> Set<DamageType> {
    Set::of([kind])
}

#[test]
fn an_attack_hits_when_it_meets_the_armor_class() {
    let mut fight = duel(soldier(), soldier());
    assert_eq!(fight.act(HERO, "Sword", FOE, [9]).hp(FOE), 200.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).hp(FOE), 192.5);
}

#[test]
fn a_natural_one_misses_and_a_natural_twenty_hits_any_armor() {
    let mut fight = duel(soldier().edit(|it| it.ac = 30), soldier().edit(|it| it.ac = 5));
    assert_eq!(fight.act(HERO, "Sword", FOE, [1]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(FOE, "Sword", HERO, [20]).blow(), AttackResult::Critical);
}

#[test]
fn a_save_has_no_natural_success_or_failure() {
    let saver = |bonus| soldier().edit(|it| it.saves.extend([(Score::Wis, bonus)])).traps(Score::Wis);
    let mut fight = duel(saver(14), saver(-6));
    assert_eq!(fight.act(HERO, "Trap", FOE, [20]).took(FOE), 20.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, [1]).took(HERO), 10.0);
}

#[test]
fn advantage_keeps_the_higher_die_and_disadvantage_the_lower() {
    let mut fight = duel(soldier().curses(Invisible), soldier());
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 10]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(HERO, "Sword", FOE, [20, 9]).blow(), AttackResult::Miss);
}

#[test]
fn one_disadvantage_cancels_any_number_of_advantages() {
    let heroes = [soldier().with("Reckless Attack").with("Assassinate")];
    let foes = [soldier().curses(Poisoned), soldier()];
    let mut fight = Arena::new(crate::DamageMode::Average, heroes, foes).begin_with([10, 15, 5]);
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [10]).edge(), Edge::Even);
}

#[test]
fn a_critical_hit_doubles_the_dice_but_not_the_modifier() {
    assert_eq!(duel(soldier(), soldier()).act(HERO, "Sword", FOE, [20]).took(FOE), 12.0);
    let mut fight = rolled_duel(soldier(), soldier());
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [20]), d(8, [2, 7])]).took(FOE), 12.0);
}

#[test]
fn a_bare_mean_is_never_rolled_and_a_critical_hit_multiplies_it() {
    for duel in [duel, rolled_duel] {
        let mut fight = duel(soldier().weapon("Club", None, &[("10", "bludgeoning")]), soldier());
        assert_eq!(fight.act(HERO, "Club", FOE, [10]).took(FOE), 10.0);
        assert_eq!(fight.act(HERO, "Club", FOE, [20]).took(FOE), 18.0);
    }
}

#[test]
fn a_critical_hit_leaves_a_flat_bonus_alone() {
    for duel in [duel, rolled_duel] {
        let mut fight = duel(soldier().with("Rage").weapon("Club", None, &[("10", "bludgeoning")]), soldier());
        assert_eq!(fight.turn(HERO).uses("Rage", HERO).uses("Club", FOE).d20([20]).took(FOE), 18.0 + 2.0);
    }
}

#[test]
fn a_critical_hit_does_not_double_damage_that_hangs_on_a_save() {
    let mut fight = duel(soldier(), bundled("Giant Spider"));
    assert_eq!(fight.act(FOE, "Bite", HERO, [20, 2]).took(HERO), 12.0 + 9.0);
}

#[test]
fn resistance_halves_and_rounds_down_only_rolled_damage() {
    let tough = || defended(|it| it.resist = only(Slashing));
    assert_eq!(duel(soldier(), tough()).act(HERO, "Sword", FOE, [10]).took(FOE), 3.75);
    let mut fight = rolled_duel(soldier(), tough());
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [10]), d(8, [4])]).took(FOE), 3.0);
}

#[test]
fn vulnerability_doubles_and_immunity_beats_everything() {
    let burnt = |foe| duel(soldier().zaps(10, Fire), foe).act(HERO, "Zap", FOE, []).took(FOE);
    assert_eq!(burnt(defended(|it| it.vulnerable = only(Fire))), 20.0);
    assert_eq!(burnt(defended(|it| (it.vulnerable, it.resist) = (only(Fire), only(Fire)))), 10.0);
    assert_eq!(burnt(defended(|it| (it.immune, it.resist, it.vulnerable) = (only(Fire), only(Fire), only(Fire)))), 0.0);
}

#[test]
fn two_resistances_count_as_one() {
    let mut fight = duel(defended(|it| it.resist = only(Slashing)).with("Rage"), soldier());
    fight.act(HERO, "Rage", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 3.75);
}

#[test]
fn each_type_in_a_hit_meets_its_own_defence() {
    let prism = soldier().weapon("Prism", None, &[("8", "slashing"), ("16", "fire"), ("1", "cold"), ("32", "acid")]);
    let foe = defended(|it| (it.resist, it.immune, it.vulnerable) = (only(Slashing), only(Fire), only(Cold)));
    assert_eq!(duel(prism, foe).act(HERO, "Prism", FOE, [10]).took(FOE), 4.0 + 2.0 + 32.0);
}

#[test]
fn magical_attacks_pass_only_the_resistance_to_nonmagical_ones() {
    let cut = |magical, foe| {
        duel(soldier().edit(|it| it.magical_attacks = magical), foe).act(HERO, "Sword", FOE, [10]).took(FOE)
    };
    let wraith = || defended(|it| it.resist_nonmagical = only(Slashing));
    assert_eq!([cut(false, wraith()), cut(true, wraith())], [3.75, 7.5]);
    assert_eq!(cut(true, defended(|it| it.resist = only(Slashing))), 3.75);
}

#[test]
fn temporary_hit_points_go_first_and_the_rest_carries_over() {
    let mut fight = duel(caster(&["False Life"]), soldier().zaps(4, Fire));
    fight.act(HERO, "False Life", HERO, []);
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!((fight.of(HERO).temp_hp, fight.hp(HERO)), (2.5, 200.0));
    fight.act(FOE, "Zap", HERO, []);
    assert_eq!((fight.of(HERO).temp_hp, fight.hp(HERO)), (0.0, 198.5));
}

#[test]
fn temporary_hit_points_do_not_stack() {
    let mut fight = duel(caster(&["False Life"]), soldier());
    fight.turn(HERO).uses("False Life", HERO).slot(2).play();
    assert_eq!(fight.act(HERO, "False Life", HERO, []).of(HERO).temp_hp, 11.5);
}

#[test]
fn healing_stops_at_the_maximum() {
    let mut fight = duel(caster(&["Cure Wounds"]), soldier()).wounded(HERO, 198.0);
    assert_eq!(fight.act(HERO, "Cure Wounds", HERO, []).hp(HERO), 200.0);
}

#[test]
fn damage_that_is_added_before_the_roll_has_the_weapons_type() {
    let heave = serde_json::json!({"name": "Heave", "on": "attack", "do": [{"add_damage": {"amount": 10}}]});
    let tough = soldier().edit(|it| it.defences.resist.insert(crate::core::model::DamageType::Slashing));
    assert_eq!(duel(soldier().can(heave), tough).act(HERO, "Sword", FOE, [10]).took(FOE), 8.75);
}
