//! The players' own initiative rolls, typed one after another.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use eframe::egui::{Align2, Ui};

use crate::core::model::Side;
use crate::core::rules::dying::Life;
use crate::text::capitalised;
use crate::tracker::{Command as Order, Game, Id};
use crate::ui::command::Commands;
use crate::ui::theme::{self, CONTROL_HEIGHT};
use crate::ui::widgets::{self, fields, focus};

pub const INVITATION: &str = "Type the players' rolls…";
pub const RANGE: RangeInclusive<i16> = -100..=100;

pub fn orders() -> [(&'static str, Order); 4] {
    let roll = |side, together| Order::RollInitiative { side, together };
    [
        ("Roll for each monster", roll(Side::Monsters, false)),
        ("Roll once for each kind", roll(Side::Monsters, true)),
        ("Roll for the heroes", roll(Side::Heroes, false)),
        ("Roll monsters' HP", Order::RollHitPoints),
    ]
}

#[derive(Default)]
pub struct Initiatives {
    typed: BTreeMap<Id, String>,
}

impl Initiatives {
    pub fn show(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        let mut heroes = Vec::from_iter(
            game.order().iter().filter(|it| it.side == Side::Heroes && !it.is_summoned() && it.life != Life::Dead),
        );
        // By name, so that the list is the same in every fight.
        heroes.sort_by_key(|it| &it.name);
        ui.label(theme::small("Enter goes to the next. An empty box keeps the roll that it shows."));
        let (mut rolls, mut boxes) = (Vec::new(), Vec::new());
        widgets::dialog_body(ui, |ui| {
            for it in heroes {
                let typed = self.typed.entry(it.id).or_default();
                let field = |ui: &mut Ui| {
                    let edit = fields::line(typed, &it.initiative.to_string()).desired_width(64.0).char_limit(4);
                    ui.add(edit.align(Align2::CENTER_CENTER)).accessible_name(format!("Roll of {}", it.name))
                };
                let (_, field) = widgets::split(ui, CONTROL_HEIGHT, |ui| widgets::clipped(ui, &it.name), field);
                let roll = (!typed.trim().is_empty()).then(|| fields::read_whole(typed, &RANGE));
                if let Some(Err(why)) = roll.as_ref().filter(|_| typed != "-" || !field.has_focus()) {
                    widgets::problem(ui, &capitalised(why));
                }
                boxes.push((field, roll.as_ref().is_none_or(Result::is_ok)));
                rolls.extend(roll.and_then(Result::ok).map(|roll| (it.id, roll)));
            }
        });
        let entered = boxes.iter().position(|(field, _)| fields::entered(ui, field));
        let is_asked = widgets::button_row(ui, |ui| widgets::primary(ui, "Set", 80.0).clicked());
        let first_mistake = boxes.iter().position(|&(_, is_sound)| !is_sound);
        if entered.is_none() && !is_asked {
            return boxes.iter().take(1).for_each(|(first, _)| focus::by_default(first));
        }
        match first_mistake.or(entered.map(|place| place + 1)).and_then(|place| boxes.get(place)) {
            Some((next, _)) => fields::start_typing_in(ui, next),
            None => {
                commands.extend((!rolls.is_empty()).then(|| Order::SetInitiatives(rolls).into()));
                ui.close();
            }
        }
    }
}
