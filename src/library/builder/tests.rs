//! The builder's figures against those worked out by hand from the rules.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::*;
use crate::core::fight::check_creature;
use crate::core::model::{Effect, EntryKind, Fidelity, Figure, Line, Pact, Perk, Score, Tactic, Word};
use crate::library::{Library, bundled_content, catalog, catalog_of, roster};
use crate::store;

const CHECKED_LEVELS: [u8; 4] = [1, 5, 11, 20];

fn hero(classes: &str, mut choices: Value) -> Creature {
    choices["classes"] = json!(read_classes(classes, catalog()).unwrap());
    build(serde_json::from_value(choices).unwrap(), Edition::Of2014).unwrap()
}

fn plain(classes: &str) -> Creature {
    hero(classes, json!({}))
}

fn edited(hero: &Creature, change: impl FnOnce(&mut Creature)) -> Creature {
    let mut edited = hero.clone();
    change(&mut edited);
    follow_edit(hero, &edited).unwrap()
}

/// "+7 2d6+4".
fn attack(hero: &Creature, name: &str) -> String {
    let Effect::Attack(attack) = &hero.abilities.iter().find(|it| it.name == name).expect(name).effects[0] else {
        panic!()
    };
    let Effect::Damage(damage) = &attack.hit[0] else { panic!() };
    format!("+{} {}", attack.bonus.text(), damage.amount.text())
}

fn attacks_an_action(hero: &Creature) -> &str {
    let routine = hero.abilities.iter().find(|it| it.name == "Extra Attack");
    routine.map_or("1", |it| if let Effect::Use(step) = &it.effects[0] { step.times.text() } else { panic!() })
}

fn number<'a>(hero: &'a Creature, name: &str) -> Option<&'a str> {
    hero.features.iter().find_map(|used| used.with.get(name)).map(|formula| formula.text())
}

fn remarks(hero: &Creature) -> Vec<(Field, String)> {
    problems(hero).into_iter().map(|problem| (problem.field, problem.text)).collect()
}

fn stock(class: &str, level: u8) -> &'static std::sync::Arc<Creature> {
    stock_hero(class, level, Edition::Of2014).unwrap()
}

#[test]
fn hit_points_are_the_first_die_then_its_mean_plus_constitution() {
    // The die, its mean rounded up, and the Constitution modifier at each level. Draconic Resilience adds 1 to that.
    let expected = [
        ("Barbarian", 12, 7, [3, 3, 3, 7]),
        ("Bard", 8, 5, [2, 2, 2, 3]),
        ("Cleric", 8, 5, [2, 2, 2, 5]),
        ("Druid", 8, 5, [3, 3, 3, 5]),
        ("Fighter", 10, 6, [2, 2, 3, 5]),
        ("Monk", 8, 5, [2, 2, 2, 3]),
        ("Paladin", 10, 6, [2, 2, 2, 3]),
        ("Ranger", 10, 6, [2, 2, 2, 2]),
        ("Rogue", 8, 5, [2, 2, 3, 5]),
        ("Sorcerer", 6, 4, [4, 4, 4, 6]),
        ("Warlock", 8, 5, [3, 3, 3, 5]),
        ("Wizard", 6, 4, [2, 2, 2, 5]),
    ];
    for (class, die, mean, modifiers) in expected {
        for (level, modifier) in CHECKED_LEVELS.into_iter().zip(modifiers) {
            let levels = u32::from(level);
            assert_eq!(stock(class, level).hp, die + (levels - 1) * mean + levels * modifier, "{class} {level}");
        }
    }
}

#[test]
fn slots_follow_each_classes_table() {
    for class in stock_classes(Edition::Of2014) {
        let expected = match class {
            "Bard" | "Cleric" | "Druid" | "Sorcerer" | "Wizard" => ["200000000", "432000000", "433321000", "433332211"],
            "Paladin" | "Ranger" => ["000000000", "420000000", "433000000", "433320000"],
            "Artificer" => ["200000000", "420000000", "433000000", "433320000"],
            "Warlock" => ["100000000", "002000000", "000030000", "000040000"],
            _ => ["000000000"; 4],
        };
        let slots = |level| String::from_iter(stock(class, level).casting.slots.map(|it| it.to_string()));
        assert_eq!(CHECKED_LEVELS.map(slots), expected, "{class}");
    }
    assert_eq!(plain("Warlock 11").casting.pact, Some(Pact { level: 5, slots: 3 }));
    assert_eq!(["Wizard 5", "Druid 1", "Druid 6"].map(|it| plain(it).casting.recovery), [3, 0, 3]);
}

#[test]
fn armor_class_comes_from_armor_or_from_the_class() {
    let expected = [
        ("Fighter 5", 18),
        ("Fighter 10", 18 + 1),
        ("Cleric 1", 16 + 2),
        ("Barbarian 1", 14 + 2),
        ("Barbarian 20", 10 + 3 + 7),
        ("Monk 5", 10 + 4 + 3),
        ("Rogue 11", 12 + 5),
        ("Sorcerer 1", 13 + 2),
        ("Wizard 1", 10 + 2),
    ];
    assert_eq!(expected.map(|(name, _)| (name, plain(name).ac)), expected);
}

#[test]
fn every_stock_hero_is_legal_and_plays_all_the_spells_that_it_chooses() {
    for hero in roster(bundled_content(), LEVELS).into_iter().filter(|it| it.recipe.is_some()) {
        let (level, catalog) = (hero.level as u8, catalog_of(hero));
        assert_eq!((remarks(hero), hero.magical_attacks), (Vec::new(), level >= 6), "{}", hero.name);
        let is_played = |name: &str| catalog.spell(name).is_some_and(|spell| spell.ability.is_played());
        let sheet = Sheet::of(hero).unwrap();
        let is_granted = |name: &str| sheet.has(|gains| gains.bonus_spells.iter().any(|spell| spell == name));
        assert!(hero.casting.known().all(|(name, _)| is_played(name) || is_granted(name)), "{}", hero.name);
        assert!(hero.features.iter().all(|used| catalog.feature(&used.name).is_some()), "{}", hero.name);
        for label in catalog_of(hero).labels(hero) {
            let needs_a_note = matches!(label.fidelity, Fidelity::Approximate | Fidelity::NotSimulated);
            assert_eq!(needs_a_note, !label.note.is_empty(), "{}: {}", hero.name, label.name);
        }
        assert_eq!(check_creature(hero, bundled_content()), Ok(()), "{}", hero.name);
    }
}

#[test]
fn a_stock_hero_is_found_by_its_name_alone_and_follows_its_level() {
    assert_eq!(stock_named(" wizard 7", Edition::Of2014).unwrap().name, "Wizard 7");
    assert!(
        ["Wizard 0", "Wizard 21", "Wizard 07", "Wizard +7", "Wizard"]
            .iter()
            .all(|it| stock_named(it, Edition::Of2014).is_none())
    );
    assert_eq!(at_level(stock("Wizard", 7), 12).as_ref(), Some(&**stock("Wizard", 12)));
    assert_eq!(at_level(&Creature::blank("Ann", Side::Heroes), 3), None);
}

#[test]
fn multiclass_slots_add_whole_and_half_levels_and_keep_pact_slots_apart() {
    let slots = |classes| plain(classes).casting.slots[..3].to_vec();
    assert_eq!(slots("Paladin 5 / Sorcerer 3"), [4, 3, 2]);
    assert_eq!(slots("Paladin 3 / Ranger 3"), [3, 0, 0]);
    assert_eq!(slots("Paladin 5 / Fighter 3"), [4, 2, 0]);
    assert_eq!(slots("Warlock 3 / Sorcerer 3"), [4, 2 + 2, 0]);
}

#[test]
fn multiclassing_stacks_no_extra_attack_and_takes_saves_from_the_first_class() {
    let attacks = ["Fighter 5 / Paladin 5", "Fighter 4 / Paladin 4", "Monk 5 / Fighter 11"];
    assert_eq!(attacks.map(|it| attacks_an_action(&plain(it)).to_owned()), ["2", "1", "3"]);
    let hero = plain("Rogue 3 / Fighter 2");
    assert_eq!((hero.hp, hero.proficiency), (8 + 2 * 5 + 2 * 6 + 5 * 2, 3));
    assert_eq!(Vec::from_iter(hero.saves.keys()), [&Score::Dex, &Score::Int]);
    assert_eq!([number(&hero, "sneak_damage"), number(&hero, "second_wind")], [Some("2d6"), Some("1d10 + 2")]);
    assert_eq!(at_level(&hero, 7).unwrap().name, "Rogue 5 / Fighter 2");
    assert_eq!(at_level(&hero, 1).unwrap().name, "Rogue 1");
}

#[test]
fn each_class_casts_with_its_own_modifier() {
    let hero = plain("Cleric 5 / Wizard 3");
    let modifier = |spell: &str| hero.casting.modifiers.get(spell).copied().unwrap_or(hero.casting.modifier);
    assert_ne!(hero.modifier(Score::Wis), hero.modifier(Score::Int));
    assert_eq!(["Cure Wounds", "Magic Missile"].map(modifier), [Score::Wis, Score::Int].map(|it| hero.modifier(it)));
}

#[test]
fn an_epic_boon_raises_a_score_past_20() {
    let best = |level| stock_hero("Fighter", level, Edition::Of2024).unwrap().scores.0.into_iter().max();
    assert_eq!([18, 19].map(best), [Some(20), Some(21)]);
}

#[test]
fn unarmored_defense_is_gained_once() {
    let hero = hero("Monk 1 / Barbarian 1", json!({"armor": {"item": "nothing"}, "off_hand": {"item": "nothing"}}));
    let hardy = edited(&hero, |it| it.scores.0[Score::Con.index()] = 30);
    assert_eq!(hardy.ac, 10 + hero.modifier(Score::Dex) + hero.modifier(Score::Wis));
}

#[test]
fn only_the_usual_weapon_turns_magical() {
    assert!(plain("Fighter 6").magical_attacks);
    assert!(!hero("Fighter 6", json!({"weapon": {"item": "Longsword"}})).magical_attacks);
}

#[test]
fn items_set_a_score_and_raise_armour_class_and_saves() {
    let bare = plain("Wizard 5");
    let hero = hero("Wizard 5", json!({"items": ["Amulet of Health", "Cloak of Protection"]}));
    assert_eq!((hero.modifier(Score::Con), hero.ac), (4, bare.ac + 1));
    assert_eq!(hero.hp as i32, bare.hp as i32 + 5 * (4 - bare.modifier(Score::Con)));
    assert_eq!(hero.saves[&Score::Int], bare.saves[&Score::Int] + 1);
}

#[test]
fn a_hero_is_called_by_its_subclasses() {
    let mut hero = plain("Cleric 4 / Fighter 3 / Rogue 1");
    hero.recipe.as_mut().unwrap().classes[1].subclass = Some("battle master".into());
    assert_eq!(callings(&hero).unwrap(), "Life Cleric 4 / Battle Master 3 / Rogue 1");
}

#[test]
fn weapons_take_their_style_grip_and_magic() {
    let with = |choices| hero("Fighter 5", choices);
    let duellist = with(json!({"weapon": {"item": "Longsword", "bonus": 2}, "off_hand": {"bonus": 1}}));
    assert_eq!((attack(&duellist, "Longsword"), duellist.ac), ("+9 1d8+8".into(), 18 + 3));
    let gripped = with(json!({"weapon": {"item": "Longsword"}, "off_hand": {"item": "nothing"}}));
    assert_eq!(attack(&gripped, "Longsword"), "+7 1d10+4");
    let archer = with(json!({"weapon": {"item": "Longbow"}}));
    assert_eq!((attack(&archer, "Longbow"), archer.line), ("+6 1d8+1".into(), Line::Back));
    let paired =
        |style| with(json!({"weapon": {"item": "Scimitar"}, "off_hand": {"item": "Dagger"}, "styles": [style]}));
    assert_eq!(["usual", "Defense"].map(|it| attack(&paired(it), "Dagger (Off Hand)")), ["+7 1d4+4", "+7 1d4"]);
}

#[test]
fn a_versatile_weapon_takes_both_hands_when_that_is_free_and_better() {
    let longsword = |choices| attack(&hero("Fighter 5", choices), "Longsword");
    let alone = |style| json!({"weapon": {"item": "Longsword"}, "off_hand": {"item": "nothing"}, "styles": [style]});
    assert_eq!(["Defense", "Dueling"].map(alone).map(longsword), ["+7 1d10+4", "+7 1d8+6"]);
    let beside = |main, style| json!({"weapon": {"item": main}, "spare": {"item": "Longsword"}, "styles": [style]});
    assert_eq!(longsword(beside("Longbow", "Archery")), "+7 1d10+4");
    assert_eq!(longsword(beside("Longbow", "Dueling")), "+7 1d8+6");
    assert_eq!(longsword(beside("Mace", "Defense")), "+7 1d8+4", "it has a shield");
    let thrown = hero("Fighter 5", json!({"spare": {"item": "Spear"}}));
    assert_eq!(attack(&thrown, "Spear"), "+7 1d6+4");
    let staves = ["Monk 1", "Monk 17"].map(|monk| attack(&plain(monk), "Quarterstaff"));
    assert!(staves[0].contains("1d8") && staves[1].contains("1d10"), "{staves:?}");
}

#[test]
fn a_crossbow_is_loaded_once_a_turn_except_by_an_expert() {
    let shots = |feats| {
        let hero = hero("Ranger 5", json!({"weapon": {"item": "Hand Crossbow"}, "feats": feats}));
        let crossbows = hero.abilities.iter().filter(|it| it.name.starts_with("Hand Crossbow"));
        json!(Vec::from_iter(crossbows.map(|it| &it.cost)))
    };
    assert_eq!(shots(json!([])), json!([["action", "once_per_turn"]]));
    assert_eq!(shots(json!(["Crossbow Expert"])), json!([["action"], ["bonus"]]));
}

#[test]
fn an_ancestry_gives_its_scores_and_a_feat_takes_an_improvement() {
    let dwarf = hero("Fighter 4", json!({"ancestry": "Hill Dwarf", "feats": ["Tough"]}));
    assert_eq!((dwarf.scores.0, dwarf.speed.walk), ([15, 11, 16, 10, 13, 10], 25));
    assert_eq!(dwarf.hp, 10 + 3 * 6 + 4 * (3 + 1 + 2));
    let variant = hero("Fighter 4", json!({"ancestry": "Variant Human", "feats": ["Alert"]}));
    assert_eq!((variant.scores.0, remarks(&variant)), ([18, 11, 15, 10, 12, 10], Vec::new()));
}

#[test]
fn levelling_keeps_what_was_set_by_hand_and_moves_the_rest() {
    let wizard = edited(&plain("Wizard 3"), |it| {
        (it.name, it.ac, it.scores.0[Score::Con.index()]) = ("Ilse".into(), 17, 18);
        it.casting.spells.retain(|name| name != "Magic Missile");
        it.casting.spells.push("Web".into());
    });
    let later = at_level(&wizard, 5).unwrap();
    assert_eq!((later.name.as_str(), later.ac, later.hp, later.casting.dc), ("Ilse", 17, 6 + 4 * 4 + 5 * 4, 15));
    let knows = |name: &str| later.casting.spells.iter().any(|known| known == name);
    assert_eq!(["Web", "Fireball", "Magic Missile"].map(knows), [true, true, false]);
    assert_eq!(override_labels(&later), ["Constitution", "Armor class", "Spell list"]);
}

#[test]
fn a_tactic_set_by_hand_leaves_the_features_numbers_to_grow() {
    let timid = edited(&plain("Fighter 5"), |it| it.features[1].tactic = Tactic::Never);
    assert_eq!(Vec::from_iter(&timid.recipe.as_ref().unwrap().overrides), [&Figure::Tactic("Action Surge".into())]);
    let later = at_level(&timid, 17).unwrap();
    assert_eq!((&later.features[1].tactic, number(&later, "action_surges")), (&Tactic::Never, Some("2")));
}

#[test]
fn a_figure_that_is_typed_back_is_no_override() {
    let fighter = plain("Fighter 5");
    assert_eq!(edited(&edited(&fighter, |it| it.hp = 60), |it| it.hp = 44), fighter);
}

#[test]
fn an_impossible_choice_is_explained_beside_its_field() {
    let cases = [
        (
            "Fighter 1",
            json!({"weapon": {"item": "Maul"}, "off_hand": {"item": "Shield"}}),
            Field::OffHand,
            "both hands",
        ),
        ("Fighter 1", json!({"weapon": {"item": "Rapier"}, "off_hand": {"item": "Dagger"}}), Field::OffHand, "light"),
        ("Wizard 1", json!({"weapon": {"item": "Maul"}}), Field::Weapon, "not trained"),
        ("Wizard 1", json!({"armor": {"item": "Leather"}}), Field::Armor, "not trained in light armor"),
        ("Monk 1", json!({"armor": {"item": "Plate"}}), Field::Armor, "Martial Arts works only with no armor"),
        ("Fighter 3", json!({"feats": ["Alert"]}), Field::Feats, "no feat yet"),
        ("Fighter 4", json!({"feats": ["Polearm Master"]}), Field::Feats, "needs a glaive"),
        ("Paladin 2", json!({"styles": ["Archery"]}), Field::Styles, "does not offer"),
        ("Barbarian 2", json!({"options": ["Bear Totem"]}), Field::Options, "of level 3"),
        ("Fighter 1 / Wizard 1", json!({}), Field::Class(1), "Intelligence 13"),
        ("Fighter 15 / Barbarian 6", json!({}), Field::Class(1), "20 levels"),
    ];
    for (classes, choices, field, words) in cases {
        let found = remarks(&hero(classes, choices));
        assert!(found.iter().any(|(at, text)| *at == field && text.contains(words)), "{words}: {found:?}");
    }
    let greedy = edited(&plain("Wizard 1"), |it| it.casting.spells.extend(["Fireball".into(), "Bless".into()]));
    let fields: Vec<_> = remarks(&greedy).into_iter().map(|(field, _)| field).collect();
    assert_eq!(fields, [Field::Spell("Bless".into()), Field::Spell("Fireball".into()), Field::Spells]);
}

fn with_subclass(classes: &str, subclass: &str) -> Creature {
    with_recipe(&plain(classes), |recipe| recipe.classes.last_mut().unwrap().subclass = Some(subclass.into())).unwrap()
}

#[test]
fn a_hexblade_paladin_raises_the_score_that_it_attacks_with() {
    let scores = |hero: Creature| [Score::Str, Score::Cha].map(|score| hero.scores.0[score.index()]);
    assert_eq!(scores(plain("Paladin 5 / Warlock 1")), [18, 16]);
    assert_eq!(scores(with_subclass("Paladin 5 / Warlock 1", "Hexblade")), [16, 18]);
}

#[test]
fn a_warlock_may_learn_its_own_patrons_spells_once_it_is_of_their_level() {
    let remark = |classes, patron, spell: &str| {
        let hero = edited(&with_subclass(classes, patron), |it| it.casting.spells.push(spell.into()));
        remarks(&hero).into_iter().find(|(field, _)| *field == Field::Spell(spell.into())).map(|(_, text)| text)
    };
    assert_eq!(remark("Warlock 3", "Hexblade", "Blur"), None);
    assert!(remark("Warlock 3", "Fiend", "Blur").unwrap().contains("not among"));
    assert!(remark("Warlock 3", "Fiend", "Stinking Cloud").unwrap().contains("too low"));
    assert!(remark("Cleric 5 / Warlock 1", "Fiend", "Stinking Cloud").unwrap().contains("too low"));
    for patron in catalog().perks(EntryKind::Subclass).filter(|it| it.is_for("Warlock") && !it.name.ends_with("Patron"))
    {
        let spells = Vec::from_iter(patron.gains.iter().flat_map(|gains| &gains.may_learn));
        assert!(spells.len() >= 10 && spells.iter().all(|it| catalog().spell(it).is_some()), "{}", patron.name);
    }
}

#[test]
fn a_subclass_is_offered_under_the_word_that_players_use() {
    let labels = Vec::from_iter(Calling::all(catalog(), Edition::Of2014).iter().map(|it| it.label(catalog())));
    for label in ["Wizard", "Wizard: School of Divination (Diviner)", "Artificer: Battle Smith"] {
        assert!(labels.iter().any(|it| it == label), "{label}");
    }
}

#[test]
fn a_stored_recipe_that_names_something_unknown_opens_with_a_warning() {
    let folder = tempfile::tempdir().unwrap();
    let mut tinker = Creature { name: "Tinker".into(), ..plain("Wizard 5") };
    let recipe = tinker.recipe.as_mut().unwrap();
    (recipe.classes[0].class, recipe.feats) = ("Mystic".into(), vec!["Juggler".into()]);
    store::save(&folder.path().join("creatures/tinker.json"), &tinker).unwrap();
    let library = Library::in_folder(folder.path());
    let warnings: Vec<_> = library.warnings().map(ToString::to_string).collect();
    assert!(
        warnings.len() == 2 && warnings[0].contains("“Mystic”") && warnings[1].contains("“Juggler”"),
        "{warnings:?}"
    );
    assert_eq!((&*library.creature("Tinker").unwrap(), at_level(&tinker, 6)), (&tinker, None));
}

fn any_recipe() -> impl Strategy<Value = Value> {
    use EntryKind::*;
    use prop::sample::{select, subsequence};
    let book = catalog();
    let names = |kind| Vec::from_iter(book.entries(kind).map(|entry| entry.name().to_owned()));
    let items =
        book.weapons().iter().map(|it| it.name.as_str()).chain(book.all_armor().iter().map(|it| it.name.as_str()));
    let gear = (select(Vec::from_iter(items.chain(["usual", "nothing", "Spork"].repeat(8)))), any::<u8>());
    let gear = gear.prop_map(|(item, bonus)| json!({"item": item, "bonus": bonus}));
    let with_its_class = |it: &Perk| (it.class.clone(), it.name.clone());
    let class = (
        select(Vec::from_iter(book.perks(Subclass).map(with_its_class))),
        prop_oneof![1..=8_u8, any::<u8>()],
        any::<bool>(),
    );
    let class = class.prop_map(|((class, subclass), level, other)| {
        json!({"class": class, "level": level, "subclass": (!other).then_some(subclass), "other_subclass": other})
    });
    let perks =
        [Style, Feat, Option, Item].map(names).map(|names| subsequence(names.clone(), 0..names.len().min(3) + 1));
    let (classes, ancestry) = (prop::collection::vec(class, 1..4), select(names(Ancestry)));
    (classes, ancestry, prop::array::uniform4(gear), perks, any::<(u8, i16)>()).prop_map(
        |(classes, ancestry, gear, perks, extra)| {
            json!({
                "classes": classes, "ancestry": ancestry, "styles": perks[0], "feats": perks[1], "options": perks[2], "items": perks[3],
                "armor": gear[0], "weapon": gear[1], "off_hand": gear[2], "spare": gear[3],
                "potions": extra.0, "focus_bonus": extra.0, "extra_hp": extra.1,
            })
        },
    )
}

proptest! {
    #![proptest_config(Config { cases: 120, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_recipe_gives_a_hero_that_can_fight_and_be_stored(
        recipe in any_recipe(),
        edition in prop::sample::select(Edition::ALL),
        scores in prop::array::uniform6(1..=30_u8),
        level in LEVELS,
    ) {
        let hero = edited(&build(serde_json::from_value(recipe).unwrap(), edition).unwrap(), |it| it.scores.0 = scores);
        problems(&hero);
        prop_assert_eq!(check_creature(&hero, bundled_content()), Ok(()));
        prop_assert_eq!(rebuilt(&hero), Some(hero.clone()));
        prop_assert_eq!(store::from_json(&store::to_json(&hero)), Ok(hero.clone()));
        prop_assert_eq!(at_level(&hero, level).unwrap().level, f32::from(level));
    }
}
