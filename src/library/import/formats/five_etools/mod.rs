//! 5etools bestiaries and homebrew files.

mod copy;
mod tags;

use std::collections::HashMap;
use std::sync::OnceLock;

use serde_json::Value;
use serde_json::value::RawValue;

use super::collection;
use super::fields::{self, first, items, join, labelled, pairs, text, with_note};
use crate::core::model::Section;
use crate::library::import::record::{Found, Heading, Record, Unreadable};
use tags::{entries, expand};

const SECTIONS: [(&str, Heading); 6] = [
    ("trait", Heading::Usual(Section::Traits)),
    ("action", Heading::Usual(Section::Actions)),
    ("bonus", Heading::Usual(Section::BonusActions)),
    ("reaction", Heading::Usual(Section::Reactions)),
    ("legendary", Heading::Usual(Section::LegendaryActions)),
    ("mythic", Heading::Mythic),
];

pub fn recognises(json: &Value) -> bool {
    json.get("_copy").is_some()
        || json.get("str").is_some() && ["source", "hp", "ac"].iter().any(|&key| json.get(key).is_some())
}

/// What the records of one file can refer to, by name and source.
#[derive(Default)]
pub struct Bestiary<'a> {
    monsters: Index<'a>,
    lairs: Index<'a>,
}

#[derive(Default)]
struct Index<'a> {
    records: &'a [&'a RawValue],
    /// Most files refer to nothing, and never fill it.
    by_key: OnceLock<HashMap<(String, String), &'a RawValue>>,
}

impl Index<'_> {
    fn get(&self, reference: &Value) -> Option<Value> {
        let keyed = |&json| Some((key(&collection::record(json).ok()?), json));
        let by_key = self.by_key.get_or_init(|| self.records.iter().filter_map(keyed).collect());
        collection::record(by_key.get(&key(reference))?).ok()
    }
}

fn key(reference: &Value) -> (String, String) {
    (text(&reference["name"]).to_lowercase(), text(&reference["source"]).to_lowercase())
}

impl<'a> Bestiary<'a> {
    pub fn new(monsters: Option<&'a [&'a RawValue]>, lairs: Option<&'a [&'a RawValue]>) -> Self {
        let index = |records: Option<_>| Index { records: records.unwrap_or_default(), by_key: OnceLock::new() };
        Self { monsters: index(monsters), lairs: index(lairs) }
    }

    pub fn read(&self, json: &Value) -> Found {
        let mut notes = Vec::new();
        let json =
            copy::resolve(json, self, &mut notes).map_err(|cause| Unreadable::new(text(&json["name"]), cause))?;
        let mut record = Record { notes, ..head(&json) };
        for casting in items(&json["spellcasting"]) {
            let heading = SECTIONS.iter().find(|(key, _)| casting["displayAs"] == *key).unwrap_or(&SECTIONS[0]).1;
            record.add(heading, expand(&text(casting)), spellcasting(casting));
        }
        for (key, heading) in SECTIONS {
            for entry in items(&json[key]) {
                record.add(heading, expand(&text(entry)), entries(&entry["entries"]));
            }
        }
        self.add_lair(&json["legendaryGroup"], &mut record);
        let variants = join([text(&json["_versions"]), text(&json["variant"])], ", ");
        record.notes.extend((!variants.is_empty()).then(|| format!("Variants that were not imported: {variants}.")));
        Ok(record)
    }

    fn add_lair(&self, reference: &Value, record: &mut Record) {
        let Some(lair) = self.lairs.get(reference) else {
            let note = "Its lair actions, if it has any, are kept in another file.";
            record.notes.extend(reference.is_object().then(|| note.to_owned()));
            return;
        };
        for option in items(&lair["lairActions"]).iter().flat_map(|part| items(&part["items"])) {
            match option {
                Value::Object(_) => record.add(Section::LairActions, text(option), tags::body(option)),
                _ => record.add(Section::LairActions, "", entries(option)),
            }
        }
    }
}

fn head(json: &Value) -> Record {
    let figure = |value: &Value, keys: &[&str]| if value.is_object() { first(value, keys) } else { text(value) };
    let armor = |entry: &Value| join([figure(entry, &["ac", "special"]), text(&entry["condition"])], " ");
    let speeds = pairs(&json["speed"]).map(|(how, feet)| format!("{how} {}", figure(feet, &["number"])));
    let kind = json["type"].get("type").unwrap_or(&json["type"]);
    let size = items(&json["size"]).last().map(text).unwrap_or_default();
    Record {
        name: text(&json["name"]),
        build: format!("{} {}, {}", fields::size(&size), figure(kind, &["choose"]), alignment(&json["alignment"])),
        armor_class: expand(&join(items(&json["ac"]).iter().map(armor), ", ")),
        hit_points: with_note(figure(&json["hp"], &["average", "special"]), &text(&json["hp"]["formula"])),
        speed: join(speeds.chain([text(&json["speed"])]), ", "),
        scores: fields::scores(|short, _| text(&json[short])),
        saves: labelled(&json["save"]),
        skills: labelled(&json["skill"]),
        vulnerabilities: defences(json, "vulnerable"),
        resistances: defences(json, "resist"),
        immunities: join([defences(json, "immune"), defences(json, "conditionImmune")], "; "),
        senses: expand(&format!("{}, passive Perception {}", text(&json["senses"]), text(&json["passive"]))),
        languages: expand(&text(&json["languages"])),
        challenge: figure(&json["cr"], &["cr"]),
        legendary_uses: join([text(&json["legendaryActions"]), entries(&json["legendaryHeader"])], " "),
        ..Record::default()
    }
}

/// More than two codes stand for a range, such as "any evil".
fn alignment(codes: &Value) -> String {
    let words = ["Lawful", "Neutral", "Chaotic", "Good", "Evil"];
    let word = |code: &Value| words.into_iter().find(|word| *code == word[..1]).map(str::to_owned);
    join(items(codes).iter().filter(|_| items(codes).len() <= 2).filter_map(word), " ")
}

/// A list may hold lists of its own, each with a note such as "from nonmagical attacks".
fn defences(holder: &Value, key: &str) -> String {
    let defence = |item: &Value| match item {
        Value::Object(_) => {
            let types = defences(item, key).replace(';', ",");
            join([text(&item["special"]), text(&item["preNote"]), types, text(&item["note"])], " ")
        }
        _ => text(item),
    };
    expand(&join(items(&holder[key]).iter().map(defence), "; "))
}

fn spellcasting(casting: &Value) -> String {
    let is_shown = |key: &str| items(&casting["hidden"]).iter().all(|hidden| hidden != key);
    let list = |heading: String, spells: &Value| {
        let spells = items(spells).iter().map(|spell| text(spell.get("entry").unwrap_or(spell)));
        format!("{heading}: {}", expand(&join(spells, ", ")))
    };
    let mut lines = vec![entries(&casting["headerEntries"])];
    if is_shown("will") && casting["will"].is_array() {
        lines.push(list("At will".to_owned(), &casting["will"]));
    }
    for (key, period) in [("daily", "day"), ("rest", "rest"), ("restLong", "long rest")] {
        for (uses, spells) in pairs(&casting[key]).filter(|_| is_shown(key)) {
            let each = if uses.ends_with('e') { " each" } else { "" };
            lines.push(list(format!("{}/{period}{each}", uses.trim_end_matches('e')), spells));
        }
    }
    for (level, known) in pairs(&casting["spells"]) {
        let heading = match (level.parse().unwrap_or(0_u8), fields::whole(&known["slots"])) {
            (0, _) => "Cantrips (at will)".to_owned(),
            (level, Some(slots)) => format!("Level {level} ({slots} slots)"),
            (level, None) => format!("Level {level}"),
        };
        lines.push(list(heading, &known["spells"]));
    }
    lines.push(entries(&casting["footerEntries"]));
    join(lines, "\n")
}
