//! The common record that every format of a player's file fills. It holds nothing about the player.

use std::collections::BTreeMap;

use crate::core::model::{
    Ability, Area, ArmorKind, Cast, Cost, Damage, DamageType, Defences, Edition, Score, Scores, Skill, Word, limits,
};
use crate::dice::Formula;

#[derive(Debug, Default)]
pub struct Character {
    pub format: Format,
    /// What the program that wrote the file knows it by.
    pub id: String,
    pub name: String,
    pub edition: Edition,
    /// The one that it began with comes first.
    pub classes: Vec<Class>,
    pub ancestry: String,
    pub background: String,
    pub scores: Option<Scores>,
    pub ac: Shown,
    pub hp: Option<i32>,
    pub initiative: Shown,
    pub walk: Shown,
    pub fly: u16,
    /// Whole bonuses.
    pub saves: BTreeMap<Score, i32>,
    pub skills: BTreeMap<Skill, i32>,
    pub defences: Defences,
    pub senses: String,
    pub languages: String,
    pub armor: Vec<Armor>,
    pub weapons: Vec<Weapon>,
    pub features: Vec<Feature>,
    pub magic: Magic,
    /// What the reader of stat blocks has made of it already.
    pub abilities: Vec<Ability>,
}

impl Character {
    pub fn level(&self) -> i32 {
        self.classes.iter().map(|class| class.level).sum()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    Beyond,
    Foundry,
    BeyondPdf,
    FillablePdf,
    #[default]
    StatBlock,
}

impl Format {
    /// Whether a character lacks whatever the file does not name. What is filled in by hand leaves much out.
    pub fn lists_everything(self) -> bool {
        matches!(self, Self::Beyond | Self::Foundry | Self::BeyondPdf)
    }

    /// Whether it tells the armour that is worn from that which is only carried.
    pub fn says_what_is_worn(self) -> bool {
        matches!(self, Self::Beyond | Self::Foundry)
    }
}

/// A figure as a sheet shows it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shown {
    #[default]
    Unsaid,
    Exactly(i32),
    /// It was worked out from a file that may leave the effect of a feature for the player to add.
    AtLeast(i32),
}

impl Shown {
    /// The figure to use, where the rules give this one.
    pub fn or(self, by_the_rules: i32) -> i32 {
        match self {
            Self::Unsaid => by_the_rules,
            Self::Exactly(figure) => figure,
            Self::AtLeast(figure) => figure.max(by_the_rules),
        }
    }

    pub fn figure(self) -> Option<i32> {
        if let Self::Exactly(figure) | Self::AtLeast(figure) = self { Some(figure) } else { None }
    }
}

impl From<Option<i32>> for Shown {
    fn from(stated: Option<i32>) -> Self {
        stated.map_or(Self::Unsaid, Self::Exactly)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Class {
    pub name: String,
    pub level: i32,
    pub subclass: String,
    pub hit_die: Option<i32>,
}

#[derive(Clone, Debug)]
pub struct Armor {
    pub name: String,
    /// The plain armour that it is a kind of, if the file says.
    pub base: String,
    pub kind: ArmorKind,
    pub ac: i32,
    pub plus: i32,
}

#[derive(Clone, Debug, Default)]
pub struct Weapon {
    pub name: String,
    /// The plain weapon that it is a kind of, if the file says.
    pub base: String,
    pub is_equipped: bool,
    pub is_in_off_hand: bool,
    pub plus: i32,
    pub range: Option<u16>,
    pub to_hit: Shown,
    /// How many, and their sides.
    pub dice: Option<(u8, u8)>,
    pub damage_bonus: Shown,
    pub kind: Option<DamageType>,
    /// What the player has added by hand, on top of all else.
    pub extra_to_hit: i32,
    pub extra_damage: i32,
    /// More damage on every hit.
    pub riders: Vec<Damage>,
}

/// A class's feature, a trait, a feat, a choice or an item.
#[derive(Clone, Debug, Default)]
pub struct Feature {
    pub name: String,
    pub origin: Origin,
    /// The feature that it is a choice within.
    pub parent: String,
    /// The names of the actions that it gives.
    pub parts: Vec<String>,
    /// Its rules. A player's own notes are never put here.
    pub text: String,
    pub uses: Option<Cost>,
    pub deeds: Vec<Deed>,
    pub casts: Vec<Cast>,
    /// Of an item.
    pub quantity: i32,
}

impl Feature {
    pub fn new(name: impl Into<String>, origin: Origin) -> Self {
        Self { name: name.into(), origin, quantity: 1, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    Class,
    Ancestry,
    Feat,
    /// A magic item that is in use.
    MagicItem,
    /// It may be a magic item or a rope, so it counts only if Augury knows it.
    Belonging,
    #[default]
    Unsaid,
}

impl Origin {
    pub fn is_an_item(self) -> bool {
        matches!(self, Self::MagicItem | Self::Belonging)
    }
}

/// Something that a feature does, for which the file has dice.
#[derive(Clone, Debug)]
pub struct Deed {
    /// An action or a bonus action.
    pub time: Cost,
    pub range: Option<u16>,
    pub area: Option<Area>,
    pub amount: Formula,
    pub outcome: Outcome,
}

#[derive(Clone, Copy, Debug)]
pub enum Outcome {
    Attack { to_hit: i32, kind: DamageType },
    Save { of: Score, dc: i32, half: bool, kind: DamageType },
    Healing { of_others: bool },
    TemporaryHp { of_others: bool },
}

#[derive(Debug, Default)]
pub struct Magic {
    /// Without a list, it has the usual ones.
    pub spells: Option<Vec<Spell>>,
    /// Without those of a pact.
    pub slots: [Option<u8>; 9],
    pub score: Option<Score>,
    pub dc: Shown,
}

#[derive(Clone, Debug)]
pub struct Spell {
    pub name: String,
    pub readiness: Readiness,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Readiness {
    /// It needs no preparing.
    Known,
    Prepared,
    Unprepared,
    AtWill,
    PerDay(u8),
}

impl Readiness {
    pub fn marked(is_prepared: bool) -> Self {
        if is_prepared { Self::Prepared } else { Self::Unprepared }
    }
}

/// In feet. A reach of 5 or 10 feet is no range.
pub fn range(feet: Option<i32>) -> Option<u16> {
    feet.filter(|&feet| feet > 10).and_then(|feet| u16::try_from(feet).ok())
}

/// `None` if one is missing, or is no score.
pub fn scores(of: impl Fn(Score) -> Option<i32>) -> Option<Scores> {
    let score = |&score| u8::try_from(of(score)?).ok().filter(|it| limits::SCORE.contains(it));
    Score::ALL.iter().map(score).collect::<Option<Vec<_>>>()?.try_into().ok().map(Scores)
}
