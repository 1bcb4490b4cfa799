//! The pages of the manual that list what is played. They are generated, so that they cannot go stale.

use std::collections::BTreeMap;

use crate::core::model::{Ability, Creature, Fidelity, Label, Side, Word};
use crate::library::{bundled_creature, catalog};

const PREAMBLE: &str = "Generated from `entities/` by `UPDATE_DOCS=1 cargo test --lib catalogue`. \
    [Simulation](simulation.md#labels) explains the labels.";

fn catalogue() -> String {
    let row = |ability: &Ability, level: String| {
        format!("| {} |{level} {} | {} | {} |\n", ability.name, ability.text, ability.fidelity, ability.note)
    };
    let features: String = catalog().features.iter().map(|it| row(&it.ability, String::new())).collect();
    let spells: String = catalog().spells.iter().map(|it| row(&it.ability, format!(" {} |", it.level))).collect();
    let counts = counts(catalog().spells.iter().map(|spell| spell.ability.fidelity));
    format!(
        "# Features and spells\n\n{PREAMBLE}\n\n\
         ## Features\n\n| Feature | What it does | Played | The difference |\n|---|---|---|---|\n{features}\n\
         ## Spells\n\n{counts}\n| Spell | Level | What it does | Played | The difference |\n|---|---|---|---|---|\n{spells}"
    )
}

fn bestiary() -> String {
    let is_listed = |it: &&Creature| it.side == Side::Monsters && bundled_creature(&it.name).is_some();
    let monsters: Vec<&Creature> = catalog().creatures.iter().map(|it| &**it).filter(is_listed).collect();
    let counts = counts(monsters.iter().flat_map(|it| catalog().labels(it)).map(|label| label.fidelity));
    let rows: String = monsters.iter().map(|monster| monster_row(monster)).collect();
    format!(
        "# Monsters\n\n{PREAMBLE} [The catalogue](catalogue.md) has the notes of spells and shared features.\n\n\
         The {} monsters' traits, actions and spells come to:\n\n{counts}\n\
         | Monster | Exact | Approximate | Not simulated |\n|---|---|---|---|\n{rows}",
        monsters.len()
    )
}

fn monster_row(monster: &Creature) -> String {
    let labels = catalog().labels(monster);
    let entry = |label: &Label| {
        let is_own = monster.abilities.iter().any(|ability| ability.name == label.name);
        if is_own && !label.note.is_empty() { format!("{} ({})", label.name, label.note) } else { label.name.clone() }
    };
    let cell = |fidelity| labels.iter().filter(|it| it.fidelity == fidelity).map(entry).collect::<Vec<_>>().join(", ");
    let cells = [Fidelity::Exact, Fidelity::Approximate, Fidelity::NotSimulated].map(cell);
    format!("| {} | {} |\n", monster.name, cells.join(" | "))
}

fn counts(labels: impl Iterator<Item = Fidelity>) -> String {
    let mut counts = BTreeMap::<Fidelity, usize>::new();
    labels.for_each(|label| *counts.entry(label).or_default() += 1);
    let rows: String = counts.iter().map(|(label, count)| format!("| {} | {count} |\n", label.name())).collect();
    format!("| Label | How many |\n|---|--:|\n{rows}")
}

#[test]
fn the_catalogue_pages_are_current() {
    for (name, page) in [("catalogue", catalogue()), ("monsters", bestiary())] {
        let path = format!("{}/docs/{name}.md", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&path, &page).unwrap();
        }
        assert!(
            crate::store::read_text(path.as_ref()).unwrap() == page,
            "run UPDATE_DOCS=1 cargo test --lib catalogue"
        );
    }
}
