//! `_copy` and `_mod`: a record that is written as changes to another.

use std::borrow::Cow;

use regex::RegexBuilder;
use serde_json::{Map, Value};

use super::{Bestiary, SECTIONS};
use crate::library::import::formats::fields::{items, pairs, text, whole};

/// These bound what a small file can grow into.
const LONGEST_CHAIN: usize = 8;
const MOST_CHANGES: usize = 64;
const LONGEST_TEXT: usize = 10_000;
const LONGEST_REPLACEMENT: usize = 200;
const LARGEST_PATTERN: usize = 1 << 18;

/// The record with its parents' fields. Changes that cannot be made are named in `notes`.
pub fn resolve<'a>(json: &'a Value, bestiary: &Bestiary, notes: &mut Vec<String>) -> Result<Cow<'a, Value>, String> {
    if json.get("_copy").is_none() {
        return Ok(Cow::Borrowed(json));
    }
    let mut chain = vec![json.clone()];
    while let Some(copy) = chain.last().and_then(|child| child.get("_copy")) {
        let missing = || {
            format!("_copy: it builds on \"{}\" of {}, which is not in this file", text(copy), text(&copy["source"]))
        };
        chain.push(bestiary.monsters.get(copy).ok_or_else(missing)?);
        if chain.len() > LONGEST_CHAIN {
            return Err("_copy: it builds on itself, or on too long a chain of others".to_owned());
        }
    }
    let mut merged = Map::new();
    for record in chain.iter().rev() {
        merged.extend(pairs(record).map(|(key, value)| (key.clone(), value.clone())));
        let changes: Vec<_> = pairs(&record["_copy"]["_mod"])
            .flat_map(|(field, list)| items(list).iter().map(move |it| (field, it)))
            .collect();
        if changes.len() > MOST_CHANGES {
            return Err(format!("_mod: there are more than {MOST_CHANGES} changes"));
        }
        for (field, change) in changes {
            let every = SECTIONS.iter().map(|(key, _)| *key).chain(["spellcasting"]);
            let fields = if field == "*" { every.collect() } else { vec![field.as_str()] };
            if !fields.into_iter().all(|field| apply(change, merged.entry(field).or_insert(Value::Null)).is_some()) {
                notes.push(format!(
                    "A change to the creature that it builds on was not made: {}.",
                    text(&change["mode"])
                ));
            }
        }
        if ["_templates", "_trait"].iter().any(|&key| record["_copy"].get(key).is_some()) {
            notes.push("Its template is kept in another file, and was not applied.".to_owned());
        }
    }
    Ok(Cow::Owned(Value::Object(merged)))
}

fn apply(change: &Value, field: &mut Value) -> Option<()> {
    if change == "remove" {
        *field = Value::Null;
        return Some(());
    }
    let mode = change["mode"].as_str()?;
    if mode == "replaceTxt" {
        let mut pattern = RegexBuilder::new(change["replace"].as_str()?);
        let pattern = pattern.case_insensitive(text(&change["flags"]).contains('i')).size_limit(LARGEST_PATTERN);
        let with = change["with"].as_str().filter(|with| with.len() <= LONGEST_REPLACEMENT)?;
        return replace_text(field, &pattern.build().ok()?, with);
    }
    let (mut list, new) = (items(field).to_vec(), items(&change["items"]).iter().cloned());
    let replaced = || list.iter().position(|item| text(item) == text(&change["replace"]));
    let at = |index: &Value| usize::try_from(whole(index)?).ok().filter(|&index| index < list.len());
    let range = match mode {
        "appendArr" | "appendIfNotExistsArr" => list.len()..list.len(),
        "prependArr" => 0..0,
        "insertArr" => at(&change["index"]).map_or(list.len()..list.len(), |index| index..index),
        "replaceArr" => at(&change["replace"]["index"]).or_else(replaced).map(|index| index..index + 1)?,
        "replaceOrAppendArr" => replaced().map_or(list.len()..list.len(), |index| index..index + 1),
        "removeArr" => {
            let names: std::collections::HashSet<_> =
                items(&change["names"]).iter().cloned().chain(new).map(|it| text(&it)).collect();
            list.retain(|item| !names.contains(&text(item)));
            *field = Value::Array(list);
            return Some(());
        }
        _ => return None,
    };
    list.splice(range, new);
    *field = Value::Array(list);
    Some(())
}

/// Names are left alone, since other changes and Multiattack refer to them.
fn replace_text(value: &mut Value, pattern: &regex::Regex, with: &str) -> Option<()> {
    match value {
        Value::String(text) if text.len() <= LONGEST_TEXT => {
            let replaced = pattern.replace_all(text, with);
            *text = (replaced.len() <= LONGEST_TEXT).then(|| replaced.into_owned())?;
            Some(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| replace_text(item, pattern, with)),
        Value::Object(fields) => {
            let mut texts = fields.iter_mut().filter(|(key, _)| key.to_lowercase().contains("entr") || *key == "items");
            texts.try_for_each(|(_, item)| replace_text(item, pattern, with))
        }
        _ => Some(()),
    }
}
