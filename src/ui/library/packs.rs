//! The list of packs, and what each holds.

use eframe::egui::{Label, Ui};

use crate::core::model::Word;
use crate::library::PackFile;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

const MOST_PREVIEWED: usize = 100;

/// A pack that is about to be imported.
pub fn arriving(ui: &mut Ui, pack: &PackFile) {
    widgets::card(ui, palette(ui).card, |ui| {
        widgets::clipped(ui, theme::strong(&pack.name));
        let advice = "If you have a pack of this name, these join it, in place of any of the same name.";
        ui.add(Label::new(theme::small(advice)).wrap());
        let mut contents = pack.contents();
        for (kind, name) in contents.by_ref().take(MOST_PREVIEWED) {
            widgets::figure_row(ui, name, &capitalised(kind.name()));
        }
        if let more @ 1.. = contents.count() {
            ui.label(theme::small(format!("And {} more.", figures::grouped(more as u64))));
        }
    });
}
