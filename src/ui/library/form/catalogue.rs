//! Searching the catalogue, and showing what is in it.

use eframe::egui::{Label, Ui};

use crate::core::model::{Ability, Fidelity, Word};
use crate::library::rank;
use crate::text::capitalised;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, fields, icon_button, split};

const MOST_OFFERED: usize = 40;

/// Returns the name that was picked. Enter picks the best match.
pub fn picker(ui: &mut Ui, search: &str, query: &mut String, on_offer: Vec<(&Ability, String)>) -> Option<String> {
    let field = fields::search(ui, search, query);
    let mut found = rank(query, &on_offer, |(ability, detail)| format!("{} {detail}", ability.name));
    if found.is_empty() {
        let wanted = crate::store::name_key(query);
        found = on_offer.iter().filter(|(ability, _)| ability.text.to_lowercase().contains(&wanted)).collect();
    }
    let mut picked = None;
    if fields::entered(ui, &field) {
        picked = found.first().map(|(ability, _)| ability.name.clone());
        query.clear();
        field.request_focus();
    }
    for (ability, detail) in found.iter().take(MOST_OFFERED) {
        if entry(ui, &ability.name, detail, Some(ability), (icons::PLUS_CIRCLE, "Add")) {
            picked = Some(ability.name.clone());
        }
    }
    match found.len() {
        0 => _ = ui.label(theme::dim("Nothing fits. You can make your own under Spells, items and more.")),
        1..=MOST_OFFERED => {}
        count => _ = ui.label(theme::dim(format!("And {} more. Search to find them.", count - MOST_OFFERED))),
    }
    picked
}

/// A name, what it does and how faithfully it is played. Returns whether its button was clicked.
pub fn entry(ui: &mut Ui, name: &str, detail: &str, ability: Option<&Ability>, (icon, verb): (&str, &str)) -> bool {
    let (colours, fidelity) = (palette(ui), ability.map_or(Fidelity::NotSimulated, |it| it.fidelity));
    let shown = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.separator();
        let title =
            |ui: &mut Ui| (widgets::clipped(ui, theme::strong(name)), widgets::clipped(ui, theme::small(detail)));
        let (_, clicked) = split(ui, 24.0, title, |ui| {
            let clicked = icon_button(ui, icon, &format!("{verb} {name}")).clicked();
            let colour = match fidelity {
                Fidelity::Exact => colours.good,
                Fidelity::Approximate => colours.accent,
                Fidelity::NotSimulated => colours.bad,
                Fidelity::NoCombatEffect => colours.dim,
            };
            ui.label(theme::small(capitalised(fidelity.name())).color(colour));
            clicked
        });
        ui.add(
            Label::new(theme::small(
                ability.map_or("Augury does not know it. It stays in the stat block.", |it| &it.text),
            ))
            .wrap(),
        );
        if let Some(note) = ability.map(|it| &it.note).filter(|note| !note.is_empty()) {
            ui.add(Label::new(theme::small(format!("≈ {note}")).font(theme::italic(theme::SMALL))).wrap());
        }
        clicked
    });
    shown.inner
}
