//! How the day goes.

use eframe::egui::{Label, RichText, Ui};

use crate::core::sim::{DayFight, DayReport};
use crate::text::day::{cells, sentences, worst};
use crate::text::figures::percent;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::trend::{Series, Trend};
use crate::ui::widgets::{self, Tip, charts, section};

const WEIGHTS: [f32; 6] = [2.6, 1.0, 0.9, 1.0, 1.1, 2.0];
const HEADINGS: [(&str, Option<&str>); 6] = [
    ("", None),
    ("Reached", Some("Days on which the party gets as far as this fight.")),
    ("Won", Some("How often the party wins it, once it has got there.")),
    ("A death", Some("How often a hero dies in it, once the party has got there.")),
    ("HP before", Some("The share of its hit points that the party brings to it, on average.")),
    ("The day ends here", Some("The share of all days that end because this fight is not won.")),
];

pub fn headline(ui: &mut Ui, report: &DayReport) {
    ui.horizontal(|ui| {
        ui.label(theme::figure(percent(report.survival_rate), 40.0))
            .tip("The share of simulated days on which the party wins every fight.");
        ui.vertical(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            sentences(report).into_iter().for_each(|sentence| _ = ui.add(Label::new(sentence).wrap()));
        });
    });
}

pub fn charts(ui: &mut Ui, report: &DayReport) {
    section(ui, "What the party has left after each fight", |ui| reserves(ui, report));
    section(ui, "Where the day goes wrong", |ui| fights(ui, report));
}

fn reserves(ui: &mut Ui, report: &DayReport) {
    let colours = palette(ui);
    let series = |name, colour, left: fn(&DayFight) -> Option<f64>| {
        let reached = report.encounters.iter().filter(|fight| fight.reached_rate > 0.0);
        Some(Series { name, colour, shares: reached.map(left).collect::<Option<_>>()? })
    };
    let series = [
        series("Hit points", colours.heroes, |fight| Some(fight.party_hp_left)),
        series("Spell slots", colours.accent, |fight| fight.slots_left),
        series("Other uses", colours.monsters, |fight| fight.uses_left),
        series("Hit dice", colours.good, |fight| Some(fight.hit_dice_left)),
    ];
    Trend {
        name: "What the party has left",
        steps: &Vec::from_iter((1..=report.encounters.len()).map(|number| format!("Fight {number}"))),
        series: &Vec::from_iter(series.into_iter().flatten()),
        marked: worst(report).map(|index| (index, "worst")),
    }
    .show(ui, (ui.ctx().content_rect().height() * 0.28).clamp(140.0, 320.0));
}

fn fights(ui: &mut Ui, report: &DayReport) {
    widgets::table_row(ui, &WEIGHTS, HEADINGS.map(|(heading, meaning)| (theme::small(heading), meaning)));
    let most = report.encounters.iter().map(|fight| fight.lost_here_rate).fold(0.05, f64::max);
    for (fight, number) in report.encounters.iter().zip(1..) {
        let mut cells = cells(number, fight).into_iter().map(RichText::new);
        widgets::columns(ui, &WEIGHTS, |ui, column| match cells.next().filter(|_| column + 1 < WEIGHTS.len()) {
            Some(cell) => widgets::explain(widgets::clipped(ui, cell), HEADINGS[column].1),
            None => {
                ui.spacing_mut().interact_size.y = 0.0;
                let cell = ui.horizontal(|ui| {
                    let used = ui.label(percent(fight.lost_here_rate)).rect.width();
                    ui.add_space((36.0 - used).max(0.0));
                    charts::meter(ui, ui.available_width(), fight.lost_here_rate / most, palette(ui).bad);
                });
                widgets::explain(cell.response, HEADINGS[column].1);
            }
        });
    }
}
