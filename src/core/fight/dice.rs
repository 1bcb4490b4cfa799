//! Where a fight's randomness comes from.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::{Plan, Seat};

pub trait Dice {
    /// A die that the rules call for.
    fn roll(&mut self, roller: Seat, sides: u32) -> u32;

    /// Random bits for what the rules leave open: ties, who stands in an area, lapses of judgement.
    fn luck(&mut self, roller: Seat) -> u64;
}

/// A stream for each creature, so that removing one leaves the others' dice in place.
pub struct SeededDice<'a> {
    plan: &'a Plan,
    streams: Vec<Xoshiro256PlusPlus>,
}

impl<'a> SeededDice<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, streams: vec![Xoshiro256PlusPlus::seed_from_u64(0); plan.seats.len()] }
    }

    /// The seed is hashed before the index is mixed in, or neighbouring seeds would share fights.
    pub fn start_fight(&mut self, seed: u64, index: u64) {
        let hashed = |value| Xoshiro256PlusPlus::seed_from_u64(value).next_u64();
        let fight = hashed(hashed(seed) ^ index);
        for (stream, seat) in self.streams.iter_mut().zip(&self.plan.seats) {
            *stream = Xoshiro256PlusPlus::seed_from_u64(fight ^ seat.stream);
        }
    }
}

impl Dice for SeededDice<'_> {
    fn roll(&mut self, roller: Seat, sides: u32) -> u32 {
        // Widening leaves a bias below 1 in 10^13, and needs no loop.
        ((u128::from(self.luck(roller)) * u128::from(sides)) >> 64) as u32 + 1
    }

    fn luck(&mut self, roller: Seat) -> u64 {
        self.streams[roller.index()].next_u64()
    }
}
