//! An encounter with its names resolved and its formulas folded. Nothing here changes in a fight.

use std::collections::HashMap;
use std::num::NonZeroU32;
use std::ops::Index;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::names::Section;
use super::space::Space;
use super::{Id, Improvised, Move, Moveset, Seat, Seats, Standing, State};
use crate::core::model::{
    Clock, Condition, Cover, Creature, CreatureType, DamageMode, DamageType, Defences, GmStyle, Habits, Line, Occasion,
    Panic, Players, Rest, Room, Ruleset, Score, Set, Side, Size, Skill, Tag, Word,
};
use crate::core::rules::procedure::Procedure;

pub struct Plan {
    pub mode: DamageMode,
    pub gm: GmStyle,
    pub players: Players,
    pub rules: Ruleset,
    pub procedure: Procedure,
    pub room: Room,
    pub space: Space,
    pub clock: Clock,
    /// The encounter's creatures, heroes first, and then the seats kept for summons.
    pub seats: Vec<SeatPlan>,
    /// Each seat under its lasting name, in the order of the names.
    pub(super) ids: Vec<(Id, Seat)>,
    /// The stat blocks that it was compiled from, and what each brought.
    pub(super) sheets: Vec<Arc<Creature>>,
    pub(super) sections: Vec<Section>,
    /// The statuses that no ability is behind, by name.
    pub(super) improvised: HashMap<String, Vec<(Improvised, StatusId)>>,
    pub sides: [Seats; 2],
    /// Everyone who is not a summon.
    pub principals: Seats,
    pub legendary: Seats,
    pub lairs: Seats,
    /// The heroes, without their allies.
    pub party: Seats,
    /// Those whose fall others may flee at.
    pub leaders: Seats,
    /// Those with spells that are up when the fight begins.
    pub prepared: Seats,
    /// Some status puts its holder out of reach.
    pub banishes: bool,
    /// Some move asks how much damage was just dealt.
    pub remembers_blows: bool,
    /// The events that some creature can answer for another without a reaction.
    pub needs_no_reaction: Set<Occasion>,
    /// By occasion, the tags that every trigger needs.
    pub needs_tags: [Set<Tag>; Occasion::ALL.len()],
    pub tables: Tables,
    pub dodging: StatusId,
    pub prone: StatusId,
    pub hidden: StatusId,
    /// Held by a creature that is said to concentrate, though nothing else hangs on it.
    pub concentrating: StatusId,
    pub start: Box<State>,
}

pub struct SeatPlan {
    pub id: Id,
    pub name: String,
    /// The place of its stat block among the sheets, or of its summoner's.
    pub sheet: usize,
    pub side: Side,
    /// For a summon's seat, its summoner's.
    pub profile: ProfileId,
    /// Who is credited with its deeds: itself or its summoner.
    pub owner: Seat,
    pub followers: Seats,
    pub line: Line,
    pub surprised: bool,
    /// The round in which it joins.
    pub arrives: u16,
    pub flees: Set<Panic>,
    pub is_grounded: bool,
    pub cover: Option<Cover>,
    pub is_goal: bool,
    pub makes_death_saves: bool,
    /// Keys its dice.
    pub stream: u64,
}

macro_rules! tables {
    ($($table:ident: $id:ident => $row:ty,)+) => {
        #[derive(Default)]
        pub struct Tables {
            $(pub $table: Vec<$row>,)+
        }
        $(
            /// It counts from 1, so that an optional one takes no more room.
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
            pub struct $id(NonZeroU32);

            impl $id {
                pub fn new(index: usize) -> Self {
                    Self(NonZeroU32::MIN.saturating_add(index as u32))
                }

                pub fn index(self) -> usize {
                    self.0.get() as usize - 1
                }
            }

            impl Index<$id> for Tables {
                type Output = $row;

                fn index(&self, id: $id) -> &$row {
                    &self.$table[id.index()]
                }
            }

            impl Index<$id> for Plan {
                type Output = $row;

                fn index(&self, id: $id) -> &$row {
                    &self.tables[id]
                }
            }
        )+
    };
}

tables! {
    profiles: ProfileId => Profile,
    moves: MoveId => Move,
    statuses: StatusId => StatusPlan,
    pools: PoolId => PoolPlan,
    names: NameId => String,
}

impl Index<Seat> for Plan {
    type Output = SeatPlan;

    fn index(&self, seat: Seat) -> &SeatPlan {
        &self.seats[seat.index()]
    }
}

/// What identical creatures on one side share. What a fight reads most comes first.
#[repr(C, align(64))]
pub struct Profile {
    pub standing: Standing,
    /// The damage types that its defences have anything to say about.
    pub guarded: Set<DamageType>,
    pub speed: f32,
    pub max_hp: f32,
    pub initiative: i32,
    /// The pools that may refill as its turn starts.
    pub recharging: Vec<PoolId>,
    pub name: String,
    pub side: Side,
    pub level: f32,
    pub size: Size,
    pub kind: Option<CreatureType>,
    pub scores: [u8; 6],
    pub modifiers: [i32; 6],
    pub saves: [i32; 6],
    pub skills: [i32; Skill::ALL.len()],
    pub strategy: u8,
    pub habits: Habits,
    pub flies: bool,
    pub swims: bool,
    /// One of its weapons strikes from the second rank.
    pub has_reach: bool,
    pub passive_perception: i32,
    /// It is a built hero, which has the actions that anyone can take besides its own.
    pub improvises: bool,
    pub defences: Defences,
    pub moveset: Moveset,
    /// The names of its features and abilities.
    pub traits: Vec<NameId>,
    /// The spells that are up when the fight begins.
    pub precast: Vec<MoveId>,
    /// Its plain weapon attacks, and those of them that are melee.
    pub weapons: Vec<MoveId>,
    pub melee_weapons: Vec<MoveId>,
    pub pools: Vec<PoolId>,
    /// How many creatures it can have summoned at once.
    pub followers: usize,
    /// How many statuses it can bring into the fight.
    pub statuses: usize,
}

impl Profile {
    /// A grapple can be slipped as well as broken.
    pub fn bonus_to_escape(&self, status: &StatusPlan) -> i32 {
        let is_grapple = status.standing.conditions.contains(Condition::Grappled);
        let [athletics, acrobatics] = [Skill::Athletics, Skill::Acrobatics].map(|skill| self.skills[skill.index()]);
        if is_grapple { athletics.max(acrobatics) } else { athletics }
    }
}

#[repr(C, align(64))]
pub struct StatusPlan {
    pub standing: Standing,
    pub name: NameId,
    /// The ability that applies it, and the level at which that is cast.
    pub ability: NameId,
    pub level: Option<u8>,
    pub mark: bool,
    /// A spell left it.
    pub is_spell: bool,
    pub keeps_mind: bool,
    pub keeps_hp: bool,
    pub on_end: Option<MoveId>,
    /// What happens if it lasts its whole time.
    pub on_expiry: Option<MoveId>,
    pub timers: Box<[Timer]>,
    pub only_while: Option<Condition>,
    /// Best first.
    pub forms: Box<[ProfileId]>,
    pub moveset: Moveset,
    pub repeat_save: Option<(Score, i32)>,
    pub escape_dc: i32,
}

impl StatusPlan {
    pub fn plain(name: NameId, standing: Standing, timers: Box<[Timer]>) -> Self {
        Self {
            name,
            ability: name,
            level: None,
            standing,
            moveset: Moveset::default(),
            mark: false,
            is_spell: false,
            forms: Box::default(),
            keeps_mind: false,
            keeps_hp: false,
            timers,
            repeat_save: None,
            escape_dc: 0,
            on_end: None,
            on_expiry: None,
            only_while: None,
        }
    }

    /// The immunity that spares a creature all of it, if there is one.
    pub fn barred_by(&self, immune_to: Set<Condition>) -> Option<Condition> {
        let imposed = self.standing.conditions;
        let cause = self.only_while.filter(|&cause| immune_to.contains(cause));
        cause.or_else(|| imposed.iter().next().filter(|_| immune_to.includes(imposed)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    Rounds(u16),
    Source(Phase),
    Holder(Phase),
    ThisTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Phase {
    Start,
    End,
}

pub struct PoolPlan {
    pub name: String,
    pub size: u16,
    pub start: u16,
    pub refill: Refill,
    pub slot_level: Option<u8>,
    /// How much a short rest brings back, if it takes a long one to refill. Pact slots are such.
    pub short_rest_gives: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refill {
    After(Rest),
    /// Legendary actions, which come back at the start of their owner's turn.
    EachRound,
    /// One use of an ability, which does too.
    NextTurn,
    Roll {
        sides: u32,
        at_least: u32,
    },
    /// See [`Spend::OncePerTurn`].
    EachTurn,
    /// It counts something, and starts afresh in each fight.
    Counter,
}
