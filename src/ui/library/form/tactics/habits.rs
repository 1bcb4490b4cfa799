//! How a creature's player likes to play it.

use eframe::egui::Ui;

use super::repertoire::{self, Usable, is_never_used, is_same};
use crate::core::model::{Creature, Preference, Word};
use crate::ui::library::form::row;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, Tip, chip};

pub fn show(ui: &mut Ui, creature: &mut Creature) {
    let mut usable = repertoire::of(creature);
    usable.retain(|it| !is_never_used(creature, &it.name));
    row(ui, &["Prefers", "Slots and uses"], |ui, index, name| match index {
        0 => preference(ui, name, &mut creature.habits.prefers),
        _ => _ = fields::word(ui, name, &mut creature.habits.spending),
    });
    labelled(ui, "Opens with", |ui| opener(ui, &mut creature.habits.opens_with, &usable));
    labelled(ui, "Never uses", |ui| never(ui, creature, &usable));
}

fn preference(ui: &mut Ui, name: &str, prefers: &mut Option<Preference>) {
    let show = |prefers: &Option<Preference>| match prefers {
        None => "Whatever works",
        Some(Preference::Melee) => "Melee",
        Some(Preference::Range) => "Range",
    };
    let options = [None, Some(Preference::Melee), Some(Preference::Range)];
    fields::choice(ui, name, prefers, options, |it| show(it).to_owned());
}

fn opener(ui: &mut Ui, opens_with: &mut Option<String>, usable: &[Usable]) {
    let openers = || usable.iter().filter(|it| it.can_open).map(|it| &it.name);
    let options = std::iter::once(None).chain(openers().cloned().map(Some));
    ui.add_enabled_ui(opens_with.is_some() || openers().next().is_some(), |ui| {
        fields::choice(ui, "Opens with", opens_with, options, |it| {
            it.clone().unwrap_or_else(|| "Whatever is best".to_owned())
        });
    });
    match opens_with {
        Some(name) if !openers().any(|opener| is_same(opener, name)) => {
            widgets::problem(ui, &format!("{name} can no longer be used to open a fight."));
        }
        _ => _ = ui.label(theme::small("This is used in the first turn, if that does any good.")),
    }
}

fn never(ui: &mut Ui, creature: &mut Creature, usable: &[Usable]) {
    widgets::chip_row(ui, |ui| {
        // It comes first, so that it stays where it is as the list grows.
        let add = ui.add_enabled_ui(!usable.is_empty(), |ui| chip(ui, &format!("{} Add", icons::PLUS), false)).inner;
        widgets::menu(&add.accessible_name("Never use something"), |ui| {
            for alike in usable.chunk_by(|one, other| one.kind == other.kind) {
                ui.label(theme::caption(alike[0].kind.name()));
                for it in alike.iter().filter(|it| widgets::menu_item(ui, "", &it.name)) {
                    repertoire::forbid(creature, &it.name);
                }
            }
        });
        for name in repertoire::never_used(creature) {
            let allow = chip(ui, &format!("{name} {}", icons::X), true).accessible_name(format!("Use {name} again"));
            if allow.tip("Click to allow this again.").clicked() {
                repertoire::allow(creature, &name);
            }
        }
    });
}
