//! Barbarians and fighters.

use super::*;
use crate::core::model::Condition::{Charmed, Frightened};
use crate::core::model::DamageType::{Fire, Slashing};
use crate::core::model::{DamageMode, Score};
use crate::core::rules::d20::{AttackResult, Edge};

#[test]
fn danger_sense_has_advantage_on_dexterity_saves_only() {
    let took = |score, d20s: &[u32]| {
        let mut fight = duel(soldier().with("Danger Sense"), soldier().traps(score));
        fight.turn(FOE).uses("Trap", HERO).d20(d20s.to_vec()).took(HERO)
    };
    assert_eq!([took(Score::Dex, &[2, 15]), took(Score::Con, &[2])], [10.0, 20.0]);
}

#[test]
fn mindless_rage_wards_off_fear_and_charm_only_while_raging() {
    for condition in [Charmed, Frightened] {
        let is_cursed = |rages: bool| {
            let mut fight = duel(soldier().with("Mindless Rage"), soldier().curses(condition));
            if rages {
                fight.act(HERO, "Rage", HERO, []);
            }
            fight.act(FOE, "Curse", HERO, []).of(HERO).has(condition)
        };
        assert_eq!([true, false].map(is_cursed), [false, true]);
    }
}

#[test]
fn feral_instinct_takes_the_better_initiative_and_acts_when_surprised() {
    let hero = soldier().with("Feral Instinct").surprised();
    let mut fight = Arena::new(DamageMode::Average, [hero], [soldier()]).begin_with([2, 18, 10]);
    assert!(fight.events.contains(&crate::core::fight::Event::Initiative { seat: fight.seat(HERO), total: 18 }));
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
}

#[test]
fn brutal_critical_adds_dice_that_are_not_doubled() {
    let hero = || soldier().with("Brutal Critical").number("brutal_dice", "2d8");
    let dealt = |(name, d20)| duel(hero(), soldier()).act(HERO, name, FOE, [d20]).took(FOE);
    assert_eq!([("Sword", 20), ("Sword", 19), ("Bow", 20)].map(dealt), [12.0 + 9.0, 7.5, 10.0]);
}

#[test]
fn intimidating_presence_frightens_until_the_end_of_the_next_turn() {
    let mut fight = duel(soldier().with("Intimidating Presence").score(Score::Cha, 14), soldier());
    assert_eq!(fight.act(HERO, "Intimidating Presence", FOE, [12]).save(), (Score::Wis, 13));
    assert!(fight.pass(FOE).of(FOE).has(Frightened));
    assert!(!fight.pass(HERO).of(FOE).has(Frightened));
}

#[test]
fn relentless_rage_grows_harder_with_each_try() {
    let mut fight = duel(soldier().with("Relentless Rage"), soldier().zaps(30, Fire)).wounded(HERO, 5.0);
    fight.act(HERO, "Rage", HERO, []);
    let tries = [10, 15, 19].map(|d20| {
        let after = fight.act(FOE, "Zap", HERO, [d20]);
        (after.save().1, after.hp(HERO))
    });
    assert_eq!(tries, [(10, 1.0), (15, 1.0), (20, 0.0)]);
}

#[test]
fn retaliation_answers_a_neighbour_and_not_an_archer() {
    let fight = || duel(soldier().with("Retaliation"), soldier());
    assert_eq!(fight().act(FOE, "Sword", HERO, [10, 10]).took(FOE), 7.5);
    assert_eq!(fight().act(FOE, "Bow", HERO, [10]).took(FOE), 0.0);
}

#[test]
fn remarkable_athlete_rounds_half_its_proficiency_up() {
    assert_eq!(initiative_with("Remarkable Athlete"), 2);
}

#[test]
fn indomitable_rolls_a_failed_save_again_once_a_day() {
    let mut fight = duel(soldier().with("Indomitable"), soldier().traps(Score::Wis)).always("Indomitable");
    assert_eq!(fight.act(FOE, "Trap", HERO, [2, 15]).took(HERO), 10.0);
    assert_eq!(fight.act(FOE, "Trap", HERO, [2]).took(HERO), 20.0);
}

#[test]
fn superior_critical_begins_at_eighteen() {
    let mut fight = duel(soldier().with("Superior Critical"), soldier());
    assert_eq!(
        [17, 18].map(|d20| fight.act(HERO, "Sword", FOE, [d20]).blow()),
        [AttackResult::Hit, AttackResult::Critical]
    );
}

#[test]
fn survivor_heals_at_half_or_below() {
    let hero = || soldier().with("Survivor").score(Score::Con, 16);
    let after = |hp| duel(hero(), soldier()).wounded(HERO, hp).pass(HERO).hp(HERO);
    assert_eq!([100.0, 101.0].map(after), [108.0, 101.0]);
}

#[test]
fn in_2024_a_berserkers_frenzy_adds_to_its_first_reckless_hit_in_a_rage() {
    let mut fight = battle_2024(hero_2024("Barbarian 5"), [soldier().zaps(20, Slashing)]);
    let after = fight.turn(HERO).uses("Rage", HERO).uses("Extra Attack", HERO).d20([2, 10, 2, 10]);
    assert_eq!((after.used("Reckless Attack"), after.took(FOE)), (true, 2.0 * 12.5 + 7.0));
    assert_eq!((fight.act(FOE, "Zap", HERO, []).took(HERO), fight.pool(HERO, "Rage")), (10.0, 2));
}

#[test]
fn in_2024_brutal_strike_trades_advantage_for_damage_and_a_hamstring() {
    let mut fight = duel_2024(hero_2024("Barbarian 9"));
    let (brutal, reckless) = ([10], [2, 10]);
    let after = fight.turn(HERO).uses("Extra Attack", HERO).d20(brutal.into_iter().chain(reckless));
    assert_eq!((after.took(FOE), after.of(FOE).standing.speed), (2.0 * 11.5 + 5.5, -15));
}

#[test]
fn in_2024_relentless_rage_leaves_twice_its_level() {
    let mut fight = battle_2024(hero_2024("Barbarian 11"), [soldier().zaps(30, Fire)]).wounded(HERO, 5.0);
    fight.act(HERO, "Rage", HERO, []);
    let tries = [10, 2].map(|d20| (fight.act(FOE, "Zap", HERO, [d20]).save().1, fight.hp(HERO)));
    assert_eq!(tries, [(10, 22.0), (15, 0.0)]);
}

#[test]
fn in_2024_second_wind_has_two_uses_from_the_start() {
    let mut fight = duel_2024(hero_2024("Fighter 1")).wounded(HERO, 1.0);
    assert_eq!((fight.act(HERO, "Second Wind", HERO, []).hp(HERO), fight.pool(HERO, "Second Wind")), (7.5, 1));
}

#[test]
fn in_2024_action_surge_buys_an_attack_but_not_a_spell() {
    let mut fight = duel_2024(hero_2024("Fighter 2 / Wizard 1"));
    let surge = fight.turn(HERO).uses("Greatsword", FOE).uses("Action Surge", HERO);
    assert_eq!(surge.cannot("Fire Bolt", FOE).uses("Greatsword", FOE).d20([10, 10]).took(FOE), 20.0);
}

#[test]
fn in_2024_indomitable_adds_the_fighters_level_to_the_new_roll() {
    let took = |d20| {
        let mut fight = battle_2024(hero_2024("Fighter 9"), [soldier().traps(Score::Cha)]).always("Indomitable");
        fight.act(FOE, "Trap", HERO, [2, d20]).took(HERO)
    };
    assert_eq!([5, 6].map(took), [20.0, 10.0]);
}

#[test]
fn in_2024_a_champion_crits_on_nineteen_and_is_inspired_each_turn() {
    let mut fight = duel_2024(hero_2024("Fighter 10"));
    for _ in 0..2 {
        assert_eq!(fight.act(HERO, "Greatsword", FOE, [2, 19]).blow(), AttackResult::Critical);
    }
}

#[test]
fn in_2024_studied_attacks_follow_a_miss_with_advantage() {
    let mut fight = duel_2024(hero_2024("Fighter 13")).never("Heroic Inspiration");
    fight.act(HERO, "Greatsword", FOE, [2]);
    assert_eq!(fight.act(HERO, "Greatsword", FOE, [2, 10]).edge(), Edge::Advantage);
}

#[test]
fn in_2024_great_weapon_fighting_counts_low_dice_as_threes() {
    let hero = hero_2024_with("Fighter 1", |recipe| recipe.styles = vec![Pick::Named("Great Weapon Fighting".into())]);
    assert_eq!(duel_2024(hero).act(HERO, "Greatsword", FOE, [10]).took(FOE), 2.0 * 4.0 + 3.0);
}

#[test]
fn a_built_heros_great_weapon_features_mind_the_weapon() {
    let dealt = |feature, switch, tags| {
        let hero = wielding(soldier().with(feature).number(switch, "1"), tags);
        duel(hero, soldier()).always(feature).act(HERO, "Sword", FOE, [15]).took(FOE)
    };
    let fighting = |tags| dealt("Great Weapon Fighting", "minds_grip", tags);
    let mastery = |tags| dealt("Great Weapon Master", "minds_weight", tags);
    assert_eq!([fighting(&["two_handed"]), fighting(&[]), mastery(&["heavy"]), mastery(&[])], [8.25, 7.5, 17.5, 7.5]);
}
