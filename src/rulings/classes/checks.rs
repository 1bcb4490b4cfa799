//! Features that change ability checks.

use super::*;
use crate::core::model::{DamageMode, Line};

/// A foe whose "Net" restrains until a Strength check against this DC.
fn netter(dc: u8) -> Actor {
    let net = json!({"name": "Net", "conditions": ["restrained"], "until": [{"escape": dc}]});
    soldier().can(json!({"name": "Net", "cost": ["action"], "target": {"who": "enemy"}, "do": [{"apply": net}]}))
}

#[test]
fn indomitable_might_makes_a_strength_check_come_to_the_score_at_least() {
    let gets_free = |dc| {
        let mut fight =
            Arena::new(DamageMode::Average, [hero("Barbarian 18", |_| {}).score(Score::Str, 20)], [netter(dc)])
                .begin_with([20, 20, 1]);
        fight.act(FOE, "Net", HERO, []);
        !fight.turn(HERO).struggles().d20([1]).holds(HERO, "Net")
    };
    assert_eq!([20, 21].map(gets_free), [true, false]);
}

#[test]
fn a_raging_barbarian_has_advantage_on_strength_checks() {
    let mut fight = duel(soldier().with("Rage"), netter(15));
    fight.act(FOE, "Net", HERO, []);
    assert!(!fight.turn(HERO).uses("Rage", HERO).struggles().d20([1, 20]).holds(HERO, "Net"));
}

#[test]
fn a_die_that_counts_as_ten_does_so_only_for_the_skills_that_are_named() {
    let gets_free = |skill: &str, dc| {
        let talent =
            json!({"name": "Talent", "on": "check", "if": [{"skill": [skill]}], "do": [{"roll_at_least": 10}]});
        let mut fight = duel(soldier().score(Score::Str, 14).can(talent), netter(dc));
        fight.act(FOE, "Net", HERO, []);
        !fight.turn(HERO).struggles().d20([1]).holds(HERO, "Net")
    };
    assert_eq!(
        [gets_free("athletics", 12), gets_free("athletics", 13), gets_free("stealth", 12)],
        [true, false, false]
    );
}

#[test]
fn boots_of_elvenkind_help_to_hide_but_not_with_a_lit_torch() {
    let light = json!({"name": "Light", "cost": ["action"], "do": [{"apply": {"modifiers": [{"is": "sheds_light"}]}}]});
    let hide = json!({"name": "Duck", "cost": ["bonus"], "do": ["hide"]});
    let booted = hero("Fighter 1", |recipe| recipe.items.push("Boots of Elvenkind".into()));
    let mut fight = battle([booted.can(light).can(hide).line(Line::Back), soldier()], [soldier()]);
    assert!(fight.turn(HERO).uses("Duck", HERO).d20([1, 20]).of(HERO).is(Quality::Hidden));
    assert!(!fight.turn(HERO).uses("Light", HERO).play().of(HERO).is(Quality::Hidden));
}
