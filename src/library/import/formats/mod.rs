//! One module for each format. Each only fills a [`Record`]; none reads sentences.

mod fantasy_statblocks;
mod fields;
mod fight_club;
mod five_e_database;
mod five_etools;
mod foundry;
mod improved_initiative;
mod markdown;
mod open5e;
mod plain;
mod plain_head;
mod tetra_cube;

use serde_json::Value;

use super::pattern::pattern;
use super::record::{Found, Unreadable};

const EXPECTED_TEXT: &str =
    "no stat block was found in it; expected a name, then lines such as \"Armor Class 13\" and \"Hit Points 22\"";
const EXPECTED_JSON: &str = "no stat block was found in it; expected JSON from Augury, DnDSimulator, 5etools, \
     5e-database, Open5e, Foundry, Improved Initiative or Tetra-cube";

/// What is copied from a chat or a forum often comes in a code fence.
pub fn unfenced(text: &str) -> &str {
    let inside = || {
        let (language, inside) = text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?;
        (language.trim() != "statblock" && !inside.contains("```")).then_some(inside)
    };
    inside().unwrap_or(text)
}

/// Homebrewery's `{{monster` and a Markdown link begin with a bracket too.
///
/// JSON under a comment counts, so that the comment gets the blame.
pub fn is_json(text: &str) -> bool {
    let mut start = text.trim_ascii_start();
    while let Some(rest) = after_comment(start) {
        start = rest.trim_ascii_start();
    }
    if let Some(object) = start.strip_prefix('{') {
        !object.trim_ascii_start().starts_with('{')
    } else if let Some(list) = start.strip_prefix('[').map(str::trim_ascii_start) {
        list.starts_with("null") || list.chars().next().is_none_or(|it| it.is_ascii_digit() || "[]{\"-".contains(it))
    } else {
        start.is_empty()
    }
}

fn after_comment(text: &str) -> Option<&str> {
    let after = |opener, closer| Some(text.strip_prefix(opener)?.split_once(closer)?.1);
    after("//", "\n").or_else(|| after("/*", "*/"))
}

/// The records in anything but JSON. There is at least one.
pub fn in_text(text: &str) -> Result<Vec<Found>, String> {
    let found = if pattern!(r"^\s*(?:<\?xml|<!DOCTYPE compendium|(?s:<!--.*?-->\s*)*<(?:compendium|monster)\b)")
        .is_match(text)
    {
        fight_club::read(text)?
    } else if fantasy_statblocks::recognises(text) {
        fantasy_statblocks::read(&text.replace('\u{a0}', " "))
    } else if markdown::recognises(text) {
        plain::read(&markdown::lines(text))
    } else {
        plain::read(&plain::lines(text))
    };
    if found.is_empty() { Err(EXPECTED_TEXT.to_owned()) } else { Ok(found) }
}

/// The records in one creature's JSON, an array or a wrapper. There is at least one.
pub fn in_json(json: &Value) -> Result<Vec<Found>, String> {
    let backup = improved_initiative::in_backup(json);
    if !backup.is_empty() {
        return Ok(backup);
    }
    let bestiary = five_etools::Bestiary::of(json);
    if let Some(found) = record(json, &bestiary) {
        return Ok(vec![found]);
    }
    let lists = std::iter::once(json).chain(fields::pairs(json).map(|(_, value)| value)).filter_map(Value::as_array);
    let mut found = Vec::new();
    for list in lists {
        let records: Vec<_> = list.iter().map(|item| record(item, &bestiary)).collect();
        // In a list of creatures, what is not one is a bad record. Other lists, such as spells, are passed over.
        if records.iter().any(Option::is_some) {
            found.extend(records.into_iter().zip(list).map(|(record, item)| {
                record.unwrap_or_else(|| Err(Unreadable::new(fields::text(&item["name"]), "it is not a stat block")))
            }));
        }
    }
    if found.is_empty() { Err(EXPECTED_JSON.to_owned()) } else { Ok(found) }
}

fn record(json: &Value, bestiary: &five_etools::Bestiary) -> Option<Found> {
    Some(match json {
        _ if foundry::recognises(json) => foundry::read(json),
        _ if five_etools::recognises(json) => bestiary.read(json),
        _ if tetra_cube::recognises(json) => Ok(tetra_cube::read(json)),
        _ if improved_initiative::recognises(json) => Ok(improved_initiative::read(json)),
        _ if open5e::recognises(json) => Ok(open5e::read(json)),
        _ if five_e_database::recognises(json) => Ok(five_e_database::read(json)),
        _ => return None,
    })
}
