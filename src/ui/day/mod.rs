//! The Day screen: fights in a row, and what they leave of the party.

mod balance;
mod outlook;
mod schedule;

use eframe::egui::{Ui, vec2};

use super::command::{CampaignCommand, Command, Commands, DayEdit, Topic};
use super::history::History;
use super::inquiry::Inquiry;
use super::theme::{self, icons, palette};
use super::widgets::{self, button, fields, menu, menu_item};
use crate::advice::{Watcher, play_day};
use crate::campaign::Campaigns;
use crate::core::model::Encounter;
use crate::core::sim::{Day, DayReport, Settings};
use crate::error::Result;
use crate::library::Library;
use crate::text::counted;

/// Enough to put a rate within a point.
const MOST_DAYS: u64 = 10_000;

pub struct DayScreen {
    pub history: History<Day>,
    /// The day before and after each balancing, so that undoing one can be told from any other undo.
    balancings: Vec<[Day; 2]>,
    report: Inquiry<(Day, Settings), DayReport>,
    balancer: balance::DayBalancer,
}

impl DayScreen {
    pub fn new(day: Day) -> Self {
        Self {
            history: History::new(day),
            balancings: Vec::new(),
            report: Inquiry::default(),
            balancer: balance::DayBalancer::default(),
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        open: &Encounter,
        (library, campaigns): (&Library, &Campaigns),
        settings: Settings,
        commands: &mut Commands,
    ) {
        let day = self.history.get();
        widgets::page(ui, |ui| {
            let mut name = day.name.clone();
            let title = |ui: &mut Ui| fields::title(ui, ("Day name", "Name this day"), &mut name);
            widgets::split(ui, theme::CONTROL_HEIGHT, title, |ui| {
                let opener = widgets::primary(ui, "Add a fight", 0.0);
                menu(&opener, |ui| add_menu(ui, open, (library, campaigns), commands));
                menu(&button(ui, icons::SUN_HORIZON, "Days"), |ui| days_menu(ui, &campaigns.current().days, commands));
                if !day.stages.is_empty() && button(ui, icons::TRASH, "Clear").clicked() {
                    commands.push(DayEdit::Set(Day::default()).into());
                }
                if !day.stages.is_empty() && button(ui, icons::PRINTER, "Print").clicked() {
                    commands.push(Command::Print);
                }
                widgets::undo_redo(ui, self.history.can_undo(), self.history.can_redo(), commands);
            });
            commands.extend((name != day.name).then(|| DayEdit::Rename(name).into()));
            if day.stages.is_empty() {
                let advice = "Add fights in the order that the party meets them.\nWounds, spent slots and deaths carry over from each to the next.";
                return widgets::empty_state(ui, icons::SUN_HORIZON, advice);
            }
            let settings = Settings { fights: settings.fights.min(MOST_DAYS), ..settings };
            self.report.follow(ui.ctx(), (Day::of(day.stages.clone()), settings), || play);
            widgets::scrolling(ui, "day", |ui| {
                ui.spacing_mut().item_spacing = vec2(theme::WIDE_GAP, theme::WIDE_GAP);
                widgets::columns(ui, &[1.0, 2.2], |ui, column| {
                    if column == 0 {
                        return schedule::show(ui, day, open, commands);
                    }
                    self.report.status(ui, "Playing", &format!("{} played.", counted(settings.fights, "day")));
                    if let Some(report) = self.report.answer() {
                        widgets::card(ui, palette(ui).panel, |ui| {
                            outlook::headline(ui, report);
                            self.balancer.show(ui, day, settings, commands);
                        });
                        outlook::charts(ui, report);
                    }
                });
            });
        });
    }

    /// Brings the day's creatures up to date with the library.
    pub fn refresh(&mut self, library: &Library) {
        self.rewrite(|encounter| library.refresh(encounter));
    }

    /// Changes every version of every fight alike, so that there is nothing to undo.
    pub fn rewrite(&mut self, change: impl Fn(&mut Encounter)) {
        let change = |day: &mut Day| day.stages.iter_mut().for_each(|stage| change(&mut stage.encounter));
        self.history.rewrite(change);
        self.balancings.iter_mut().flatten().for_each(change);
    }

    pub fn note_balancing(&mut self, before: Day) {
        self.balancings.push([before, self.history.get().clone()]);
    }

    /// Whether a balancing, or its undoing, leads from `before` to the day as it is.
    pub fn is_a_balancing_from(&self, before: &Day) -> bool {
        let now = self.history.get();
        self.balancings.iter().any(|[one, other]| [(one, other), (other, one)].contains(&(before, now)))
    }
}

fn play((day, settings): (Day, Settings), watcher: &dyn Watcher<DayReport>) -> Result<DayReport> {
    play_day(&day, settings, watcher, |so_far| {
        watcher.see(so_far, so_far.days as f32 / settings.fights as f32);
        false
    })
}

fn add_menu(ui: &mut Ui, open: &Encounter, (library, campaigns): (&Library, &Campaigns), commands: &mut Commands) {
    ui.set_min_width(260.0);
    if menu_item(ui, icons::SWORD, "The open encounter") {
        commands.push(DayEdit::Add(open.clone()).into());
    }
    if menu_item(ui, icons::MAGIC_WAND, "Build me a fight…") {
        commands.push(Command::Advise(Topic::Build));
    }
    for (index, saved) in campaigns.encounters(library).into_iter().enumerate() {
        if index == 0 {
            ui.separator();
        }
        if menu_item(ui, "", &saved.name) {
            commands.push(DayEdit::Add(campaigns.current().prepare(saved, open, library)).into());
        }
    }
}

fn days_menu(ui: &mut Ui, others: &[Day], commands: &mut Commands) {
    ui.set_min_width(260.0);
    if menu_item(ui, icons::PLUS, "New day") {
        commands.push(CampaignCommand::NewDay.into());
    }
    for (index, day) in others.iter().enumerate() {
        if menu_item(ui, "", &crate::text::day::name(day)) {
            commands.push(CampaignCommand::OpenDay(index).into());
        }
    }
}
