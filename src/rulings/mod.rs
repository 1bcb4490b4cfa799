//! Tiny fights with scripted dice, each of which pins down one rule. Start with [`arena`].
//!
//! They are filed by subject. A ruling for the 2024 edition stands beside its 2014 fellows, and its name begins `in_2024`.

mod actor;
mod arena;
mod bestiary;
mod classes;
mod features;
mod rules;
mod script;
mod spells;
mod subclasses;

#[test]
fn every_played_feature_and_spell_is_named_by_a_test() {
    let files = walkdir::WalkDir::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/rulings")).into_iter().flatten();
    let sources: String = files.filter_map(|file| std::fs::read_to_string(file.path()).ok()).collect();
    let entries = crate::library::bundled_content().packs().iter().flat_map(|pack| pack.all_entries());
    let abilities = entries.filter_map(|it| it.spell().map(|it| &it.ability).or(it.feature().map(|it| &it.ability)));
    let played = abilities.filter(|it| it.is_played());
    let untested: Vec<_> = played.map(|it| &it.name).filter(|name| !sources.contains(&format!("\"{name}\""))).collect();
    assert!(untested.is_empty(), "no ruling names {untested:?}");
}
