//! At level 3, a quarterstaff hits a soldier on a 10, for 7.5. An unarmed strike deals 5.5.

use super::*;
use crate::core::model::Condition::{Poisoned, Prone};
use crate::core::model::DamageType::{Bludgeoning, Radiant};
use crate::core::model::{Gear, Light, Quality};

#[test]
fn a_drunken_master_turns_a_miss_onto_another_foe() {
    let mut fight = battle([of("Monk 6", "Drunken Master")], [soldier(), soldier()]).always("Tipsy Sway");
    assert!(!fight.act(FOE, "Sword", HERO, [2]).used("Tipsy Sway"));
    let after = fight.act(OTHER_FOE, "Sword", HERO, [2]);
    assert_eq!((after.took(FOE), after.took(OTHER_FOE), after.pool(HERO, "Ki")), (10.0, 0.0, 5));
}

#[test]
fn a_shadow_step_needs_shadows() {
    let lit = |light| Arena::staged(|it| it.room.light = light, [of("Monk 6", "Shadow")], [soldier()]).begin();
    lit(Light::Bright).turn(HERO).cannot("Shadow Step", HERO).play();
    let mut fight = lit(Light::Dim);
    assert_eq!(
        fight.turn(HERO).uses("Shadow Step", HERO).uses("Quarterstaff", FOE).d20([2, 2]).edge(),
        Edge::Advantage
    );
}

#[test]
fn a_kensei_swings_a_longsword_with_dexterity_or_parries_with_it() {
    let mut fight = duel(of("Monk 3", "Kensei"), soldier());
    assert_eq!(fight.act(HERO, "Longsword", FOE, [10]).took(FOE), 8.5);
    assert_eq!(fight.act(FOE, "Sword", HERO, [12]).blow(), AttackResult::Hit);
    assert_eq!(fight.act(HERO, "Agile Parry", HERO, [10]).took(FOE), 5.5);
    assert_eq!(fight.act(FOE, "Sword", HERO, [12]).blow(), AttackResult::Miss);
}

#[test]
fn one_ki_buys_two_more_sun_bolts() {
    let mut fight = duel(of("Monk 3", "Sun Soul"), soldier());
    let after = fight.turn(HERO).uses("Radiant Sun Bolt", FOE).uses("Radiant Sun Bolt", FOE).d20([10, 10, 10]);
    assert_eq!((after.took(FOE), after.dealt(Radiant), after.pool(HERO, "Ki")), (16.5, true, 2));
}

#[test]
fn disciplines_cost_ki_and_go_by_wisdom() {
    let mut fight = duel(of("Monk 3", "Four Elements"), soldier());
    let after = fight.act(HERO, "Water Whip", FOE, [12]);
    assert_eq!((after.took(FOE), after.of(FOE).has(Prone), after.pool(HERO, "Ki")), (16.5, true, 1));

    let mut fight = duel(choosing("Monk 3", "Four Elements", &["Sweeping Cinder Strike"]), soldier());
    let after = fight.act(HERO, "Burning Hands", FOE, [12]);
    assert_eq!((after.took(FOE), after.save().1, after.pool(HERO, "Ki")), (10.5, 13, 1));
}

#[test]
fn the_long_death_feeds_on_a_kill() {
    let mut fight = battle([of("Monk 3", "Long Death")], [soldier().hp(10), soldier()]);
    let mut strike = || fight.act(HERO, "Quarterstaff", FOE, [10]).of(HERO).temp_hp;
    assert_eq!([strike(), strike()], [0.0, 6.0]);
}

#[test]
fn astral_arms_burst_out_and_then_strike() {
    let mut fight = duel(of("Monk 3", "Astral Self"), soldier());
    let turn = fight.turn(HERO).uses("Arms of the Astral Self", FOE).uses("Astral Strike", FOE);
    assert_eq!(turn.d20([2, 10]).took(FOE), 10.5);
}

#[test]
fn a_hand_of_harm_poisons_from_level_6() {
    for (class, took, is_poisoned) in [("Monk 3", 11.0, false), ("Monk 6", 14.0, true)] {
        let fight =
            duel(of(class, "Mercy").edit(|it| it.features.retain(|it| it.name != "Stunning Strike")), soldier());
        let mut fight = fight.always("Hand of Harm");
        let after = fight.act(HERO, "Unarmed Strike", FOE, [10]);
        assert_eq!((after.took(FOE), after.of(FOE).has(Poisoned)), (took, is_poisoned), "{class}");
    }
}

#[test]
fn step_of_the_wind_lasts_for_the_turn() {
    let mut fight = Arena::staged(|it| it.distance = 70, [of("Monk 3", "Open Hand")], [soldier()]).begin();
    let turn = fight.turn(HERO).cannot("Quarterstaff", FOE).uses("Step of the Wind", HERO).uses("Quarterstaff", FOE);
    let after = turn.d20([10]);
    assert_eq!((after.took(FOE), after.of(HERO).is(Quality::DoubleSpeed)), (7.5, false));
}

#[test]
fn a_diamond_soul_adds_its_proficiency_to_death_saves() {
    for (class, failures) in [("Monk 13", 1), ("Monk 14", 0)] {
        let mut fight = battle([of(class, "Long Death"), soldier()], [soldier().zaps(5, Radiant)]);
        fight = fight.never("Mastery of Death").wounded(HERO, 1.0);
        fight.act(FOE, "Zap", HERO, []);
        assert_eq!(fight.turn(HERO).d20([5]).of(HERO).death_saves.failures, failures, "{class}");
    }
}

#[test]
fn from_level_6_its_fists_are_magical_and_its_plain_staff_is_not() {
    let monk = hero("Monk 6", |recipe| recipe.weapon = Gear { item: Pick::Named("Quarterstaff".into()), bonus: 0 });
    let werewolf = soldier().edit(|it| it.defences.immune_nonmagical.insert(Bludgeoning));
    let mut fight = duel(monk, werewolf).never("Stunning Strike");
    assert_eq!(fight.act(HERO, "Quarterstaff", FOE, [10]).took(FOE), 0.0);
    assert_eq!(fight.turn(HERO).uses("Unarmed Strike", FOE).uses("Martial Arts", FOE).d20([10, 10]).took(FOE), 15.0);
}
