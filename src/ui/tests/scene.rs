//! The room, the goal and the rules of an encounter.

use eframe::egui::Key;

use super::User;
use crate::core::model::{Clock, Cover, Edition, HouseRule, Light, Occupation, Side};

#[test]
fn a_room_is_set_in_two_clicks_and_survives_a_restart() {
    let mut user = User::new();
    user.choose("Room", "Corridor").choose("Light", "Darkness");
    user.choose("Starting distance", "The monsters strike from behind").escape().restart();
    let room = &user.app().encounter.get().room;
    assert_eq!((room.width, room.low_ceiling, room.light), (Some(10), true, Light::Dark));
    assert!(room.ambush.is_some_and(|ambush| ambush.by == Side::Monsters && ambush.from_behind));
}

#[test]
fn a_creature_that_does_not_fit_the_room_is_explained() {
    let mut user = User::new();
    user.choose("Room", "Doorway").fill("Search creatures", "hill giant").enter().wait_for_verdict();
    assert!(user.sees("Hill Giant is Huge, and needs 10 feet to squeeze through."));
    assert!(user.choose("Room", "Corridor").wait_for_verdict().app().judge.verdict().is_some());
}

#[test]
fn a_hazard_is_added_edited_and_removed() {
    let mut user = User::new();
    user.choose("Room", "Width, ground and hazards…").click("Add Fire").fill("Damage", "8d6");
    assert!(user.sees("whoever is pushed into it makes a DC 12 Dexterity save or takes 8d6 fire damage"));
    assert!(user.fill("Damage", "lots").sees("Dice such as"));
    assert_eq!(user.app().encounter.get().room.hazards[0].damage.text(), "8d6");
    assert!(user.click("Remove Fire").app().encounter.get().room.hazards.is_empty());
}

#[test]
fn a_goal_splits_the_losses_by_cause() {
    let mut user = User::new();
    user.click("More for Troll").click("Waves, cover, morale and lair…");
    user.choose("Cover", "Half").choose("Role", "Busy with a ritual").click("Done");
    user.click("Goal").click("Defeat Troll").click("Protect Wizard 5").click("Win by round 1").escape();
    let encounter = user.wait_for_verdict().app().encounter.get();
    let troll = &encounter.side(Side::Monsters).next().unwrap().staging;
    assert_eq!((troll.is_goal, troll.cover, troll.occupation), (true, Some(Cover::Half), Some(Occupation::Ritual)));
    assert_eq!(encounter.clock, Clock { survive: None, within: Some(1) });
    assert!(user.app().judge.verdict().unwrap().report.goal_failed_rate > 0.5);
    assert!(user.sees("Time runs out") && user.sees("Wizard 5 dies") && user.sees("The party falls"));
}

#[test]
fn the_first_launch_asks_for_the_rules_and_search_then_prefers_them() {
    let mut user = User::new();
    assert!(user.sees("Which rules does your table use?"));
    user.click("2024 rules").fill("Search creatures", "shadow").enter().click("Add Shadow (2014)").restart();
    let encounter = user.app().encounter.get();
    let editions = Vec::from_iter(encounter.groups.iter().map(|group| group.creature.rules));
    assert_eq!(editions.split_last(), Some((&Edition::Of2014, &[Edition::Of2024; 8][..])));
    let names = Vec::from_iter(encounter.members().into_iter().map(|member| member.name));
    assert_eq!(names[names.len() - 2..], ["Shadow (2024)", "Shadow"]);
    assert_eq!(
        (encounter.rules.edition, user.app().campaigns.current().rules.edition),
        (Edition::Of2024, Edition::Of2024)
    );
}

#[test]
fn an_encounters_house_rules_reach_new_encounters_only_when_made_the_campaigns() {
    let flanks = |user: &User| user.app().encounter.get().rules.house_rules.contains(HouseRule::Flanking);
    let mut user = User::new();
    assert!(flanks(user.choose("Rules", "Flanking").escape()));
    assert!(!flanks(user.choose("Open", "New, with this party")));
    user.choose("Rules", "Flanking").click("Make these the campaign's rules");
    assert!(flanks(user.choose("Open", "New, with this party")));
}

#[test]
fn a_quick_party_takes_subclasses_by_typing() {
    let mut user = User::new();
    user.click("Quick party").click("Hero 1").types("battle m").enter().click("Hero 2").types("twil").enter();
    user.click("Use this party");
    let party = Vec::from_iter(user.app().encounter.get().party().map(|it| it.creature.name()));
    assert_eq!(party, ["Battle Master", "Twilight Cleric", "Wizard 5", "Rogue 5"]);
    assert!(user.sees("Battle Master") && user.sees("Lv 5 · AC"));
}

#[test]
fn the_verdict_says_when_a_hero_lacks_a_subclass() {
    let mut user = User::new();
    user.choose("More for Fighter 5", "Open in the editor").choose("Subclass", "Another subclass");
    user.control(Key::S).click("Encounter screen").awaits("Fighter 5 fights without a subclass");
}

#[test]
fn a_ritual_and_a_prisoner_take_one_choice_each_and_the_verdict_and_the_table_follow_the_goal() {
    let mut user = User::new();
    user.types("commoner").enter().escape().choose("More for Commoner", "Make a prisoner who must live");
    user.choose("More for Troll", "Give a ritual that must be stopped").choose("Goal", "Win by round 2");
    assert!(user.sees("Defeat Troll within 2 rounds, and protect Commoner") && user.sees("must live · bound · ally"));
    assert!(user.escape().wait_for_verdict().sees("The goal is lost in"));
    assert!(user.click("Watch").sees("Defeat Troll within 2 rounds"));
    assert!(user.control(eframe::egui::Key::T).click("Start").sees("Round 1 of 2"));
}
