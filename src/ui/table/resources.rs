//! A combatant's slots and uses, to spend and regain by a click.

use eframe::egui::{Ui, Vec2};

use crate::text::figures;
use crate::tracker::{Act, Command as Order, Game, Participant, Resource};
use crate::ui::command::Commands;
use crate::ui::theme::{icons, palette};
use crate::ui::widgets::{self, Tip, icon_button, sized_icon_button};

/// Up to this many uses are drawn as pips.
const MOST_PIPS: u16 = 6;
const PIP: f32 = 20.0;
const LINE: f32 = 22.0;
const LEVEL_WIDTH: f32 = 27.0;

pub fn show(ui: &mut Ui, game: &Game, it: &Participant, commands: &mut Commands) {
    let (slots, uses): (Vec<_>, Vec<_>) = game.resources(it).partition(|pool| pool.slot_level.is_some());
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = Vec2::ZERO;
        ui.spacing_mut().interact_size.y = LINE;
        // Slots go side by side, or an archmage's would push its stat block out of sight.
        let widest = slots.iter().map(|pool| pool.size.min(MOST_PIPS)).max().unwrap_or(0);
        let across = ((ui.available_width() / (LEVEL_WIDTH + PIP * f32::from(widest))) as usize).max(1);
        for line in slots.chunks(across) {
            ui.push_id(line[0].name, |ui| {
                widgets::columns(ui, &vec![1.0; across], |ui, column| {
                    line.get(column).inspect(|pool| slot(ui, it, pool, commands));
                });
            });
        }
        for pool in uses {
            widgets::split(ui, LINE, |ui| widgets::clipped(ui, pool.name), |ui| counter(ui, it, &pool, commands));
        }
    });
}

fn slot(ui: &mut Ui, it: &Participant, pool: &Resource, commands: &mut Commands) {
    ui.horizontal(|ui| {
        let level = figures::ordinal(pool.slot_level.unwrap_or_default());
        let used = ui.label(level).tip(pool.name).rect.width();
        ui.add_space((LEVEL_WIDTH - used).max(0.0));
        counter(ui, it, pool, commands);
    });
}

/// Reads from left to right, whichever way it is laid out.
fn counter(ui: &mut Ui, it: &Participant, pool: &Resource, commands: &mut Commands) {
    let (name, left, colours) = (pool.name, pool.left, palette(ui));
    let (spend, regain) = (format!("Spend one of {name}"), format!("Regain one of {name}"));
    let is_many = pool.size > MOST_PIPS;
    let mut places = Vec::from_iter(0..if is_many { 3 } else { pool.size });
    if ui.layout().prefer_right_to_left() {
        places.reverse();
    }
    for place in places {
        let (control, count) = match place {
            0 if is_many => (icon_button(ui, icons::MINUS, &spend), 1),
            1 if is_many => (ui.label(format!("{left} / {}", pool.size)), 0),
            _ if is_many => (icon_button(ui, icons::PLUS, &regain), -1),
            _ if place < left => (sized_icon_button(ui, "●", &spend, PIP, colours.accent), 1),
            _ => (sized_icon_button(ui, "○", &regain, PIP, colours.dim), -1),
        };
        if control.clicked() {
            commands.push(Order::On(vec![it.id], Act::Spend { resource: name.to_owned(), count }).into());
        }
    }
}
