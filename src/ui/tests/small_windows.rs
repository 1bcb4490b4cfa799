//! The smallest window, and a laptop's at 200%.

use eframe::egui::{Key, Shape, vec2};
use egui_kittest::kittest::Queryable;

use super::User;
use crate::core::model::Word;
use crate::ui::command::Screen;

impl User {
    fn at_200_percent() -> Self {
        let mut user = Self::new();
        (0..10).for_each(|_| _ = user.control(Key::Plus));
        // The harness is sized in points, and a real window keeps its pixels.
        user.harness.set_size(vec2(720.0, 430.0));
        assert_eq!(user.wait_for_verdict().harness.ctx.zoom_factor(), 2.0);
        user
    }

    /// Whether a text is painted with nothing cut off.
    pub fn reads_whole(&self, words: &str) -> bool {
        self.harness.output().shapes.iter().any(|it| match &it.shape {
            Shape::Text(text) if text.galley.text().contains(words) => {
                !text.galley.elided && it.clip_rect.x_range().contains(text.pos.x + text.galley.size().x - 1.0)
            }
            _ => false,
        })
    }
}

#[test]
fn names_and_armour_classes_are_whole_in_the_smallest_window() {
    let mut user = User::in_the_smallest_window();
    let cleric = user.app().encounter.get().party().find(|it| it.creature.class == "Cleric").unwrap().creature.clone();
    assert!(user.reads_whole(&format!("AC {} · {} HP", cleric.ac, cleric.hp)));
    assert!(user.types("ancient copper").reads_whole("Ancient Copper Dragon"));
    user.escape().choose("Open", "New, with this party").types("swarm of poisonous snakes").enter();
    assert!(user.types("zombie").reads_whole("Swarm of Poisonous Snakes"));
}

#[test]
fn at_200_percent_tab_reaches_every_control_of_every_screen() {
    let mut user = User::at_200_percent();
    user.control(Key::Num3).types("mage").enter().control(Key::T).control(Key::Num1);
    user.control(Key::S).choose("Save", "Add to the day");
    Screen::ALL.iter().for_each(|&screen| user.tabs_round(screen));
}

#[test]
fn at_200_percent_the_list_and_the_verdict_take_turns() {
    let mut user = User::at_200_percent();
    assert!(user.sees("Full report") && !user.sees("Add Aboleth"));
    assert!(user.types("wolf").enter().monsters().contains(&("Wolf".to_owned(), 1)) && !user.sees("Full report"));
    assert!(user.click("Show the verdict").sees("Full report") && !user.sees("Add Wolf"));
    assert_eq!(user.control(Key::F).is_at(), "Search creatures");
}

#[test]
fn at_200_percent_a_dialog_stays_in_the_window() {
    let mut user = User::at_200_percent();
    user.click("Show the creatures").click("Quick party").types("8").tab_to("Use this party");
    assert!(user.harness.ctx.content_rect().contains_rect(user.harness.get_by_label("Close").rect()));
    assert_eq!(user.enter().app().encounter.get().party().map(|it| it.count).sum::<u32>(), 8);
}
