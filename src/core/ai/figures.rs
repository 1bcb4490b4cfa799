//! What the AI works out once for a plan, from how each creature usually fares against its enemies.

use crate::core::fight::{Fighter, MoveId, NameId, ProfileId, Seats, StatusId};
use crate::core::model::{DamageType, Set};

#[derive(Default)]
pub struct Estimates {
    /// By profile.
    pub creatures: Vec<Strength>,
    /// By status, and then by the holder's column.
    pub statuses: Vec<Box<[StatusEffect]>>,
    /// By move.
    pub moves: Vec<Potential>,
    pub has_regenerators: bool,
    /// So that no hero, and no leader of a crowd, is overlooked.
    pub first_of_each_kind: Seats,
}

/// Figures of damage are for one round.
#[derive(Clone, Copy, Debug, Default)]
pub struct Strength {
    /// With its bonus, legendary and lair actions, and those of limited use now and then.
    pub threat: f32,
    /// Its best action that costs nothing, in melee and at range.
    pub melee: f32,
    pub ranged: f32,
    /// One attack with its best melee weapon.
    pub one_blow: f32,
    /// How many blows it lands.
    pub hits: f32,
    /// The damage that it takes from an enemy, beside what the rest of its side would.
    pub softness: f32,
    /// How much of the enemy's attention it draws: behind the front, and in the thick of the fight.
    pub exposure: [f32; 2],
    /// By slot level: what its best spell or smite with such a slot usually gains over an action that costs nothing.
    pub slot_gains: [f32; SLOT_LEVELS],
    /// Its best bonus action that needs the Attack action first.
    pub follow_up: f32,
    /// Whether it has any way to do harm from afar, limited or not.
    pub can_shoot: bool,
    /// The most that it can heal an ally for.
    pub healing: f32,
    pub regeneration: Option<Regeneration>,
    /// Its column among the statuses. A form or a summoned creature borrows one of its side.
    pub column: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Regeneration {
    pub amount: f32,
    /// Damage of these types leaves this status, which stops it.
    pub stopped_by: Set<DamageType>,
    pub stopped_while: Option<NameId>,
    /// It gets up from 0 hit points unless it is stopped.
    pub rises: bool,
    pub can_be_stopped: bool,
}

/// What a status does for its holder's side.
#[derive(Clone, Copy, Debug, Default)]
pub struct StatusEffect {
    /// The change in the holder's damage a round, as a share of its threat.
    pub dealt: f32,
    /// The change in the damage that it takes, as a share of that damage.
    pub taken: f32,
    /// Hit points that it gains or loses each round, and once.
    pub hp_a_round: f32,
    pub hp_at_once: f32,
    /// The rounds of its damage that it gains or loses as the status ends.
    pub after: f32,
    /// How long it would last in an endless fight.
    pub rounds: f32,
    /// It lowers its speed, which costs damage only while it has yet to reach someone.
    pub slows: bool,
    /// It takes a foe out of the fight only while that foe is left alone.
    pub sets_aside: bool,
}

/// The most that a move usually does to one target, to tell what cannot be the best without valuing it.
#[derive(Clone, Copy, Debug, Default)]
pub struct Potential {
    pub damage: f32,
    /// What its statuses, summons and temporary hit points are worth in a typical fight.
    pub lasting: f32,
    pub healing: f32,
    /// It ends statuses or helps the fallen, so it is worth nothing until someone needs it, and then anything.
    pub is_a_remedy: bool,
    pub grants_an_action: bool,
}

impl Strength {
    pub fn exposure(&self, it: &Fighter) -> f32 {
        self.exposure[usize::from(it.is_in_the_thick())]
    }
}

impl Estimates {
    pub fn of(&self, profile: ProfileId) -> &Strength {
        &self.creatures[profile.index()]
    }

    /// A status that has not been estimated yet does nothing.
    pub fn status(&self, status: StatusId, holder: ProfileId) -> StatusEffect {
        self.statuses.get(status.index()).map(|row| row[self.of(holder).column]).unwrap_or_default()
    }

    pub fn potential(&self, what: MoveId) -> &Potential {
        &self.moves[what.index()]
    }
}

/// The rounds that a lasting effect counts for in a typical moment.
pub const TYPICAL_ROUNDS: f32 = 2.5;
/// Level 0 stands for no slot.
pub const SLOT_LEVELS: usize = 10;
