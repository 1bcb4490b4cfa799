//! What abilities do.

use serde::{Deserialize, Serialize};

use super::ability::{is_one, one};
use super::set::words;
use super::{Check, Condition, DamageType, Score, Set, Status, is_default};
use crate::dice::Formula;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum Effect {
    Attack(Attack),
    Save(Save),
    Damage(Damage),
    Heal(Formula),
    /// Heals as much as is missing, out of the pool of this name.
    HealFrom(String),
    TempHp(Formula),
    Kill,
    Apply(Box<Status>),
    /// Ends the status of this name on the target.
    Remove(String),
    /// Ends the status that granted this ability.
    End,
    Summon(Summon),
    /// The target leaves the fight.
    Vanish,
    ExtraAction,
    Use(Use),
    If {
        #[serde(rename = "all")]
        checks: Vec<Check>,
        #[serde(default, skip_serializing_if = "is_default")]
        then: Vec<Effect>,
        #[serde(default, rename = "else", skip_serializing_if = "is_default")]
        otherwise: Vec<Effect>,
    },
    /// Turns these effects on the user.
    Myself(Vec<Effect>),

    // The rest change the event that a trigger is answering.
    AddDamage(Damage),
    ReduceDamage(Formula),
    ScaleDamage(f32),
    /// Damage dice that show this or less are rolled again.
    RerollDamage(u8),
    /// Added to the d20 roll. Its dice are always rolled.
    Adjust(Formula),
    Advantage,
    Disadvantage,
    Critical,
    /// A failed save succeeds. A creature about to drop is left with 1 hit point.
    Succeed,
    /// A spell fails. A creature about to die falls unconscious instead.
    Cancel,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attack {
    pub bonus: Formula,
    /// All the damage listed here is one packet. The other effects follow it.
    #[serde(default)]
    pub hit: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Save {
    pub of: Score,
    pub dc: Formula,
    /// The damage that set it off is added to the DC.
    #[serde(default, skip_serializing_if = "is_default")]
    pub plus_damage: bool,
    /// A success takes half of the damage listed under `fail`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub half: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub fail: Vec<Effect>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub success: Vec<Effect>,
}

impl Save {
    pub fn new(of: Score, dc: Formula, fail: Vec<Effect>) -> Self {
        Self { of, dc, plus_damage: false, half: false, fail, success: Vec::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Damage {
    /// Without dice it is a mean, which a critical hit multiplies by 1.8.
    pub amount: Formula,
    /// Without one, added damage takes the type of the hit.
    #[serde(default, rename = "type", skip_serializing_if = "is_default")]
    pub kind: Option<DamageType>,
    /// A fixed figure, which a critical hit leaves alone.
    #[serde(default, skip_serializing_if = "is_default")]
    pub flat: bool,
}

impl Damage {
    pub fn new(amount: Formula, kind: DamageType) -> Self {
        Self { amount, kind: Some(kind), flat: false }
    }
}

/// Uses other actions of the creature, with a fresh choice of target each time.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Use {
    /// Names of actions to choose from. Without any, every weapon attack of whoever acts.
    #[serde(default, skip_serializing_if = "is_default")]
    pub any_of: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub melee: bool,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub times: Formula,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Summon {
    /// One of these comes, picked at random.
    pub one_of: Vec<Pack>,
    /// Applied to each newcomer.
    #[serde(default, skip_serializing_if = "is_default")]
    pub then: Vec<Effect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pack {
    /// A bundled creature. Its formulas can use the summoner's variables.
    pub creature: String,
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub count: Formula,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ac: Option<Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hp: Option<Formula>,
}

/// A standing change. One that depends on the situation is written as a trigger.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Modifier {
    Ac(Formula),
    /// The lowest d20 on which a weapon attack is a critical hit.
    CriticalOn(u8),
    Resist(Set<DamageType>),
    ImmuneTo(Set<Condition>),
    SaveAdvantage(Set<Score>),
    Is(Quality),
}

words! {
    /// A modifier that is simply there or not.
    pub enum Quality {
        AttacksWithAdvantage = "attacks with advantage",
        AttacksWithDisadvantage = "attacks with disadvantage",
        AttackedWithAdvantage = "is attacked with advantage",
        AttackedWithDisadvantage = "is attacked with disadvantage",
        Dodging = "is dodging",
        MagicResistant = "has advantage on saves against magic",
        Evasive = "takes no damage on a Dexterity save for half, and half on a failure",
        DashesAsBonus = "can dash as a bonus action",
        DisengagesAsBonus = "can disengage as a bonus action",
        NeverProvokes = "provokes no opportunity attacks",
        DoubleSpeed = "has double speed",
        HalfSpeed = "has half speed",
        CannotCast = "cannot cast spells",
        CannotConcentrate = "cannot concentrate",
        CannotHeal = "cannot regain hit points",
        CannotReact = "cannot take reactions",
        Idle = "loses its turns",
    }
}
