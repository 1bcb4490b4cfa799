//! Gives a creature copies of the user's entries that it uses, so that it plays the same wherever it is opened.

use std::sync::Arc;

use super::Library;
use super::builder::{self, LEVELS, Sheet};
use super::bundled::{bundled_content, catalog_of};
use crate::core::fight::check_creature;
use crate::core::model::limits::{self, within};
use crate::core::model::{ClassLevel, Creature, Edition, Entry, EntryKind, FeatureUse, Flaw, Pick, Recipe, Side};

impl Library {
    fn entries_on_offer(&self) -> impl Iterator<Item = &Arc<Entry>> {
        let packs = self.content.packs().iter().filter(|pack| pack.edition.is_none() && self.content.is_on(pack));
        packs.flat_map(|pack| pack.all_entries())
    }

    /// The creature with the present version of each of the user's entries that it names. `None` if it has those.
    ///
    /// It keeps its copy of an entry that the library lacks.
    pub(crate) fn with_own_entries(&self, creature: &Creature) -> Option<Creature> {
        let own_entries = Vec::from_iter(self.entries_on_offer().chain(&creature.own_entries).cloned());
        if own_entries.is_empty() {
            return None;
        }
        let with_all = Creature { own_entries, ..creature.clone() };
        let with_all = builder::rebuilt(&with_all).unwrap_or(with_all);
        let own_entries = entries_used_by(&with_all);
        (own_entries != creature.own_entries).then_some(Creature { own_entries, ..with_all })
    }

    /// A creature after an edit in which it may have named one of the user's entries, or dropped one.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn follow_edit(&self, before: &Creature, edited: Creature) -> Creature {
        let own_entries = self.entries_on_offer().chain(&edited.own_entries).cloned().collect();
        let with_all = Creature { own_entries, ..edited };
        let with_all = builder::follow_edit(before, &with_all).unwrap_or(with_all);
        Creature { own_entries: entries_used_by(&with_all), ..with_all }
    }
}

/// Those of the entries that a creature carries which it names.
fn entries_used_by(creature: &Creature) -> Vec<Arc<Entry>> {
    let (catalog, sheet) = (catalog_of(creature), Sheet::of(creature));
    let features = catalog.features_of(creature);
    let phases = creature.phases.iter().flat_map(|phase| &phase.abilities);
    let abilities =
        features.iter().filter_map(|(_, it)| Some(&it.as_ref()?.ability)).chain(&creature.abilities).chain(phases);
    let casts = abilities.flat_map(|ability| &ability.casts).map(|cast| cast.spell.as_str());
    let spells = creature.casting.known().map(|(name, _)| name).chain(casts).map(|name| (EntryKind::Spell, name));
    let features = features.iter().map(|(used, _)| (EntryKind::Feature, used.name.as_str()));
    let named = Vec::from_iter(spells.chain(features).chain(sheet.iter().flat_map(Sheet::entry_names)));
    let mut used: Vec<Arc<Entry>> = Vec::new();
    for entry in &creature.own_entries {
        let is_named = named.iter().any(|&(kind, name)| entry.kind() == kind && entry.answers_to(name));
        let is_outdated = used.iter().any(|earlier| earlier.kind() == entry.kind() && earlier.answers_to(entry.name()));
        if is_named && !is_outdated {
            used.push(Arc::clone(entry));
        }
    }
    used
}

/// Gives an entry to a creature of the highest level, and compiles that. `others` are the entries that it may name.
pub(super) fn check_entry(entry: &Arc<Entry>, others: &[Arc<Entry>]) -> Result<(), Flaw> {
    within("name's length", entry.name().trim().chars().count(), 1..=limits::NAME_CHARACTERS)?;
    match &**entry {
        Entry::Spell(spell) => within("level", spell.level, 0..=9)?,
        Entry::Class(class) => within("hit_die", class.hit_die, 2..=100)?,
        _ => {}
    }
    let own_entries = std::iter::once(entry).chain(others).cloned().collect();
    let holder = Creature { own_entries, ..holder_of(entry) };
    check_creature(&builder::rebuilt(&holder).unwrap_or(holder), bundled_content())
}

fn holder_of(entry: &Entry) -> Creature {
    let name = entry.name().to_owned();
    let class = entry.perk().and_then(|perk| perk.class.as_deref()).or(entry.class().map(|class| class.name.as_str()));
    let mut recipe =
        Recipe { classes: vec![ClassLevel::new(class.unwrap_or("Fighter"), *LEVELS.end())], ..Recipe::default() };
    let mut plain = Creature { level: (*LEVELS.end()).into(), ..Creature::blank(&name, Side::Heroes) };
    plain.casting.slots = [1; 9];
    match entry {
        Entry::Spell(_) => plain.casting.spells.push(name),
        Entry::Feature(_) => plain.features.push(FeatureUse::new(name)),
        Entry::Class(_) => {}
        Entry::Subclass(_) => recipe.classes[0].subclass = Some(name),
        Entry::Feat(_) => recipe.feats.push(name),
        Entry::Ancestry(_) => recipe.ancestry = Some(name),
        Entry::Background(_) => recipe.background = Some(name),
        Entry::Style(_) => recipe.styles.push(Pick::Named(name)),
        Entry::Item(_) => recipe.items.push(name),
        Entry::Option(_) => recipe.options.push(name),
    }
    match entry {
        Entry::Spell(_) | Entry::Feature(_) => plain,
        _ => builder::unbuilt(recipe, Edition::default()),
    }
}
