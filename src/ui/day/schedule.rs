//! The day's fights and rests, in order.

use eframe::egui::{Label, Ui};

use crate::core::model::Encounter;
use crate::core::sim::Day;
use crate::library::Party;
use crate::text::advice;
use crate::ui::command::{Command, Commands, DayEdit, Edit, TableCommand};
use crate::ui::players;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, card, chip, clipped, icon_button, menu, menu_item, section};

pub fn show(ui: &mut Ui, day: &Day, open: &Encounter, commands: &mut Commands) {
    ui.spacing_mut().item_spacing.y = theme::GAP;
    for (index, stage) in day.stages.iter().enumerate() {
        ui.push_id(index, |ui| fight(ui, day, index, open, commands));
        if index + 1 < day.stages.len() {
            let rests = stage.short_rest_after;
            let label = if rests {
                format!("{} Short rest", icons::CAMPFIRE)
            } else {
                format!("{} Add a short rest", icons::PLUS)
            };
            let toggle = ui.vertical_centered(|ui| chip(ui, &label, rests)).inner;
            if toggle.accessible_name(format!("Short rest after fight {}", index + 1)).clicked() {
                commands.push(DayEdit::Rest(index, !rests).into());
            }
        }
    }
    section(ui, "The party", |ui| {
        let (party, other) = (Party::of(&day.encounter(0), ""), Party::of(open, ""));
        ui.add(Label::new(advice::roll_call(party.members.iter())).wrap());
        ui.label(theme::small(players::name(party.players)));
        if party != other && !other.members.is_empty() && chip(ui, "Use the open encounter's party", false).clicked() {
            commands.push(DayEdit::Party(other).into());
        }
    });
}

fn fight(ui: &mut Ui, day: &Day, index: usize, open: &Encounter, commands: &mut Commands) {
    let (encounter, number) = (day.encounter(index), index + 1);
    card(ui, palette(ui).panel, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        let title = |ui: &mut Ui| clipped(ui, widgets::fitted_name(ui, &format!("{number}. {}", encounter.name)));
        widgets::split(ui, 24.0, title, |ui| {
            menu(&icon_button(ui, icons::DOTS_THREE, &format!("More for fight {number}")), |ui| {
                if menu_item(ui, icons::PENCIL_SIMPLE, "Open on the Encounter screen") {
                    commands.push(Command::Adopt(encounter.clone(), format!("Opened {}.", encounter.name)));
                }
                if menu_item(ui, icons::PLAY, "Run at the table") {
                    commands.extend([Edit::Replace(encounter.clone()).into(), TableCommand::OfferEncounter.into()]);
                }
                let items = [
                    (true, icons::SWAP, "Replace with the open encounter", DayEdit::Replace(index, open.clone())),
                    (index > 0, icons::ARROW_UP, "Move earlier", DayEdit::Swap(index.saturating_sub(1))),
                    (number < day.stages.len(), icons::ARROW_DOWN, "Move later", DayEdit::Swap(index)),
                    (true, icons::TRASH, "Remove", DayEdit::Remove(index)),
                ];
                for (applies, icon, label, edit) in items {
                    if applies && menu_item(ui, icon, label) {
                        commands.push(edit.into());
                    }
                }
            });
        });
        ui.add(Label::new(theme::small(advice::monsters(&encounter))).wrap());
        let is_stale = open.name == encounter.name
            && !open.plays_like(&encounter)
            && !open.plays_like(&day.stages[index].encounter);
        if is_stale
            && chip(ui, "Take the open encounter's edits", false)
                .accessible_name(format!("Update fight {number}"))
                .clicked()
        {
            commands.push(DayEdit::Replace(index, open.clone()).into());
        }
    });
}
