//! What waits for an answer above the order of turns: initiative, saves, and the end of the fight.

use eframe::egui::{Label, Stroke, Ui};

use super::{TableCommand, initiatives};
use crate::core::model::Side;
use crate::text::table as words;
use crate::tracker::{Act, Command as Order, Game, Question};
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
    for (index, prompt) in game.table.prompts.iter().enumerate().take(PROMPTS_SHOWN) {
        let answers: &[_] = match prompt.question {
            Question::Concentration { .. } => &[("Roll", None), ("Kept", Some(true)), ("Lost", Some(false))],
            Question::DeathSave | Question::Save { .. } => {
                &[("Roll", None), ("Made", Some(true)), ("Failed", Some(false))]
            }
            Question::Recharge { .. } => &[("Roll", None), ("Back", Some(true)), ("Not yet", Some(false))],
            Question::Regeneration { .. } => &[("Heal", Some(true)), ("Stopped", Some(false))],
            Question::Lair => &[("Done", None)],
        };
        banner(ui, &words::prompt(game, prompt), |ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            for (label, face) in [("1", 1), ("20", 20)].into_iter().filter(|_| prompt.question == Question::DeathSave) {
                if button(ui, "", label).on_hover_text(format!("A natural {face}")).clicked() {
                    commands.push(Order::On(vec![prompt.who], Act::DeathSave(Some(face))).into());
                }
            }
            let clicked = answers.iter().rev().filter(|(label, _)| button(ui, "", label).clicked());
            commands.extend(clicked.map(|&(_, answer)| Order::Answer { prompt: index, answer }.into()));
        });
    }
    if let Some(more @ 1..) = game.table.prompts.len().checked_sub(PROMPTS_SHOWN) {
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
