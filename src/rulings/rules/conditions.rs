//! What each condition does, and concentration.

use serde_json::json;

use crate::core::fight::{Event, Manoeuvre};
use crate::core::model::Condition::{self, *};
use crate::core::model::DamageType::Fire;
use crate::core::model::{Line, Score, Set, Side};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::rulings::arena::*;

/// The first foe has the condition. The second keeps the fight going.
fn afflicted(condition: Condition, hero: Actor) -> Arena {
    let mut fight = battle([hero.curses(condition), soldier(), soldier().line(Line::Middle)], [soldier(), soldier()]);
    fight.act(HERO, "Curse", FOE, []);
    fight
}

/// The hero concentrates on a spell that rolls no dice.
fn concentrating(hero: Actor, foe: Actor) -> Arena {
    let hero = hero.edit(|it| it.casting.spells.push("Hunter's Mark".into()));
    let mut fight = battle([hero, soldier()], [foe]);
    fight.act(HERO, "Hunter's Mark", FOE, []);
    fight
}

#[test]
fn the_blinded_frightened_poisoned_and_restrained_attack_with_disadvantage() {
    for condition in [Blinded, Frightened, Poisoned, Restrained] {
        let mut fight = afflicted(condition, soldier());
        assert_eq!(fight.act(FOE, "Bow", ALLY, [10, 10]).edge(), Edge::Disadvantage, "{condition}");
    }
}

#[test]
fn the_helpless_are_attacked_with_advantage_and_some_take_critical_hits() {
    use AttackResult::{Critical, Hit};
    for (condition, blow) in
        [(Blinded, Hit), (Restrained, Hit), (Stunned, Hit), (Paralyzed, Critical), (Unconscious, Critical)]
    {
        let mut fight = afflicted(condition, soldier());
        fight.act(ALLY, "Sword", FOE, [2, 10]);
        assert_eq!((fight.edge(), fight.blow()), (Edge::Advantage, blow), "{condition}");
    }
}

#[test]
fn a_shot_from_afar_at_the_paralyzed_is_an_ordinary_hit() {
    assert_eq!(afflicted(Paralyzed, soldier()).act(ALLY, "Bow", FOE, [2, 10]).blow(), AttackResult::Hit);
}

#[test]
fn the_incapacitated_neither_act_nor_react() {
    for condition in [Incapacitated, Paralyzed, Petrified, Stunned, Unconscious] {
        let mut fight = afflicted(condition, soldier());
        assert!(!fight.pass(FOE).could_act(FOE), "{condition}");
        assert!(!fight.view().can_react(fight.seat(FOE)), "{condition}");
    }
}

#[test]
fn the_paralyzed_stunned_and_unconscious_fail_strength_and_dexterity_saves() {
    for condition in [Paralyzed, Stunned, Unconscious] {
        for score in [Score::Str, Score::Dex] {
            assert_eq!(afflicted(condition, soldier().traps(score)).act(HERO, "Trap", FOE, []).took(FOE), 20.0);
        }
        assert_eq!(afflicted(condition, soldier().traps(Score::Con)).act(HERO, "Trap", FOE, [15]).took(FOE), 10.0);
    }
}

#[test]
fn the_restrained_make_dexterity_saves_with_disadvantage() {
    assert_eq!(afflicted(Restrained, soldier().traps(Score::Dex)).act(HERO, "Trap", FOE, [20, 14]).took(FOE), 20.0);
}

#[test]
fn the_grappled_and_restrained_cannot_move() {
    for condition in [Grappled, Restrained] {
        afflicted(condition, soldier()).turn(FOE).cannot("Sword", Role::Hero(2)).play();
    }
}

#[test]
fn being_grappled_deafened_or_a_little_exhausted_leaves_attacks_alone() {
    for condition in [Grappled, Deafened, Exhaustion] {
        let mut fight = afflicted(condition, soldier());
        assert_eq!(fight.act(ALLY, "Sword", FOE, [10]).edge(), Edge::Even);
        assert_eq!(fight.act(FOE, "Sword", ALLY, [10]).edge(), Edge::Even);
    }
}

#[test]
fn the_exhausted_frightened_and_poisoned_make_checks_with_disadvantage() {
    let grab = json!({"apply": {"conditions": ["grappled"], "until": [{"escape": 12}]}});
    let grabber = soldier().can(json!({"name": "Grab", "cost": ["action"], "target": {"who": "enemy"}, "do": [grab]}));
    for condition in [Exhaustion, Frightened, Poisoned] {
        let mut fight = afflicted(condition, grabber.clone());
        fight.act(HERO, "Grab", FOE, []);
        assert!(fight.turn(FOE).struggles().d20([20, 11]).of(FOE).has(Grappled), "{condition}");
    }
}

#[test]
fn the_charmed_cannot_attack_their_charmer() {
    afflicted(Charmed, soldier()).turn(FOE).cannot("Sword", HERO).cannot("Bow", HERO).uses("Sword", ALLY).d20([10]);
}

#[test]
fn the_frightened_cannot_approach_what_they_fear() {
    afflicted(Frightened, soldier()).turn(FOE).cannot("Sword", HERO).uses("Bow", HERO).d20([10, 10]);
}

#[test]
fn the_invisible_strike_with_advantage_and_are_hard_to_hit() {
    let mut fight = afflicted(Invisible, soldier());
    assert_eq!(fight.act(ALLY, "Sword", FOE, [10, 10]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Sword", ALLY, [10, 10]).edge(), Edge::Advantage);
}

#[test]
fn the_prone_are_easy_to_stab_and_hard_to_shoot() {
    assert_eq!(afflicted(Prone, soldier()).act(ALLY, "Sword", FOE, [10, 10]).edge(), Edge::Advantage);
    assert_eq!(afflicted(Prone, soldier()).act(ALLY, "Bow", FOE, [10, 10]).edge(), Edge::Disadvantage);
}

#[test]
fn standing_up_takes_half_of_the_speed() {
    let mut fight = afflicted(Prone, soldier());
    fight.turn(FOE).cannot("Sword", Role::Hero(2)).uses("Sword", HERO).d20([10]);
    assert!(fight.manoeuvred(FOE, Manoeuvre::StandUp) && !fight.of(FOE).has(Prone));
}

#[test]
fn a_creature_that_cannot_stand_up_attacks_with_disadvantage() {
    let mut fight = battle([soldier().curses(Prone), soldier().curses(Grappled)], [soldier()]);
    fight.act(HERO, "Curse", FOE, []);
    fight.act(ALLY, "Curse", FOE, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).edge(), Edge::Disadvantage);
}

#[test]
fn a_side_is_beaten_when_petrified_but_not_when_paralyzed_or_asleep() {
    for (condition, beaten) in [(Petrified, true), (Paralyzed, false), (Unconscious, false)] {
        let mut fight = duel(soldier().curses(condition), soldier());
        assert_eq!(fight.act(HERO, "Curse", FOE, []).view().is_beaten(Side::Monsters), beaten, "{condition}");
    }
}

#[test]
fn a_condition_passes_the_immune_by() {
    let mut fight = duel(soldier().curses(Stunned), soldier().edit(|it| it.defences.conditions = Set::of([Stunned])));
    fight.act(HERO, "Curse", FOE, []);
    assert!(fight.pass(FOE).could_act(FOE));
}

#[test]
fn concentration_takes_a_save_of_ten_or_half_the_damage() {
    for (damage, dc) in [(4, 10), (31, 15)] {
        let mut fight = concentrating(caster(&[]), soldier().zaps(damage, Fire));
        assert!(fight.act(FOE, "Zap", HERO, [dc]).holds(FOE, "Marked"));
        assert!(!fight.act(FOE, "Zap", HERO, [dc - 1]).holds(FOE, "Marked"));
    }
}

#[test]
fn one_hit_of_two_types_takes_one_concentration_save() {
    let mut fight = concentrating(caster(&[]), soldier().weapon("Brand", None, &[("12", "slashing"), ("12", "fire")]));
    fight.act(FOE, "Brand", HERO, [10, 12]);
    assert!(fight.events.contains(&Event::Concentration {
        seat: fight.seat(HERO),
        total: Some(12),
        dc: 12,
        kept: true
    }));
}

#[test]
fn damage_to_temporary_hit_points_still_tests_concentration() {
    let mut fight = concentrating(caster(&["False Life"]), soldier().zaps(4, Fire));
    fight.act(HERO, "False Life", HERO, []);
    assert!(!fight.act(FOE, "Zap", HERO, [9]).holds(FOE, "Marked"));
}

#[test]
fn damage_that_is_shrugged_off_does_not_test_concentration() {
    let mut fight =
        concentrating(caster(&[]).edit(|it| it.defences.immune = Set::of([Fire])), soldier().zaps(40, Fire));
    assert!(fight.act(FOE, "Zap", HERO, []).holds(FOE, "Marked"));
}

#[test]
fn concentration_ends_without_a_save_on_being_incapacitated_or_dropped() {
    assert!(!concentrating(caster(&[]), soldier().curses(Stunned)).act(FOE, "Curse", HERO, []).holds(FOE, "Marked"));
    assert!(!concentrating(caster(&[]), soldier().zaps(200, Fire)).act(FOE, "Zap", HERO, []).holds(FOE, "Marked"));
}

#[test]
fn a_second_concentration_spell_ends_the_first_even_if_it_fails() {
    let mut fight = concentrating(caster(&["Hold Person"]), soldier());
    assert!(!fight.act(HERO, "Hold Person", FOE, [20]).holds(FOE, "Marked"));
}

#[test]
fn dodging_is_no_help_against_an_unseen_attacker() {
    let mut fight = duel(soldier().curses(Invisible), soldier());
    fight.act(HERO, "Curse", FOE, []);
    fight.turn(HERO).dodges().play();
    assert_eq!(fight.act(FOE, "Sword", HERO, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_blind_foe_does_not_hamper_a_shot() {
    let mut fight = duel(soldier().curses(Blinded), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
}

#[test]
fn a_point_blank_shot_at_the_paralyzed_is_critical() {
    let mut fight = duel(soldier().curses(Paralyzed), soldier());
    fight.act(FOE, "Sword", HERO, [2]);
    fight.act(HERO, "Curse", FOE, []);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 10]).blow(), AttackResult::Critical);
}
