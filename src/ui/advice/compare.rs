//! Two versions side by side.

use eframe::egui::{Label, RichText, Ui};

use super::Subject;
use crate::advice::compare;
use crate::core::model::{Encounter, Side};
use crate::core::sim::{Report, Review, Settings};
use crate::text::export::Findings;
use crate::text::{advice, figures, verdict};
use crate::ui::glossary;
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, button, fields, figure_row, section};

const TITLES: [&str; 2] = ["First version", "Second version"];
/// Any wider, and the eye loses its way from a label to its figure.
const WIDEST: f32 = 1100.0;

#[derive(Clone, PartialEq)]
enum Source {
    Open,
    BeforeLastEdit,
    Kept,
    Saved(String),
}

pub struct CompareTab {
    sources: [Source; 2],
    kept: Option<Encounter>,
    reports: Inquiry<([Encounter; 2], Settings), [Report; 2]>,
}

impl Default for CompareTab {
    fn default() -> Self {
        Self { sources: [Source::BeforeLastEdit, Source::Open], kept: None, reports: Inquiry::default() }
    }
}

impl CompareTab {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject) {
        ui.set_max_width(ui.available_width().min(WIDEST));
        // A source that has nothing in it gives way to the open encounter.
        let sources = self.sources.clone().map(|it| if self.find(&it, subject).is_some() { it } else { Source::Open });
        let versions = sources.each_ref().map(|it| self.find(it, subject).unwrap_or_default());
        self.reports.follow(ui.ctx(), (versions.clone(), subject.settings), || {
            |(versions, settings): ([Encounter; 2], _), watcher| compare(versions.each_ref(), settings, watcher)
        });
        let summary = |ui: &mut Ui| {
            if versions[0].plays_like(&versions[1]) {
                widgets::clipped(ui, "These are the same. Keep this version, edit the fight, and come back.");
            } else if let Some(reports) = self.reports.answer() {
                ui.add(Label::new(advice::difference(reports)).wrap());
            }
        };
        let keep = |ui: &mut Ui| button(ui, icons::PUSH_PIN, "Keep the open version").clicked();
        if widgets::split(ui, theme::CONTROL_HEIGHT, summary, keep).1 {
            (self.kept, self.sources) = (Some(subject.history.get().clone()), [Source::Kept, Source::Open]);
        }
        widgets::columns(ui, &[1.0, 1.0], |ui, side| {
            section(ui, TITLES[side], |ui| {
                self.picker(ui, side, sources[side].clone(), subject);
                if let Some(reports) = self.reports.answer() {
                    let before = if side == 0 { Vec::new() } else { key_figures(&versions[0], &reports[0]) };
                    findings(ui, &versions[side], &reports[side], &before);
                }
            });
        });
        self.reports.status(ui, "Playing", "A creature that is in both gets the same dice in each.");
    }

    fn find(&self, source: &Source, subject: Subject) -> Option<Encounter> {
        let mut encounter = match source {
            Source::Open => subject.history.get(),
            Source::BeforeLastEdit => subject.history.previous()?,
            Source::Kept => self.kept.as_ref()?,
            Source::Saved(name) => subject.library.encounters.get(name)?,
        }
        .clone();
        subject.library.refresh(&mut encounter);
        Some(encounter)
    }

    fn picker(&mut self, ui: &mut Ui, side: usize, mut source: Source, subject: Subject) {
        let unsaved = [Source::Open, Source::BeforeLastEdit, Source::Kept]
            .into_iter()
            .filter(|it| self.find(it, subject).is_some());
        let saved = subject.library.encounters.iter().map(|it| Source::Saved(it.name.clone()));
        let is_picked = fields::choice(ui, TITLES[side], &mut source, unsaved.chain(saved), |source| match source {
            Source::Open => "The open encounter".to_owned(),
            Source::BeforeLastEdit => "Before the last edit".to_owned(),
            Source::Kept => "The version you kept".to_owned(),
            Source::Saved(name) => format!("Saved: {name}"),
        });
        if is_picked {
            self.sources[side] = source;
        }
    }
}

type Figure = (&'static str, String);

fn key_figures(encounter: &Encounter, report: &Report) -> Vec<Figure> {
    Findings { encounter, report, review: &Review::default() }.key_figures()
}

/// Marks the figures that are not as `before`.
fn findings(ui: &mut Ui, encounter: &Encounter, report: &Report, before: &[Figure]) {
    let colour = palette(ui).difficulty(report.difficulty.level);
    ui.label(RichText::new(verdict::headline(report)).font(theme::display(22.0)).color(colour))
        .tip(glossary::DIFFICULTY);
    for (label, figure) in key_figures(encounter, report) {
        let has_changed = before.iter().any(|(known, was)| *known == label && *was != figure);
        let figure = if has_changed {
            theme::strong(format!("→ {figure}")).color(palette(ui).accent)
        } else {
            theme::strong(figure)
        };
        let row = ui.scope(|ui| widgets::split(ui, 18.0, |ui| widgets::clipped(ui, label), |ui| ui.label(figure)));
        widgets::explain(row.response, glossary::meaning(label));
    }
    ui.separator();
    for hero in report.team(Side::Heroes) {
        figure_row(ui, &format!("{} drops", hero.name), &figures::percent(hero.down_rate)).tip(glossary::HERO_DROPS);
    }
    ui.separator();
    ui.add(Label::new(advice::monsters(encounter)).wrap());
}
