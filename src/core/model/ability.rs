//! The one record behind every action, trait, reaction, feature and spell.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::effect::one;
use super::set::words;
use super::{Check, Effect, Fidelity, Modifier, Set, Status, Tag, is_default};
use crate::dice::Formula;

/// With `on` it is a trigger, which answers an event. With only `do` it is an action, which is chosen.
/// With neither it is passive.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Ability {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    /// Shown in the stat block. Without it, words are generated from the mechanics.
    #[serde(skip_serializing_if = "is_default")]
    pub text: String,
    #[serde(skip_serializing_if = "is_default")]
    pub fidelity: Fidelity,
    /// How play differs from the rule.
    #[serde(skip_serializing_if = "is_default")]
    pub note: String,
    #[serde(skip_serializing_if = "is_default")]
    pub on: Option<Occasion>,
    #[serde(skip_serializing_if = "is_default")]
    pub by: Whose,
    #[serde(skip_serializing_if = "is_default")]
    pub cost: Vec<Cost>,
    #[serde(skip_serializing_if = "is_default")]
    pub tags: Set<Tag>,
    /// What the rules demand before it can be used.
    #[serde(rename = "if", skip_serializing_if = "is_default")]
    pub requires: Vec<Check>,
    /// A rule of thumb: it is used exactly when these hold. Without one, the AI weighs it.
    #[serde(skip_serializing_if = "is_default")]
    pub when: Option<Vec<Check>>,
    /// A trigger that its owner may decline. One that spends something is always optional.
    #[serde(skip_serializing_if = "is_default")]
    pub optional: bool,
    /// Bookkeeping, which logs and reports leave out.
    #[serde(skip_serializing_if = "is_default")]
    pub quiet: bool,
    /// Its value in hit points, where the AI cannot work that out from the effects.
    #[serde(skip_serializing_if = "is_default")]
    pub worth: Option<Formula>,
    #[serde(skip_serializing_if = "is_default")]
    pub target: Target,
    #[serde(rename = "do", skip_serializing_if = "is_default")]
    pub effects: Vec<Effect>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifiers: Vec<Modifier>,
    /// Spells that it casts, with its own cost in place of a slot.
    #[serde(skip_serializing_if = "is_default")]
    pub casts: Vec<Cast>,
    /// Resources that any ability of the creature can spend by name.
    #[serde(skip_serializing_if = "is_default")]
    pub pools: BTreeMap<String, Pool>,
    /// Further actions and triggers. Those without a name go by this one's.
    #[serde(skip_serializing_if = "is_default")]
    pub parts: Vec<Ability>,
    /// Adds to a status that another of the creature's abilities applies.
    #[serde(skip_serializing_if = "is_default")]
    pub extends: Option<Status>,
    #[serde(skip_serializing_if = "is_default")]
    pub variant: Option<Variant>,
}

impl Ability {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    pub fn is_played(&self) -> bool {
        matches!(self.fidelity, Fidelity::Exact | Fidelity::Approximate)
    }

    pub fn section(&self) -> Section {
        let section = self.cost.iter().find_map(|cost| match cost {
            Cost::Action => Some(Section::Actions),
            Cost::Bonus => Some(Section::BonusActions),
            Cost::Reaction => Some(Section::Reactions),
            Cost::Legendary(_) => Some(Section::LegendaryActions),
            Cost::Lair => Some(Section::LairActions),
            _ => None,
        });
        section.unwrap_or(Section::Traits)
    }
}

words! {
    /// A heading of the stat block.
    pub enum Section {
        Traits = "Traits",
        Actions = "Actions",
        BonusActions = "Bonus Actions",
        Reactions = "Reactions",
        LegendaryActions = "Legendary Actions",
        LairActions = "Lair Actions",
        Phases = "Later Phases",
    }
}

words! {
    /// An event that triggers can answer. Its name completes "when it …", said of the event's subject.
    pub enum Occasion {
        FightStart = "enters the fight",
        TurnStart = "starts its turn",
        TurnEnd = "ends its turn",
        Cast = "casts a spell",
        Targeted = "is targeted by a spell",
        Attack = "attacks",
        Attacked = "is attacked",
        WouldMiss = "would miss",
        WouldBeHit = "would be hit",
        Hit = "hits",
        AfterHit = "has hit",
        AfterMiss = "has missed",
        Missed = "is missed",
        Save = "makes a saving throw",
        WouldFail = "fails a saving throw",
        Check = "makes an ability check",
        Incoming = "is about to take damage",
        Damaged = "takes damage",
        WouldDrop = "would drop to 0 hit points",
        Dropped = "drops to 0 hit points",
        Approached = "is approached",
    }
}

words! {
    /// Who must be the subject of an event for a trigger to answer it.
    #[derive(Default)]
    pub enum Whose {
        #[default]
        Me = "it",
        Ally = "an ally",
        MeOrAlly = "it or an ally",
        Enemy = "an enemy",
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Cost {
    Action,
    Bonus,
    Reaction,
    Legendary(u8),
    Lair,
    /// A slot of the spell's level or higher. Reactions take the lowest.
    Slot,
    /// The highest slot left up to this level, or else the lowest above it.
    SlotUpTo(u8),
    Pool {
        name: String,
        #[serde(default = "one")]
        amount: Formula,
    },
    /// Comes back at the start of a turn on a d6 of at least this.
    Recharge(u8),
    /// Comes back at the start of a turn with this chance.
    RechargeChance(f32),
    PerDay(Formula),
    PerRest(Formula),
    OncePerTurn,
    /// Comes back at the start of its user's turn.
    OncePerRound,
}

/// A spell that an item or a feature casts. Whatever is not given is as for its user's own spells.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Cast {
    pub spell: String,
    #[serde(skip_serializing_if = "is_default")]
    pub level: Option<u8>,
    #[serde(skip_serializing_if = "is_default")]
    pub modifier: Option<Formula>,
    /// It sets the bonus to hit too, at 8 less.
    #[serde(skip_serializing_if = "is_default")]
    pub dc: Option<Formula>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pool {
    pub size: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub refill: Rest,
    /// Makes it a counter, which begins each fight at this and costs nothing to spend.
    #[serde(default, skip_serializing_if = "is_default")]
    pub start: Option<Formula>,
    /// Another name that it can be spent by, such as the other edition's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub alias: Option<String>,
    /// How much a short rest brings back, of a pool that takes a long one to refill.
    #[serde(default, skip_serializing_if = "is_default")]
    pub short_rest_gives: u8,
}

words! {
    #[derive(Default)]
    pub enum Rest {
        ShortRest = "short rest",
        #[default]
        LongRest = "long rest",
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Target {
    #[serde(skip_serializing_if = "is_default")]
    pub who: Who,
    /// In feet. Without it or an area, the reach is melee. Allies are always in reach.
    #[serde(skip_serializing_if = "is_default")]
    pub range: Option<u16>,
    #[serde(skip_serializing_if = "is_default")]
    pub area: Option<Area>,
    /// How many different creatures.
    #[serde(skip_serializing_if = "is_default")]
    pub count: Option<Formula>,
    /// How many rays or darts, each of which may go to any creature.
    #[serde(skip_serializing_if = "is_default")]
    pub shots: Option<Formula>,
    /// Those in the area are affected weakest first, until their hit points use up this roll.
    #[serde(skip_serializing_if = "is_default")]
    pub hp_pool: Option<Formula>,
    /// A trigger is aimed at someone other than the other creature in its event.
    #[serde(skip_serializing_if = "is_default")]
    pub another: bool,
    #[serde(rename = "if", skip_serializing_if = "is_default")]
    pub filter: Vec<Check>,
}

impl Target {
    pub fn enemy(range: Option<u16>) -> Self {
        Self { who: Who::Enemy, range, ..Self::default() }
    }
}

words! {
    #[derive(Default)]
    pub enum Who {
        /// The other creature in the event. Without one, as in any action, the user itself.
        #[default]
        Other = "that creature",
        Me = "itself",
        Enemy = "an enemy",
        /// The user included.
        Ally = "itself or an ally",
        OtherAlly = "an ally",
        DeadAlly = "a dead ally",
        /// Every enemy engaged with the user.
        Engaged = "each enemy next to it",
        Summons = "its summoned creatures",
    }
}

/// Sizes are in feet.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Area {
    Cone(u16),
    Line(u16),
    Radius(u16),
    Cube(u16),
    /// It spreads this far from its user, who picks whom it touches.
    Emanation(u16),
    SquareFeet(u32),
}

/// Another way to cast each spell that it fits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Variant {
    pub change: Change,
    pub cost: Vec<Cost>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Change {
    /// A spell that takes an action takes a bonus action instead.
    BonusAction,
    /// A spell for one creature other than the caster gains a second.
    SecondTarget,
    /// A spell that a higher slot would give another target gains it.
    OneMoreTarget,
}
