//! The content that is built into the program.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, File, include_dir};

use super::builder;
use crate::core::model::{Catalog, Class, Creature, Encounter, Feature, Line, Side, Spell, Word};
use crate::store::{Stored, from_json};

static ENTITIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/entities");

struct Bundle {
    catalog: Catalog,
    /// Those that users pick from, by their names in lower case.
    monsters: BTreeMap<String, Arc<Creature>>,
}

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    let mut bundle = Bundle { catalog: Catalog::default(), monsters: BTreeMap::new() };
    for feature in read_folder::<Feature>("features") {
        bundle.catalog.features.insert(&feature.ability.name.clone(), feature);
    }
    for spell in read_folder::<Spell>("spells") {
        bundle.catalog.spells.insert(&spell.ability.name.clone(), spell);
    }
    for folder in ["monsters", "companions"] {
        for creature in read_folder::<Creature>(folder).into_iter().map(Arc::new) {
            bundle.catalog.creatures.insert(&creature.name, Arc::clone(&creature));
            if folder != "companions" {
                bundle.monsters.insert(creature.name.to_lowercase(), creature);
            }
        }
    }
    bundle
});

pub(super) fn read_folder<T: Stored>(folder: &str) -> Vec<T> {
    ENTITIES.get_dir(folder).into_iter().flat_map(Dir::files).map(read).collect()
}

pub(super) fn read_file<T: Stored>(path: &str) -> T {
    read(ENTITIES.get_file(path).unwrap_or_else(|| panic!("{path} is not bundled")))
}

/// The files are part of the program, so a bad one is a bug, and any test finds it.
fn read<T: Stored>(file: &File) -> T {
    from_json(file.contents_utf8().unwrap_or_default())
        .unwrap_or_else(|cause| panic!("{}: {cause}", file.path().display()))
}

pub fn catalog() -> &'static Catalog {
    &BUNDLE.catalog
}

/// A monster, or a stock hero such as "Wizard 7".
pub fn creature(name: &str) -> Option<&'static Arc<Creature>> {
    BUNDLE.monsters.get(&name.trim().to_lowercase()).or_else(|| builder::stock_named(name))
}

/// Every monster, and the stock heroes of these levels.
pub fn roster<'a>(levels: RangeInclusive<u8>) -> impl Iterator<Item = &'a Arc<Creature>> {
    let heroes = levels.flat_map(|level| Class::ALL.iter().map(move |&class| builder::stock_hero(class, level)));
    BUNDLE.monsters.values().chain(heroes).map(|creature| -> &'a Arc<Creature> { creature })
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
