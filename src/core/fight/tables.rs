//! What a plan is made of: seats, and tables of profiles, moves, statuses and pools that refer to each other by number.

use std::ops::Index;

use serde::{Deserialize, Serialize};

use super::{
    CastingCost, Castings, Economy, Id, Move, MoveId, Moveset, NameId, Options, PoolId, ProfileId, Seat, Seats,
    Standing, StatusId, Test, Trigger,
};
use crate::core::model::{
    Condition, Cover, CreatureType, DamageType, Defences, Habits, Line, Occasion, Panic, Quality, Rest, Score, Set,
    Side, Size, Skill, Whose, Word, is_default,
};
use crate::dice::Amount;

macro_rules! tables {
    ($($table:ident: $id:ident => $row:ty,)+) => {
        #[derive(Default)]
        pub struct Tables {
            $(pub $table: Vec<$row>,)+
        }
        $(
            impl Index<$id> for Tables {
                type Output = $row;

                fn index(&self, id: $id) -> &$row {
                    &self.$table[id.index()]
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
    pub rest_healing: Option<Amount>,
    /// The highest level of the slot that it can regain once a day, or 0.
    pub regains_slot: u8,
}

impl Profile {
    /// A grapple can be slipped as well as broken.
    pub fn skill_to_escape(&self, status: &StatusPlan) -> Skill {
        let is_nimbler = self.skills[Skill::Acrobatics.index()] > self.skills[Skill::Athletics.index()];
        if is_nimbler && status.standing.conditions.contains(Condition::Grappled) {
            Skill::Acrobatics
        } else {
            Skill::Athletics
        }
    }

    pub fn bonus_to_escape(&self, status: &StatusPlan) -> i32 {
        self.skills[self.skill_to_escape(status).index()]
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

    /// No cure gets a creature out of a gullet, and one for blindness does not pull off what is wrapped round its head.
    pub fn is_cured_by(&self, cured: Set<Condition>) -> bool {
        let imposed = self.standing.conditions;
        let is_held_fast = imposed.contains(Condition::Grappled) && !cured.contains(Condition::Grappled);
        imposed.intersects(cured) && !is_held_fast && !self.standing.qualities.contains(Quality::Enclosed)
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
    /// See [`Spend::OncePerTurn`](super::Spend::OncePerTurn).
    EachTurn,
    /// It counts something, and starts afresh in each fight.
    Counter,
}

/// A condition or a note that no ability is behind.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Improvised {
    pub name: String,
    #[serde(skip_serializing_if = "is_default")]
    pub conditions: Set<Condition>,
    #[serde(skip_serializing_if = "is_default")]
    pub needs_concentration: bool,
    /// The save and DC that end it, at the end of each of its holder's turns.
    #[serde(skip_serializing_if = "is_default")]
    pub save: Option<(Score, i32)>,
}

impl Options {
    pub fn of<'a>(&'a self, actor: &'a Profile) -> &'a [MoveId] {
        match self {
            Self::Named(moves) => moves,
            Self::Weapons => &actor.weapons,
            Self::MeleeWeapons => &actor.melee_weapons,
        }
    }
}

impl Move {
    /// The level of the slot that it takes.
    pub fn slot_level(&self, tables: &Tables) -> Option<u8> {
        self.spends.iter().find_map(|spend| tables[spend.pool()].slot_level)
    }
}

impl Trigger {
    pub fn new(on: Occasion, by: Whose, castings: Castings, tables: &Tables) -> Self {
        let first = &tables[castings[0]];
        let tags = first.requires.iter().map(|test| if let Test::Tags(tags) = test { Some(*tags) } else { None });
        let tags_first = |what: &Move| what.requires.iter().take_while(|test| matches!(test, Test::Tags(_))).count();
        let tag_tests = castings.iter().map(|&id| tags_first(&tables[id])).min().unwrap_or(0);
        let is_plain = |what: &Move| what.requires.len() == tag_tests && !what.optional;
        Self {
            on,
            by,
            needs_tags: tags.flatten().fold(Set::EMPTY, |all, tags| all | tags),
            is_reaction: first.economy == Economy::Reaction,
            tag_tests,
            has_conditions: on == Occasion::WouldMiss || !castings.iter().all(|&id| is_plain(&tables[id])),
            free_move: first.is_free.then_some(first.id),
            costs: castings.iter().map(|&id| CastingCost::new(&tables[id])).collect(),
            castings,
        }
    }
}
