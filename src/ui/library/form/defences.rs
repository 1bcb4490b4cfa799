//! Resistances and immunities.

use eframe::egui::Ui;

use super::{lists, section};
use crate::core::model::{Creature, DamageType, Defences, Metal, Set};
use crate::ui::widgets::chip;
use crate::ui::widgets::fields::{self, labelled};

pub fn show(ui: &mut Ui, creature: &mut Creature) {
    let defences = &mut creature.defences;
    section(ui, "Damage", |ui| {
        for (name, set) in against_damage(defences) {
            labelled(ui, name, |ui| fields::set(ui, name, set, Set::all()));
        }
    });
    section(ui, "Only against nonmagical attacks", |ui| {
        let physical = Set::of([DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing]);
        for (label, set) in
            [("Resists", &mut defences.resist_nonmagical), ("Immune to", &mut defences.immune_nonmagical)]
        {
            labelled(ui, label, |ui| fields::set(ui, &format!("{label} nonmagical"), set, physical | *set));
        }
        let metals = [None, Some(Metal::Silvered), Some(Metal::Adamantine), Some(Metal::Either)];
        let show =
            |metal: &Option<Metal>| metal.map_or("Only magic".to_owned(), |metal| format!("Magic and {metal} weapons"));
        labelled(ui, "What gets through", |ui| {
            fields::choice(ui, "What gets through", &mut defences.bypassed_by, metals, show)
        });
    });
    section(ui, "Immune to conditions", |ui| fields::set(ui, "Cannot be", &mut defences.conditions, Set::all()));
}

fn against_damage(defences: &mut Defences) -> [(&'static str, &mut Set<DamageType>); 3] {
    [
        ("Resists", &mut defences.resist),
        ("Immune to", &mut defences.immune),
        ("Vulnerable to", &mut defences.vulnerable),
    ]
}

/// Those that a boss's phase can change, in less room.
pub fn in_a_phase(ui: &mut Ui, defences: &mut Defences) {
    for (name, set) in against_damage(defences) {
        labelled(ui, name, |ui| lists::members(ui, name, set));
    }
    labelled(ui, "Cannot be", |ui| lists::members(ui, "Cannot be", &mut defences.conditions));
    let is_warded = !(defences.resist_nonmagical | defences.immune_nonmagical).is_empty();
    if is_warded && chip(ui, "Lose the defence against nonmagical attacks", false).clicked() {
        (defences.resist_nonmagical, defences.immune_nonmagical) = (Set::EMPTY, Set::EMPTY);
    }
}
