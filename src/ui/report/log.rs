//! One fight, move by move.

use std::sync::Arc;

use eframe::egui::{Context, Label, RichText, Ui};

use crate::core::sim::{Lesson, Report, Simulation};
use crate::text::log::{self, LogLine, Voice};
use crate::ui::glossary;
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, button_if};

#[derive(Clone, Copy)]
struct Example {
    label: &'static str,
    title: &'static str,
    index: fn(&Report) -> Option<u64>,
}

const EXAMPLES: [Example; 3] = [
    Example { label: "Typical", title: "A typical fight", index: |report| Some(report.examples.typical) },
    Example { label: "Closest win", title: "The closest win", index: |report| report.examples.closest_win },
    Example { label: "A defeat", title: "A defeat", index: |report| report.examples.defeat },
];

pub struct Reading {
    example: Example,
    simulation: Arc<Simulation>,
    /// What the sides had learnt when the fight was played.
    lessons: Vec<Lesson>,
    lines: Vec<LogLine>,
}

/// Returns the fight that was asked for, if one was.
pub fn buttons(ui: &mut Ui, verdict: &Verdict) -> Option<Reading> {
    let mut asked = None;
    ui.horizontal_wrapped(|ui| {
        for example in EXAMPLES {
            let button = button_if(ui, (example.index)(&verdict.report).is_some(), "", example.label);
            if button.on_disabled_hover_text("No fight ended that way.").clicked() {
                asked = Reading::of(example, verdict);
            }
        }
    });
    asked
}

impl Reading {
    fn of(example: Example, Verdict { simulation, report, .. }: &Verdict) -> Option<Self> {
        let lines = log::tell(&simulation.plan, &simulation.replay((example.index)(report)?));
        Some(Self { example, simulation: Arc::clone(simulation), lessons: report.lessons.clone(), lines })
    }

    /// The same fight, unless an edit or the rehearsal has changed how fights go. More fights alone do not.
    pub fn refreshed(self, verdict: &Verdict) -> Option<Self> {
        let is_current = Arc::ptr_eq(&self.simulation, &verdict.simulation) && self.lessons == verdict.report.lessons;
        if is_current { Some(self) } else { Self::of(self.example, verdict) }
    }

    /// Returns whether it stays open.
    pub fn show(&self, ctx: &Context, shows_why: &mut bool) -> bool {
        widgets::dialog(ctx, self.example.title, 760.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                self.lines.iter().for_each(|line| tell(ui, line, *shows_why));
            });
            let copy = widgets::split(
                ui,
                theme::CONTROL_HEIGHT,
                |ui| ui.checkbox(shows_why, "Say why each move was chosen").on_hover_text(glossary::WORTH),
                |ui| button(ui, icons::COPY, "Copy"),
            );
            if copy.1.clicked() {
                ctx.copy_text(self.text(*shows_why));
            }
        })
    }

    fn text(&self, with_why: bool) -> String {
        let told = |line: &LogLine| match line.why.as_ref().filter(|_| with_why) {
            Some(why) => format!("{} ({why})\n", line.text),
            None => format!("{}\n", line.text),
        };
        self.lines.iter().map(told).collect()
    }
}

fn tell(ui: &mut Ui, line: &LogLine, shows_why: bool) {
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
    let mut indented = |indent: f32, text: RichText| {
        let row = ui.horizontal(|ui| {
            ui.add_space(indent);
            ui.add(Label::new(text).wrap())
        });
        row.inner
    };
    let told = indented(indent, text);
    match &line.why {
        Some(why) if shows_why => {
            _ = indented(28.0, RichText::new(format!("{} {why}", icons::BRAIN)).font(theme::italic(13.0)));
        }
        why => widgets::explain(told, why.as_deref()),
    }
}
