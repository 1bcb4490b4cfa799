//! Effects and checks, as the fight runs them.

use super::{MoveId, NameId, PoolId, ProfileId, StatusId};
use crate::core::model::{Condition, CreatureType, DamageType, Fact, School, Score, Set, Size, Skill, Tag};
use crate::dice::Amount;

/// A compiled [`Check`](crate::core::model::Check).
#[repr(u8)]
pub enum Test {
    Always(bool),
    Is(Fact),
    Not(Box<Test>),
    Any(Box<[Test]>),
    Holds(NameId),
    HoldsFromTarget(NameId),
    School(Set<School>),
    Lacks(NameId),
    AnyoneHolds(NameId),
    PoolAtLeast(PoolId, u16),
    WoundedThisTurn(f32),
    HpBelow(f32),
    Tags(Set<Tag>),
    Using(NameId),
    DamageType(Set<DamageType>),
    DamageAtMost(f32),
    SaveOf(Set<Score>),
    Skill(Set<Skill>),
    RollAtMost(u8),
    SpellLevelAtMost(u8),
    TargetIs(Set<CreatureType>),
    TargetSizeAtMost(Size),
    TargetCrAtMost(f32),
    TargetHpAtMost(f32),
    TargetHpBelow(f32),
    TargetScoreAtMost(Score, u8),
    TargetPoolAtLeast(PoolId, u16),
    TargetHas(Set<Condition>),
    TargetImmuneTo(Set<Condition>),
    TargetHasTrait(NameId),
    TargetHolds(NameId),
    TargetHoldsFromAnyone(NameId),
}

impl Test {
    /// Whether it asks only what kind of creature the target is.
    pub fn is_about_kind(&self) -> bool {
        match self {
            Self::Not(test) => test.is_about_kind(),
            Self::Any(tests) => tests.iter().all(Self::is_about_kind),
            Self::Always(_)
            | Self::TargetIs(_)
            | Self::TargetSizeAtMost(_)
            | Self::TargetCrAtMost(_)
            | Self::TargetScoreAtMost(..)
            | Self::TargetHasTrait(_) => true,
            _ => false,
        }
    }

    /// Whether a target that fails it is one that the move cannot work on, rather than one that is badly placed.
    pub fn limits_what_it_works_on(&self) -> bool {
        match self {
            Self::Not(test) => test.limits_what_it_works_on(),
            Self::Any(tests) => tests.iter().all(Self::limits_what_it_works_on),
            Self::TargetHpAtMost(_) | Self::TargetImmuneTo(_) => true,
            _ => self.is_about_kind(),
        }
    }
}

/// A compiled [`Effect`](crate::core::model::Effect). A tag of its own is quicker to read than one hidden in a field.
#[repr(u8)]
pub enum Op {
    Attack(AttackOp),
    Save(SaveOp),
    Check(CheckOp),
    Roll { die: u8, rows: Box<[(u8, Box<[Op]>)]> },
    Damage(Box<[DamagePart]>),
    Drain { amount: Option<Amount>, types: Set<DamageType> },
    Leech { share: f32, types: Set<DamageType> },
    Heal(Amount),
    HealFrom(PoolId),
    TempHp(Amount),
    Revive(Amount),
    Stabilize,
    Kill,
    Drop,
    Apply(StatusId),
    Remove(NameId),
    End,
    Summon { packs: Box<[(ProfileId, u8)]>, then: Box<[Op]> },
    Split(u8),
    Cure(Set<Condition>),
    Dispel,
    Separate,
    Push(u16),
    Pull(u16),
    Teleport(u16),
    Hide,
    Exhaust(u8),
    Renew(f32),
    Gain(PoolId, Amount),
    RegainReaction,
    Vanish,
    ExtraAction,
    Use(Step),
    If { tests: Box<[Test]>, then: Box<[Op]>, otherwise: Box<[Op]> },
    Myself(Box<[Op]>),
    Source(Box<[Op]>),
    Tweak(Tweak),
}

impl Op {
    /// The lists of effects directly inside this one.
    pub fn branches(&self) -> impl Iterator<Item = &[Op]> {
        let lists: [&[Op]; 3] = match self {
            Self::Attack(attack) => [&attack.riders, &attack.on_a_miss, &[]],
            Self::Save(save) => [&save.fail, &save.success, &save.botch],
            Self::Check(check) => [&check.success, &check.fail, &[]],
            Self::If { then, otherwise, .. } => [then, otherwise, &[]],
            Self::Summon { then: ops, .. } | Self::Myself(ops) | Self::Source(ops) => [ops, &[], &[]],
            _ => [&[]; 3],
        };
        let rows = if let Self::Roll { rows, .. } = self { &**rows } else { &[] };
        lists.into_iter().chain(rows.iter().map(|(_, ops)| &**ops))
    }

    /// Visits these effects and all inside them.
    pub fn walk<'a>(ops: &'a [Self], visit: &mut impl FnMut(&'a Self)) {
        for op in ops {
            visit(op);
            op.branches().for_each(|ops| Self::walk(ops, visit));
        }
    }

    /// Whether one of these effects, or one inside them, is as wanted.
    pub fn any(ops: &[Self], wanted: &impl Fn(&Self) -> bool) -> bool {
        ops.iter().any(|op| wanted(op) || op.branches().any(|ops| Self::any(ops, wanted)))
    }

    pub fn status(&self) -> Option<StatusId> {
        if let Self::Apply(status) = self { Some(*status) } else { None }
    }

    /// The damage that this effect deals itself.
    pub fn harms(&self) -> &[DamagePart] {
        match self {
            Self::Attack(AttackOp { damage, .. }) | Self::Save(SaveOp { damage, .. }) | Self::Damage(damage) => damage,
            _ => &[],
        }
    }
}

/// A change to the event that a trigger is answering.
#[repr(u8)]
pub enum Tweak {
    AddDamage(DamagePart),
    ReduceDamage(Amount),
    ScaleDamage(f32),
    RerollDamage(u8),
    DamageDiceAtLeast(u8),
    TakeInstead,
    RefundSlot,
    RollIs(u8),
    RollAtLeast(i32),
    TotalAtLeast(i32),
    Absorb(Set<DamageType>),
    Boost { amount: Amount, per_level: f32 },
    Reroll,
    Adjust(Amount),
    Advantage,
    Disadvantage,
    Critical,
    Succeed,
    Cancel,
}

pub struct AttackOp {
    pub bonus: i32,
    pub damage: Box<[DamagePart]>,
    pub riders: Box<[Op]>,
    pub on_a_miss: Box<[Op]>,
}

pub struct SaveOp {
    pub score: Score,
    /// The target may make this save instead.
    pub other_score: Option<Score>,
    pub dc: i32,
    pub plus_damage: bool,
    pub half: bool,
    pub damage: Box<[DamagePart]>,
    pub fail: Box<[Op]>,
    pub success: Box<[Op]>,
    pub botch: Box<[Op]>,
    /// The conditions that it is a save against.
    pub against: Set<Condition>,
}

pub struct CheckOp {
    pub bonus: i32,
    pub dc: i32,
    pub plus_spell_level: bool,
    pub success: Box<[Op]>,
    pub fail: Box<[Op]>,
}

/// One typed part of some damage.
pub struct DamagePart {
    pub amount: Amount,
    pub kind: Option<DamageType>,
    pub mean: f32,
    /// What a critical hit adds to the mean.
    pub critical_extra: f32,
    /// Whether it is dealt only in some situations.
    pub only_if: Box<[Test]>,
}

impl DamagePart {
    pub fn mean_of(&self, critical: bool) -> f32 {
        if critical { self.mean + self.critical_extra } else { self.mean }
    }
}

pub struct Step {
    pub options: Options,
    /// With a pool to count by, this is what the pool starts at.
    pub times: u8,
    pub times_from: Option<PoolId>,
}

pub enum Options {
    Named(Box<[MoveId]>),
    Weapons,
    MeleeWeapons,
}

impl Options {
    pub fn named(&self) -> &[MoveId] {
        if let Self::Named(moves) = self { moves } else { &[] }
    }
}
