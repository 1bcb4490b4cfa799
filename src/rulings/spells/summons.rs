//! Spells that call creatures, or make the caster one.

use super::tables::*;
use super::*;
use crate::core::fight::Event;
use crate::core::model::DamageType::Force;
use crate::core::model::Edition::{Of2014, Of2024};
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

#[test]
fn in_2024_summoned_creatures_grow_with_the_slot() {
    let rows = [
        ("Giant Insect", 5, 40.0, "Poison Jab", "1d6+8+1d4"),
        ("Animate Objects", 6, 20.0, "Slam", "3d6+7"),
        ("Summon Dragon", 6, 60.0, "Rend", "1d6+10"),
    ];
    assert_summons(Of2024, &rows);
}

#[test]
fn summoned_spirits_grow_with_the_slot_and_hit_as_their_caster_does() {
    let rows = [
        ("Summon Beast", 3, 35.0, "Maul", "1d8+7"),
        ("Summon Undead", 4, 30.0, "Grave Bolt", "2d4+7"),
        ("Summon Shadowspawn", 3, 35.0, "Chilling Rend", "1d12+6"),
        ("Summon Aberration", 4, 40.0, "Eye Ray", "1d8+7"),
        ("Summon Construct", 5, 55.0, "Slam", "1d8+9"),
        ("Summon Elemental", 4, 50.0, "Slam", "1d10+8"),
        ("Summon Celestial", 5, 40.0, "Radiant Bow", "2d6+7"),
        ("Summon Fiend", 6, 40.0, "Hurl Flame", "2d6+9"),
    ];
    assert_summons(Of2014, &rows);
    let mut fey = cast("Summon Fey", HERO, soldier(), []);
    assert_eq!(fey.act(PET, "Shortsword", FOE, [2, 8]).took(FOE), mean("2d6+6"));
    let mut fight = cast("Danse Macabre", HERO, soldier(), []);
    assert_eq!(fight.act(PET, "Shortsword", FOE, [7]).took(FOE), mean("1d6+6"));
}

#[test]
fn allies_take_the_shape_of_beasts() {
    for spell in ["Animal Shapes", "True Polymorph"] {
        let mut fight = battle([caster(&[spell]), soldier()], [soldier()]).wounded(ALLY, 10.0);
        assert!(fight.act(HERO, spell, ALLY, []).of(ALLY).true_form.is_some(), "{spell}");
    }
}
