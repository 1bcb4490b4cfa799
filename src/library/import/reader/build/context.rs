//! What one entry can know of the rest of its stat block.

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use crate::core::model::{Catalog, Creature};
use crate::dice::Formula;
use crate::library::import::pattern::{Groups, pattern};
use crate::library::import::reader::grammar::names::Names;

#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub creature: &'a Creature,
    pub catalog: Catalog<'a>,
    pub names: &'a Names,
}

/// Something of the catalogue's, with a stat block's own figures in place of its variables.
pub fn with_numbers<T: Serialize + DeserializeOwned>(thing: &T, numbers: &[(&str, Formula)]) -> Option<T> {
    fn fill(json: &mut Value, numbers: &[(&str, Formula)]) {
        match json {
            Value::String(text) if numbers.iter().any(|(name, _)| text.contains(name)) => {
                let filled = pattern!(r"[a-z_]{2,}").replace_all(text, |found: &regex::Captures| {
                    let number = numbers.iter().find(|(name, _)| *name == found.whole());
                    number.map_or(found.whole(), |(_, number)| number.text()).to_owned()
                });
                *text = filled.into_owned();
            }
            Value::Array(items) => items.iter_mut().for_each(|item| fill(item, numbers)),
            Value::Object(fields) => fields.values_mut().for_each(|field| fill(field, numbers)),
            _ => {}
        }
    }
    let mut json = serde_json::to_value(thing).ok()?;
    fill(&mut json, numbers);
    serde_json::from_value(json).ok()
}
