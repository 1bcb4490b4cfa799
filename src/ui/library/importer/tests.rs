//! Imports as a user would.

use eframe::egui::{Event, Key, Modifiers};

use crate::ui::tests::User;

fn block(name: &str, hit_points: u32) -> String {
    format!(
        "{name}\nSmall fey, neutral\nArmor Class 12\nHit Points {hit_points}\nSpeed 30 ft.\nChallenge 1\n\
         Riddle. It swaps two names.\nActions\nThorn. Melee Weapon Attack: +3 to hit. Hit: 4 (1d8) piercing damage.\n"
    )
}

fn paste<'a>(user: &'a mut User, text: &str, awaited: &str) -> &'a mut User {
    user.harness.event(Event::Paste(text.to_owned()));
    user.wait_until(|user| user.sees(awaited))
}

fn accept(user: &mut User, button: &str) {
    user.click(button).wait_until(|user| user.sees("in your library."));
}

fn hit_points(user: &User, name: &str) -> Option<u32> {
    user.app().library.own.get(name).map(|creature| creature.hp)
}

#[test]
fn a_block_pasted_on_any_screen_is_previewed_stored_and_fought() {
    let mut user = User::new();
    paste(&mut user, &block("Burr Sprite", 9), "Abilities played: 1 of 2");
    assert!(user.sees("Not simulated") && user.sees("It swaps two names."));
    assert_eq!(hit_points(&user, "Burr Sprite"), None);

    accept(&mut user, "Add to the library");
    user.click("Add to the encounter");
    assert!(user.app().encounter.get().groups.iter().any(|group| group.creature.name == "Burr Sprite"));
    user.restart();
    assert_eq!(hit_points(&user, "Burr Sprite"), Some(9));
}

#[test]
fn words_that_were_not_understood_are_owned_up_to_and_can_be_mended() {
    let mut user = User::new();
    let text = block("Burr", 9).replace("Riddle. It swaps two names.\n", "");
    let text = text.replace("damage.", "damage. If the target is oily, it takes 7 (2d6) fire damage.");
    paste(&mut user, &text, "Some words were not understood").click("Mend Thorn");
    user.fill("To hit", "8").click("This is all that its text says").click("Keep");
    assert!(user.sees("Everything that matters is played"));

    accept(&mut user, "Add to the library");
    let thorn = serde_json::to_value(&user.app().library.own.get("Burr").unwrap().abilities[0]).unwrap();
    assert_eq!(thorn["do"][0]["attack"]["bonus"], 8);
}

#[test]
fn damage_that_is_far_off_the_challenge_rating_is_pointed_out() {
    let text = block("Burr", 9).replace("4 (1d8)", "90 (20d8)");
    paste(&mut User::new(), &text, "It deals up to 90 damage a round, where 12 is usual at CR 1.");
}

#[test]
fn pasting_into_a_field_starts_no_import() {
    let mut user = User::new();
    user.press(Modifiers::COMMAND, Key::F).harness.event(Event::Paste("ogre".to_owned()));
    user.settle();
    assert!(matches!(user.app().editor.importer.stage, super::Stage::Idle));
}

#[test]
fn text_that_is_no_stat_block_can_be_mended_and_opened_in_the_editor() {
    let mut user = User::new();
    paste(&mut user, "A shopping list", "expected a name");
    user.fill("Stat block", &block("Burr Sprite", 9)).click("Preview").wait_until(|user| user.sees("Abilities played"));
    user.click("Open in the editor");
    assert_eq!(user.app().editor.drafts.last().map(|draft| draft.creature().name.as_str()), Some("Burr Sprite"));
    assert_eq!(hit_points(&user, "Burr Sprite"), None);
}

#[test]
fn only_the_picked_creatures_of_a_file_are_taken_and_the_bad_one_is_named() {
    let mut user = User::new();
    let file = user.folder.path().join("glade.txt");
    std::fs::write(&file, [block("Burr", 9), block("Husk", 0), block("Sloe", 7), block("Haw", 5)].concat()).unwrap();
    user.click("Import").click("Files…").give_path(&file).wait_until(|user| user.sees("Abilities played"));
    assert!(user.click("1 could not be read").sees("Husk: hp"));

    accept(user.click("Take Sloe"), "Add 2 to the library");
    assert_eq!(["Burr", "Sloe", "Haw"].map(|name| hit_points(&user, name)), [Some(9), None, Some(5)]);
}

#[test]
fn a_clashing_name_is_numbered_unless_the_user_replaces_and_undo_brings_theirs_back() {
    let mut user = User::new();
    for hit_points in [9, 8] {
        accept(paste(&mut user, &block("Burr", hit_points), "Abilities played"), "Add to the library");
        user.click("Done");
    }
    assert_eq!(["Burr", "Burr 2"].map(|name| hit_points(&user, name)), [Some(9), Some(8)]);

    paste(&mut user, &[block("Burr", 30), block("Haw", 5)].concat(), "1 of these names").click("Replace mine");
    accept(&mut user, "Add 2 to the library");
    assert_eq!(["Burr", "Haw"].map(|name| hit_points(&user, name)), [Some(30), Some(5)]);

    user.click("Undo the import").wait_until(|user| user.sees("The import is undone."));
    user.restart();
    assert_eq!(["Burr", "Haw"].map(|name| hit_points(&user, name)), [Some(9), None]);
}
