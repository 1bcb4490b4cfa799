//! Name, figures, scores and what is looked up at the table.

use std::collections::BTreeMap;

use eframe::egui::Ui;

use super::{lists, optional, row, section};
use crate::core::model::{Creature, CreatureType, Edition, Flaw, Score, Side, Skill, Word, limits};
use crate::dice::Formula;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, chip, fields, menu, menu_item};

/// Room for "Monstrosity" and an arrow.
const NARROWEST_LIST: f32 = 130.0;

pub fn show(ui: &mut Ui, creature: &mut Creature, flaw: Option<&Flaw>, focus_name: bool) {
    let before = creature.clone();
    section(ui, "Who this is", |ui| {
        fields::labelled(ui, "Name", |ui| name(ui, creature, flaw, focus_name));
        identity(ui, creature);
    });
    section(ui, "Figures", |ui| figures(ui, creature));
    section(ui, "Scores and saving throws", |ui| scores(ui, creature));
    section(ui, "At the table", |ui| at_the_table(ui, creature));
    if creature.recipe.is_none() {
        carry_bonuses(&before, creature);
    }
}

pub fn name(ui: &mut Ui, creature: &mut Creature, flaw: Option<&Flaw>, takes_focus: bool) {
    fields::parsed(ui, "Name", &mut creature.name, String::clone, |text| Ok(text.to_owned()));
    if takes_focus {
        fields::focus(ui, "Name");
    }
    if let Some(flaw) = flaw.filter(|flaw| flaw.field == "name") {
        widgets::problem(ui, &capitalised(&flaw.cause));
    }
}

fn identity(ui: &mut Ui, creature: &mut Creature) {
    let level = if creature.side == Side::Heroes { "Level" } else { "Challenge" };
    // A built hero's level and class are on the Build tab.
    let is_built = creature.recipe.is_some();
    let labels = &["Side", "Size", "Type", level][..if is_built { 3 } else { 4 }];
    let across = if ui.available_width() < labels.len() as f32 * NARROWEST_LIST { 2 } else { labels.len() };
    for (line, labels) in labels.chunks(across).enumerate() {
        row(ui, labels, |ui, column, name| {
            match line * across + column {
                0 => fields::word(ui, name, &mut creature.side),
                1 => fields::word(ui, name, &mut creature.size),
                2 => {
                    let kinds = CreatureType::ALL.iter().copied().map(Some);
                    fields::choice(ui, name, &mut creature.kind, kinds, |kind| {
                        kind.map_or("Choose…".to_owned(), |kind| capitalised(kind.name()))
                    })
                }
                _ => fields::parsed(ui, name, &mut creature.level, |level| figures::rating(*level), read_rating),
            };
        });
    }
    if creature.kind.is_none() {
        ui.label(theme::small("What type is it? Until you say, spells and features for one type pass it by."));
    }
    let has_class = creature.side == Side::Heroes && !is_built;
    let initiative = format!("Initiative bonus, if not {}", figures::signed(creature.modifier(Score::Dex)));
    row(ui, &["Written for", &initiative, "Class"][..2 + usize::from(has_class)], |ui, index, name| match index {
        0 => {
            let editions = Edition::ALL.iter().copied();
            fields::choice(ui, name, &mut creature.rules, editions, |edition| format!("The {edition} rules"));
        }
        1 => optional(ui, "Initiative bonus", &mut creature.initiative, limits::BONUS),
        _ => _ = fields::text(ui, name, &mut creature.class, "Paladin"),
    });
}

fn read_rating(text: &str) -> Result<f32, String> {
    let number = |text: &str| text.trim().replace(',', ".").parse::<f32>().ok();
    let rating = match text.split_once('/') {
        Some((above, below)) => number(above).zip(number(below)).map(|(above, below)| above / below),
        None => number(text),
    };
    rating.filter(|rating| limits::LEVEL.contains(rating)).ok_or_else(|| "a number such as 5 or 1/4".to_owned())
}

fn figures(ui: &mut Ui, creature: &mut Creature) {
    row(ui, &["Armor class", "Hit points", "Hit dice", "Proficiency"], |ui, index, name| match index {
        0 => _ = fields::whole(ui, name, &mut creature.ac, limits::ARMOR_CLASS),
        1 => _ = fields::whole(ui, name, &mut creature.hp, limits::HIT_POINTS),
        2 => {
            let show = |dice: &Option<Formula>| dice.as_ref().map_or("", Formula::text).to_owned();
            let changed = fields::parsed(ui, name, &mut creature.hit_dice, show, read_hit_dice);
            let mean = creature.hit_dice.as_ref().and_then(|dice| dice.literal().ok()).map(|dice| dice.mean() as u32);
            if let Some(mean) =
                mean.filter(|mean| changed && creature.side == Side::Monsters && limits::HIT_POINTS.contains(mean))
            {
                creature.hp = mean;
            }
        }
        _ => _ = fields::whole(ui, name, &mut creature.proficiency, 0..=20),
    });
    let speed = &mut creature.speed;
    let mut speeds = [&mut speed.walk, &mut speed.fly, &mut speed.swim, &mut speed.climb, &mut speed.burrow];
    row(ui, &["Speed", "Fly", "Swim", "Climb", "Burrow"], |ui, index, name| {
        _ = fields::whole(ui, name, speeds[index], 0..=10_000)
    });
}

fn read_hit_dice(text: &str) -> Result<Option<Formula>, String> {
    let dice = text.parse::<Formula>().ok().filter(|dice| dice.literal().is_ok_and(|amount| !amount.dice.is_empty()));
    if dice.is_some() || text.trim().is_empty() { Ok(dice) } else { Err("dice such as 8d10 + 16".to_owned()) }
}

fn scores(ui: &mut Ui, creature: &mut Creature) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let names: Vec<_> = Score::ALL.iter().map(|score| score.short_name()).collect();
    row(ui, &names, |ui, index, _| {
        _ = fields::whole(ui, Score::ALL[index].name(), &mut creature.scores.0[index], limits::SCORE)
    });
    widgets::columns(ui, &[1.0; 6], |ui, index| {
        let score = Score::ALL[index];
        let is_proficient = creature.saves.contains_key(&score);
        let toggle = chip(ui, "Prof.", is_proficient).accessible_name(format!("Proficient in {score} saves"));
        if toggle.tip("Proficient in this save").clicked() && creature.saves.remove(&score).is_none() {
            creature.saves.insert(score, creature.modifier(score) + creature.proficiency);
        }
        if let Some(bonus) = creature.saves.get_mut(&score) {
            fields::bonus(ui, &format!("{score} save"), bonus);
        }
    });
}

fn at_the_table(ui: &mut Ui, creature: &mut Creature) {
    for skills in Vec::from_iter(creature.skills.keys().copied()).chunks(3) {
        let labels: [&str; 3] = std::array::from_fn(|index| skills.get(index).map_or("", |skill| skill.name()));
        row(ui, &labels, |ui, index, name| {
            let Some(skill) = skills.get(index) else { return };
            widgets::columns(ui, &[ui.available_width() - 38.0, 30.0], |ui, column| {
                match (column, creature.skills.get_mut(skill)) {
                    (0, Some(bonus)) => _ = fields::bonus(ui, name, bonus),
                    _ if widgets::tool_button(ui, true, icons::X, &format!("Remove {skill}")).clicked() => {
                        _ = creature.skills.remove(skill)
                    }
                    _ => {}
                }
            });
        });
    }
    menu(&widgets::button(ui, icons::PLUS, "Skill"), |ui| {
        for &skill in Skill::ALL {
            if !creature.skills.contains_key(&skill) && menu_item(ui, "", skill.name()) {
                creature.skills.insert(skill, creature.modifier(skill.score()) + creature.proficiency);
            }
        }
    });
    fields::labelled(ui, "Senses", |ui| fields::text(ui, "Senses", &mut creature.senses, "darkvision 60 ft"));
    row(ui, &["Passive Perception", "Languages"], |ui, index, name| match index {
        0 => optional(ui, name, &mut creature.passive_perception, 0..=100),
        _ => _ = fields::text(ui, name, &mut creature.languages, "Common"),
    });
    if creature.recipe.is_none() {
        fields::labelled(ui, "Habitats", |ui| lists::members(ui, "Habitats", &mut creature.habitats));
    }
    fields::labelled(ui, "Notes", |ui| {
        fields::paragraph(ui, "Notes", &mut creature.notes, "Anything you want at hand", 3)
    });
}

/// Saves and skills move with the scores and the proficiency bonus that they are made of.
fn carry_bonuses(before: &Creature, after: &mut Creature) {
    if before.level != after.level && before.proficiency == usual_proficiency(before.level) {
        after.proficiency = usual_proficiency(after.level);
    }
    fn carry<K: Copy + Ord>(bonuses: &mut BTreeMap<K, i32>, change: impl Fn(K) -> i32) {
        bonuses.iter_mut().for_each(|(&key, bonus)| *bonus += change(key));
    }
    let changes = Vec::from_iter(
        Score::ALL
            .iter()
            .map(|&score| after.modifier(score) - before.modifier(score) + after.proficiency - before.proficiency),
    );
    carry(&mut after.saves, |score| changes[score.index()]);
    carry(&mut after.skills, |skill| changes[skill.score().index()]);
}

fn usual_proficiency(level: f32) -> i32 {
    2 + (level as i32 - 1).max(0) / 4
}
