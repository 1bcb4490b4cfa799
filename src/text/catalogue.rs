//! The page of the manual that lists what is played. It is generated, so that it cannot go stale.

use crate::core::model::Ability;
use crate::library::catalog;

fn page() -> String {
    let row = |ability: &Ability, level: String| {
        format!("| {} |{level} {} | {} | {} |\n", ability.name, ability.text, ability.fidelity, ability.note)
    };
    let features: String = catalog().features.iter().map(|it| row(&it.ability, String::new())).collect();
    let spells: String = catalog().spells.iter().map(|it| row(&it.ability, format!(" {} |", it.level))).collect();
    format!(
        "# Features and spells\n\nGenerated from `entities/` by `UPDATE_DOCS=1 cargo test --lib catalogue`. \
         [Simulation](simulation.md#labels) explains the labels.\n\n\
         ## Features\n\n| Feature | What it does | Played | The difference |\n|---|---|---|---|\n{features}\n\
         ## Spells\n\n| Spell | Level | What it does | Played | The difference |\n|---|---|---|---|---|\n{spells}"
    )
}

#[test]
fn the_catalogue_page_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/catalogue.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(path, page()).unwrap();
    }
    assert!(crate::store::read_text(path.as_ref()).unwrap() == page(), "run UPDATE_DOCS=1 cargo test --lib catalogue");
}
