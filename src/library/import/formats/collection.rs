//! JSON that holds many records: a list, an object with lists in it, or Improved Initiative's backup.
//!
//! Records stay text until their turn comes, since a whole file that is parsed takes many times its size.

use std::fmt;

use rayon::prelude::*;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::Value;
use serde_json::value::RawValue;

use super::five_etools::Bestiary;
use super::{fields, improved_initiative};
use crate::library::import::limits;
use crate::library::import::record::{Found, Unreadable};
use crate::store;

const EXPECTED: &str = "no stat block was found in it; expected JSON from Augury, DnDSimulator, 5etools, \
     5e-database, Open5e, Foundry, Improved Initiative or Tetra-cube";

/// The items of a list, or the fields of an object.
#[derive(Default)]
pub struct Collection<'a> {
    items: Vec<&'a RawValue>,
    fields: Vec<(String, &'a RawValue)>,
}

impl<'a> Collection<'a> {
    pub fn parse(text: &'a str) -> Result<Self, String> {
        serde_json::from_str(text).map_err(|error| match error.classify() {
            serde_json::error::Category::Data => limits::TOO_MANY_RECORDS.to_owned(),
            serde_json::error::Category::Eof => format!("it is cut short at line {}", error.line()),
            _ => format!("it is not valid JSON: {error}"),
        })
    }

    pub fn has(&self, key: &str) -> bool {
        self.fields.iter().any(|(own, _)| own == key)
    }

    /// Hands each record to `finish` as soon as it is filled, on any thread. There is at least one.
    pub fn read<T: Send>(self, finish: impl Fn(Found) -> T + Sync) -> Result<Vec<T>, String> {
        let stored = self.fields.par_iter().filter(|(key, _)| improved_initiative::holds_creature(key));
        let mut found: Vec<_> = stored.map(|(key, json)| finish(improved_initiative::in_backup(key, json))).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let lists = self.lists()?;
        let named = |name| lists.iter().find(|(key, _)| key == name).map(|(_, list)| list.as_slice());
        let bestiary = Bestiary::new(named("monster").or(named("")), named("legendaryGroup"));
        let mut cause = None;
        for (_, list) in &lists {
            // In a list of creatures, what is not one is a bad record. Other lists, such as spells, are passed over.
            if list.iter().any(|item| record(item).is_ok_and(|json| super::record(&json, &bestiary).is_some())) {
                found.par_extend(list.par_iter().map(|item| finish(read_item(item, &bestiary))));
            } else {
                cause = cause.or_else(|| record(list.first()?).err());
            }
        }
        if found.is_empty() { Err(cause.unwrap_or_else(|| EXPECTED.to_owned())) } else { Ok(found) }
    }

    /// Each list with its key. That of a file that is itself a list is empty.
    fn lists(self) -> Result<Vec<(String, Vec<&'a RawValue>)>, String> {
        let (mut count, mut lists) = (self.items.len(), vec![(String::new(), self.items)]);
        for (key, json) in self.fields.into_iter().filter(|(_, json)| json.get().starts_with('[')) {
            let items = Self::parse(json.get())?.items;
            count += items.len();
            limits::check_records(count)?;
            lists.push((key, items));
        }
        Ok(lists)
    }
}

fn read_item(item: &RawValue, bestiary: &Bestiary) -> Found {
    let json = record(item).map_err(|cause| Unreadable::new("", cause))?;
    let no_stat_block = || Err(Unreadable::new(fields::text(&json["name"]), "it is not a stat block"));
    super::record(&json, bestiary).unwrap_or_else(no_stat_block)
}

pub fn record(json: &RawValue) -> Result<Value, String> {
    record_in(json.get())
}

pub fn record_in(text: &str) -> Result<Value, String> {
    if limits::fits_one_record(text) { store::parse_json(text) } else { Err(limits::TOO_MANY_VALUES.to_owned()) }
}

impl<'de> Deserialize<'de> for Collection<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self::default())
    }
}

/// It stops at the first record too many.
impl<'de> Visitor<'de> for Collection<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a list or an object")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<Self, A::Error> {
        while let Some(item) = items.next_element()? {
            self.items.push(item);
            limits::check_records(self.items.len()).map_err(de::Error::custom)?;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut fields: A) -> Result<Self, A::Error> {
        while let Some(field) = fields.next_entry()? {
            self.fields.push(field);
            limits::check_records(self.fields.len()).map_err(de::Error::custom)?;
        }
        Ok(self)
    }
}
