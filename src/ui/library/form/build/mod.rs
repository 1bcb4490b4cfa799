//! The choices that a hero is built from.

mod gear;
mod perks;

use eframe::egui::Ui;

use super::{basics, row, section};
use crate::core::model::{Catalog, ClassLevel, Creature, EntryKind, Figure, Flaw, Perk, Recipe, Score, Word, limits};
use crate::library::builder::{self, Field, LEVELS, Problem, Sheet};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, chip, fields};

const ORDINALS: [&str; 4] = ["", "Second", "Third", "Fourth"];

/// Shows each problem under the choice that it is about.
#[derive(Clone, Copy)]
pub(super) struct Remarks<'a>(pub &'a [Problem]);

impl Remarks<'_> {
    pub fn on(self, ui: &mut Ui, field: &Field) {
        self.0.iter().filter(|problem| problem.field == *field).for_each(|it| widgets::problem(ui, &it.text));
    }
}

pub fn show(ui: &mut Ui, hero: &mut Creature, offer: Catalog, flaw: Option<&Flaw>, focus_name: bool) {
    let before = hero.clone();
    let Some(mut recipe) = before.recipe.clone() else { return };
    let (sheet, problems) = (Sheet::of(&before), builder::problems(&before));
    let remarks = Remarks(&problems);
    section(ui, "Who they are", |ui| {
        row(ui, &["Name", "Rules"], |ui, index, name| match index {
            0 => basics::name(ui, hero, flaw, focus_name),
            _ => _ = fields::word(ui, name, &mut hero.rules),
        });
        row(ui, &["Ancestry", "Background"], |ui, index, name| {
            let (kind, chosen, field) = match index {
                0 => (EntryKind::Ancestry, &mut recipe.ancestry, Field::Ancestry),
                _ => (EntryKind::Background, &mut recipe.background, Field::Background),
            };
            let in_use = sheet.iter().flat_map(|sheet| sheet.perks(kind)).next().map(|perk| perk.name.as_str());
            origin(ui, name, chosen, in_use, offer.perks(kind));
            remarks.on(ui, &field);
        });
        classes(ui, &mut recipe, remarks, offer);
    });
    if let Some(sheet) = &sheet {
        section(ui, "Scores and figures", |ui| figures(ui, hero, &mut recipe));
        section(ui, "Gear", |ui| gear::show(ui, &mut recipe, sheet, remarks));
        perks::show(ui, &mut recipe, hero, (sheet, offer), remarks);
    }
    hero.recipe = Some(recipe);
}

/// `in_use` is what the choice comes to now.
fn origin<'a>(
    ui: &mut Ui,
    name: &str,
    chosen: &mut Option<String>,
    in_use: Option<&str>,
    offered: impl Iterator<Item = &'a Perk>,
) {
    let usual = if chosen.is_none() { format!("{} (as usual)", in_use.unwrap_or("None")) } else { "As usual".into() };
    let options = [None].into_iter().chain(offered.map(|perk| Some(perk.name.clone())));
    fields::choice(ui, name, chosen, options, |option| option.as_ref().unwrap_or(&usual).clone());
}

fn classes(ui: &mut Ui, recipe: &mut Recipe, remarks: Remarks, catalog: Catalog) {
    let (mut index, several) = (0, recipe.classes.len() > 1);
    recipe.classes.retain_mut(|taken| {
        let is_kept = ui.push_id(index, |ui| class(ui, taken, index, several, catalog)).inner;
        remarks.on(ui, &Field::Class(index));
        index += 1;
        is_kept
    });
    if recipe.classes.is_empty() {
        remarks.on(ui, &Field::Class(0));
    }
    let unused = catalog
        .classes()
        .map(|class| &class.name)
        .filter(|class| recipe.classes.iter().all(|taken| taken.class != **class));
    let unused: Vec<_> = unused.collect();
    if recipe.classes.len() < ORDINALS.len() {
        widgets::menu(
            &chip(ui, &format!("{} Another class", icons::PLUS), false).accessible_name("Another class"),
            |ui| {
                for class in unused.into_iter().filter(|class| widgets::menu_item(ui, "", class)) {
                    recipe.classes.push(ClassLevel::new(class, 1));
                }
            },
        );
    }
}

/// Returns whether the class is kept.
fn class(ui: &mut Ui, taken: &mut ClassLevel, index: usize, can_go: bool, catalog: Catalog) -> bool {
    let named = |label: &str| match index {
        0 => label.to_owned(),
        _ => format!("{} {}", ORDINALS.get(index).unwrap_or(&"Further"), label.to_lowercase()),
    };
    let mut is_kept = true;
    let weights: &[f32] = if can_go { &[3.0, 1.6, 4.0, 0.8] } else { &[3.0, 1.6, 4.8] };
    widgets::columns(ui, weights, |ui, column| {
        let label = ["Class", "Level", "Subclass", ""][column];
        fields::labelled(ui, label, |ui| match column {
            0 => {
                let classes = catalog.classes().map(|class| class.name.clone());
                if fields::choice(ui, &named(label), &mut taken.class, classes, String::clone) {
                    *taken = ClassLevel::new(&taken.class, taken.level);
                }
            }
            1 => _ = fields::whole(ui, &named(label), &mut taken.level, LEVELS),
            2 => subclass(ui, &named(label), taken, catalog),
            _ => is_kept = !widgets::tool_button(ui, true, icons::X, &format!("Remove {}", taken.class)).clicked(),
        });
    });
    is_kept
}

fn subclass(ui: &mut Ui, name: &str, taken: &mut ClassLevel, catalog: Catalog) {
    let usual = catalog.class(&taken.class).and_then(|class| class.subclass.as_ref());
    let offered = catalog.perks(EntryKind::Subclass).filter(|subclass| subclass.is_for(&taken.class));
    let options = Vec::from_iter(offered.map(|subclass| Some(&subclass.name)).chain([None]));
    let mut chosen = taken.subclass.as_ref().or(usual.filter(|_| !taken.other_subclass));
    if fields::choice(ui, name, &mut chosen, options, |it| it.map_or("Another subclass", String::as_str).to_owned()) {
        (taken.subclass, taken.other_subclass) = (chosen.filter(|_| chosen != usual).cloned(), chosen.is_none());
    }
}

fn figures(ui: &mut Ui, hero: &mut Creature, recipe: &mut Recipe) {
    let marked = |label: &str, figure: Figure| match recipe.overrides.contains(&figure) {
        true => format!("{} {label}", icons::PENCIL_SIMPLE),
        false => label.to_owned(),
    };
    let scores = Vec::from_iter(Score::ALL.iter().map(|&score| marked(score.short_name(), Figure::Score(score))));
    let others = [marked("Armor class", Figure::Ac), marked("Hit points", Figure::Hp), marked("Speed", Figure::Speed)];
    ui.spacing_mut().item_spacing.x = 4.0;
    row(ui, &Vec::from_iter(scores.iter().map(String::as_str)), |ui, index, _| {
        _ = fields::whole(ui, Score::ALL[index].name(), &mut hero.scores.0[index], 1..=30)
    });
    row(ui, &[&others[0], &others[1], "Rolled extra HP", &others[2]], |ui, index, name| {
        match index {
            0 => fields::whole(ui, "Armor class", &mut hero.ac, limits::ARMOR_CLASS),
            1 => fields::whole(ui, "Hit points", &mut hero.hp, limits::HIT_POINTS),
            2 => fields::whole(ui, name, &mut recipe.extra_hp, -500..=500),
            _ => fields::whole(ui, "Speed", &mut hero.speed.walk, 0..=10_000),
        };
    });
}

/// What has been set by hand. A click gives it back to the rules.
pub fn overrides(ui: &mut Ui, recipe: &mut Recipe, hero: &Creature) {
    let labels = builder::override_labels(hero);
    widgets::chip_row(ui, |ui| {
        ui.spacing_mut().interact_size.y = 22.0;
        if labels.is_empty() {
            ui.label(theme::small("The figures follow the rules. Type over one to set it by hand."));
            return;
        }
        ui.label(theme::small(format!("{} Set by hand:", icons::PENCIL_SIMPLE)).color(palette(ui).accent));
        for label in labels {
            let reset = chip(ui, &format!("{label} {}", icons::X), false).accessible_name(format!("Reset {label}"));
            if reset.tip("It stays so at every level. Click to go back to what the rules give.").clicked() {
                recipe.overrides.retain(|figure| builder::override_label(figure, hero) != label);
            }
        }
    });
}
