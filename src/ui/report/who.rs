//! What each creature did and spent, and what was left out.

use std::collections::BTreeMap;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Align, Color32, FontId, Label, Layout, Response, TextFormat, Ui, vec2};

use crate::core::model::Side;
use crate::core::sim::Combatant;
use crate::text::verdict::usage;
use crate::ui::judge::Verdict;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{Tip, charts, clipped, clipped_within, columns, section};

const WEIGHTS: [f32; 7] = [3.2, 1.4, 0.95, 0.85, 0.85, 1.5, 0.75];
const HEADINGS: [(&str, &str); 7] = [
    ("", ""),
    ("Damage", "Damage dealt by each, after resistances"),
    ("Healing", "Hit points restored by each"),
    ("Drops", "How often the creature falls to 0 hit points"),
    ("Dies", "How often the creature dies. A party wipe kills everyone."),
    ("Win without", "How the heroes' win chance changes if one of these stays away"),
    ("Score", "Against the best on the same side: half for damage and healing, half for being missed when absent"),
];

fn right(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), Layout::right_to_left(Align::Center), contents);
}

fn figure_and_meter(ui: &mut Ui, figure: &str, share: f64, colour: Color32) -> Response {
    let figure = ui.label(figure);
    ui.add_space((30.0 - figure.rect.width()).max(0.0));
    charts::meter(ui, ui.available_width(), share, colour);
    figure
}

pub fn performance(ui: &mut Ui, verdict: &Verdict) {
    let (findings, colours) = (verdict.findings(), palette(ui));
    let rows = findings.performances();
    let most = rows.iter().map(|row| row.mean.damage_dealt).fold(1.0, f64::max);
    ui.spacing_mut().item_spacing = vec2(4.0, 2.0);
    columns(ui, &WEIGHTS, |ui, index| {
        right(ui, |ui| drop(clipped(ui, theme::small(HEADINGS[index].0)).tip(HEADINGS[index].1)))
    });
    for (number, row) in rows.iter().enumerate() {
        ui.separator();
        let (cells, colour) = (findings.cells(row), colours.side(row.mean.team));
        ui.push_id(number, |ui| {
            columns(ui, &WEIGHTS, |ui, index| match index {
                0 => drop(ui.horizontal(|ui| {
                    (ui.colored_label(colour, "●"), clipped_within(ui, &cells[0], |name| name.into()))
                })),
                1 => right(ui, |ui| {
                    figure_and_meter(ui, &cells[1], row.mean.damage_dealt / most, colour).tip(HEADINGS[1].1);
                }),
                _ => right(ui, |ui| drop(clipped(ui, &cells[index]).tip(HEADINGS[index].1))),
            });
        });
    }
}

pub fn spending(ui: &mut Ui, verdict: &Verdict) {
    let mut casts = BTreeMap::<(Side, &str), f64>::new();
    for it in &verdict.report.combatants {
        it.spells_cast.iter().for_each(|(spell, count)| *casts.entry((it.team, spell)).or_default() += count);
    }
    let mut casts: Vec<_> = casts.into_iter().filter(|(_, count)| *count >= 0.05).collect();
    casts.sort_by(|one, other| other.1.total_cmp(&one.1));
    if let Some(&(_, most)) = casts.first() {
        section(ui, "Spells cast per fight", |ui| {
            for ((side, spell), count) in casts {
                let colour = palette(ui).side(side);
                ui.push_id((side, spell), |ui| {
                    columns(ui, &[1.0, 1.2], |ui, column| match column {
                        0 => drop(clipped(ui, spell)),
                        _ => right(ui, |ui| {
                            figure_and_meter(ui, &format!("{count:.1}"), count / most, colour)
                                .tip(format!("Casts by the {side} in a fight, on average"));
                        }),
                    });
                });
            }
        });
    }
    let rows = verdict.findings().performances();
    for (caption, list) in [
        ("Resources spent per fight", (|it| &it.resources_spent) as fn(&Combatant) -> &_),
        ("Features used per fight", |it| &it.uses),
    ] {
        let lines: Vec<_> = rows
            .iter()
            .map(|row| (row.mean.name.clone(), usage(list(&row.mean))))
            .filter(|(_, text)| !text.is_empty())
            .collect();
        notes(ui, caption, lines);
    }
}

pub fn caveats(ui: &mut Ui, Verdict { report, .. }: &Verdict) {
    for (caption, abilities) in [("Not simulated", &report.not_simulated), ("Approximated", &report.approximated)] {
        notes(
            ui,
            caption,
            abilities.iter().map(|it| (format!("{} ({})", it.ability, it.creature), it.note.clone())).collect(),
        );
    }
}

fn notes(ui: &mut Ui, caption: &str, notes: Vec<(String, String)>) {
    if notes.is_empty() {
        return;
    }
    section(ui, caption, |ui| {
        for (subject, note) in notes {
            let mut job = LayoutJob::default();
            let format = |colour| TextFormat::simple(FontId::proportional(13.0), colour);
            job.append(&subject, 0.0, format(palette(ui).text));
            job.append(&note, 8.0, format(palette(ui).dim));
            ui.add(Label::new(job).wrap());
        }
    });
}
