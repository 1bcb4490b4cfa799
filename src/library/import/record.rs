//! The common record that every format fills: a stat block in the words that a book would print.

use std::sync::Arc;

use serde_json::Value;

use super::clean::{prose, shortened};
use super::spell_lists;
use crate::core::model::{Creature, Edition, Section};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    pub name: String,
    /// "Large giant, chaotic evil".
    pub build: String,
    /// The whole bonus, where the source states one.
    pub initiative: String,
    /// "15 (natural armor)".
    pub armor_class: String,
    /// "52 (8d8 + 16)". Either half will do.
    pub hit_points: String,
    pub speed: String,
    /// In the order of `Score`.
    pub scores: [String; 6],
    /// "Dex +5, Wisdom 3".
    pub saves: String,
    pub skills: String,
    pub vulnerabilities: String,
    pub resistances: String,
    /// Damage types and conditions, with a semicolon between lists.
    pub immunities: String,
    pub senses: String,
    pub languages: String,
    pub challenge: String,
    pub proficiency: String,
    /// A number, or the sentence that introduces the legendary actions.
    pub legendary_uses: String,
    /// A player's character, whose `challenge` is its level.
    pub is_hero: bool,
    /// Such a file holds choices and not a stat block, so only the name is filled beside it.
    pub players_file: Option<PlayersFile>,
    pub entries: Vec<Entry>,
    /// Where the source does not say, its wording does.
    pub rules: Option<Edition>,
    pub book: String,
    /// "forest, hills".
    pub habitats: String,
    /// The creature of the library that it is a changed copy of.
    pub parent: Option<Arc<Creature>>,
    pub unplayed: Vec<Unplayed>,
    /// Whatever else the source says.
    pub notes: Vec<String>,
}

/// Something that bears on a fight and is not played. It is listed with the abilities that are not simulated.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unplayed {
    pub name: String,
    pub text: String,
}

impl Unplayed {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum PlayersFile {
    Beyond(Value),
    Foundry(Value),
}

/// A trait or an action.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub heading: Heading,
    /// With its limits, as in "Frost Breath (Recharge 5-6)".
    pub title: String,
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Heading {
    Usual(Section),
    /// Legendary actions that only a second phase unlocks.
    Mythic,
}

impl From<Section> for Heading {
    fn from(section: Section) -> Self {
        Self::Usual(section)
    }
}

impl Record {
    pub fn add(&mut self, heading: impl Into<Heading>, title: impl Into<String>, text: impl Into<String>) {
        self.entries.push(Entry { heading: heading.into(), title: title.into(), text: text.into() });
    }

    /// For a limit that a format keeps apart from the title, and that the title may repeat.
    pub fn add_limited(&mut self, heading: impl Into<Heading>, title: &str, limit: Option<String>, text: String) {
        let lower = title.to_lowercase();
        let is_stated = ["recharge", "/day", "costs"].iter().any(|word| lower.contains(word));
        match limit.filter(|_| !is_stated) {
            Some(limit) => self.add(heading, format!("{} ({limit})", title.trim_end_matches('.')), text),
            None => self.add(heading, title, text),
        }
    }

    /// Adds lines such as "At will: light" to the spellcasting trait, or makes one of them.
    pub fn add_spell_lists(&mut self, lists: &str) {
        match self.entries.iter_mut().find(|entry| entry.title.to_lowercase().contains("spellcasting")) {
            Some(entry) => entry.text = format!("{}\n{lists}", entry.text),
            None => self.add(Section::Traits, "Spellcasting", lists),
        }
    }

    /// Whether some entry has a list of spells already.
    pub fn lists_spells(&self) -> bool {
        self.entries.iter().any(|entry| spell_lists::are_in(&prose(&entry.text)))
    }
}

/// A record that a format could not fill.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unreadable {
    pub name: String,
    pub cause: String,
}

pub type Found = Result<Record, Unreadable>;

impl Unreadable {
    pub fn new(name: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { name: name.into(), cause: cause.into() }
    }

    /// What to call it in a message, if it is the record with this number in its file.
    pub fn label(&self, number: usize) -> String {
        if self.name.is_empty() { format!("record {number}") } else { shortened(&self.name, 60) }
    }
}
