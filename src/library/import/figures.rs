//! Turns the head of a [`Record`] into a creature's figures.

use std::collections::BTreeMap;

use super::clean::{in_title_case, prose, shortened};
use super::defences;
use super::pattern::{Groups, number_in, pattern};
use super::record::{Record, Unplayed};
use super::terms::{habitats, words_in};
use super::units::feet_in_metres;
use crate::core::model::{Ability, Creature, Edition, Fidelity, Flaw, Score, Side, Speeds, Word};
use crate::dice::Formula;

/// No record has more that is not played, short of one made to.
const MOST_UNPLAYED: usize = 100;
const LONGEST_BOOK: usize = 80;

/// A creature whose only abilities are the figures that are not played. Its notes say what had to be assumed.
pub fn read(record: &Record) -> Result<Creature, Flaw> {
    let side = if record.is_hero { Side::Heroes } else { Side::Monsters };
    let mut creature = Creature::blank(name(&prose(&record.name)), side);
    let mut notes = Vec::new();
    let build = prose(&record.build);
    creature.size = words_in(&build).next().unwrap_or_default();
    creature.kind = words_in(&build).next().or(creature.kind);
    let alignment = pattern!(r"(?i)\b(?:lawful|neutral|chaotic)(?: (?:good|neutral|evil))?\b").find(&build);
    notes.extend(alignment.map(|alignment| format!("Alignment: {}.", alignment.as_str().to_lowercase())));
    let armor_class = prose(&record.armor_class);
    creature.ac =
        number_in(&armor_class, pattern!(r"^[^\d-]*(-?\d+)")).ok_or_else(|| no_number("Armor Class", &armor_class))?;
    if pattern!(r"\d[^\d]+\d").is_match(&armor_class) {
        notes.push(format!("Armor Class {armor_class}: the first figure is played."));
    }
    (creature.hp, creature.hit_dice) = hit_points(&prose(&record.hit_points))?;
    creature.speed = speeds(&prose(&record.speed).to_lowercase());
    for ((score, text), value) in Score::ALL.iter().zip(&record.scores).zip(&mut creature.scores.0) {
        match text.trim() {
            "" => notes.push(format!("No {score} was given, so it is 10.")),
            text => *value = number_in(text, pattern!(r"^(\d+)")).ok_or_else(|| no_number(score.name(), text))?,
        }
    }
    let initiative = number_in::<i32>(&record.initiative, pattern!(r"^([+-]?\d+)"));
    creature.initiative = initiative.filter(|&stated| stated != creature.modifier(Score::Dex));
    creature.level = challenge(&prose(&record.challenge)).unwrap_or_else(|| {
        notes.push("No challenge rating was given, so it is 0.".to_owned());
        0.0
    });
    creature.proficiency =
        number_in(&record.proficiency, pattern!(r"(\d+)")).unwrap_or_else(|| proficiency(creature.level));
    creature.saves = bonuses(&record.saves, |name| Score::from_any_name(name.rsplit(' ').next()?));
    let plain_saves: Vec<_> = Score::ALL.iter().map(|&score| creature.modifier(score)).collect();
    creature.saves.retain(|score, bonus| *bonus != plain_saves[score.index()]);
    creature.skills = bonuses(&record.skills, Word::from_name);
    let mut unplayed = record.unplayed.clone();
    creature.defences = defences::read(record, &mut unplayed);
    creature.abilities = unplayed.into_iter().take(MOST_UNPLAYED).map(as_ability).collect();
    (creature.rules, creature.habitats) = (edition(record), habitats(&record.habitats));
    // Having a book is what tells an import from the user's own work.
    let book = if record.book.trim().is_empty() { "Unknown book" } else { &record.book };
    creature.book = shortened(&prose(book).replace('\n', " "), LONGEST_BOOK);
    let senses = prose(&record.senses);
    let passive = pattern!(r"(?i)[,; ]*passive perception:? *(\d*)");
    creature.passive_perception = number_in(&senses, passive);
    creature.senses = passive.replace_all(&senses, "").trim_matches([',', ';', ' ']).to_owned();
    creature.languages = prose(&record.languages).trim_matches(['-', '—']).to_owned();
    notes.extend(record.notes.iter().map(|note| prose(note)).filter(|note| !note.is_empty()));
    creature.notes = notes.join("\n");
    Ok(creature)
}

fn as_ability(Unplayed { name, text }: Unplayed) -> Ability {
    let note = "Run it by hand.".to_owned();
    Ability { text, note, fidelity: Fidelity::NotSimulated, ..Ability::named(shortened(&prose(&name), LONGEST_BOOK)) }
}

fn edition(record: &Record) -> Edition {
    let wording = pattern!(r"Attack Roll[*_]*:|Saving Throw[*_]*:[*_]* DC");
    let is_of_2024 = || record.entries.iter().any(|entry| wording.is_match(&entry.text));
    record.rules.unwrap_or_else(|| if is_of_2024() { Edition::Of2024 } else { Edition::Of2014 })
}

fn no_number(field: &str, text: &str) -> Flaw {
    match text {
        "" => Flaw::new(field, "it is missing"),
        _ => Flaw::new(field, format!("\"{}\" is not a number that fits", shortened(text, 40))),
    }
}

/// Books print names in capitals.
fn name(text: &str) -> String {
    if text.chars().any(char::is_lowercase) { text.replace('\n', " ") } else { in_title_case(text) }
}

/// Takes "2d6 + 3" and "9d8 + -1".
pub fn dice(text: &str) -> Option<Formula> {
    let formula: Formula = text.replace(' ', "").replace("+-", "-").parse().ok()?;
    formula.literal().is_ok().then_some(formula)
}

fn hit_points(text: &str) -> Result<(u32, Option<Formula>), Flaw> {
    // Dice that are divided, as in "floor((12d10 + 24) ÷ 2)", are not its hit dice.
    let text = if text.contains('÷') { text.split('(').next().unwrap_or_default() } else { text };
    let hit_dice =
        pattern!(r"\d+ ?d\d+(?: ?(?:\+ ?-|[+-]) ?\d+(?:d\d+)?)*").find(text).and_then(|it| dice(it.as_str()));
    let stated = pattern!(r"^(?<total>-?\d+(?:[,.]\d\d\d)*)(?:$|[^\dd])").captures(text);
    let hit_points = match stated {
        Some(stated) => stated.text("total").replace([',', '.'], "").parse().ok(),
        None => hit_dice.as_ref().and_then(|dice| dice.literal().ok()).map(|dice| dice.mean().max(1.0) as u32),
    };
    Ok((hit_points.ok_or_else(|| no_number("Hit Points", text))?, hit_dice))
}

fn speeds(text: &str) -> Speeds {
    let speed = pattern!(
        r"(?:(?<how>fly|swim|climb|burrow)[a-z :]*)?(?<far>\d+(?:[.,]\d\b)?)(?<metres> ?m(?:et(?:er|re)s?)?\b)?"
    );
    let mut found = speed.captures_iter(text).peekable();
    let mut speeds = if found.peek().is_some() { Speeds { walk: 0, ..Speeds::default() } } else { Speeds::default() };
    for speed in found {
        let feet = match speed.text("how") {
            "fly" => &mut speeds.fly,
            "swim" => &mut speeds.swim,
            "climb" => &mut speeds.climb,
            "burrow" => &mut speeds.burrow,
            _ => &mut speeds.walk,
        };
        if *feet == 0 {
            let far: f32 = speed.text("far").replace(',', ".").parse().unwrap_or_default();
            *feet = if speed.has("metres") { feet_in_metres(far) } else { far as u16 };
        }
    }
    speeds
}

/// Takes "1/4", "¼", "0.25" and "0,25".
pub fn challenge(text: &str) -> Option<f32> {
    let text = text.replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8");
    let text = pattern!(r"^\s*0,(\d)").replace(&text, "0.$1");
    let found = pattern!(r"^(?<whole>\d*\.?\d+)(?: ?/ ?(?<parts>[1-9]))?").captures(text.trim())?;
    Some(found.number::<f32>("whole")? / found.number("parts").unwrap_or(1.0))
}

/// SRD 5.1, Proficiency Bonus by Challenge Rating.
pub fn proficiency(challenge: f32) -> i32 {
    2 + (challenge.clamp(1.0, 100.0) as i32 - 1) / 4
}

pub fn modifier(score: i32) -> i32 {
    score.div_euclid(2) - 5
}

fn bonuses<T: Ord>(text: &str, named: impl Fn(&str) -> Option<T>) -> BTreeMap<T, i32> {
    let text = prose(&text.replace('_', " "));
    let bonus =
        |found: regex::Captures| Some((named(found.text("name"))?, found.text("bonus").replace(' ', "").parse().ok()?));
    pattern!(r"(?<name>[A-Za-z]+(?: [A-Za-z]+)*):? ?(?<bonus>[+-]? ?\d+)")
        .captures_iter(&text)
        .filter_map(bonus)
        .collect()
}
