use eframe::egui::{Key, Modifiers};

use super::DiceScreen;
use crate::tray::Verdict;
use crate::tray::history::Entry;
use crate::ui::command::DiceCommand;
use crate::ui::tests::User;

fn at_tab(tab: &str) -> User {
    let mut user = User::new();
    user.press(Modifiers::COMMAND, Key::Num5).click(tab);
    user
}

fn tray(user: &User) -> &DiceScreen {
    &user.app().dice
}

fn newest(user: &User) -> &Entry {
    &tray(user).history.entries()[0]
}

fn shorts(user: &User) -> Vec<&str> {
    tray(user).history.entries().iter().map(|entry| entry.short.as_str()).collect()
}

fn send(user: &mut User, command: DiceCommand) {
    let ctx = user.harness.ctx.clone();
    user.harness.state_mut().as_mut().and_then(|window| window.app.as_mut()).unwrap().apply(&ctx, command.into());
    user.settle();
}

#[test]
fn a_typed_roll_shows_its_dice_and_survives_a_restart() {
    let mut user = at_tab("Any roll");
    user.fill("Dice to roll", "3d1kh2+5").enter().click("Roll again");
    assert!(user.sees("d1 showing 1, dropped") && user.sees("[(1), 1, 1] + 5 = 7"));
    user.restart();
    assert_eq!(shorts(&user), ["7", "7"]);
}

#[test]
fn the_odds_follow_the_text_the_dialect_and_the_target() {
    let mut user = at_tab("Any roll");
    user.fill("Dice to roll", "2d6+3").wait_until(|user| user.sees("5 to 15") && user.sees("Exact"));
    assert!(user.fill("Target", "15").sees("2.8%"));
    user.choose("Dialect", "Pool").wait_until(|user| user.sees("8 to 18"));
    user.fill("Dice to roll", "2d6xkh1").wait_until(|user| user.sees("Sampled from 100,000 rolls"));
}

#[test]
fn a_mistake_is_shown_and_not_rolled() {
    let mut user = at_tab("Any roll");
    assert!(user.fill("Dice to roll", "1d1!").enter().sees("never end"));
    assert!(shorts(&user).is_empty());
}

#[test]
fn a_favourite_is_kept_rolled_deleted_and_brought_back() {
    let mut user = at_tab("Any roll");
    user.fill("Dice to roll", "8d1").click("Keep this roll").fill("Name", "Fireball").enter();
    user.click("Delete Fireball");
    assert!(tray(&user).setup.favourites.is_empty());
    user.click("Undo that").restart();
    user.click("Roll Fireball");
    assert_eq!(newest(&user).full(), "Fireball: 8d1: [1, 1, 1, 1, 1, 1, 1, 1] = 8");
}

#[test]
fn the_history_steps_stops_at_its_ends_and_can_be_cleared_and_restored() {
    let mut user = at_tab("Any roll");
    user.fill("Dice to roll", "1").enter().fill("Dice to roll", "2").enter();
    user.click("Older result").press(Modifiers::ALT, Key::ArrowDown);
    assert!(tray(&user).viewed.index == 1 && user.sees("Copied"));
    user.click("Roll again");
    assert_eq!((tray(&user).viewed.index, shorts(&user)), (0, vec!["1", "2", "1"]));
    user.click("History options").click("Clear the history");
    assert!(shorts(&user).is_empty());
    assert_eq!(shorts(user.click("Undo that")).len(), 3);
}

#[test]
fn dice_are_rolled_and_recorded_from_other_screens() {
    let mut user = User::new();
    user.press(Modifiers::COMMAND, Key::R).fill("Quick roll", "4d1").enter().enter();
    assert!(user.sees("[1, 1, 1, 1] = 4"));
    user.press(Modifiers::NONE, Key::Escape);
    send(&mut user, DiceCommand::RollText { title: "Bite".into(), expression: "2d1 + 4".into() });
    assert!(user.sees("[1, 1] + 4 = 6") && !user.click("Dismiss the roll").sees("[1, 1] + 4 = 6"));
    send(&mut user, DiceCommand::Record { title: "Ogre".into(), short: "12".into(), full: "initiative 12".into() });
    assert_eq!(shorts(&user), ["12", "6", "4", "4"]);
}

#[test]
fn a_game_roll_is_built_in_a_form() {
    let mut user = at_tab("Game rolls");
    user.click("New game roll").fill("Name", "Risk").fill("Dice", "3d1");
    user.choose("Add a step", "Add a number").fill("Number of step 1", "5").click("Save").click("Roll Risk");
    assert_eq!((newest(&user).short.as_str(), newest(&user).verdict), ("8", Some(Verdict::Partial)));
    assert!(user.sees("Partial success"));
    for button in ["Advantage", "Roll Fate", "Roll Blades in the Dark", "Roll Year Zero", "Ask the oracle"] {
        let before = shorts(&user).len();
        assert!(shorts(user.click(button)).len() == before + 1 && newest(&user).verdict.is_some(), "{button}");
    }
}

#[test]
fn a_table_is_pasted_found_rolled_deleted_and_brought_back() {
    let mut user = at_tab("Tables");
    user.click("New table").fill("Name", "swamp/smells").fill("Entries", "d4 Smell\n1-4 peat");
    assert!(user.sees("d4 table, 1 row"));
    user.click("Cancel").click("Undo that").click("Save").wait_until(|user| user.sees("Open swamp/smells"));
    user.fill("Find a table", "sme swa").enter();
    assert!(shorts(&user) == ["peat"] && user.sees("Copied"));
    let file = user.folder.path().join("tables/swamp/smells.txt");
    user.click("Delete this table");
    assert!(!file.exists());
    user.click("Undo");
    assert_eq!(std::fs::read_to_string(file).unwrap(), "d4 Smell\n1-4 peat\n");
}

#[test]
fn a_pasted_spreadsheet_shows_its_gap_and_rolls_whole_rows() {
    let mut user = at_tab("Tables");
    user.click("New table").fill("Name", "foes").fill("Entries", "d6,Foe,Damage\n3-6,Orc,`1d12`");
    assert!(user.sees("no row has 1–2"));
    user.click("Save").wait_until(|user| user.sees("Open foes"));
    assert_eq!(shorts(user.fill("Find a table", "foes").enter()), ["Orc · Damage: 1d12"]);
}

#[test]
fn an_added_folder_is_remembered_and_its_bad_table_hides_no_other() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("aa-bad.txt"), "Roll on table: d6\n| 1 | a |").unwrap();
    std::fs::write(folder.path().join("aa-good.txt"), "fine").unwrap();
    let mut user = at_tab("Tables");
    user.choose("Folders", "Add a folder of tables…").give_path(folder.path()).restart();
    user.click("Tables").wait_until(|user| user.sees("Open aa-bad"));
    assert!(user.click("Open aa-bad").sees("can roll 6"));
    assert_eq!(shorts(user.click("Open aa-good").click("Roll")), ["fine"]);
}

#[test]
fn a_deck_keeps_its_place_across_a_restart_and_a_shuffle_can_be_undone() {
    let mut user = at_tab("Decks");
    user.choose("New deck", "One of your own…").fill("Name", "Omens");
    user.fill("Ranks", "Faint, Loud").fill("Suits", "bell, drum").click("Save");
    user.fill("Cards to draw", "3").click("Draw 3").click("Peek").restart();
    assert!(user.click("Decks").sees("1 card left"));
    assert!(user.click("Draw").sees("The deck is empty"));
    assert!(user.click("Shuffle").sees("4 cards left"));
    assert!(user.click("Undo that").sees("0 cards left"));
}

#[test]
fn what_is_deleted_waits_on_the_removed_screen() {
    let mut user = at_tab("Any roll");
    user.fill("Dice to roll", "8d1").click("Keep this roll").fill("Name", "Fireball").enter();
    user.click("Game rolls").click("New game roll").fill("Name", "Risk").fill("Dice", "3d1").click("Save");
    let before = tray(user.click("Decks").click("Draw")).setup.clone();
    user.click("Delete this deck").click("Game rolls").click("Delete Risk").click("Any roll").click("Delete Fireball");
    user.restart();
    for name in ["Fireball", "Risk", &before.decks[0].design().name] {
        user.click("Removed screen").click(&format!("Bring back {name}"));
    }
    let after = &tray(&user).setup;
    assert_eq!((&after.favourites, &after.games), (&before.favourites, &before.games));
    assert_eq!(after.decks[after.current_deck], before.decks[0]);
    assert!(user.app().library.removed.entries().is_empty());
}

#[test]
fn a_half_written_table_survives_a_restart() {
    let mut user = at_tab("Tables");
    user.click("New table").fill("Name", "smells").fill("Entries", "peat").restart();
    user.click("Save").awaits("Open smells").click("Edit this table").fill("Entries", "smoke").restart();
    user.click("Save").awaits("Open smells");
    assert_eq!(std::fs::read_to_string(user.folder.path().join("tables/smells.txt")).unwrap(), "smoke\n");
    user.click("Delete this table");
    assert_eq!(user.app().library.removed.entries().len(), 2, "the replaced text and the deleted one");
}
