//! A creature's slots and spells.

use std::collections::HashSet;

use eframe::egui::Ui;

use super::build::Remarks;
use super::catalogue::{entry, picker};
use super::{optional, row, section};
use crate::core::model::{Casting, Catalog, Creature, Effect, Payment, Spell, Who, limits, loose_name};
use crate::library::builder::{self, Field, LEVELS, full_caster_slots};
use crate::library::catalog_of;
use crate::text::Person;
use crate::text::entry::with_words;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, fields};

#[derive(Default)]
pub struct SpellSearch {
    query: String,
    /// Until one is chosen, it is the creature's own.
    class: Option<Option<String>>,
    level: Option<u8>,
}

pub fn show(ui: &mut Ui, creature: &mut Creature, offer: Catalog, search: &mut SpellSearch) {
    let before = creature.clone();
    let catalog = catalog_of(&before);
    let problems = builder::problems(creature);
    let remarks = Remarks(&problems);
    section(ui, "Spellcasting", |ui| figures(ui, creature));
    let level_of = |name: &str| catalog.spell(name).map(|spell| spell.level);
    let mut known: Vec<_> = creature.casting.known().map(|(name, payment)| (name.to_owned(), payment)).collect();
    known.sort_by_cached_key(|(name, _)| (level_of(name), name.clone()));
    // It comes first, so that it stays put as the book grows.
    if let Some(name) = section(ui, "Add a spell", |ui| pick(ui, creature, offer, search)) {
        creature.casting.spells.push(name);
    }
    if !known.is_empty() {
        section(ui, "Spell book", |ui| {
            remarks.on(ui, &Field::Spells);
            for (index, (name, payment)) in known.into_iter().enumerate() {
                ui.push_id(index, |ui| known_spell(ui, &mut creature.casting, &name, payment, catalog));
                remarks.on(ui, &Field::Spell(name));
            }
        });
    }
}

fn pick(ui: &mut Ui, creature: &Creature, catalog: Catalog, search: &mut SpellSearch) -> Option<String> {
    let casters = || catalog.classes().filter(|class| class.magic.is_some()).map(|class| class.name.clone());
    let mut class = search.class.clone().unwrap_or_else(|| casters().find(|class| *class == creature.class));
    row(ui, &["Of the class", "Of the level"], |ui, index, name| match index {
        0 => {
            let classes = [None].into_iter().chain(casters().map(Some));
            if fields::choice(ui, name, &mut class, classes, |it| it.as_deref().unwrap_or("Any class").to_owned()) {
                search.class = Some(class.clone());
            }
        }
        _ => {
            let show = |level: &Option<u8>| level.map_or("Any level".to_owned(), |it| capitalised(&level_name(it)));
            fields::choice(ui, name, &mut search.level, [None].into_iter().chain((0..=9).map(Some)), show);
        }
    });
    let known: HashSet<_> = creature.casting.known().map(|(name, _)| loose_name(name)).collect();
    let mut spells: Vec<_> = catalog.spells().collect();
    let sheet = builder::Sheet::of(creature);
    spells.retain(|spell| {
        let is_added = |class: &str| sheet.as_ref().is_some_and(|it| it.adds_to_list(class, &spell.ability.name));
        class.as_ref().is_none_or(|class| spell.is_of(class) || is_added(class))
            && search.level.is_none_or(|level| level == spell.level)
            && !known.contains(&loose_name(&spell.ability.name))
    });
    spells.sort_by_key(|spell| (!spell.ability.is_played(), spell.level));
    // The whole list would bury the spell book, so it waits for a word or a level.
    if search.query.trim().is_empty() && search.level.is_none() {
        fields::search(ui, "Search spells", &mut search.query);
        ui.label(theme::small(format!("Type a name or choose a level, to pick from {} spells.", spells.len())));
        return None;
    }
    let described =
        Vec::from_iter(spells.iter().map(|it| (with_words(&it.ability, Some(it.level), Person::You), it.level)));
    let on_offer = described.iter().map(|(ability, level)| (&**ability, level_name(*level)));
    picker(ui, "Search spells", &mut search.query, on_offer.collect())
}

/// Whether it leaves something on its caster.
fn can_be_precast(spell: &Spell) -> bool {
    let (ability, lasts) = (&spell.ability, |effect: &Effect| matches!(effect, Effect::Apply(_) | Effect::TempHp(_)));
    ability.on.is_none()
        && ability.target.area.is_none()
        && matches!(ability.target.who, Who::Other | Who::Me | Who::Ally)
        && ability.effects.iter().any(lasts)
}

pub fn level_name(level: u8) -> String {
    if level == 0 { "cantrip".to_owned() } else { format!("{} level", figures::ordinal(level)) }
}

fn figures(ui: &mut Ui, creature: &mut Creature) {
    let casting = &mut creature.casting;
    row(ui, &["Casting modifier", "Save DC", "Caster level, if other"], |ui, index, name| match index {
        0 if fields::bonus(ui, name, &mut casting.modifier) && creature.recipe.is_none() => {
            casting.dc = (8 + creature.proficiency + casting.modifier).clamp(0, 100)
        }
        0 => {}
        1 => _ = fields::whole(ui, name, &mut casting.dc, limits::BONUS),
        _ => optional(ui, name, &mut casting.level, 1..=30),
    });
    for levels in [1..=5, 6..=9] {
        let labels: Vec<_> = levels.clone().map(|level| format!("{} slots", figures::ordinal(level))).collect();
        let labels: Vec<_> = labels.iter().map(String::as_str).collect();
        row(ui, &labels, |ui, index, name| {
            _ = fields::whole(ui, name, &mut casting.slots[usize::from(*levels.start()) - 1 + index], 0..=255)
        });
    }
    if creature.recipe.is_some() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let level = casting.level.unwrap_or(creature.level as u8).clamp(*LEVELS.start(), *LEVELS.end());
        ui.label(theme::small(format!("Fill in for level {level}:")));
        for (label, as_level) in
            [("Full caster", level), ("Half caster", if level < 2 { 0 } else { level.div_ceil(2) })]
        {
            if widgets::chip(ui, label, false).clicked() {
                casting.slots = full_caster_slots(as_level);
            }
        }
    });
}

fn known_spell(ui: &mut Ui, casting: &mut Casting, name: &str, payment: Payment, catalog: Catalog) {
    let spell = catalog.spell(name);
    let removed = entry(
        ui,
        name,
        &spell.map(|it| level_name(it.level)).unwrap_or_default(),
        spell.map(|it| with_words(&it.ability, Some(it.level), Person::You)).as_deref(),
        (icons::TRASH, "Remove"),
    );
    let mut wanted = payment;
    if let Some(spell) = spell.filter(|spell| spell.level > 0 && spell.ability.is_played()) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 4.0;
            let per_day = (1..=3).map(|uses| (format!("{uses}/day"), Payment::PerDay(uses)));
            for (label, option) in [("With slots".to_owned(), Payment::Slot), ("At will".to_owned(), Payment::AtWill)]
                .into_iter()
                .chain(per_day)
            {
                if widgets::chip(ui, &label, option == payment).accessible_name(format!("{name} {label}")).clicked() {
                    wanted = option;
                }
            }
            let is_precast = casting.precast.iter().any(|other| other == name);
            if (is_precast || can_be_precast(spell))
                && widgets::chip(ui, "Cast beforehand", is_precast)
                    .accessible_name(format!("{name} Cast beforehand"))
                    .tip("It is on the caster when the fight begins, and its slot is spent.")
                    .clicked()
            {
                casting.precast.retain(|other| other != name);
                casting.precast.extend((!is_precast).then(|| name.to_owned()));
            }
        });
        if payment == Payment::Slot && casting.slots.iter().skip(usize::from(spell.level) - 1).all(|&slots| slots == 0)
        {
            ui.label(theme::small("There is no slot for this spell, so it is never cast.").color(palette(ui).accent));
        }
    }
    if removed || wanted != payment {
        casting.spells.retain(|other| other != name);
        casting.at_will.retain(|other| other != name);
        casting.per_day.remove(name);
        match wanted {
            _ if removed => casting.precast.retain(|other| other != name),
            Payment::Slot => casting.spells.push(name.to_owned()),
            Payment::AtWill => casting.at_will.push(name.to_owned()),
            Payment::PerDay(uses) => _ = casting.per_day.insert(name.to_owned(), uses),
        }
    }
}
