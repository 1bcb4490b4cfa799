//! What the heroes must do to win.

use eframe::egui::{Label, Ui};

use crate::core::model::{Clock, Encounter, Side, Staging};
use crate::text::scene;
use crate::ui::command::{Commands, Edit};
use crate::ui::theme;
use crate::ui::widgets::{self, chip};

const ROUNDS: [u16; 8] = [1, 2, 3, 4, 5, 6, 8, 10];

pub fn show(ui: &mut Ui, encounter: &Encounter, commands: &mut Commands) {
    ui.set_width(340.0);
    ui.spacing_mut().item_spacing.y = 6.0;
    ui.add(Label::new(theme::strong(scene::goal(encounter))).wrap());
    marks(ui, encounter, (Side::Monsters, "Defeat", "The heroes win once these have fallen"), commands);
    marks(ui, encounter, (Side::Heroes, "Protect", "The heroes fail if one of these dies"), commands);
    let mut clock = encounter.clock;
    rounds(ui, ("Win by round", "The heroes fail if they have not won by the end of round"), &mut clock.within);
    rounds(ui, ("Hold out to round", "The heroes win by holding out to the end of round"), &mut clock.survive);
    // Whichever was chosen last holds, since one of the two would always come first.
    if clock.within != encounter.clock.within {
        commands.push(Edit::Clock(Clock { survive: None, ..clock }).into());
    } else if clock.survive != encounter.clock.survive {
        commands.push(Edit::Clock(Clock { within: None, ..clock }).into());
    }
    let advice = "To make a creature a prisoner, or give it a ritual to perform, use the menu on its card.";
    ui.add(Label::new(theme::small(advice)).wrap());
}

fn marks(ui: &mut Ui, encounter: &Encounter, (side, verb, meaning): (Side, &str, &str), commands: &mut Commands) {
    ui.label(theme::small(meaning));
    widgets::chip_row(ui, |ui| {
        for (index, group) in encounter.groups.iter().enumerate().filter(|(_, group)| group.side == side) {
            let (name, is_goal) = (&group.creature.name, group.staging.is_goal);
            if chip(ui, name, is_goal).accessible_name(format!("{verb} {name}")).clicked() {
                commands.push(Edit::Stage(index, Staging { is_goal: !is_goal, ..group.staging.clone() }).into());
            }
        }
    });
}

fn rounds(ui: &mut Ui, (name, meaning): (&str, &str), chosen: &mut Option<u16>) {
    ui.label(theme::small(meaning));
    let other = chosen.filter(|round| !ROUNDS.contains(round));
    widgets::chip_row(ui, |ui| {
        for round in ROUNDS.into_iter().chain(other) {
            let is_chosen = *chosen == Some(round);
            if chip(ui, &round.to_string(), is_chosen).accessible_name(format!("{name} {round}")).clicked() {
                *chosen = (!is_chosen).then_some(round);
            }
        }
    });
}
