//! Questions that an ability can ask about the fight.

use serde::{Deserialize, Serialize};

use super::set::words;
use super::{Condition, CreatureType, DamageType, School, Score, Set, Size, Skill, Tag};
use crate::dice::Formula;

/// Something true or false of the user, its target or the event. In a trigger, the target is the other creature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Check {
    Is(Fact),
    Not(Box<Check>),
    Any(Vec<Check>),
    /// The user has this feature.
    Has(String),
    /// This comes to more than 0.
    Positive(Formula),
    /// The user holds a status of this name.
    Holds(String),
    /// The user holds a status of this name that came from the target.
    HoldsFromTarget(String),
    /// Someone holds a status of this name that came from the user.
    AnyoneHolds(String),
    PoolAtLeast(String, u16),
    /// The user has taken at least this much damage in the turn under way.
    WoundedThisTurn(f32),
    /// The user is below this share of its hit points.
    HpBelow(f32),
    /// The event has all of these tags.
    Tags(Set<Tag>),
    /// The event comes from the ability of this name.
    Using(String),
    DamageType(Set<DamageType>),
    DamageAtMost(f32),
    SaveOf(Set<Score>),
    /// The event is an ability check with one of these.
    Skill(Set<Skill>),
    /// The d20 shows this or less.
    RollAtMost(u8),
    SpellLevelAtMost(Formula),
    School(Set<School>),
    TargetIs(Set<CreatureType>),
    TargetSizeAtMost(Size),
    TargetCrAtMost(Formula),
    TargetHpAtMost(Formula),
    TargetHpBelow(f32),
    TargetScoreAtMost(Score, u8),
    TargetPoolAtLeast(String, u16),
    TargetHas(Set<Condition>),
    TargetImmuneTo(Set<Condition>),
    /// The target has a feature or an ability of this name.
    TargetHasTrait(String),
    /// The target holds a status of this name that came from the user.
    TargetHolds(String),
    TargetHoldsFromAnyone(String),
}

impl Check {
    /// Whether it only asks that something special is not the case.
    pub(super) fn is_usual(&self) -> bool {
        use Check::*;
        matches!(self, Not(special) if matches!(**special, Is(_) | TargetHas(_) | TargetHolds(_) | TargetHoldsFromAnyone(_)))
    }
}

words! {
    /// A check that takes no figure.
    pub enum Fact {
        Conscious = "it is conscious",
        AboveZero = "it is above 0 hit points",
        Concentrating = "it is concentrating",
        Engaged = "an enemy is next to it",
        EnemyInReach = "it can reach an enemy in melee",
        MyTurn = "it is its turn",
        Attacked = "it has attacked with its action this turn",
        AttackedInMelee = "it has made a melee weapon attack this turn",
        UsedAction = "it is past its action this turn",
        Charging = "it has just run up to the target",
        HasMark = "it has a marked target",
        Critical = "the hit is critical",
        Advantage = "the roll has advantage",
        Disadvantage = "the roll has disadvantage",
        NoDamageLeft = "no damage is left",
        TargetDown = "the target is at 0 hit points",
        TargetMarked = "the target bears its mark",
        TargetAirborne = "the target is in the air",
        TargetSurprised = "the target is surprised",
        TargetYetToAct = "the target has not had a turn",
        TargetCatchesDiseases = "the target can catch a disease",
        Sees = "it sees the target",
        Near = "it is near that creature",
        EngagedWithTarget = "the target is close by",
        AllyNearTarget = "an ally is next to the target",
        OneOnOne = "the target is the only enemy next to it",
        Bloodied = "it is bloodied",
        TargetBloodied = "the target is bloodied",
        Airborne = "it is in the air",
        InSunlight = "it is in sunlight",
        InShadow = "it is in dim light or darkness",
        InDarkness = "it is in darkness",
        NeedsLight = "it is blinded by the dark",
        Underwater = "it is under water",
        CanHide = "it is able to hide",
        Hidden = "it is hidden",
    }
}
