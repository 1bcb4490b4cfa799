//! The Encounter screen: place creatures in lines, and watch the verdict follow.

mod board;
pub mod dialog;
mod filing;
mod scene;
mod staging;
mod toolbar;
mod verdict;

use eframe::egui::Ui;

pub use board::Dragged;
pub use verdict::progress;

use super::command::Commands;
use super::history::History;
use super::judge::Judge;
use super::widgets;
use crate::campaign::Campaigns;
use crate::core::model::Encounter;
use crate::core::sim::Settings;
use crate::library::Library;

pub fn show(
    ui: &mut Ui,
    history: &History<Encounter>,
    judge: &Judge,
    settings: Settings,
    (library, campaigns): (&Library, &Campaigns),
    commands: &mut Commands,
) {
    let encounter = history.get();
    widgets::side_panel(ui, "verdict", 0.215, 210.0..=360.0, |ui| {
        verdict::show(ui, encounter, judge, settings, commands)
    });
    widgets::page(ui, |ui| {
        filing::line(ui, encounter, (library, campaigns), commands);
        ui.add_space(-6.0);
        toolbar::show(ui, history, (library, campaigns), commands);
        widgets::scrolling(ui, "board", |ui| board::show(ui, encounter, judge.verdict(), library, commands));
    });
}
