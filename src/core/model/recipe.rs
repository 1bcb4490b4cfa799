//! The choices that a hero is built from. Whatever is not chosen is as usual for its class and level.
//!
//! Things are named by text, so that a file which names something unknown still opens.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Score, Skill, is_default, words};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Recipe {
    /// The first gives the saves, the scores and the usual gear.
    pub classes: Vec<ClassLevel>,
    #[serde(skip_serializing_if = "is_default")]
    pub ancestry: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub background: Option<String>,
    #[serde(skip_serializing_if = "is_default")]
    pub armor: Gear,
    #[serde(skip_serializing_if = "is_default")]
    pub weapon: Gear,
    /// A shield or a second weapon.
    #[serde(skip_serializing_if = "is_default")]
    pub off_hand: Gear,
    /// For what the main weapon cannot reach.
    #[serde(skip_serializing_if = "is_default")]
    pub spare: Gear,
    /// Added to spell attacks and the save DC.
    #[serde(skip_serializing_if = "is_default")]
    pub focus_bonus: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub potions: u8,
    #[serde(skip_serializing_if = "is_default")]
    pub potion: Potion,
    /// In the order that they are gained.
    #[serde(skip_serializing_if = "is_default")]
    pub styles: Vec<Pick>,
    #[serde(skip_serializing_if = "is_default")]
    pub feats: Vec<String>,
    /// Its invocations, maneuvers and the like, and general features that stand in for what Augury lacks.
    #[serde(skip_serializing_if = "is_default")]
    pub options: Vec<String>,
    /// The magic items that it has in use.
    #[serde(skip_serializing_if = "is_default")]
    pub items: Vec<String>,
    /// How far its rolled hit points are from the average.
    #[serde(skip_serializing_if = "is_default")]
    pub extra_hp: i16,
    /// These stay as they are in the creature, whatever the rules give.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: BTreeSet<Figure>,
    /// It names all that the hero has, so no usual ancestry, background, style or pick fills a gap.
    #[serde(skip_serializing_if = "is_default")]
    pub is_complete: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub imported: Option<Imported>,
}

impl Recipe {
    /// Whether an override came with the player's file, and the game master has left it alone.
    pub fn is_from_the_sheet(&self, figure: &Figure) -> bool {
        self.imported.as_ref().is_some_and(|imported| imported.overrides.contains(figure))
    }
}

/// What is needed to import a player's character again.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Imported {
    /// The character's id and name in the file. A PDF has no id.
    #[serde(skip_serializing_if = "is_default")]
    pub id: String,
    pub name: String,
    /// Those of the recipe's overrides that the import made.
    #[serde(skip_serializing_if = "is_default")]
    pub overrides: BTreeSet<Figure>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ClassLevel {
    pub class: String,
    pub level: u8,
    /// Without one it has the usual subclass of its class.
    #[serde(default, skip_serializing_if = "is_default")]
    pub subclass: Option<String>,
    /// It has none of the subclasses that Augury knows.
    #[serde(default, skip_serializing_if = "is_default")]
    pub other_subclass: bool,
}

impl ClassLevel {
    pub fn new(class: impl ToString, level: u8) -> Self {
        Self { class: class.to_string(), level, subclass: None, other_subclass: false }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Gear {
    #[serde(skip_serializing_if = "is_default")]
    pub item: Pick,
    /// Of a magic one.
    #[serde(skip_serializing_if = "is_default")]
    pub bonus: u8,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pick {
    #[default]
    Usual,
    Nothing,
    #[serde(untagged)]
    Named(String),
}

words! {
    #[derive(Default)]
    pub enum Potion {
        #[default]
        Healing = "healing",
        Greater = "greater healing",
        Superior = "superior healing",
        Supreme = "supreme healing",
    }
}

/// Something that the builder works out, and that can be set by hand instead.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Figure {
    Score(Score),
    Proficiency,
    Ac,
    Hp,
    HitDice,
    Initiative,
    Speed,
    Size,
    Type,
    Save(Score),
    Skill(Skill),
    Defences,
    Senses,
    Languages,
    Line,
    MagicalAttacks,
    SpellModifier,
    SpellDc,
    Slots,
    /// Whether it has the spell, and how it casts it.
    Spell(String),
    /// Whether it has the ability, and all that it does.
    Ability(String),
    /// Whether it has the feature.
    Feature(String),
    Number {
        feature: String,
        name: String,
    },
    Tactic(String),
}
