//! Spells that change light, sight and speed.

use super::*;
use crate::core::model::{DamageMode, Light, Quality};
use crate::core::rules::d20::Edge;

#[test]
fn a_light_or_darkvision_lets_the_caster_see_in_the_dark() {
    for (spell, helps_allies) in [
        ("Light", true),
        ("Dancing Lights", true),
        ("Continual Flame", true),
        ("Daylight", true),
        ("Darkvision", false),
    ] {
        let mut fight =
            Arena::staged(|it| it.room.light = Light::Dark, [caster(&[spell]), soldier()], [soldier()]).begin();
        let sees = |fight: &Arena| [HERO, ALLY].map(|who| fight.view().sees(fight.seat(who), fight.seat(FOE)));
        assert_eq!(sees(&fight), [false; 2]);
        assert_eq!(sees(fight.turn(HERO).follows_its_habit().play()), [true, helps_allies], "{spell}");
    }
}

#[test]
fn one_who_sees_in_its_own_darkness_has_the_better_of_both_rolls() {
    let eyes = serde_json::json!({"name": "Eyes", "modifiers": [{"is": "sees_in_magical_darkness"}]});
    let mut fight = duel(caster(&["Darkness"]).can(eyes), caster(&["Daylight"]));
    fight.act(HERO, "Darkness", HERO, []);
    assert_eq!(fight.act(FOE, "Bow", HERO, [2, 2]).edge(), Edge::Disadvantage);
    assert_eq!(fight.act(HERO, "Bow", FOE, [2, 2]).edge(), Edge::Advantage);
    assert!(!fight.act(FOE, "Daylight", HERO, []).holds(HERO, "In darkness"));
}

#[test]
fn speed_is_gained_and_lost() {
    let strider = caster(&["Longstrider"]).edit(|it| it.casting.precast.push("Longstrider".into()));
    assert_eq!(duel(strider, soldier()).of(HERO).standing.speed, 10);
    assert_eq!(cast("Ray of Frost", FOE, soldier(), [8]).of(FOE).standing.speed, -10);
    let mut fight = Arena::apart(60, DamageMode::Average, [caster(&["Expeditious Retreat"])], [soldier()]).begin();
    fight.turn(HERO).uses("Expeditious Retreat", HERO).uses("Sword", FOE).d20([10]);
    assert!(fight.took(FOE) > 0.0 && fight.of(HERO).is(Quality::DashesAsBonus));
}

#[test]
fn antilife_shell_stops_a_sword_but_no_arrow() {
    let mut fight = cast("Antilife Shell", HERO, soldier(), []);
    assert_eq!(fight.act(FOE, "Bow", HERO, [10, 20]).took(HERO), 6.5);
    assert_eq!(fight.act(FOE, "Sword", HERO, []).took(HERO), 0.0);
}
