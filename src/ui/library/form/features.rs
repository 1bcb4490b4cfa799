//! A creature's features, and their numbers.

use eframe::egui::Ui;

use super::catalogue::{entry, picker};
use super::{formula, section};
use crate::core::model::{Catalog, Creature, FeatureUse, Variables, loose_name};
use crate::library::catalog_of;
use crate::ui::theme::icons;
use crate::ui::widgets::fields;

pub fn show(ui: &mut Ui, creature: &mut Creature, offer: Catalog, query: &mut String) {
    let before = creature.clone();
    let catalog = catalog_of(&before);
    let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
    if !creature.features.is_empty() {
        section(ui, "It has", |ui| {
            creature.features.retain_mut(|used| {
                ui.push_id(used.name.clone(), |ui| chosen_feature(ui, used, &variables, catalog)).inner
            });
        });
    }
    let has = |name: &str| creature.features.iter().any(|used| loose_name(&used.name) == loose_name(name));
    let on_offer =
        offer.features().filter(|it| !has(&it.ability.name)).map(|it| (&it.ability, String::new())).collect();
    if let Some(name) = section(ui, "Add a feature", |ui| picker(ui, "Search features", query, on_offer)) {
        creature.features.push(FeatureUse::new(name));
        creature.features = offer.features_of(creature).into_iter().map(|(used, _)| used).collect();
    }
}

/// Returns whether the feature is kept.
fn chosen_feature(ui: &mut Ui, used: &mut FeatureUse, variables: &Variables, catalog: Catalog) -> bool {
    let feature = catalog.feature(&used.name);
    let removed = entry(ui, &used.name, "", feature.map(|it| &it.ability), (icons::TRASH, "Remove"));
    numbers(ui, used, variables, catalog);
    !removed
}

pub fn numbers(ui: &mut Ui, used: &mut FeatureUse, variables: &Variables, catalog: Catalog) {
    for (name, number) in catalog.feature(&used.name).iter().flat_map(|feature| &feature.numbers) {
        // Until it is typed over, a number follows the creature's level.
        let shown = variables.get(name).and_then(|amount| amount.to_string().parse().ok());
        let mut value = used.with.get(name).cloned().or(shown).unwrap_or_else(|| number.default.clone());
        let changed = if number.is_switch {
            let mut is_on = value.text() != "0";
            let changed = ui.checkbox(&mut is_on, &number.label).changed();
            value = i32::from(is_on).into();
            changed
        } else {
            fields::labelled(ui, &number.label, |ui| {
                formula(ui, &format!("{} of {}", number.label, used.name), &mut value, variables)
            })
        };
        if changed {
            used.with.insert(name.clone(), value);
        }
    }
}
