//! 5etools bestiaries and homebrew files.

mod changes;
mod copy;
mod shelf;
mod stand_in;
mod statistics;
mod tags;

use serde_json::Value;

use super::fields::{self, first, items, join, labelled, pairs, text, whole, with_note};
use crate::core::model::{Edition, Section};
use crate::library::import::figures::modifier;
use crate::library::import::record::{Found, Heading, Record, Unreadable};
use copy::{BOOKS_OF_2024, Resolved};
pub use shelf::{Further, Index, Kind, Shelf};
use tags::{entries, expand};

const SECTIONS: [(&str, Heading); 7] = [
    ("trait", Heading::Usual(Section::Traits)),
    ("action", Heading::Usual(Section::Actions)),
    ("bonus", Heading::Usual(Section::BonusActions)),
    ("reaction", Heading::Usual(Section::Reactions)),
    ("legendary", Heading::Usual(Section::LegendaryActions)),
    ("mythic", Heading::Mythic),
    // Only a parent from the library has this.
    ("lair", Heading::Usual(Section::LairActions)),
];

pub fn recognises(json: &Value) -> bool {
    json.get("_copy").is_some()
        || json.get("str").is_some() && ["source", "hp", "ac"].iter().any(|&key| json.get(key).is_some())
}

/// The creature, and then its variants.
pub fn read(json: &Value, shelf: &Shelf) -> Vec<Found> {
    let base = match copy::resolve(Kind::Monster, json.clone(), shelf) {
        Ok(base) => base,
        Err(cause) => return vec![Err(Unreadable::new(text(&json["name"]), cause))],
    };
    let versions = if shelf.wants_variants { copy::versions(&base) } else { Vec::new() };
    let versions = versions.into_iter().map(|version| match version {
        Ok(version) => Ok(record(version, shelf)),
        Err((name, cause)) => Err(Unreadable::new(name, cause)),
    });
    [Ok(record(base, shelf))].into_iter().chain(versions).collect()
}

fn record(Resolved { json, unplayed, parent }: Resolved, shelf: &Shelf) -> Record {
    let mut record = Record { unplayed, parent, ..head(&json) };
    for casting in items(&json["spellcasting"]) {
        let heading = SECTIONS.iter().find(|(key, _)| casting["displayAs"] == *key).unwrap_or(&SECTIONS[0]).1;
        record.add(heading, expand(&text(casting)), spellcasting(casting));
    }
    for (key, heading) in SECTIONS {
        for entry in items(&json[key]) {
            record.add(heading, expand(&text(entry)), entries(&entry["entries"]));
        }
    }
    add_lair(&json["legendaryGroup"], shelf, &mut record);
    record.notes.extend(items(&json["variant"]).iter().map(|variant| format!("Variant: {}", entries(variant))));
    record
}

fn add_lair(reference: &Value, shelf: &Shelf, record: &mut Record) {
    if !reference.is_object() {
        return;
    }
    let Some(Ok(lair)) = shelf.record(Kind::Lair, reference).map(|lair| copy::resolve(Kind::Lair, lair, shelf)) else {
        record.notes.push("Its lair actions, if it has any, are in a file that was not imported with it.".to_owned());
        return;
    };
    for option in items(&lair.json["lairActions"]).iter().flat_map(|part| items(&part["items"])) {
        match option {
            Value::Object(_) => record.add(Section::LairActions, text(option), tags::body(option)),
            _ => record.add(Section::LairActions, "", entries(option)),
        }
    }
}

/// A number is the whole bonus. Otherwise it says how many times proficiency is added.
fn initiative(json: &Value) -> Option<i32> {
    let stated = &json["initiative"];
    let trained = || {
        Some(
            whole(&json["dex"]).map_or(0, modifier) + whole(&stated["proficiency"])? * statistics::proficiency_of(json),
        )
    };
    whole(stated).or_else(|| whole(&stated["initiative"])).or_else(trained)
}

fn legendary_uses(json: &Value) -> String {
    let in_lair = whole(&json["legendaryActionsLair"])
        .map(|uses| format!("{} ({uses} in Lair)", whole(&json["legendaryActions"]).unwrap_or(3)));
    join([in_lair.unwrap_or_else(|| text(&json["legendaryActions"])), entries(&json["legendaryHeader"])], " ")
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
        legendary_uses: legendary_uses(json),
        initiative: initiative(json).map(|bonus| bonus.to_string()).unwrap_or_default(),
        rules: (json["edition"] == "one" || BOOKS_OF_2024.contains(&text(&json["source"]).as_str()))
            .then_some(Edition::Of2024),
        book: text(&json["source"]),
        habitats: text(&json["environment"]),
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
    for (key, heading) in [("constant", "Constant"), ("will", "At will")] {
        lines.extend((is_shown(key) && casting[key].is_array()).then(|| list(heading.to_owned(), &casting[key])));
    }
    for (face, spells) in pairs(&casting["recharge"]).filter(|_| is_shown("recharge")) {
        lines.push(list(format!("Recharge {face}"), spells));
    }
    let periods = [
        ("daily", "day"),
        ("rest", "rest"),
        ("restLong", "long rest"),
        ("weekly", "week"),
        ("monthly", "month"),
        ("yearly", "year"),
    ];
    for (key, period) in periods {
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
