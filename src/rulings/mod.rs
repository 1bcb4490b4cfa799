//! Tiny fights with scripted dice, each of which pins down one rule. Start with [`arena`].

mod arena;
mod conditions;
mod damage;
mod damage_spells;
mod dying;
mod fine_print;
mod lasting_spells;
mod magic_features;
mod martial_features;
mod monsters;
mod movement;
mod protective_features;
mod script;
mod summons_and_forms;
mod turns;

const CONTENT_TESTS: [&str; 7] = [
    include_str!("damage_spells.rs"),
    include_str!("lasting_spells.rs"),
    include_str!("magic_features.rs"),
    include_str!("martial_features.rs"),
    include_str!("monsters.rs"),
    include_str!("protective_features.rs"),
    include_str!("summons_and_forms.rs"),
];

#[test]
fn every_feature_and_spell_is_named_by_a_test() {
    let catalog = crate::library::catalog();
    let features = catalog.features.iter().map(|feature| &feature.ability.name);
    let spells = catalog.spells.iter().map(|spell| &spell.ability.name);
    let is_named = |name: &str| CONTENT_TESTS.iter().any(|source| source.contains(&format!("\"{name}\"")));
    let untested: Vec<_> = features.chain(spells).filter(|name| !is_named(name)).collect();
    assert!(untested.is_empty(), "no ruling names {untested:?}");
}
