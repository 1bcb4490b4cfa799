//! Obsidian's Fantasy Statblocks: YAML in a `statblock` fence or in a note's front matter.

use std::collections::{HashMap, HashSet};

use serde_json::Value;
use serde_saphyr::budget::BudgetBreach;

use super::fields::{self, first, items, join, joined, labelled, pairs, text, with_note};
use crate::core::model::Section;
use crate::library::import::limits;
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::{Found, Heading, Record, Unreadable};

const SECTIONS: [(&str, Heading); 7] = [
    ("traits", Heading::Usual(Section::Traits)),
    ("actions", Heading::Usual(Section::Actions)),
    ("bonus_actions", Heading::Usual(Section::BonusActions)),
    ("reactions", Heading::Usual(Section::Reactions)),
    ("legendary_actions", Heading::Usual(Section::LegendaryActions)),
    ("mythic_actions", Heading::Mythic),
    ("lair_actions", Heading::Usual(Section::LairActions)),
];
const PARENT_KEYS: [&str; 3] = ["extends", "monster", "creature"];

pub fn recognises(text: &str) -> bool {
    pattern!(r#"(?m)^[ >]*(?:```+|~~~+) ?statblock|^ *statblock: *"?true|^ *stats: *(?:\[|\n *- )"#).is_match(text)
}

pub fn read(text: &str) -> Result<Vec<Found>, String> {
    let fences = pattern!(r"(?ms)^(?<quote>[ >]*)(?:```+|~~~+) ?statblock *\n(?<yaml>.*?)(?:^[ >]*(?:```|~~~)|\z)")
        .captures_iter(text);
    let mut sources: Vec<String> = fences
        .take(limits::MOST_RECORDS + 1)
        .map(|found| {
            found
                .text("yaml")
                .lines()
                .flat_map(|line| [line.strip_prefix(found.text("quote")).unwrap_or(line), "\n"])
                .collect()
        })
        .collect();
    match pattern!(r"(?s)\A\s*---\n(?<yaml>.*?)\n---").captures(text) {
        Some(front) if pattern!(r"(?m)^ *(?:hp|ac|stats):").is_match(front.text("yaml")) => {
            sources.push(front.text("yaml").to_owned())
        }
        _ if sources.is_empty() => sources.push(text.to_owned()),
        _ => {}
    }
    limits::check_records(sources.len())?;
    let blocks: Vec<_> = sources.iter().map(|source| parse(source)).collect();
    let whole = blocks.iter().flatten().filter(|block| block.get("hp").is_some());
    // Of namesakes, the first counts.
    let whole: HashMap<_, _> = whole.rev().map(|block| (fields::text(&block["name"]).to_lowercase(), block)).collect();
    let mut names = HashSet::new();
    let found = blocks.iter().map(|block| inherit(block.as_ref().map_err(Clone::clone)?, &whole).map(|it| record(&it)));
    // The same creature may stand in the front matter and in a fence.
    let name = |found: &Found| found.as_ref().map_or_else(|bad| bad.cause.clone(), |it| it.name.clone());
    Ok(found.filter(|found| names.insert(name(found))).collect())
}

fn parse(source: &str) -> Result<Value, Unreadable> {
    let name = || pattern!(r"(?m)^ *name: *(?<name>.*)").captures(source).map_or("", |found| found.text("name"));
    // YAML would take a wiki link for a list in a list, and refuse the words after it.
    let source =
        pattern!(r"(?m)(^[^\[\n]*?(?:: |- ))\[\[(?:[^\[\]|\n]*\|)?([^\[\]\n,]*)\]\]").replace_all(source, "$1$2");
    // Aliases must not make a block much larger than it is written.
    let alias_limits = serde_saphyr::alias_limits! { max_total_replayed_events: source.len() };
    serde_saphyr::from_str_with_options(&source, serde_saphyr::options! { alias_limits: alias_limits })
        .map_err(|error| Unreadable::new(name(), cause(&error)))
}

fn cause(error: &serde_saphyr::Error) -> String {
    match error.without_snippet() {
        serde_saphyr::Error::Budget { breach: BudgetBreach::Depth { depth }, .. } => {
            format!("it is nested deeper than the limit of {}", depth - 1)
        }
        serde_saphyr::Error::Budget { breach: BudgetBreach::Nodes { .. }, .. } => limits::TOO_MANY_VALUES.to_owned(),
        _ => {
            let report = error.to_string();
            format!("it is not valid YAML: {}", report.lines().next().unwrap_or_default().trim_start_matches("error: "))
        }
    }
}

/// A block laid over the one that it extends, which must be in the same note.
fn inherit(block: &Value, whole: &HashMap<String, &Value>) -> Result<Value, Unreadable> {
    let parent_name = first(block, &PARENT_KEYS);
    let parent = || whole.get(&parent_name.to_lowercase());
    let mut merged = match (!parent_name.is_empty()).then(parent) {
        Some(Some(parent)) => parent.as_object().cloned().unwrap_or_default(),
        Some(None) if block.get("hp").is_none() => {
            let cause = format!("it builds on \"{parent_name}\", which is not in this note");
            return Err(Unreadable::new(first(block, &["name", "monster", "creature"]), cause));
        }
        _ => serde_json::Map::new(),
    };
    for (key, value) in pairs(block) {
        let field = key.trim_end_matches(['+', '-']);
        let mut list = merged.get(field).map(items).unwrap_or_default().to_vec();
        let value = match key.chars().last() {
            Some('+') => Value::Array([&list, items(value)].concat()),
            Some('-') => {
                let removed: HashSet<_> = items(value).iter().map(text).collect();
                list.retain(|item| !removed.contains(&text(item)));
                Value::Array(list)
            }
            _ => value.clone(),
        };
        merged.insert(field.to_owned(), value);
    }
    Ok(Value::Object(merged))
}

/// A bonus is `dexterity: 5`, or has a `name` and a `desc`.
fn bonuses(list: &Value) -> String {
    let bonus = |item: &Value| match item.get("desc").or(item.get("value")) {
        Some(bonus) => join([text(&item["name"]), text(bonus)], " "),
        None => labelled(item),
    };
    join(items(list).iter().map(bonus), ", ")
}

fn record(block: &Value) -> Record {
    let field = |key: &str| text(&block[key]);
    let mut record = Record {
        name: field("name"),
        build: fields::build(block),
        armor_class: field("ac"),
        hit_points: with_note(field("hp"), &field("hit_dice")),
        speed: labelled(&block["speed"]),
        scores: std::array::from_fn(|index| text(&block["stats"][index])),
        saves: bonuses(&block["saves"]),
        skills: join([bonuses(&block["skillsaves"]), bonuses(&block["skills"])], ", "),
        vulnerabilities: field("damage_vulnerabilities"),
        resistances: field("damage_resistances"),
        immunities: fields::join([field("damage_immunities"), field("condition_immunities")], "; "),
        senses: field("senses"),
        languages: field("languages"),
        challenge: field("cr"),
        legendary_uses: field("legendary_description"),
        initiative: first(block, &["initiative", "modifier"]),
        book: field("source"),
        habitats: first(block, &["environment", "habitat"]),
        ..Record::default()
    };
    for (key, heading) in SECTIONS {
        for entry in items(&block[key]) {
            match entry {
                Value::Array(pair) => record.add(heading, text(&entry[0]), join(pair.iter().skip(1).map(text), "\n")),
                Value::String(words) => record.add(heading, "", words),
                _ => record.add(heading, text(&entry["name"]), joined(&entry["desc"], "\n")),
            }
        }
    }
    let line = |line: &Value| match pairs(line).next() {
        Some((heading, spells)) => format!("{heading}: {}", text(spells)),
        None => text(line),
    };
    let spells = join(items(&block["spells"]).iter().map(line), "\n");
    if !spells.is_empty() && !record.lists_spells() {
        record.add_spell_lists(&spells);
    }
    record
}
