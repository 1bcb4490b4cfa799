//! Build me a fight.

use std::sync::Arc;

use eframe::egui::Ui;

use super::suggestions::Cards;
use super::{Subject, aim};
use crate::advice::{Aim, Shape, Suggestion, Wish, build, monsters_of};
use crate::core::model::{Creature, CreatureType, Edition, Encounter, Word};
use crate::core::sim::Settings;
use crate::library::{Library, rank};
use crate::text::{advice, capitalised};
use crate::ui::command::{Command, Commands, DayEdit};
use crate::ui::inquiry::Inquiry;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button, chip, fields, section};

const MATCHES_SHOWN: usize = 6;

#[derive(Default)]
pub struct BuildTab {
    wish: Wish,
    query: String,
    matches: Vec<Arc<Creature>>,
    /// How often other ideas have been asked for.
    shuffles: u64,
    search: Inquiry<(Encounter, Wish, Aim, Settings), Vec<Suggestion>>,
}

impl BuildTab {
    pub fn show(&mut self, ui: &mut Ui, subject: Subject, aim: &mut Aim, commands: &mut Commands) {
        let party = subject.history.get().rested_party();
        widgets::columns(ui, &[1.0, 2.4], |ui, column| {
            if column == 0 {
                aim::picker(ui, aim);
                section(ui, "Your wish", |ui| self.wish_form(ui, subject.library, party.rules.edition));
                section(ui, "For this party", |ui| _ = ui.label(advice::roll_call(party.groups.iter())));
            } else {
                self.proposals(ui, subject, (&party, *aim), commands);
            }
        });
    }

    pub fn forget_proposals(&mut self) {
        self.search = Inquiry::default();
    }

    fn wish_form(&mut self, ui: &mut Ui, library: &Library, edition: Edition) {
        let Wish { kind, habitat, shape, with } = &mut self.wish;
        fields::labelled(ui, "Creature type", |ui| {
            fields::choice(ui, "Creature type", kind, fields::or_none(), |it| {
                capitalised(it.map_or("any type", CreatureType::name))
            })
        });
        fields::labelled(ui, "Habitat", |ui| {
            fields::choice(ui, "Habitat", habitat, fields::or_none(), |it| {
                capitalised(it.map_or("anywhere", Word::name))
            })
        });
        fields::labelled(ui, "Shape", |ui| {
            fields::choice(ui, "Shape", shape, fields::or_none::<Shape>(), |it| {
                it.map_or("Some of each", advice::shape).to_owned()
            })
        });
        fields::labelled(ui, "Must appear", |ui| {
            if let Some(monster) = with {
                let name = format!("Do without {}", monster.name);
                if chip(ui, &format!("{} {}", icons::X, monster.name), true).accessible_name(name).clicked() {
                    *with = None;
                }
                return;
            }
            let field = fields::search(ui, "Find a monster", &mut self.query);
            if field.changed() {
                self.matches = rank(&self.query, monsters_of(library, edition), |monster| monster.name.clone());
                self.matches.truncate(if self.query.trim().is_empty() { 0 } else { MATCHES_SHOWN });
            }
            *with = self.matches.first().filter(|_| fields::entered(ui, &field)).cloned();
            widgets::chip_row(ui, |ui| {
                for monster in self.matches.iter().filter(|monster| chip(ui, &monster.name, false).clicked()) {
                    *with = Some(Arc::clone(monster));
                }
            });
            if with.is_some() {
                (self.query, self.matches) = (String::new(), Vec::new());
            } else if self.matches.is_empty() && !self.query.trim().is_empty() {
                ui.label(theme::small("No monster has such a name."));
            }
        });
        if button(ui, icons::SHUFFLE, "Other ideas").clicked() {
            self.shuffles += 1;
        }
    }

    fn proposals(&mut self, ui: &mut Ui, subject: Subject, (party, aim): (&Encounter, Aim), commands: &mut Commands) {
        let settings = Settings { seed: subject.settings.seed.wrapping_add(self.shuffles), ..subject.settings };
        self.search.follow(ui.ctx(), (party.clone(), self.wish.clone(), aim, settings), || {
            let monsters = monsters_of(subject.library, party.rules.edition);
            move |(party, wish, aim, settings), watcher| build(&party, &monsters, (&wish, aim), settings, watcher)
        });
        Cards { aim, lines: advice::proposal, buttons_width: 226.0 }.show(
            ui,
            &mut self.search,
            |ui, proposal, number| {
                let encounter = &proposal.encounter;
                let open = if number == 1 { widgets::primary(ui, "Open", 64.0) } else { button(ui, "", "Open") };
                if open.accessible_name(format!("Open proposal {number}")).clicked() {
                    commands.push(Command::Adopt(encounter.clone(), format!("Opened {}.", encounter.name)));
                }
                if button(ui, icons::PLUS, "Add to the day")
                    .accessible_name(format!("Add proposal {number} to the day"))
                    .clicked()
                {
                    commands.push(DayEdit::Add(encounter.clone()).into());
                }
            },
        );
    }
}
