//! The user's packs, and the creatures that use their entries.

use std::path::Path;

use serde_json::json;

use super::*;
use crate::core::fight::check_creature;
use crate::core::model::{Creature, DamageType, Edition, Fidelity, Side, Word};
use crate::library::import::{Clash, Haul};
use crate::library::{bundled_creature, catalog_of};
use crate::text::stat_block::Summary;

fn spell_json(name: &str, damage: &str) -> Value {
    json!({"spell": {"level": 1, "ability": {
        "name": name, "cost": ["action", "slot"], "target": {"who": "enemy", "range": 60},
        "do": [{"damage": {"amount": damage, "type": "cold"}}],
    }}})
}

fn spell(name: &str, damage: &str) -> Entry {
    store::from_value(spell_json(name, damage)).unwrap()
}

fn write_pack(folder: &Path, name: &str, entries: Vec<Value>) {
    let file = json!({"augury": 2, "pack": {"name": name, "entries": entries}});
    store::write_atomically(&folder.join("packs/frost.json"), file.to_string().as_bytes()).unwrap();
}

fn offers(library: &Library, spell: &str) -> bool {
    library.content().on_offer(Edition::Of2014).spell(spell).is_some()
}

/// A library with a spell, and a witch who casts it.
fn with_witch(folder: &Path) -> (Library, Entry) {
    let (mut library, rime) = (Library::in_folder(folder), spell("Rime", "2d6"));
    library.save_entry("Frost", None, &rime).unwrap();
    library.save(None, &library.give(&rime, &Creature::blank("Witch", Side::Monsters)).unwrap()).unwrap();
    (library, rime)
}

fn witchs_entries(library: &Library) -> Vec<Entry> {
    library.creature("Witch").unwrap().own_entries.iter().map(|entry| Entry::clone(entry)).collect()
}

#[test]
fn a_bad_entry_is_named_hides_nothing_and_is_not_lost_at_the_next_save() {
    let folder = tempfile::tempdir().unwrap();
    let mut misspelt = spell_json("Sleet", "1d6");
    misspelt["spell"]["level"] = json!("high");
    write_pack(
        folder.path(),
        "Frost",
        vec![misspelt.clone(), spell_json("Hail", "1d6+oops"), spell_json("Rime", "2d6")],
    );
    let mut library = Library::in_folder(folder.path());
    let warnings = Vec::from_iter(library.pack_warnings().map(Error::to_string));
    assert!(warnings[0].contains("frost.json: entries[0]: Sleet: spell.level: "), "{warnings:?}");
    assert!(warnings[1].contains("frost.json: entries[1]: Hail: ") && warnings[1].contains("oops"), "{warnings:?}");
    assert!(offers(&library, "Rime") && offers(&library, "Fireball") && !offers(&library, "Hail"));

    assert!(library.save_entry("Frost", None, &spell("Sleet", "1d4")).is_err());
    library.save_entry("Frost", None, &spell("Thaw", "1d4")).unwrap();
    let reopened = Library::in_folder(folder.path());
    assert_eq!(reopened.packs.get("Frost").unwrap().entries[0], misspelt);
    assert!(offers(&reopened, "Thaw") && reopened.pack_warnings().count() == 2);
}

#[test]
fn a_creature_follows_its_entry_through_an_edit_and_a_rename_and_outlives_it() {
    let folder = tempfile::tempdir().unwrap();
    let (mut library, rime) = with_witch(folder.path());
    let stronger = spell("Rime", "9d6");
    library.save_entry("Frost", Some(&rime), &stronger).unwrap();
    assert_eq!(witchs_entries(&library), std::slice::from_ref(&stronger));

    let renamed = library.save_entry("Frost", Some(&stronger), &spell("Hoarfrost", "9d8")).unwrap().entry;
    assert_eq!(witchs_entries(&library), [Entry::clone(&renamed)]);
    library.delete_entry("Frost", &renamed).unwrap();
    assert!(!offers(&library, "Hoarfrost") && witchs_entries(&library).len() == 1);
    let kept = library.removed.entries().into_iter().filter_map(|it| it.load::<PackedEntry>().ok());
    assert_eq!(kept.count(), 3);
}

#[test]
fn a_shared_creature_plays_its_entries_in_an_empty_library() {
    let (folder, elsewhere) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = elsewhere.path().join("witch.json");
    store::save(&file, &*with_witch(folder.path()).0.creature("Witch").unwrap()).unwrap();
    let (witch, _) = Library::in_folder(elsewhere.path()).resolve(file.to_str().unwrap(), Edition::Of2014).unwrap();
    let labels = catalog_of(&witch).labels(&witch);
    assert_eq!((labels[0].name.as_str(), labels[0].fidelity), ("Rime", Fidelity::Exact));
}

#[test]
fn a_pack_that_is_switched_off_offers_nothing_and_what_uses_it_still_works() {
    let folder = tempfile::tempdir().unwrap();
    let (mut library, rime) = with_witch(folder.path());
    library.switch_pack("Frost", false).unwrap();
    library.switch_pack("SRD 5.1", false).unwrap();
    let library = Library::in_folder(folder.path());
    assert!(!offers(&library, "Rime") && witchs_entries(&library) == [rime]);
    assert!(library.creatures().iter().all(|(it, _)| it.full_name() != "Ogre") && library.creature("Ogre").is_ok());
}

#[test]
fn a_pack_of_three_hundred_entries_is_imported_and_a_creature_carries_only_what_it_names() {
    let (shared, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    write_pack(shared.path(), "Frost", (0..300).map(|nth| spell_json(&format!("Rime {nth}"), "2d6")).collect());
    let (mut library, mut haul) = (Library::in_folder(folder.path()), Haul::default());
    haul.read_paths(&[shared.path().join("packs")], &|_| None, &|_| true);
    let stored = library.import(haul, Clash::Number, &|_| true);
    assert!(stored.skipped.is_empty() && library.content().packs()[0].all_entries().count() == 300);
    let wizard = library.give(&spell("Rime 299", "2d6"), bundled_creature("Wizard 5").unwrap()).unwrap();
    assert!(wizard.own_entries.len() == 1 && wizard.casting.spells.contains(&"Rime 299".to_owned()));
}

#[test]
fn an_item_is_chosen_by_a_built_hero_and_written_into_a_monsters_figures() {
    let folder = tempfile::tempdir().unwrap();
    let mut library = Library::in_folder(folder.path());
    let blade: Entry = store::from_value(json!({"item": {
        "name": "Ember Blade", "weapon": {"bonus": 1, "hit": [{"damage": {"amount": "1d6", "type": "fire"}}]},
        "gains": [{"ac": 1, "resist": ["cold"], "features": [{"name": "Pack Tactics"}]}],
    }}))
    .unwrap();
    library.save_entry(USUAL_PACK, None, &blade).unwrap();
    for name in ["Fighter 5", "Ogre"] {
        let before = bundled_creature(name).unwrap();
        let after = library.give(&blade, before).unwrap();
        let first_attack = |it: &Creature| {
            let attack = &serde_json::to_value(Summary::of(it)).unwrap()["attacks"][0];
            (attack["to_hit"].as_f64().unwrap(), attack["mean_damage"].as_f64().unwrap())
        };
        assert_eq!(first_attack(&after), (first_attack(before).0 + 1.0, first_attack(before).1 + 4.5), "{name}");
        assert!(after.ac == before.ac + 1 && after.defences.resist.contains(DamageType::Cold), "{name}");
        assert!(after.features.iter().any(|used| used.name == "Pack Tactics"), "{name}");
        assert_eq!(library.give(&blade, &after).unwrap(), after, "{name} has it once");
    }
}

#[test]
fn a_spread_of_bundled_entries_can_be_saved_as_the_users_own_and_given_to_a_monster() {
    let folder = tempfile::tempdir().unwrap();
    let (library, ogre) = (Library::in_folder(folder.path()), bundled_creature("Ogre").unwrap());
    let mut problems = Vec::new();
    for &kind in EntryKind::ALL {
        for entry in library.content().on_offer(Edition::Of2014).entries(kind).step_by(5) {
            problems.extend(library.check_entry(USUAL_PACK, entry).err().map(|it| format!("{}: {it}", entry.name())));
            if matches!(kind, EntryKind::Spell | EntryKind::Feat | EntryKind::Item) {
                let flaw = check_creature(&library.give(entry, ogre).unwrap(), bundled_content()).err();
                problems.extend(flaw.map(|it| format!("Ogre with {}: {it}", entry.name())));
            }
        }
    }
    assert!(problems.is_empty(), "{problems:#?}");
}
