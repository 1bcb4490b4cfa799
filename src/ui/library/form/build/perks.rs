//! Fighting styles, feats, and what stands in for other subclasses.

use eframe::egui::{Label, Ui};

use super::super::features;
use super::{Remarks, gear, section};
use crate::core::model::{Catalog, Creature, EntryKind, Perk, Pick, Recipe, Variables, loose_name};
use crate::library::builder::{Field, Sheet};
use crate::library::catalog_of;
use crate::text::counted;
use crate::ui::theme;
use crate::ui::widgets::{self, chip, fields};

pub fn show(ui: &mut Ui, recipe: &mut Recipe, hero: &mut Creature, sheet: &Sheet, remarks: Remarks) {
    let book = sheet.catalog;
    section(ui, "Style and feats", |ui| {
        styles(ui, recipe, sheet);
        remarks.on(ui, &Field::Styles);
        let room = match sheet.feats_allowed() {
            0 => "Feats come from level 4, or to a variant human.".to_owned(),
            allowed => {
                format!("It may have {}. Each takes the place of better scores.", counted(allowed as u64, "feat"))
            }
        };
        ui.add(Label::new(theme::small(room)).wrap());
        toggles(ui, book.perks(EntryKind::Feat), &mut recipe.feats, book);
        remarks.on(ui, &Field::Feats);
    });
    section(ui, "Other subclasses", |ui| {
        let advice = "For a subclass that Augury lacks, choose Another subclass above, and here what comes closest.";
        ui.add(Label::new(theme::small(advice)).wrap());
        let has_class = |perk: &&Perk| perk.class.as_ref().is_none_or(|class| sheet.level_in(class) > 0);
        let offered: Vec<_> = book.perks(EntryKind::Option).filter(has_class).collect();
        toggles(ui, offered, &mut recipe.options, book);
        remarks.on(ui, &Field::Options);
        let variables = Variables::of(hero, catalog_of(hero)).unwrap_or_default();
        for used in hero.features.iter_mut().filter(|used| recipe.options.contains(&used.name)) {
            ui.push_id(used.name.clone(), |ui| {
                ui.separator();
                ui.label(theme::strong(&used.name));
                ui.add(Label::new(theme::small(text_of(&used.name, book))).wrap());
                features::numbers(ui, used, &variables, book);
            });
        }
    });
}

fn styles(ui: &mut Ui, recipe: &mut Recipe, sheet: &Sheet) {
    for index in 0..sheet.styles.len().max(recipe.styles.len()) {
        let name = if index == 0 { "Fighting style".to_owned() } else { format!("Fighting style {}", index + 1) };
        let in_use = sheet.styles.get(index).copied().flatten().map(|style| &style.name);
        let mut pick = recipe.styles.get(index).cloned().unwrap_or_default();
        let names = sheet.catalog.perks(EntryKind::Style).map(|style| &style.name);
        if fields::labelled(ui, &name, |ui| gear::pick(ui, &name, &mut pick, in_use, names)) {
            recipe.styles.resize(recipe.styles.len().max(index + 1), Pick::Usual);
            recipe.styles[index] = pick;
            while recipe.styles.pop_if(|last| *last == Pick::Usual).is_some() {}
        }
    }
}

/// A chip for each perk that is offered, and for any other name that is chosen, so that it can be taken off.
fn toggles<'a>(ui: &mut Ui, offered: impl IntoIterator<Item = &'a Perk>, chosen: &mut Vec<String>, book: Catalog) {
    let mut names: Vec<_> = offered.into_iter().map(|perk| perk.name.clone()).collect();
    let others = chosen.iter().filter(|name| names.iter().all(|known| loose_name(known) != loose_name(name)));
    names.extend(Vec::from_iter(others.cloned()));
    widgets::chip_row(ui, |ui| {
        for name in names {
            let place = chosen.iter().position(|other| loose_name(other) == loose_name(&name));
            if chip(ui, &name, place.is_some()).on_hover_text(text_of(&name, book)).clicked() {
                match place {
                    Some(place) => _ = chosen.remove(place),
                    None => chosen.push(name),
                }
            }
        }
    });
}

fn text_of<'a>(name: &str, book: Catalog<'a>) -> &'a str {
    let own_words = || Some(&book.perk(EntryKind::Feat, name)?.text);
    let text = book.feature(name).map(|feature| &feature.ability.text).or_else(own_words);
    text.map_or("Augury does not know it.", String::as_str)
}
