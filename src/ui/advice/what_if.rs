//! What if.

use eframe::egui::{Label, Ui};

use super::Subject;
use crate::advice::{Axis, Point, WhatIf, sweep, what_if};
use crate::core::model::{Encounter, Side};
use crate::core::sim::{Report, Settings};
use crate::text::advice;
use crate::ui::glossary;
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::trend::{Series, Trend};
use crate::ui::widgets::{self, fields, section};

const WEIGHTS: [f32; 6] = [3.4, 1.3, 1.0, 1.1, 1.1, 0.7];

#[derive(Default)]
pub struct WhatIfTab {
    axis: Option<Axis>,
    versions: Inquiry<(Encounter, Settings), WhatIf>,
    chart: Inquiry<(Encounter, Axis, Settings), Vec<Point>>,
}

impl WhatIfTab {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject) {
        self.versions.follow(ui.ctx(), (subject.history.get().clone(), subject.settings), || {
            |(encounter, settings), watcher| what_if(&encounter, settings, watcher)
        });
        widgets::columns(ui, &[1.0, 1.5], |ui, column| match column {
            0 => section(ui, "What drives the danger", |ui| self.drivers(ui)),
            _ => section(ui, "The odds against one thing", |ui| self.chart(ui, subject)),
        });
        let Some(answer) = self.versions.answer() else { return };
        section(ui, "On another day", |ui| {
            let headings = std::iter::once("").chain(advice::ODDS).map(|it| (theme::small(it), glossary::meaning(it)));
            widgets::table_row(ui, &WEIGHTS, headings);
            row(ui, "As it is", &answer.as_it_is);
            answer.scenarios.iter().for_each(|(scenario, report)| row(ui, &advice::scenario(scenario), report));
        });
    }

    fn drivers(&mut self, ui: &mut Ui) {
        self.versions.status(ui, "Measuring", "Each was taken away in turn, on the same dice.");
        let Some(answer) = self.versions.answer() else { return };
        let mut sentences = advice::drivers(answer);
        if sentences.is_empty() && self.versions.is_finished() {
            sentences.push(advice::no_driver(&answer.as_it_is).to_owned());
        }
        sentences.into_iter().for_each(|sentence| _ = ui.add(Label::new(sentence).wrap()));
    }

    fn chart(&mut self, ui: &mut Ui, subject: Subject) {
        let (encounter, colours) = (subject.history.get(), palette(ui));
        let monsters = encounter.groups.iter().enumerate().filter(|(_, group)| group.side == Side::Monsters);
        let axes: Vec<_> =
            monsters.flat_map(|(it, _)| [Axis::Count(it), Axis::HitPoints(it)]).chain([Axis::PartyLevel]).collect();
        let mut axis = self.axis.filter(|axis| axes.contains(axis)).unwrap_or(axes[0]);
        if fields::choice(ui, "What to vary", &mut axis, axes, |&axis| advice::axis(axis, encounter)) {
            self.axis = Some(axis);
        }
        self.chart.follow(ui.ctx(), (encounter.clone(), axis, subject.settings), || {
            |(encounter, axis, settings), watcher| sweep(&encounter, axis, settings, watcher)
        });
        let (values, points) = (axis.values(encounter), self.chart.answer().map_or(&[][..], Vec::as_slice));
        let shares = |rate: fn(&Report) -> f64| points.iter().map(|point| rate(&point.report)).collect();
        Trend {
            name: &advice::axis(axis, encounter),
            steps: &Vec::from_iter(values.iter().map(u32::to_string)),
            series: &[
                Series { name: "Heroes win", shares: shares(|it| it.win_rate), colour: colours.heroes },
                Series { name: "Someone dies", shares: shares(|it| it.any_death_rate), colour: colours.bad },
            ],
            marked: values.iter().position(|&value| value == axis.present(encounter)).map(|step| (step, "now")),
        }
        .show(ui, (ui.ctx().content_rect().height() * 0.26).clamp(140.0, 300.0));
        self.chart.status(ui, "Charting", "Point at the chart for its figures.");
    }
}

fn row(ui: &mut Ui, label: &str, report: &Report) {
    let [verdict, figures @ ..] = advice::odds(report);
    let verdict = theme::strong(verdict).color(palette(ui).difficulty(report.difficulty.level));
    let mut cells = std::iter::once(verdict).chain(figures.map(Into::into)).zip(advice::ODDS.map(glossary::meaning));
    widgets::columns(ui, &WEIGHTS, |ui, column| {
        if column == 0 {
            widgets::clipped_within(ui, label, |text| text.into());
        } else if let Some((cell, meaning)) = cells.next() {
            widgets::explain(widgets::clipped(ui, cell), meaning);
        }
    });
}
