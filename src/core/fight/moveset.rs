//! A creature's actions and triggers, compiled.

use super::{MoveId, NameId, Op, PoolId, Seats, Step, Test};
use crate::core::model::{DamageType, Occasion, School, Set, Tag, Who, Whose, Word, words};
use crate::dice::Amount;

#[derive(Default)]
pub struct Moveset {
    pub actions: Vec<Castings>,
    /// By occasion.
    triggers: [Vec<Trigger>; Occasion::ALL.len()],
}

impl Moveset {
    pub fn add_trigger(&mut self, trigger: Trigger) {
        self.triggers[trigger.on.index()].push(trigger);
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().flatten()
    }

    /// Its actions and then its triggers, at every level.
    pub fn moves(&self) -> impl Iterator<Item = MoveId> {
        self.actions.iter().chain(self.triggers().map(|trigger| &trigger.castings)).flatten().copied()
    }

    pub fn answering(&self, occasion: Occasion) -> &[Trigger] {
        &self.triggers[occasion.index()]
    }
}

/// One ability at each slot level that can pay for it, in order of preference. Never empty.
pub type Castings = Box<[MoveId]>;

pub struct Trigger {
    pub on: Occasion,
    pub by: Whose,
    /// These repeat what its moves say, so that most events are turned away without a look at them.
    pub needs_tags: Set<Tag>,
    pub is_reaction: bool,
    /// How many of its moves' requirements, from the first, are only these tags.
    pub tag_tests: usize,
    /// There is more to ask than its tags and its cost.
    pub has_conditions: bool,
    /// Its first move, if that costs nothing.
    pub free_move: Option<MoveId>,
    pub costs: Box<[CastingCost]>,
    pub castings: Castings,
}

/// One of a trigger's moves, with enough of its cost to pass it over unseen.
pub struct CastingCost {
    pub id: MoveId,
    pub points: Option<(PoolId, u16)>,
    pub costs_more: bool,
}

impl CastingCost {
    pub(super) fn new(what: &Move) -> Self {
        let points = what.spends.iter().find_map(Spend::points);
        Self {
            id: what.id,
            points,
            costs_more: what.spends.len() > usize::from(points.is_some()) || what.spell_level.is_some(),
        }
    }
}

words! {
    pub enum Economy {
        Free = "free",
        Action = "action",
        Bonus = "bonus action",
        Reaction = "reaction",
        Legendary = "legendary action",
        Lair = "lair action",
    }
}

/// An action or a trigger, at one slot level. What a fight reads most comes first, so that it shares cache lines.
#[repr(C, align(64))]
pub struct Move {
    pub id: MoveId,
    pub tags: Set<Tag>,
    pub economy: Economy,
    pub on: Option<Occasion>,
    /// The level it is cast at, if using it is casting a spell.
    pub spell_level: Option<u8>,
    pub takes_a_slot: bool,
    pub needs_concentration: bool,
    /// Its effects simply run once, on one target.
    pub is_direct: bool,
    /// It spends nothing and is not a spell.
    pub is_free: bool,
    pub optional: bool,
    /// It is a trigger that changes nothing about its event, so a table may put it off.
    pub can_wait: bool,
    /// Plain attacks, Multiattack and bookkeeping, which reports do not count.
    pub routine: bool,
    pub ops: Box<[Op]>,
    pub spends: Box<[Spend]>,
    pub requires: Box<[Test]>,
    pub rule: Option<Box<[Test]>>,
    pub worth: Option<f32>,
    pub aim: Targeting,
    pub name: NameId,
    /// The feature that made this variant of a spell.
    pub variant: Option<NameId>,
    pub damage_types: Set<DamageType>,
    pub school: Option<School>,
    /// How many actions must be looked at to weigh it, itself included.
    pub breadth: usize,
    /// A status grants it.
    pub is_granted: bool,
}

impl Move {
    /// The other actions that it uses.
    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.ops.iter().filter_map(|op| if let Op::Use(step) = op { Some(step) } else { None })
    }

    /// Whether it deals damage, by itself or through the actions that it uses.
    pub fn is_an_attack(&self) -> bool {
        self.tags.contains(Tag::Damaging) && self.aim.is_hostile() || self.steps().next().is_some()
    }

    /// Whether it is a spell, and not a cantrip that takes an action.
    pub fn is_more_than_an_action_cantrip(&self) -> bool {
        self.spell_level.is_some_and(|level| level > 0 || self.economy != Economy::Action)
    }

    pub fn kills_outright(&self) -> bool {
        self.ops.iter().any(|op| matches!(op, Op::Kill))
    }

    /// What it leaves behind if all goes well, and whether that is on the user whatever the target.
    pub fn statuses(&self) -> Vec<(super::StatusId, bool)> {
        fn collect(ops: &[Op], on_user: bool, found: &mut Vec<(super::StatusId, bool)>) {
            for op in ops {
                match op {
                    Op::Apply(status) => found.push((*status, on_user)),
                    Op::Myself(ops) => collect(ops, true, found),
                    Op::If { then, otherwise, .. } => {
                        collect(if otherwise.is_empty() { then } else { otherwise }, on_user, found)
                    }
                    Op::Attack(attack) => collect(&attack.riders, on_user, found),
                    Op::Save(save) => collect(&save.fail, on_user, found),
                    _ => {}
                }
            }
        }
        let mut found = Vec::new();
        collect(&self.ops, matches!(self.aim.who, Who::Me | Who::Other), &mut found);
        found
    }
}

#[derive(Clone, Copy, Debug)]
pub enum Spend {
    Points(PoolId, u16),
    /// The pool holds the number of the turn in which it was last used.
    OncePerTurn(PoolId),
}

impl Spend {
    pub fn pool(&self) -> PoolId {
        let (Self::Points(pool, _) | Self::OncePerTurn(pool)) = *self;
        pool
    }

    pub fn points(&self) -> Option<(PoolId, u16)> {
        if let Self::Points(pool, amount) = *self { Some((pool, amount)) } else { None }
    }
}

#[repr(C)]
pub struct Targeting {
    pub who: Who,
    pub count: u8,
    pub shots: u8,
    /// Its filter asks that the user be engaged with the target.
    pub needs_contact: bool,
    /// It is an area that would hurt its user's allies too, so it is aimed around them.
    pub avoids_allies: bool,
    /// It is for someone other than the other creature in its event.
    pub is_for_another: bool,
    /// `None` is melee.
    pub range: Option<f32>,
    /// For an area, how much of a crowd it catches.
    pub spread: Option<f32>,
    pub filter: Box<[Test]>,
    pub compiled: Box<CompiledFilter>,
    pub hp_pool: Option<Amount>,
}

/// What a filter comes to for a whole set of creatures at once.
#[derive(Clone, Copy)]
pub struct CompiledFilter {
    pub needs_sight: bool,
    /// Those who pass the tests that ask only what a creature is.
    pub admitted: Seats,
    /// Those who must still be asked one by one.
    pub doubtful: Seats,
}

impl CompiledFilter {
    pub const OPEN: Self = Self { needs_sight: false, admitted: Seats::ALL, doubtful: Seats::NONE };
}

impl Targeting {
    pub fn is_melee(&self) -> bool {
        self.who == Who::Enemy && self.range.is_none()
    }

    pub fn is_hostile(&self) -> bool {
        matches!(self.who, Who::Enemy | Who::Engaged)
    }

    /// Whether it falls on everyone in some place, rather than on creatures that are picked.
    pub fn is_area(&self) -> bool {
        self.spread.is_some() || matches!(self.who, Who::Engaged | Who::Summons)
    }
}
