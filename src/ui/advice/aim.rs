//! Picks a difficulty or a win chance.

use eframe::egui::Ui;

use crate::advice::Aim;
use crate::core::sim::Difficulty;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};

/// What is offered first when the user asks for a win chance of their own.
const FIRST_CHANCE: f64 = 0.9;

pub fn picker(ui: &mut Ui, aim: &mut Aim) {
    widgets::section(ui, "Aim for", |ui| {
        let chance = if matches!(aim, Aim::WinChance(_)) { *aim } else { Aim::WinChance(FIRST_CHANCE) };
        let options = [Aim::Usual, chance].into_iter().chain(Difficulty::all().map(Aim::Difficulty));
        fields::choice(ui, "Aim", aim, options, |aim| match aim {
            Aim::Usual => "A good fight".to_owned(),
            Aim::WinChance(_) => "A win chance".to_owned(),
            Aim::Difficulty(difficulty) => difficulty.name.to_owned(),
        });
        match aim {
            Aim::Usual => _ = ui.label(theme::small("A win chance in the upper nineties, over 4 to 6 rounds.")),
            Aim::WinChance(chance) => {
                let mut percent = (100.0 * *chance).round() as u8;
                let name = "Win chance, %";
                if fields::labelled(ui, name, |ui| fields::whole(ui, name, &mut percent, 0..=100)) {
                    *chance = f64::from(percent) / 100.0;
                }
            }
            Aim::Difficulty(difficulty) => {
                _ = ui.label(theme::small(format!("Difficulty {} of 10.", difficulty.level)))
            }
        }
    });
}
