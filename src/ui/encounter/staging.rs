//! How one group comes to the fight, and when it leaves.

use eframe::egui::Ui;

use crate::advice::lair_actions;
use crate::core::model::{Ability, Cover, Group, Occupation, Panic, Section, Set, Side, Staging, Variables, Word};
use crate::library::catalog_of;
use crate::text::{Describer, Person, capitalised};
use crate::ui::command::{Commands, Edit};
use crate::ui::theme;
use crate::ui::widgets::{self, Tip, chip, fields};

const LATEST_OFFERED: u8 = 10;
const WOUNDS: [u8; 6] = [0, 10, 25, 50, 75, 90];
const SPENT: [u8; 5] = [0, 25, 50, 75, 100];

pub fn form(ui: &mut Ui, index: usize, group: &Group, commands: &mut Commands) {
    let mut staging = group.staging.clone();
    entrance(ui, &mut staging);
    if group.is_party() && widgets::button(ui, "", "Give the whole party these wounds and spent resources").clicked() {
        commands.push(Edit::WearParty { wounds: staging.wounds, spent: staging.spent }.into());
    }
    position(ui, &mut staging);
    if group.side == Side::Heroes {
        ui.checkbox(
            &mut staging.ally,
            "An ally, who fights beside the party and does not count among the heroes' deaths",
        );
    }
    if !group.is_party() {
        morale(ui, &mut staging);
    }
    if group.side == Side::Monsters {
        lair(ui, group, &mut staging);
    }
    if staging != group.staging {
        commands.push(Edit::Stage(index, staging).into());
    }
}

fn position(ui: &mut Ui, staging: &mut Staging) {
    widgets::columns(ui, &[1.0; 2], |ui, column| {
        match column {
            0 => fields::labelled(ui, "Cover, until advancing", |ui| {
                let show = |cover: &Option<Cover>| capitalised(cover.map_or("none", Word::name));
                fields::choice(ui, "Cover", &mut staging.cover, fields::or_none(), show)
            }),
            _ => fields::labelled(ui, "Role", |ui| {
                let show = |it: &Option<Occupation>| capitalised(it.map_or("free to fight", Word::name));
                fields::choice(ui, "Role", &mut staging.occupation, fields::or_none(), show)
            }),
        };
    });
}

fn entrance(ui: &mut Ui, staging: &mut Staging) {
    let gone = |percent: &u8| if *percent == 0 { "None".to_owned() } else { format!("{percent}%") };
    let names = ["Arrives", "Hit points lost", "Slots and uses spent"];
    widgets::columns(ui, &[1.0; 3], |ui, column| {
        let name = names[column];
        fields::labelled(ui, name, |ui| match column {
            0 => {
                let rounds = std::iter::once(None).chain((2..=LATEST_OFFERED).map(Some));
                fields::choice(ui, name, &mut staging.arrives, rounds, |round| {
                    round.map_or("At the start".to_owned(), |round| format!("In round {round}"))
                })
            }
            1 => fields::choice(ui, name, &mut staging.wounds, WOUNDS, gone),
            _ => fields::choice(ui, name, &mut staging.spent, SPENT, gone),
        });
    });
}

fn morale(ui: &mut Ui, staging: &mut Staging) {
    fields::labelled(ui, "Flees when (bloodied is at half hit points, leaderless is with no leader standing)", |ui| {
        fields::set(ui, "Flees when", &mut staging.flees, Set::<Panic>::all())
    });
    ui.checkbox(&mut staging.leads, "Leads the side")
        .tip("Where nobody is marked as a leader, the highest in challenge lead.");
}

fn lair(ui: &mut Ui, group: &Group, staging: &mut Staging) {
    let has_actions = group.creature.abilities.iter().any(|ability| ability.section() == Section::LairActions);
    if has_actions || group.creature.lair_uses > 0 {
        ui.checkbox(&mut staging.away_from_lair, "It is away from its own lair");
    }
    fields::labelled(ui, "Lair actions: one is taken each round, on a count of 20", |ui| {
        let others = staging.lair.iter().filter(|own| lair_actions().iter().all(|ready| ready.name != own.name));
        let offered: Vec<_> = lair_actions().iter().chain(others).cloned().collect();
        let variables = Variables::of(&group.creature, catalog_of(&group.creature));
        let words = |action: &Ability| {
            variables.as_ref().map(|it| Describer::new(it, Person::It).text(action)).unwrap_or_default()
        };
        widgets::chip_row(ui, |ui| {
            for action in offered {
                let held = staging.lair.iter().position(|own| own.name == action.name);
                if chip(ui, &action.name, held.is_some()).tip_ui(|ui| _ = ui.label(words(&action))).clicked() {
                    match held {
                        Some(index) => drop(staging.lair.remove(index)),
                        None => staging.lair.push(action),
                    }
                }
            }
        });
        for action in &staging.lair {
            ui.label(theme::small(format!("{}. {}", action.name, words(action))));
        }
    });
}
