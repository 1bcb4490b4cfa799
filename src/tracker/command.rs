//! What can be done at the table. The window builds these directly; typed lines are parsed into them.

use std::sync::Arc;

use super::{Ends, Id};
use crate::core::model::{Creature, DamageType, Line, Rest, Score, Set, Side, Skill, Tag};
use crate::core::rules::d20::Edge;
use crate::dice::Amount;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    Add(Newcomers),
    Start,
    Next,
    Previous,
    Sort,
    /// With `together`, those who share a stat block share a roll.
    RollInitiative {
        side: Side,
        together: bool,
    },
    /// The players' own rolls, as one step.
    SetInitiatives(Vec<(Id, i16)>),
    RollHitPoints,
    /// Puts a creature at another's place in the order, and at its initiative.
    Reorder {
        who: Id,
        to: Id,
    },
    /// The heroes rest.
    Rest(Rest),
    /// Settles the prompt at this index: with a roll, or with a yes or no.
    Answer {
        prompt: usize,
        answer: Option<bool>,
    },
    On(Vec<Id>, Act),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Newcomers {
    pub creature: Arc<Creature>,
    pub side: Side,
    pub count: u32,
    pub hit_points: HitPoints,
    pub hidden: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum HitPoints {
    #[default]
    Average,
    Rolled,
    Typed(u32),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Act {
    /// Rolled if there is no number.
    Initiative(Option<i16>),
    Damage(Blow),
    Heal(Amount),
    TempHp(Amount),
    SetHp(u32),
    MaxHp(u32),
    Concentrate(String),
    Kept,
    Lost,
    Cast {
        spell: String,
        level: Option<u8>,
        on: Vec<Id>,
    },
    Use {
        feature: String,
        number: Option<u16>,
        on: Vec<Id>,
    },
    /// A negative number gives some back.
    Spend {
        resource: String,
        count: i32,
    },
    Line(Line),
    /// The d20, or none to have it rolled.
    DeathSave(Option<u32>),
    Stabilize,
    Kill,
    MakesDeathSaves(bool),
    /// A condition if it has the name of one, and otherwise a note.
    Effect {
        name: String,
        ends: Ends,
        sustained_by: Option<Id>,
    },
    Clear(String),
    Hide(bool),
    Surprise(bool),
    Save {
        score: Score,
        dc: Option<i32>,
        edge: Edge,
    },
    Check {
        score: Score,
        skill: Option<Skill>,
        edge: Edge,
    },
    Remove,
}

/// Some damage. It is rolled once, however many it falls on.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Blow {
    pub parts: Vec<(Amount, Option<DamageType>)>,
    pub half: bool,
    pub critical: bool,
    pub tags: Set<Tag>,
    /// The game master's word: no resistance, immunity or vulnerability applies.
    pub ignores_defences: bool,
    pub save: Option<SaveCall>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SaveCall {
    pub score: Score,
    pub dc: i32,
    pub edge: Edge,
    /// A success takes no damage, rather than half.
    pub negates: bool,
}
