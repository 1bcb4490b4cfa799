//! What the encounter's edition and house rules change.

use serde_json::json;

use crate::core::fight::Event;
use crate::core::model::DamageType::Force;
use crate::core::model::Edition::{Of2014, Of2024};
use crate::core::model::{Condition, DamageMode, Edition, Encounter, HouseRule, Line, Quality, Set};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

fn by(edition: Edition, heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Arena {
    Arena::staged(|it| it.set_edition(edition), heroes, monsters)
}

fn with(rule: HouseRule, mode: DamageMode, heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Arena {
    let mut encounter = Encounter::default();
    encounter.rules.house_rules = Set::of([rule]);
    Arena::set_in(encounter, mode, heroes, monsters).begin()
}

#[test]
fn by_the_2024_rules_the_surprised_roll_initiative_twice_and_keep_their_turn() {
    let mut fight = by(Of2024, [soldier().surprised()], [soldier()]).begin_with([20, 3, 10]);
    assert_eq!(fight.view().initiative(fight.seat(HERO)), 3);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
    assert!(!by(Of2014, [soldier().surprised()], [soldier()]).begin().pass(HERO).could_act(HERO));
}

#[test]
fn by_the_2024_rules_a_turn_has_one_slot_whatever_the_spells_take() {
    let surging = || caster(&["Magic Missile", "Fire Bolt"]).with("Action Surge");
    let twice = |edition| {
        let mut fight = by(edition, [surging()], [soldier()]).begin();
        let turn = fight.turn(HERO).uses("Magic Missile", FOE).uses("Action Surge", HERO);
        match edition {
            Of2014 => turn.uses("Magic Missile", FOE).play().slots(HERO, 1),
            Of2024 => turn.cannot("Magic Missile", FOE).uses("Fire Bolt", FOE).d20([2]).slots(HERO, 1),
        }
    };
    assert_eq!([Of2014, Of2024].map(twice), [0, 1]);
}

#[test]
fn by_the_2024_rules_a_spell_without_a_slot_goes_with_a_bonus_action_spell() {
    let innate = || caster(&["Healing Word"]).edit(|it| it.casting.at_will.push("Magic Missile".into()));
    let mut fight = by(Of2024, [innate()], [soldier()]).begin().wounded(HERO, 5.0);
    assert!(fight.turn(HERO).uses("Healing Word", HERO).uses("Magic Missile", FOE).play().dealt(Force));
    let mut fight = by(Of2014, [innate()], [soldier()]).begin().wounded(HERO, 5.0);
    fight.turn(HERO).uses("Healing Word", HERO).cannot("Magic Missile", FOE).play();
}

#[test]
fn exhaustion_takes_two_a_level_from_each_d20_by_the_2024_rules() {
    let tiring =
        json!({"name": "Tire", "cost": ["action"], "target": {"who": "enemy", "range": 30}, "do": [{"exhaust": 2}]});
    for (edition, roll, blow) in
        [(Of2014, 10, AttackResult::Hit), (Of2024, 13, AttackResult::Miss), (Of2024, 14, AttackResult::Hit)]
    {
        let mut fight = by(edition, [soldier().can(tiring.clone())], [soldier()]).begin();
        fight.act(HERO, "Tire", FOE, []);
        assert_eq!(fight.act(FOE, "Sword", HERO, [roll]).blow(), blow);
        let pace = (fight.of(FOE).is(Quality::HalfSpeed), fight.of(FOE).standing.speed);
        assert_eq!(pace, if edition == Of2014 { (true, 0) } else { (false, -10) });
    }
}

#[test]
fn a_potion_leaves_the_action_free_by_the_2024_rules_or_the_house_rule() {
    let drinker = || soldier().with("Healing Potions").number("potions", "1");
    let revised = by(Of2024, [drinker()], [soldier()]).begin();
    for fight in [revised, with(HouseRule::BonusActionPotions, DamageMode::Average, [drinker()], [soldier()])] {
        let mut fight = fight.wounded(HERO, 5.0);
        assert_eq!(fight.turn(HERO).uses("Healing Potions", HERO).uses("Sword", FOE).d20([10]).took(FOE), 7.5);
    }
    duel(drinker(), soldier()).wounded(HERO, 5.0).turn(HERO).uses("Healing Potions", HERO).cannot("Sword", FOE).play();
}

#[test]
fn by_the_2024_rules_the_grappled_attack_others_with_disadvantage() {
    let mut fight = by(Of2024, [soldier().curses(Condition::Grappled), soldier()], [soldier()]).begin();
    fight.act(HERO, "Curse", FOE, []);
    fight.act(ALLY, "Sword", FOE, [2]);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [2, 2]).edge(), Edge::Disadvantage);
    fight.act(HERO, "Sword", FOE, [2]);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).edge(), Edge::Even);
}

#[test]
fn by_the_2024_rules_a_concentration_save_is_never_above_dc_30() {
    for (edition, dc) in [(Of2014, 50), (Of2024, 30)] {
        let mut fight = by(edition, [caster(&["Shield of Faith"])], [soldier().zaps(100, Force)]).begin();
        fight.act(HERO, "Shield of Faith", HERO, []);
        let lost = Event::Concentration { seat: fight.seat(HERO), total: Some(1), dc, kept: false };
        assert!(fight.act(FOE, "Zap", HERO, [1]).events.contains(&lost));
    }
}

#[test]
fn flanking_gives_advantage_in_melee_once_an_ally_is_beside_the_target() {
    let heroes = [soldier(), soldier(), soldier().line(Line::Back)];
    let mut fight = with(HouseRule::Flanking, DamageMode::Average, heroes, [soldier()]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).edge(), Edge::Even);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(Role::Hero(2), "Bow", FOE, [2]).edge(), Edge::Even);
}

#[test]
fn a_maximised_critical_hit_adds_the_highest_faces_to_one_roll() {
    let mut fight = with(HouseRule::MaximisedCriticals, DamageMode::Rolled, [soldier()], [soldier()]);
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [20]), d(8, [2])]).took(FOE), 13.0);
}

#[test]
fn monsters_can_deal_their_printed_average_while_heroes_roll() {
    let mut fight = with(HouseRule::AverageMonsterDamage, DamageMode::Rolled, [soldier()], [soldier()]);
    assert_eq!(fight.turn(HERO).uses("Sword", FOE).rolls([d(20, [10]), d(8, [1])]).took(FOE), 4.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.0);
}

#[test]
fn a_creature_casts_the_spells_of_its_own_edition_under_either_rules() {
    for (edition, healed) in [(Of2014, 8.5), (Of2024, 13.0)] {
        let healer = caster(&["Cure Wounds"]).edition(edition);
        let mut fight = by(edition.other(), [healer], [soldier()]).begin().wounded(HERO, 1.0);
        assert_eq!(fight.act(HERO, "Cure Wounds", HERO, []).hp(HERO), 1.0 + healed);
    }
}

#[test]
fn twins_of_two_editions_each_summon_their_own_edition() {
    let call = json!({"name": "Call", "cost": ["action"], "do": [{"summon": {"one_of": [{"creature": "Ogre"}]}}]});
    let mut fight = duel(soldier().can(call.clone()), soldier().can(call).edition(Of2024));
    fight.act(HERO, "Call", HERO, []);
    fight.act(FOE, "Call", FOE, []);
    assert_eq!([0, 1].map(|nth| fight.hp(Role::Summon(nth))), [59.0, 68.0]);
}
