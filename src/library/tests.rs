//! Links, names and backups.

use std::path::Path;

use super::import::{Clash, Haul};
use super::*;
use crate::core::model::Side;

fn monster(name: &str, hp: u32) -> Creature {
    Creature { hp, ..Creature::blank(name, Side::Monsters) }
}

fn import(library: &mut Library, creature: Creature, clash: Clash) {
    let haul = Haul { creatures: vec![Arc::new(creature)], ..Haul::default() };
    assert_eq!(library.import(haul, clash, &|_| true).creatures.len(), 1);
}

fn fight_with(library: &Library, name: &str) -> Encounter {
    let mut encounter = Encounter::new("Fight");
    encounter.add(Side::Monsters, library.creature(name).unwrap(), 1).linked = true;
    encounter
}

fn foe(library: &Library, encounter: &Encounter) -> (String, u32) {
    let creature = &library.refreshed(encounter).groups[0].creature;
    (creature.name.clone(), creature.hp)
}

#[test]
fn a_namesake_of_a_bundled_creature_changes_no_fight_as_it_comes_or_goes() {
    for clash in [Clash::Number, Clash::Replace] {
        let folder = tempfile::tempdir().unwrap();
        let mut library = Library::in_folder(folder.path());
        let with_bundled = fight_with(&library, "Ogre");
        import(&mut library, monster("Ogre", 300), clash);
        assert_eq!(
            (foe(&library, &with_bundled).1, library.source_of(&library.creature("Ogre").unwrap())),
            (59, Some(Source::Own))
        );
        library.save_encounter(&fight_with(&library, "Ogre")).unwrap();
        library.delete(&library.creature("Ogre").unwrap()).unwrap();
        assert_eq!(foe(&library, library.encounters.get("Fight").unwrap()).1, 300);
    }
}

#[test]
fn a_fight_follows_its_creature_through_a_rename_and_not_the_next_to_take_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let of_format_1 = r#"{"augury": 1, "creature": {"name": "Newt", "level": 1, "ac": 9, "hp": 1}}"#;
    store::write_atomically(&folder.path().join("creatures/newt.json"), of_format_1.as_bytes()).unwrap();
    let mut library = Library::in_folder(folder.path());
    let fight = fight_with(&library, "Newt");
    library.save(Some(&library.creature("Newt").unwrap()), &monster("Eft", 2)).unwrap();
    library.save(None, &monster("Newt", 3)).unwrap();
    assert_eq!(foe(&Library::in_folder(folder.path()), &fight), ("Eft".to_owned(), 2));
    import(&mut library, monster("Eft", 4), Clash::Replace);
    assert_eq!(foe(&library, &fight), ("Eft".to_owned(), 4));
}

#[test]
fn an_edited_original_that_is_renamed_lets_go_of_the_original() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::in_folder(folder.path());
    let edited = library.save(Some(&library.creature("Ogre").unwrap()), &monster("Ogre", 99)).unwrap();
    library.save(Some(&edited), &monster("Big Ogre", 99)).unwrap();
    assert_eq!(foe(&library, &fight_with(&library, "Ogre")), ("Ogre".to_owned(), 59));
}

#[test]
fn odd_spaces_in_a_name_do_not_hide_it() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::in_folder(folder.path());
    library.save(None, &monster("Bog\u{a0}Rat", 3)).unwrap();
    for name in ["bog rat", "Bog\u{202f}Rat", "Giant\u{a0}Rat", "\u{200b}giant \t rat", "Wizard\u{a0}7"] {
        assert!(library.creature(name).is_ok(), "{name:?}");
    }
}

fn through_a_backup(from: &Path) -> tempfile::TempDir {
    let (file, to) = (tempfile::NamedTempFile::new().unwrap(), tempfile::tempdir().unwrap());
    store::save(file.path(), &Backup::of(from).0).unwrap();
    Backup::restore(file.path(), to.path()).unwrap();
    to
}

#[test]
fn a_backup_keeps_links_and_every_byte_of_damaged_binary_and_huge_files() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::in_folder(folder.path());
    let newt = library.save(None, &monster("Newt", 1)).unwrap();
    let files = [
        ("creatures/torn.json", b"{\"aug".to_vec()),
        ("tables/map.png", b"\x89PNG\0\r\n".to_vec()),
        ("tables/long.txt", vec![b'x'; 65 << 20]),
    ];
    files.iter().for_each(|(place, bytes)| store::write_atomically(&folder.path().join(place), bytes).unwrap());
    let restored = through_a_backup(folder.path());
    assert_eq!(Library::in_folder(restored.path()).own_version(&newt), Some(&newt));
    for (place, bytes) in files {
        assert!(std::fs::read(restored.path().join(place)).unwrap() == bytes, "{place}");
    }
}

#[cfg(unix)]
#[test]
fn a_backup_names_what_it_could_not_read() {
    let folder = tempfile::tempdir().unwrap();
    std::os::unix::fs::symlink("unplugged", folder.path().join("omens.txt")).unwrap();
    let (_, left_out) = Backup::of(folder.path());
    assert!(matches!(&left_out[..], [problem] if problem.to_string().contains("omens.txt")), "{left_out:?}");
}
