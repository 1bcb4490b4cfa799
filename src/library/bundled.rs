//! The packs that are built into the program.
//!
//! An entry or a monster is found by the name of its file, and parsed only when it is first asked for.

use std::ffi::OsStr;
use std::path::Path;
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, File, include_dir};

use crate::core::model::{Ability, Armor, ByName, Catalog, Content, Creature, Edition, EntryKind, Pack, Weapon, Word};
use crate::store::{Stored, entry_from_json, from_json};

static ENTITIES: Dir = include_dir!("$CARGO_MANIFEST_DIR/entities");

/// Each one's folder, name and edition.
const PACKS: [(&str, &str, Edition); 3] = [
    ("srd-2014", "SRD 5.1", Edition::Of2014),
    ("srd-2024", "SRD 5.2.1", Edition::Of2024),
    ("other-books", "Other books", Edition::Of2014),
];

/// It never changes. A library lays the user's own packs over it.
pub fn bundled_content() -> &'static Content {
    static CONTENT: LazyLock<Content> = LazyLock::new(|| Content::new(PACKS.map(pack).into(), Vec::new()));
    &CONTENT
}

/// What a creature's names stand for. It carries the user's entries that it needs, so this takes no library.
pub fn catalog_of(creature: &Creature) -> Catalog<'_> {
    bundled_content().catalog_of(creature)
}

impl Stored for Vec<Ability> {
    const KIND: &'static str = "abilities";
}

impl Stored for Vec<Weapon> {
    const KIND: &'static str = "weapons";
}

impl Stored for Vec<Armor> {
    const KIND: &'static str = "armor";
}

fn folder_of(kind: EntryKind) -> &'static str {
    match kind {
        EntryKind::Spell => "spells",
        EntryKind::Feature => "features",
        EntryKind::Class => "classes",
        EntryKind::Subclass => "subclasses",
        EntryKind::Feat => "feats",
        EntryKind::Ancestry => "ancestries",
        EntryKind::Background => "backgrounds",
        EntryKind::Style => "styles",
        EntryKind::Item => "items",
        EntryKind::Option => "options",
    }
}

fn pack((folder, name, edition): (&str, &str, Edition)) -> Arc<Pack> {
    let (mut pack, folder) = (Pack::new(name, Some(edition)), Path::new(folder));
    for &kind in EntryKind::ALL {
        register(&folder.join(folder_of(kind)), pack.entries_mut(kind), entry_from_json);
    }
    register(&folder.join("monsters"), &mut pack.monsters, from_json);
    register(&folder.join("companions"), &mut pack.companions, from_json);
    pack.weapons = table(folder, "weapons");
    pack.armor = table(folder, "armor");
    pack.basic_actions = table(folder, "basic-actions");
    pack.into()
}

fn register<T: 'static>(folder: &Path, by_name: &mut ByName<Arc<T>>, parse: fn(&str) -> Result<T, String>) {
    for file in files_in(folder) {
        by_name.insert(name_of(file), move || Arc::new(read(file, parse)));
    }
}

fn table<T: Stored + Default>(folder: &Path, name: &str) -> T {
    files_in(folder).iter().find(|file| name_of(file) == name).map(|file| read(file, from_json)).unwrap_or_default()
}

fn files_in(folder: &Path) -> Vec<&'static File<'static>> {
    #[cfg(feature = "lab")]
    if let Some(root) = std::env::var_os("AUGURY_ENTITIES") {
        return files_on_disk(&Path::new(&root).join(folder));
    }
    // `get_dir` would compare the path with that of every file, which slows the start.
    let folders = ENTITIES.dirs().flat_map(|pack| pack.dirs().chain([pack]));
    folders.filter(|it| it.path() == Path::new(folder)).flat_map(Dir::files).collect()
}

/// Lets content be tried without a build. The files last as long as the program, as the bundled ones do.
#[cfg(feature = "lab")]
fn files_on_disk(folder: &Path) -> Vec<&'static File<'static>> {
    let paths = std::fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let file = |path: std::path::PathBuf| {
        let bytes = std::fs::read(&path).ok()?.leak();
        Some(&*Box::leak(Box::new(File::new(path.display().to_string().leak(), bytes))))
    };
    paths.filter_map(file).collect()
}

fn name_of<'a>(file: &File<'a>) -> &'a str {
    file.path().file_stem().and_then(OsStr::to_str).unwrap_or_default()
}

/// The files are part of the program, so a bad one is a bug, which a test finds.
fn read<T>(file: &File, parse: fn(&str) -> Result<T, String>) -> T {
    parse(file.contents_utf8().unwrap_or_default()).unwrap_or_else(|cause| panic!("{}: {cause}", file.path().display()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::model::is_named;

    #[test]
    fn each_file_is_named_after_what_it_holds_and_is_in_its_folder() {
        for ((folder, _, edition), pack) in PACKS.iter().zip(bundled_content().packs()) {
            let files =
                |kind| files_in(&Path::new(folder).join(kind)).into_iter().map(|file| (name_of(file), file.path()));
            for &kind in EntryKind::ALL {
                assert_eq!(files(folder_of(kind)).count(), pack.entries(kind).iter().count(), "{folder}: {kind}");
                for (name, path) in files(folder_of(kind)) {
                    let entry = pack.entries(kind).get(name).unwrap();
                    assert!(is_named(entry.name(), name) && entry.kind() == kind, "{path:?}");
                }
            }
            for (creatures, kind) in [(&pack.monsters, "monsters"), (&pack.companions, "companions")] {
                for (name, path) in files(kind) {
                    let creature = creatures.get(name).unwrap();
                    assert!(is_named(&creature.name, name) && creature.rules == *edition, "{path:?}");
                }
            }
        }
    }
}
