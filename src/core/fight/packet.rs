//! Damage on its way to a target, by type.

use crate::core::model::{DamageMode, DamageType, Set, Word};
use crate::core::rules::{damage, lesser};

/// Far past any hit point maximum. It keeps stacked multipliers finite.
const MOST_SCALED: f32 = 1e6;

/// The typed parts of one hit.
#[derive(Clone, Copy, Default)]
pub struct Packet {
    pub(super) parts: [f32; DamageType::ALL.len()],
    pub(super) kinds: Set<DamageType>,
    /// What the game master gave no type, which no defence applies to.
    pub(super) untyped: f32,
    pub(super) total: f32,
}

impl Packet {
    pub const EMPTY: Self = Self { parts: [0.0; DamageType::ALL.len()], kinds: Set::EMPTY, untyped: 0.0, total: 0.0 };

    pub fn kinds(&self) -> Set<DamageType> {
        self.kinds
    }

    pub(super) fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.untyped == 0.0
    }

    pub fn total(&self) -> f32 {
        self.total
    }

    pub fn total_of(&self, kinds: Set<DamageType>) -> f32 {
        (self.kinds & kinds).iter().map(|kind| self.parts[kind.index()]).sum()
    }

    /// Takes these types out, and returns what they came to.
    pub(super) fn take(&mut self, kinds: Set<DamageType>) -> f32 {
        let taken = self.total_of(kinds);
        kinds.iter().for_each(|kind| self.parts[kind.index()] = 0.0);
        self.total = self.total_of(self.kinds) + self.untyped;
        taken
    }

    pub(super) fn add(&mut self, kind: DamageType, amount: f32) {
        self.parts[kind.index()] += amount;
        self.total += amount;
        self.kinds.insert(kind);
    }

    pub(super) fn add_any(&mut self, kind: Option<DamageType>, amount: f32) {
        match kind {
            Some(kind) => self.add(kind, amount),
            None => (self.untyped, self.total) = (self.untyped + amount, self.total + amount),
        }
    }

    #[inline(always)]
    pub(super) fn scale(&mut self, factor: f32, mode: DamageMode) {
        if factor != 1.0 {
            self.scale_parts(factor, mode);
        }
    }

    #[inline(never)]
    fn scale_parts(&mut self, factor: f32, mode: DamageMode) {
        self.untyped = damage::scaled(self.untyped, factor, mode);
        self.total = self.untyped;
        for kind in self.kinds.iter() {
            let part = &mut self.parts[kind.index()];
            *part = lesser(damage::scaled(*part, factor, mode), MOST_SCALED);
            self.total += *part;
        }
    }

    pub(super) fn reduce(&mut self, mut amount: f32) {
        for kind in self.kinds.iter() {
            amount = damage::absorb(&mut self.parts[kind.index()], amount);
        }
        damage::absorb(&mut self.untyped, amount);
        self.total = self.total_of(self.kinds) + self.untyped;
    }
}
