//! Packs in layers, and how a name is found in them.
//!
//! A creature carries the user's own entries that it uses. So it means the same in any library, and in any file.

use std::collections::HashSet;
use std::sync::Arc;

use super::{
    Ability, Armor, Class, Creature, Edition, Entry, EntryKind, Feature, Pack, Perk, Spell, Weapon, is_named,
    loose_name,
};

/// Cheap to copy.
#[derive(Clone, Debug, Default)]
pub struct Content {
    /// An earlier one's entry is found before a later one's of the same name.
    packs: Vec<Arc<Pack>>,
    /// The names of the packs that offer nothing. What is in use from them still works.
    switched_off: Vec<String>,
}

impl Content {
    pub fn new(packs: Vec<Arc<Pack>>, switched_off: Vec<String>) -> Self {
        Self { packs, switched_off }
    }

    pub fn packs(&self) -> &[Arc<Pack>] {
        &self.packs
    }

    pub fn is_on(&self, pack: &Pack) -> bool {
        !self.switched_off.contains(&pack.name)
    }

    /// What can be chosen: the user's own, then one edition's, and then what only the other has.
    pub fn on_offer(&self, edition: Edition) -> Catalog<'_> {
        Catalog { content: self, edition, carried: None }
    }

    /// What a creature's names stand for: the entries that it carries, then its edition's, and then the other's.
    pub fn catalog_of<'a>(&'a self, creature: &'a Creature) -> Catalog<'a> {
        Catalog { content: self, edition: creature.rules, carried: Some(&creature.own_entries) }
    }
}

/// The content as it looks from one edition, or from one creature.
#[derive(Clone, Copy)]
pub struct Catalog<'a> {
    content: &'a Content,
    edition: Edition,
    /// For a creature, these take the place of the user's packs.
    carried: Option<&'a [Arc<Entry>]>,
}

impl<'a> Catalog<'a> {
    fn layers(self) -> [Option<Edition>; 3] {
        [None, Some(self.edition), Some(self.edition.other())]
    }

    fn packs(self) -> impl Iterator<Item = &'a Pack> + Clone {
        let is_open = move |pack: &&Pack| match self.carried {
            Some(_) => pack.edition.is_some(),
            None => self.content.is_on(pack),
        };
        let of = move |edition| self.content.packs.iter().map(|it| &**it).filter(move |it| it.edition == edition);
        self.layers().into_iter().flat_map(of).filter(is_open)
    }

    fn carried(self, kind: EntryKind) -> impl Iterator<Item = &'a Arc<Entry>> {
        self.carried.into_iter().flatten().filter(move |entry| entry.kind() == kind)
    }

    /// By its name or an alias. "Sleep (2024)" asks for that edition's.
    pub fn entry(self, kind: EntryKind, name: &str) -> Option<&'a Arc<Entry>> {
        let (bare, edition) = Edition::split_off(name);
        let in_layer = |layer: Option<Edition>| {
            let mut packs = self.packs().filter(|pack| pack.edition == layer).map(|pack| pack.entries(kind));
            // An alias is known only once its file is read, so whole names are tried first.
            let as_named = packs.clone().find_map(|entries| entries.get(bare));
            as_named.or_else(|| packs.find_map(|entries| entries.iter().find(|entry| entry.answers_to(bare))))
        };
        let mut layers = self.layers().into_iter().filter(|&layer| edition.is_none() || layer == edition);
        self.carried(kind).find(|entry| entry.answers_to(name)).or_else(|| layers.find_map(in_layer))
    }

    /// Each name once, with the pack that it is found in unless it is carried.
    pub fn listing(self, kind: EntryKind) -> Vec<(&'a Arc<Entry>, Option<&'a Pack>)> {
        let packed = self.packs().flat_map(|pack| pack.entries(kind).iter().map(move |entry| (entry, Some(pack))));
        let (all, mut seen) = (self.carried(kind).map(|entry| (entry, None)).chain(packed), HashSet::new());
        let mut listing = Vec::from_iter(all.filter(|(entry, _)| seen.insert(loose_name(entry.name()))));
        listing.sort_by_cached_key(|(entry, _)| loose_name(entry.name()));
        listing
    }

    pub fn entries(self, kind: EntryKind) -> impl Iterator<Item = &'a Entry> {
        self.listing(kind).into_iter().map(|(entry, _)| &**entry)
    }

    pub fn spell(self, name: &str) -> Option<&'a Spell> {
        self.entry(EntryKind::Spell, name)?.spell()
    }

    pub fn spells(self) -> impl Iterator<Item = &'a Spell> {
        self.entries(EntryKind::Spell).filter_map(Entry::spell)
    }

    pub fn feature(self, name: &str) -> Option<&'a Feature> {
        self.entry(EntryKind::Feature, name)?.feature()
    }

    #[cfg(any(test, feature = "gui"))]
    pub fn features(self) -> impl Iterator<Item = &'a Feature> {
        self.entries(EntryKind::Feature).filter_map(Entry::feature)
    }

    pub fn class(self, name: &str) -> Option<&'a Class> {
        self.entry(EntryKind::Class, name)?.class()
    }

    pub fn classes(self) -> impl Iterator<Item = &'a Class> {
        self.entries(EntryKind::Class).filter_map(Entry::class)
    }

    pub fn perk(self, kind: EntryKind, name: &str) -> Option<&'a Perk> {
        self.entry(kind, name)?.perk()
    }

    pub fn perks(self, kind: EntryKind) -> impl Iterator<Item = &'a Perk> {
        self.entries(kind).filter_map(Entry::perk)
    }

    /// By its full name or its short one, as in "Circle of the Moon" and "Moon".
    pub fn subclass(self, class: &str, name: &str) -> Option<&'a Perk> {
        let (bare, edition) = Edition::split_off(name);
        let fitting = |entry: &'a Arc<Entry>| entry.perk().filter(|it| it.is_for(class) && it.is_subclass_named(bare));
        let in_pack = |pack: &'a Pack| {
            let all = pack.entries(EntryKind::Subclass);
            all.get(bare).and_then(fitting).or_else(|| all.iter().find_map(fitting))
        };
        let mut packs = self.packs().filter(|pack| edition.is_none() || pack.edition == edition);
        self.carried(EntryKind::Subclass).find_map(fitting).or_else(|| packs.find_map(in_pack))
    }

    /// A bundled creature that can be summoned, or turned into.
    pub fn creature(self, name: &str) -> Option<&'a Arc<Creature>> {
        let (name, edition) = Edition::split_off(name);
        let mut packs = self.packs().filter(|pack| edition.is_none() || pack.edition == edition);
        packs.find_map(|pack| pack.monsters.get(name).or_else(|| pack.companions.get(name)))
    }

    /// A table that each edition has whole.
    fn table<T>(self, of: fn(&Pack) -> &[T]) -> &'a [T] {
        let all = Self { carried: Some(&[]), ..self };
        all.packs().map(of).find(|table| !table.is_empty()).unwrap_or_default()
    }

    pub fn weapons(self) -> &'a [Weapon] {
        self.table(|pack| &pack.weapons)
    }

    pub fn weapon(self, name: &str) -> Option<&'a Weapon> {
        self.weapons().iter().find(|weapon| is_named(&weapon.name, name))
    }

    pub fn all_armor(self) -> &'a [Armor] {
        self.table(|pack| &pack.armor)
    }

    pub fn armor(self, name: &str) -> Option<&'a Armor> {
        self.all_armor().iter().find(|armor| is_named(&armor.name, name))
    }

    pub fn basic_actions(self) -> &'a [Ability] {
        self.table(|pack| &pack.basic_actions)
    }
}
