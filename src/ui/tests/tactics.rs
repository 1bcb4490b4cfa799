//! Habits, the game master's style, the three kinds of players, and the reasons for a verdict and a move.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::model::{Creature, Encounter, GmStyle, Group, Habits, Line, Players, Preference, Spending, Word};
use crate::text::verdict;
use crate::ui::players;

fn encounter(user: &User) -> &Encounter {
    user.app().encounter.get()
}

fn group<'a>(user: &'a User, name: &str) -> &'a Group {
    encounter(user).groups.iter().find(|group| group.creature.name == name).unwrap()
}

fn open_tactics(user: &mut User, name: &str) {
    user.click(&format!("More for {name}")).click("Open in the editor").click("Tactics");
}

fn saved(user: &mut User, name: &str) -> Creature {
    Creature::clone(&user.click("Save").app().library.creature(name).unwrap())
}

#[test]
fn a_heros_habits_are_played_and_outlast_a_level() {
    let mut user = User::new();
    open_tactics(&mut user, "Wizard 5");
    user.choose("Prefers", "Range").choose("Slots and uses", "Spends freely").choose("Opens with", "Magic Missile");
    user.choose("Never use something", "Fireball");
    let habits = Habits {
        prefers: Some(Preference::Range),
        opens_with: Some("Magic Missile".into()),
        never: vec!["Fireball".into()],
        spending: Spending::Freely,
    };
    assert_eq!(saved(&mut user, "Wizard 5").habits, habits);
    let report = &user.click("Encounter screen").wait_for_verdict().app().judge.verdict().unwrap().report;
    let cast = &report.combatants.iter().find(|it| it.name == "Wizard 5").unwrap().spells_cast;
    assert!(!cast.contains_key("Fireball") && cast["Magic Missile"] > 0.8, "{cast:?}");
    user.click("Level up");
    assert_eq!(group(&user, "Wizard 6").creature.habits, habits);
}

#[test]
fn a_feature_is_forbidden_in_one_place_and_is_then_no_opener() {
    let mut user = User::new();
    open_tactics(&mut user, "Fighter 5");
    user.choose("Opens with", "Action Surge").choose("Never use something", "Action Surge");
    assert_eq!(
        saved(&mut user, "Fighter 5").habits,
        Habits { never: vec!["Action Surge".into()], ..Habits::default() }
    );
    assert!(!user.sees("When to use Action Surge"));
    user.click("Use Action Surge again");
    assert!(user.sees("When to use Action Surge"));
}

#[test]
fn features_that_answer_or_change_other_moves_can_be_forbidden_too() {
    let mut user = User::new();
    for (name, feature) in [("Paladin 5", "Divine Smite"), ("Sorcerer 5", "Quickened Spell")] {
        user.click("Encounter screen").fill("Search creatures", name).enter();
        open_tactics(&mut user, name);
        user.choose("Never use something", feature).click(&format!("Use {feature} again"));
        assert!(!user.sees("Set by hand"), "{name}");
        user.choose("Never use something", feature).click("Save").wait_for_verdict();
        let report = &user.app().judge.verdict().unwrap().report;
        let uses = &report.combatants.iter().find(|it| it.name == name).unwrap().uses;
        assert!(!uses.contains_key(feature), "{uses:?}");
    }
}

#[test]
fn a_monster_can_do_without_an_attack() {
    let mut user = User::new();
    open_tactics(&mut user, "Ogre");
    user.choose("Never use something", "Javelin");
    assert_eq!(saved(&mut user, "Ogre").habits.never, ["Javelin"]);
}

#[test]
fn the_game_masters_style_is_explained_chosen_and_undone() {
    let mut user = User::new();
    assert!(user.click("Game master's style").sees("never attack a dying hero"));
    user.click("Ruthless").wait_for_verdict();
    assert_eq!(user.app().judge.verdict().unwrap().encounter.gm, GmStyle::Ruthless);
    assert_eq!(encounter(user.control(Key::Z)).gm, GmStyle::Fair);
}

#[test]
fn a_flyer_is_either_grounded_or_in_the_air() {
    let mut user = User::new();
    let place = |user: &User| (group(user, "Manticore").line, group(user, "Manticore").staging.grounded);
    assert!(!user.click("More for Troll").sees("Keep on the ground"));
    user.escape().fill("Search creatures", "manticore").enter();
    user.choose("More for Manticore", "Keep on the ground");
    assert!(user.sees("grounded"));
    assert_eq!(place(user.choose("More for Manticore", "Move to the air")), (Line::Air, false));
    assert_eq!(place(user.choose("More for Manticore", "Keep on the ground")), (Line::Front, true));
    assert_eq!(place(user.control(Key::Z)), (Line::Air, false));
}

#[test]
fn the_party_remembers_its_players() {
    let mut user = User::new();
    user.wait_for_verdict().click("New players").click("Party").fill("Party name", "Beginners").enter();
    assert_eq!(encounter(user.click("Sharp players")).players, Players::Sharp);
    user.restart();
    assert_eq!(encounter(user.choose("Party", "Beginners")).players, Players::New);
    assert_eq!(encounter(user.choose("Quick party", "Use this party")).players, Players::New);
    assert_eq!(encounter(user.choose("Open", "New, with this party")).players, Players::New);
}

#[test]
fn the_day_is_played_by_the_first_fights_players() {
    let mut user = User::new();
    user.wait_for_verdict().click("Sharp players").choose("Save", "Add to the day");
    user.click("New players").choose("Save", "Add to the day").click("Day screen");
    assert!(user.sees("Sharp players"));
    user.click("Use the open encounter's party");
    assert_eq!(user.app().day.history.get().encounter(1).players, Players::New);
}

#[test]
fn the_three_figures_keep_their_places_while_they_are_played_again() {
    let mut user = User::new();
    let places = |user: &User| {
        Vec::from_iter(Players::ALL.iter().map(|&it| user.harness.get_by_label(&players::name(it)).rect()))
    };
    for (screen, edit) in [("Encounter screen", "One Troll more"), ("Report screen", "New players")] {
        let before = places(user.click(screen).wait_for_verdict());
        user.click(edit).wait_until(|user| {
            assert_eq!(places(user), before);
            assert!(Players::ALL.iter().all(|&players| user.app().judge.odds(players).is_some()));
            !user.app().judge.is_running()
        });
    }
    let judge = &user.app().judge;
    for (players, win_rate) in judge.verdict().unwrap().review.tables().unwrap() {
        assert_eq!(judge.odds(players).map(|odds| (odds.win_rate, odds.is_current)), Some((win_rate, true)));
    }
    assert_eq!(encounter(&user).players, Players::New);
}

#[test]
fn the_verdict_and_the_report_give_their_reasons() {
    let mut user = User::new();
    let report = user.wait_for_verdict().app().judge.verdict().unwrap().report.clone();
    assert!(user.sees(&verdict::because(&report)));
    user.click("Full report");
    assert!(user.sees(&verdict::why_this_label(&report).unwrap()) && user.sees("played too seldom"));
    assert!(user.sees("APPROXIMATED") && user.sees(&report.approximated[0].note));
}

#[test]
fn a_replay_says_why_on_request() {
    let mut user = User::new();
    assert!(
        !user.click("Report screen").wait_for_verdict().click("Typical").click("Read it all").sees("points of damage")
    );
    assert!(user.click("Say why each move was chosen").sees("points of damage"));
}

#[test]
fn an_open_replay_follows_the_verdict() {
    let mut user = User::new();
    user.fill("Search creatures", "owlbear")
        .enter()
        .click("Report screen")
        .wait_for_verdict()
        .click("Typical")
        .click("Read it all");
    assert!(user.sees("Owlbear"));
    let ctx = user.harness.ctx.clone();
    user.harness.state_mut().as_mut().unwrap().app.as_mut().unwrap().apply(&ctx, crate::ui::command::Command::Undo);
    assert!(user.wait_for_verdict().sees("Troll: ") && !user.sees("Owlbear"));
}
