//! One fight, played by the rules.
//!
//! An encounter compiles into an immutable [`Plan`]. A [`Fight`] changes a small [`State`], and never allocates
//! while it plays by itself. It decides what is legal; its [`Tactics`] choose among the legal moves.
//!
//! A fight can also be stepped, one [`Command`] at a time, and kept between steps as a [`Snapshot`].

mod action;
mod apply;
mod area;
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
mod health;
mod initiative;
mod kit;
mod legal;
mod movement;
mod named;
mod names;
mod op;
mod plan;
mod reach;
mod rest;
mod restate;
mod restore;
mod save;
mod seats;
mod snapshot;
mod staging;
mod standing;
mod state;
mod status;
mod step;
mod summons;
mod tactics;
mod targets;
mod trigger;
mod turn;
mod view;

pub use carry::{Carried, Ration};
pub use checks::Scene;
pub use command::{Command, Deed, Duration, Extent, Injury, SaveCall, Usage};
pub use compile::{Unplayable, check_creature};
pub use dice::{D20, D20Test, Dice, Purpose, SeededDice, Sum, steady_luck};
pub use event::{Event, Manoeuvre, Observer};
pub use fighter::{Fighter, Turns};
pub use kit::*;
pub use legal::Objection;
pub use names::MoveName;
pub use op::*;
pub use plan::*;
pub use seats::{BySeat, Id, Seat, Seats};
pub use snapshot::{Concentration, Effect, Expiry, Improvised, Origin, Participant, Presence, Setting, Snapshot};
pub use standing::{Ending, Footing, Standing};
pub use state::State;
pub use tactics::{Asked, Choice, Decision, Offer, Tactics, Window};
pub use trigger::Moment;
pub use turn::Outcome;
pub use view::View;

pub struct Fight<'a, D, T: Tactics, O> {
    plan: &'a Plan,
    tactics: &'a T,
    memory: T::Memory,
    named: Option<named::Named>,
    pub state: State,
    pub dice: D,
    pub observer: O,
}

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    pub fn new(plan: &'a Plan, tactics: &'a T, dice: D, observer: O) -> Self {
        Self::resume(plan, State::with_room(plan), tactics, dice, observer)
    }

    /// A fight that goes on from where another was left.
    pub fn resume(plan: &'a Plan, state: State, tactics: &'a T, dice: D, observer: O) -> Self {
        Self { plan, tactics, memory: T::Memory::default(), named: None, state, dice, observer }
    }

    /// Starts over from a state of the same plan.
    pub fn go_back_to(&mut self, state: &State) {
        self.state.copy_from(state);
        self.memory = T::Memory::default();
    }

    pub fn view(&self) -> View<'_> {
        View { plan: self.plan, state: &self.state }
    }

    /// What the tactics need to answer for a creature, and the dice.
    #[inline(always)]
    fn ask(&mut self, actor: Seat) -> (Asked<'_, T::Memory>, &mut D) {
        (Asked { view: View { plan: self.plan, state: &self.state }, actor, memory: &mut self.memory }, &mut self.dice)
    }

    fn profile(&self, seat: Seat) -> &'a Profile {
        &self.plan[self.state[seat].profile]
    }

    #[inline(always)]
    fn see(&mut self, event: Event) {
        self.observer.see(event);
    }
}
