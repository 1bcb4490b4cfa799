//! The controls between the two sides: the room, the light, how the fight opens, and its goal.

mod goal;
pub mod room;

use eframe::egui::{Response, Ui};

use crate::advice::Place;
use crate::core::model::{Ambush, Encounter, Light, Room, Side, Word};
use crate::text::{capitalised, scene};
use crate::ui::command::{Command, Commands, Edit, EncounterDialog};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, chip, menu, menu_item, menu_option};

const DISTANCES: [u16; 8] = [0, 30, 60, 90, 120, 150, 300, 600];
const LONGEST_GOAL: usize = 56;

pub fn show(ui: &mut Ui, encounter: &Encounter, commands: &mut Commands) {
    let room = &encounter.room;
    let opening = match (room.ambush, encounter.distance) {
        (None, feet) => scene::distance(feet),
        (Some(_), 0) => "Ambush".to_owned(),
        (Some(_), feet) => format!("Ambush from {feet} ft"),
    };
    let is_open = Place::of(room).is_some_and(|place| place.room == Room::default());
    let lamp = if room.light >= Light::Dim { icons::MOON } else { icons::SUN };
    let controls = [
        ("Room", icons::DOOR, scene::room_name(room), !is_open),
        ("Light", lamp, scene::light_name(room.light).to_owned(), room.light != Light::default()),
        ("Starting distance", icons::RULER, opening, encounter.distance > 0 || room.ambush.is_some()),
        ("Goal", icons::FLAG, widgets::cut(&scene::goal(encounter), LONGEST_GOAL), scene::has_a_goal(encounter)),
    ];
    let [place, light, opening, goal] = openers(ui, controls);
    menu(&place, |ui| places(ui, room, commands));
    menu(&light, |ui| lights(ui, room, commands));
    menu(&opening, |ui| openings(ui, encounter, commands));
    menu(&goal, |ui| goal::show(ui, encounter, commands));
    if let Err(flaw) = encounter.check_scene() {
        widgets::problem(ui, &format!("{}.", capitalised(&flaw.cause)));
    }
}

/// In the middle of the board, where they fit on one line.
fn openers(ui: &mut Ui, controls: [(&str, &str, String, bool); 4]) -> [Response; 4] {
    const AROUND_A_LABEL: f32 = 20.0;
    let controls =
        controls.map(|(name, icon, words, is_set)| (name, format!("{icon} {words} {}", icons::CARET_DOWN), is_set));
    let width: f32 = controls.iter().map(|it| widgets::width_of(ui, theme::small(&it.1)) + AROUND_A_LABEL).sum();
    widgets::chip_row(ui, |ui| {
        ui.add_space(((ui.available_size_before_wrap().x - width) / 2.0).max(0.0).floor());
        controls.map(|(name, label, is_set)| chip(ui, &label, is_set).accessible_name(name))
    })
}

fn places(ui: &mut Ui, room: &Room, commands: &mut Commands) {
    ui.set_width(340.0);
    for place in Place::all() {
        let furnished = place.instead_of(room);
        if menu_option(ui, &place.name, &scene::room(&place.room), furnished == *room) {
            commands.push(Edit::Room(furnished).into());
        }
    }
    ui.separator();
    if menu_item(ui, icons::SLIDERS_HORIZONTAL, "Width, ground and hazards…") {
        commands.push(Command::Open(EncounterDialog::Room));
    }
}

fn lights(ui: &mut Ui, room: &Room, commands: &mut Commands) {
    ui.set_width(340.0);
    for &light in Light::ALL {
        if menu_option(ui, scene::light_name(light), scene::light(light), light == room.light) {
            commands.push(Edit::Room(Room { light, ..room.clone() }).into());
        }
    }
}

fn openings(ui: &mut Ui, encounter: &Encounter, commands: &mut Commands) {
    ui.set_width(330.0);
    ui.spacing_mut().item_spacing.y = 6.0;
    let (mut feet, mut ambush) = (encounter.distance, encounter.room.ambush);
    ui.label(theme::small("Between the front lines"));
    widgets::pick_one(ui, &mut feet, DISTANCES.map(|feet| (feet, scene::distance(feet))));
    ui.label(theme::small("An ambush rolls Stealth against passive Perception"));
    let by = |by| [false, true].map(|from_behind| Some(Ambush { by, from_behind }));
    let ambushes = [None].into_iter().chain(by(Side::Monsters)).chain(by(Side::Heroes));
    widgets::pick_one(ui, &mut ambush, ambushes.map(|it| (it, scene::ambush(it))));
    if feet != encounter.distance {
        commands.push(Edit::Distance(feet).into());
    } else if ambush != encounter.room.ambush {
        commands.push(Edit::Room(Room { ambush, ..encounter.room.clone() }).into());
    }
}
