//! The report's headline figures and charts.

use eframe::egui::Ui;

use crate::core::model::{Side, Word};
use crate::text::{figures, verdict};
use crate::ui::glossary;
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{Tip, charts, clipped, columns, section};

pub fn tiles(ui: &mut Ui, Verdict { report, .. }: &Verdict) {
    let colours = palette(ui);
    let (last_title, last_figure, last_note) = match report.party_slots_spent {
        Some(spent) => ("Slots spent", spent, format!("{} of party HP left", figures::percent(report.party_hp_left))),
        None => ("Party HP left", report.party_hp_left, "at the end, on average".to_owned()),
    };
    let tiles = [
        ("Difficulty", verdict::headline(report).to_owned(), format!("{} of 10", report.difficulty.level)),
        ("Heroes win", verdict::win_chance(report), figures::margin(report.margin())),
        (
            "Someone dies",
            figures::percent(report.any_death_rate),
            format!("party wiped in {}", figures::percent_within(report.tpk_rate, report.margin())),
        ),
        ("Rounds", format!("{:.1}", report.rounds.mean), "aim for 4 to 6".to_owned()),
        (last_title, figures::percent(last_figure), last_note),
    ];
    let meanings: [&[&str]; 5] = [
        &[glossary::DIFFICULTY],
        &[glossary::HEROES_WIN, glossary::MARGIN],
        &[glossary::SOMEONE_DIES, glossary::PARTY_WIPED],
        &[glossary::ROUNDS],
        if report.party_slots_spent.is_some() {
            &[glossary::SLOTS_SPENT, glossary::HP_LEFT]
        } else {
            &[glossary::HP_LEFT]
        },
    ];
    columns(ui, &[1.15, 0.9, 1.0, 0.8, 1.1], |ui, index| {
        let (title, figure, note) = &tiles[index];
        ui.scope(|ui| {
            section(ui, title, |ui| {
                ui.spacing_mut().item_spacing.y = 2.0;
                let colour = if index == 0 { colours.difficulty(report.difficulty.level) } else { colours.text };
                let size = (ui.ctx().content_rect().width() / 48.0).clamp(16.0, 26.0);
                clipped(ui, theme::figure(figure, size).color(colour));
                clipped(ui, theme::small(note));
            })
        })
        .response
        .tip(meanings[index].join("\n"));
    });
}

pub fn charts(ui: &mut Ui, Verdict { report, .. }: &Verdict) {
    let (colours, data) = (palette(ui), &report.charts);
    let height = (ui.ctx().content_rect().height() * 0.23).clamp(130.0, 280.0);
    columns(ui, &[1.8, 1.0, 1.0], |ui, index| match index {
        0 => section(ui, "Hit points left by round", |ui| {
            let series = [("Heroes", Side::Heroes), ("Monsters", Side::Monsters)];
            let series = series.map(|(name, side)| (name, data.hp_left[side.index()].as_slice(), colours.side(side)));
            charts::bands(ui, "Hit points left by round", height - 24.0, &series);
            ui.horizontal(|ui| {
                series
                    .iter()
                    .for_each(|(name, _, colour)| drop(ui.label(theme::small(format!("● {name}")).color(*colour))))
            });
        }),
        1 => section(ui, "Fight length, rounds", |ui| {
            charts::bars(ui, "Fight length", height, &charts::spread(&data.lengths, 12, colours.heroes))
        }),
        _ => section(ui, "Heroes who drop", |ui| {
            charts::bars(ui, "Heroes who drop", height, &charts::spread(&data.drops, 12, colours.accent_fill))
        }),
    });
}
