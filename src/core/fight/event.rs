//! What a fight reports as it goes.

use super::{MoveId, NameId, PoolId, ProfileId, Seat, StatusId, View};
use crate::core::model::{Condition, DamageType, Line, Score, Set, Skill};
use crate::core::rules::d20::{AttackResult, Edge};
use crate::core::rules::dying::{DeathSaves, Life};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Initiative {
        seat: Seat,
        total: i32,
    },
    Round(u16),
    Turn(Seat),
    /// Its tactics have chosen what it does next.
    Decided(Seat),
    Surprised(Seat),
    Used {
        user: Seat,
        what: MoveId,
        target: Option<Seat>,
    },
    Cancelled {
        user: Seat,
        what: MoveId,
    },
    Attack {
        attacker: Seat,
        target: Seat,
        what: MoveId,
        /// Without one, the game master ruled on it.
        total: Option<i32>,
        ac: i32,
        edge: Edge,
        blow: AttackResult,
    },
    /// A save with no total was settled without a roll.
    Save {
        seat: Seat,
        score: Score,
        total: Option<i32>,
        dc: Option<i32>,
        saved: bool,
    },
    Concentration {
        seat: Seat,
        total: Option<i32>,
        dc: i32,
        kept: bool,
    },
    Damage {
        source: Seat,
        target: Seat,
        dealt: f32,
        before_defences: f32,
        kinds: Set<DamageType>,
        hp: f32,
    },
    Healed {
        source: Seat,
        target: Seat,
        amount: f32,
        hp: f32,
    },
    TempHp {
        seat: Seat,
        amount: f32,
    },
    Gained {
        source: Seat,
        holder: Seat,
        status: StatusId,
    },
    Lost {
        source: Seat,
        holder: Seat,
        status: StatusId,
    },
    Transformed {
        seat: Seat,
        form: ProfileId,
    },
    Dropped(Seat),
    Died(Seat),
    DeathSave {
        seat: Seat,
        total: Option<i32>,
        saves: DeathSaves,
        life: Life,
    },
    Manoeuvre {
        seat: Seat,
        what: Manoeuvre,
    },
    Recharge {
        seat: Seat,
        pool: PoolId,
        is_back: bool,
    },
    /// The game master has ticked some off, or given some back.
    Counted {
        seat: Seat,
        pool: PoolId,
        left: u16,
    },
    /// It was named as a target, but is of the wrong kind.
    Unaffected {
        seat: Seat,
        what: NameId,
    },
    Immune {
        seat: Seat,
        to: Condition,
    },
    Exhausted {
        seat: Seat,
        level: u8,
    },
    CannotHeal(Seat),
    Summoned {
        seat: Seat,
        profile: ProfileId,
    },
    NoRoomToSummon,
    Vanished(Seat),
    Arrived(Seat),
    Fled(Seat),
    Check {
        seat: Seat,
        score: Option<Score>,
        skill: Option<Skill>,
        total: i32,
        dc: Option<i32>,
    },
    Drained {
        seat: Seat,
        max_hp: f32,
    },
    Split {
        seat: Seat,
        other: Seat,
        hp: f32,
    },
    /// Damage has cost a dying creature death saves.
    Slipping {
        seat: Seat,
        failures: u8,
    },
    Separated(Seat),
    Pushed {
        seat: Seat,
        feet: u16,
    },
    Pulled {
        seat: Seat,
        feet: u16,
    },
    /// A boss has come back with these hit points.
    Renewed {
        seat: Seat,
        hp: f32,
    },
    Hazard {
        seat: Seat,
        what: MoveId,
    },
    /// It has not noticed an ambush.
    Ambushed(Seat),
    Stabilized(Seat),
    Revived(Seat),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Manoeuvre {
    Dash {
        to: Seat,
        as_bonus: bool,
    },
    Disengage,
    StepBack,
    /// It could not stay in the air.
    Fall,
    Provoke {
        from: Seat,
    },
    MoveTo(Line),
    /// It covers some of the starting distance.
    Close {
        feet_left: u16,
    },
    Dodge,
    StandUp,
    Escape {
        status: StatusId,
        free: bool,
    },
}

/// With `()`, reporting compiles away.
pub trait Observer {
    fn see(&mut self, _event: Event) {}

    /// How things stand as the last event is reported.
    fn look(&mut self, _view: View) {}

    /// Also called for the round in which the fight ends.
    fn round_ended(&mut self, _view: View) {}
}

impl Observer for () {}

impl Observer for Vec<Event> {
    fn see(&mut self, event: Event) {
        self.push(event);
    }
}
