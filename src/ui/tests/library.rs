use eframe::egui::{Key, Modifiers};

use super::User;
use crate::core::model::{Condition, DamageType, Side, Word};
use crate::library::{Library, Source, catalog};
use crate::text::stat_block::StatBlock;
use crate::ui::library::Tab;

fn open(user: &mut User, name: &str) {
    user.click("Library screen").fill("Search creatures", name).click(&format!("Open {name}"));
}

#[test]
fn a_monster_is_made_in_the_forms_saved_and_fought_after_a_restart() {
    let mut user = User::new();
    user.click("New")
        .click("New monster")
        .fill("Name", "Bog Tyrant")
        .fill("Challenge", "6")
        .fill("Hit dice", "16d10+48");
    user.click("Attacks").fill("Ability name", "Maul").fill("To hit", "+9").fill("Damage", "3d10 + 5");
    user.choose("Damage type", "Bludgeoning").click("Effect on a hit").click("A save or a condition").fill("DC", "15");
    user.click("Add multiattack")
        .click("Add area effect")
        .click("Defences")
        .click("Resists poison")
        .click("Cannot be prone");
    assert!(user.sees("Melee, +9 to hit. 3d10 + 5 bludgeoning; DC 15 Strength save or prone."));
    user.click("Save").restart();

    let tyrant = user.app().library.creature("bog tyrant").unwrap();
    assert_eq!((tyrant.hp, tyrant.proficiency), (136, 3));
    assert!(
        tyrant.defences.resist.contains(DamageType::Poison) && tyrant.defences.conditions.contains(Condition::Prone)
    );
    user.click("Encounter screen").fill("Search creatures", "bog").click("Add Bog Tyrant").wait_for_verdict();
    let fought = user.app().judge.verdict().unwrap().report.combatants.last().unwrap();
    assert!(fought.name == "Bog Tyrant" && fought.damage_dealt > 10.0 && fought.uses.contains_key("Breath"));
}

#[test]
fn a_paladin_and_a_legendary_dragon_are_entered_without_leaving_the_forms() {
    let mut user = User::new();
    user.click("New")
        .click("New hero")
        .fill("Name", "Aldous")
        .fill("Level", "5")
        .fill("Armor class", "19")
        .fill("Hit points", "44");
    user.fill("Charisma", "16")
        .click("Proficient in Charisma saves")
        .click("Attacks")
        .fill("To hit", "7")
        .click("Add multiattack");
    user.click("Features").fill("Search features", "smite").enter().fill("Search features", "lay on").enter();
    user.click("Spells").fill("Casting modifier", "3").click("Half caster").fill("Search spells", "bless").enter();
    user.click("Tactics").choose("When to use Divine Smite", "When it is worth the cost");
    assert!(
        ["Saves Cha +6", "Pool: 25.", "DC 14, +6 to hit.", "1st (4 slots): Bless", "Strike twice."]
            .iter()
            .all(|text| user.sees(text))
    );
    user.click("Save").click("Add Aldous to the encounter");

    user.click("New")
        .click("New monster")
        .fill("Name", "Ashwing")
        .fill("Hit points", "300")
        .click("Attacks")
        .click("Add area effect");
    user.click("Add something else").click("Legendary attack").click("Add something else").click("Lair action");
    user.click("Features")
        .fill("Search features", "legendary")
        .enter()
        .click("Save")
        .click("Add Ashwing to the encounter")
        .wait_for_verdict();
    let used = |name: &str, ability: &str| {
        user.app()
            .judge
            .verdict()
            .unwrap()
            .report
            .combatants
            .iter()
            .any(|it| it.name == name && it.uses.contains_key(ability))
    };
    assert!(used("Aldous", "Divine Smite"));
    assert!(
        ["Breath", "Legendary Attack", "Eruption", "Legendary Resistance"]
            .iter()
            .all(|ability| used("Ashwing", ability))
    );
}

#[test]
fn multiattack_follows_its_attack_through_a_rename() {
    let mut user = User::new();
    user.click("New")
        .click("New monster")
        .click("Attacks")
        .click("Add attack")
        .click("Add multiattack")
        .click("Add another action");
    user.choose("Uses", "Attack");
    let field = |user: &User| {
        egui_kittest::kittest::Queryable::get_all_by_label(&user.harness, "Ability name").nth(1).unwrap().focus()
    };
    field(&user);
    for name in ["Strike", "Strike Hard"] {
        user.settle().press(Modifiers::COMMAND, Key::A).harness.event(eframe::egui::Event::Text(name.to_owned()));
    }
    assert!(user.settle().sees("Multiattack. Strike twice and Strike Hard."));
}

#[test]
fn no_tab_changes_a_bundled_creature_by_showing_it() {
    let mut user = User::new();
    for name in Vec::from_iter(user.app().library.creatures().iter().map(|(creature, _)| creature.name.clone())) {
        open(&mut user, &name);
        Tab::ALL.iter().for_each(|tab| _ = user.click(tab.name()));
        user.press(Modifiers::COMMAND, Key::S);
        let stored = Library::in_folder(user.folder.path());
        assert_eq!(stored.own.get(&name), catalog().creatures.get(&name), "{name}");
        assert!(!StatBlock::of(stored.find(&name).unwrap(), catalog()).sections.is_empty());
    }
}

#[test]
fn an_edited_original_is_followed_by_the_encounter_and_can_be_had_back() {
    let mut user = User::new();
    let ogre_hp = |user: &User| {
        user.app().encounter.get().groups.iter().find(|it| it.creature.name == "Ogre").unwrap().creature.hp
    };
    open(&mut user, "Ogre");
    user.fill("Hit points", "500").wait_for_verdict().wait_until(|user| !user.app().editor.preview.is_running());
    let rate = |judge: &crate::ui::judge::Judge| judge.verdict().unwrap().report.win_rate;
    assert!(rate(&user.app().editor.preview) < rate(&user.app().judge) - 0.3);
    user.click("Save");
    assert_eq!((ogre_hp(&user), user.app().library.source_of("Ogre")), (500, Some(Source::Edited)));
    user.click("More").click("Bring back the original");
    assert_eq!((ogre_hp(&user), user.app().library.source_of("Ogre")), (59, Some(Source::Bundled)));
    user.click("Undo that");
    assert_eq!(ogre_hp(&user), 500);
}

#[test]
fn a_mistake_shows_beside_its_field_and_a_draft_survives_a_restart() {
    let mut user = User::new();
    open(&mut user, "Wolf");
    user.fill("Armor class", "17").fill("Hit points", "lots");
    assert!(user.sees("A whole number, 1 to 100000"));
    user.fill("Hit points", "40").press(Modifiers::COMMAND, Key::Z);
    assert!(user.sees("Hit Points 11"));
    open(&mut user, "Orc");
    user.restart();
    user.click("Wolf");
    assert!(user.sees("Armor Class 17"));
}

#[test]
fn a_renamed_creature_stays_in_its_saved_party_and_outlives_its_deletion() {
    let mut user = User::new();
    user.click("New").click("New hero").fill("Name", "Ann").click("Save").click("Add Ann to the encounter");
    user.click("Encounter screen").click("Party").fill("Party name", "Thursday").click("Save as a party");
    user.click("Library screen").fill("Name", "Anna").click("Save").click("More").click("Delete").restart();
    let library = &user.app().library;
    assert!(library.find("Ann").is_none() && library.find("Anna").is_none());
    assert_eq!(library.parties.get("Thursday").unwrap().members.last().unwrap().creature.name, "Anna");
    assert!(user.app().encounter.get().side(Side::Heroes).any(|group| group.creature.name == "Anna"));
}

#[test]
fn a_folder_that_cannot_be_written_gives_a_message_and_keeps_the_work() {
    let mut user = User::new();
    std::fs::write(user.folder.path().join("creatures"), "in the way").unwrap();
    user.click("New").click("New monster").fill("Name", "Kept").click("Save");
    assert!(user.sees("could not be written to") && user.sees("Kept"));
}

#[test]
fn a_backup_restores_creatures_and_settings_in_an_empty_folder() {
    let (mut user, mut other) = (User::new(), User::new());
    let file = other.folder.path().join(".elsewhere").join("all.json");
    user.click("New").click("New monster").fill("Name", "Heirloom").click("Save");
    user.click("Settings screen").choose("Theme", "Light").click("Back up everything…").give_path(&file);
    other.click("Settings screen").click("Restore a backup…").give_path(&file);
    assert!(other.app().library.find("Heirloom").is_some());
    assert_eq!(other.app().preferences, user.app().preferences);
}

#[test]
fn the_data_moves_to_another_folder_and_is_found_there_again() {
    let (mut user, elsewhere) = (User::new(), tempfile::tempdir().unwrap());
    user.click("New").click("New monster").fill("Name", "Nomad").click("Save");
    user.click("Settings screen").click("Keep it elsewhere…").give_path(elsewhere.path()).click("Library screen");
    user.click("New").click("New monster").fill("Name", "Settler").click("Save").restart();
    assert_eq!(Library::in_folder(elsewhere.path()).own.iter().count(), 2);
    assert!(user.app().library.find("Settler").is_some());
}

/// The samples are never regenerated: later releases must open them as they are.
#[test]
fn the_windows_own_files_of_format_1_open() {
    let (mut user, samples) = (User::new(), std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats"));
    let home = user.folder.path().join("elsewhere");
    std::fs::create_dir(&home).unwrap();
    for name in ["settings.json", "workspace.json"] {
        std::fs::copy(samples.join(name), home.join(name)).unwrap();
    }
    let pointer = std::fs::read_to_string(samples.join("moved-to.json")).unwrap();
    let pointer = pointer.replace("\"elsewhere\"", &serde_json::to_string(&home).unwrap());
    std::fs::write(user.folder.path().join("moved-to.json"), pointer).unwrap();
    user.restart();
    assert_eq!((user.app().preferences.fights, user.app().encounter.get().name()), (50, "The Fen"));
    assert!(user.sees("Hit Points 99"));
}
