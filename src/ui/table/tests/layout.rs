//! What fits, and what stays where it is.

use eframe::egui::{Ui, vec2};
use egui_kittest::Harness;

use super::*;
use crate::ui::table::players;
use crate::ui::theme;

/// No two of them fold into a mob.
fn with_extras(count: usize) -> User {
    let mut user = fight_of(&["hero Cleric 5"]);
    (1..count).for_each(|number| say(&mut user, &format!("add extra Extra{number} 10")));
    user.escape();
    user
}

#[test]
fn fourteen_rows_fit_on_a_laptop() {
    let mut user = with_extras(14);
    user.harness.set_size(vec2(1366.0, 768.0));
    let rows = Vec::from_iter(user.settle().harness.get_all_by_label_contains("Row of").map(|it| it.rect()));
    let (height, bar) = (theme::table::dock_height(768.0), place_of(&user, "Command"));
    let dock = user.harness.get_by_label_contains("Click an action").rect().top() - 2.0 * theme::GAP;
    assert!(rows.len() == 14 && rows[13].bottom() <= dock && dock + height <= bar.top(), "{rows:?} {dock}");
}

#[test]
fn nothing_moves_for_a_prompt_a_tick_a_death_or_the_odds() {
    let mut user = fight_of(&["monster troll", "hero Cleric 5", "monster ogre", "hero Fighter 5"]);
    user.harness.set_size(vec2(1024.0, 640.0));
    let places = |user: &User| ["Row of Fighter 5", "Next turn", "Command", "Claw"].map(|name| place_of(user, name));
    let before = places(user.settle());
    for line in [
        "cleric: concentrate Bless",
        "cleric: prone",
        "cleric: note a long and winding note",
        "cleric: 3",
        "ogre: kill",
    ] {
        say(&mut user, line);
    }
    let prompt = user.harness.get_by_label_contains("Constitution save").rect();
    assert_eq!(user.types("ogre").harness.get_by_label_contains("Constitution save").rect(), prompt);
    user.fill("Command", " ").click("Tick Troll").click("Show the odds").awaits("the heroes win").awaits("damage.");
    assert!(user.sees("Constitution save, DC 10"));
    assert_eq!(places(&user), before);
    assert_eq!(places(user.click("Claw")), before);
}

#[test]
fn the_player_screen_fits_twenty_two() {
    let game = game(&with_extras(22)).clone();
    let mut has_fonts = false;
    let mut harness = Harness::builder().with_size([560.0, 600.0]).build_ui(|ui: &mut Ui| {
        // Fonts take effect on the frame after they are installed.
        if std::mem::replace(&mut has_fonts, true) { players::contents(ui, &game) } else { theme::install(ui.ctx()) }
    });
    harness.run_steps(3);
    let healths = Vec::from_iter(harness.get_all_by_label("Healthy").map(|it| it.rect()));
    assert!(healths.len() == 21 && healths.iter().all(|&it| harness.ctx.content_rect().contains_rect(it)));
}

#[test]
fn the_player_screen_says_who_is_next_shows_the_heroes_effects_and_comes_back() {
    let mut user = fight_of(&["hero Cleric 5", "monster ogre", "monster goblin:3", "hero Fighter 5"]);
    ["ogre: hide", "cleric: cast bless on fighter", "fighter: note cursed"]
        .iter()
        .for_each(|line| say(&mut user, line));
    let board = Board::of(game(&user));
    assert_eq!((board.next.as_deref(), board.lines[4].effects.as_str()), (Some("Goblin × 3"), "Bless"));
    user.click("Player screen").restart();
    assert!(user.sees("Next: Goblin × 3"));
}
