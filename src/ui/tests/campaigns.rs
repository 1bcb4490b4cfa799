use eframe::egui::Key;

use super::User;
use crate::core::model::{Edition, Side};
use crate::tracker::{Act, Command as Order};

fn saved(user: &User) -> Vec<String> {
    user.app().campaigns.encounters(&user.app().library).iter().map(|it| it.name.clone()).collect()
}

#[test]
fn each_campaign_keeps_its_own_encounters_rules_and_open_work() {
    let mut user = User::new();
    user.control(Key::S).click("One Ogre more").choose("Save", "Add to the day");
    let unsaved = user.app().encounter.get().clone();
    user.click("Campaign screen").click("New campaign").types("Sunday").enter().click("2024 rules");
    assert_eq!(user.app().campaigns.current().name, "Sunday");
    assert_eq!(user.app().encounter.get().rules.edition, Edition::Of2024);
    user.click("New encounter").control(Key::S).restart();
    assert_eq!(
        (saved(&user), user.app().encounter.get().rules.edition),
        (vec!["New encounter".into()], Edition::Of2024)
    );
    assert!(user.app().day.history.get().stages.is_empty());
    user.choose("Switch campaign", "My campaign");
    assert_eq!((saved(&user), user.app().encounter.get()), (vec!["Ambush at the Ford".into()], &unsaved));
    assert_eq!(
        (user.app().day.history.get().stages.len(), user.app().campaigns.current().rules.edition),
        (1, Edition::Of2014)
    );
}

#[test]
fn an_encounter_meets_the_party_as_it_is_now() {
    let mut user = User::new();
    user.control(Key::S).click("Campaign screen").click("Wizard 5 is absent").click("Level up");
    user.awaits("Each verdict is against the party").click("Open Ambush at the Ford");
    let party = Vec::from_iter(user.app().encounter.get().party().map(|it| it.creature.name()));
    assert_eq!(party, ["Fighter 6", "Cleric 6", "Rogue 6"]);
}

#[test]
fn days_have_names_and_wait_in_the_campaign() {
    let mut user = User::new();
    user.choose("Save", "Add to the day").click("Day screen").fill("Day name", "Market day").choose("Days", "New day");
    assert!(user.app().day.history.get().stages.is_empty());
    user.restart();
    user.choose("Days", "Market day");
    let day = user.app().day.history.get();
    assert_eq!((day.name.as_str(), day.stages.len(), user.app().campaigns.current().days.len()), ("Market day", 1, 0));
}

#[test]
fn a_game_is_put_aside_and_a_finished_one_is_kept_beside_its_forecast() {
    let mut user = User::new();
    user.control(Key::T).click("Start");
    let game = user.app().table.session.game().clone();
    user.choose("More", "Put this game aside").restart();
    assert!(user.app().table.session.game().order().is_empty());
    user.click("Campaign screen").click("Ambush at the Ford, round 1");
    assert_eq!(user.app().table.session.game().order(), game.order());

    user.click("Encounter screen").control(Key::T).click("Fresh").click("Start");
    let monsters = Vec::from_iter(game.order().iter().filter(|it| it.side == Side::Monsters).map(|it| it.id));
    for _ in 0..2 {
        user.gives(Order::On(monsters.clone(), Act::Kill)).control(Key::Z);
    }
    let [fight] = &user.app().campaigns.current().played[..] else { panic!("one fight") };
    assert!(fight.is_won && fight.xp_each == 725 && fight.forecasts.is_some_and(|it| it[1].hp_left < fight.hp_left));
}

#[test]
fn an_exported_campaign_opens_whole_on_another_computer() {
    let (mut user, mut other) = (User::new(), User::new());
    let file = user.folder.path().join("group.json");
    user.choose("Save", "Notes and folder…")
        .fill("Folder", "Chapter 1")
        .fill("Notes", "The ford floods.")
        .click("Done");
    user.control(Key::S).choose("Save", "Add to the day").click("Campaign screen");
    user.choose("Campaign", "Export as one file…").give_path(&file);
    other.click("Campaign screen").choose("Campaign", "Open a campaign's file…").give_path(&file).restart();
    let app = other.app();
    let [encounter] = app.campaigns.encounters(&app.library)[..] else { panic!("one encounter") };
    assert_eq!((encounter.folder.as_str(), encounter.notes.as_str()), ("Chapter 1", "The ford floods."));
    assert_eq!((&encounter.groups, app.day.history.get().stages.len()), (&user.app().encounter.get().groups, 1));
    assert_eq!(app.campaigns.all().count(), 2);
}

#[test]
fn a_new_campaign_gets_its_party_folders_and_notes_and_its_list_follows_typing() {
    let mut user = User::new();
    user.click("Campaign screen").click("New campaign").click("Make a party…").click("Use this party");
    user.fill("Encounter name", "Mill").click("Folder and notes").types("Chapter 2").fill("Notes", "The wheel turns.");
    assert!(user.click("Done").click("Not saved yet").sees("The wheel turns.") && !user.sees("Not saved yet"));
    user.choose("Open", "New, with this party").fill("Encounter name", "Crypt").control(Key::S);
    assert!(user.click("Campaign screen").sees("Open Crypt") && !user.types("wheel").sees("Open Crypt"));
    let open = user.enter().app().encounter.get();
    assert_eq!((open.name(), open.folder.as_str(), open.party().count()), ("Mill", "Chapter 2", 4));
}

#[test]
fn a_saved_fight_joins_the_day_with_the_party_as_it_is_now() {
    let mut user = User::new();
    user.control(Key::S).click("Campaign screen").click("Level up").click("New day");
    let day = user.choose("Add a fight", "Ambush at the Ford").app().day.history.get();
    assert!(day.encounter(0).party().all(|hero| hero.creature.level == 6.0));
}
