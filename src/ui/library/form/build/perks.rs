//! Fighting styles, the choices that classes offer, feats and magic items.

use eframe::egui::{Label, Ui};

use super::super::features;
use super::{Remarks, gear, section};
use crate::core::model::{Catalog, Creature, EntryKind, Perk, Pick, Recipe, Variables, Word, is_named};
use crate::library::builder::{Choice, Field, Sheet};
use crate::text::{capitalised, counted};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, chip, fields};

pub fn show(
    ui: &mut Ui,
    recipe: &mut Recipe,
    hero: &mut Creature,
    (sheet, offer): (&Sheet, Catalog),
    remarks: Remarks,
) {
    let choices = sheet.choices();
    if !(choices.is_empty() && sheet.styles.is_empty() && recipe.styles.is_empty()) {
        section(ui, "Choices", |ui| {
            styles(ui, recipe, sheet, offer);
            remarks.on(ui, &Field::Styles);
            choices.iter().for_each(|choice| picks(ui, recipe, choice, (sheet, offer)));
        });
    }
    section(ui, "Feats", |ui| {
        let room = match sheet.feats_allowed() {
            0 => "Feats come from level 4, or to a variant human.".to_owned(),
            allowed => format!("The rules allow {}, each in place of better scores.", counted(allowed as u64, "feat")),
        };
        ui.add(Label::new(theme::small(room)).wrap());
        list(ui, EntryKind::Feat, &mut recipe.feats, (sheet, offer), |_| true);
        remarks.on(ui, &Field::Feats);
    });
    section(ui, "Magic items", |ui| {
        list(ui, EntryKind::Item, &mut recipe.items, (sheet, offer), |_| true);
        remarks.on(ui, &Field::Items);
    });
    section(ui, "Other features", |ui| {
        ui.add(Label::new(theme::small("For a subclass that Augury lacks, add what comes closest.")).wrap());
        let is_of_no_choice = |perk: &Perk| !choices.iter().any(|choice| is_named(choice.group, &perk.group));
        list(ui, EntryKind::Option, &mut recipe.options, (sheet, offer), is_of_no_choice);
        remarks.on(ui, &Field::Options);
        let variables = Variables::of(hero, sheet.catalog).unwrap_or_default();
        for used in hero.features.iter_mut().filter(|used| recipe.options.contains(&used.name)) {
            if sheet.catalog.feature(&used.name).is_some_and(|feature| !feature.numbers.is_empty()) {
                ui.push_id(used.name.clone(), |ui| {
                    ui.separator();
                    ui.label(theme::strong(&used.name));
                    features::numbers(ui, used, &variables, sheet.catalog);
                });
            }
        }
    });
}

fn styles(ui: &mut Ui, recipe: &mut Recipe, sheet: &Sheet, offer: Catalog) {
    for index in 0..sheet.styles.len().max(recipe.styles.len()) {
        let name = if index == 0 { "Fighting style".to_owned() } else { format!("Fighting style {}", index + 1) };
        let in_use = sheet.styles.get(index).copied().flatten().map(|style| &style.name);
        let mut pick = recipe.styles.get(index).cloned().unwrap_or_default();
        let names = offer.perks(EntryKind::Style).map(|style| &style.name);
        if fields::labelled(ui, &name, |ui| gear::pick(ui, &name, &mut pick, in_use, names)) {
            recipe.styles.resize(recipe.styles.len().max(index + 1), Pick::Usual);
            recipe.styles[index] = pick;
            while recipe.styles.pop_if(|last| *last == Pick::Usual).is_some() {}
        }
    }
}

/// A chip for each answer to a choice. The usual picks are ticked, and give way to the player's own.
fn picks(ui: &mut Ui, recipe: &mut Recipe, choice: &Choice, (sheet, offer): (&Sheet, Catalog)) {
    let heading =
        format!("{}: pick {}. The ticked ones fill what you leave open.", capitalised(choice.group), choice.count);
    ui.add(Label::new(theme::small(heading)).wrap());
    widgets::chip_row(ui, |ui| {
        for (kind, chosen) in [(EntryKind::Option, &mut recipe.options), (EntryKind::Feat, &mut recipe.feats)] {
            for perk in offer.perks(kind).filter(|perk| is_named(&perk.group, choice.group)) {
                let place = chosen.iter().position(|name| sheet.catalog.perk(kind, name) == Some(perk));
                let is_usual = place.is_none() && choice.picked.contains(&perk);
                if place.is_none() && perk.level > 1 && !sheet.qualifies_for(perk) {
                    continue;
                }
                let label = if is_usual { format!("{} {}", icons::CHECK, perk.name) } else { perk.name.clone() };
                let toggle = chip(ui, &label, place.is_some()).accessible_name(&perk.name);
                if toggle.tip_ui(|ui| _ = ui.label(text_of(perk, offer))).clicked() {
                    match place {
                        Some(place) => _ = chosen.remove(place),
                        None => chosen.push(perk.name.clone()),
                    }
                }
            }
        }
    });
}

/// What is chosen, each with a way to take it off, and a list of what can be added.
fn list(
    ui: &mut Ui,
    kind: EntryKind,
    chosen: &mut Vec<String>,
    (sheet, offer): (&Sheet, Catalog),
    belongs: impl Fn(&Perk) -> bool,
) {
    widgets::chip_row(ui, |ui| {
        chosen.retain(|name| {
            let perk = sheet.catalog.perk(kind, name);
            if perk.is_some_and(|perk| !belongs(perk)) {
                return true;
            }
            let words = || perk.map_or("Augury does not know it.".to_owned(), |perk| text_of(perk, sheet.catalog));
            let remove = chip(ui, &format!("{name} {}", icons::X), true).accessible_name(format!("Remove {name}"));
            !remove.tip_ui(|ui| _ = ui.label(words())).clicked()
        });
    });
    let has_its_class = |perk: &Perk| perk.class.as_ref().is_none_or(|class| sheet.level_in(class) > 0);
    let offered = offer.perks(kind).filter(|perk| belongs(perk) && has_its_class(perk) && !chosen.contains(&perk.name));
    let name = format!("Add a {}", if kind == EntryKind::Option { "feature" } else { kind.name() });
    let mut added = None;
    fields::choice(ui, &name, &mut added, offered.map(|perk| Some(&perk.name)), |it| it.unwrap_or(&name).clone());
    chosen.extend(added.cloned());
}

fn text_of(perk: &Perk, catalog: Catalog) -> String {
    let features = perk.gains.iter().flat_map(|it| &it.features).filter_map(|it| catalog.feature(&it.name));
    let abilities = features.map(|it| &it.ability).chain(perk.gains.iter().flat_map(|it| &it.abilities));
    let texts = std::iter::once(&perk.text).chain(abilities.map(|ability| &ability.text));
    texts.into_iter().find(|text| !text.is_empty()).unwrap_or(&perk.name).clone()
}
