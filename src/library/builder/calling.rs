//! A class together with its subclass, as players name it.

use std::sync::Arc;

use super::build;
use super::stock::{balanced_classes, stock_hero};
use crate::core::model::{Catalog, Class, ClassLevel, Creature, Edition, Group, Perk, Recipe, Side};
use crate::library::{Library, Party, catalog_of};
#[cfg(any(test, feature = "gui"))]
use {
    super::stock::stock_classes,
    crate::core::model::{EntryKind, loose_name},
};

/// The subclass that a hero has by now: the chosen one, or else the usual one.
pub(super) fn subclass_of<'a>(taken: &ClassLevel, class: &Class, catalog: Catalog<'a>) -> Option<&'a Perk> {
    let name = taken.subclass.as_ref().or(class.subclass.as_ref().filter(|_| !taken.other_subclass))?;
    catalog.subclass(&class.name, name).filter(|_| taken.level >= class.subclass_level)
}

/// "Battle Master", "Twilight Cleric". A subclass whose name was shortened needs its class to be understood.
fn name_of(subclass: &Perk, class: &str) -> String {
    let short = subclass.short_name();
    if short == subclass.name { short } else { format!("{short} {class}") }
}

/// "Gloom Stalker 5", "Vengeance Paladin 4 / Hexblade Warlock 1". `None` for a hero that is not built.
pub fn callings(hero: &Creature) -> Option<String> {
    let catalog = catalog_of(hero);
    let named = |taken: &ClassLevel| {
        let subclass = catalog.class(&taken.class).and_then(|class| subclass_of(taken, class, catalog));
        format!("{} {}", subclass.map_or(taken.class.clone(), |it| name_of(it, &taken.class)), taken.level)
    };
    let classes = &hero.recipe.as_ref()?.classes;
    (!classes.is_empty()).then(|| Vec::from_iter(classes.iter().map(named)).join(" / "))
}

/// A class, with a subclass other than its usual one or without.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Calling {
    pub class: &'static str,
    pub subclass: Option<String>,
}

impl Calling {
    pub fn balanced(size: usize) -> Vec<Self> {
        balanced_classes(size).into_iter().map(|class| Self { class, subclass: None }).collect()
    }

    /// The stock hero, or one that is named for its subclass. A class that one edition lacks is the other's.
    pub fn hero(&self, level: u8, edition: Edition, library: &Library) -> Option<Arc<Creature>> {
        let stock =
            stock_hero(self.class, level, edition).or_else(|| stock_hero(self.class, level, edition.other()))?;
        let catalog = library.content().on_offer(edition);
        let Some(subclass) = self.subclass.as_ref().and_then(|name| catalog.subclass(self.class, name)) else {
            return Some(Arc::clone(stock));
        };
        let taken = ClassLevel { subclass: self.subclass.clone(), ..ClassLevel::new(self.class, level) };
        let hero = build(Recipe { classes: vec![taken], ..Recipe::default() }, stock.rules)?;
        let hero = Creature { name: name_of(subclass, self.class), ..hero };
        Some(Arc::new(library.with_own_entries(&hero).unwrap_or(hero)))
    }
}

#[cfg(any(test, feature = "gui"))]
impl Calling {
    /// The classes first, and then their subclasses.
    pub fn all(catalog: Catalog, edition: Edition) -> Vec<Self> {
        let mut classes = [edition, edition.other()].map(stock_classes).concat();
        classes.sort_unstable();
        classes.dedup();
        let subclasses = Vec::from_iter(catalog.perks(EntryKind::Subclass));
        let of_class = |&class: &&'static str| {
            let own = subclasses.iter().filter(move |subclass| subclass.class.is_some() && subclass.is_for(class));
            own.map(move |subclass| Self { class, subclass: Some(subclass.name.clone()) })
        };
        classes.iter().map(|&class| Self { class, subclass: None }).chain(classes.iter().flat_map(of_class)).collect()
    }

    /// "Wizard: School of Divination (Diviner)", so that the word that players use finds it too.
    pub fn label(&self, catalog: Catalog) -> String {
        let Some(name) = &self.subclass else { return self.class.to_owned() };
        let is_another_word = |alias: &&String| !alias.contains(' ') && !loose_name(name).contains(&loose_name(alias));
        match catalog.subclass(self.class, name).and_then(|it| it.aliases.first()).filter(is_another_word) {
            Some(alias) => format!("{}: {name} ({alias})", self.class),
            None => format!("{}: {name}", self.class),
        }
    }
}

pub fn quick_party(callings: &[Calling], level: u8, edition: Edition, library: &Library) -> Party {
    let mut members: Vec<Group> = Vec::new();
    for calling in callings {
        let Some(hero) = calling.hero(level, edition, library) else { continue };
        match members.iter_mut().find(|group| group.creature == hero) {
            Some(group) => group.count += 1,
            None => members.push(Group { linked: calling.subclass.is_none(), ..Group::new(Side::Heroes, hero, 1) }),
        }
    }
    Party { name: format!("Heroes of level {level}"), members, players: Default::default() }
}
