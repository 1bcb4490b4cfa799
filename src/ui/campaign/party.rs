//! A campaign's party and rules.

use eframe::egui::{Label, Ui};

use super::caption;
use crate::campaign::Campaign;
use crate::core::model::Encounter;
use crate::library::Party;
use crate::text::stat_block::full_rank;
use crate::ui::command::{CampaignCommand, Command, Commands};
use crate::ui::rules;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Token, button, chip};

const TOKEN: f32 = 32.0;

pub fn show(ui: &mut Ui, campaign: &Campaign, open: &Encounter, commands: &mut Commands) {
    let (colours, party) = (palette(ui), campaign.whole_party(open));
    ui.label(theme::caption("The party"));
    for (place, hero) in party.members.iter().map(|group| &group.creature).enumerate() {
        let is_absent = campaign.absent.contains(&hero.name);
        let who = |ui: &mut Ui| {
            Token::of(hero).show(ui, TOKEN, if is_absent { colours.dim } else { colours.heroes });
            ui.vertical(|ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                widgets::clipped(ui, theme::strong(&hero.name));
                let rank = Some(full_rank(hero)).filter(|rank| *rank != hero.name);
                widgets::clipped(ui, theme::small(rank.unwrap_or_else(|| format!("{} HP", hero.hp))));
            });
        };
        let absence = |ui: &mut Ui| chip(ui, "Absent", is_absent).accessible_name(format!("{} is absent", hero.name));
        if ui.push_id(place, |ui| widgets::split(ui, TOKEN, who, absence).1).inner.clicked() {
            commands.push(CampaignCommand::Absent(hero.name.clone(), !is_absent).into());
        }
    }
    if party.members.is_empty() {
        ui.add(Label::new(theme::small("Drop the players' files here, or start from their number and level.")).wrap());
        commands.extend(button(ui, icons::USERS, "Make a party…").clicked().then(|| CampaignCommand::MakeParty.into()));
    } else if button(ui, icons::STAR, "Level up").clicked() {
        commands.push(CampaignCommand::LevelUp.into());
    }
    let there = Party::of(open, "").members;
    let is_another = !there.is_empty() && there != party.members && there != campaign.party_present(open).members;
    if is_another && button(ui, icons::USERS, "Take the open fight's heroes").clicked() {
        commands.push(CampaignCommand::TakeParty.into());
    }
    caption(ui, "Rules");
    let mut chosen = campaign.rules;
    rules::form(ui, &mut chosen);
    commands.extend((chosen != campaign.rules).then_some(Command::PlayBy(chosen)));
}
