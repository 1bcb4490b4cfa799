//! What must hold of the whole grammar, whichever rules it has.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::Value;

use super::value;
use crate::core::model::{Ability, Cost, Creature, Effect, Fidelity, Section, Word};
use crate::library::bundled_monsters;
use crate::library::import::pattern::{compile, pattern};
use crate::library::import::reader::read;
use crate::library::import::reader::words::{Phrase, split};
use crate::library::import::record::Record;

fn sources(folder: &Path) -> Vec<String> {
    let paths = std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.flat_map(|it| if it.is_dir() { sources(&it) } else { vec![std::fs::read_to_string(it).unwrap()] }).collect()
}

/// The text of the string literals in this code, end to end.
fn spelled(code: &str) -> String {
    let literal = |found: regex::Captures| match found.name("hashed").or(found.name("raw")) {
        Some(raw) => raw.as_str().to_owned(),
        None => pattern!(r"\\\n *").replace_all(&found["plain"], "").replace("\\\"", "\"").replace("\\\\", "\\"),
    };
    let literals = pattern!(r##"(?s)r#"(?<hashed>.*?)"#|r"(?<raw>[^"]*)"|"(?<plain>(?:[^"\\]|\\.)*)""##);
    literals.captures_iter(code).map(literal).collect()
}

/// A word that the text is never split into would never match.
fn check_phrase(source: &str) {
    Phrase::new(source);
    for word in pattern!(r"\{\w+:|\b[a-z]{3,}\b").find_iter(source).filter(|it| !it.as_str().starts_with('{')) {
        assert_eq!(split(word.as_str()).len(), 1, "{}", word.as_str());
    }
}

#[test]
fn every_phrase_and_pattern_compiles() {
    let call = pattern!(
        r##"(?s)\b(?<kind>phrase!|rule|pattern!)\((?<code>(?:[ \n,]*(?:r#".*?"#|r"[^"]*"|"(?:[^"\\]|\\.)*"))+)"##
    );
    let mut count = 0;
    for source in sources(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src/library/import")) {
        for found in call.captures_iter(
            source.split("#[test]").next().unwrap_or_default().split("fn spelled").next().unwrap_or_default(),
        ) {
            match &found["kind"] {
                "pattern!" => drop(compile(&spelled(&found["code"]))),
                _ => check_phrase(&spelled(&found["code"])),
            }
            count += 1;
        }
    }
    assert!(count > 500, "only {count} were found");
}

fn record(name: &str) -> Record {
    Record { name: name.to_owned(), armor_class: "12".to_owned(), hit_points: "777".to_owned(), ..Record::default() }
}

/// Each bonus to hit, save and roll of damage.
fn figures(effects: &[Effect]) -> Vec<String> {
    let of = |effect: &Effect| match effect {
        Effect::Attack(attack) => [vec![format!("to hit {}", attack.bonus.text())], figures(&attack.hit)].concat(),
        Effect::Save(save) => {
            [vec![format!("{} {} {}", save.of.name(), save.dc.text(), save.half)], figures(&save.fail)].concat()
        }
        Effect::Damage(damage) => vec![format!("{} {:?}", damage.amount.text().replace(' ', ""), damage.kind)],
        Effect::If { then, otherwise, .. } => [figures(then), figures(otherwise)].concat(),
        _ => Vec::new(),
    };
    let mut all = Vec::from_iter(effects.iter().flat_map(of));
    all.sort();
    all.dedup();
    all
}

/// The hit points are nobody's, so that no bundled mechanics are borrowed.
fn reread(monster: &Creature) -> Creature {
    let mut record = record(&monster.name);
    for ability in monster.abilities.iter().filter(|it| !it.text.is_empty()) {
        record.add(ability.section(), &ability.name, &ability.text);
    }
    read(&record).unwrap()
}

#[test]
fn a_bundled_abilitys_text_reads_as_its_mechanics_or_says_that_it_does_not() {
    let (mut compared, mut differing) = (0, Vec::new());
    for monster in bundled_monsters() {
        for read in reread(monster).abilities.iter().filter(|it| it.fidelity == Fidelity::Exact) {
            let is_same = |known: &&Ability| known.name == read.name && known.text == read.text;
            let Some(known) = monster.abilities.iter().find(is_same).filter(|it| it.fidelity == Fidelity::Exact) else {
                continue;
            };
            let all =
                |it: &Ability| figures(&Vec::from_iter(it.parts.iter().chain([it]).flat_map(|it| it.effects.clone())));
            compared += 1;
            if all(read) != all(known) {
                differing.push(format!("{}, {}: {:?}, not {:?}", monster.name, read.name, all(read), all(known)));
            }
        }
    }
    assert!(differing.is_empty() && compared > 30, "of {compared}:\n{}", differing.join("\n"));
}

/// `{a}` is a count of dice, `{b}` a DC, `{me}` the creature and `{-}` a dash.
const WORDINGS: [&str; 5] = [
    "Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: 9 ({a}d6 {-} 1) piercing damage, and the target must \
     succeed on a DC {b} Strength saving throw or be knocked prone.",
    "{me} exhales silt in a 30{-}foot cone. Each creature in that area must make a DC {b} Dexterity saving throw, taking \
     9 ({a}d6) acid damage on a failed save, or half as much damage on a successful one.",
    "Constitution Saving Throw: DC {b}, each creature in a 15{-}foot Cone. Failure: 9 ({a}d6) Cold damage. Success: Half damage.",
    "Melee Attack Roll: +4, reach 5 ft. Hit: 9 ({a}d6 + 2) Slashing damage. If the target is a Medium or smaller \
     creature, it has the Grappled condition (escape DC {b}).",
    "One creature that {me} can see within 60 feet of it must succeed on a DC {b} Wisdom saving throw or take 9 ({a}d6) \
     psychic damage and be frightened until the end of its next turn.",
];

fn worded(wording: &str, [dice, dc]: [u8; 2], me: &str, dash: &str) -> String {
    let numbers = wording.replace("{a}", &dice.to_string()).replace("{b}", &dc.to_string());
    numbers.replace("{me}", me).replace("{-}", dash)
}

/// `None` if it is refused.
fn mechanics(name: &str, text: &str) -> Option<Value> {
    let mut record = record(name);
    record.add(Section::Actions, "Lash", text);
    let ability = read(&record).unwrap().abilities.remove(0);
    assert_eq!(ability.cost, [Cost::Action]);
    ability.is_played().then(|| value((ability.effects, ability.target, ability.fidelity)))
}

proptest! {
    #![proptest_config(Config { cases: 200, rng_seed: RngSeed::Fixed(6), failure_persistence: None, ..Config::default() })]

    #[test]
    fn another_number_changes_only_that_number(wording in prop::sample::select(&WORDINGS[..]), dice in 1..30_u8, dc in 5..30_u8) {
        let read = |numbers| mechanics("Newt", &worded(wording, numbers, "The newt", "-")).unwrap().to_string();
        let expected = read([77, 88]).replace("88", &dc.to_string()).replace("77", &dice.to_string());
        prop_assert_eq!(read([dice, dc]), expected);
    }

    #[test]
    fn another_name_or_dash_changes_nothing(
        wording in prop::sample::select(&WORDINGS[..]),
        name in "[KVZ][aou][rl][gk][aou]th",
        title in prop::sample::select(&["", " the Unready", ", Queen of Reeds"][..]),
        dash in prop::sample::select(&["-", "–", "−", "‑"][..]),
    ) {
        let usual = mechanics("Newt", &worded(wording, [2, 12], "The newt", "-"));
        prop_assert_eq!(mechanics(&format!("{name}{title}"), &worded(wording, [2, 12], &name, dash)), usual);
    }

    #[test]
    fn a_line_break_changes_nothing_or_is_owned_up_to(wording in prop::sample::select(&WORDINGS[..]), at: prop::sample::Index) {
        let mut text = worded(wording, [2, 12], "The newt", "-");
        let (usual, spaces) = (mechanics("Newt", &text), Vec::from_iter(text.match_indices(' ').map(|it| it.0)));
        let at = *at.get(&spaces);
        text.replace_range(at..=at, "\n");
        let broken = mechanics("Newt", &text);
        prop_assert!(broken == usual || broken.as_ref().is_none_or(|it| it[2] == "approximate"), "{text}: {broken:?}");
    }
}
