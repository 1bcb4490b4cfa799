//! The dialogs of the Encounter screen. Each shows the odds, which follow its edits.

use eframe::egui::{Context, Ui};

use super::{filing, scene, staging};
use crate::campaign::Campaigns;
use crate::core::model::Encounter;
use crate::library::Library;
use crate::text::{advice, verdict};
use crate::ui::command::{Commands, Edit, EncounterDialog};
use crate::ui::judge::Verdict;
use crate::ui::{theme, widgets};

/// Returns whether it stays open.
pub fn show(
    dialog: EncounterDialog,
    ctx: &Context,
    encounter: &Encounter,
    odds: Option<&Verdict>,
    stored: (&Library, &Campaigns),
    commands: &mut Commands,
) -> bool {
    match dialog {
        EncounterDialog::Staging(index) => encounter.groups.get(index).is_some_and(|group| {
            let title = advice::roll_call([group].into_iter());
            with_odds(ctx, &title, odds, |ui| staging::form(ui, index, group, commands))
        }),
        EncounterDialog::Notes => {
            with_odds(ctx, "Notes and folder", odds, |ui| filing::form(ui, encounter, stored, commands))
        }
        EncounterDialog::Room => with_odds(ctx, "The room", odds, |ui| {
            let mut room = encounter.room.clone();
            scene::room::form(ui, &mut room);
            commands.extend((room != encounter.room).then(|| Edit::Room(room).into()));
        }),
    }
}

fn with_odds(ctx: &Context, title: &str, verdict: Option<&Verdict>, form: impl FnOnce(&mut Ui)) -> bool {
    widgets::dialog(ctx, title, 540.0, |ui| {
        widgets::dialog_body(ui, |ui| {
            ui.spacing_mut().item_spacing.y = theme::WIDE_GAP;
            form(ui);
        });
        let odds = verdict
            .map(|it| format!("{}: the heroes win {}", verdict::headline(&it.report), verdict::win_chance(&it.report)));
        let odds = |ui: &mut Ui| widgets::clipped(ui, theme::dim(odds.unwrap_or_default()));
        if widgets::split(ui, theme::CONTROL_HEIGHT, odds, |ui| widgets::primary(ui, "Done", 80.0)).1.clicked() {
            ui.close();
        }
    })
}
