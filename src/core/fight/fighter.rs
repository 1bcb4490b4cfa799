//! What changes about one creature in a fight.

use serde::{Deserialize, Serialize};

use super::{AttackEdges, MoveId, ProfileId, Seat, Seats, Standing, StatusPlan, Tables};
use crate::core::model::{Condition, Line, Occasion, Quality, Set, Side, is_default};
use crate::core::rules::conditions;
use crate::core::rules::dying::{DeathSaves, Life};

#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Fighter {
    pub engaged: Seats,
    pub standing: Standing,
    pub hp: f32,
    pub max_hp: f32,
    pub temp_hp: f32,
    pub profile: ProfileId,
    /// The body it goes back to, while it is in another.
    pub true_form: Option<TrueForm>,
    pub concentrating_on: Option<MoveId>,
    /// How many statuses hang on its concentration.
    pub sustained: u16,
    pub side: Side,
    pub line: Line,
    /// The enemy line that it has walked up to.
    pub at: Option<Line>,
    pub life: Life,
    pub death_saves: DeathSaves,
    pub place: u8,
    pub reaction: bool,
    pub surprised: bool,
    pub mark: Option<Seat>,
    pub last_target: Option<Seat>,
    /// How many it is engaged with.
    pub crowd: u8,
    /// These follow from its life and standing, and mirror the field's sets.
    pub is_present: bool,
    pub is_up: bool,
    pub can_act: bool,
    /// See [`Standing::is_plain`].
    pub is_plain: bool,
    pub attack_edges: AttackEdges,
    /// The events about it that it or anyone else has a trigger for.
    pub heard: Set<Occasion>,
    /// The events that its statuses have triggers for.
    pub statuses_answer: Set<Occasion>,
}

const _: () = assert!(size_of::<Fighter>() <= 128);

impl Fighter {
    pub fn new(tables: &Tables, profile: ProfileId, line: Line) -> Self {
        let figures = &tables[profile];
        Self {
            engaged: Seats::NONE,
            standing: figures.standing,
            hp: figures.max_hp,
            max_hp: figures.max_hp,
            temp_hp: 0.0,
            profile,
            true_form: None,
            concentrating_on: None,
            sustained: 0,
            side: figures.side,
            line,
            at: None,
            life: Life::Up,
            death_saves: DeathSaves::default(),
            place: 0,
            reaction: true,
            surprised: false,
            mark: None,
            last_target: None,
            crowd: 0,
            is_present: true,
            is_up: true,
            can_act: !figures.standing.qualities.contains(Quality::Idle),
            is_plain: figures.standing.is_plain(),
            attack_edges: AttackEdges::of(figures.standing.conditions, figures.standing.qualities),
            heard: figures.standing.hears,
            statuses_answer: Set::EMPTY,
        }
    }

    pub fn has(&self, condition: Condition) -> bool {
        self.standing.conditions.contains(condition)
    }

    pub fn is(&self, quality: Quality) -> bool {
        self.standing.qualities.contains(quality)
    }

    pub fn is_pinned(&self) -> bool {
        conditions::cannot_move(self.standing.conditions) || self.is(Quality::NoSpeed)
    }

    /// The hit points of its own body.
    pub fn true_hp(&self) -> f32 {
        self.true_form.filter(|form| !form.keeps_hp).map_or(self.hp, |form| form.hp)
    }

    pub(super) fn take_form(&mut self, tables: &Tables, form: ProfileId, status: &StatusPlan) {
        let StatusPlan { keeps_mind, keeps_hp, .. } = *status;
        let hp = if keeps_hp { 0.0 } else { self.hp };
        self.true_form =
            Some(TrueForm { profile: std::mem::replace(&mut self.profile, form), hp, keeps_mind, keeps_hp });
        if !keeps_hp {
            (self.hp, self.max_hp) = (tables[form].max_hp, tables[form].max_hp);
        }
    }
}

/// What few fights ask about a creature, kept out of the way of the rest.
#[derive(Clone, Copy, Default)]
pub(super) struct Details {
    /// The damage taken in a turn, and that turn's number. It is kept only while a trigger hears damage.
    pub wounded: (f32, u16),
    /// The hit point maximum of its own body, while it is in another.
    pub true_max_hp: f32,
    /// How many feet it has moved from where its side began, towards where the monsters did.
    pub moved: f32,
    /// How many statuses hang on its staying able.
    pub holding: u16,
    /// How often it has been split.
    pub halvings: u8,
    /// The last line on the ground that it stood in.
    pub lands_in: Line,
    pub exhaustion: Exhaustion,
    pub has_been_raised: bool,
    pub turns: Turns,
}

/// The last rounds in which a creature began a turn, took its action in one, and ended one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    pub begun: u16,
    pub acted: u16,
    pub ended: u16,
}

/// A roll, then what breaks ties: Dexterity, a coin and the seat. It is one number, so that it compares quickly.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Initiative(i32);

impl Initiative {
    pub fn new(total: i32, dexterity: u8, coin: u8, seat: Seat) -> Self {
        let (dexterity, last_resort) = (i32::from(dexterity.min(127)), 127 - seat.index() as i32);
        Self(total.clamp(-512, 511) << 22 | dexterity << 15 | i32::from(coin) << 7 | last_resort)
    }

    pub fn total(self) -> i32 {
        self.0 >> 22
    }
}

#[derive(Clone, Copy)]
pub struct TrueForm {
    pub profile: ProfileId,
    pub hp: f32,
    pub keeps_mind: bool,
    /// It goes on with its own hit points, so it has none put by.
    pub keeps_hp: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Exhaustion {
    pub level: u8,
    /// What it has taken from the hit point maximum.
    #[serde(skip_serializing_if = "is_default")]
    pub max_hp_lost: u32,
}

impl Exhaustion {
    /// The bare condition, as a status may impose it, counts as one level.
    pub fn level_with(self, conditions: Set<Condition>) -> u8 {
        self.level.max(conditions.contains(Condition::Exhaustion).into())
    }
}
