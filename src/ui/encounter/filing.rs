//! Where an encounter is kept: its campaign, its folder and its notes.

use eframe::egui::{Button, Response, Ui};

use crate::campaign::Campaigns;
use crate::core::model::Encounter;
use crate::library::Library;
use crate::ui::command::{CampaignCommand, Command, Commands, Edit, EncounterDialog, Screen};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, Tip, focus, menu, menu_item};

const LONGEST_NAME: usize = 22;

/// The line over the encounter's name.
pub fn line(ui: &mut Ui, encounter: &Encounter, (library, campaigns): (&Library, &Campaigns), commands: &mut Commands) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = theme::WIDE_GAP;
        let name = format!("{} {}", widgets::cut(&campaigns.current().name, LONGEST_NAME), icons::CARET_DOWN);
        menu(&link(ui, icons::MAP, &name).accessible_name("Switch campaign"), |ui| switch(ui, campaigns, commands));
        let folder = if encounter.folder.trim().is_empty() { "Folder and notes" } else { &encounter.folder };
        if link(ui, icons::FOLDER_OPEN, &widgets::cut(folder, LONGEST_NAME))
            .accessible_name("Folder and notes")
            .clicked()
        {
            commands.push(Command::Open(EncounterDialog::Notes));
        }
        if library.saved_version(encounter).is_none() {
            let save = Button::new(theme::small("Not saved yet").color(palette(ui).accent)).frame(false).truncate();
            commands.extend(ui.add(save).tip("Saves it in this campaign: Ctrl+S").clicked().then_some(Command::Save));
        }
    });
}

fn link(ui: &mut Ui, icon: &str, words: &str) -> Response {
    ui.add(Button::new(theme::small(format!("{icon} {words}"))).frame(false).truncate())
}

fn switch(ui: &mut Ui, campaigns: &Campaigns, commands: &mut Commands) {
    for campaign in campaigns.all() {
        let icon = if campaign.id == campaigns.current().id { icons::CHECK } else { icons::MAP };
        if menu_item(ui, icon, &campaign.name) {
            commands.push(CampaignCommand::Switch(campaign.id.clone()).into());
        }
    }
    ui.separator();
    if menu_item(ui, icons::LIST_BULLETS, "All its encounters") {
        commands.push(Command::Show(Screen::Campaign));
    }
}

pub fn form(ui: &mut Ui, encounter: &Encounter, (library, campaigns): (&Library, &Campaigns), commands: &mut Commands) {
    let (mut folder, mut notes) = (encounter.folder.clone(), encounter.notes.clone());
    focus::by_default(&labelled(ui, "Folder", |ui| fields::text(ui, "Folder", &mut folder, "Such as Chapter 3")));
    let mut in_use = Vec::from_iter(campaigns.encounters(library).into_iter().map(|it| &it.folder));
    in_use.dedup();
    in_use.retain(|name| !name.is_empty());
    if !in_use.is_empty() {
        widgets::pick_one(ui, &mut folder, in_use.into_iter().map(|name| (name.clone(), name.clone())));
    }
    labelled(ui, "Notes", |ui| fields::paragraph(ui, "Notes", &mut notes, "They are printed too", 8));
    if (&folder, &notes) != (&encounter.folder, &encounter.notes) {
        commands.push(Edit::Notes { folder, notes }.into());
    }
}
