//! Lair actions that suit any monster.

use std::sync::LazyLock;

use crate::core::model::Ability;

/// Their DCs and dice are formulas of the proficiency bonus and challenge of whoever takes them.
pub fn lair_actions() -> &'static [Ability] {
    static ACTIONS: LazyLock<Vec<Ability>> = LazyLock::new(|| {
        serde_json::from_str(include_str!("../../assets/advice/lair-actions.json"))
            .expect("the file is part of the program, and a test reads it")
    });
    &ACTIONS
}
