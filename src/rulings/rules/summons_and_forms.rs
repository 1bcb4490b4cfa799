//! Creatures that are called into a fight, and bodies that are borrowed for one.

use serde_json::json;

use crate::core::fight::{Event, Manoeuvre};
use crate::core::model::DamageType::{Fire, Force};
use crate::core::model::{Score, Side};
use crate::core::rules::dying::Life;
use crate::rulings::arena::*;

fn body(fight: &Arena, who: Role) -> &str {
    &fight.view().profile(fight.seat(who)).name
}

/// `kind` is the face of the d8 that picks the beast.
fn conjured(slot: u8, kind: u32, foe: Actor) -> Arena {
    let mut fight = duel(caster(&["Conjure Animals"]), foe);
    fight.turn(HERO).uses("Conjure Animals", HERO).slot(slot).rolls([d(8, [kind])]);
    fight
}

fn shaped(druid: Actor, foe: Actor) -> Arena {
    let mut fight = duel(druid, foe);
    fight.act(HERO, "Wild Shape", HERO, []);
    fight
}

fn summons(fight: &Arena) -> Vec<f32> {
    let view = fight.view();
    (view.state.field.present - view.plan.principals).into_iter().map(|seat| view.profile(seat).level).collect()
}

#[test]
fn conjured_animals_add_up_to_a_challenge_rating_that_grows_every_two_levels() {
    for (slot, total) in [(3, 2.0), (4, 2.0), (5, 4.0), (7, 6.0), (9, 8.0)] {
        for kind in 1..=8 {
            assert_eq!(summons(&conjured(slot, kind, soldier())).iter().sum::<f32>(), total, "{slot}, {kind}");
        }
    }
}

#[test]
fn summons_act_right_after_their_summoner() {
    let mut fight = conjured(3, 8, soldier());
    assert!(fight.act(PET, "Bite", FOE, [10]).took(FOE) > 0.0);
    assert!(!fight.events.contains(&Event::Turn(fight.seat(FOE))));
}

#[test]
fn conjured_animals_vanish_with_concentration() {
    let mut fight = conjured(3, 1, soldier());
    assert_eq!(summons(fight.act(FOE, "Bow", HERO, [10, 10])).len(), 8);
    assert_eq!(summons(fight.act(FOE, "Bow", HERO, [10, 9])).len(), 0);
    assert!(fight.events.contains(&Event::Vanished(fight.seat(PET))));
}

#[test]
fn a_summon_makes_no_death_saves() {
    assert_eq!(conjured(3, 1, soldier().zaps(11, Fire)).act(FOE, "Zap", PET, []).of(PET).life, Life::Dead);
}

#[test]
fn summons_do_not_keep_a_fallen_party_in_the_fight() {
    let mut fight = duel(soldier().with("Primal Companion"), soldier().zaps(200, Fire));
    assert!(fight.act(FOE, "Zap", HERO, []).view().is_beaten(Side::Heroes));
}

#[test]
fn a_primal_companion_grows_with_its_ranger_and_attacks_only_on_command() {
    let mut fight = duel(caster(&[]).with("Primal Companion"), soldier());
    assert_eq!((fight.hp(PET), fight.of(PET).standing.ac), (30.0, 16));
    fight.turn(HERO).uses("Command", PET).uses("Bow", FOE).d20([2]);
    assert_eq!(fight.act(PET, "Maul", FOE, [8]).took(FOE), 9.5);
    assert!(fight.turn(PET).cannot("Maul", FOE).play().manoeuvred(PET, Manoeuvre::Dodge));
}

#[test]
fn bestial_fury_gives_the_commanded_beast_a_second_attack() {
    let mut fight = duel(caster(&[]).with("Bestial Fury"), soldier());
    fight.act(HERO, "Command", PET, []);
    fight.turn(PET).uses("Maul", FOE).uses("Bestial Fury", PET).cannot("Bestial Fury", PET).d20([8, 8]);
    assert_eq!(fight.took(FOE), 19.0);
}

#[test]
fn wild_shape_takes_the_strongest_beast_within_its_limit() {
    for (limit, beast) in [("0.25", "Wolf"), ("0.5", "Ape"), ("1", "Brown Bear"), ("2", "Polar Bear")] {
        assert_eq!(body(&shaped(soldier().with("Wild Shape").number("form_cr", limit), soldier()), HERO), beast);
    }
}

#[test]
fn damage_beyond_a_form_carries_over_and_wild_shape_has_two_uses() {
    let mut fight = duel(soldier().with("Wild Shape"), soldier().zaps(15, Fire));
    for left in [196.0, 192.0] {
        assert_eq!(fight.turn(HERO).uses("Wild Shape", HERO).cannot("Bite", FOE).play().hp(HERO), 11.0);
        assert_eq!(fight.act(FOE, "Zap", HERO, []).hp(HERO), left);
    }
    fight.turn(HERO).cannot("Wild Shape", HERO).play();
}

#[test]
fn damage_that_carries_over_can_drop_the_true_body() {
    let mut fight = shaped(soldier().with("Wild Shape").hp(20), soldier().zaps(31, Fire));
    assert_eq!(fight.act(FOE, "Zap", HERO, []).of(HERO).life, Life::Dying);
}

#[test]
fn a_wild_shape_keeps_its_mind_and_concentration_but_cannot_cast() {
    let mut fight = duel(
        caster(&["Hex", "Fire Bolt"]).with("Wild Shape").number("form_cr", "1").score(Score::Wis, 20),
        soldier().traps(Score::Wis),
    );
    fight.turn(HERO).uses("Hex", FOE).uses("Wild Shape", HERO).play();
    assert_eq!(fight.act(FOE, "Trap", HERO, [10, 7]).took(HERO), 10.0);
    assert!(fight.turn(HERO).cannot("Fire Bolt", FOE).play().holds(FOE, "Hexed"));
}

#[test]
fn combat_wild_shape_is_a_bonus_action_and_turns_slots_into_the_forms_health() {
    let mut fight = duel(caster(&[]).with("Combat Wild Shape"), soldier().zaps(10, Fire));
    fight.turn(HERO).uses("Wild Shape", HERO).uses("Bite", FOE).d20([2]);
    fight.act(FOE, "Zap", HERO, []);
    fight.act(HERO, "Combat Wild Shape", HERO, []);
    assert_eq!((fight.hp(HERO), fight.of(HERO).true_hp(), fight.slots(HERO, 1)), (5.5, 200.0, 1));
}

#[test]
fn polymorph_is_capped_by_the_targets_level() {
    for (level, beast) in [(1, "Brown Bear"), (6, "Polar Bear"), (7, "Giant Ape"), (8, "Tyrannosaurus Rex")] {
        let mut fight = battle([caster(&["Polymorph"]), soldier().level(level)], [soldier()]);
        assert_eq!(body(fight.act(HERO, "Polymorph", ALLY, []), ALLY), beast);
    }
}

#[test]
fn polymorph_replaces_the_mind_and_ends_with_concentration() {
    let sage = soldier().level(8).score(Score::Wis, 20);
    let mut fight = battle([caster(&["Polymorph"]), sage], [soldier().traps(Score::Wis)]).wounded(ALLY, 3.0);
    fight.act(HERO, "Polymorph", ALLY, []);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [13]).hp(ALLY), 136.0 - 20.0);
    assert_eq!(fight.act(FOE, "Bow", HERO, [10, 9]).hp(ALLY), 3.0);
}

#[test]
fn a_summon_raised_as_another_dies_does_not_take_its_seat() {
    let raise = |on, by| json!({"name": format!("Raise {on}"), "on": on, "by": by, "do": [{"summon": {"one_of": [{"creature": "Skeleton"}]}}]});
    let necromancer = soldier().can(raise("fight_start", "me")).can(raise("dropped", "ally"));
    let mut fight = duel(soldier().zaps(200, Force), necromancer);
    fight.act(HERO, "Zap", PET, []);
    assert_eq!((fight.of(PET).life, fight.of(Role::Summon(1)).life), (Life::Dead, Life::Up));
}

#[test]
fn a_drained_maximum_outlasts_a_form() {
    let sap = json!({"name": "Sap", "cost": ["action"], "target": {"who": "enemy", "range": 60}, "do": [{"drain": {"amount": 50}}]});
    let mut fight = duel(soldier().with("Wild Shape"), soldier().can(sap).zaps(11, Force));
    fight.act(FOE, "Sap", HERO, []);
    fight.act(HERO, "Wild Shape", HERO, []);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).of(HERO).max_hp, 150.0);
}
