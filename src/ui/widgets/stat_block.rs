//! A stat block, in dark ink on parchment.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Label, RichText, Sense, Stroke, TextFormat, Ui, vec2};

use crate::core::model::{Creature, Fidelity, Section, Word};
use crate::library::catalog;
use crate::text::figures;
use crate::text::stat_block::{Entry, StatBlock};
use crate::ui::theme::parchment::{FADED, HEADING, INK, PAPER, RULE};
use crate::ui::theme::{self, icons};

const TEXT: f32 = 13.0;

pub fn show(ui: &mut Ui, creature: &Creature) {
    let block = StatBlock::of(creature, catalog());
    super::card(ui, PAPER, |ui| {
        ui.spacing_mut().item_spacing.y = 5.0;
        ui.add(Label::new(RichText::new(&block.name).font(theme::display(19.0)).color(HEADING)).wrap());
        ui.add(Label::new(RichText::new(&block.subtitle).font(theme::italic(TEXT)).color(INK)).wrap());
        rule(ui);
        block.basics.iter().for_each(|(label, text)| paragraph(ui, label, text));
        rule(ui);
        scores(ui, &block);
        rule(ui);
        block.details.iter().for_each(|(label, text)| paragraph(ui, label, text));
        for (section, entries) in &block.sections {
            if *section != Section::Traits {
                ui.label(RichText::new(section.name()).font(theme::display(14.0)).color(HEADING));
            }
            rule(ui);
            entries.iter().for_each(|it| entry(ui, it));
        }
        if !block.notes.trim().is_empty() {
            rule(ui);
            paragraph(ui, "Notes", block.notes.trim());
        }
    });
}

/// Shows a creature's stat block while the pointer rests on something.
pub fn on_hover(response: eframe::egui::Response, creature: &Creature) -> eframe::egui::Response {
    response.on_hover_ui(|ui| {
        ui.set_width(340.0);
        show(ui, creature);
    })
}

fn rule(ui: &mut Ui) {
    let (rect, _) = ui.allocate_exact_size(vec2(ui.available_width(), 3.0), Sense::hover());
    ui.painter().hline(rect.x_range(), rect.center().y, Stroke::new(1.5, RULE));
}

fn scores(ui: &mut Ui, block: &StatBlock) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 1.0);
        super::columns(ui, &[1.0; 6], |ui, index| {
            let (score, value, modifier) = block.scores[index];
            ui.vertical_centered(|ui| {
                ui.label(RichText::new(score.short_name().to_uppercase()).font(theme::bold(theme::SMALL)).color(INK));
                ui.label(RichText::new(figures::signed(modifier)).size(TEXT).color(INK));
                ui.label(RichText::new(value.to_string()).size(11.0).color(FADED));
            });
        });
    });
}

fn format(font: FontId, colour: Color32) -> TextFormat {
    TextFormat { line_height: Some(17.0), ..TextFormat::simple(font, colour) }
}

fn paragraph(ui: &mut Ui, lead: &str, text: &str) {
    let mut job = LayoutJob::default();
    job.append(&format!("{lead} "), 0.0, format(theme::bold(TEXT), INK));
    job.append(text, 0.0, format(FontId::proportional(TEXT), INK));
    ui.add(Label::new(job).wrap());
}

fn entry(ui: &mut Ui, entry: &Entry) {
    paragraph(ui, &format!("{}.", entry.title), &entry.text);
    let remark = match entry.fidelity {
        Fidelity::Approximate => format!("≈ {}", entry.note),
        Fidelity::NotSimulated => format!("{} Not simulated. {}", icons::WARNING, entry.note),
        Fidelity::Exact | Fidelity::NoCombatEffect => return,
    };
    ui.add_space(-3.0);
    ui.add(Label::new(RichText::new(remark).font(theme::italic(11.5)).color(FADED)).wrap());
}
