//! Barbarians, fighters and paladins.

use super::*;
use crate::core::model::Condition::{Frightened, Poisoned};
use crate::core::model::DamageType::{Fire, Slashing};
use crate::core::model::Score;
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn a_berserkers_frenzy_adds_to_its_first_reckless_hit_in_a_rage() {
    let mut fight = against(revised("Barbarian 5"), [soldier().zaps(20, Slashing)]);
    let after = fight.turn(HERO).uses("Rage", HERO).uses("Extra Attack", HERO).d20([2, 10, 2, 10]);
    assert_eq!((after.used("Reckless Attack"), after.took(FOE)), (true, 2.0 * 12.5 + 7.0));
    assert_eq!((fight.act(FOE, "Zap", HERO, []).took(HERO), fight.pool(HERO, "Rage")), (10.0, 2));
}

#[test]
fn brutal_strike_trades_advantage_for_damage_and_a_hamstring() {
    let mut fight = facing(revised("Barbarian 9"));
    let (brutal, reckless) = ([10], [2, 10]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20(brutal.into_iter().chain(reckless));
    assert_eq!((after.took(FOE), after.of(FOE).standing.speed), (2.0 * 11.5 + 5.5, -15));
}

#[test]
fn relentless_rage_leaves_twice_its_level() {
    let mut fight = against(revised("Barbarian 11"), [soldier().zaps(30, Fire)]).wounded(HERO, 5.0);
    fight.act(HERO, "Rage", HERO, []);
    let tries = [10, 2].map(|d20| (fight.act(FOE, "Zap", HERO, [d20]).save().1, fight.hp(HERO)));
    assert_eq!(tries, [(10, 22.0), (15, 0.0)]);
}

#[test]
fn second_wind_has_two_uses_from_the_start() {
    let mut fight = facing(revised("Fighter 1")).wounded(HERO, 1.0);
    assert_eq!((fight.act(HERO, "Second Wind", HERO, []).hp(HERO), fight.pool(HERO, "Second Wind")), (7.5, 1));
}

#[test]
fn action_surge_buys_an_attack_but_not_a_spell() {
    let mut fight = facing(revised("Fighter 2 / Wizard 1"));
    let surge = fight.turn(HERO).uses("Greatsword", FOE).uses("Action Surge", HERO);
    assert_eq!(surge.cannot("Fire Bolt", FOE).uses("Greatsword", FOE).d20([10, 10]).took(FOE), 20.0);
}

#[test]
fn indomitable_adds_the_fighters_level_to_the_new_roll() {
    let took = |d20| {
        let mut fight = against(revised("Fighter 9"), [soldier().traps(Score::Cha)]).always("Indomitable");
        fight.act(FOE, "Trap", HERO, [2, d20]).took(HERO)
    };
    assert_eq!([5, 6].map(took), [20.0, 10.0]);
}

#[test]
fn a_champion_crits_on_nineteen_and_is_inspired_each_turn() {
    let mut fight = facing(revised("Fighter 10"));
    for _ in 0..2 {
        assert_eq!(fight.act(HERO, "Greatsword", FOE, [2, 19]).blow(), AttackResult::Critical);
    }
}

#[test]
fn studied_attacks_follow_a_miss_with_advantage() {
    let mut fight = facing(revised("Fighter 13")).never("Heroic Inspiration");
    fight.act(HERO, "Greatsword", FOE, [2]);
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [2, 10]).edge(), Edge::Advantage);
}

#[test]
fn great_weapon_fighting_counts_low_dice_as_threes() {
    let hero = revised_with("Fighter 1", |recipe| recipe.styles = vec![Pick::Named("Great Weapon Fighting".into())]);
    assert_eq!(facing(hero).act(HERO, "Greatsword", FOE, [10]).took(FOE), 2.0 * 4.0 + 3.0);
}

#[test]
fn lay_on_hands_heals_or_cures_poison_as_a_bonus_action() {
    let mut fight = against(revised("Paladin 2"), [soldier().curses(Poisoned)]).wounded(HERO, 19.0);
    let missing = fight.of(HERO).max_hp - 19.0;
    fight.turn(HERO).uses("Longsword", FOE).uses("Lay on Hands", HERO).d20([2]);
    assert_eq!(f32::from(fight.pool(HERO, "Lay on Hands")), 10.0 - missing);
    fight.act(FOE, "Curse", HERO, []);
    assert!(!fight.act(HERO, "Purge Poison", HERO, []).of(HERO).has(Poisoned));
}

#[test]
fn sacred_weapon_adds_charisma_from_the_attack_that_begins_it() {
    let mut fight = facing(revised("Paladin 3")).never("Divine Smite");
    let blows = [8, 8, 7].map(|d20| fight.act(HERO, "Longsword", FOE, [d20]).blow());
    assert_eq!(blows, [AttackResult::Hit, AttackResult::Hit, AttackResult::Miss]);
    assert_eq!(fight.pool(HERO, "Channel Divinity"), 1);
}

#[test]
fn abjure_foes_frightens_until_damage_ends_it() {
    let mut fight = against(revised("Paladin 9"), [soldier(), soldier()]).never("Divine Smite");
    let after = fight.act(HERO, "Abjure Foes", FOE, [2, 2]);
    assert!(after.of(FOE).has(Frightened) && after.of(OTHER_FOE).is(Quality::Slowed));
    assert!(!fight.act(HERO, "Longsword", FOE, [15]).of(FOE).has(Frightened));
}
