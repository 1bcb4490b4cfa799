//! Features that prevent or heal damage.

use crate::core::model::Condition::{Blinded, Unconscious};
use crate::core::model::DamageType::Fire;
use crate::core::model::{CreatureType, Line, Score};
use crate::core::rules::d20::Edge;
use crate::rulings::arena::*;

const FAR_ALLY: Role = Role::Hero(2);

/// One ally stands beside the hero, and another at the back.
fn escort(hero: Actor, foe: Actor) -> Arena {
    battle([hero, soldier(), soldier().line(Line::Back)], [foe])
}

#[test]
fn aura_of_protection_adds_charisma_to_saves_nearby_until_the_paladin_drops() {
    let paladin = soldier().with("Aura of Protection").score(Score::Cha, 16);
    let mut fight = escort(paladin, soldier().traps(Score::Wis).zaps(200, Fire));
    let saves = [(HERO, 12), (ALLY, 12), (ALLY, 11), (FAR_ALLY, 14)];
    assert_eq!(saves.map(|(who, d20)| fight.act(FOE, "Trap", who, [d20]).took(who)), [10.0, 10.0, 20.0, 20.0]);
    fight.act(FOE, "Zap", HERO, []);
    fight.turn(HERO).d20([10]);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [14]).took(ALLY), 20.0);
}

#[test]
fn aura_of_protection_is_worth_at_least_one() {
    let mut fight = duel(soldier().with("Aura of Protection").score(Score::Cha, 8), soldier().traps(Score::Wis));
    assert_eq!(fight.act(FOE, "Trap", HERO, [14]).took(HERO), 10.0);
}

#[test]
fn deflect_missiles_stops_one_weapon_shot_and_no_spell() {
    let archer = caster(&["Fire Bolt"]).weapon("Ballista", Some(120), &[("20", "piercing")]);
    let monk = soldier().with("Deflect Missiles").score(Score::Dex, 16);
    let mut fight = battle([monk], [archer, soldier()]).always("Deflect Missiles");
    assert_eq!(fight.act(FOE, "Ballista", HERO, [10]).took(HERO), 20.0 - 13.5);
    assert_eq!(fight.act(OTHER_FOE, "Bow", HERO, [10]).took(HERO), 6.5);
    assert_eq!(fight.act(FOE, "Fire Bolt", HERO, [10]).took(HERO), 11.0);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).took(HERO), 7.5);
}

#[test]
fn a_caught_missile_is_thrown_back_for_a_ki_point() {
    let monk = soldier().with("Deflect Missiles").score(Score::Dex, 16);
    let mut fight = duel(monk, soldier()).always("Deflect Missiles").always("Return Missile");
    fight.act(FOE, "Bow", HERO, [10, 9]);
    assert_eq!((fight.took(HERO), fight.took(FOE), fight.pool(HERO, "Ki")), (0.0, 6.5, 4));
}

#[test]
fn evasion_turns_half_into_none_and_all_into_half_on_dexterity_saves_only() {
    let taken =
        |(score, d20)| duel(soldier().with("Evasion"), soldier().traps(score)).act(FOE, "Trap", HERO, [d20]).took(HERO);
    assert_eq!([(Score::Dex, 15), (Score::Dex, 14), (Score::Con, 15)].map(taken), [0.0, 10.0, 10.0]);
}

#[test]
fn evasion_is_no_help_where_a_save_would_take_nothing() {
    assert_eq!(
        duel(soldier().with("Evasion"), caster(&["Sacred Flame"])).act(FOE, "Sacred Flame", HERO, [2]).took(HERO),
        9.0
    );
}

#[test]
fn interception_softens_a_hit_on_another_creature_nearby() {
    let foe = soldier().weapon("Sling", Some(120), &[("20", "bludgeoning")]).zaps(20, Fire);
    let mut fight = escort(soldier().with("Interception"), foe).always("Interception");
    assert_eq!([HERO, FAR_ALLY, ALLY].map(|who| fight.act(FOE, "Sling", who, [10]).took(who)), [20.0, 20.0, 11.5]);
    assert!(!fight.of(HERO).reaction);
    assert_eq!(fight.act(FOE, "Zap", ALLY, []).took(ALLY), 20.0);
}

#[test]
fn protection_hampers_an_attack_on_another_creature_nearby() {
    let mut fight = escort(soldier().with("Protection"), soldier()).always("Protection");
    assert_eq!([HERO, FAR_ALLY].map(|who| fight.act(FOE, "Bow", who, [10]).edge()), [Edge::Even; 2]);
    assert_eq!(fight.act(FOE, "Bow", ALLY, [10, 10]).edge(), Edge::Disadvantage);
    assert!(!fight.of(HERO).reaction);
}

#[test]
fn lay_on_hands_heals_out_of_five_points_a_level() {
    let mut fight = escort(soldier().with("Lay on Hands"), soldier()).wounded(ALLY, 190.0).wounded(HERO, 100.0);
    assert_eq!(fight.act(HERO, "Lay on Hands", ALLY, []).hp(ALLY), 200.0);
    assert_eq!(fight.act(HERO, "Lay on Hands", HERO, []).hp(HERO), 115.0);
    assert_eq!(fight.pool(HERO, "Lay on Hands"), 0);
}

#[test]
fn patient_defense_dodges_for_a_ki_point_and_leaves_the_action() {
    let mut fight = duel(soldier().with("Patient Defense"), soldier());
    assert_eq!(fight.turn(HERO).uses("Patient Defense", HERO).uses("Sword", FOE).d20([2]).pool(HERO, "Ki"), 4);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10]).edge(), Edge::Even);
}

#[test]
fn second_wind_heals_a_d10_plus_the_level_once() {
    let mut fight = rolled_duel(soldier().with("Second Wind"), soldier()).wounded(HERO, 50.0);
    assert_eq!(fight.turn(HERO).uses("Second Wind", HERO).rolls([d(10, [7])]).hp(HERO), 62.0);
    fight.turn(HERO).cannot("Second Wind", HERO).play();
}

#[test]
fn second_wind_is_saved_until_below_three_tenths_of_the_hit_points() {
    let heals = |hp| {
        let mut fight = duel(soldier().with("Second Wind"), soldier()).wounded(HERO, hp);
        fight.turn(HERO).uses("Sword", FOE).follows_its_habit().d20([2]).used("Second Wind")
    };
    assert_eq!([61.0, 59.0].map(heals), [false, true]);
}

#[test]
fn uncanny_dodge_halves_the_first_hit_of_each_round() {
    let mut fight = duel(soldier().with("Uncanny Dodge"), soldier().attacks_twice());
    for _ in 0..2 {
        assert_eq!(fight.act(FOE, "Twice", FOE, [10, 10]).took(HERO), 3.75 + 7.5);
    }
}

#[test]
fn two_auras_of_protection_do_not_stack() {
    let paladin = soldier().with("Aura of Protection").score(Score::Cha, 16);
    assert_eq!(battle(vec![paladin; 2], [soldier().traps(Score::Wis)]).act(FOE, "Trap", HERO, [11]).took(HERO), 20.0);
}

#[test]
fn lay_on_hands_does_not_mend_the_undead() {
    let mut fight = battle([soldier().with("Lay on Hands"), soldier().kind(CreatureType::Undead)], [soldier()]);
    fight.turn(HERO).cannot("Lay on Hands", ALLY).play();
}

#[test]
fn a_sleeping_paladin_has_no_aura() {
    let paladin = soldier().with("Aura of Protection").score(Score::Cha, 16);
    let mut fight = battle([paladin, soldier()], [soldier().traps(Score::Wis).curses(Unconscious)]);
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(FOE, "Trap", ALLY, [14]).took(ALLY), 20.0);
}

#[test]
fn uncanny_dodge_needs_an_attack_that_it_can_see() {
    let mut fight = duel(soldier().with("Uncanny Dodge"), soldier().traps(Score::Dex).curses(Blinded));
    assert_eq!(fight.act(FOE, "Trap", HERO, [2]).took(HERO), 20.0);
    fight.act(FOE, "Curse", HERO, []);
    assert_eq!(fight.act(FOE, "Sword", HERO, [10, 10]).took(HERO), 7.5);
}
