//! The Campaign screen: one group's encounters, party, rules, days and games.

mod encounters;
mod party;
mod record;

use eframe::egui::Ui;

use super::command::{CampaignCommand, Command, Commands, Request, Wants};
use super::theme::{self, icons};
use super::widgets::{self, chip, fields, menu, menu_item, tool_button};
use crate::campaign::{Campaign, Campaigns};
use crate::core::model::{Encounter, Identity};
use crate::core::sim::{Day, Settings};
use crate::library::Library;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub campaigns: &'a Campaigns,
    pub library: &'a Library,
    pub open: &'a Encounter,
    /// The one that is open.
    pub day: &'a Day,
    pub settings: Settings,
}

#[derive(Default)]
pub struct CampaignScreen {
    table: encounters::Table,
    /// What has been typed over the title of this campaign. It is stored when the typing ends.
    new_name: Option<(Option<Identity>, String)>,
    wants_name: bool,
}

impl CampaignScreen {
    /// Call when anything may have changed.
    pub fn look_again(&mut self) {
        self.table.look_again();
    }

    pub fn show(&mut self, ui: &mut Ui, subject: Subject, commands: &mut Commands) {
        let campaign = subject.campaigns.current();
        widgets::side_panel(ui, "party", 0.25, 250.0..=380.0, |ui| {
            widgets::scrolling(ui, "campaign", |ui| {
                party::show(ui, campaign, subject.open, commands);
                record::show(ui, campaign, (subject.open, subject.day), commands);
            });
        });
        widgets::page(ui, |ui| {
            let buttons = |ui: &mut Ui| {
                if widgets::primary(ui, "New encounter", 0.0).clicked() {
                    commands.push(Command::NewEncounter);
                }
                menu(&tool_button(ui, true, icons::DOTS_THREE, "Campaign"), |ui| more(ui, campaign, commands));
            };
            let (renamed, ()) = widgets::split(ui, theme::CONTROL_HEIGHT, |ui| self.title(ui, campaign), buttons);
            // Before anything that would switch to another campaign.
            commands.splice(..0, renamed.map(|name| CampaignCommand::Rename(name).into()));
            widgets::chip_row(ui, |ui| {
                for other in subject.campaigns.all() {
                    if chip(ui, &widgets::cut(&other.name, 32), other.id == campaign.id).clicked() {
                        commands.push(CampaignCommand::Switch(other.id.clone()).into());
                    }
                }
                if chip(ui, &format!("{} New campaign", icons::PLUS), false).accessible_name("New campaign").clicked() {
                    commands.push(CampaignCommand::New.into());
                    self.wants_name = true;
                }
            });
            self.table.show(ui, subject, commands);
        });
    }

    /// Returns a new name.
    fn title(&mut self, ui: &mut Ui, campaign: &Campaign) -> Option<String> {
        let typed = self.new_name.take().filter(|(id, _)| *id == campaign.id);
        let mut name = typed.map_or_else(|| campaign.name.clone(), |(_, name)| name);
        let field = fields::title(ui, ("Campaign name", "Name this campaign"), &mut name);
        if std::mem::take(&mut self.wants_name) {
            fields::start_typing_in(ui, &field);
        }
        if field.has_focus() {
            self.new_name = Some((campaign.id.clone(), name));
            return None;
        }
        Some(name).filter(|name| *name != campaign.name && !name.trim().is_empty())
    }
}

fn more(ui: &mut Ui, campaign: &Campaign, commands: &mut Commands) {
    if menu_item(ui, icons::EXPORT, "Export as one file…") {
        commands.push(CampaignCommand::Export.into());
    }
    if menu_item(ui, icons::FOLDER_OPEN, "Open a campaign's file…") {
        commands.push(Request::one("Open a campaign", Wants::File, |file| CampaignCommand::Open(file).into()));
    }
    if campaign.id.is_some() && menu_item(ui, icons::TRASH, "Delete this campaign") {
        commands.push(CampaignCommand::Delete.into());
    }
}

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(theme::GAP);
    ui.label(theme::caption(text));
}
