//! The questions that a fight puts to whoever plays its creatures.

use super::{Command, Dice, Move, MoveId, Scene, Seat, Seats, View, Window};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Choice {
    pub what: MoveId,
    pub target: Seat,
    /// For an action that uses others, the one that was meant to be used on that target.
    pub opening: Option<MoveId>,
}

impl Choice {
    pub fn new(what: MoveId, target: Seat) -> Self {
        Self { what, target, opening: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Use(Choice),
    /// Spends the action on getting to an enemy.
    Close,
    /// Spends the action on breaking free.
    Escape,
    /// These two take no action, but provoke.
    TakeOff,
    StepBack,
}

impl Decision {
    /// What it comes to, for a suggestion.
    pub fn verb(self) -> &'static str {
        match self {
            Self::Use(_) => "act",
            Self::Close => "close in",
            Self::Escape => "try to break free",
            Self::TakeOff => "take to the air",
            Self::StepBack => "step out of melee",
        }
    }
}

/// An optional trigger that could fire now.
#[derive(Clone, Copy)]
pub struct Offer<'a> {
    pub what: &'a Move,
    pub scene: Scene<'a>,
}

pub trait Tactics {
    /// Asked again after each decision, until it gives none.
    fn choose(&self, view: View, actor: Seat, window: Window, dice: &mut impl Dice) -> Option<Decision>;

    /// Picks one of `options` and a target for it out of `among`.
    fn aim(&self, view: View, actor: Seat, options: &[MoveId], among: Seats, dice: &mut impl Dice) -> Option<Choice>;

    /// The option to go on with against `foe`, if that needs no thought. Otherwise it is asked to aim.
    fn keep_at(&self, _view: View, _actor: Seat, _options: &[MoveId], _foe: Seat) -> Option<MoveId> {
        None
    }

    fn accept(&self, view: View, offer: &Offer) -> bool;

    fn starts_in_the_air(&self, _view: View, _seat: Seat) -> bool {
        false
    }

    /// Which of a trigger's moves pays for it, once `usual` has been accepted.
    fn pay_with(&self, _castings: &[MoveId], usual: MoveId) -> MoveId {
        usual
    }

    /// Whether something that can wait should. The fight then goes on without it, until it is applied as a command.
    fn postpones(&self, _view: View, _command: impl FnOnce() -> Command) -> bool {
        false
    }
}
