//! What a built hero wears and carries.

use eframe::egui::Ui;

use super::{Remarks, row};
use crate::core::model::{ArmorKind, Gear, Pick, Recipe};
use crate::library::builder::{Field, MAGIC_BONUS, Sheet};
use crate::ui::widgets::{self, fields};

pub fn show(ui: &mut Ui, recipe: &mut Recipe, sheet: &Sheet, remarks: Remarks) {
    let (book, kit) = (sheet.catalog, sheet.kit);
    let weapons = || book.weapons().iter().map(|weapon| &weapon.name);
    let armor = |is_shield: bool| {
        book.all_armor()
            .iter()
            .filter(move |armor| (armor.kind == ArmorKind::Shield) == is_shield)
            .map(|armor| &armor.name)
    };
    let in_off_hand = kit.shield.map(|shield| &shield.name).or(kit.off_hand.map(|weapon| &weapon.name));
    let places: [(_, _, _, _, Vec<&String>); 4] = [
        ("Weapon", Field::Weapon, &mut recipe.weapon, kit.weapon.map(|it| &it.name), weapons().collect()),
        ("Off hand", Field::OffHand, &mut recipe.off_hand, in_off_hand, armor(true).chain(weapons()).collect()),
        ("Spare weapon", Field::Spare, &mut recipe.spare, kit.spare.map(|it| &it.name), weapons().collect()),
        ("Armor", Field::Armor, &mut recipe.armor, kit.armor.map(|it| &it.name), armor(false).collect()),
    ];
    for (label, field, gear, in_use, names) in places {
        ui.push_id(label, |ui| place(ui, label, gear, in_use, &names));
        remarks.on(ui, &field);
    }
    row(ui, &["Potions", "Of", "Spell focus"], |ui, index, name| {
        match index {
            0 => fields::whole(ui, name, &mut recipe.potions, 0..=20),
            1 => fields::word(ui, "Kind of potion", &mut recipe.potion),
            _ => fields::choice(ui, name, &mut recipe.focus_bonus, MAGIC_BONUS, plus),
        };
    });
}

fn place(ui: &mut Ui, label: &str, gear: &mut Gear, in_use: Option<&String>, names: &[&String]) {
    widgets::columns(ui, &[2.04, 1.0], |ui, column| {
        match column {
            0 => fields::labelled(ui, label, |ui| pick(ui, label, &mut gear.item, in_use, names.iter().copied())),
            _ => fields::labelled(ui, "Magic", |ui| {
                enchantment(ui, &format!("Magic of the {}", label.to_lowercase()), gear, in_use)
            }),
        };
    });
}

/// `in_use` is what the pick comes to now.
pub fn pick<'a>(
    ui: &mut Ui,
    name: &str,
    pick: &mut Pick,
    in_use: Option<&String>,
    names: impl Iterator<Item = &'a String>,
) -> bool {
    let usual = match pick {
        Pick::Usual => format!("{} (as usual)", in_use.map_or("None", String::as_str)),
        _ => "As usual".to_owned(),
    };
    let options = [Pick::Usual, Pick::Nothing].into_iter().chain(names.cloned().map(Pick::Named));
    fields::choice(ui, name, pick, options, |option| match option {
        Pick::Usual => usual.clone(),
        Pick::Nothing => "None".to_owned(),
        Pick::Named(name) => name.clone(),
    })
}

/// The usual weapon turns magical at level 6, so one that is to stay plain is named.
fn enchantment(ui: &mut Ui, name: &str, gear: &mut Gear, in_use: Option<&String>) -> bool {
    let is_usual = gear.item == Pick::Usual;
    let mut chosen = Some(gear.bonus).filter(|&bonus| bonus > 0 || !is_usual);
    let options = is_usual.then_some(None).into_iter().chain(MAGIC_BONUS.map(Some));
    let changed = fields::choice(ui, name, &mut chosen, options, |it| it.as_ref().map_or("As usual".into(), plus));
    gear.bonus = chosen.unwrap_or(0);
    if let Some(item) = in_use.filter(|_| changed && chosen == Some(0)) {
        gear.item = Pick::Named(item.clone());
    }
    changed
}

fn plus(bonus: &u8) -> String {
    if *bonus == 0 { "Plain".into() } else { format!("+{bonus}") }
}
