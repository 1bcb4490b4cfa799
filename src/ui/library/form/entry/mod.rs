//! The forms for spells, features, classes and perks.

mod class;
mod gains;
mod perk;
mod spell;

use std::sync::Arc;

use eframe::egui::{Label, Ui};

use super::kit::Kit;
use super::upcasting::Growth;
use super::{abilities, formula, lists, row, section, templates, triggers};
use crate::core::model::{Ability, Catalog, Entry, EntryKind, Feature, Fidelity, Flaw, Perk, Word};
use crate::library::{Library, PackedEntry, USUAL_PACK};
use crate::text::Person;
use crate::text::capitalised;
use crate::text::entry::example_variables;
use crate::ui::theme;
use crate::ui::widgets::{self, fields};

/// A new entry, which can be saved as it is.
pub fn newcomer(kind: EntryKind, name: String) -> Entry {
    let perk = Perk { fidelity: Fidelity::NotSimulated, gains: vec![Default::default()], ..Perk::default() };
    let mut entry = match kind {
        EntryKind::Spell => Entry::Spell(spell::newcomer()),
        EntryKind::Feature => {
            let ability = triggers::patterns().swap_remove(0).ability;
            Entry::Feature(Feature { numbers: Default::default(), needs: Vec::new(), aliases: Vec::new(), ability })
        }
        EntryKind::Class => Entry::Class(class::newcomer()),
        EntryKind::Subclass => Entry::Subclass(Perk { class: Some("Fighter".to_owned()), ..perk }),
        EntryKind::Feat => Entry::Feat(perk),
        EntryKind::Ancestry => Entry::Ancestry(perk),
        EntryKind::Background => Entry::Background(perk),
        EntryKind::Style => Entry::Style(perk),
        EntryKind::Item => Entry::Item(perk),
        EntryKind::Option => Entry::Option(perk),
    };
    *entry.name_mut() = name;
    entry
}

/// An ability that goes by its perk's name stands for the perk in a stat block, so it follows.
pub fn rename(entry: &mut Entry, name: String) {
    let old = std::mem::replace(entry.name_mut(), name.clone());
    let abilities = entry.perk_mut().into_iter().flat_map(|perk| &mut perk.gains).flat_map(|it| &mut it.abilities);
    abilities.filter(|ability| ability.name == old).for_each(|ability| ability.name.clone_from(&name));
}

/// Returns the entry as edited, if it was.
pub fn show(
    ui: &mut Ui,
    packed: &PackedEntry,
    (library, offer): (&Library, Catalog),
    flaw: Option<&Flaw>,
    focus_name: bool,
) -> Option<PackedEntry> {
    let (mut entry, mut pack) = (Entry::clone(&packed.entry), packed.pack.clone());
    let (kind, variables) = (entry.kind(), example_variables(&packed.entry));
    let growth = entry.spell().map(|spell| Growth::of_level(spell.level));
    let kit = Kit { variables: &variables, user: Person::You, actions: &[], offer, growth };
    let (of_name, flaw) = (flaw.filter(|it| it.field == "name"), flaw.filter(|it| it.field != "name"));
    section(ui, "What it is", |ui| {
        row(ui, &["Name", "Pack"], |ui, index, label| match index {
            0 => name(ui, &mut entry, focus_name),
            _ => _ = fields::choice(ui, label, &mut pack, own_packs(library), String::clone),
        });
        of_name.iter().for_each(|flaw| widgets::problem(ui, &capitalised(&flaw.cause)));
        let bundled = crate::library::bundled_content().on_offer(Default::default());
        if !packed.is_bundled() && bundled.entry(kind, packed.entry.name()).is_some() {
            let remark = format!("Your own creatures will use it in place of the bundled {kind} of this name.");
            ui.add(Label::new(theme::small(remark)).wrap());
        }
        match &mut entry {
            Entry::Spell(spell) => spell::identity(ui, spell, offer),
            Entry::Class(class) => class::identity(ui, class, offer),
            other => other.perk_mut().into_iter().for_each(|perk| perk::identity(ui, perk, kind, kit)),
        }
    });
    match &mut entry {
        Entry::Spell(spell) => {
            // Its level may have just changed.
            let kit = Kit { growth: Some(Growth::of_level(spell.level)), ..kit };
            section(ui, "What it does", |ui| spell::mechanics(ui, spell, kit, flaw));
            section(ui, "In words", |ui| {
                spell::words(ui, spell);
                ability_words(ui, &mut spell.ability);
            });
        }
        Entry::Feature(feature) => {
            section(ui, "What it does", |ui| feature_mechanics(ui, feature, kit, flaw));
            section(ui, "In words", |ui| ability_words(ui, &mut feature.ability));
        }
        Entry::Class(class) => {
            gains::show(ui, &mut class.gains, kind, kit, flaw);
            section(ui, "What its heroes usually have", |ui| class::usual_choices(ui, class, offer));
            section(ui, "In words", |ui| text(ui, &mut class.text));
        }
        other => {
            if let Some(perk) = other.perk_mut() {
                gains::show(ui, &mut perk.gains, kind, kit, flaw);
                packed.entry.perk().into_iter().for_each(|before| perk::follow_label(before, perk));
                section(ui, "In words", |ui| words(ui, &mut perk.text, &mut perk.fidelity, &mut perk.note));
            }
        }
    }
    (pack != packed.pack || entry != *packed.entry).then(|| PackedEntry { pack, entry: Arc::new(entry) })
}

fn name(ui: &mut Ui, entry: &mut Entry, takes_focus: bool) {
    let mut name = entry.name().to_owned();
    if fields::parsed(ui, "Name", &mut name, String::clone, |text| Ok(text.to_owned())) {
        rename(entry, name);
    }
    if takes_focus {
        fields::focus(ui, "Name");
    }
}

fn own_packs(library: &Library) -> Vec<String> {
    let own = library.content().packs().iter().filter(|pack| pack.edition.is_none() && pack.name != USUAL_PACK);
    [USUAL_PACK.to_owned()].into_iter().chain(own.map(|pack| pack.name.clone())).collect()
}

fn feature_mechanics(ui: &mut Ui, feature: &mut Feature, kit: Kit, flaw: Option<&Flaw>) {
    let patterns = triggers::patterns().into_iter().map(|it| (it.label, it.ability));
    start_from(ui, &mut feature.ability, patterns.chain(templates::templates(None)));
    flaw.iter().for_each(|flaw| widgets::problem(ui, &capitalised(&flaw.cause)));
    abilities::mechanics(ui, &mut feature.ability, kit);
    for (name, number) in feature.numbers.iter_mut().filter(|(_, number)| !number.is_switch) {
        ui.push_id(name, |ui| {
            fields::labelled(ui, &number.label, |ui| formula(ui, &number.label, &mut number.default, kit.variables))
        });
    }
}

/// Offers to replace all that an ability does. Returns whether it was.
fn start_from(ui: &mut Ui, ability: &mut Ability, patterns: impl IntoIterator<Item = (&'static str, Ability)>) -> bool {
    let opener = widgets::chip(ui, &format!("{} Start from a pattern", theme::icons::MAGIC_WAND), false);
    let picked = lists::pick(&opener.accessible_name("Start from a pattern"), patterns);
    picked.map(|pattern| *ability = Ability { name: std::mem::take(&mut ability.name), ..pattern }).is_some()
}

fn text(ui: &mut Ui, text: &mut String) {
    fields::labelled(ui, "Description", |ui| {
        fields::paragraph(ui, "Description", text, "Without one, it is described from its figures", 3)
    });
}

fn ability_words(ui: &mut Ui, ability: &mut Ability) {
    words(ui, &mut ability.text, &mut ability.fidelity, &mut ability.note);
}

fn words(ui: &mut Ui, description: &mut String, fidelity: &mut Fidelity, note: &mut String) {
    text(ui, description);
    fields::labelled(ui, "How well the figures match the words", |ui| {
        fields::choice(ui, "Label", fidelity, Fidelity::ALL.iter().copied(), |it| capitalised(it.name()))
    });
    if *fidelity != Fidelity::Exact {
        fields::labelled(ui, "What differs", |ui| {
            fields::paragraph(ui, "What differs", note, "Reports will say so", 1)
        });
    }
}
