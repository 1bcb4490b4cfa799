//! A hero or a monster, as finished figures.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{
    Ability, BossPhase, CreatureType, Defences, Edition, Entry, FeatureUse, Habitat, Identity, Line, Picture, Recipe,
    Score, Scores, Set, Side, Size, Skill, Speeds, Word, is_default,
};
use crate::dice::Formula;

/// A hero or a monster, from [`Library::creature`](crate::Library::creature) or [`load_creature`](crate::load_creature).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Creature {
    pub(crate) name: String,
    /// The library gives it one as it is first stored.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) id: Option<Identity>,
    /// The edition whose spells and features its names mean first.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) rules: Edition,
    /// The side it joins unless it is told otherwise.
    #[serde(default)]
    pub(crate) side: Side,
    /// A hero's level or a monster's challenge rating.
    pub(crate) level: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) class: String,
    #[serde(default)]
    pub(crate) size: Size,
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub(crate) kind: Option<CreatureType>,
    pub(crate) ac: i32,
    pub(crate) hp: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) hit_dice: Option<Formula>,
    #[serde(default)]
    pub(crate) speed: Speeds,
    #[serde(default)]
    pub(crate) scores: Scores,
    #[serde(default = "usual_proficiency")]
    pub(crate) proficiency: i32,
    /// Its whole bonus, where that is not just its Dexterity modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) initiative: Option<i32>,
    /// Whole bonuses, for the saves that are not just the score's modifier.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) saves: BTreeMap<Score, i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) skills: BTreeMap<Skill, i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) defences: Defences,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) senses: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) passive_perception: Option<i32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) languages: String,
    #[serde(default)]
    pub(crate) line: Line,
    #[serde(default = "usual_strategy")]
    pub(crate) strategy: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) habits: super::Habits,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) magical_attacks: bool,
    /// How many it can take each round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) legendary_actions: u8,
    /// How many more legendary actions and Legendary Resistances it has in its lair.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) lair_uses: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) features: Vec<FeatureUse>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) abilities: Vec<Ability>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) casting: Casting,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) phases: Vec<BossPhase>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) notes: String,
    /// The book that it was imported from.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) book: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) habitats: Set<Habitat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) picture: Option<Picture>,
    /// How the builder arrived at these figures.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) recipe: Option<Box<Recipe>>,
    /// Copies of the user's own spells, feats and so on that it uses.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) own_entries: Vec<Arc<Entry>>,
}

fn usual_proficiency() -> i32 {
    2
}

fn usual_strategy() -> u8 {
    5
}

impl Creature {
    /// A commoner's figures and no abilities.
    pub(crate) fn blank(name: impl Into<String>, side: Side) -> Self {
        Self {
            name: name.into(),
            id: None,
            side,
            level: 1.0,
            class: String::new(),
            size: Size::default(),
            kind: (side == Side::Heroes).then_some(CreatureType::Humanoid),
            ac: 10,
            hp: 10,
            hit_dice: None,
            speed: Speeds::default(),
            scores: Scores::default(),
            proficiency: usual_proficiency(),
            saves: BTreeMap::new(),
            skills: BTreeMap::new(),
            defences: Defences::default(),
            senses: String::new(),
            passive_perception: None,
            languages: String::new(),
            line: Line::default(),
            strategy: usual_strategy(),
            habits: super::Habits::default(),
            magical_attacks: false,
            legendary_actions: 0,
            features: Vec::new(),
            abilities: Vec::new(),
            casting: Casting::default(),
            notes: String::new(),
            recipe: None,
            rules: Edition::default(),
            initiative: None,
            lair_uses: 0,
            phases: Vec::new(),
            book: String::new(),
            habitats: Set::EMPTY,
            picture: None,
            own_entries: Vec::new(),
        }
    }

    /// Its name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The edition that it was written for.
    pub fn edition(&self) -> Edition {
        self.rules
    }

    /// Bundled creatures, and those stored in format 1, have no `id`. They are known by the name they came with.
    pub(crate) fn identity(&self) -> Identity {
        self.id.clone().unwrap_or_else(|| Identity::of_name(&self.full_name()))
    }

    /// Whether the two are versions of one creature.
    pub(crate) fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    pub(crate) fn full_name(&self) -> Cow<'_, str> {
        self.rules.full_name(&self.name)
    }

    /// Its name in a list that is mostly of one edition: "Ogre", or "Ogre (2014)" among those of 2024.
    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn name_among(&self, edition: Edition) -> String {
        if self.rules == edition { self.name.clone() } else { format!("{} ({})", self.name, self.rules) }
    }

    /// Its armour class.
    pub fn armor_class(&self) -> i32 {
        self.ac
    }

    /// Its hit point maximum.
    pub fn max_hp(&self) -> u32 {
        self.hp
    }

    pub(crate) fn modifier(&self, score: Score) -> i32 {
        i32::from(self.scores.0[score.index()]) / 2 - 5
    }

    pub(crate) fn save_bonus(&self, score: Score) -> i32 {
        self.saves.get(&score).copied().unwrap_or_else(|| self.modifier(score))
    }

    pub(crate) fn skill_bonus(&self, skill: Skill) -> i32 {
        self.skills.get(&skill).copied().unwrap_or_else(|| self.modifier(skill.score()))
    }

    pub(crate) fn passive_perception(&self) -> i32 {
        self.passive_perception.unwrap_or(10 + self.skill_bonus(Skill::Perception))
    }

    pub(crate) fn can_stand_in(&self, line: Line) -> bool {
        line != Line::Air || self.speed.fly > 0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Casting {
    pub dc: i32,
    /// The spellcasting modifier, without proficiency.
    pub modifier: i32,
    /// The level that cantrips scale with, where it is not the creature's own.
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub slots: [u8; 9],
    #[serde(skip_serializing_if = "is_default")]
    pub spells: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub at_will: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub per_day: BTreeMap<String, u8>,
    /// The levels at which it casts spells that take no slot, where those are not the spells' own.
    #[serde(skip_serializing_if = "is_default")]
    pub levels: BTreeMap<String, u8>,
    /// The spells that it casts with another modifier, such as a second class's. Their DC moves with it.
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: BTreeMap<String, i32>,
    /// Those of its spells that are up when a fight begins.
    #[serde(skip_serializing_if = "is_default")]
    pub precast: Vec<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub pact: Option<Pact>,
    /// The levels of slots that it gets back in one short rest a day.
    #[serde(skip_serializing_if = "is_default")]
    pub recovery: u8,
}

/// Those of a caster's slots that come back after a short rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pact {
    pub level: u8,
    pub slots: u8,
}

impl Default for Casting {
    fn default() -> Self {
        Self {
            dc: 10,
            modifier: 0,
            level: None,
            slots: [0; 9],
            spells: Vec::new(),
            at_will: Vec::new(),
            per_day: BTreeMap::new(),
            levels: BTreeMap::new(),
            modifiers: BTreeMap::new(),
            precast: Vec::new(),
            pact: None,
            recovery: 0,
        }
    }
}

/// What a caster pays for a spell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Payment {
    Slot,
    AtWill,
    PerDay(u8),
}

impl Casting {
    pub fn known(&self) -> impl Iterator<Item = (&str, Payment)> {
        let with_slots = self.spells.iter().map(|name| (name.as_str(), Payment::Slot));
        let at_will = self.at_will.iter().map(|name| (name.as_str(), Payment::AtWill));
        with_slots.chain(at_will).chain(self.per_day.iter().map(|(name, &uses)| (name.as_str(), Payment::PerDay(uses))))
    }
}

/// The name of the pool that holds the spell slots of a level.
pub fn slot_name(level: u8) -> String {
    format!("Level {level} slots")
}
