//! What can be done at the table. The window builds these directly; typed lines are parsed into them.

use std::sync::Arc;

use super::prompt::Answer;
use crate::core::fight::{Duration, Extent, Id, MoveName, SaveCall};
use crate::core::model::{Creature, DamageType, Line, Rest, Score, Set, Side, Skill, Tag};
use crate::core::rules::d20::Edge;
use crate::dice::Amount;

#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window gives some of these"))]
pub enum Command {
    Add(Newcomers),
    Start,
    /// With `whole_mob`, copies on one initiative have one turn between them.
    Next {
        whole_mob: bool,
    },
    Previous {
        whole_mob: bool,
    },
    /// Plays what is left of the turn as suggested, without passing it. Idea 0 is the best.
    PlayTurn {
        whole_mob: bool,
        idea: usize,
    },
    Sort,
    /// With `together`, those who share a stat block share a roll.
    RollInitiative {
        side: Side,
        together: bool,
    },
    /// The players' own rolls, as one step.
    SetInitiatives(Vec<(Id, i16)>),
    RollHitPoints,
    /// Puts creatures at another's place in the order, and at its initiative.
    Reorder {
        who: Vec<Id>,
        to: Id,
    },
    /// The heroes rest.
    Rest(Rest),
    /// Prompts and their questions go by their places.
    Answer {
        prompt: usize,
        question: usize,
        answer: Answer,
    },
    /// Rolls the dice that a prompt still waits for. Choices are still asked.
    RollTheRest(usize),
    /// Drops a prompt, so that its command never happens.
    Dismiss(usize),
    /// Settles every prompt as a simulated fight would.
    RollAll,
    /// Dice that are only logged.
    Roll(String),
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
    Play(Play),
    /// Answers the first question that is put to the creature.
    Answer(Answer),
    /// A negative number gives some back.
    Spend {
        resource: String,
        count: i32,
    },
    Line(Line),
    /// The d20, or none to have it rolled.
    DeathSave(Option<u8>),
    Stabilize,
    Kill,
    MakesDeathSaves(bool),
    /// A condition if it has the name of one, and otherwise a note.
    Effect {
        name: String,
        duration: Duration,
        save: Option<(Score, i32)>,
        sustained_by: Option<Id>,
    },
    Clear(String),
    Exhaustion(u8),
    Dodge,
    Hide(bool),
    Surprise(bool),
    ReactionUsed(bool),
    Rename(String),
    ArmorClass(i32),
    Side(Side),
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

/// An attack, spell or feature that each of some creatures uses.
#[derive(Clone, Debug, PartialEq)]
pub struct Play {
    pub what: Wanted,
    /// Strikes and rays go to these in turn, and the last takes the rest.
    pub on: Vec<Id>,
    pub extent: Extent,
    /// The d20s that count, for its attacks or else for its targets' saves.
    pub rolled: Vec<u8>,
    /// The game master's word on how its attacks are rolled, as for flanking or a hidden archer.
    pub edge: Option<Edge>,
    /// It is played even against the rules.
    pub anyway: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Wanted {
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window lists moves"))]
    Exactly(MoveName),
    /// `number` is the level of the slot that it takes, or how much of its pool.
    Named { name: String, number: Option<u16>, only_spells: bool },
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
    pub saved_by: SavedBy,
}

/// How the saves against some damage are settled.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum SavedBy {
    #[default]
    Augury,
    /// The players are prompted for theirs.
    Players,
    /// They have been rolled, and were all made or all failed.
    Ruling(bool),
}

impl Newcomers {
    /// Someone improvised, who has only a name and hit points.
    pub fn extra(name: &str, hp: u32, side: Side) -> Self {
        let creature = Arc::new(Creature { hp, level: 0.0, ..Creature::blank(name.trim(), side) });
        Self { creature, side, count: 1, hit_points: HitPoints::Average, hidden: false }
    }
}

#[cfg(any(test, feature = "gui"))]
impl Play {
    /// The whole of a move, by the rules.
    pub fn of(what: MoveName, on: Vec<Id>) -> Self {
        Self { what: Wanted::Exactly(what), on, extent: Extent::Whole, rolled: Vec::new(), edge: None, anyway: false }
    }
}
