//! What a replay says of the choices in it.

use super::*;

#[test]
fn a_replay_has_a_reason_for_each_decision_and_ends_as_the_fight_did() {
    let encounter = party(5, &[("Troll", 2), ("Ogre", 2)]);
    let simulation = simulation(&encounter);
    let replays = Vec::from_iter((0..100).map(|index| simulation.replay(index)));
    for replay in &replays {
        assert_eq!(
            replay.events.iter().filter(|event| matches!(event, Event::Decided(_))).count(),
            replay.reasons.len()
        );
    }
    assert!(replays[0].reasons.iter().any(|it| it.rejected.len() == 2));
    let wins = replays.iter().filter(|it| it.outcome == crate::core::fight::Outcome::Win).count();
    assert_eq!(wins as f64 / 100.0, simulation.report().win_rate);
}

#[test]
fn the_log_names_a_fighting_style_beside_the_damage_and_never_beside_a_maneuvers_save() {
    let simulation = simulation(&with_subclass("Fighter 7", "Battle Master"));
    let lines = (0..5).flat_map(|index| crate::text::log::tell(&simulation.plan, &simulation.replay(index)));
    let lines = Vec::from_iter(lines.map(|line| line.text).filter(|text| text.contains("Great Weapon Fighting")));
    assert!(!lines.is_empty() && lines.iter().all(|text| text.contains(" takes ")), "{lines:#?}");
}

#[test]
fn the_log_names_no_target_for_what_only_protects_and_tells_of_a_summons_once() {
    let simulation = simulation(&lineup(&["Druid 9", "Fighter 9"], &[("Mage", 1), ("Shield Guardian", 1)]));
    let lines = (0..10).flat_map(|index| crate::text::log::tell(&simulation.plan, &simulation.replay(index)));
    let log = Vec::from_iter(lines.map(|line| line.text)).join("\n");
    assert!(log.contains("Mage uses Bound.") && !log.contains("Mage uses Bound on"), "{log}");
    assert!(log.contains("appears") && !log.contains("conjured"), "{log}");
}
