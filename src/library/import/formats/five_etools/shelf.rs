//! What the records of one import can refer to by name and source: parents, templates and lairs.

use std::collections::HashMap;
use std::sync::{Arc, OnceLock};

use serde::Deserialize;
use serde_json::Value;
use serde_json::value::RawValue;

use crate::core::model::Creature;
use crate::library::import::formats::fields::{record, text};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Kind {
    Monster,
    Template,
    Lair,
}

impl Kind {
    pub fn of_list(key: &str) -> Option<Self> {
        match key {
            "monster" | "" => Some(Self::Monster),
            "monsterTemplate" => Some(Self::Template),
            "legendaryGroup" => Some(Self::Lair),
            _ => None,
        }
    }
}

type Key = (Kind, String, String);

/// Records stay text until they are asked for.
#[derive(Default)]
pub struct Index(HashMap<Key, Box<RawValue>>);

impl Index {
    pub fn add(&mut self, kind: Kind, json: &RawValue) {
        #[derive(Deserialize)]
        struct Named {
            name: String,
            #[serde(default)]
            source: String,
        }
        if let Ok(Named { name, source }) = serde_json::from_str(json.get()) {
            self.0
                .entry((kind, name.trim().to_lowercase(), source.trim().to_lowercase()))
                .or_insert_with(|| json.to_owned());
        }
    }
}

/// An index that is filled when it is first needed. Most imports refer to nothing, and never fill one.
pub struct Shelf<'a> {
    fill: Box<dyn Fn() -> Index + Sync + 'a>,
    index: OnceLock<Index>,
    further: Further<'a>,
    pub wants_variants: bool,
}

/// Where to look next.
pub enum Further<'a> {
    Shelf(&'a Shelf<'a>),
    /// Finds a creature of the library by its name.
    Library(&'a (dyn Fn(&str) -> Option<Arc<Creature>> + Sync)),
}

impl<'a> Shelf<'a> {
    pub fn new(fill: impl Fn() -> Index + Sync + 'a, further: Further<'a>) -> Self {
        let wants_variants = !matches!(further, Further::Shelf(Shelf { wants_variants: false, .. }));
        Self { fill: Box::new(fill), index: OnceLock::new(), further, wants_variants }
    }

    /// For a file that must hold one creature.
    pub fn without_variants(self) -> Self {
        Self { wants_variants: false, ..self }
    }

    pub fn record(&self, kind: Kind, reference: &Value) -> Option<Value> {
        let key = (kind, text(&reference["name"]).to_lowercase(), text(&reference["source"]).to_lowercase());
        match (self.index.get_or_init(&self.fill).0.get(&key), &self.further) {
            (Some(json), _) => record(json).ok(),
            (None, Further::Shelf(shelf)) => shelf.record(kind, reference),
            (None, Further::Library(_)) => None,
        }
    }

    pub fn creature(&self, name: &str) -> Option<Arc<Creature>> {
        match self.further {
            Further::Shelf(shelf) => shelf.creature(name),
            Further::Library(find) => find(name),
        }
    }
}
