//! A creature's features, and their numbers.

use eframe::egui::{Label, Ui};

use super::catalogue::{entry, picker};
use super::{formula, lists, section};
use crate::core::model::{Catalog, Creature, EntryKind, FeatureUse, Variables, Word, loose_name};
use crate::library::{Library, catalog_of};
use crate::text::entry::with_words;
use crate::text::{Person, capitalised};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, fields};

pub fn show(ui: &mut Ui, creature: &mut Creature, library: &Library, query: &mut String) {
    let offer = library.content().on_offer(creature.rules);
    if creature.recipe.is_none() {
        section(ui, "Feats, items and the like", |ui| perks(ui, creature, library));
    }
    let (before, user) = (creature.clone(), Person::of(creature.side));
    let catalog = catalog_of(&before);
    let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
    if !creature.features.is_empty() {
        section(ui, &capitalised(&user.clause("has")), |ui| {
            creature.features.retain_mut(|used| {
                ui.push_id(used.name.clone(), |ui| chosen_feature(ui, used, &variables, catalog, user)).inner
            });
        });
    }
    let has = |name: &str| creature.features.iter().any(|used| loose_name(&used.name) == loose_name(name));
    let described = offer.features().filter(|it| !has(&it.ability.name)).map(|it| with_words(&it.ability, None, user));
    let described = Vec::from_iter(described);
    let on_offer = described.iter().map(|ability| (&**ability, String::new())).collect();
    if let Some(name) = section(ui, "Add a feature", |ui| picker(ui, "Search features", query, on_offer)) {
        creature.features.push(FeatureUse::new(name));
        creature.features = offer.features_of(creature).into_iter().map(|(used, _)| used).collect();
    }
}

/// A creature without a recipe cannot name a perk, so what the perk gives is added to its figures.
fn perks(ui: &mut Ui, creature: &mut Creature, library: &Library) {
    let offer = library.content().on_offer(creature.rules);
    widgets::chip_row(ui, |ui| {
        for kind in [
            EntryKind::Item,
            EntryKind::Feat,
            EntryKind::Style,
            EntryKind::Ancestry,
            EntryKind::Subclass,
            EntryKind::Option,
        ] {
            let opener = lists::adder(ui, &capitalised(kind.name())).accessible_name(format!("Give: {kind}"));
            let picked = lists::search(&opener, || offer.entries(kind).map(|it| (it.name().to_owned(), it)).collect());
            if let Some(given) = picked.and_then(|entry| library.give(entry, creature).ok()) {
                *creature = given;
            }
        }
    });
    ui.add(Label::new(theme::small("What it gives is added to the figures, and Undo takes it back.")).wrap());
}

/// Returns whether the feature is kept.
fn chosen_feature(ui: &mut Ui, used: &mut FeatureUse, variables: &Variables, catalog: Catalog, user: Person) -> bool {
    let feature = catalog.feature(&used.name);
    let described = feature.map(|it| with_words(&it.ability, None, user));
    let removed = entry(ui, &used.name, "", described.as_deref(), (icons::TRASH, "Remove"));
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
