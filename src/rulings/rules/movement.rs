//! Reach, dashes, engagement and flight.

use crate::core::fight::Manoeuvre;
use crate::core::model::Condition::Stunned;
use crate::core::model::DamageType::Fire;
use crate::core::model::Line::*;
use crate::core::rules::d20::Edge;
use crate::rulings::arena::*;

fn flyer() -> Actor {
    soldier().edit(|it| it.speed.fly = 60).line(Air)
}

#[test]
fn melee_reaches_as_far_as_the_creature_walks() {
    guarded(soldier(), Middle).act(HERO, "Sword", OTHER_FOE, [10]);
    guarded(soldier().edit(|it| it.speed.walk = 20), Middle).turn(HERO).cannot("Sword", OTHER_FOE).play();
    guarded(soldier(), Back).turn(HERO).cannot("Sword", OTHER_FOE).play();
}

#[test]
fn the_back_line_comes_nearer_when_the_front_falls() {
    let mut fight = guarded(soldier().zaps(200, Fire), Back);
    fight.act(HERO, "Zap", FOE, []);
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [10]).took(OTHER_FOE), 7.5);
}

#[test]
fn a_dash_takes_the_action_and_arrives_for_the_next_turn() {
    let mut fight = duel(soldier().line(Back), soldier());
    fight.turn(HERO).cannot("Sword", FOE).dashes().cannot("Sword", FOE).play();
    assert!(fight.manoeuvred(HERO, Manoeuvre::Dash { to: fight.seat(FOE), as_bonus: false }));
    assert_eq!(fight.act(HERO, "Sword", FOE, [10]).took(FOE), 7.5);
}

#[test]
fn a_creature_too_far_to_dash_moves_up_a_line() {
    let mut fight = duel(soldier().line(Back).edit(|it| it.speed.walk = 20), soldier());
    assert_eq!(fight.turn(HERO).dashes().play().of(HERO).line, Middle);
}

#[test]
fn passing_the_front_line_provokes_even_at_a_dash() {
    for runner in [soldier().edit(|it| it.speed.walk = 50), soldier().with("Aggressive")] {
        let mut fight = guarded(runner, Back);
        assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [10, 2]).took(HERO), 7.5);
        assert!(!fight.of(FOE).reaction);
    }
}

#[test]
fn leaving_a_foe_provokes_but_turning_to_its_neighbour_does_not() {
    for (line, d20s, taken) in [(Middle, vec![10, 2], 7.5), (Front, vec![2], 0.0)] {
        let mut fight = guarded(soldier(), line);
        fight.act(HERO, "Sword", FOE, [2]);
        assert_eq!(fight.turn(HERO).uses("Sword", OTHER_FOE).d20(d20s).took(HERO), taken);
    }
}

#[test]
fn a_guard_makes_one_opportunity_attack_a_round() {
    let runner = || soldier().edit(|it| it.speed.walk = 50);
    let mut fight = battle([runner(), runner()], [soldier(), soldier().line(Back)]);
    fight.act(HERO, "Sword", OTHER_FOE, [10, 2]);
    assert_eq!(fight.act(ALLY, "Sword", OTHER_FOE, [2]).took(ALLY), 0.0);
}

#[test]
fn an_opportunity_attack_that_drops_the_runner_stops_its_attack() {
    let mut fight = guarded(soldier().edit(|it| it.speed.walk = 50), Back).wounded(HERO, 1.0);
    assert_eq!(fight.act(HERO, "Sword", OTHER_FOE, [10]).hp(HERO), 0.0);
}

#[test]
fn a_ranged_attack_has_disadvantage_while_an_able_foe_is_engaged() {
    let mut fight = battle([soldier().curses(Stunned)], [soldier(), soldier()]);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [10]).edge(), Edge::Even);
    fight.act(FOE, "Sword", HERO, [2]);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [10, 10]).edge(), Edge::Disadvantage);
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(HERO, "Bow", OTHER_FOE, [10]).edge(), Edge::Even);
}

#[test]
fn a_ranged_attack_reaches_its_range_plus_the_speed() {
    let thrower = soldier().line(Back).weapon("Dart", Some(60), &[("1", "piercing")]);
    guarded(thrower, Back).turn(HERO).cannot("Dart", OTHER_FOE).uses("Bow", OTHER_FOE).d20([10]);
}

#[test]
fn a_flyer_reaches_the_back_line_without_provoking() {
    assert_eq!(guarded(flyer(), Back).act(HERO, "Sword", OTHER_FOE, [10]).took(OTHER_FOE), 7.5);
}

#[test]
fn a_flyer_is_in_melee_reach_only_from_its_swoop_to_its_next_turn() {
    let mut fight = duel(soldier(), flyer());
    fight.turn(HERO).cannot("Sword", FOE).uses("Bow", FOE).d20([10]);
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Sword", FOE, [10]);
    fight.act(FOE, "Bow", HERO, [2]);
    fight.turn(HERO).cannot("Sword", FOE).play();
}

#[test]
fn a_creature_without_wings_cannot_stand_in_the_air() {
    assert_eq!(duel(soldier().line(Air), soldier()).of(HERO).line, Front);
}
