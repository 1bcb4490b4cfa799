//! The Advice screen: what to change, what to field, and what the verdict hangs on.

mod aim;
mod balance;
mod build;
mod compare;
mod suggestions;
mod what_if;

use eframe::egui::{Ui, vec2};

use super::command::{Command, Commands, Screen, Topic};
use super::history::History;
use super::judge::Judge;
use super::theme::{self, icons};
use super::widgets;
use crate::advice::Aim;
use crate::core::model::{Encounter, Side, Word};
use crate::core::sim::Settings;
use crate::library::Library;

/// What the advice is about.
#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub history: &'a History<Encounter>,
    pub judge: &'a Judge,
    pub library: &'a Library,
    pub settings: Settings,
}

#[derive(Default)]
pub struct AdviceScreen {
    pub topic: Topic,
    aim: Aim,
    balance: balance::BalanceTab,
    build: build::BuildTab,
    what_if: what_if::WhatIfTab,
    compare: compare::CompareTab,
}

impl AdviceScreen {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, commands: &mut Commands) {
        let (history, encounter) = (subject.history, subject.history.get());
        widgets::page(ui, |ui| {
            let title =
                if self.topic == Topic::Build || encounter.name.is_empty() { "Advice" } else { &encounter.name };
            widgets::header(ui, title, |ui| widgets::undo_redo(ui, history.can_undo(), history.can_redo(), commands));
            widgets::tabs(ui, &mut self.topic, Topic::ALL.iter().map(|&topic| (topic, topic.name())));
            widgets::scrolling(ui, self.topic.name(), |ui| {
                ui.spacing_mut().item_spacing = vec2(theme::WIDE_GAP, theme::WIDE_GAP);
                match self.topic {
                    Topic::Compare => self.compare.show(ui, subject),
                    _ if encounter.party().next().is_none() => {
                        let advice = "Advice starts from a party. Add heroes on the Encounter screen.";
                        lacking(ui, advice, ("Go to the encounter", Command::Show(Screen::Encounter)), commands);
                    }
                    Topic::Build => self.build.show(ui, subject, &mut self.aim, commands),
                    _ if encounter.side(Side::Monsters).next().is_none() => {
                        let advice = "This fight has no monsters yet. Add some on the Encounter screen, or have Augury pick them.";
                        lacking(ui, advice, ("Pick monsters for me", Command::Advise(Topic::Build)), commands);
                    }
                    Topic::Balance => self.balance.show(ui, subject, &mut self.aim, commands),
                    Topic::WhatIf => self.what_if.show(ui, subject),
                }
            });
        });
    }

    /// Suggestions draw on the library's monsters, so they are looked for again.
    pub fn library_changed(&mut self) {
        self.balance = balance::BalanceTab::default();
        self.build.forget_proposals();
    }
}

fn lacking(ui: &mut Ui, advice: &str, (label, command): (&str, Command), commands: &mut Commands) {
    widgets::empty_state(ui, icons::SCALES, advice);
    if ui.vertical_centered(|ui| widgets::primary(ui, label, 0.0)).inner.clicked() {
        commands.push(command);
    }
}
