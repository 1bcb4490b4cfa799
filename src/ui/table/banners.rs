//! What waits for an answer above the order of turns: initiative, saves, and the end of the fight.

use eframe::egui::{Label, Stroke, Ui};

use super::{TableCommand, initiatives};
use crate::core::model::Side;
use crate::tracker::{Answer, Command as Order, Game};
use crate::ui::command::Commands;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, split};

const PROMPTS_SHOWN: usize = 2;

pub fn show(ui: &mut Ui, game: &Game, commands: &mut Commands) {
    if !game.has_started() {
        ui.label(theme::dim("Initiative is rolled for everyone. Change what you like, then start."));
        widgets::chip_row(ui, |ui| {
            if widgets::chip(ui, initiatives::INVITATION, false).clicked() {
                commands.push(TableCommand::AskInitiatives.into());
            }
            commands.extend(
                initiative_orders()
                    .into_iter()
                    .filter(|(label, _)| widgets::chip(ui, label, false).clicked())
                    .map(|(_, order)| order.into()),
            );
        });
    }
    if let Some(beaten) = game.beaten_side() {
        banner(ui, if beaten == Side::Monsters { "The heroes have won." } else { "The party is down." }, |ui| {
            if button(ui, icons::FLAG_CHECKERED, "Sum up").clicked() {
                commands.push(TableCommand::SumUp.into());
            }
        });
    }
    for (index, prompt) in game.prompts().iter().enumerate().take(PROMPTS_SHOWN) {
        let Some((question, asked)) = prompt.open().next() else { continue };
        banner(ui, &asked.text, |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let answers = asked.choices.iter().rev().cloned().chain([("Roll".to_owned(), Answer::Roll)]);
            let clicked = answers.filter(|(label, _)| button(ui, "", label).clicked());
            commands.extend(clicked.map(|(_, answer)| Order::Answer { prompt: index, question, answer }.into()));
        });
    }
    if let Some(more @ 1..) = game.prompts().len().checked_sub(PROMPTS_SHOWN) {
        ui.label(theme::small(format!("{more} more to answer after these")));
    }
}

pub fn initiative_orders() -> [(&'static str, Order); 4] {
    let roll = |side, together| Order::RollInitiative { side, together };
    [
        ("Roll for each monster", roll(Side::Monsters, false)),
        ("Roll once for each kind", roll(Side::Monsters, true)),
        ("Roll for the heroes", roll(Side::Heroes, false)),
        ("Roll monsters' HP", Order::RollHitPoints),
    ]
}

fn banner(ui: &mut Ui, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let colours = palette(ui);
    theme::surface(colours.panel).inner_margin(8).stroke(Stroke::new(1.0, colours.accent)).show(ui, |ui| {
        let words = |ui: &mut Ui| {
            ui.colored_label(colours.accent, icons::SPARKLE);
            ui.add(Label::new(text).wrap());
        };
        split(ui, theme::CONTROL_HEIGHT, words, buttons);
    });
}
