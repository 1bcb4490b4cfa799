//! One fight, move by move.

use eframe::egui::{Context, Label, RichText, Ui};

use crate::text::log::{self, LogLine, Voice};
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, button_if};

pub struct Reading {
    title: &'static str,
    lines: Vec<LogLine>,
}

/// Returns the fight that was asked for, if one was.
pub fn buttons(ui: &mut Ui, verdict: &Verdict) -> Option<Reading> {
    let examples = verdict.report.examples;
    let fights = [
        ("Typical", "A typical fight", Some(examples.typical)),
        ("Closest win", "The closest win", examples.closest_win),
        ("A defeat", "A defeat", examples.defeat),
    ];
    let mut asked = None;
    ui.horizontal_wrapped(|ui| {
        for (label, title, index) in fights {
            if button_if(ui, index.is_some(), "", label).on_disabled_hover_text("No fight ended that way.").clicked() {
                asked = index.map(|index| Reading {
                    title,
                    lines: log::tell(&verdict.simulation.plan, &verdict.simulation.replay(index)),
                });
            }
        }
    });
    asked
}

impl Reading {
    /// Returns whether it stays open.
    pub fn show(&self, ctx: &Context) -> bool {
        widgets::dialog(ctx, self.title, 760.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                self.lines.iter().for_each(|line| tell(ui, line));
            });
            widgets::button_row(ui, |ui| {
                if button(ui, icons::COPY, "Copy").clicked() {
                    ctx.copy_text(self.lines.iter().map(|line| line.text.clone() + "\n").collect());
                }
            });
        })
    }
}

fn tell(ui: &mut Ui, line: &LogLine) {
    let (colours, text) = (palette(ui), RichText::new(&line.text));
    let (indent, text) = match line.voice {
        Voice::Heading => {
            ui.add_space(theme::GAP);
            (0.0, theme::strong(&line.text))
        }
        Voice::Deed(side) => (12.0, text.color(colours.side(side))),
        Voice::Result => (28.0, text.color(colours.dim)),
        Voice::Grave => (28.0, text.color(colours.bad)),
    };
    ui.horizontal(|ui| {
        ui.add_space(indent);
        ui.add(Label::new(text).wrap());
    });
}
