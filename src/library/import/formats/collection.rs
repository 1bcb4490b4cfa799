//! JSON that holds many records: a list, an object with lists in it, or Improved Initiative's backup.
//!
//! Records stay text until their turn comes, since a whole file that is parsed takes many times its size.

use std::fmt;

use rayon::prelude::*;
use serde::de::{self, Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::fields::{self, record};
use super::five_etools::{Further, Index, Kind, Shelf};
use super::{improved_initiative, json};
use crate::library::import::limits;
use crate::library::import::record::{Found, Unreadable};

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
    pub fn read<T: Send>(self, others: &Shelf, finish: impl Fn(Found) -> T + Sync) -> Result<Vec<T>, String> {
        let stored = self.fields.par_iter().filter(|(key, _)| improved_initiative::holds_creature(key));
        let mut found: Vec<_> = stored.map(|(key, json)| finish(improved_initiative::in_backup(key, json))).collect();
        if !found.is_empty() {
            return Ok(found);
        }
        let lists = self.lists()?;
        let own = || {
            let mut index = Index::default();
            add_to(&mut index, &lists);
            index
        };
        let shelf = Shelf::new(own, Further::Shelf(others));
        let mut cause = None;
        for (key, list) in &lists {
            // In a list of creatures, what is not one is a bad record. Other lists, such as spells, are passed over.
            // So are those of lore and lairs, though their records can be copies too.
            let can_copy = Kind::of_list(key) == Some(Kind::Monster);
            let is_creature =
                |json: &serde_json::Value| json::is_record(json) && (can_copy || json.get("_copy").is_none());
            if list.iter().any(|item| record(item).is_ok_and(|json| is_creature(&json))) {
                found
                    .par_extend(list.par_iter().flat_map_iter(|item| read_item(item, &shelf).into_iter().map(&finish)));
            } else {
                cause = cause.or_else(|| record(list.first()?).err());
            }
        }
        if found.is_empty() { Err(cause.unwrap_or_else(|| EXPECTED.to_owned())) } else { Ok(found) }
    }

    /// Adds the records that another file's can refer to.
    pub fn add_to(self, index: &mut Index) {
        add_to(index, &self.lists().unwrap_or_default());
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

fn read_item(item: &RawValue, shelf: &Shelf) -> Vec<Found> {
    let found = record(item).map_err(|cause| Unreadable::new("", cause)).and_then(|json| {
        let found = Some(json::records(&json, shelf)).filter(|found| !found.is_empty());
        found.ok_or_else(|| Unreadable::new(fields::text(&json["name"]), "it is not a stat block"))
    });
    found.unwrap_or_else(|unreadable| vec![Err(unreadable)])
}

fn add_to(index: &mut Index, lists: &[(String, Vec<&RawValue>)]) {
    for (kind, list) in lists.iter().filter_map(|(key, list)| Some((Kind::of_list(key)?, list))) {
        list.iter().for_each(|json| index.add(kind, json));
    }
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
