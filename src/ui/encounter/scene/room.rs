//! The dialog for a room that no preset fits.

use eframe::egui::{Label, Ui};

use crate::advice::hazards;
use crate::core::model::{Hazard, HazardTiming, Room, Side, limits};
use crate::dice::{DiceError, Formula};
use crate::text::{capitalised, scene};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, Tip, chip, columns};

const WIDTHS: [u16; 8] = [5, 10, 15, 20, 25, 30, 40, 60];
const ON_A_COUNT: HazardTiming = HazardTiming::OnCount { count: 20, catches: 2 };

pub fn form(ui: &mut Ui, room: &mut Room) {
    columns(ui, &[1.0; 2], |ui, column| {
        match column {
            0 => labelled(ui, "Width", |ui| {
                let show = |width: &Option<u16>| width.map_or("Open".to_owned(), |feet| format!("{feet} feet"));
                fields::choice(ui, "Width", &mut room.width, [None].into_iter().chain(WIDTHS.map(Some)), show)
            }),
            _ => labelled(ui, "Ground", |ui| fields::word(ui, "Ground", &mut room.ground)),
        };
    });
    ui.checkbox(&mut room.low_ceiling, "The ceiling is too low for flight");
    ui.checkbox(&mut room.bare, "There is nothing to hide behind");
    let mut number = 0;
    room.hazards.retain_mut(|hazard| {
        number += 1;
        ui.push_id(number, |ui| widgets::card(ui, palette(ui).card, |ui| hazard_form(ui, hazard))).inner
    });
    if room.hazards.len() < Room::MOST_HAZARDS {
        labelled(ui, "Add a hazard", |ui| {
            widgets::chip_row(ui, |ui| {
                for hazard in hazards() {
                    let offer = chip(ui, &hazard.name, false).accessible_name(format!("Add {}", hazard.name));
                    room.hazards.extend(offer.tip(scene::hazard(hazard)).clicked().then(|| hazard.clone()));
                }
            })
        });
    }
}

/// Returns whether the hazard is kept.
fn hazard_form(ui: &mut Ui, hazard: &mut Hazard) -> bool {
    ui.spacing_mut().item_spacing.y = theme::GAP;
    let mut is_kept = true;
    columns(ui, &[3.0, 3.4, 2.4, 0.7], |ui, column| {
        let label = ["Hazard", "It acts", "Against", ""][column];
        labelled(ui, label, |ui| match column {
            0 => _ = fields::parsed(ui, label, &mut hazard.name, String::clone, read_name),
            1 => timing(ui, label, &mut hazard.acts),
            2 => {
                let show = |side: &Option<Side>| side.map_or("Everyone".to_owned(), |it| capitalised(&it.to_string()));
                fields::choice(ui, label, &mut hazard.against, [None, Some(Side::Heroes), Some(Side::Monsters)], show);
            }
            _ => is_kept = !widgets::tool_button(ui, true, icons::X, &format!("Remove {}", hazard.name)).clicked(),
        });
    });
    columns(ui, &[1.5, 0.8, 1.2, 1.5], |ui, column| {
        let label = ["Save", "DC", "Damage", "Type"][column];
        labelled(ui, label, |ui| match column {
            0 => fields::word(ui, label, &mut hazard.save),
            1 => fields::whole(ui, label, &mut hazard.dc, 1..=30),
            2 => fields::parsed(ui, label, &mut hazard.damage, |dice| dice.text().to_owned(), read_dice),
            _ => fields::word(ui, label, &mut hazard.kind),
        });
    });
    if let HazardTiming::OnCount { count, catches } = &mut hazard.acts {
        columns(ui, &[1.0; 2], |ui, column| {
            let label = ["On initiative count", "Creatures caught"][column];
            let most = [30, limits::CREATURES as u8][column];
            labelled(ui, label, |ui| fields::whole(ui, label, if column == 0 { count } else { catches }, 1..=most));
        });
    }
    widgets::chip_row(ui, |ui| {
        hazard.half ^= chip(ui, "Half on a success", hazard.half).clicked();
        hazard.knocks_prone ^= chip(ui, "Knocks prone", hazard.knocks_prone).clicked();
    });
    ui.add(Label::new(theme::small(scene::hazard(hazard))).wrap());
    is_kept
}

fn timing(ui: &mut Ui, name: &str, acts: &mut HazardTiming) {
    let on_a_count = if matches!(acts, HazardTiming::OnCount { .. }) { *acts } else { ON_A_COUNT };
    fields::choice(ui, name, acts, [on_a_count, HazardTiming::Entered, HazardTiming::PushedInto], |timing| {
        match timing {
            HazardTiming::OnCount { .. } => "Each round",
            HazardTiming::Entered => "When entered",
            HazardTiming::PushedInto => "When pushed into",
        }
        .to_owned()
    });
}

fn read_name(text: &str) -> Result<String, String> {
    if text.trim().is_empty() { Err("it needs a name".to_owned()) } else { Ok(text.to_owned()) }
}

fn read_dice(text: &str) -> Result<Formula, String> {
    let formula: Formula = text.parse().map_err(|error: DiceError| error.problem().to_owned())?;
    formula.literal().map(|_| formula).map_err(|_| "dice such as 2d6 + 3, or a number".to_owned())
}
