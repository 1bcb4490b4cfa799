//! A campaign's days, its games that are put aside, and the fights that it has played.

use eframe::egui::{Label, Ui};

use super::caption;
use crate::campaign::{Campaign, Finding, PlayedFight};
use crate::core::model::{Encounter, Players};
use crate::core::sim::Day;
use crate::text::{counted, day, figures};
use crate::ui::command::{CampaignCommand, Command, Commands, Screen};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button};

const FIGHTS_SHOWN: usize = 20;

pub fn show(ui: &mut Ui, campaign: &Campaign, (open, open_day): (&Encounter, &Day), commands: &mut Commands) {
    caption(ui, "Adventuring days");
    if *open_day != Day::default() && button(ui, icons::SUN_HORIZON, &widgets::cut(&day::name(open_day), 24)).clicked()
    {
        commands.push(Command::Show(Screen::Day));
    }
    for (index, it) in campaign.days.iter().enumerate() {
        if button(ui, icons::SUN_HORIZON, &widgets::cut(&day::name(it), 24)).clicked() {
            commands.push(CampaignCommand::OpenDay(index).into());
        }
    }
    commands.extend(button(ui, icons::PLUS, "New day").clicked().then(|| CampaignCommand::NewDay.into()));
    if !campaign.games.is_empty() {
        caption(ui, "Games put aside");
    }
    for (index, game) in campaign.games.iter().enumerate() {
        if button(ui, icons::PLAY, &format!("{}, round {}", widgets::cut(&game.name, 22), game.round)).clicked() {
            commands.push(CampaignCommand::ResumeGame(index).into());
        }
    }
    caption(ui, "Fights played");
    let players = campaign.whole_party(open).players;
    let finding = Finding::of(&campaign.played, players);
    ui.add(Label::new(theme::small(told(finding, players))).wrap());
    if let Some(players) = finding.and_then(|it| it.fits_better)
        && button(ui, icons::BRAIN, &format!("Count them as {players} players")).clicked()
    {
        commands.push(CampaignCommand::Players(players).into());
    }
    campaign.played.iter().rev().take(FIGHTS_SHOWN).for_each(|fight| played(ui, fight, players));
}

fn told(finding: Option<Finding>, players: Players) -> String {
    let Some(Finding { fights, gap, margin, .. }) = finding else {
        let least = Finding::LEAST_FIGHTS;
        return format!("After {least} fights at the table, Augury says whether this party does as it forecasts.");
    };
    let (points, luck) = (counted((100.0 * gap.abs()).round() as u64, "point"), (100.0 * margin).round());
    let (how, judgement) = if gap > 0.0 { ("more", "better") } else { ("less", "worse") };
    let judgement = if gap.abs() > margin { format!("it does {judgement}") } else { "that proves nothing".to_owned() };
    format!(
        "Over {fights} fights the party kept {points} {how} of its hit points than {players} players would. \
         Luck can explain up to {luck}, so {judgement}."
    )
}

fn played(ui: &mut Ui, fight: &PlayedFight, players: Players) {
    let (ending, length) = (if fight.is_won { "Won" } else { "Lost" }, counted(fight.rounds, "round"));
    let forecast = fight.forecast(players).map(|it| {
        format!(", where {} and a {} win were forecast", figures::percent(it.hp_left), figures::percent(it.win_rate))
    });
    let wounds = Vec::from_iter(fight.wounds.iter().map(|it| format!("{} {}/{}", it.hero, it.hp, it.max_hp)));
    widgets::card(ui, palette(ui).card, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        widgets::clipped(ui, theme::strong(&fight.name));
        let (xp, left) = (figures::grouped(fight.xp_each.into()), figures::percent(fight.hp_left));
        let summary = format!(
            "{ending} in {length}, for {xp} XP each. {left} of the hit points were left{}.\n{}",
            forecast.unwrap_or_default(),
            wounds.join(" · ")
        );
        ui.add(Label::new(theme::small(summary)).wrap());
    });
}
