use std::sync::Arc;

use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::User;
use super::walk::{BLOCK, MONSTER};
use crate::core::model::{Condition, Creature, DamageType, Edition, Side, Word};
use crate::library::{Library, Source};
use crate::text::stat_block::StatBlock;
use crate::ui::command::LibraryCommand;
use crate::ui::library::Tab;

fn open(user: &mut User, name: &str) {
    user.click("Library screen").fill("Search creatures", Edition::split_off(name).0).click(&format!("Open {name}"));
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
        .fill("Damage", "12d6")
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
        .click("New hero from figures")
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
        user.settle().press(Modifiers::COMMAND, Key::A).harness.event(Event::Text(name.to_owned()));
    }
    assert!(user.settle().sees("Multiattack. Strike twice and Strike Hard."));
}

#[test]
fn no_tab_changes_a_bundled_creature_by_showing_it() {
    let mut user = User::new();
    // A spread of them, since each takes some thirty frames.
    let spread = user.app().library.creatures().into_iter().step_by(37).map(|(creature, _)| Arc::clone(creature));
    for creature in Vec::from_iter(spread) {
        open(&mut user, &creature.name_among(Default::default()));
        let tabs = Tab::ALL.iter().filter(|&&tab| tab != Tab::Build || creature.recipe.is_some());
        tabs.for_each(|tab| _ = user.click(tab.name()));
        user.press(Modifiers::COMMAND, Key::S);
        assert_eq!(Library::in_folder(user.folder.path()).own.get(&creature.full_name()), Some(&creature));
        assert!(!StatBlock::of(&creature).sections.is_empty());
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
    assert_eq!(
        (ogre_hp(&user), user.app().library.source_of(crate::library::bundled_creature("Ogre").unwrap())),
        (500, Some(Source::Edited))
    );
    user.click("More").click("Bring back the original");
    assert_eq!(
        (ogre_hp(&user), user.app().library.source_of(crate::library::bundled_creature("Ogre").unwrap())),
        (59, Some(Source::Bundled))
    );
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
    assert!(library.creature("Ann").is_err() && library.creature("Anna").is_err());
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
    assert!(other.app().library.creature("Heirloom").is_ok());
    assert_eq!(other.app().preferences, user.app().preferences);
}

#[test]
fn the_data_moves_to_another_folder_and_is_found_there_again() {
    let (mut user, elsewhere) = (User::new(), tempfile::tempdir().unwrap());
    user.click("New").click("New monster").fill("Name", "Nomad").click("Save");
    user.click("Settings screen").click("Keep it elsewhere…").give_path(elsewhere.path()).click("Library screen");
    user.click("New").click("New monster").fill("Name", "Settler").click("Save").restart();
    assert_eq!(Library::in_folder(elsewhere.path()).own.iter().count(), 2);
    assert!(user.app().library.creature("Settler").is_ok());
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

fn heroes(user: &User) -> Vec<(&str, f32)> {
    user.app().encounter.get().side(Side::Heroes).map(|it| (it.creature.name(), it.creature.level)).collect()
}

#[test]
fn the_first_launch_offers_a_quick_party_whose_classes_can_be_swapped() {
    let mut user = User::new();
    user.click("Make my party").fill("Of level", "7").choose("Hero 4", "Monk").click("Use this party");
    assert_eq!(heroes(&user), [("Fighter 7", 7.0), ("Cleric 7", 7.0), ("Wizard 7", 7.0), ("Monk 7", 7.0)]);
    user.click("List the classes").click("Add Bard 7").click("Level up");
    assert_eq!(heroes(&user)[3..], [("Monk 8", 8.0), ("Bard 8", 8.0)]);
    user.press(Modifiers::COMMAND, Key::Z).restart();
    assert!(heroes(&user).iter().all(|&(_, level)| level == 7.0) && !user.sees("Make my party"));
}

#[test]
fn the_roster_lists_each_class_once_and_searches_by_level_and_challenge() {
    let mut user = User::new();
    user.click("List the classes").click("Raise the level of the classes");
    assert!(user.sees("Add Bard 6") && !user.sees("Add Bard 5"));
    user.fill("Search creatures", "warlock 17").enter();
    assert_eq!(heroes(&user)[4], ("Warlock 17", 17.0));
    user.fill("Search creatures", "Bard 4 (2024)").enter();
    assert_eq!(heroes(&user)[5], ("Bard 4", 4.0));
    user.fill("Search creatures", "giant cr 5");
    assert!(user.sees("Add Hill Giant") && !user.sees("Add Frost Giant"));
}

#[test]
fn a_built_hero_keeps_its_choices_and_overrides_when_the_party_levels() {
    let mut user = User::new();
    user.click("New")
        .click("New hero")
        .fill("Name", "Brun")
        .choose("Class", "Paladin")
        .choose("Ancestry", "Hill Dwarf");
    user.choose("Weapon", "Battleaxe")
        .choose("Magic of the weapon", "+1")
        .choose("Add a feat", "Tough")
        .fill("Armor class", "23");
    assert!(
        user.sees("Set by hand Armor class") && user.sees("Battleaxe. Melee, magical, +6 to hit. 1d8 + 5 slashing.")
    );
    user.click("Save").click("Add Brun to the encounter").click("Level up");
    let brun = |user: &User| user.app().library.creature("Brun").map(|it| (it.level, it.ac, it.hp)).unwrap();
    assert_eq!(brun(&user), (6.0, 23, 10 + 5 * 6 + 6 * (2 + 1 + 2)));
    assert_eq!([heroes(&user)[0], heroes(&user)[4]], [("Fighter 6", 6.0), ("Brun", 6.0)]);
    user.click("Undo that");
    assert_eq!((brun(&user).0, heroes(&user)[0].0), (5.0, "Fighter 5"));
    user.click("Reset Armor class").click("Save").restart();
    assert_eq!(brun(&user).1, 20);
}

#[test]
fn an_impossible_choice_is_explained_where_it_was_made() {
    let mut user = User::new();
    user.click("New").click("New hero").choose("Weapon", "Glaive").choose("Off hand", "Shield");
    user.click("Another class").click("Wizard");
    assert!(user.sees("The main weapon takes both hands") && user.sees("needs Intelligence 13"));
    user.fill("Intelligence", "14").fill("Second level", "3");
    assert!(!user.sees("needs Intelligence 13") && user.sees("2nd (2 slots)"));
}

#[test]
fn a_spell_is_found_among_its_classes_and_can_be_cast_beforehand() {
    let mut user = User::new();
    open(&mut user, "Wizard 5");
    assert!(user.sees("Armor Class 12 (15 with Mage Armor)"));
    user.click("Spells").fill("Search spells", "wounds");
    assert!(!user.sees("Add Cure Wounds"));
    user.choose("Of the class", "Any class");
    assert!(user.sees("Add Cure Wounds"));
    user.fill("Search spells", "false life").enter().click("False Life Cast beforehand");
    assert!(user.sees("Cast beforehand: Mage Armor, False Life") && user.sees("Set by hand Spell list"));
}

#[test]
fn a_stock_hero_that_is_given_a_name_takes_its_place_in_the_party() {
    let mut user = User::new();
    user.click("Only heroes").click("Add Cleric 5");
    open(&mut user, "Cleric 5");
    user.fill("Name", "Odile").click("Save");
    let party = user.app().encounter.get().party().map(|group| (group.creature.name(), group.count));
    assert_eq!(Vec::from_iter(party)[1..3], [("Odile", 1), ("Cleric 5", 1)]);
}

#[test]
fn notes_about_the_engine_are_folded_under_the_stat_block() {
    let mut user = User::new();
    let mut seer = Creature { hp: 20, ..Creature::blank("Bog Seer", Side::Monsters) };
    seer.casting.at_will = vec!["Fireball".to_owned(), "Bog Whisper".to_owned()];
    user.gives(LibraryCommand::Open(seer.into()));
    assert!(user.sees("Fireball") && !user.sees("Not simulated: Bog") && !user.sees("never casts"));
    user.harness.get_by_label_contains("Approximated: ").click_accesskit();
    assert!(user.settle().sees("never casts") && user.sees("Bog Whisper"));
}

#[test]
fn what_was_imported_is_not_listed_as_made_by_me() {
    let mut user = User::new();
    user.click("Library screen").click("Make a monster").fill("Name", "Mudling").click("Save").escape();
    user.harness.event(Event::Paste(format!("{MONSTER}\n{BLOCK}")));
    user.awaits("Everything that matters is played").click("Add to the library").awaits("in your library.").escape();
    let listed = |user: &User| [user.sees("Open Mudling"), user.sees(&format!("Open {MONSTER}"))];
    assert_eq!(listed(user.choose("More filters", "Made by me")), [true, false]);
    assert_eq!(listed(user.click("Imported")), [false, true]);
}
