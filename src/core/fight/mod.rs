//! One fight, played by the rules.
//!
//! An encounter compiles into an immutable [`Plan`]. A [`Fight`] changes a small [`State`] and never
//! allocates. It decides what is legal; its [`Tactics`] choose among the legal moves.
//!
//! What is inlined here and in the AI, and what is kept out of line, was settled by counting instructions.

mod action;
mod area;
mod attack;
mod carry;
mod checks;
mod compile;
mod damage;
mod dice;
mod effects;
mod event;
mod fighter;
mod health;
mod kit;
mod movement;
mod op;
mod plan;
mod reach;
mod restate;
mod save;
mod seats;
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
pub use compile::{Lingering, Ongoing, Participant, Situation, Unplayable, check_creature, compile_creature};
pub use dice::{Dice, SeededDice};
pub use event::{Event, Manoeuvre, Observer};
pub use fighter::Fighter;
pub use kit::*;
pub use op::*;
pub use plan::*;
pub use seats::{BySeat, Seat, Seats};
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
    pub state: State,
    pub dice: D,
    pub observer: O,
}

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    pub fn new(plan: &'a Plan, tactics: &'a T, dice: D, observer: O) -> Self {
        Self { plan, tactics, memory: T::Memory::default(), state: State::with_room(plan), dice, observer }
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
