use eframe::egui::{Key, Modifiers};

use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::model::{Encounter, Panic, Set, Side};

/// Plain fighters keep the searches quick.
fn user_at_a_skirmish() -> User {
    let (mut user, mut encounter) = (User::new(), Encounter::new("Skirmish"));
    for (side, name, count) in
        [(Side::Heroes, "Veteran", 2), (Side::Monsters, "Ogre", 1), (Side::Monsters, "Goblin", 3)]
    {
        encounter.add(side, user.app().library.creature(name).unwrap(), count);
    }
    let file = user.folder.path().join("skirmish.json");
    crate::store::save(&file, &encounter).unwrap();
    user.click("Open").click("From a file…").give_path(&file);
    user
}

fn open(user: &User) -> Encounter {
    user.app().encounter.get().clone()
}

fn wait_for<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    user.settle().wait_until(|user| user.sees(text))
}

fn day(user: &User) -> Vec<(String, bool)> {
    user.app().day.history.get().stages.iter().map(|it| (it.encounter.name.clone(), it.short_rest_after)).collect()
}

#[test]
fn a_suggestion_spares_the_pinned_and_is_applied_and_undone() {
    let mut user = user_at_a_skirmish();
    user.click("Balance this fight…").click("Pin Ogre").choose("Aim", "A win chance").fill("Win chance, %", "50");
    let before = open(&user);
    wait_for(&mut user, "checked with fresh dice").click("Apply suggestion 1");
    let ogre = before.groups.iter().find(|group| group.pinned).unwrap();
    assert!(open(&user) != before && open(&user).groups.contains(ogre));
    assert!(user.wait_for_verdict().app().judge.verdict().unwrap().report.win_rate < 0.8);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(open(&user), before);
}

#[test]
fn a_day_is_built_from_proposals_and_survives_a_restart() {
    let mut user = user_at_a_skirmish();
    user.click("Day screen")
        .click("Add a fight")
        .click("The open encounter")
        .click("Add a fight")
        .click("Build me a fight…");
    user.fill("Find a monster", "ghoul").enter().choose("Shape", "Small band");
    wait_for(&mut user, "checked with fresh dice").click("Add proposal 1 to the day");
    user.click("Day screen").click("Short rest after fight 1").click("More for fight 2").click("Move earlier");
    assert!(wait_for(&mut user, "60 days played").sees("The party gets through"));
    let planned = day(&user);
    assert!(planned[0].0.contains("Ghoul") && planned[0].1 && planned[1] == ("Skirmish".into(), false));
    let before = user.app().day.history.get().clone();
    wait_for(user.click("Balance the day to 70%"), "checked with fresh dice").click("Apply suggestion 1");
    assert_ne!(*user.app().day.history.get(), before);
    user.click("Clear").press(Modifiers::COMMAND, Key::Z).restart();
    assert_eq!(day(&user), planned);
}

#[test]
fn what_ifs_are_charted_and_an_edit_is_compared_with_what_went_before() {
    let mut user = user_at_a_skirmish();
    user.click("One Ogre more")
        .click("One Ogre more")
        .click("Advice screen")
        .click("What if")
        .choose("What to vary", "Ogre: hit points");
    assert!(wait_for(&mut user, "taken away in turn").sees("Veteran is absent") && user.sees("Without "));
    assert!(wait_for(&mut user, "Point at the chart").sees("118: Heroes win"));
    assert!(wait_for(user.click("Compare"), "same dice in each").sees("win chance −"));
    assert!(user.harness.query_all_by_label_contains("→ ").filter(|it| it.rect().left() > 720.0).count() >= 3);
}

#[test]
fn staging_shows_on_the_card_and_is_undone() {
    let mut user = user_at_a_skirmish();
    user.click("More for Goblin").click("Waves, cover, morale and lair…").choose("Arrives", "In round 3");
    user.click("Flees when leaderless").click("Falling Rocks");
    assert!(user.sees("DC 12"));
    user.click("Done").click("Starting distance").click("120 feet apart");
    let goblins = open(&user).side(Side::Monsters).last().unwrap().staging.clone();
    assert_eq!((goblins.arrives, goblins.flees, goblins.lair.len()), (Some(3), Set::of([Panic::Leaderless]), 1));
    assert!(user.sees("round 3 · flees · lair"));
    assert_eq!(user.wait_for_verdict().app().judge.verdict().unwrap().encounter.distance, 120);
    user.press(Modifiers::COMMAND, Key::Z).press(Modifiers::COMMAND, Key::Z);
    assert!(open(&user).distance == 0 && !user.sees("flees · lair"));
}

/// The sample is never regenerated: later releases must open it as it is.
#[test]
fn the_sample_of_a_staged_day_opens() {
    let mut user = User::new();
    user.harness.state_mut().take();
    let sample = include_str!("../../../tests/formats/workspace-day.json");
    std::fs::write(user.folder.path().join("workspace.json"), sample).unwrap();
    user.restart();
    assert_eq!(day(&user), [("The Gate".into(), true), ("The Vault".into(), false)]);
    assert!(wait_for(&mut user, "60 days played").sees("Fight 2: Hit points"));
}
