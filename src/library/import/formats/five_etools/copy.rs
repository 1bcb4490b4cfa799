//! `_copy` and `_versions`: records that are written as changes to another.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::changes;
use super::shelf::{Kind, Shelf};
use super::stand_in::stand_in;
use crate::core::model::Creature;
use crate::library::import::formats::fields::{items, pairs, text};
use crate::library::import::record::Unplayed;

/// These bound what a small file can grow into.
const LONGEST_CHAIN: usize = 8;
const MOST_TEMPLATES: usize = 8;
const MOST_VERSIONS: usize = 32;
/// A copy has these only if it asks for them.
const NOT_INHERITED: [&str; 4] = ["legendaryGroup", "environment", "variant", "_versions"];
/// The books whose monsters are by the rules of 2024.
pub const BOOKS_OF_2024: [&str; 3] = ["XMM", "XPHB", "XDMG"];

/// A record with its parents' fields.
#[derive(Clone, Default)]
pub struct Resolved {
    pub json: Value,
    /// The changes that could not be made.
    pub unplayed: Vec<Unplayed>,
    /// The creature of the library that it builds on, if its parent is in no file.
    pub parent: Option<Arc<Creature>>,
}

pub fn resolve(kind: Kind, json: Value, shelf: &Shelf) -> Result<Resolved, String> {
    resolve_within(LONGEST_CHAIN, kind, json, shelf)
}

fn resolve_within(depth: usize, kind: Kind, mut json: Value, shelf: &Shelf) -> Result<Resolved, String> {
    let Some(copy) = json.as_object_mut().and_then(|fields| fields.remove("_copy")) else {
        return Ok(Resolved { json, ..Resolved::default() });
    };
    let depth = depth.checked_sub(1).ok_or("_copy: it builds on itself, or on too long a chain of others")?;
    let mut resolved = match shelf.record(kind, &copy) {
        Some(parent) => resolve_within(depth, kind, parent, shelf)?,
        None => from_the_library(&copy, shelf).filter(|_| kind == Kind::Monster).ok_or_else(|| {
            let (name, book) = (text(&copy), text(&copy["source"]));
            format!("_copy: it builds on \"{name}\" of {book}, which is neither in these files nor in the library")
        })?,
    };
    let is_kept =
        |key: &str| !NOT_INHERITED.contains(&key) || [key, "*"].iter().any(|&it| copy["_preserve"].get(it).is_some());
    let mut fields = Map::from_iter(
        pairs(&resolved.json).filter(|(key, _)| is_kept(key)).map(|(key, it)| (key.clone(), it.clone())),
    );
    let mut all_changes = vec![copy["_mod"].clone()];
    for reference in items(&copy["_templates"]).iter().chain(items(&copy["_trait"])).take(MOST_TEMPLATES) {
        let template = shelf
            .record(Kind::Template, reference)
            .and_then(|it| resolve_within(depth, Kind::Template, it, shelf).ok());
        let Some(Resolved { json: mut template, .. }) = template else {
            let text = "The file that holds this template was not imported with it.";
            resolved.unplayed.push(Unplayed::new(format!("Template: {}", text_of(reference)), text));
            continue;
        };
        fields.extend(pairs(&template["apply"]["_root"]).map(|(key, it)| (key.clone(), it.clone())));
        all_changes.extend(template.pointer_mut("/apply/_mod").map(Value::take));
    }
    fields.extend(pairs(&json).map(|(key, it)| (key.clone(), it.clone())));
    resolved.json = Value::Object(fields);
    for changes in &all_changes {
        resolved.unplayed.extend(changes::make(changes, &mut resolved.json)?);
    }
    Ok(resolved)
}

fn text_of(reference: &Value) -> String {
    text(&reference["name"])
}

fn from_the_library(reference: &Value, shelf: &Shelf) -> Option<Resolved> {
    let name = text_of(reference);
    let is_of_2024 = BOOKS_OF_2024.contains(&text(&reference["source"]).as_str());
    let parent = shelf.creature(&format!("{name} (2024)")).filter(|_| is_of_2024).or_else(|| shelf.creature(&name))?;
    Some(Resolved { json: stand_in(&parent), unplayed: Vec::new(), parent: Some(parent) })
}

/// The variants that a record lists as creatures of their own.
pub fn versions(base: &Resolved) -> Vec<Result<Resolved, (String, String)>> {
    let listed = items(&base.json["_versions"]).iter().flat_map(|version| {
        let Some(pattern) = version.get("_abstract").or(version.get("_template")) else { return vec![version.clone()] };
        items(&version["_implementations"]).iter().take(MOST_VERSIONS).map(|it| implemented(pattern, it)).collect()
    });
    let version = |version: Value| {
        let mut resolved = base.clone();
        let own = pairs(&version).filter(|(key, _)| !key.starts_with('_'));
        own.for_each(|(key, it)| resolved.json[key] = it.clone());
        (resolved.json["_versions"], resolved.json["variant"]) = (Value::Null, Value::Null);
        let unplayed =
            changes::make(&version["_mod"], &mut resolved.json).map_err(|cause| (text_of(&version), cause))?;
        resolved.unplayed.extend(unplayed);
        Ok(resolved)
    };
    listed.filter(|it| it["name"].is_string()).take(MOST_VERSIONS).map(version).collect()
}

/// A pattern with each `{{variable}}` filled in.
fn implemented(pattern: &Value, implementation: &Value) -> Value {
    const LONGEST_VALUE: usize = 200;
    let mut version = if pattern.is_object() { pattern.clone() } else { json!({}) };
    for (name, value) in pairs(&implementation["_variables"]).take(MOST_VERSIONS) {
        let (name, value) = (format!("{{{{{name}}}}}"), text(value));
        let is_plain = value.len() <= LONGEST_VALUE && !value.contains("{{");
        changes::for_each_text(&mut version, &mut |text| {
            *text = if is_plain { text.replace(&name, &value) } else { text.clone() }
        });
    }
    pairs(implementation).filter(|(key, _)| *key != "_variables").for_each(|(key, it)| version[key] = it.clone());
    version
}
