//! The content that is built into the program.
//!
//! A feature, spell or monster is found by the name of its file, and parsed only when it is first asked for.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, File, include_dir};

use super::builder;
use crate::core::model::{Ability, ByName, Catalog, Class, Creature, Encounter, Line, Side, Word};
use crate::store::{Stored, from_json, name_key};

static ENTITIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/entities");

struct Bundle {
    catalog: Catalog,
    /// The creatures that are only ever summoned, which users do not pick from.
    companions: Vec<String>,
}

static BUNDLE: LazyLock<Bundle> = LazyLock::new(|| {
    let mut catalog = Catalog { basic_actions: read_file("heroes/basic-actions.json"), ..Catalog::default() };
    register("features", &mut catalog.features, read);
    register("spells", &mut catalog.spells, read);
    register("monsters", &mut catalog.creatures, |file| Arc::new(read(file)));
    let mut companions = Vec::new();
    for companion in read_folder::<Creature>("companions") {
        let name = companion.name.clone();
        catalog.creatures.insert(&name, Arc::new(companion));
        companions.push(name);
    }
    Bundle { catalog, companions }
});

impl Stored for Vec<Ability> {
    const KIND: &'static str = "abilities";
}

fn register<T: 'static>(folder: &str, by_name: &mut ByName<T>, read: fn(&File) -> T) {
    for file in files_in(folder) {
        by_name.insert_lazily(name_of(file), move || read(file));
    }
}

fn files_in(folder: &str) -> impl Iterator<Item = &'static File<'static>> {
    ENTITIES.get_dir(folder).into_iter().flat_map(Dir::files)
}

fn name_of<'a>(file: &File<'a>) -> &'a str {
    file.path().file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

pub(super) fn read_folder<T: Stored>(folder: &str) -> Vec<T> {
    files_in(folder).map(read).collect()
}

pub(super) fn read_file<T: Stored>(path: &str) -> T {
    read(ENTITIES.get_file(path).unwrap_or_else(|| panic!("{path} is not bundled")))
}

/// The files are part of the program, so a bad one is a bug, which a test finds.
fn read<T: Stored>(file: &File) -> T {
    from_json(file.contents_utf8().unwrap_or_default())
        .unwrap_or_else(|cause| panic!("{}: {cause}", file.path().display()))
}

pub fn catalog() -> &'static Catalog {
    &BUNDLE.catalog
}

/// A monster, or a stock hero such as "Wizard 7".
pub fn creature(name: &str) -> Option<&'static Arc<Creature>> {
    let name = &name_key(name);
    let is_meant = |found: &&Arc<Creature>| is_listed(found) && name_key(&found.name) == *name;
    catalog().creatures.get(name).filter(is_meant).or_else(|| builder::stock_named(name))
}

fn is_listed(creature: &Creature) -> bool {
    !BUNDLE.companions.contains(&creature.name)
}

/// Every monster, and the stock heroes of these levels.
pub fn roster<'a>(levels: RangeInclusive<u8>) -> impl Iterator<Item = &'a Arc<Creature>> {
    let heroes = levels.flat_map(|level| Class::ALL.iter().map(move |&class| builder::stock_hero(class, level)));
    let monsters = catalog().creatures.iter().filter(|creature| is_listed(creature));
    monsters.chain(heroes).map(|creature| -> &'a Arc<Creature> { creature })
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::{Feature, Spell, loose_name};

    #[test]
    fn each_file_is_named_after_what_it_holds() {
        fn check<T: Stored>(folder: &str, registered: usize, name: fn(T) -> String) {
            assert_eq!(files_in(folder).count(), registered, "two files in {folder} share a name");
            for file in files_in(folder) {
                assert_eq!(loose_name(name_of(file)), loose_name(&name(read(file))), "{}", file.path().display());
            }
        }
        check("features", catalog().features.iter().count(), |feature: Feature| feature.ability.name);
        check("spells", catalog().spells.iter().count(), |spell: Spell| spell.ability.name);
        let monsters = catalog().creatures.iter().count() - BUNDLE.companions.len();
        check("monsters", monsters, |monster: Creature| monster.name);
    }

    #[test]
    fn a_monster_is_found_only_by_its_whole_name_and_a_companion_not_at_all() {
        assert_eq!(creature(" giant RAT ").unwrap().name, "Giant Rat");
        assert!(creature("giant-rat").is_none());
        assert!(catalog().creatures.get("Primal Beast").is_some() && creature("Primal Beast").is_none());
    }
}
