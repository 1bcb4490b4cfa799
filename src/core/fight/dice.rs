//! Where a fight's randomness comes from. Each roll says what it is for, so that a table can ask a player for it.

use serde::{Deserialize, Serialize};

use super::{BySeat, Id, MoveId, Plan, Seat};
use crate::core::model::Score;
use crate::core::rules::d20::Edge;
use crate::core::rules::damage::LowDice;
use crate::dice::Amount;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Purpose {
    Initiative,
    Attack,
    Save,
    Concentration,
    DeathSave,
    Check,
    /// A die that changes a d20, or the d20 rolled again.
    Modifier,
    Damage,
    Healing,
    Recharge,
    Other,
}

/// A d20 that is about to be rolled.
#[derive(Clone, Copy, Debug)]
pub struct D20Test {
    pub roller: Seat,
    pub purpose: Purpose,
    pub cause: Option<MoveId>,
    /// Whom an attack is made against, or who forces a save.
    pub other: Option<Seat>,
    pub score: Option<Score>,
    /// With every modifier, rolled ones included.
    pub bonus: i32,
    pub edge: Edge,
    /// The AC or DC.
    pub goal: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct D20 {
    pub face: u8,
    pub total: i32,
    /// The game master gave only the outcome, so there is no roll for a trigger to change.
    pub is_ruled: bool,
}

/// Dice and a constant that are about to be rolled.
#[derive(Clone, Copy)]
pub struct Sum<'a> {
    pub roller: Seat,
    pub purpose: Purpose,
    pub cause: Option<MoveId>,
    pub amount: &'a Amount,
    pub low_dice: LowDice,
}

/// Only `roll` and `luck` need writing. The rest are for a table, where people have a say.
pub trait Dice {
    /// A die that the rules call for.
    fn roll(&mut self, roller: Seat, sides: u32, purpose: Purpose) -> u32;

    /// Random bits for what the rules leave open: ties, who stands in an area, lapses of judgement.
    fn luck(&mut self, roller: Seat) -> u64;

    /// Says whose turn begins, before anything is rolled in it.
    #[inline]
    fn begin_turn(&mut self, _actor: Seat, _round: u16) {}

    #[inline]
    fn d20(&mut self, test: &D20Test) -> D20 {
        test.roll(self)
    }

    #[inline]
    fn sum(&mut self, sum: &Sum) -> f32 {
        sum.roll(self)
    }

    /// The last word on what all the dice of one hit or one healing came to.
    #[inline]
    fn settle(&mut self, _roller: Seat, _purpose: Purpose, _cause: Option<MoveId>, total: f32) -> f32 {
        total
    }

    /// Which of the packs that a move can summon comes.
    fn pick(&mut self, roller: Seat, _cause: MoveId, packs: usize) -> usize {
        self.roll(roller, packs as u32, Purpose::Other) as usize - 1
    }
}

impl D20Test {
    #[inline]
    pub fn roll(&self, dice: &mut (impl Dice + ?Sized)) -> D20 {
        self.showing(self.edge.roll(|| dice.roll(self.roller, 20, self.purpose)) as u8)
    }

    pub fn showing(&self, face: u8) -> D20 {
        D20 { face, total: self.bonus.saturating_add(face.into()), is_ruled: false }
    }
}

impl Sum<'_> {
    #[inline]
    pub fn roll(&self, dice: &mut (impl Dice + ?Sized)) -> f32 {
        let mut total = self.amount.constant;
        for handful in &self.amount.dice {
            let mut die = || dice.roll(self.roller, handful.sides, self.purpose);
            for _ in 0..handful.count.abs() {
                let first = die();
                let face = if first <= self.low_dice.reroll.into() { die() } else { first };
                total += self.low_dice.counted(face, handful.sides) as f32 * handful.count.signum() as f32;
            }
        }
        total
    }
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
        Self { plan, streams: BySeat::filled(Stream(0), plan.seats.len()) }
    }

    /// The seed is hashed before the index is mixed in, or neighbouring seeds would share fights.
    pub fn start_fight(&mut self, seed: u64, index: u64) {
        let hashed = |value| Stream(Stream(value).next()).next();
        let fight = hashed(hashed(seed) ^ index);
        for (stream, seat) in self.streams.iter_mut().zip(&self.plan.seats) {
            *stream = Stream(Stream(fight ^ seat.stream).next());
        }
    }
}

impl Dice for SeededDice<'_> {
    #[inline(always)]
    fn roll(&mut self, roller: Seat, sides: u32, _: Purpose) -> u32 {
        // Widening leaves a bias below 1 in 10^13, and needs no loop.
        ((u128::from(self.luck(roller)) * u128::from(sides)) >> 64) as u32 + 1
    }

    #[inline(always)]
    fn luck(&mut self, roller: Seat) -> u64 {
        self.streams[roller].next()
    }
}

/// Luck that depends only on a seed and a creature, for where a command may be run more than once.
pub fn steady_luck(seed: u64, id: Id) -> u64 {
    Stream(Stream(seed).next() ^ id.number()).next()
}

/// FNV-1a, because the standard hasher may change what a seed gives.
pub fn steady_hash(values: impl IntoIterator<Item = u64>) -> u64 {
    values
        .into_iter()
        .fold(0xCBF2_9CE4_8422_2325, |hash, value| (hash ^ value).wrapping_mul(0x0100_0000_01B3).rotate_left(23))
}
