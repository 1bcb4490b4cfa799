use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::model::{Line, Side};

fn lineup(user: &User) -> Vec<(String, u32, Side, Line)> {
    user.app().encounter.get().groups.iter().map(|it| (it.creature.name.clone(), it.count, it.side, it.line)).collect()
}

fn win_rate(user: &mut User) -> f64 {
    user.wait_for_verdict().app().judge.verdict().unwrap().report.win_rate
}

#[test]
fn it_opens_on_a_verdict_that_follows_edits_and_undo() {
    let mut user = User::new();
    let before = win_rate(&mut user);
    assert!(user.sees("the heroes win"));
    user.fill("Search creatures", "adult drgon").enter();
    assert!(win_rate(&mut user) < before - 0.5);
    user.press(Modifiers::COMMAND, Key::Z);
    assert_eq!(win_rate(&mut user), before);
}

#[test]
fn a_card_is_dragged_to_another_line() {
    let mut user = User::new();
    let from = user.harness.get_by_label("Troll × 1").rect().right_bottom() - vec2(8.0, 8.0);
    let to = user.harness.get_by_label("The monsters' middle line").rect().center();
    user.drag(from, to);
    assert!(lineup(user.settle()).contains(&("Troll".into(), 1, Side::Monsters, Line::Middle)));
}

#[test]
fn counts_sides_and_surprise_survive_a_restart() {
    let mut user = User::new();
    user.click("One Ogre more").click("More for Troll").click("Join the heroes").click("The monsters are surprised");
    let before = user.app().encounter.get().clone();
    assert!(lineup(&user).contains(&("Ogre".into(), 3, Side::Monsters, Line::Front)));
    assert!(before.groups.iter().all(|group| group.surprised == (group.side == Side::Monsters)));
    user.restart();
    assert_eq!(*user.app().encounter.get(), before);
}

#[test]
fn an_encounter_is_saved_as_a_file_and_opened_again() {
    let mut user = User::new();
    let (file, before) = (user.folder.path().join("ford.json"), lineup(&user));
    user.click("Save").click("Save as a file…").give_path(&file);
    user.click("Open").click("New, with this party").wait_for_verdict();
    assert!(user.sees("Add monsters from the list"));
    user.click("Open").click("From a file…").give_path(&file);
    assert_eq!(lineup(&user), before);
}

#[test]
fn the_report_tells_a_fight_and_is_exported() {
    let mut user = User::new();
    let file = user.folder.path().join("report.csv");
    user.click("Report screen").wait_for_verdict().click("Typical").click("Read it all");
    assert!(user.sees("Round 1") && user.click("Close").click("Back to the report").sees("Sharp players"));
    user.click("Export").click("As CSV…").give_path(&file);
    assert_eq!(std::fs::read_to_string(file).unwrap().lines().count(), 12);
}

#[test]
fn a_long_run_can_be_cancelled_and_keeps_its_figures() {
    let mut user = User::new();
    user.click("Report screen").wait_for_verdict().click("Fights and seed").fill("Fights", "100,000,000");
    user.wait_until(|user| user.app().judge.verdict().is_some_and(|verdict| verdict.report.fights > 60))
        .click("Cancel");
    assert!(!user.app().judge.is_running() && user.sees("HEROES WIN"));
}
