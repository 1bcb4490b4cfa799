//! Waves, morale, distance, allies, lairs and how creatures start.

use serde_json::json;

use crate::core::fight::{Event, Window};
use crate::core::model::DamageType::Force;
use crate::core::model::{DamageMode, Line, Panic, Set, Side};
use crate::core::rules::dying::Life;
use crate::rulings::arena::*;

fn timid(panic: Panic) -> Actor {
    soldier().staged(|it| it.flees = Set::of([panic]))
}

fn apart(feet: u16, hero: Actor, foe: Actor) -> Arena {
    Arena::apart(feet, DamageMode::Average, [hero], [foe]).begin()
}

#[test]
fn a_wave_is_out_of_reach_until_its_round_and_keeps_the_fight_going() {
    let mut fight = battle([soldier().zaps(200, Force)], [soldier(), soldier().staged(|it| it.arrives = Some(2))]);
    fight.turn(HERO).cannot("Zap", OTHER_FOE).uses("Zap", FOE).play();
    assert!(!fight.view().is_over());
    let wave = fight.seat(OTHER_FOE);
    assert!(fight.act(HERO, "Zap", OTHER_FOE, []).events.contains(&Event::Arrived(wave)));
    assert!(fight.view().is_beaten(Side::Monsters));
}

#[test]
fn the_timid_flee_at_half_their_hit_points_and_count_as_beaten() {
    for (damage, has_fled) in [(99, false), (100, true)] {
        let mut fight = duel(soldier().zaps(damage, Force), timid(Panic::Bloodied));
        fight.act(HERO, "Zap", FOE, []);
        assert_eq!(fight.pass(FOE).view().is_beaten(Side::Monsters), has_fled);
    }
}

#[test]
fn one_who_is_held_fast_cannot_flee() {
    let holder = soldier().curses(crate::core::model::Condition::Grappled);
    let mut fight = duel(holder, timid(Panic::Bloodied)).wounded(FOE, 5.0);
    fight.act(HERO, "Curse", FOE, []);
    assert!(!fight.pass(FOE).view().is_over());
}

#[test]
fn minions_flee_when_the_marked_leader_or_else_the_strongest_falls() {
    let leaders = [soldier().level(1).staged(|it| it.leads = true), soldier().level(9)];
    for leader in leaders {
        let mut fight = battle([soldier().zaps(200, Force)], [leader, timid(Panic::Leaderless)]);
        assert!(!fight.pass(OTHER_FOE).view().is_over());
        fight.act(HERO, "Zap", FOE, []);
        let minion = fight.seat(OTHER_FOE);
        assert!(fight.pass(OTHER_FOE).events.contains(&Event::Fled(minion)));
    }
}

#[test]
fn archers_shoot_while_the_distance_is_being_closed() {
    let mut fight = apart(100, soldier(), soldier().line(Line::Middle));
    fight.turn(HERO).cannot("Sword", FOE).dashes().play();
    assert_eq!(fight.view().gap(fight.seat(HERO), fight.seat(FOE)), 40.0);
    assert_eq!(fight.act(FOE, "Bow", HERO, [10]).took(HERO), 6.5);
    fight.turn(HERO).cannot("Sword", FOE).uses("Bow", FOE).d20([2]);
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
}

#[test]
fn a_bow_reaches_as_far_as_its_range_and_a_move() {
    apart(110, soldier(), soldier()).act(HERO, "Bow", FOE, [2]);
    apart(111, soldier(), soldier()).turn(HERO).cannot("Bow", FOE).play();
}

#[test]
fn an_ally_dies_at_zero_where_a_hero_would_be_dying() {
    let mut fight = battle([soldier(), soldier().staged(|it| it.ally = true), soldier()], [soldier().zaps(200, Force)]);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).of(ALLY).life, Life::Dead);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).of(HERO).life, Life::Dying);
}

#[test]
fn a_worn_creature_starts_short_of_hit_points_and_slots() {
    let fight = duel(caster(&[]).staged(|it| (it.wounds, it.spent) = (25, 50)), soldier());
    assert_eq!((fight.hp(HERO), fight.slots(HERO, 1), fight.slots(HERO, 9)), (150.0, 1, 1));
}

#[test]
fn an_encounter_can_lend_a_lair() {
    let fall = json!({"name": "Rockfall", "cost": ["lair"], "target": {"who": "enemy", "range": 120},
        "do": [{"damage": {"amount": 9, "type": "bludgeoning"}}]});
    let mut fight = duel(soldier(), soldier().staged(|it| it.lair = vec![serde_json::from_value(fall).unwrap()]));
    assert_eq!(fight.turn(HERO).by(FOE, Window::Lair).uses("Rockfall", HERO).play().took(HERO), 9.0);
}

#[test]
fn a_spell_cast_beforehand_is_up_and_paid_for() {
    let unarmoured = caster(&["Mage Armor"]).edit(|it| (it.ac, it.casting.precast) = (10, vec!["Mage Armor".into()]));
    let fight = duel(unarmoured, soldier());
    assert_eq!((fight.of(HERO).standing.ac, fight.slots(HERO, 1)), (13, 1));
}

#[test]
fn one_swift_foe_does_not_bring_the_rest_within_reach() {
    let swift = soldier().edit(|it| it.speed.walk = 200);
    let mut fight = Arena::apart(200, DamageMode::Average, [soldier()], [swift, soldier()]).begin();
    fight.act(FOE, "Sword", HERO, [2]);
    fight.turn(HERO).cannot("Sword", OTHER_FOE).cannot("Bow", OTHER_FOE).uses("Sword", FOE).d20([2]);
}

#[test]
fn a_hero_who_flees_is_carried_on_alive_with_its_wounds() {
    let mut fight = battle([timid(Panic::Bloodied), soldier()], [soldier()]).wounded(HERO, 60.0);
    let hero = fight.seat(HERO);
    let carried = fight.pass(HERO).view().carried(hero);
    assert_eq!((fight.of(HERO).is_present, carried.life, carried.hp), (false, Life::Up, 60.0));
}

#[test]
fn a_hostile_spell_cannot_be_cast_beforehand() {
    let mut mage = crate::Creature::clone(crate::library::bundled_creature("Mage").unwrap());
    mage.casting.precast.push("Fireball".into());
    let flaw = crate::core::fight::check_creature(&mage, crate::library::bundled_content()).unwrap_err();
    assert_eq!(flaw.field, "casting.precast");
}
