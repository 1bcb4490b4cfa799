//! What checks, effects and triggers are told about the use of a move that is under way.

use super::packet::Packet;
use super::{Move, MoveId, NameId, Seat};
use crate::core::model::{DamageType, Score, Set, Skill, Tag};
use crate::core::rules::d20::Edge;
use crate::core::rules::damage::LowDice;

/// One use of a move.
#[derive(Clone, Copy)]
pub struct Act<'a> {
    pub actor: Seat,
    /// Who is behind it: the actor, or the source of the status that granted it.
    pub source: Seat,
    pub what: &'a Move,
    pub tags: Set<Tag>,
    /// The serial number of the status that granted it.
    pub granted_by: Option<u32>,
    /// Multiplies its damage.
    pub scale: f32,
    /// Adds to its healing, or to its damage that needs no attack roll.
    pub boost: f32,
    /// The type of its damage that has none.
    pub main_type: DamageType,
}

impl<'a> Act<'a> {
    pub fn new(actor: Seat, what: &'a Move) -> Self {
        Self {
            actor,
            source: actor,
            what,
            tags: what.tags,
            granted_by: None,
            scale: 1.0,
            boost: 0.0,
            main_type: DamageType::Force,
        }
    }
}

/// A roll or some damage that is under way, which triggers can read and change.
#[derive(Clone, Copy)]
pub struct Moment {
    pub cause: Option<MoveId>,
    pub tags: Set<Tag>,
    pub score: Option<Score>,
    pub skill: Option<Skill>,
    /// The roll so far, and the AC or DC that it must reach.
    pub total: i32,
    pub goal: i32,
    /// What the roll comes to, however low the die.
    pub least_total: i32,
    /// What the die shows, or 0 before it is rolled.
    pub d20: u8,
    pub advantage: bool,
    pub disadvantage: bool,
    pub critical: bool,
    pub succeeded: bool,
    pub cancelled: bool,
    pub ignores_defences: bool,
    /// Auras of one name do not stack, so this is the last that applied.
    pub aura: Option<NameId>,
    pub low_dice: LowDice,
    /// What the d20 is to show, in place of a roll. It is 0 for none.
    pub foretold: u8,
    pub scale: f32,
    pub boost: f32,
    /// The type that added damage takes if it has none.
    pub main_type: DamageType,
    pub damage: Packet,
}

impl Moment {
    pub const NONE: Self = Self {
        cause: None,
        tags: Set::EMPTY,
        score: None,
        skill: None,
        total: 0,
        goal: 0,
        least_total: i32::MIN,
        d20: 0,
        advantage: false,
        disadvantage: false,
        critical: false,
        succeeded: false,
        cancelled: false,
        ignores_defences: false,
        aura: None,
        low_dice: LowDice::AS_ROLLED,
        foretold: 0,
        scale: 1.0,
        boost: 0.0,
        main_type: DamageType::Force,
        damage: Packet::EMPTY,
    };

    pub(super) fn with_edge(edge: Edge) -> Self {
        Self { advantage: edge == Edge::Advantage, disadvantage: edge == Edge::Disadvantage, ..Self::NONE }
    }

    #[inline(always)]
    pub(super) fn caused_by(act: &Act) -> Self {
        Self { cause: Some(act.what.id), tags: act.tags, main_type: act.main_type, ..Self::default() }
    }
}

impl Default for Moment {
    #[inline(always)]
    fn default() -> Self {
        // Zeroing the packet is quicker than copying it.
        Self { damage: Packet::default(), ..Self::NONE }
    }
}

/// What a check is asked about.
#[derive(Clone, Copy)]
pub struct Scene<'a> {
    pub user: Seat,
    pub target: Option<Seat>,
    /// Whom the event is about. Outside an event, the user.
    pub subject: Seat,
    pub moment: &'a Moment,
}

impl Scene<'static> {
    pub fn of(user: Seat, target: Option<Seat>) -> Self {
        Self { user, target, subject: user, moment: &Moment::NONE }
    }
}
