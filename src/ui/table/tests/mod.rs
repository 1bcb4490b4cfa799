mod layout;
mod playing;

use eframe::egui::{Event, Key, Modifiers, Rect};
use egui_kittest::kittest::Queryable;

use super::players::Board;
use crate::tracker::{Game, Participant, Prompting};
use crate::ui::tests::User;

fn game(user: &User) -> &Game {
    user.app().table.session.game()
}

fn of<'a>(user: &'a User, name: &str) -> &'a Participant {
    game(user).order().iter().find(|it| it.name == name).unwrap()
}

fn say(user: &mut User, line: &str) {
    user.fill("Command", line).enter();
}

fn wounds(user: &User, name: &str) -> u32 {
    of(user, name).max_hp - of(user, name).hp
}

fn last_step(user: &User) -> String {
    user.app().table.session.log().next_back().unwrap().join(" ")
}

fn place_of(user: &User, name: &str) -> Rect {
    user.harness.get_by_label(name).rect()
}

/// With the pointer, where whatever is on top takes the click.
fn point_at<'a>(user: &'a mut User, name: &str, modifiers: Modifiers) -> &'a mut User {
    user.harness.get_by_label(name).click_modifiers(modifiers);
    user.settle()
}

fn key(user: &mut User, key: Key) -> &mut User {
    user.press(Modifiers::NONE, key)
}

/// Each is "hero NAME" or "monster NAME[:N]". They act in the order given, and the first has the turn.
fn fight_of(line_up: &[&str]) -> User {
    let mut user = User::new();
    user.control(Key::T).click("Hide the odds");
    say(&mut user, "add extra Placeholder 1");
    let example = game(&user).order().iter().map(|it| it.name.as_str()).filter(|&name| name != "Placeholder");
    let removal = format!("{}: remove", Vec::from_iter(example).join(", "));
    say(&mut user, &removal);
    for (entry, initiative) in line_up.iter().zip((0..100).rev()) {
        let name = entry.split([' ', ':']).nth(1).unwrap();
        say(&mut user, &format!("add {entry}"));
        say(&mut user, &format!("{name}*: init {initiative}"));
    }
    say(&mut user, "placeholder: remove");
    user.escape().click("Start");
    user
}

/// The troll acts first, then the cleric.
fn at_the_table() -> User {
    let mut user = User::new();
    user.click("Run at the table")
        .fill("Initiative of Troll", "40")
        .enter()
        .fill("Initiative of Cleric 5", "39")
        .enter()
        .click("Start");
    user
}

#[test]
fn a_turn_is_played_by_mouse_and_survives_a_restart_with_its_undo() {
    let mut user = at_the_table();
    user.click("Cleric 5 concentrates").click("Roll 2d6 + 4 for Claw").click("Apply to…").click("Cleric 5");
    let hp = of(&user, "Cleric 5").hp;
    assert!((22..=32).contains(&hp) && user.sees("Constitution save, DC 10"));
    user.click("Failed, Cleric 5").click("Next turn").click("Spend one of Level 1 slots").restart();
    assert_eq!((game(&user).current().unwrap().hp, of(&user, "Cleric 5").spent.len()), (hp, 1));
    user.click("Undo").click("Undo").click("Undo").click("Undo");
    assert!(of(&user, "Cleric 5").hp == 38 && of(&user, "Cleric 5").concentration.is_some());
}

#[test]
fn healing_rolled_in_a_stat_block_heals() {
    let mut user = at_the_table();
    say(&mut user, "fighter: hp 10");
    user.fill("Look up a creature or spell", "Fighter 5").enter().click("Roll 1d10 + 5 for Second Wind (1/Rest)");
    assert!((16..=25).contains(&of(user.click("Apply to…").click("Fighter 5"), "Fighter 5").hp));
}

#[test]
fn the_players_rolls_are_typed_one_after_another_and_undone_as_one() {
    let mut user = User::new();
    let initiatives =
        |user: &User| ["Cleric 5", "Fighter 5", "Rogue 5", "Wizard 5"].map(|name| of(user, name).initiative);
    let rolled = initiatives(user.click("Run at the table"));
    user.click("Type the players' rolls…").types("31").enter().enter().types("x").enter();
    assert!(user.sees("A whole number, -100 to 100"));
    assert_eq!(initiatives(user.types("33").enter().types("-4").enter()), [31, rolled[1], 33, -4]);
    assert_eq!(initiatives(user.click("Undo")), rolled);
}

#[test]
fn the_bar_completes_previews_and_refuses() {
    let mut user = at_the_table();
    user.harness.event(Event::Text("tr".to_owned()));
    user.settle().press(Modifiers::NONE, Key::Tab).harness.event(Event::Text("damage 14 fire".to_owned()));
    assert!(user.settle().sees("Enter: Troll takes 14 fire; 70 HP left."));
    assert_eq!(of(user.enter(), "Troll").hp, 70);
    say(&mut user, "nobody: damage 3");
    assert!(user.sees("There is no \"nobody\""));
    assert!(!user.escape().sees("nobody: damage 3"));
    user.fill("Command", " ").enter();
    assert_eq!(game(&user).current().unwrap().name, "Cleric 5");
}

#[test]
fn a_fireball_on_many_is_one_act() {
    let mut user = at_the_table();
    let before = user.app().table.session.position();
    user.click("Tick Goblin × 4")
        .click("All monsters")
        .click("Damage the ticked")
        .fill("Amount", "28")
        .choose("Damage type", "Fire")
        .click("Dex");
    user.click("Roll saves and apply");
    assert_eq!(user.app().table.session.position(), before + 1);
    assert!([56, 70].contains(&of(&user, "Troll").hp) && user.sees("Goblin 4, 0 HP"));

    // The dead keep their place until the round is over.
    while game(&user).round() == 1 {
        assert!(!user.sees("4 defeated"));
        user.click("Next turn");
    }
    assert!(user.sees("4 defeated") && !user.sees("Goblin 4, 0 HP"));
}

#[test]
fn a_row_is_dragged_to_settle_a_tie() {
    let mut user = at_the_table();
    let [from, to] = ["Row of Cleric 5", "Row of Troll"].map(|row| user.harness.get_by_label(row).rect().center());
    user.drag(from, to);
    assert_eq!(
        (game(&user).order()[0].name.as_str(), game(&user).current().unwrap().name.as_str()),
        ("Cleric 5", "Troll")
    );
}

#[test]
fn reinforcements_show_their_odds_before_they_join() {
    let mut user = at_the_table();
    user.click("Add").fill("Who joins?", "adult red").wait_until(|user| user.sees("→ 0%"));
    assert_eq!(game(&user).order().len(), 11);
    user.click("Hidden from the players").click("Add to the game");
    assert!(of(&user, "Adult Red Dragon").hidden);
}

#[test]
fn the_players_see_no_figures_and_nobody_hidden() {
    let mut user = at_the_table();
    ["ogre 1: hide", "troll: damage 50", "troll: poisoned save con 17", "troll: note a secret"]
        .iter()
        .for_each(|line| say(&mut user, line));
    let lines = Board::of(game(&user)).lines;
    let rows = Vec::from_iter(lines.iter().map(|it| format!("{} {} {}", it.name, it.health, it.effects)));
    assert!(rows.contains(&"Troll Bloodied Poisoned".to_owned()) && !rows.concat().contains("Ogre 1"));
    assert!(user.click("Player screen").sees("Bloodied"));
}

#[test]
fn a_running_game_is_not_replaced_unasked_and_wounds_carry_over() {
    let mut user = at_the_table();
    say(&mut user, "fighter: damage 9");
    user.click("Encounter screen").click("Run at the table");
    assert!(user.sees("A game is still running") && game(&user).has_started());
    user.click("As it is, with its wounds and spent slots");
    assert_eq!((of(&user, "Fighter 5").hp, game(&user).has_started()), (35, false));
    assert!(game(user.click("Undo")).has_started());
}
