//! The content that is built into the program.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};

use crate::core::model::{Catalog, Creature, Encounter, Feature, Line, Side, Spell};
use crate::store::{Stored, from_json};

static ENTITIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/entities");

struct Bundle {
    catalog: Catalog,
    /// The creatures that users pick from, by their names in lower case.
    roster: BTreeMap<String, Arc<Creature>>,
}

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    let mut bundle = Bundle { catalog: Catalog::default(), roster: BTreeMap::new() };
    for feature in read::<Feature>("features") {
        bundle.catalog.features.insert(&feature.ability.name.clone(), feature);
    }
    for spell in read::<Spell>("spells") {
        bundle.catalog.spells.insert(&spell.ability.name.clone(), spell);
    }
    for folder in ["heroes", "monsters", "companions"] {
        for creature in read::<Creature>(folder).map(Arc::new) {
            bundle.catalog.creatures.insert(&creature.name, Arc::clone(&creature));
            if folder != "companions" {
                bundle.roster.insert(creature.name.to_lowercase(), creature);
            }
        }
    }
    bundle
});

/// The files are part of the program, so a bad one is a bug, and any test finds it.
fn read<T: Stored>(folder: &str) -> impl Iterator<Item = T> {
    ENTITIES.get_dir(folder).into_iter().flat_map(Dir::files).map(|file| {
        from_json(file.contents_utf8().unwrap_or_default())
            .unwrap_or_else(|cause| panic!("{}: {cause}", file.path().display()))
    })
}

pub fn catalog() -> &'static Catalog {
    &BUNDLE.catalog
}

pub fn creature(name: &str) -> Option<&'static Arc<Creature>> {
    BUNDLE.roster.get(&name.trim().to_lowercase())
}

pub fn roster<'a>() -> impl Iterator<Item = &'a Arc<Creature>> {
    BUNDLE.roster.values()
}

/// What the first launch shows.
pub fn example_encounter() -> Encounter {
    use Side::{Heroes, Monsters};
    let mut encounter = Encounter::new("Ambush at the Ford");
    let lineup = [
        (Heroes, "Fighter 5", 1, Line::Front),
        (Heroes, "Cleric 5", 1, Line::Front),
        (Heroes, "Rogue 5", 1, Line::Middle),
        (Heroes, "Wizard 5", 1, Line::Back),
        (Monsters, "Troll", 1, Line::Front),
        (Monsters, "Ogre", 2, Line::Front),
        (Monsters, "Goblin", 4, Line::Back),
    ];
    for (side, name, count, line) in lineup {
        if let Some(creature) = creature(name) {
            encounter.add(side, Arc::clone(creature), count).in_line(line).linked = true;
        }
    }
    encounter
}
