//! Long names, a hundred creatures and a large library.

use eframe::egui::Key;
use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::model::{Creature, Side};
use crate::store;

const TITLE: &str = "The Last Stand at the Drowned Gate of the Nine Villages, by Night";

fn with_a_hundred_at_the_table() -> User {
    let mut user = User::in_the_smallest_window();
    user.control(Key::T).click("Hide the odds").types("add monster kobold:89").enter();
    assert_eq!(user.escape().app().table.session.game().order().len(), 100);
    user
}

#[test]
fn a_long_title_is_whole_in_the_smallest_window() {
    let mut user = User::in_the_smallest_window();
    user.fill("Encounter name", TITLE).escape();
    for screen in [Key::Num1, Key::Num2] {
        assert!(user.control(screen).reads_whole(TITLE), "{screen:?}");
    }
}

#[test]
fn a_long_name_keeps_its_end_on_the_board_and_its_count_in_the_report() {
    let mut user = User::in_the_smallest_window();
    user.types("swarm of poisonous snakes").enter().enter().types("wolf").enter().types("rat").enter();
    user.types("boar").enter().wait_for_verdict();
    assert!(user.sees("… Snakes") && user.control(Key::Num2).sees("… × 2"));
}

#[test]
fn the_table_draws_only_the_rows_near_the_turn() {
    let mut user = with_a_hundred_at_the_table();
    // With one initiative, the kobolds would be one row.
    user.types("roll initiative").enter().escape().key(Key::Space);
    (0..15).for_each(|_| _ = user.key(Key::Space));
    let name = user.settle().app().table.session.game().current().unwrap().name.clone();
    let field = user.harness.get_by_label(&format!("Damage to {name}")).rect();
    assert!(user.harness.ctx.content_rect().contains_rect(field));
    assert!(user.harness.query_all_by_label_contains("Damage to").count() < 20);
}

#[test]
fn the_player_screen_counts_a_heap_of_fallen_monsters() {
    let mut user = with_a_hundred_at_the_table();
    user.types("kobold 1, kobold 2, kobold 3, kobold 4: damage 99").enter().click("Player screen");
    assert!(user.sees("4 more are down") && !user.sees("Down"));
}

#[test]
fn a_search_at_the_table_does_not_go_through_the_library_on_every_frame() {
    const CREATURES: u64 = 2_000;
    let mut user = User::new();
    let folder = user.folder.path().join("creatures");
    std::fs::create_dir_all(&folder).unwrap();
    for number in 0..CREATURES {
        let creature = Creature { ac: 10, hp: 5, ..Creature::blank(format!("Thing {number}"), Side::Monsters) };
        std::fs::write(folder.join(format!("{number}.json")), store::to_json(&creature)).unwrap();
    }
    user.restart();
    let allocations = |user: &mut User| allocation_counter::measure(|| user.harness.step()).count_total;
    let at_rest = allocations(user.control(Key::T).click("Hide the odds"));
    let searches = [
        allocations(user.fill("Command", "add monster thing")),
        allocations(user.fill("Look up a creature or spell", "thing")),
        allocations(user.click("Add").types("thing")),
    ];
    assert!(user.sees("Thing 1") && searches.iter().all(|&it| it < at_rest + CREATURES), "{at_rest} {searches:?}");
}

#[test]
fn copies_of_a_hero_whose_name_ends_in_a_number_are_told_apart() {
    let mut user = User::new();
    user.choose("More for Wizard 5", "Add another").control(Key::T);
    assert!(user.sees("Row of Wizard 5 #2") && !user.sees("Wizard 5 2"));
}
