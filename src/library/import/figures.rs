//! Turns the head of a [`Record`] into a creature's figures.

use std::collections::BTreeMap;

use super::clean::{in_title_case, prose, shortened};
use super::pattern::{Groups, number_in, pattern};
use super::record::Record;
use crate::core::model::{Condition, Creature, DamageType, Defences, Flaw, Metal, Score, Set, Side, Speeds, Word};
use crate::dice::Formula;

/// A creature without abilities. Its notes say what had to be assumed.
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
    if let Some(stated) = initiative.filter(|&stated| stated != creature.modifier(Score::Dex)) {
        notes.push(format!("Initiative {stated:+}: it is played as its Dexterity modifier."));
    }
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
    creature.defences = defences(record, &mut notes);
    let senses = prose(&record.senses);
    let passive = pattern!(r"(?i)[,; ]*passive perception:? *(\d*)");
    creature.passive_perception = number_in(&senses, passive);
    creature.senses = passive.replace_all(&senses, "").trim_matches([',', ';', ' ']).to_owned();
    creature.languages = prose(&record.languages).trim_matches(['-', '—']).to_owned();
    notes.extend(record.notes.iter().map(|note| prose(note)).filter(|note| !note.is_empty()));
    creature.notes = notes.join("\n");
    Ok(creature)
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

/// The members of a closed list that some text names, in the singular or the plural.
pub fn words_in<T: Word>(text: &str) -> impl Iterator<Item = T> {
    text.split(|c: char| !c.is_alphabetic()).filter_map(|word| {
        let singular = || word.strip_suffix("ies").map(|stem| format!("{stem}y"));
        T::from_name(word).or_else(|| T::from_name(word.strip_suffix('s')?)).or_else(|| T::from_name(&singular()?))
    })
}

/// Takes "2d6 + 3" and "9d8 + -1".
pub fn dice(text: &str) -> Option<Formula> {
    let formula: Formula = text.replace(' ', "").replace("+-", "-").parse().ok()?;
    formula.literal().is_ok().then_some(formula)
}

fn hit_points(text: &str) -> Result<(u32, Option<Formula>), Flaw> {
    let hit_dice =
        pattern!(r"\d+ ?d\d+(?: ?(?:\+ ?-|[+-]) ?\d+(?:d\d+)?)*").find(text).and_then(|it| dice(it.as_str()));
    let stated = pattern!(r"^(-?\d+(?:[,.]\d\d\d)*)(?:$|[^\dd])").captures(text);
    let hit_points = match stated {
        Some(stated) => stated.text(1).replace([',', '.'], "").parse().ok(),
        None => hit_dice.as_ref().and_then(|dice| dice.literal().ok()).map(|dice| dice.mean().max(1.0) as u32),
    };
    Ok((hit_points.ok_or_else(|| no_number("Hit Points", text))?, hit_dice))
}

fn speeds(text: &str) -> Speeds {
    let mut found = pattern!(r"(?:(fly|swim|climb|burrow)[a-z :]*)?(\d+)").captures_iter(text).peekable();
    let mut speeds = if found.peek().is_some() { Speeds { walk: 0, ..Speeds::default() } } else { Speeds::default() };
    for speed in found {
        let feet = match speed.text(1) {
            "fly" => &mut speeds.fly,
            "swim" => &mut speeds.swim,
            "climb" => &mut speeds.climb,
            "burrow" => &mut speeds.burrow,
            _ => &mut speeds.walk,
        };
        if *feet == 0 {
            *feet = speed.number(2).unwrap_or_default();
        }
    }
    speeds
}

/// Takes "1/4", "¼", "0.25" and "0,25".
pub fn challenge(text: &str) -> Option<f32> {
    let text = text.replace('½', "1/2").replace('¼', "1/4").replace('⅛', "1/8");
    let text = pattern!(r"^\s*0,(\d)").replace(&text, "0.$1");
    let found = pattern!(r"^(\d*\.?\d+)(?: ?/ ?([1-9]))?").captures(text.trim())?;
    Some(found.number::<f32>(1)? / found.number(2).unwrap_or(1.0))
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
    let bonus = |found: regex::Captures| Some((named(found.text(1))?, found.text(2).replace(' ', "").parse().ok()?));
    pattern!(r"([A-Za-z]+(?: [A-Za-z]+)*):? ?([+-]? ?\d+)").captures_iter(&text).filter_map(bonus).collect()
}

fn defences(record: &Record, notes: &mut Vec<String>) -> Defences {
    let mut bypassed_by = None;
    let mut split = |label: &str, text: &str, can_be_mundane: bool| {
        let (mut always, mut mundane) = (Set::<DamageType>::EMPTY, Set::EMPTY);
        let text = prose(text).to_lowercase();
        for list in text.split(';').map(str::trim) {
            let types: Set<DamageType> = words_in(list).collect();
            if can_be_mundane && pattern!("non-? ?magic").is_match(list) && !list.contains("stoneskin") {
                // Some formats run the two lists together, and only weapons are ever nonmagical.
                let weapons = Set::of([DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing]);
                mundane |= if types.is_empty() { weapons } else { types & weapons };
                always |= types - weapons;
                bypassed_by = bypassed_by
                    .or(list.contains("silver").then_some(Metal::Silvered))
                    .or(list.contains("adamantine").then_some(Metal::Adamantine));
            } else if pattern!(r"^(?:%TYPE|%CONDITION|exhaust\w+|and|damage|none|[ ,.—-])*$").is_match(list) {
                always |= types;
            } else {
                let is_qualified = pattern!(r"\b(?:from|while|by|in|if|when|except)\b").is_match(list);
                always |= if is_qualified { Set::EMPTY } else { types };
                notes.push(format!("{label} {list}: {} simulated.", if is_qualified { "not" } else { "only partly" }));
            }
        }
        (always, mundane)
    };
    let (resist, resist_nonmagical) = split("Resists", &record.resistances, true);
    let (immune, immune_nonmagical) = split("Immune to", &record.immunities, true);
    let (vulnerable, _) = split("Vulnerable to", &record.vulnerabilities, false);
    let conditions: Set<Condition> = words_in(&prose(&record.immunities)).collect();
    Defences { resist, immune, vulnerable, resist_nonmagical, immune_nonmagical, bypassed_by, conditions }
}
