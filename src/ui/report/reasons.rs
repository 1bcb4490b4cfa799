//! What the verdict hangs on: its figures, the players, and the plans that each side found.

use eframe::egui::{Label, Ui};

use crate::core::model::Players;
use crate::text::verdict;
use crate::ui::command::Commands;
use crate::ui::judge::{Judge, Verdict};
use crate::ui::widgets::{Tip, columns, section};
use crate::ui::{glossary, players, theme};

/// Room for the usual number of lines, so that the charts below stay put as sentences come and go.
const HEIGHT: f32 = 112.0;

pub fn show(ui: &mut Ui, judge: &Judge, verdict: &Verdict, chosen: Players, commands: &mut Commands) {
    let captions = ["Why", "Heroes win, by players", "What the rehearsal found"];
    columns(ui, &[if theme::is_compact(ui.ctx()) { 1.2 } else { 1.8 }, 1.0, 1.0], |ui, column| {
        section(ui, captions[column], |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.vertical(|ui| {
                ui.set_min_height(HEIGHT);
                match column {
                    0 => why(ui, verdict),
                    1 => {
                        players::rows(ui, chosen, judge, commands);
                        ui.add(Label::new(theme::small("Pick yours, and every figure follows.")).wrap());
                    }
                    _ => rehearsal(ui, verdict, judge.is_running()),
                }
            });
        })
    });
}

fn why(ui: &mut Ui, Verdict { report, review, .. }: &Verdict) {
    for sentence in verdict::why_this_label(report).into_iter().chain(verdict::remarks(report, review)) {
        ui.add(Label::new(sentence).wrap());
    }
}

fn rehearsal(ui: &mut Ui, Verdict { report, simulation, encounter, .. }: &Verdict, is_running: bool) {
    let lessons = verdict::lessons(report);
    for lesson in &lessons {
        ui.add(Label::new(lesson).wrap()).tip(glossary::REHEARSAL);
    }
    if lessons.is_empty() {
        let is_early = is_running && report.fights < simulation.settings.fights;
        let finding = match (report.is_rehearsed, is_early) {
            (true, _) => "No plan that clearly helps.",
            (false, true) => "Nothing so far.",
            (false, false) => {
                "There was none: the fight is one-sided, leaves no choices, is very long, or was played too seldom."
            }
        };
        ui.add(Label::new(finding).wrap());
        ui.add(Label::new(theme::small(glossary::REHEARSAL)).wrap());
    }
    if encounter.players == Players::New {
        ui.add(Label::new(theme::small("New players do not rehearse.")).wrap());
    }
}
