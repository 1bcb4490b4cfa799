//! Where a fight's randomness comes from.

use super::{BySeat, Plan, Seat};

pub trait Dice {
    /// A die that the rules call for.
    fn roll(&mut self, roller: Seat, sides: u32) -> u32;

    /// Random bits for what the rules leave open: ties, who stands in an area, lapses of judgement.
    fn luck(&mut self, roller: Seat) -> u64;
}

/// The wyrand generator. It is written out so that no crate's update changes what a seed gives.
#[derive(Clone, Copy)]
struct Stream(u64);

impl Stream {
    #[inline(always)]
    fn next(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x2D35_8DCC_AA6C_78A5);
        let wide = u128::from(self.0) * u128::from(self.0 ^ 0x8BB8_4B93_962E_ACC9);
        (wide >> 64) as u64 ^ wide as u64
    }
}

/// A stream for each creature, so that removing one leaves the others' dice in place.
pub struct SeededDice<'a> {
    plan: &'a Plan,
    streams: BySeat<Stream>,
}

impl<'a> SeededDice<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        Self { plan, streams: BySeat::filled(Stream(0)) }
    }

    /// The seed is hashed before the index is mixed in, or neighbouring seeds would share fights.
    pub fn start_fight(&mut self, seed: u64, index: u64) {
        let hashed = |value| Stream(Stream(value).next()).next();
        let fight = hashed(hashed(seed) ^ index);
        for (stream, seat) in self.streams.first_mut(self.plan.seats.len()).iter_mut().zip(&self.plan.seats) {
            *stream = Stream(Stream(fight ^ seat.stream).next());
        }
    }
}

impl Dice for SeededDice<'_> {
    #[inline(always)]
    fn roll(&mut self, roller: Seat, sides: u32) -> u32 {
        // Widening leaves a bias below 1 in 10^13, and needs no loop.
        ((u128::from(self.luck(roller)) * u128::from(sides)) >> 64) as u32 + 1
    }

    #[inline(always)]
    fn luck(&mut self, roller: Seat) -> u64 {
        self.streams[roller].next()
    }
}
