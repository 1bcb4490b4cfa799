//! Every screen in both themes, against the pictures in `tests/snapshots`.
//!
//! After a change that is meant, `UPDATE_SNAPSHOTS=1 cargo test --lib pictures` takes them again.

use eframe::egui::{Key, Modifiers, vec2};
use egui_kittest::{Harness, SnapshotOptions};

use super::rasteriser::Rasteriser;
use super::{User, launch_with};
use crate::core::model::{Creature, CreatureType, Encounter, Line, Occupation, Side};
use crate::store;
use crate::ui::command::Edit;

/// Enough for the name of the temporary folder, which Settings shows.
const PIXELS_THAT_MAY_DIFFER: usize = 400;

/// Nobody in it takes a turn, so its figures depend on neither dice nor tactics, nor on anything that is bundled.
fn vigil() -> Encounter {
    let mut encounter = Encounter { folder: "Chapter 1".into(), ..Encounter::new("The Vigil") };
    (encounter.clock.survive, encounter.room.width) = (Some(3), Some(10));
    let cast = [
        ("Maren", Side::Heroes, Line::Front, CreatureType::Humanoid, 20),
        ("Bog Warden", Side::Monsters, Line::Front, CreatureType::Plant, 0),
        ("Marsh Light", Side::Monsters, Line::Back, CreatureType::Undead, -20),
    ];
    for (name, side, line, kind, initiative) in cast {
        let (kind, initiative) = (Some(kind), Some(initiative));
        let creature = Creature { ac: 14, hp: 30, kind, initiative, ..Creature::blank(name, side) };
        encounter.add(side, creature, 1).in_line(line).staging.occupation = Some(Occupation::Ritual);
    }
    encounter
}

impl User {
    fn at_the_vigil() -> Self {
        let (mut user, encounter) = (Self::new(), vigil());
        let folder = user.folder.path().join("creatures");
        std::fs::create_dir_all(&folder).unwrap();
        for (number, group) in encounter.groups.iter().enumerate() {
            std::fs::write(folder.join(format!("{number}.json")), store::to_json(&*group.creature)).unwrap();
        }
        *user.harness.state_mut() = None;
        let harness = Harness::builder().renderer(Rasteriser::default()).with_render_cursor(false);
        user.harness = launch_with(harness.with_size(vec2(1024.0, 640.0)), user.folder.path());
        user.gives(Edit::Replace(encounter)).click("Mine").control(Key::S).choose("Save", "Add to the day");
        user
    }

    fn is_pictured(&mut self, name: &str) -> &mut Self {
        // Notices pass, and whatever moves comes to rest.
        self.wait_for_verdict().harness.run_steps(20);
        let options = SnapshotOptions::new().max_failed_pixels(PIXELS_THAT_MAY_DIFFER);
        self.harness.snapshot_options(name, &options);
        self
    }
}

fn every_screen(theme: &str) {
    let (mut user, name) = (User::at_the_vigil(), |screen| format!("{screen}-{}", theme.to_lowercase()));
    user.click("Settings screen").choose("Theme", theme).is_pictured(&name("settings"));
    user.click("Encounter screen").is_pictured(&name("encounter"));
    user.click("Watch").press(Modifiers::NONE, Key::End).is_pictured(&name("watch"));
    user.click("Report screen").is_pictured(&name("report"));
    user.click("Library screen").click("Open Maren").wait_until(|it| !it.sees("–")).is_pictured(&name("library"));
    user.control(Key::T).click("Hide the odds");
    for order in ["maren: init 15", "bog: init 10", "marsh: init 5", "maren: damage 12"] {
        user.types(order).enter();
    }
    user.escape().is_pictured(&name("table"));
    user.click("Dice screen").is_pictured(&name("dice"));
    user.click("Advice screen").click("Compare").is_pictured(&name("advice"));
    user.click("Day screen").awaits("days played").is_pictured(&name("day"));
    user.click("Campaign screen").awaits("Each verdict is against").is_pictured(&name("campaign"));
    user.click("Removed screen").is_pictured(&name("removed"));
}

#[test]
fn every_screen_in_the_dark_theme() {
    every_screen("Dark");
}

#[test]
fn every_screen_in_the_light_theme() {
    every_screen("Light");
}
