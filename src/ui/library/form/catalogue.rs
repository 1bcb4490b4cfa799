//! Features and spells, picked from the catalogue.

use eframe::egui::{Label, Ui};

use super::{formula, optional, row, section};
use crate::core::model::{
    Ability, Casting, Creature, FeatureUse, Fidelity, Payment, Variables, Word, limits, loose_name,
};
use crate::library::{catalog, rank};
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, fields, icon_button, split};

const MOST_OFFERED: usize = 60;

/// SRD 5.1, the full casters' table.
const SLOTS: [[u8; 9]; 20] = [
    [2, 0, 0, 0, 0, 0, 0, 0, 0],
    [3, 0, 0, 0, 0, 0, 0, 0, 0],
    [4, 2, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 0, 0, 0, 0, 0, 0, 0],
    [4, 3, 2, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 0, 0, 0, 0, 0, 0],
    [4, 3, 3, 1, 0, 0, 0, 0, 0],
    [4, 3, 3, 2, 0, 0, 0, 0, 0],
    [4, 3, 3, 3, 1, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 0, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 0, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 0, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 0],
    [4, 3, 3, 3, 2, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 1, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 1, 1, 1],
    [4, 3, 3, 3, 3, 2, 2, 1, 1],
];

pub fn features(ui: &mut Ui, creature: &mut Creature, query: &mut String) {
    let variables = Variables::of(creature, catalog()).unwrap_or_default();
    if !creature.features.is_empty() {
        section(ui, "It has", |ui| {
            creature
                .features
                .retain_mut(|used| ui.push_id(used.name.clone(), |ui| chosen_feature(ui, used, &variables)).inner);
        });
    }
    let has = |name: &str| creature.features.iter().any(|used| loose_name(&used.name) == loose_name(name));
    let on_offer =
        catalog().features.iter().filter(|it| !has(&it.ability.name)).map(|it| (&it.ability, String::new())).collect();
    if let Some(name) = picker(ui, "Add a feature", "Search features", query, on_offer) {
        creature.features.push(FeatureUse::new(name));
        creature.features = catalog().features_of(creature).into_iter().map(|(used, _)| used).collect();
    }
}

/// Returns whether the feature is kept.
fn chosen_feature(ui: &mut Ui, used: &mut FeatureUse, variables: &Variables) -> bool {
    let feature = catalog().features.get(&used.name);
    let removed = entry(ui, &used.name, "", feature.map(|it| &it.ability), (icons::TRASH, "Remove"));
    for (name, number) in feature.iter().flat_map(|feature| &feature.numbers) {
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
    !removed
}

pub fn spells(ui: &mut Ui, creature: &mut Creature, query: &mut String) {
    section(ui, "Spellcasting", |ui| figures(ui, creature));
    let casting = &mut creature.casting;
    let known: Vec<_> = casting.known().map(|(name, payment)| (name.to_owned(), payment)).collect();
    if !known.is_empty() {
        section(ui, "Spell book", |ui| {
            known.iter().for_each(|(name, payment)| _ = ui.push_id(name, |ui| known_spell(ui, casting, name, *payment)))
        });
    }
    let mut spells: Vec<_> = catalog()
        .spells
        .iter()
        .filter(|it| known.iter().all(|(name, _)| loose_name(name) != loose_name(&it.ability.name)))
        .collect();
    spells.sort_by_key(|spell| spell.level);
    if let Some(name) = picker(
        ui,
        "Add a spell",
        "Search spells",
        query,
        spells.iter().map(|it| (&it.ability, level_name(it.level))).collect(),
    ) {
        casting.spells.push(name);
    }
}

fn level_name(level: u8) -> String {
    if level == 0 { "cantrip".to_owned() } else { format!("{} level", figures::ordinal(level)) }
}

fn figures(ui: &mut Ui, creature: &mut Creature) {
    let casting = &mut creature.casting;
    row(ui, &["Casting modifier", "Save DC", "Caster level, if other"], |ui, index, name| match index {
        0 if fields::bonus(ui, name, &mut casting.modifier) => {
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
    ui.horizontal_wrapped(|ui| {
        let level = casting.level.map_or(creature.level as usize, usize::from).clamp(1, SLOTS.len());
        ui.label(theme::small(format!("Fill in for level {level}:")));
        for (label, as_level) in
            [("Full caster", level), ("Half caster", if level < 2 { 0 } else { level.div_ceil(2) })]
        {
            if widgets::chip(ui, label, false).clicked() {
                casting.slots = as_level.checked_sub(1).map_or([0; 9], |row| SLOTS[row]);
            }
        }
    });
}

fn known_spell(ui: &mut Ui, casting: &mut Casting, name: &str, payment: Payment) {
    let spell = catalog().spells.get(name);
    let removed = entry(
        ui,
        name,
        &spell.map(|it| level_name(it.level)).unwrap_or_default(),
        spell.map(|it| &it.ability),
        (icons::TRASH, "Remove"),
    );
    let mut wanted = payment;
    if let Some(spell) = spell.filter(|spell| spell.level > 0) {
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
        });
        if payment == Payment::Slot && casting.slots.iter().skip(usize::from(spell.level) - 1).all(|&slots| slots == 0)
        {
            ui.label(theme::small("It has no slot for this spell, and so never casts it.").color(palette(ui).accent));
        }
    }
    if removed || wanted != payment {
        casting.spells.retain(|other| other != name);
        casting.at_will.retain(|other| other != name);
        casting.per_day.remove(name);
        match wanted {
            _ if removed => {}
            Payment::Slot => casting.spells.push(name.to_owned()),
            Payment::AtWill => casting.at_will.push(name.to_owned()),
            Payment::PerDay(uses) => _ = casting.per_day.insert(name.to_owned(), uses),
        }
    }
}

/// Returns the name that was picked. Enter picks the best match.
fn picker(
    ui: &mut Ui,
    caption: &str,
    search: &str,
    query: &mut String,
    on_offer: Vec<(&Ability, String)>,
) -> Option<String> {
    let mut picked = None;
    section(ui, caption, |ui| {
        let field = fields::search(ui, search, query);
        let mut found = rank(query, &on_offer, |(ability, detail)| format!("{} {detail}", ability.name));
        if found.is_empty() {
            found = on_offer
                .iter()
                .filter(|(ability, _)| ability.text.to_lowercase().contains(&query.to_lowercase()))
                .collect();
        }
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
        if found.is_empty() {
            ui.label(theme::dim("Nothing fits. You can write an ability of your own on the Attacks tab."));
        }
    });
    picked
}

/// A name, what it does and how faithfully it is played. Returns whether its button was clicked.
fn entry(ui: &mut Ui, name: &str, detail: &str, ability: Option<&Ability>, (icon, verb): (&str, &str)) -> bool {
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
