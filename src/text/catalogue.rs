//! The pages of the manual that list what is played. They are generated, so that they cannot go stale.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::core::model::{Creature, Entry, EntryKind, Fidelity, Label, Word};
use crate::library::{bundled_content, catalog_of};

const PREAMBLE: &str = "Generated from `entities/` by `UPDATE_DOCS=1 cargo test --lib catalogue`. \
    [Simulation](simulation.md#labels) explains the labels.";

fn catalogue() -> String {
    let row = |entry: &Arc<Entry>| {
        let (it, level) = (entry.heading(), entry.spell().map(|spell| format!(" (level {})", spell.level)));
        format!("| {}{} | {} | {} | {} |\n", it.name, level.unwrap_or_default(), it.text, it.fidelity, it.note)
    };
    let mut page = format!("# Spells, features and the heroes' choices\n\n{PREAMBLE}\n");
    for pack in bundled_content().packs() {
        page += &format!("\n## {}\n", pack.name);
        for &kind in EntryKind::ALL.iter().filter(|&&kind| kind != EntryKind::Class) {
            let entries = Vec::from_iter(pack.entries(kind).iter());
            if !entries.is_empty() {
                let counts = counts(entries.iter().map(|entry| entry.heading().fidelity));
                let rows: String = entries.into_iter().map(row).collect();
                page += &format!(
                    "\n### Each {kind} of {}\n\n{counts}\n| Name | What it does | Played | The difference |\n|---|---|---|---|\n{rows}",
                    pack.name
                );
            }
        }
    }
    page
}

fn bestiary() -> String {
    let mut page = format!(
        "# Monsters\n\n{PREAMBLE} [The catalogue](catalogue.md) has the notes of spells and shared features.\n"
    );
    for pack in bundled_content().packs().iter().filter(|pack| pack.monsters.iter().next().is_some()) {
        let counts = counts(pack.monsters.iter().flat_map(|it| catalog_of(it).labels(it)).map(|label| label.fidelity));
        let rows: String = pack.monsters.iter().map(|monster| monster_row(monster)).collect();
        page += &format!(
            "\n## {}\n\nThe {} monsters' traits, actions and spells come to:\n\n{counts}\n\
             | Monster | Exact | Approximate | Not simulated |\n|---|---|---|---|\n{rows}",
            pack.name,
            pack.monsters.iter().count()
        );
    }
    page
}

fn monster_row(monster: &Creature) -> String {
    let labels = catalog_of(monster).labels(monster);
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
