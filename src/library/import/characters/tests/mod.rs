mod beyond;
pub mod files;
mod foundry;
mod pdf;
mod updates;

use std::sync::Arc;

use serde_json::Value;

use crate::core::model::{Creature, Effect, Fidelity};
use crate::library::catalog_of;
use crate::library::import::Haul;

fn haul(bytes: &[u8]) -> Haul {
    let (mut haul, folder) = (Haul::default(), tempfile::tempdir().unwrap());
    let file = folder.path().join("sheet");
    std::fs::write(&file, bytes).unwrap();
    haul.read_paths(&[file], &|_| None, &|_| true);
    haul
}

fn read(bytes: &[u8]) -> Creature {
    let mut haul = haul(bytes);
    assert_eq!((haul.creatures.len(), &haul.skipped), (1, &vec![]));
    let stored = crate::store::to_json(&*haul.creatures[0]);
    assert!(!stored.contains("quill_owner") && !stored.contains("private"), "{stored}");
    Arc::unwrap_or_clone(haul.creatures.remove(0))
}

fn hero(json: &Value) -> Creature {
    read(json.to_string().as_bytes())
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    let mut haul = haul(bytes.as_ref());
    assert!(haul.creatures.is_empty());
    haul.skipped.remove(0).reason
}

fn label(hero: &Creature, name: &str) -> Option<Fidelity> {
    catalog_of(hero).labels(hero).iter().find(|label| label.name == name).map(|label| label.fidelity)
}

fn plays(hero: &Creature, name: &str) -> bool {
    matches!(label(hero, name), Some(Fidelity::Exact | Fidelity::Approximate))
}

/// The things on its sheet that Augury does not know.
fn unknown(hero: &Creature) -> Vec<&str> {
    let is_unknown = |it: &&crate::core::model::Ability| !it.is_played() && it.note.starts_with("Augury does not know");
    hero.abilities.iter().filter(is_unknown).map(|it| it.name.as_str()).collect()
}

/// As in "+7 1d8+4 2d6".
fn attack(hero: &Creature, name: &str) -> String {
    let ability = hero.abilities.iter().find(|it| it.name == name).unwrap();
    let Effect::Attack(attack) = &ability.effects[0] else { panic!("{name} is no attack") };
    let amounts =
        attack.hit.iter().filter_map(|it| if let Effect::Damage(it) = it { Some(it.amount.text()) } else { None });
    format!("+{} {}", attack.bonus.text(), Vec::from_iter(amounts).join(" "))
}
