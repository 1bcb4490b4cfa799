//! How a boss changes in the course of a fight.

use eframe::egui::{Label, Ui};

use super::kit::{Kit, actions_among};
use super::{abilities, defences, lists, optional, row, section};
use crate::core::model::{Ability, BossPhase, Catalog, Creature, Defences, Flaw, PhaseStart, Variables, limits};
use crate::library::catalog_of;
use crate::text::capitalised;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button, chip, fields};

/// What a boss has as a phase is about to begin.
struct Earlier {
    defences: Defences,
    abilities: Vec<Ability>,
}

pub fn show(ui: &mut Ui, boss: &mut Creature, offer: Catalog, flaw: Option<&Flaw>) {
    let variables = Variables::of(boss, catalog_of(boss)).unwrap_or_default();
    let mut earlier = Earlier { defences: boss.defences, abilities: boss.abilities.clone() };
    let mut number = 1;
    lists::each(ui, "phases", &mut boss.phases, |ui, phase| {
        number += 1;
        let is_kept = section(ui, &format!("Phase {number}"), |ui| changes(ui, phase, number, &earlier, flaw));
        earlier.defences = phase.defences.unwrap_or(earlier.defences);
        earlier.abilities.retain(|it| !phase.drops.contains(&it.name));
        let replaceable = earlier.abilities.clone();
        earlier.abilities.retain(|it| phase.abilities.iter().all(|new| new.name != it.name));
        earlier.abilities.extend(phase.abilities.iter().cloned());
        let actions = actions_among(&earlier.abilities);
        gains(
            ui,
            phase,
            replaceable,
            Kit { variables: &variables, user: crate::text::Person::It, actions: &actions, offer, growth: None },
            flaw,
        );
        ui.separator();
        is_kept
    });
    if boss.phases.len() < limits::PHASES {
        section(ui, "Add a phase", |ui| add(ui, &mut boss.phases));
    }
}

/// Whether [`show`] puts the flaw beside what it is about.
pub fn shows(boss: &Creature, flaw: &Flaw) -> bool {
    boss.phases
        .iter()
        .any(|phase| cause_in(phase, flaw).is_some() || phase.abilities.iter().any(|it| it.name == flaw.field))
}

fn cause_in<'a>(phase: &BossPhase, flaw: &'a Flaw) -> Option<&'a str> {
    flaw.field.starts_with(&format!("{}: ", phase.name)).then_some(&flaw.cause)
}

fn add(ui: &mut Ui, phases: &mut Vec<BossPhase>) {
    let advice = "A boss can change as it is worn down, or rise again when it falls. \
        What a phase leaves alone stays as it was.";
    ui.add(Label::new(theme::small(advice)).wrap());
    ui.horizontal_wrapped(|ui| {
        for (label, name, starts) in
            [("At half hit points", "Enraged", PhaseStart::Half), ("At 0 hit points", "Risen", PhaseStart::Zero)]
        {
            if button(ui, icons::PLUS, label).accessible_name(format!("Add a phase {}", label.to_lowercase())).clicked()
            {
                phases.push(BossPhase { name: name.to_owned(), starts, ..BossPhase::default() });
            }
        }
    });
}

/// Returns whether the phase is kept.
fn changes(ui: &mut Ui, phase: &mut BossPhase, number: usize, earlier: &Earlier, flaw: Option<&Flaw>) -> bool {
    let is_kept = lists::removable(ui, &format!("phase {number}"), |ui| {
        row(ui, &["Phase name", "Starts"], |ui, index, name| match index {
            0 => _ = fields::parsed(ui, name, &mut phase.name, String::clone, |text| Ok(text.to_owned())),
            _ => _ = fields::word(ui, name, &mut phase.starts),
        });
    });
    row(ui, &["New armor class", "New hit points"], |ui, index, name| match index {
        0 => optional(ui, name, &mut phase.ac, limits::ARMOR_CLASS),
        _ => optional(ui, name, &mut phase.hp, limits::HIT_POINTS),
    });
    ui.add(
        Label::new(theme::small(match phase.starts {
            PhaseStart::Half => "Leave a field empty to keep that figure. New hit points heal it in full.",
            PhaseStart::Zero => "Leave a field empty to keep that figure. It rises with all its hit points.",
        }))
        .wrap(),
    );
    if let Some(cause) = flaw.and_then(|flaw| cause_in(phase, flaw)) {
        widgets::problem(ui, &capitalised(cause));
    }
    let mut has_defences = phase.defences.is_some();
    if ui.checkbox(&mut has_defences, "Its defences change").changed() {
        phase.defences = has_defences.then_some(earlier.defences);
    }
    phase.defences.iter_mut().for_each(|own| defences::in_a_phase(ui, own));
    losses(ui, phase, &earlier.abilities);
    is_kept
}

fn losses(ui: &mut Ui, phase: &mut BossPhase, abilities: &[Ability]) {
    let active = abilities.iter().filter(|it| !it.effects.is_empty() || !it.casts.is_empty());
    let mut names = Vec::from_iter(active.map(|it| it.name.clone()));
    names.extend(Vec::from_iter(phase.drops.iter().filter(|name| !names.contains(name)).cloned()));
    if names.is_empty() {
        return;
    }
    fields::labelled(ui, "It loses", |ui| {
        widgets::chip_row(ui, |ui| {
            for name in names {
                let is_lost = phase.drops.contains(&name);
                if chip(ui, &name, is_lost).accessible_name(format!("It loses {name}")).clicked() {
                    phase.drops.retain(|other| *other != name);
                    phase.drops.extend((!is_lost).then_some(name));
                }
            }
        });
    });
}

fn gains(ui: &mut Ui, phase: &mut BossPhase, replaceable: Vec<Ability>, kit: Kit, flaw: Option<&Flaw>) {
    ui.label(theme::caption("In this phase it gains"));
    abilities::list(ui, &mut phase.abilities, |_| true, kit, flaw);
    abilities::add_buttons(ui, &mut phase.abilities, kit);
    let unchanged =
        Vec::from_iter(replaceable.into_iter().filter(|it| phase.abilities.iter().all(|new| new.name != it.name)));
    if !unchanged.is_empty() {
        // Written words would give the old figures.
        let version = |it: Ability| Ability { text: if it.effects.is_empty() { it.text } else { String::new() }, ..it };
        let offered = unchanged.into_iter().map(|it| (it.name.clone(), version(it)));
        phase.abilities.extend(lists::pick(&lists::adder(ui, "A changed action"), offered));
    }
}
