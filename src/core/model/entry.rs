//! What a pack holds besides creatures, and what a creature refers to by name.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Ability, Class, Fidelity, Perk, School, Score, is_default, is_named, words};
use crate::dice::Formula;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Entry {
    Spell(Spell),
    Feature(Feature),
    Class(Class),
    Subclass(Perk),
    Feat(Perk),
    Ancestry(Perk),
    Background(Perk),
    Style(Perk),
    Item(Perk),
    Option(Perk),
}

words! {
    pub enum EntryKind {
        Spell = "spell",
        Feature = "feature",
        Class = "class",
        Subclass = "subclass",
        Feat = "feat",
        Ancestry = "ancestry",
        Background = "background",
        Style = "fighting style",
        Item = "magic item",
        /// One of a class's choices, such as an invocation or a maneuver.
        Option = "option",
    }
}

impl Entry {
    pub fn kind(&self) -> EntryKind {
        match self {
            Self::Spell(_) => EntryKind::Spell,
            Self::Feature(_) => EntryKind::Feature,
            Self::Class(_) => EntryKind::Class,
            Self::Subclass(_) => EntryKind::Subclass,
            Self::Feat(_) => EntryKind::Feat,
            Self::Ancestry(_) => EntryKind::Ancestry,
            Self::Background(_) => EntryKind::Background,
            Self::Style(_) => EntryKind::Style,
            Self::Item(_) => EntryKind::Item,
            Self::Option(_) => EntryKind::Option,
        }
    }

    pub fn spell(&self) -> Option<&Spell> {
        if let Self::Spell(spell) = self { Some(spell) } else { None }
    }

    pub fn feature(&self) -> Option<&Feature> {
        if let Self::Feature(feature) = self { Some(feature) } else { None }
    }

    pub fn class(&self) -> Option<&Class> {
        if let Self::Class(class) = self { Some(class) } else { None }
    }

    pub fn perk(&self) -> Option<&Perk> {
        use Entry::*;
        match self {
            Subclass(it) | Feat(it) | Ancestry(it) | Background(it) | Style(it) | Item(it) | Option(it) => Some(it),
            Spell(_) | Feature(_) | Class(_) => None,
        }
    }

    pub fn heading(&self) -> Heading<'_> {
        use Entry::*;
        match self {
            Spell(self::Spell { ability: it, aliases, .. }) | Feature(self::Feature { ability: it, aliases, .. }) => {
                Heading { name: &it.name, aliases, text: &it.text, fidelity: it.fidelity, note: &it.note }
            }
            Class(it) => Heading { name: &it.name, aliases: &[], text: &it.text, fidelity: Fidelity::Exact, note: "" },
            Subclass(it) | Feat(it) | Ancestry(it) | Background(it) | Style(it) | Item(it) | Option(it) => {
                Heading { name: &it.name, aliases: &it.aliases, text: &it.text, fidelity: it.fidelity, note: &it.note }
            }
        }
    }

    pub fn name(&self) -> &str {
        self.heading().name
    }

    pub fn answers_to(&self, name: &str) -> bool {
        let heading = self.heading();
        is_named(heading.name, name) || heading.aliases.iter().any(|alias| is_named(alias, name))
    }

    /// Whether the two are versions of one entry.
    pub fn is(&self, other: &Self) -> bool {
        self.kind() == other.kind() && is_named(self.name(), other.name())
    }
}

#[cfg(any(test, feature = "gui"))]
impl Entry {
    pub fn name_mut(&mut self) -> &mut String {
        use Entry::*;
        match self {
            Spell(self::Spell { ability, .. }) | Feature(self::Feature { ability, .. }) => &mut ability.name,
            Class(it) => &mut it.name,
            Subclass(it) | Feat(it) | Ancestry(it) | Background(it) | Style(it) | Item(it) | Option(it) => &mut it.name,
        }
    }

    /// A class has none.
    pub fn aliases_mut(&mut self) -> Option<&mut Vec<String>> {
        match self {
            Self::Spell(Spell { aliases, .. }) | Self::Feature(Feature { aliases, .. }) => Some(aliases),
            _ => self.perk_mut().map(|perk| &mut perk.aliases),
        }
    }

    pub fn perk_mut(&mut self) -> Option<&mut Perk> {
        use Entry::*;
        match self {
            Subclass(it) | Feat(it) | Ancestry(it) | Background(it) | Style(it) | Item(it) | Option(it) => Some(it),
            Spell(_) | Feature(_) | Class(_) => None,
        }
    }

    /// What a class or a perk gives.
    pub fn gains(&self) -> &[super::Gains] {
        self.perk().map(|perk| &perk.gains).or(self.class().map(|class| &class.gains)).map_or(&[], Vec::as_slice)
    }
}

/// What every kind of entry says of itself.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Heading<'a> {
    pub name: &'a str,
    pub aliases: &'a [String],
    pub text: &'a str,
    pub fidelity: Fidelity,
    pub note: &'a str,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// Variables that each creature can set. All of a creature's abilities can read them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub numbers: BTreeMap<String, Number>,
    /// Features that come with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    /// Its other names on players' sheets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    pub ability: Ability,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Number {
    pub label: String,
    pub default: Formula,
    /// It is 1 for yes and 0 for no.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_switch: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub school: Option<School>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Vec<String>,
    /// These three are for people. The ability says how the spell is played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub duration: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: Option<Score>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ritual: bool,
    /// Its other names on players' sheets.
    #[serde(default, skip_serializing_if = "is_default")]
    pub aliases: Vec<String>,
    pub ability: Ability,
}

impl Spell {
    pub fn is_of(&self, class: &str) -> bool {
        self.classes.iter().any(|own| is_named(own, class))
    }
}
