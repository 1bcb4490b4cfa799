//! What every spell says of itself.

use crate::core::model::{Cost, Fidelity};
use crate::library::{bundled_content, catalog};

#[test]
fn every_spell_can_be_run_from_its_entry() {
    for spell in catalog().spells() {
        let (ability, name) = (&spell.ability, &spell.ability.name);
        assert!(spell.school.is_some() && !spell.classes.is_empty(), "{name}");
        assert!([&spell.range, &spell.duration, &ability.text].iter().all(|words| !words.is_empty()), "{name}");
        assert_eq!(ability.cost.contains(&Cost::Slot), spell.level > 0, "{name}");
        assert_eq!(ability.is_played(), !ability.effects.is_empty(), "{name}");
        let owes_a_note = matches!(ability.fidelity, Fidelity::Approximate | Fidelity::NotSimulated);
        assert_eq!(owes_a_note, !ability.note.is_empty(), "{name}");
    }
}

#[test]
fn each_level_has_the_spells_of_the_srd() {
    let mut by_level = [0; 10];
    for spell in bundled_content().packs()[0].all_entries().filter_map(|entry| entry.spell()) {
        by_level[usize::from(spell.level)] += 1;
    }
    assert_eq!(by_level, [24, 49, 54, 42, 31, 37, 31, 20, 16, 15]);
}
