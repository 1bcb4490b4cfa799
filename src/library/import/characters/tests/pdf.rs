use lopdf::{EncryptionState, EncryptionVersion, Object, Permissions};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::files::{EXPORT, FILLABLE, SHEET_OF_2024, pdf, saved};
use super::{attack, haul, plays, read, refusal, unknown};
use crate::core::model::{DamageType, Edition, Score, Set, Skill};

#[test]
fn the_publishers_sheet_is_read_as_a_player_fills_it_in() {
    let odile = read(&saved(pdf(FILLABLE)));
    assert_eq!((odile.level, odile.scores.0, odile.ac, odile.hp), (5.0, [14, 10, 15, 8, 18, 12], 18, 45));
    assert_eq!((attack(&odile, "Warhammer").as_str(), unknown(&odile)), ("+6 1d8+3", vec!["Bell Ringer"]));
    let played = ["Disciple of Life", "War Caster", "Sacred Flame", "Guiding Bolt", "Bane"].map(|it| plays(&odile, it));
    assert_eq!((played, odile.recipe.unwrap().potions), ([true, true, true, true, false], 2));
}

#[test]
fn the_sheet_of_2024_is_read_by_the_numbers_of_its_fields() {
    let tamsin = read(&saved(pdf(SHEET_OF_2024)));
    assert_eq!((tamsin.name.as_str(), tamsin.rules, tamsin.level), ("Tamsin Vale", Edition::Of2024, 5.0));
    assert_eq!((tamsin.scores.0, tamsin.ac, tamsin.hp), ([18, 10, 14, 8, 12, 16], 19, 47));
    assert_eq!((tamsin.save_bonus(Score::Wis), tamsin.skills[&Skill::Perception]), (5, 4));
    assert_eq!((attack(&tamsin, "Longsword").as_str(), unknown(&tamsin)), ("+7 1d8+4", vec![]));
    assert!(["Vow of Enmity", "Sentinel", "Bless", "Aid"].iter().all(|it| plays(&tamsin, it)));
    assert_eq!(tamsin.casting.slots[..3], [4, 3, 0]);
    let recipe = tamsin.recipe.unwrap();
    assert_eq!((recipe.items, recipe.potions), (vec!["Cloak of Protection".to_owned()], 2));
}

#[test]
fn a_class_that_augury_lacks_takes_its_level_from_the_box_beside_it() {
    let hero = read(&saved(pdf(&[&[("Text7", "Lamplighter")], SHEET_OF_2024].concat())));
    assert_eq!((hero.class.as_str(), hero.level), ("Lamplighter", 5.0));
}

#[test]
fn the_export_gives_subclasses_and_what_is_worn_and_attuned() {
    let bram = read(&saved(pdf(EXPORT)));
    assert_eq!((bram.level, bram.ac, bram.hp, bram.save_bonus(Score::Wis)), (5.0, 17, 41, 1));
    assert_eq!((attack(&bram, "Light Crossbow").as_str(), unknown(&bram)), ("+9 1d8+4", vec![]));
    assert_eq!((bram.defences.resist, &bram.casting.spells), (Set::of([DamageType::Cold]), &vec!["Shield".to_owned()]));
    let recipe = bram.recipe.unwrap();
    let subclasses = Vec::from_iter(recipe.classes.iter().filter_map(|it| it.subclass.as_deref()));
    assert_eq!(subclasses, ["Battle Master", "School of Evocation"]);
    assert_eq!([recipe.items, recipe.feats, recipe.options], [["Ring of Protection"], ["Sharpshooter"], ["Rally"]]);
}

#[test]
fn classes_are_found_however_they_are_written() {
    let ways = [
        ("Fighter/Rogue 3/2", "Fighter/Rogue"),
        ("5th level wizard", "Wizard"),
        ("Monk5", "Monk"),
        ("Lamplighter 4 / Bard 1", "Lamplighter/Bard"),
    ];
    for (written, class) in ways {
        let hero = read(&saved(pdf(&[&[("ClassLevel", written)], FILLABLE].concat())));
        assert_eq!((hero.class.as_str(), hero.level), (class, 5.0), "{written}");
    }
}

#[test]
fn a_pdf_that_cannot_be_used_says_what_to_do() {
    let whole = saved(pdf(FILLABLE));
    let blank = Vec::from_iter(FILLABLE.iter().map(|&(name, _)| (name, "")));
    assert!(refusal(&whole[..whole.len() / 2]).contains("damaged"));
    assert!(refusal(saved(pdf(&blank))).contains("not filled in"));
    assert!(refusal(saved(pdf(&[]))).contains("not a scan"));
    assert!(refusal(saved(pdf(&[("Invoice", "12")]))).contains("New hero"));
    assert!(refusal(saved(pdf(&[("ClassLevel", "Wizard"), ("HPMax", "9")]))).contains("Class & Level"));
}

#[test]
fn a_locked_pdf_opens_only_if_it_needs_no_password() {
    let locked = |user_password| {
        let mut sheet = pdf(FILLABLE);
        sheet.trailer.set("ID", vec![Object::string_literal("one"), Object::string_literal("two")]);
        let version = EncryptionVersion::V2 {
            document: &sheet,
            owner_password: "own",
            user_password,
            key_length: 128,
            permissions: Permissions::all(),
        };
        let state = EncryptionState::try_from(version).unwrap();
        sheet.encrypt(&state).unwrap();
        saved(sheet)
    };
    assert!(refusal(locked("word")).contains("password"));
    assert_eq!(read(&locked("")).name, "Odile Marrow");
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(20), ..ProptestConfig::default() })]

    #[test]
    fn whatever_is_typed_in_a_field_gives_a_hero_or_a_reason(at in 0..60_usize, typed in "[-+0-9d /(:é•*|=\n]{0,12}|9{1,12}") {
        for sheet in [FILLABLE, EXPORT, SHEET_OF_2024] {
            let mut fields = sheet.to_vec();
            fields[at % sheet.len()].1 = &typed;
            let haul = haul(&saved(pdf(&fields)));
            prop_assert_eq!(haul.creatures.len() + haul.skipped.len(), 1);
        }
    }
}
