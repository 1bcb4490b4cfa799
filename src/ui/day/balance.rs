//! Balance the day.

use eframe::egui::{Label, Ui};

use crate::advice::{DaySuggestion, balance_day};
use crate::core::sim::{Day, Settings};
use crate::text::day::{changes, outcome};
use crate::text::figures::percent;
use crate::ui::command::{Commands, DayEdit};
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, chip};

const OFFERED: [f64; 4] = [0.7, 0.8, 0.9, 0.95];

#[derive(Default)]
pub struct DayBalancer {
    /// Nothing is searched for until the user picks one.
    survival: Option<f64>,
    search: Inquiry<(Day, f64, Settings), Vec<DaySuggestion>>,
}

impl DayBalancer {
    pub fn show(&mut self, ui: &mut Ui, day: &Day, settings: Settings, commands: &mut Commands) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            ui.label(theme::dim(format!("{} Balance the day, so that the party gets through", icons::SCALES)));
            for survival in OFFERED {
                let (label, is_picked) = (percent(survival), self.survival == Some(survival));
                if chip(ui, &label, is_picked).accessible_name(format!("Balance the day to {label}")).clicked() {
                    *self = Self { survival: (!is_picked).then_some(survival), ..Self::default() };
                }
            }
        });
        let Some(survival) = self.survival else { return };
        self.search.follow(ui.ctx(), (day.clone(), survival, settings), || {
            |(day, survival, settings), watcher| balance_day(&day, survival, settings, watcher)
        });
        self.search.status(
            ui,
            "Searching",
            "Each of these was checked with fresh dice. Pinned monsters are left alone.",
        );
        let suggestions = self.search.answer().into_iter().flatten().zip(1..);
        if let Some(taken) =
            suggestions.filter(|&(it, number)| card(ui, it, number)).last().map(|(it, _)| it.day.clone())
        {
            commands.push(DayEdit::Balance(taken).into());
            *self = Self::default();
        }
    }
}

/// Returns whether it is to be applied.
fn card(ui: &mut Ui, suggestion: &DaySuggestion, number: usize) -> bool {
    widgets::card(ui, palette(ui).card, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let heading = |ui: &mut Ui| widgets::clipped(ui, theme::strong(outcome(suggestion)));
        let apply =
            |ui: &mut Ui| button(ui, icons::CHECK, "Apply").accessible_name(format!("Apply suggestion {number}"));
        let is_taken = widgets::split(ui, theme::CONTROL_HEIGHT, heading, apply).1.clicked();
        changes(suggestion).into_iter().for_each(|line| _ = ui.add(Label::new(line).wrap()));
        is_taken
    })
}
