//! One fight, played by the rules.
//!
//! An encounter compiles into an immutable [`Plan`]. A [`Fight`] changes a small [`State`], and never allocates
//! while it plays by itself. It decides what is legal; its [`Tactics`] choose among the legal moves.
//!
//! A fight can also be stepped, one [`Command`] at a time, and kept between steps as a [`Snapshot`].

mod action;
mod apply;
mod attack;
mod capture;
mod carry;
mod checks;
mod command;
mod compile;
mod damage;
mod dice;
mod effects;
mod event;
mod fighter;
mod goal;
mod health;
mod ids;
mod initiative;
mod legal;
mod moment;
mod moveset;
mod named;
mod names;
mod op;
mod packet;
mod plan;
mod rest;
mod restate;
mod restore;
mod save;
mod seats;
mod snapshot;
mod space;
mod staging;
mod standing;
mod state;
mod status;
mod step;
mod summons;
mod suppose;
mod tables;
mod tactics;
mod targets;
mod trigger;
mod turn;
mod view;

pub use carry::Carried;
pub use command::{Command, Deed, Duration, Extent, Injury, SaveCall, Usage, Window};
pub use compile::{Unplayable, check_creature};
pub use dice::{D20, D20Test, Dice, Purpose, SeededDice, Sum, steady_hash, steady_luck};
pub use event::{Event, Manoeuvre, Observer};
pub use fighter::{Fighter, Turns};
pub use goal::Outcome;
pub use ids::*;
pub use legal::Objection;
pub use moment::{Moment, Scene};
pub use moveset::*;
pub use names::MoveName;
pub use op::*;
pub use plan::*;
pub use seats::{BySeat, Id, Seat, Seats};
pub use snapshot::{Body, Concentration, Effect, Expiry, Origin, Participant, Presence, Setting, Snapshot};
pub use standing::{AttackEdges, Ending, Standing};
pub use state::{Held, State};
pub use tables::*;
pub use tactics::{Choice, Decision, Offer, Tactics};
pub use view::View;

pub struct Fight<'a, D, T, O> {
    plan: &'a Plan,
    tactics: &'a T,
    named: Option<named::Named>,
    pub state: State,
    pub dice: D,
    pub observer: O,
}

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    pub fn new(plan: &'a Plan, tactics: &'a T, dice: D, observer: O) -> Self {
        Self::resume(plan, plan.state_with_room(), tactics, dice, observer)
    }

    /// A fight that goes on from where another was left.
    pub fn resume(plan: &'a Plan, state: State, tactics: &'a T, dice: D, observer: O) -> Self {
        Self { plan, tactics, named: None, state, dice, observer }
    }

    pub fn view(&self) -> View<'_> {
        View { plan: self.plan, state: &self.state }
    }

    fn profile(&self, seat: Seat) -> &'a Profile {
        &self.plan[self.state[seat].profile]
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event);
        self.observer.look(View { plan: self.plan, state: &self.state });
    }
}
