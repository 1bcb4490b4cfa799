//! The Report screen: why the verdict is what it is.

mod example;
mod log;
mod overview;
mod reasons;
mod watch;
mod who;

use eframe::egui::{Ui, vec2};

use super::command::{Command, Commands, Request, Screen};
use super::judge::{Judge, Verdict};
use super::theme::{self, icons};
use super::widgets::{self, Tip, button, fields, menu, menu_item, section};
use crate::core::model::{Players, limits};
use crate::core::sim::Settings;
use example::{EXAMPLES, TYPICAL};
use watch::Watch;

#[derive(Default)]
pub struct ReportScreen {
    watched: Option<Watch>,
}

impl ReportScreen {
    pub fn watch_a_fight(&mut self, judge: &Judge) {
        self.watched = judge.verdict().and_then(|verdict| Watch::of(TYPICAL, verdict));
    }

    pub fn stop_watching(&mut self) {
        self.watched = None;
    }

    pub fn show(&mut self, ui: &mut Ui, judge: &Judge, players: Players, settings: Settings, commands: &mut Commands) {
        self.watched = self.watched.take().and_then(|watched| watched.refreshed(judge.verdict()?));
        if let Some((watched, verdict)) = self.watched.as_mut().zip(judge.verdict()) {
            if !watched.show(ui, verdict, commands) {
                commands.push(Command::Show(Screen::Report));
            }
            return;
        }
        widgets::page(ui, |ui| {
            let Some(verdict) = judge.verdict() else {
                widgets::header(ui, "Report", |_| {});
                return widgets::empty_state(
                    ui,
                    icons::CHART_BAR,
                    "Put heroes and monsters on the Encounter screen, and their report appears here.",
                );
            };
            header(ui, verdict, settings, commands);
            super::encounter::progress(ui, judge, commands);
            widgets::scrolling(ui, "report", |ui| {
                ui.spacing_mut().item_spacing = vec2(theme::WIDE_GAP, theme::WIDE_GAP);
                overview::tiles(ui, verdict);
                reasons::show(ui, judge, verdict, players, commands);
                overview::charts(ui, verdict);
                widgets::columns(ui, &[2.1, 1.0], |ui, column| {
                    if column == 0 {
                        section(ui, "Who did what, per fight", |ui| who::performance(ui, verdict));
                        who::caveats(ui, verdict);
                    } else {
                        section(ui, "Watch a fight", |ui| ui.horizontal_wrapped(|ui| self.examples(ui, verdict)).inner);
                        who::spending(ui, verdict);
                    }
                });
            });
        });
    }

    fn examples(&mut self, ui: &mut Ui, verdict: &Verdict) {
        for example in EXAMPLES {
            let button = widgets::button_if(ui, (example.index)(&verdict.report).is_some(), "", example.label);
            if button.tip_if_disabled("No fight ended that way.").clicked() {
                self.watched = Watch::of(example, verdict);
                ui.ctx().request_repaint();
            }
        }
    }
}

fn header(ui: &mut Ui, verdict: &Verdict, settings: Settings, commands: &mut Commands) {
    let (findings, name) = (verdict.findings(), &verdict.encounter.name);
    widgets::header(ui, name, |ui| {
        if widgets::primary(ui, "Run again", 0.0).tip("With fresh dice").clicked() {
            commands.push(Command::Run(Settings { seed: rand::random_range(1..100_000), ..settings }));
        }
        menu(&button(ui, icons::EXPORT, "Export"), |ui| {
            if menu_item(ui, icons::FILE_CSV, "As CSV…") {
                commands.push(Request::export("Export as CSV", name, "csv", findings.csv()));
            }
            if menu_item(ui, icons::BRACKETS_CURLY, "As JSON…") {
                commands.push(Request::export("Export as JSON", &format!("{name} report"), "json", findings.json()));
            }
        });
        if button(ui, icons::COPY, "Copy summary").tip("As Markdown").clicked() {
            commands.push(Command::Copy(findings.markdown()));
        }
        let method = format!("{} · seed {}", crate::text::counted(verdict.report.fights, "fight"), verdict.report.seed);
        menu(&button(ui, icons::SLIDERS_HORIZONTAL, &method).accessible_name("Fights and seed"), |ui| {
            ui.set_width(220.0);
            ui.spacing_mut().item_spacing.y = theme::GAP;
            let mut edited = settings;
            fields::labelled(ui, "Fights", |ui| fields::whole(ui, "Fights", &mut edited.fights, limits::FIGHTS));
            fields::labelled(ui, "Seed", |ui| fields::whole(ui, "Seed", &mut edited.seed, 0..=u64::MAX));
            ui.label(theme::small("The same seed gives the same report."));
            if edited != settings {
                commands.push(Command::Run(edited));
            }
        });
    });
}
