//! The encounter's name, and opening and saving it.

use std::sync::Arc;

use eframe::egui::Ui;

use crate::campaign::Campaigns;
use crate::core::model::{Encounter, Group};
use crate::library::{Library, Party};
use crate::store;
use crate::ui::command::{
    Command, Commands, DayEdit, Edit, EncounterDialog, LibraryCommand, Request, TableCommand, Thing, Topic, Wants,
};
use crate::ui::history::History;
use crate::ui::theme::{self, CONTROL_HEIGHT, icons};
use crate::ui::widgets::{self, button, chip, fields, icon_button, menu, menu_item, split, tool_button};

pub fn show(
    ui: &mut Ui,
    history: &History<Encounter>,
    (library, campaigns): (&Library, &Campaigns),
    commands: &mut Commands,
) {
    let encounter = history.get();
    let mut name = encounter.name.clone();
    let is_roomy = ui.available_width() > 700.0;
    let opener =
        |ui: &mut Ui, icon, label| if is_roomy { button(ui, icon, label) } else { tool_button(ui, true, icon, label) };
    split(
        ui,
        CONTROL_HEIGHT,
        |ui| fields::title(ui, ("Encounter name", "Name this fight"), &mut name),
        |ui| {
            ui.spacing_mut().item_spacing.x = if is_roomy { theme::GAP } else { 2.0 };
            if opener(ui, icons::PLAY, "Run at the table").clicked() {
                commands.push(TableCommand::OfferEncounter.into());
            }
            commands.extend(tool_button(ui, true, icons::PRINTER, "Print").clicked().then_some(Command::Print));
            menu(&opener(ui, icons::FLOPPY_DISK, "Save"), |ui| save_menu(ui, encounter, library, commands));
            menu(&opener(ui, icons::FOLDER_OPEN, "Open"), |ui| open_menu(ui, &campaigns.encounters(library), commands));
            widgets::undo_redo(ui, history.can_undo(), history.can_redo(), commands);
        },
    );
    if name != encounter.name {
        commands.push(Edit::Rename(name).into());
    }
}

fn save_menu(ui: &mut Ui, encounter: &Encounter, library: &Library, commands: &mut Commands) {
    if menu_item(ui, icons::BOOKS, "Save in the campaign") {
        commands.push(Command::Save);
    }
    if menu_item(ui, icons::PENCIL_SIMPLE, "Notes and folder…") {
        commands.push(Command::Open(EncounterDialog::Notes));
    }
    if menu_item(ui, icons::SUN_HORIZON, "Add to the day") {
        commands.push(DayEdit::Add(encounter.clone()).into());
    }
    if menu_item(ui, icons::EXPORT, "Save as a file…") {
        commands.push(Request::export(
            "Save the encounter",
            &encounter.name,
            "json",
            library.encounter_file(encounter),
        ));
    }
}

fn open_menu(ui: &mut Ui, all: &[&Arc<Encounter>], commands: &mut Commands) {
    ui.set_min_width(260.0);
    if menu_item(ui, icons::PLUS, "New, with this party") {
        commands.push(Command::NewEncounter);
    }
    if menu_item(ui, icons::MAGIC_WAND, "Build me a fight…") {
        commands.push(Command::Advise(Topic::Build));
    }
    if menu_item(ui, icons::FOLDER_OPEN, "From a file…") {
        commands.push(Request::one("Open an encounter", Wants::File, Command::OpenEncounter));
    }
    if menu_item(ui, icons::SPARKLE, "The example") {
        commands.push(Command::OpenExample);
    }
    for folder in all.chunk_by(|one, other| one.folder == other.folder) {
        ui.separator();
        if !folder[0].folder.is_empty() {
            widgets::clipped(ui, theme::caption(&folder[0].folder));
        }
        for &saved in folder {
            if saved_item(ui, &saved.name, Thing::Encounter(Arc::clone(saved)), commands) {
                commands.push(Edit::Replace(Encounter::clone(saved)).into());
            }
        }
    }
}

/// A menu item with a button that deletes it.
fn saved_item(ui: &mut Ui, name: &str, thing: Thing, commands: &mut Commands) -> bool {
    let (chosen, deleted) = split(
        ui,
        28.0,
        |ui| menu_item(ui, "", name),
        |ui| icon_button(ui, icons::TRASH, &format!("Delete {name}")).clicked(),
    );
    if deleted {
        commands.push(LibraryCommand::Delete(thing).into());
    }
    chosen
}

pub fn party_menu(ui: &mut Ui, encounter: &Encounter, library: &Library, commands: &mut Commands) {
    let roll_call = |groups: &mut dyn Iterator<Item = &Group>| {
        groups.map(|it| (it.creature.name.clone(), it.count)).collect::<Vec<_>>()
    };
    let present = roll_call(&mut encounter.party());
    let current = library.parties.iter().find(|party| roll_call(&mut party.members.iter()) == present);
    let label = current.map_or("Party".to_owned(), |party| widgets::cut(&party.name, 20));
    menu(&chip(ui, &format!("{label} {}", icons::CARET_DOWN), false).accessible_name("Party"), |ui| {
        ui.set_width(280.0);
        for party in library.parties.iter() {
            if saved_item(ui, &party.name, Thing::Party(Arc::clone(party)), commands) {
                commands.push(Edit::Party(Arc::clone(party)).into());
            }
        }
        if present.is_empty() {
            ui.label(theme::small("Add heroes, and you can save them here as a party."));
            return;
        }
        let id = ui.make_persistent_id("party name");
        let mut name = ui
            .data(|data| data.get_temp(id))
            .unwrap_or_else(|| current.map(|party| party.name.clone()).unwrap_or_default());
        ui.add_space(4.0);
        let field = fields::text(ui, "Party name", &mut name, "Name these heroes");
        let entered = fields::entered(ui, &field);
        ui.add_enabled_ui(!name.trim().is_empty(), |ui| {
            if menu_item(ui, icons::USERS, "Save as a party") || entered && ui.is_enabled() {
                commands.push(LibraryCommand::Store(Thing::Party(Arc::new(Party::of(encounter, &name)))).into());
                ui.close();
            }
        });
        if menu_item(ui, icons::EXPORT, "Export the party…") {
            let party = Party::of(encounter, if name.trim().is_empty() { "Party" } else { &name });
            commands.push(Request::export("Export the party", &party.name, "json", store::to_json(&party)));
        }
        if field.changed() {
            ui.data_mut(|data| data.insert_temp(id, name));
        }
    });
}
