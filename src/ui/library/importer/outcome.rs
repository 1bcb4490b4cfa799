//! Says what came of an import, and offers to fight it or take it back.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::{Context, Label, Ui};

use super::step::{Choice, default_button, step};
use crate::library::import::{Haul, Skipped};
use crate::store::name_key;
use crate::text::{counted, figures};
use crate::ui::command::{Command, Commands, Edit, LibraryCommand, Screen, Thing};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, button};

const ADD: &str = "Add to the encounter";
const MOST_NAMED: usize = 12;
const MOST_PROBLEMS: usize = 200;

#[derive(Default)]
pub struct Outcome {
    pub stored: Haul,
    /// The user's own things that gave way.
    pub replaced: Haul,
    /// How many were to be stored.
    pub wanted: usize,
}

pub fn things(haul: &Haul) -> impl Iterator<Item = Thing> {
    let creatures = haul.creatures.iter().cloned().map(Thing::Creature);
    creatures
        .chain(haul.parties.iter().cloned().map(Thing::Party))
        .chain(haul.encounters.iter().cloned().map(Thing::Encounter))
        .chain(haul.packs.iter().cloned().map(Thing::Pack))
}

/// What two things share when one would replace the other.
pub fn place_of(thing: &Thing) -> (std::mem::Discriminant<Thing>, String) {
    (std::mem::discriminant(thing), name_key(thing.name()))
}

pub fn problems(ui: &mut Ui, skipped: &[Skipped]) {
    for skipped in skipped.iter().take(MOST_PROBLEMS) {
        widgets::problem(ui, &format!("{}: {}", skipped.name, skipped.reason));
    }
    if let Some(more @ 1..) = skipped.len().checked_sub(MOST_PROBLEMS) {
        ui.label(theme::small(format!("And {} more.", figures::grouped(more as u64))));
    }
}

impl Outcome {
    /// What was stored in no other thing's place.
    fn added(&self) -> Vec<Thing> {
        let replaced: HashSet<_> = things(&self.replaced).map(|thing| place_of(&thing)).collect();
        things(&self.stored).filter(|thing| !replaced.contains(&place_of(thing))).collect()
    }

    /// Whether everything was read and stored.
    pub fn is_whole(&self) -> bool {
        self.stored.skipped.is_empty() && self.stored.len() == self.wanted
    }

    pub fn show(&self, ctx: &Context, commands: &mut Commands) -> Option<Choice> {
        let title = if self.stored.is_empty() { "Nothing was imported" } else { "Imported" };
        step(ctx, title, 600.0, |ui| {
            widgets::dialog_body(ui, |ui| {
                self.summary(ui);
                problems(ui, &self.stored.skipped);
            });
            ui.add_space(theme::GAP);
            let mut next = None;
            widgets::button_row(ui, |ui| {
                if let ([creature], 1) = (self.stored.creatures.as_slice(), self.stored.len()) {
                    // A player's hero that is updated is most likely in the party already.
                    let is_a_players = creature.recipe.as_ref().is_some_and(|recipe| recipe.imported.is_some());
                    let (adds, is_done) = if is_a_players && !self.replaced.is_empty() {
                        let is_done = default_button(ui, "Done", 80.0);
                        (button(ui, "", ADD).clicked(), is_done)
                    } else {
                        (default_button(ui, ADD, 170.0), button(ui, "", "Done").clicked())
                    };
                    if adds {
                        commands.extend([Edit::add(creature).into(), Command::Show(Screen::Encounter)]);
                    }
                    if adds || is_done {
                        ui.close();
                    }
                    if button(ui, icons::PENCIL_SIMPLE, "Edit").clicked() {
                        commands.push(LibraryCommand::Open(Arc::clone(creature)).into());
                        ui.close();
                    }
                } else if default_button(ui, "Done", 80.0) {
                    ui.close();
                }
                if !self.stored.is_empty() && button(ui, icons::ARROW_COUNTER_CLOCKWISE, "Undo the import").clicked() {
                    next = Some(Choice::Undo { replaced: self.replaced.clone(), added: self.added() });
                }
            });
            next
        })
    }

    fn summary(&self, ui: &mut Ui) {
        let names: Vec<_> = things(&self.stored).take(MOST_NAMED).map(|thing| thing.name().to_owned()).collect();
        // A pack is added to, and not replaced.
        let (count, replaced) = (self.stored.len(), (self.replaced.len() - self.replaced.packs.len()) as u64);
        let noun = if count == self.stored.creatures.len() { "creature" } else { "item" };
        match names.as_slice() {
            [] => return,
            [name] => _ = ui.add(Label::new(theme::strong(format!("{name} is in your library."))).wrap()),
            _ => {
                ui.label(theme::strong(format!("{} are in your library.", counted(count as u64, noun))));
                ui.add(Label::new(theme::dim(names.join(", ") + if count > MOST_NAMED { " …" } else { "" })).wrap());
            }
        }
        if replaced > 0 {
            ui.label(format!("Replaced {} of your own.", figures::grouped(replaced)));
        }
        if let Some(left @ 1..) = self.wanted.checked_sub(count) {
            ui.label(format!("Not imported: {}.", counted(left as u64, noun)));
        }
    }
}
