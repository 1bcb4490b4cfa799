//! What every spell says of itself.

use crate::core::model::{Cost, Edition, Fidelity};
use crate::library::bundled_content;

#[test]
fn every_spell_can_be_run_from_its_entry() {
    let entries = bundled_content().packs().iter().flat_map(|pack| pack.all_entries());
    for spell in entries.filter_map(|entry| entry.spell()) {
        let (ability, name) = (&spell.ability, &spell.ability.name);
        assert!(spell.school.is_some() && !spell.classes.is_empty(), "{name}");
        assert!([&spell.range, &spell.duration, &ability.text].iter().all(|words| !words.is_empty()), "{name}");
        let takes_a_slot = ability.cost.iter().any(|cost| matches!(cost, Cost::Slot | Cost::SlotUpTo(_)));
        assert_eq!(takes_a_slot, spell.level > 0, "{name}");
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

#[test]
fn the_revised_srd_has_all_its_spells() {
    let packs = bundled_content().packs().iter().filter(|pack| pack.edition == Some(Edition::Of2024));
    assert_eq!(packs.flat_map(|pack| pack.all_entries()).filter_map(|entry| entry.spell()).count(), 339);
}

#[test]
fn a_spell_answers_to_its_name_on_a_players_sheet() {
    for edition in [Edition::Of2014, Edition::Of2024] {
        for (alias, name) in [("Tasha's Hideous Laughter", "Hideous Laughter"), ("Bigby's Hand", "Arcane Hand")] {
            assert_eq!(bundled_content().on_offer(edition).spell(alias).expect(alias).ability.name, name);
        }
    }
}
