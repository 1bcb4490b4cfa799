//! Whom a perk is for, and what kind of thing a magic item is.

use eframe::egui::Ui;

use super::super::kit::{Kit, Place};
use super::super::{effects, lists, row};
use super::class;
use crate::core::model::{Enchantment, EntryKind, Fidelity, Gains, Perk, is_default, words};
use crate::library::builder::{LEVELS, MAGIC_BONUS};
use crate::ui::widgets::fields;

words! {
    enum ItemKind {
        Worn = "worn or carried",
        Weapon = "a weapon",
        Armor = "armor or a shield",
    }
}

pub fn identity(ui: &mut Ui, perk: &mut Perk, kind: EntryKind, kit: Kit) {
    match kind {
        EntryKind::Item => item(ui, perk, kit),
        EntryKind::Subclass => {
            fields::labelled(ui, "For the class", |ui| for_class(ui, perk, kit));
            class::magic(ui, &mut perk.magic, kit.offer);
        }
        EntryKind::Feat | EntryKind::Option => {
            let labels = &["For the class", "From level", "Chosen as"][..2 + usize::from(kind == EntryKind::Option)];
            row(ui, labels, |ui, index, name| match index {
                0 => for_class(ui, perk, kit),
                1 => _ = fields::choice(ui, name, &mut perk.level, LEVELS, |level| (*level).max(1).to_string()),
                _ => _ = fields::text(ui, name, &mut perk.group, "invocation"),
            });
        }
        _ => {}
    }
}

fn for_class(ui: &mut Ui, perk: &mut Perk, kit: Kit) {
    let classes = [None].into_iter().chain(kit.offer.classes().map(|class| Some(class.name.clone())));
    fields::choice(ui, "For the class", &mut perk.class, classes, |it| it.as_deref().unwrap_or("Any").to_owned());
}

fn item(ui: &mut Ui, item: &mut Perk, kit: Kit) {
    let mut kind = match (&item.weapon, &item.armor) {
        (Some(_), _) => ItemKind::Weapon,
        (_, Some(_)) => ItemKind::Armor,
        _ => ItemKind::Worn,
    };
    let labels = &["It is", "Magic bonus"][..1 + usize::from(kind != ItemKind::Worn)];
    row(ui, labels, |ui, index, name| match (index, item.weapon.as_mut().or(item.armor.as_mut())) {
        (1, Some(it)) => _ = fields::choice(ui, name, &mut it.bonus, MAGIC_BONUS, |bonus| format!("+{bonus}")),
        _ => {
            if fields::word(ui, name, &mut kind) {
                let plus_one = |wanted| (kind == wanted).then(|| Enchantment { bonus: 1, ..Enchantment::default() });
                (item.weapon, item.armor) = (plus_one(ItemKind::Weapon), plus_one(ItemKind::Armor));
            }
        }
    });
    ui.checkbox(&mut item.attunement, "It needs attunement");
    let caption = "Only these kinds, if not whatever its owner has";
    if let Some(weapon) = &mut item.weapon {
        let offered = || kit.offer.weapons().iter().map(|it| it.name.clone()).collect();
        fields::labelled(ui, caption, |ui| lists::names(ui, "Kinds of weapon", &mut weapon.of, offered));
        effects::list(ui, &mut weapon.hit, Place::Hit, kit);
    }
    if let Some(armor) = &mut item.armor {
        let offered = || kit.offer.all_armor().iter().map(|it| it.name.clone()).collect();
        fields::labelled(ui, caption, |ui| lists::names(ui, "Kinds of armor", &mut armor.of, offered));
    }
}

/// A perk that is only words is not simulated, and is once it is given something to do.
pub fn follow_label(before: &Perk, perk: &mut Perk) {
    let does_something = |perk: &Perk| {
        let gives = |gains: &Gains| !is_default(&Gains { level: 0, needs: None, ..gains.clone() });
        perk.weapon.is_some() || perk.armor.is_some() || perk.magic.is_some() || perk.gains.iter().any(gives)
    };
    match (does_something(before), does_something(perk), perk.fidelity) {
        (false, true, Fidelity::NotSimulated) if perk.note.is_empty() => perk.fidelity = Fidelity::Exact,
        (true, false, Fidelity::Exact) => perk.fidelity = Fidelity::NotSimulated,
        _ => {}
    }
}
