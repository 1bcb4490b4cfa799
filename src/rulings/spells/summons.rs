//! Spells that call creatures, or make the caster one.

use super::*;
use crate::core::fight::Event;
use crate::core::model::DamageType::Force;
use crate::core::model::{DamageMode, Effect};

fn summoned(fight: &Arena) -> Vec<&str> {
    let names = fight.events.iter().filter_map(|event| match *event {
        Event::Summoned { profile, .. } => Some(fight.view().plan[profile].name.as_str()),
        _ => None,
    });
    names.collect()
}

#[test]
fn conjuring_in_a_fight_brings_one_of_several_packs() {
    for (spell, slot, (kinds, pick), creature, count) in [
        ("Conjure Woodland Beings", 4, (3, 1), "Satyr", 4),
        ("Conjure Woodland Beings", 6, (3, 2), "Blink Dog", 16),
        ("Conjure Woodland Beings", 8, (3, 3), "Sprite", 24),
        ("Giant Insect", 4, (4, 1), "Giant Centipede", 10),
        ("Giant Insect", 4, (4, 2), "Giant Spider", 3),
        ("Giant Insect", 4, (4, 3), "Giant Wasp", 5),
        ("Giant Insect", 9, (4, 4), "Giant Scorpion", 1),
    ] {
        let mut fight = duel(caster(&[spell]), soldier());
        fight.turn(HERO).uses(spell, HERO).slot(slot).rolls([d(kinds, [pick])]);
        assert_eq!(summoned(&fight), vec![creature; count], "{spell}");
    }
}

#[test]
fn slow_conjuring_is_done_as_the_fight_begins() {
    for (spell, level, creature) in [("Conjure Fey", 6, "Mammoth"), ("Conjure Celestial", 7, "Couatl")] {
        let fight = duel(caster(&[spell]), soldier());
        assert_eq!((summoned(&fight), fight.slots(HERO, level)), (vec![creature], 1), "{spell}");
    }
}

#[test]
fn genies_conjure_their_own_element() {
    for (genie, creature) in [("Djinni", "Air Elemental"), ("Efreeti", "Fire Elemental")] {
        let genie = bundled(genie).edit(|it| it.casting.per_day.retain(|spell, _| spell == "Conjure Elemental"));
        let fight = Arena::new(DamageMode::Average, [soldier()], [genie]).begin();
        assert_eq!(summoned(&fight), [creature]);
    }
}

#[test]
fn minor_elementals_add_up_to_challenge_two() {
    let [Effect::Summon(summon)] = &*spell_named("Conjure Minor Elementals").ability.effects else { panic!() };
    for (pack, slot) in summon.one_of.iter().flat_map(|pack| [4.0, 6.0, 8.0].map(|slot| (pack, slot))) {
        let count = pack.count.fold(&|_| Some(f32::into(slot))).unwrap().mean();
        assert_eq!(count * catalog().creature(&pack.creature).unwrap().level, slot - 2.0, "{}", pack.creature);
    }
}

#[test]
fn shapechange_is_a_marilith_until_that_form_drops() {
    let mut fight = duel(caster(&["Shapechange"]).level(17), soldier().zaps(199, Force));
    assert_eq!(fight.act(HERO, "Shapechange", HERO, []).hp(HERO), 189.0);
    assert_eq!(fight.act(FOE, "Zap", HERO, []).hp(HERO), 190.0);
}
