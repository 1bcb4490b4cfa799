//! Dice that stay in step between fights which go differently.
//!
//! A creature's first attack on its turn in round 2 gets the same roll whatever happened before. So fights with the same
//! dice differ mostly by their choices, and far fewer are needed to tell plans apart.

use crate::core::fight::{Dice, Plan, Purpose, Seat, SeededDice};

pub struct PairedDice<'a> {
    plan: &'a Plan,
    key: u64,
    /// One kind of roll more or less in a turn leaves the other kinds as they were.
    by_kind: [SeededDice<'a>; Kind::Whim as usize + 1],
}

enum Kind {
    Attack,
    Amount,
    Other,
    Whim,
}

impl<'a> PairedDice<'a> {
    /// Dice with the same key roll alike. None roll as a verdict's do, whatever its seed.
    pub fn new(plan: &'a Plan, key: u64) -> Self {
        let mut dice = Self { plan, key, by_kind: std::array::from_fn(|_| SeededDice::new(plan)) };
        dice.restart(u64::MAX);
        dice
    }

    fn restart(&mut self, moment: u64) {
        let kinds = self.by_kind.len() as u64;
        self.by_kind.iter_mut().zip(0..).for_each(|(dice, kind)| dice.start_fight(self.key * kinds + kind, moment));
    }
}

impl Dice for PairedDice<'_> {
    fn roll(&mut self, roller: Seat, sides: u32, purpose: Purpose) -> u32 {
        let kind = match purpose {
            Purpose::Attack => Kind::Attack,
            Purpose::Damage | Purpose::Healing | Purpose::Modifier => Kind::Amount,
            _ => Kind::Other,
        };
        self.by_kind[kind as usize].roll(roller, sides, purpose)
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        self.by_kind[Kind::Whim as usize].luck(roller)
    }

    fn begin_turn(&mut self, actor: Seat, round: u16) {
        self.restart(self.plan[actor].stream ^ u64::from(round));
    }
}
