//! Watching a fight, tokens, and the page to print.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::{NodeT, Queryable};

use super::User;
use crate::tracker::Game;
use crate::ui::command::Screen;

fn watching() -> User {
    let mut user = User::new();
    user.wait_for_verdict().click("Watch").press(Modifiers::NONE, Key::Home);
    user
}

/// "Troll: 84 of 84 HP", for everyone on the board.
fn hit_points(user: &User) -> Vec<String> {
    let labels = user.harness.query_all_by_label_contains(" HP.").filter_map(|node| node.accesskit_node().label());
    let mut all = Vec::from_iter(labels.filter_map(|label| Some(label.split_once('.')?.0.to_owned())));
    all.retain(|label| label.contains(": "));
    all.sort();
    all
}

#[test]
fn a_replay_steps_both_ways_and_stands_still_while_paused() {
    let mut user = watching();
    let start = hit_points(&user);
    assert!(start.len() == 11 && start.contains(&"Troll: 84 of 84 HP".to_owned()));
    assert!(user.press(Modifiers::NONE, Key::End).sees(" rounds.") && hit_points(&user) != start);
    user.press(Modifiers::NONE, Key::Home).click("Step on").click("Step back");
    assert_eq!(hit_points(&user), start);
    user.harness.run_steps(4);
    assert!(!user.harness.ctx.has_requested_repaint());
    user.press(Modifiers::NONE, Key::Space).wait_until(|user| hit_points(user) != start);
    assert!(user.escape().sees("Run again"));
}

#[test]
fn a_moment_is_taken_to_the_table_and_played_on() {
    let mut user = watching();
    (0..14).for_each(|_| _ = user.press(Modifiers::NONE, Key::ArrowRight));
    let watched = hit_points(&user);
    let game = user.click("Take it from here").app().table.session.game().clone();
    let mut at_the_table =
        Vec::from_iter(game.order().iter().map(|it| format!("{}: {} of {} HP", it.name, it.hp, it.max_hp)));
    at_the_table.sort();
    assert_eq!((user.app().screen, at_the_table), (Screen::Table, watched));
    assert!(game.has_started() && user.app().table.session.position() == 1);
    let is_a_players_turn = |game: &Game| game.is_a_player(game.current().unwrap());
    for _ in game.order() {
        if is_a_players_turn(user.app().table.session.game()) {
            user.press(Modifiers::NONE, Key::Space);
        }
    }
    let (game, position) = (user.app().table.session.game().clone(), user.app().table.session.position());
    user.press(Modifiers::NONE, Key::F2).restart();
    assert!(*user.app().table.session.game() != game && user.app().table.session.position() == position + 1);
}

#[test]
fn a_picture_stays_with_its_hero_as_it_gains_a_level() {
    let mut user = User::new();
    let (file, text) = (user.folder.path().join("face.png"), user.folder.path().join("settings.json"));
    image::RgbImage::new(40, 60).save(&file).unwrap();
    user.choose("More for Wizard 5", "Open in the editor").choose("More", "Choose a picture…").give_path(&text);
    assert!(user.sees("it is not a PNG, JPEG or WebP picture"));
    user.choose("More", "Choose a picture…").give_path(&file).click("Save").click("Level up").restart();
    let wizard = &user.app().encounter.get().party().last().unwrap().creature;
    assert!(wizard.level == 6.0 && wizard.picture.is_some());
}

#[test]
fn printing_opens_a_page_or_says_why_not() {
    let mut user = User::new();
    user.control(Key::P).awaits("Print the page from your browser");
    user.click("Day screen").control(Key::P).awaits("There is nothing to print: a day has 1 to 20 fights");
}

#[test]
fn in_a_corridor_only_those_who_fit_are_drawn_facing_the_enemy() {
    let mut user = User::new();
    user.choose("Room", "Corridor").wait_for_verdict().click("Watch").press(Modifiers::NONE, Key::Home).settle();
    let level = |name: &str| user.harness.get_by_label_contains(&format!("{name}: ")).rect().center().y;
    let mut large = ["Troll", "Ogre 1", "Ogre 2"].map(level);
    large.sort_by(f32::total_cmp);
    assert!(large[0] == large[1] && large[1] < large[2] && large[2] < level("Fighter 5"), "{large:?}");
}
