//! `_mod`: the changes that a copy makes to its parent's fields.

use regex::{Regex, RegexBuilder};
use serde_json::{Value, json};

use super::statistics::{self, fill_in_variables};
use crate::library::import::figures::dice;
use crate::library::import::formats::fields::{items, pairs, text, whole};
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::record::Unplayed;

/// These bound what a small file can grow into.
const MOST_CHANGES: usize = 64;
const LONGEST_TEXT: usize = 10_000;
const LONGEST_REPLACEMENT: usize = 200;
const LARGEST_PATTERN: usize = 1 << 18;
/// What `*` stands for.
const TEXTS: [&str; 9] =
    ["trait", "action", "bonus", "reaction", "legendary", "mythic", "variant", "spellcasting", "legendaryHeader"];

/// Returns the changes that could not be made.
pub fn make(changes: &Value, record: &mut Value) -> Result<Vec<Unplayed>, String> {
    let mut changes =
        Vec::from_iter(pairs(changes).flat_map(|(field, list)| items(list).iter().map(move |it| (field, it.clone()))));
    if changes.len() > MOST_CHANGES {
        return Err(format!("_mod: there are more than {MOST_CHANGES} changes"));
    }
    // Changes to every field come last, so that they reach what the others add.
    changes.sort_by_key(|(field, _)| ["_", "*"].iter().position(|last| last == field));
    let mut unplayed = Vec::new();
    for (field, mut change) in changes {
        for_each_text(&mut change, &mut |text| fill_in_variables(text, record));
        let is_made = match field.as_str() {
            "_" if change["mode"] != "setProp" => statistics::change(&change, record).is_some(),
            "_" => change_field(&change, record).is_some(),
            "*" => TEXTS.iter().filter_map(|&key| change_field(&change, record.get_mut(key)?)).count() > 0,
            path => at_path(record, path).and_then(|field| change_field(&change, field)).is_some(),
        };
        if !is_made {
            let what = format!(
                "Its change “{}” to “{field}” of the creature that it builds on was not made.",
                text(&change["mode"])
            );
            unplayed.push(Unplayed::new("A change to its parent", what));
        }
    }
    Ok(unplayed)
}

pub fn for_each_text(value: &mut Value, change: &mut impl FnMut(&mut String)) {
    match value {
        Value::String(text) => change(text),
        Value::Array(items) => items.iter_mut().for_each(|item| for_each_text(item, change)),
        Value::Object(fields) => fields.values_mut().for_each(|field| for_each_text(field, change)),
        _ => {}
    }
}

/// The field at a path such as "hp.average", which is made if it is missing.
fn at_path<'v>(value: &'v mut Value, path: &str) -> Option<&'v mut Value> {
    const DEEPEST: usize = 8;
    (path.matches('.').count() < DEEPEST).then_some(())?;
    path.split('.').filter(|key| !key.is_empty()).try_fold(value, |value, key| match value {
        Value::Array(items) => items.get_mut(key.parse::<usize>().ok()?),
        Value::Object(_) | Value::Null => Some(&mut value[key]),
        _ => None,
    })
}

fn change_field(change: &Value, field: &mut Value) -> Option<()> {
    if change == "remove" {
        *field = Value::Null;
        return Some(());
    }
    let (property, scalar) = (text(&change["prop"]), change["scalar"].as_f64());
    match change["mode"].as_str()? {
        "replaceTxt" => {
            let (pattern, with) = replacement(change)?;
            replace_text(field, &pattern, &with, items(&change["props"]).iter().any(|it| it == "name"))
        }
        "replaceName" => {
            let (pattern, with) = replacement(change)?;
            let names = field.as_array_mut().into_iter().flatten().filter_map(|entry| entry.get_mut("name"));
            names.into_iter().try_for_each(|name| replace_text(name, &pattern, &with, false))
        }
        "appendStr" => {
            let joiner = if field.is_null() { "" } else { change["joiner"].as_str().unwrap_or_default() };
            *field = json!(format!("{}{joiner}{}", text(field), change["str"].as_str()?));
            Some(())
        }
        "setProp" => at_path(field, &property)
            .filter(|it| !property.is_empty() || !it.is_object() || change["value"].is_object())
            .map(|it| *it = change["value"].clone()),
        "prefixSuffixStringProp" => {
            let [prefix, suffix] = ["prefix", "suffix"].map(|key| change[key].as_str().unwrap_or_default());
            let field = at_path(field, &property)?;
            *field = json!(format!("{prefix}{}{suffix}", text(field)));
            Some(())
        }
        "scalarAddProp" => change_numbers(field, &property, |number| Some(number + scalar?)),
        "scalarMultProp" => change_numbers(field, &property, |number| Some((number * scalar?).floor())),
        "calculateProp" => {
            let worked_out = dice(change["formula"].as_str()?)?.literal().ok()?.mean();
            at_path(field, &property).map(|field| *field = json!(worked_out))
        }
        "scalarAddHit" => {
            shift_tags(field, pattern!(r"\{@(?<tag>hit) (?<figure>[+-]?\d+)\}"), whole(&change["scalar"])?)
        }
        "scalarAddDc" => {
            shift_tags(field, pattern!(r"\{@(?<tag>dc) (?<figure>\d+)[^{}]*\}"), whole(&change["scalar"])?)
        }
        mode => change_list(mode, change, field),
    }
}

fn change_list(mode: &str, change: &Value, field: &mut Value) -> Option<()> {
    let (mut list, mut new) = (items(field).to_vec(), items(&change["items"]).to_vec());
    let at = |index: &Value| usize::try_from(whole(index)?).ok().filter(|&index| index < list.len());
    let pattern = change["replace"]["regex"].as_str().and_then(|source| compiled(source, &change["replace"]));
    // An entry of the library has lost the limit that followed its name.
    let is_named = |item: &Value, name: &Value| {
        [text(name).as_str(), text(name).split(['(', '{']).next().unwrap_or_default().trim()]
            .contains(&text(item).as_str())
    };
    let is_replaced = |item: &Value| {
        pattern.as_ref().map_or_else(|| is_named(item, &change["replace"]), |it| it.is_match(&text(item)))
    };
    let replaced =
        at(&change["replace"]["index"]).or_else(|| list.iter().position(is_replaced)).map(|index| index..index + 1);
    let end = list.len()..list.len();
    let range = match mode {
        "appendArr" => end,
        "appendIfNotExistsArr" => {
            new.retain(|item| !list.contains(item));
            end
        }
        "prependArr" => 0..0,
        "insertArr" => at(&change["index"]).map_or(end, |index| index..index),
        "replaceArr" => replaced?,
        "replaceOrAppendArr" => replaced.unwrap_or(end),
        "removeArr" => {
            let names = Vec::from_iter(items(&change["names"]).iter().cloned().chain(new.drain(..)).take(MOST_CHANGES));
            list.retain(|item| !names.iter().any(|name| is_named(item, name)));
            0..0
        }
        "renameArr" => {
            for rename in items(&change["renames"]).iter().take(MOST_CHANGES) {
                *list.iter_mut().find(|item| is_named(item, &rename["rename"]))?.get_mut("name")? =
                    rename["with"].clone();
            }
            0..0
        }
        _ => return None,
    };
    list.splice(range, new);
    *field = Value::Array(list);
    Some(())
}

/// A property of `*` means each of them. A bonus stays a signed string.
fn change_numbers(field: &mut Value, property: &str, change: impl Fn(f64) -> Option<f64>) -> Option<()> {
    let numbers = field.as_object_mut().into_iter().flatten().filter(|(key, _)| property == "*" || *key == property);
    numbers.into_iter().try_for_each(|(_, number)| {
        let changed = change(whole(number)?.into())?;
        *number = if number.is_string() { json!(format!("{changed:+}")) } else { json!(changed) };
        Some(())
    })
}

fn shift_tags(field: &mut Value, tag: &Regex, by: i32) -> Option<()> {
    let mut is_made = true;
    for_each_text(field, &mut |text| {
        // A creature of the library has no tags, and its figures would stay as they are.
        is_made &= !text.is_empty() && (text.contains("{@") || !pattern!(r"to hit|DC \d").is_match(text));
        let shifted = |found: &regex::Captures| {
            format!("{{@{} {}}}", found.text("tag"), found.number::<i16>("figure").map_or(0, i32::from) + by)
        };
        *text = tag.replace_all(text, shifted).into_owned();
    });
    is_made.then_some(())
}

fn compiled(source: &str, holder: &Value) -> Option<Regex> {
    RegexBuilder::new(source)
        .case_insensitive(text(&holder["flags"]).contains('i'))
        .size_limit(LARGEST_PATTERN)
        .build()
        .ok()
}

fn replacement(change: &Value) -> Option<(Regex, String)> {
    let with = change["with"].as_str().filter(|with| with.len() <= LONGEST_REPLACEMENT)?;
    // JavaScript's "$1st" is the first group and "st".
    let with = pattern!(r"\$(?<group>\d)").replace_all(with, "$${${group}}").into_owned();
    Some((compiled(change["replace"].as_str()?, change)?, with))
}

/// Names are left alone unless they are asked for, since other changes and Multiattack refer to them.
fn replace_text(value: &mut Value, pattern: &Regex, with: &str, in_names: bool) -> Option<()> {
    match value {
        Value::String(text) if text.len() <= LONGEST_TEXT => {
            let replaced = pattern.replace_all(text, with);
            *text = (replaced.len() <= LONGEST_TEXT).then(|| replaced.into_owned())?;
            Some(())
        }
        Value::Array(items) => items.iter_mut().try_for_each(|item| replace_text(item, pattern, with, in_names)),
        Value::Object(fields) => {
            let is_text =
                |key: &str| key.to_lowercase().contains("entr") || key == "items" || in_names && key == "name";
            let mut texts = fields.iter_mut().filter(|(key, _)| is_text(key));
            texts.try_for_each(|(_, item)| replace_text(item, pattern, with, in_names))
        }
        _ => Some(()),
    }
}
