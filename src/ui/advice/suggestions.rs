//! Suggested fights as cards.

use eframe::egui::{Align, Label, Layout, TextWrapMode, Ui, vec2};

use crate::advice::{Aim, Suggestion};
use crate::core::sim::Report;
use crate::text::{advice, figures, verdict};
use crate::ui::glossary;
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, card};

pub struct Cards {
    pub aim: Aim,
    /// The words of one card. The first line is its heading.
    pub lines: fn(&Suggestion) -> Vec<String>,
    pub buttons_width: f32,
}

impl Cards {
    /// `buttons` are laid out from the right, and are told the card's number from 1.
    pub fn show<Q: Clone + PartialEq + Send + 'static>(
        &self,
        ui: &mut Ui,
        inquiry: &mut Inquiry<Q, Vec<Suggestion>>,
        mut buttons: impl FnMut(&mut Ui, &Suggestion, usize),
    ) {
        ui.spacing_mut().item_spacing.y = theme::GAP;
        inquiry.status(ui, "Searching", "Each of these was checked with fresh dice.");
        let found = inquiry.answer().map_or(&[][..], Vec::as_slice);
        if let Some(caveat) = advice::caveat(self.aim, found).filter(|_| inquiry.is_finished()) {
            ui.colored_label(palette(ui).accent, format!("{} {caveat}", icons::WARNING));
        }
        for (suggestion, number) in found.iter().zip(1..) {
            card(ui, palette(ui).panel, |ui| {
                ui.horizontal_top(|ui| {
                    let width = (ui.available_width() - self.buttons_width).max(120.0);
                    ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                        ui.set_width(width);
                        self.words(ui, suggestion);
                    });
                    ui.spacing_mut().item_spacing.x = theme::GAP;
                    widgets::button_row(ui, |ui| buttons(ui, suggestion, number));
                });
            });
        }
    }

    fn words(&self, ui: &mut Ui, suggestion: &Suggestion) {
        ui.spacing_mut().item_spacing.y = 4.0;
        for (index, line) in (self.lines)(suggestion).into_iter().enumerate() {
            ui.add(Label::new(if index == 0 { theme::strong(line) } else { line.into() }).wrap());
        }
        odds_line(ui, &suggestion.report, advice::shortfall(suggestion));
    }
}

/// A verdict and its main figures, in a line that wraps.
pub fn odds_line(ui: &mut Ui, report: &Report, shortfall: Option<&str>) {
    let colours = palette(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(theme::WIDE_GAP, 2.0);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.label(theme::strong(verdict::headline(report)).color(colours.difficulty(report.difficulty.level)))
            .tip(glossary::DIFFICULTY);
        ui.label(format!("{} win", verdict::win_chance(report))).tip(glossary::HEROES_WIN);
        ui.label(theme::dim(format!("{:.1} rounds", report.rounds.mean))).tip(glossary::ROUNDS);
        ui.label(theme::dim(format!("someone dies {}", figures::percent(report.any_death_rate))))
            .tip(glossary::SOMEONE_DIES);
        if let Some(shortfall) = shortfall {
            ui.label(theme::dim(format!("{} {shortfall}", icons::WARNING)).color(colours.accent))
                .tip(glossary::SHORTFALL);
        }
    });
}
