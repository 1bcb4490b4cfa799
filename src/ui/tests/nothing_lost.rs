//! Whatever is replaced, closed or deleted can be had back, and nothing changes unasked.

use std::path::Path;
use std::sync::Arc;

use eframe::egui::{Event, Key, ViewportCommand, ViewportEvent, ViewportId};
use egui_kittest::kittest::Queryable;

use super::{User, launch};
use crate::core::model::{Creature, DamageMode, Encounter, Side};
use crate::library::Library;
use crate::library::import::{Clash, Haul};
use crate::ui::command::{DiceCommand, Screen};

impl User {
    fn makes_monster(&mut self, name: &str) -> &mut Self {
        self.click("New").click("New monster").fill("Name", name).click("Save")
    }

    fn starts_a_fight_with(&mut self, monster: &str) -> &mut Self {
        self.click("Encounter screen").click("Open").click("New, with this party");
        self.fill("Search creatures", monster).click(&format!("Add {monster}"))
    }

    /// The newest of that name.
    fn brings_back(&mut self, name: &str) -> &mut Self {
        let label = format!("Bring back {name}");
        self.click("Removed screen").harness.get_all_by_label(&label).next().unwrap().click_accesskit();
        self.settle()
    }

    fn saved_fights(&self) -> Vec<(String, Vec<(String, u32)>)> {
        let library = Library::in_folder(self.folder.path());
        library.encounters.iter().map(|fight| (fight.name.clone(), monsters(fight))).collect()
    }

    /// Returns whether the window refused.
    fn closes_the_window(&mut self) -> bool {
        self.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
        self.harness.step();
        let refused =
            self.harness.output().viewport_output[&ViewportId::ROOT].commands.contains(&ViewportCommand::CancelClose);
        self.settle();
        refused
    }
}

fn monsters(fight: &Encounter) -> Vec<(String, u32)> {
    fight.side(Side::Monsters).map(|group| (group.creature.name.clone(), group.count * group.creature.hp)).collect()
}

fn replace_by_import(folder: &Path, name: &str, hp: u32) {
    let creatures = vec![Arc::new(Creature { hp, ..Creature::blank(name, Side::Monsters) })];
    Library::in_folder(folder).import(Haul { creatures, ..Haul::default() }, Clash::Replace, &|_| true);
}

fn stored_hp(user: &User, name: &str) -> u32 {
    Library::in_folder(user.folder.path()).creature(name).unwrap().hp
}

#[test]
fn saving_never_replaces_another_encounter_of_the_name() {
    let mut user = User::new();
    user.starts_a_fight_with("Wolf").control(Key::S).starts_a_fight_with("Orc").control(Key::S);
    user.starts_a_fight_with("Imp").fill("Encounter name", "New encounter").control(Key::S);
    user.click("One Imp more").control(Key::S);
    let fights = [("New encounter", "Wolf", 11), ("New encounter 2", "Orc", 15), ("New encounter 3", "Imp", 20)];
    assert_eq!(user.saved_fights(), fights.map(|(name, foe, hp)| (name.to_owned(), vec![(foe.to_owned(), hp)])));
}

#[test]
fn an_unsaved_encounter_outlasts_the_opening_of_another_and_a_restart() {
    let mut user = User::new();
    user.starts_a_fight_with("Wolf").fill("Encounter name", "Howling").click("Open").click("The example").restart();
    user.brings_back("Howling");
    assert_eq!((user.monsters(), user.app().screen), (vec![("Wolf".to_owned(), 1)], Screen::Encounter));
    assert!(user.click("Removed screen").sees("Nothing has been removed"));
}

#[test]
fn a_deleted_creature_and_an_earlier_version_come_back_after_a_restart() {
    let mut user = User::new();
    user.makes_monster("Newt").fill("Hit points", "77").click("Save").click("Add Newt to the encounter");
    user.click("Library screen").fill("Name", "Eft").fill("Hit points", "88").click("Save");
    user.click("More").click("Delete").restart();
    assert_eq!(stored_hp(user.brings_back("Eft"), "Eft"), 88);
    assert!(user.sees("77 HP"));
    assert_eq!(stored_hp(user.brings_back("Newt"), "Newt"), 77);
    assert!(user.app().library.creature("Eft").is_err());
    assert!(monsters(user.app().encounter.get()).contains(&("Newt".to_owned(), 77)));
}

#[test]
fn an_open_creature_never_overwrites_a_newer_version() {
    let mut user = User::new();
    user.makes_monster("Newt").harness.state_mut().take();
    replace_by_import(user.folder.path(), "Newt", 300);
    user.restart();
    assert_eq!(stored_hp(user.control(Key::S), "Newt"), 300);

    user.fill("Armor class", "19");
    replace_by_import(user.folder.path(), "Newt", 400);
    assert_eq!(stored_hp(user.control(Key::S).control(Key::S), "Newt"), 400);
    assert!(user.sees("Your edits are on the Removed screen") && user.sees("Hit Points 400"));
    assert!(user.brings_back("Newt").sees("Armor Class 19"));
}

#[test]
fn a_file_that_an_export_replaces_can_be_had_back() {
    let (mut user, elsewhere) = (User::new(), tempfile::tempdir().unwrap());
    let notes = elsewhere.path().join("notes.txt");
    std::fs::write(&notes, "The plot").unwrap();
    user.click("Save").click("Save as a file…").give_path(&notes);
    assert!(user.app().library.load_encounter(&notes).is_ok());
    user.brings_back("notes.txt");
    assert_eq!(std::fs::read_to_string(notes).unwrap(), "The plot");
}

#[test]
fn a_missing_data_folder_is_asked_for_and_no_empty_library_is_begun() {
    let (mut user, drive) = (User::new(), tempfile::tempdir().unwrap());
    let [plugged, unplugged] = ["data", "gone"].map(|name| drive.path().join(name));
    user.click("Settings screen").click("Keep it elsewhere…").give_path(&plugged).click("Library screen");
    user.makes_monster("Nomad").harness.state_mut().take();
    std::fs::rename(&plugged, &unplugged).unwrap();
    user.restart();
    assert!(user.click("Try again").sees("Your data folder is missing") && !plugged.exists());
    user.click("It has moved…").give_path(&unplugged).restart();
    assert!(user.app().library.creature("Nomad").is_ok());
}

#[test]
fn a_second_windows_encounter_and_game_are_reached_from_a_normal_launch() {
    let mut user = User::new();
    let mut second = User { harness: launch(user.folder.path()), folder: tempfile::tempdir().unwrap() };
    second.starts_a_fight_with("Wolf").fill("Encounter name", "Howling");
    drop(second);
    let game = include_str!("../../../tests/formats/game.json");
    std::fs::write(user.folder.path().join("game-2.json"), game).unwrap();
    user.restart();
    assert!(user.sees("What a second window had open"));
    assert_eq!(user.brings_back("Howling").monsters(), [("Wolf".to_owned(), 1)]);
    user.brings_back("A second window's game");
    assert!(user.app().screen == Screen::Table && user.app().table.session.to_undo().is_some());
}

#[test]
fn the_window_stays_open_until_its_work_is_saved() {
    let (mut user, other) = (User::new(), tempfile::tempdir().unwrap());
    let (workspace, backup) = (user.folder.path().join("workspace.json"), other.path().join("all.json"));
    assert!(!user.closes_the_window());
    std::fs::remove_file(&workspace).unwrap();
    std::fs::create_dir(&workspace).unwrap();
    assert!(user.fill("Encounter name", "Last words").closes_the_window() && user.sees("Your work is not saved"));
    user.click("Back up elsewhere…").give_path(&backup);
    assert!(std::fs::read_to_string(backup).unwrap().contains("Last words") && user.closes_the_window());
    std::fs::remove_dir(&workspace).unwrap();
    assert!(!user.closes_the_window() && std::fs::read_to_string(workspace).unwrap().contains("Last words"));
}

#[test]
fn an_import_with_a_bundled_name_is_asked_about_and_changes_no_fight() {
    let ogre = "Ogre\nLarge giant\nArmor Class 12\nHit Points 300\nSpeed 30 ft.\nChallenge 9\n";
    let mut user = User::new();
    let before = user.app().encounter.get().clone();
    for (choice, name) in [("Keep both", "Ogre 2"), ("Use mine instead", "Ogre")] {
        user.harness.event(Event::Paste(ogre.to_owned()));
        user.awaits("Augury comes with this name").click(choice).click("Add to the library");
        user.awaits("in your library.").click("Done");
        assert_eq!((stored_hp(&user, name), user.app().encounter.get()), (300, &before));
    }
}

#[test]
fn the_day_follows_a_rename_and_a_return_to_the_original() {
    let planned = |user: &User| monsters(&user.app().day.history.get().stages[0].encounter);
    let mut user = User::new();
    user.makes_monster("Newt").starts_a_fight_with("Newt").fill("Search creatures", "Wolf").click("Add Wolf");
    user.click("Save").click("Add to the day").click("Library screen");
    user.fill("Name", "Eft").fill("Hit points", "88").click("Save").click("Open Wolf");
    user.fill("Hit points", "50").click("Save");
    assert_eq!(planned(&user), [("Eft".to_owned(), 88), ("Wolf".to_owned(), 50)]);
    assert_eq!(planned(user.click("More").click("Bring back the original"))[1].1, 11);
}

#[test]
fn balancing_the_day_reaches_the_saved_fight_and_the_open_one_and_so_does_undoing_it() {
    let mut user = User::new();
    user.starts_a_fight_with("Ogre").control(Key::S).click("Save").click("Add to the day").click("Day screen");
    let before = user.saved_fights();
    user.awaits("Balance the day").click("Balance the day to 70%").awaits("checked with fresh dice");
    let balanced = monsters(&user.click("Apply suggestion 1").app().day.history.get().stages[0].encounter);
    assert_ne!(balanced, before[0].1);
    assert_eq!([&user.saved_fights()[0].1, &monsters(user.app().encounter.get())], [&balanced; 2]);
    assert_eq!(user.control(Key::Z).saved_fights(), before);
    user.click("Clear").restart();
    user.click("Removed screen").fill("Search what was removed", "adventuring").click("Bring back New encounter");
    assert_eq!(user.app().day.history.get().stages.len(), 1);
}

#[test]
fn settings_of_format_1_move_to_rolled_damage_once() {
    let mut user = User::new();
    assert_eq!(user.app().preferences.damage, DamageMode::Rolled);
    let old = r#"{"augury": 1, "settings": {"fights": 60, "damage": "average", "typed_paths": true}}"#;
    std::fs::write(user.folder.path().join("settings.json"), old).unwrap();
    user.restart();
    assert!(user.app().preferences.damage == DamageMode::Rolled && user.sees("now rolls damage"));
    user.restart();
    assert!(!user.sees("now rolls damage"));
    user.click("Settings screen").choose("Damage", "Average").restart();
    assert_eq!(user.app().preferences.damage, DamageMode::Average);
}

#[test]
fn a_deleted_table_comes_back_after_a_restart() {
    let mut user = User::new();
    let (ctx, table) = (user.harness.ctx.clone(), user.folder.path().join("tables/omens.txt"));
    crate::store::write_atomically(&table, b"A crow\n").unwrap();
    user.harness.state_mut().as_mut().unwrap().apply(&ctx, DiceCommand::DeleteTable(table.clone()).into());
    user.restart();
    assert!(!table.exists());
    user.brings_back("omens.txt");
    assert_eq!(std::fs::read_to_string(table).unwrap(), "A crow\n");
}

#[test]
fn an_open_encounter_never_overwrites_one_that_was_imported_in_its_place() {
    let mut user = User::new();
    user.starts_a_fight_with("Wolf").control(Key::S).harness.state_mut().take();
    let haul = Haul { encounters: vec![Arc::new(Encounter::new("New encounter"))], ..Haul::default() };
    Library::in_folder(user.folder.path()).import(haul, Clash::Replace, &|_| true);
    user.restart();
    let wolf = vec![("Wolf".to_owned(), 11)];
    assert_eq!(
        user.control(Key::S).saved_fights(),
        [("New encounter".into(), vec![]), ("New encounter 2".into(), wolf)]
    );
}
