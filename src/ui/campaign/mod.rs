//! The Campaign screen: one group's encounters, party, rules, days and games.

mod encounters;
mod party;
mod record;

use eframe::egui::{Panel, Ui};

use super::command::{CampaignCommand, Command, Commands, Request, Wants};
use super::theme::{self, icons};
use super::widgets::{self, button, chip, fields, menu, menu_item};
use crate::campaign::{Campaign, Campaigns};
use crate::core::model::Encounter;
use crate::core::sim::Settings;
use crate::library::Library;

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub campaigns: &'a Campaigns,
    pub library: &'a Library,
    pub open: &'a Encounter,
    pub settings: Settings,
}

#[derive(Default)]
pub struct CampaignScreen {
    table: encounters::Table,
    new_name: String,
}

impl CampaignScreen {
    /// Call when anything may have changed.
    pub fn look_again(&mut self) {
        self.table.look_again();
    }

    pub fn show(&mut self, ui: &mut Ui, subject: Subject, commands: &mut Commands) {
        let campaign = subject.campaigns.current();
        widgets::side_panel(ui, Panel::right("campaign"), 0.25, 250.0..=380.0, |ui| {
            widgets::scrolling(ui, "campaign", |ui| {
                party::show(ui, campaign, subject.open, commands);
                record::show(ui, campaign, subject.open, commands);
            });
        });
        widgets::page(ui, |ui| {
            widgets::header(ui, &campaign.name, |ui| {
                if widgets::primary(ui, "New encounter", 0.0).clicked() {
                    commands.push(Command::NewEncounter);
                }
                menu(&button(ui, icons::DOTS_THREE, "Campaign"), |ui| self.more(ui, campaign, commands));
            });
            widgets::chip_row(ui, |ui| {
                for other in subject.campaigns.all() {
                    if chip(ui, &widgets::cut(&other.name, 32), other.id == campaign.id).clicked() {
                        commands.push(CampaignCommand::Switch(other.id.clone()).into());
                    }
                }
                if chip(ui, &format!("{} New campaign", icons::PLUS), false).accessible_name("New campaign").clicked() {
                    commands.push(CampaignCommand::New.into());
                }
            });
            self.table.show(ui, subject, commands);
        });
    }

    fn more(&mut self, ui: &mut Ui, campaign: &Campaign, commands: &mut Commands) {
        ui.set_width(280.0);
        let field = fields::text(ui, "Campaign name", &mut self.new_name, "Type a new name");
        let is_entered = fields::entered(ui, &field);
        ui.add_enabled_ui(!self.new_name.trim().is_empty(), |ui| {
            if menu_item(ui, icons::PENCIL_SIMPLE, "Rename") || is_entered && ui.is_enabled() {
                commands.push(CampaignCommand::Rename(std::mem::take(&mut self.new_name)).into());
                ui.close();
            }
        });
        ui.separator();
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
}

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(theme::GAP);
    ui.label(theme::caption(text));
}
