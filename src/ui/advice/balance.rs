//! Balance this fight.

use eframe::egui::Ui;

use super::suggestions::{Cards, odds_line};
use super::{Subject, aim};
use crate::advice::{Aim, Suggestion, balance, monsters_of};
use crate::core::model::{Encounter, Side};
use crate::core::sim::Settings;
use crate::text::advice;
use crate::ui::command::{Command, Commands, Edit};
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button, chip, section};

const APPLY_WIDTH: f32 = 76.0;

#[derive(Default)]
pub struct BalanceTab {
    search: Inquiry<(Encounter, Aim, Settings), Vec<Suggestion>>,
}

impl BalanceTab {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, aim: &mut Aim, commands: &mut Commands) {
        widgets::columns(ui, &[1.0, 2.4], |ui, column| {
            if column == 0 {
                aim::picker(ui, aim);
                as_it_stands(ui, subject, commands);
            } else {
                self.suggestions(ui, subject, *aim, commands);
            }
        });
    }

    fn suggestions(&mut self, ui: &mut Ui, subject: Subject, aim: Aim, commands: &mut Commands) {
        self.search.follow(ui.ctx(), (subject.history.get().clone(), aim, subject.settings), || {
            let monsters = monsters_of(subject.library, subject.history.get().rules.edition);
            move |(encounter, aim, settings), watcher| balance(&encounter, &monsters, aim, settings, watcher)
        });
        let cards = Cards { aim, lines: advice::changes, buttons_width: APPLY_WIDTH + theme::WIDE_GAP };
        cards.show(ui, &mut self.search, |ui, suggestion, number| {
            if suggestion.changes.is_empty() {
                return;
            }
            let apply = if number == 1 {
                widgets::primary(ui, "Apply", APPLY_WIDTH)
            } else {
                button(ui, icons::CHECK, "Apply")
            };
            if apply.accessible_name(format!("Apply suggestion {number}")).clicked() {
                commands
                    .push(Command::Adopt(suggestion.encounter.clone(), advice::changes(suggestion).join(". ") + "."));
            }
        });
    }
}

fn as_it_stands(ui: &mut Ui, subject: Subject, commands: &mut Commands) {
    let encounter = subject.history.get();
    section(ui, "The fight now", |ui| {
        ui.label(format!(
            "{} against {}",
            advice::roll_call(encounter.side(Side::Heroes)),
            advice::monsters(encounter)
        ));
        if let Some(verdict) = subject.judge.verdict() {
            odds_line(ui, &verdict.report, None);
        }
    });
    section(ui, "Leave alone", |ui| {
        widgets::chip_row(ui, |ui| {
            for (index, group) in encounter.groups.iter().enumerate().filter(|(_, it)| it.side == Side::Monsters) {
                let name = &group.creature.name;
                let label = if group.pinned { format!("{} {name}", icons::PUSH_PIN) } else { name.clone() };
                if chip(ui, &label, group.pinned).accessible_name(format!("Pin {name}")).clicked() {
                    commands.push(Edit::Pin(index, !group.pinned).into());
                }
            }
        });
        ui.label(theme::small("Pin a monster, and it keeps its number and statistics."));
    });
}
