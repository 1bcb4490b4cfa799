//! What hangs on a poison or a charm, and webs.

use serde_json::json;

use super::*;
use crate::core::model::Condition::{self, Charmed, Incapacitated, Paralyzed, Poisoned, Restrained, Unconscious};
use crate::core::rules::dying::Life;

fn immune_to(condition: Condition) -> Actor {
    soldier().edit(|it| it.defences.conditions.insert(condition))
}

#[test]
fn a_chuul_paralyses_only_those_whom_it_can_poison() {
    let after_tentacles = |hero| {
        let mut fight = pair_against(hero, "Chuul");
        fight.act(FOE, "Pincer", HERO, [10]);
        let hero = fight.act(FOE, "Tentacles", HERO, [2]).of(HERO);
        [Poisoned, Paralyzed].map(|condition| hero.has(condition))
    };
    assert_eq!(after_tentacles(soldier()), [true, true]);
    assert_eq!(after_tentacles(immune_to(Poisoned)), [false, false]);
    assert_eq!(after_tentacles(immune_to(Paralyzed)), [true, false]);
}

#[test]
fn a_sleeping_poison_spares_the_immune_and_the_sleep_ends_with_it() {
    let venoms = [
        ("Couatl", "Bite"),
        ("Drow", "Hand Crossbow"),
        ("Homunculus", "Bite"),
        ("Pseudodragon", "Sting"),
        ("Sprite", "Shortbow"),
    ];
    for (monster, attack) in venoms {
        // A sprite begins unseen, and so shoots with advantage.
        let d20s: &[u32] = if monster == "Sprite" { &[15, 15, 2] } else { &[15, 2] };
        let is_put_to_sleep =
            |fight: &mut Arena| fight.turn(FOE).uses(attack, HERO).d20(d20s.to_vec()).of(HERO).has(Unconscious);
        let mut fight = pair_against(immune_to(Poisoned), monster);
        assert!(!is_put_to_sleep(&mut fight), "{monster}");

        let cure =
            json!({"name": "Antidote", "cost": ["action"], "target": {"who": "ally"}, "do": [{"cure": ["poisoned"]}]});
        let mut fight = battle([soldier(), soldier().can(cure)], [bundled(monster)]);
        assert!(is_put_to_sleep(&mut fight), "{monster}");
        assert!(!fight.act(ALLY, "Antidote", HERO, []).of(HERO).has(Unconscious), "{monster}");
    }
}

#[test]
fn a_harpy_does_not_lure_those_who_cannot_be_charmed() {
    for (hero, is_lured) in [(soldier(), true), (immune_to(Charmed), false)] {
        let mut fight = duel(hero, bundled("Harpy"));
        assert_eq!(fight.act(FOE, "Luring Song", HERO, [2]).of(HERO).has(Incapacitated), is_lured);
    }
}

#[test]
fn no_web_holds_a_web_walker() {
    for spinner in [caster(&["Web"]), bundled("Giant Spider"), bundled("Ettercap")] {
        duel(spinner, bundled("Giant Wolf Spider")).turn(HERO).cannot("Web", FOE).play();
    }
    assert!(duel(caster(&["Web"]), bundled("Wolf")).act(HERO, "Web", FOE, [2]).of(FOE).has(Restrained));
}

#[test]
fn in_2024_a_phase_spiders_victim_is_stable_but_paralyzed() {
    let mut fight = against_2024("Phase Spider").wounded(HERO, 15.0);
    let victim = fight.act(FOE, "Bite", HERO, [15]).of(HERO);
    assert!(victim.life == Life::Stable && victim.has(Poisoned) && victim.has(Paralyzed));
}
