//! An encounter with its names resolved and its formulas folded. Nothing here changes in a fight.

use std::num::NonZeroU32;
use std::ops::Index;

use super::{Op, Seat, Seats, Standing, State, Step, Test};
use crate::core::model::{
    Condition, CreatureType, DamageMode, DamageType, Defences, Line, Occasion, Panic, Rest, Score, Set, Side, Size,
    Tag, Who, Whose, Word, words,
};
use crate::core::rules::lines::Route;
use crate::dice::Amount;

pub struct Plan {
    pub mode: DamageMode,
    /// The feet between the front lines at the start.
    pub distance: f32,
    /// By line, the feet from there to the enemy's back line at the start.
    pub widest_gaps: [f32; 4],
    /// By stance, and the line to reach.
    pub routes: Box<[[Route; 4]]>,
    /// The encounter's creatures, heroes first, and then the seats kept for summons.
    pub seats: Vec<SeatPlan>,
    pub sides: [Seats; 2],
    /// Everyone who is not a summon.
    pub principals: Seats,
    pub legendary: Seats,
    pub lairs: Seats,
    /// The heroes, without their allies.
    pub party: Seats,
    /// Those who may flee, and those whose fall they may flee at.
    pub timid: Seats,
    pub leaders: Seats,
    /// Those with spells that are up when the fight begins.
    pub prepared: Seats,
    /// It has lairs, legendary actions, waves, morale or a starting distance, so turns have more to them.
    pub is_elaborate: bool,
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
    pub start: Box<State>,
}

pub struct SeatPlan {
    pub name: String,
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

/// What identical creatures on one side share.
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
    pub saves: [i32; 6],
    pub athletics: i32,
    pub acrobatics: i32,
    pub strategy: u8,
    pub defences: Defences,
    pub kit: Kit,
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
        if is_grapple { self.athletics.max(self.acrobatics) } else { self.athletics }
    }
}

#[derive(Default)]
pub struct Kit {
    pub actions: Vec<Ladder>,
    /// By occasion.
    triggers: [Vec<Trigger>; Occasion::ALL.len()],
}

impl Kit {
    pub fn add_trigger(&mut self, trigger: Trigger) {
        self.triggers[trigger.on.index()].push(trigger);
    }

    pub fn triggers(&self) -> impl Iterator<Item = &Trigger> {
        self.triggers.iter().flatten()
    }

    pub fn answering(&self, occasion: Occasion) -> &[Trigger] {
        &self.triggers[occasion.index()]
    }
}

/// One ability at each slot level that can pay for it, in order of preference. Never empty.
pub type Ladder = Box<[MoveId]>;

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
    pub gratis: Option<MoveId>,
    pub rungs: Box<[Rung]>,
    pub ladder: Ladder,
}

/// One of a trigger's moves, with enough of its cost to pass it over unseen.
pub struct Rung {
    pub id: MoveId,
    pub toll: Option<(PoolId, u16)>,
    pub costs_more: bool,
}

impl Rung {
    fn new(what: &Move) -> Self {
        let toll = what.spends.iter().find_map(Spend::points);
        Self {
            id: what.id,
            toll,
            costs_more: what.spends.len() > usize::from(toll.is_some()) || what.spell_level.is_some(),
        }
    }
}

impl Trigger {
    pub fn new(on: Occasion, by: Whose, ladder: Ladder, tables: &Tables) -> Self {
        let first = &tables[ladder[0]];
        let tags = first.requires.iter().map(|test| if let Test::Tags(tags) = test { Some(*tags) } else { None });
        let tags_first = |what: &Move| what.requires.iter().take_while(|test| matches!(test, Test::Tags(_))).count();
        let tag_tests = ladder.iter().map(|&id| tags_first(&tables[id])).min().unwrap_or(0);
        let is_plain = |what: &Move| what.requires.len() == tag_tests && !what.optional;
        Self {
            on,
            by,
            needs_tags: tags.flatten().fold(Set::EMPTY, |all, tags| all | tags),
            is_reaction: first.economy == Economy::Reaction,
            tag_tests,
            has_conditions: on == Occasion::WouldMiss || !ladder.iter().all(|&id| is_plain(&tables[id])),
            gratis: first.is_gratis.then_some(first.id),
            rungs: ladder.iter().map(|&id| Rung::new(&tables[id])).collect(),
            ladder,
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
    pub needs_concentration: bool,
    /// Its effects simply run once, on one target.
    pub is_direct: bool,
    /// It spends nothing and is not a spell.
    pub is_gratis: bool,
    pub optional: bool,
    /// Plain attacks, Multiattack and bookkeeping, which reports do not count.
    pub routine: bool,
    pub ops: Box<[Op]>,
    pub spends: Box<[Spend]>,
    pub requires: Box<[Test]>,
    pub rule: Option<Box<[Test]>>,
    pub worth: Option<f32>,
    pub aim: Aim,
    pub name: NameId,
    /// The feature that made this variant of a spell.
    pub variant: Option<NameId>,
    pub damage_types: Set<DamageType>,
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
}

#[derive(Clone, Copy, Debug)]
pub enum Spend {
    Points(PoolId, u16),
    /// The pool holds the number of the turn in which it was last used.
    OncePerTurn(PoolId),
}

impl Spend {
    pub fn points(&self) -> Option<(PoolId, u16)> {
        if let Self::Points(pool, amount) = *self { Some((pool, amount)) } else { None }
    }
}

#[repr(C)]
pub struct Aim {
    pub who: Who,
    pub count: u8,
    pub shots: u8,
    /// Its filter asks that the user be engaged with the target.
    pub needs_contact: bool,
    /// `None` is melee.
    pub range: Option<f32>,
    /// For an area, the mean number caught.
    pub caught: Option<f32>,
    pub filter: Box<[Test]>,
    pub sieve: Box<Sieve>,
    pub hp_pool: Option<Amount>,
}

/// What a filter comes to for a whole set of creatures at once.
#[derive(Clone, Copy)]
pub struct Sieve {
    pub needs_sight: bool,
    /// Those who pass the tests that ask only what a creature is.
    pub admitted: Seats,
    /// Those who must still be asked one by one.
    pub doubtful: Seats,
}

impl Sieve {
    pub const OPEN: Self = Self { needs_sight: false, admitted: Seats::ALL, doubtful: Seats::NONE };
}

impl Aim {
    pub fn is_melee(&self) -> bool {
        self.who == Who::Enemy && self.range.is_none()
    }
}

#[repr(C, align(64))]
pub struct StatusPlan {
    pub standing: Standing,
    pub name: NameId,
    pub mark: bool,
    /// A spell left it.
    pub is_spell: bool,
    pub keeps_mind: bool,
    pub on_end: Option<MoveId>,
    pub timers: Box<[Timer]>,
    /// Best first.
    pub forms: Box<[ProfileId]>,
    pub kit: Kit,
    pub repeat_save: Option<(Score, i32)>,
    pub escape_dc: i32,
}

impl StatusPlan {
    pub fn plain(name: NameId, standing: Standing, timers: Box<[Timer]>) -> Self {
        Self {
            name,
            standing,
            kit: Kit::default(),
            mark: false,
            is_spell: false,
            forms: Box::default(),
            keeps_mind: false,
            timers,
            repeat_save: None,
            escape_dc: 0,
            on_end: None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Timer {
    Rounds(u16),
    Source(Phase),
    Holder(Phase),
    ThisTurn,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refill {
    After(Rest),
    /// At the start of its owner's turn.
    EachRound,
    Roll {
        sides: u32,
        at_least: u32,
    },
    /// See [`Spend::OncePerTurn`].
    EachTurn,
    /// It counts something, and starts afresh in each fight.
    Counter,
}
