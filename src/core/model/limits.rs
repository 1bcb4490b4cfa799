//! The stated limits. Input past one is refused.

use std::fmt::Display;
use std::ops::RangeInclusive;

pub const CREATURES: usize = 128;
pub const ROUNDS: u16 = 100;
pub const FIGHTS: RangeInclusive<u64> = 1..=100_000_000;
pub const HIT_POINTS: RangeInclusive<u32> = 1..=100_000;
pub const ATTACKS_A_TURN: u32 = 100;
pub const DAMAGE_A_HIT: f32 = 10_000.0;
pub const ARMOR_CLASS: RangeInclusive<i32> = 0..=100;
pub const BONUS: RangeInclusive<i32> = -100..=100;
pub const SCORE: RangeInclusive<u8> = 0..=99;
pub const LEVEL: RangeInclusive<f32> = 0.0..=100.0;
pub const STRATEGY: RangeInclusive<u8> = 1..=10;
pub const USES: u16 = 10_000;
/// Of one boss, after the one that it begins in.
pub const PHASES: usize = 5;
/// In one pack.
pub const ENTRIES: usize = 2_000;
pub const NAME_CHARACTERS: usize = 200;
/// Actions and triggers of one creature, counting a spell once for each slot level.
pub const MOVES: usize = 2_000;

pub fn within<T: PartialOrd + Display>(field: &str, value: T, range: RangeInclusive<T>) -> Result<(), Flaw> {
    let cause = || format!("must be from {} to {}, not {value}", range.start(), range.end());
    if range.contains(&value) { Ok(()) } else { Err(Flaw::new(field, cause())) }
}

/// Why a creature cannot fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct Flaw {
    pub field: String,
    pub cause: String,
}

impl Flaw {
    pub fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }
}
