//! The room and the goal.

use serde_json::{Value, json};

use crate::core::fight::Outcome;
use crate::core::model::DamageType::{Fire, Force};
use crate::core::model::{Ambush, Clock, Cover, Light, Line, Occupation, Quality, Score, Side, Size, Tag};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

fn room(room: Value, heroes: impl Into<Vec<Actor>>, monsters: impl Into<Vec<Actor>>) -> Arena {
    Arena::staged(|it| it.room = serde_json::from_value(room).unwrap(), heroes, monsters).begin()
}

fn that(name: &str, effect: Value) -> Value {
    json!({"name": name, "cost": ["action"], "target": {"who": "enemy", "range": 60}, "do": [effect]})
}

fn fire(acts: Value) -> Value {
    json!({"hazards": [{"name": "Blaze", "acts": acts, "save": "dex", "dc": 12, "damage": "10", "type": "fire"}]})
}

#[test]
fn a_doorway_lets_one_fight_and_a_reach_weapon_strike_past_it() {
    let pike = soldier().edit(|it| it.abilities[0].tags.insert(Tag::Reach));
    let mut fight = room(json!({"width": 5}), [soldier(), pike, soldier()], [soldier(), soldier()]);
    fight.turn(HERO).cannot("Sword", OTHER_FOE).uses("Sword", FOE).d20([2]);
    assert_eq!(fight.act(ALLY, "Sword", FOE, [10]).took(FOE), 7.5);
    fight.turn(Role::Hero(2)).cannot("Sword", FOE).play();
}

#[test]
fn a_large_creature_fills_a_corridor_and_screens_those_behind_it() {
    let ogre = soldier().edit(|it| it.size = Size::Large);
    let mut fight = room(json!({"width": 10}), [soldier().line(Line::Back)], [ogre, soldier()]);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [11]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [12]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(HERO, "Bow", FOE, [10]).blow(), AttackResult::Hit);
}

#[test]
fn nobody_flies_under_a_low_ceiling() {
    let flyer = || soldier().edit(|it| it.speed.fly = 60).line(Line::Air);
    assert_eq!(room(json!({}), [soldier()], [flyer()]).of(FOE).line, Line::Air);
    assert_eq!(room(json!({"low_ceiling": true}), [soldier()], [flyer()]).of(FOE).line, Line::Front);
}

#[test]
fn darkvision_has_the_upper_hand_in_the_dark_until_a_light_is_lit() {
    let lamp = json!({"name": "Lamp", "cost": ["action"], "do": [{"apply": {"modifiers": [{"is": "sheds_light"}]}}]});
    let lurker = soldier().edit(|it| it.senses = "darkvision 60 ft.".into());
    let mut fight = room(json!({"light": Light::Dark}), [soldier().can(lamp)], [lurker]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Advantage);
    fight.act(HERO, "Lamp", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).edge(), Edge::Even);
}

#[test]
fn two_who_are_both_blind_in_the_dark_fight_on_even_terms() {
    let mut fight = room(json!({"light": Light::Dark}), [soldier()], [soldier()]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).edge(), Edge::Even);
}

#[test]
fn cover_counts_against_shots_and_for_dexterity_saves_but_not_in_melee() {
    let sheltered = soldier().staged(|it| it.cover = Some(Cover::ThreeQuarters));
    let mut fight = duel(soldier().traps(Score::Dex), sheltered);
    assert_eq!(fight.act(HERO, "Bow", FOE, [14]).blow(), AttackResult::Miss);
    assert_eq!(fight.act(HERO, "Trap", FOE, [10]).took(FOE), 10.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).blow(), AttackResult::Hit);
}

#[test]
fn one_who_hides_attacks_with_advantage_once() {
    let sneak = || soldier().line(Line::Back).can(json!({"name": "Sneak", "cost": ["action"], "do": ["hide"]}));
    let mut fight = duel(sneak(), soldier());
    assert!(!fight.act(HERO, "Sneak", HERO, [9]).of(HERO).is(Quality::Hidden));
    assert!(fight.act(HERO, "Sneak", HERO, [10]).of(HERO).is(Quality::Hidden));
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2]).edge(), Edge::Even);
    let bare = room(json!({"bare": true}), [sneak()], [soldier()]);
    assert!(!bare.view().can_hide(bare.seat(HERO)));
}

#[test]
fn an_ambush_surprises_those_who_do_not_notice_it() {
    let watchful = soldier().score(Score::Wis, 18);
    let ambush = Some(Ambush { by: Side::Monsters, from_behind: false });
    let fight = Arena::staged(|it| it.room.ambush = ambush, [soldier(), watchful], [soldier()]);
    let fight = fight.begin_with([12, 15, 14, 13]);
    assert_eq!([HERO, ALLY].map(|who| fight.of(who).surprised), [true, false]);
}

#[test]
fn an_ambush_from_behind_reaches_the_back_line_at_once() {
    let ambush = Some(Ambush { by: Side::Monsters, from_behind: true });
    let fight = Arena::staged(|it| it.room.ambush = ambush, [soldier(), soldier().line(Line::Back)], [soldier()]);
    assert_eq!(fight.begin_with([1, 15, 14, 13]).act(FOE, "Sword", ALLY, [10]).took(ALLY), 7.5);
}

#[test]
fn difficult_ground_halves_speed_and_water_hampers_a_sword() {
    let rough = room(json!({"ground": "difficult"}), [soldier()], [soldier()]);
    assert_eq!(rough.view().profile(rough.seat(HERO)).speed, 15.0);
    let mut fight = room(json!({"ground": "underwater"}), [soldier()], [soldier().edit(|it| it.speed.swim = 30)]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Sword", HERO, [2]).edge(), Edge::Even);
}

#[test]
fn a_push_ends_an_engagement_and_meets_the_fire() {
    let mut fight = room(fire(json!("pushed_into")), [soldier().can(that("Blast", json!({"push": 10})))], [soldier()]);
    assert!(fight.act(HERO, "Sword", FOE, [2]).of(FOE).is_engaged());
    assert_eq!(fight.act(HERO, "Blast", FOE, [11]).took(FOE), 10.0);
    assert!(!fight.of(FOE).is_engaged());
    assert_eq!(fight.act(HERO, "Blast", FOE, [12]).took(FOE), 0.0);
}

#[test]
fn a_pull_brings_its_target_a_line_nearer() {
    let mut fight = guarded(soldier().can(that("Whip", json!({"pull": 10}))), Line::Back);
    assert_eq!(fight.act(HERO, "Whip", OTHER_FOE, []).of(OTHER_FOE).line, Line::Middle);
}

#[test]
fn a_teleport_gets_past_a_full_front() {
    let step = json!({"name": "Step", "cost": ["bonus"], "do": [{"teleport": 30}]});
    let mut fight = room(json!({"width": 5}), [soldier().can(step)], [soldier(), soldier().line(Line::Middle)]);
    let turn = fight.turn(HERO).cannot("Sword", OTHER_FOE).uses("Step", HERO).uses("Sword", OTHER_FOE);
    assert_eq!(turn.d20([10]).took(OTHER_FOE), 7.5);
}

#[test]
fn a_trap_catches_one_who_advances_and_only_once() {
    let mut fight = room(fire(json!("entered")), [soldier()], [soldier()]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2, 2]).took(HERO), 10.0);
    assert_eq!(fight.act(HERO, "Sword", FOE, [2]).took(HERO), 0.0);
}

#[test]
fn a_hazard_acts_each_round_on_its_count() {
    let mut fight = room(fire(json!({"on_count": {"count": 20, "catches": 2}})), [soldier()], [soldier()]);
    assert!(fight.turn(HERO).d20([2, 2]).dealt(Fire));
    assert_eq!([fight.took(HERO), fight.took(FOE)], [10.0; 2]);
    assert!(!fight.pass(FOE).dealt(Fire));
}

#[test]
fn the_heroes_win_when_their_quarry_falls_and_fail_when_their_ward_dies() {
    let marked = || soldier().staged(|it| it.is_goal = true);
    let mut fight = battle([soldier().zaps(200, Force)], [soldier(), marked()]);
    assert_eq!(fight.act(HERO, "Zap", OTHER_FOE, []).view().outcome(), Outcome::Win);
    let mut fight = battle([soldier(), marked().staged(|it| it.ally = true)], [soldier().zaps(200, Force)]);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).view().outcome(), Outcome::WardDied);
}

#[test]
fn the_clock_decides_a_fight_that_nobody_wins() {
    let clocks = [Clock { survive: Some(3), within: None }, Clock { survive: None, within: Some(3) }];
    let outcomes = clocks.map(|clock| Arena::staged(|it| it.clock = clock, [soldier()], [soldier()]).play_out([9, 8]));
    assert_eq!(outcomes, [Outcome::Win, Outcome::OutOfTime]);
}

#[test]
fn the_busy_and_the_bound_take_no_turns_and_the_bound_are_easy_to_hit() {
    let occupied = |occupation| soldier().staged(|it| it.occupation = Some(occupation));
    let mut fight = battle([soldier()], [occupied(Occupation::Ritual), occupied(Occupation::Bound)]);
    assert!(!fight.pass(FOE).could_act(FOE) && !fight.pass(OTHER_FOE).could_act(OTHER_FOE));
    assert_eq!(fight.act(HERO, "Bow", FOE, [2]).edge(), Edge::Even);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [2, 2]).edge(), Edge::Advantage);
}
