//! Creatures in a fight, singly and in sets.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

const SEATS: usize = u128::BITS as usize;

/// A creature's place in the fight's tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Seat(u8);

impl Seat {
    pub const FIRST: Self = Self(0);

    pub fn new(index: usize) -> Self {
        debug_assert!(index < SEATS);
        Self(index as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A creature's lasting name, which stays the same as others come and go.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Id(u32);

impl Id {
    /// The bits above these count a summoner's followers.
    const OWN_BITS: u32 = 24;

    pub fn new(number: u32) -> Self {
        Self(number % (1 << Self::OWN_BITS))
    }

    pub(super) fn number(self) -> u64 {
        self.0.into()
    }

    pub fn next(self) -> Self {
        Self::new(self.0.wrapping_add(1))
    }

    pub(super) fn follower(self, nth: usize) -> Self {
        Self(self.0 | (nth as u32 + 1) << Self::OWN_BITS)
    }

    /// How many seats a summoner needs for this creature to have one.
    pub(super) fn followers_needed(self) -> usize {
        (self.0 >> Self::OWN_BITS) as usize
    }

    pub fn summoner(self) -> Option<Self> {
        (self.followers_needed() > 0).then(|| Self::new(self.0))
    }
}

/// A value for each seat of a plan.
pub struct BySeat<T>(Vec<T>);

impl<T: Clone> BySeat<T> {
    pub fn filled(value: T, seats: usize) -> Self {
        Self(vec![value; seats])
    }
}

impl<T: Clone> Clone for BySeat<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clone_from(&source.0);
    }
}

impl<T> FromIterator<T> for BySeat<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Self {
        Self(values.into_iter().collect())
    }
}

impl<T> std::ops::Deref for BySeat<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> std::ops::DerefMut for BySeat<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}

/// Looking a bit up is quicker than shifting 128 of them. A row for every byte needs no bounds check.
static BITS: [u128; 256] = {
    let (mut bits, mut index) = ([0; 256], 0);
    while index < SEATS {
        bits[index] = 1 << index;
        index += 1;
    }
    bits
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seats(u128);

impl Seats {
    pub const NONE: Self = Self(0);
    pub const ALL: Self = Self(u128::MAX);

    pub fn only(seat: Seat) -> Self {
        Self(BITS[seat.index()])
    }

    pub fn contains(self, seat: Seat) -> bool {
        let word = if seat.0 < 64 { self.0 as u64 } else { (self.0 >> 64) as u64 };
        word >> (seat.0 % 64) & 1 == 1
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn len(self) -> usize {
        // Counting bits is slow on the ordinary processor, and the upper half is mostly empty.
        (self.0 as u64).count_ones() as usize + if self.0 >> 64 == 0 { 0 } else { count_upper_half(self.0) }
    }

    pub fn insert(&mut self, seat: Seat) {
        *self |= Self::only(seat);
    }

    pub fn remove(&mut self, seat: Seat) {
        *self = self.without(seat);
    }

    pub fn set(&mut self, seat: Seat, present: bool) {
        self.0 ^= (self.0 ^ u128::from(present).wrapping_neg()) & Self::only(seat).0;
    }

    pub fn without(self, seat: Seat) -> Self {
        self - Self::only(seat)
    }

    /// These or none, without a branch.
    pub fn only_if(self, condition: bool) -> Self {
        std::hint::select_unpredictable(condition, self, Self::NONE)
    }

    /// Whether it holds more than one.
    pub fn is_several(self) -> bool {
        !self.skipping(1).is_empty()
    }

    pub fn first(self) -> Option<Seat> {
        (self.0 != 0).then(|| Seat(self.0.trailing_zeros() as u8))
    }

    /// All but the first `count` members.
    pub fn skipping(self, count: usize) -> Self {
        Self((0..count).fold(self.0, |bits, _| bits & bits.wrapping_sub(1)))
    }

    /// One member, picked evenly by random bits.
    pub fn pick(self, luck: u64) -> Option<Seat> {
        self.pick_among(self.len(), luck)
    }

    /// The same, for a caller that knows how many there are.
    pub fn pick_among(self, len: usize, luck: u64) -> Option<Seat> {
        self.skipping((((luck >> 32) * len as u64) >> 32) as usize).first()
    }

    pub fn filter(self, mut keep: impl FnMut(Seat) -> bool) -> Self {
        self.into_iter().filter(|&seat| keep(seat)).collect()
    }
}

#[cold]
fn count_upper_half(bits: u128) -> usize {
    (bits >> 64).count_ones() as usize
}

/// Walks a word at a time, which is quicker than shifting all 128 bits.
pub struct Iter {
    word: u64,
    next_word: u64,
    offset: u8,
}

impl Iterator for Iter {
    type Item = Seat;

    fn next(&mut self) -> Option<Seat> {
        if self.word == 0 {
            if self.next_word == 0 {
                return None;
            }
            std::hint::cold_path();
            *self = Self { word: self.next_word, next_word: 0, offset: 64 };
        }
        let seat = Seat(self.offset + self.word.trailing_zeros() as u8);
        self.word &= self.word - 1;
        Some(seat)
    }
}

impl IntoIterator for Seats {
    type Item = Seat;
    type IntoIter = Iter;

    fn into_iter(self) -> Iter {
        Iter { word: self.0 as u64, next_word: (self.0 >> 64) as u64, offset: 0 }
    }
}

impl FromIterator<Seat> for Seats {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, |all, seat| all | Self::only(seat))
    }
}

impl BitOr for Seats {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Seats {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for Seats {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Seats {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn a_set_agrees_with_a_list_in_both_halves(list in prop::collection::btree_set(0..SEATS, 0..20), luck: u64) {
            let seats: Seats = list.iter().copied().map(Seat::new).collect();
            prop_assert!(seats.into_iter().map(Seat::index).eq(list.iter().copied()));
            prop_assert!((0..SEATS).all(|index| seats.contains(Seat::new(index)) == list.contains(&index)));
            prop_assert_eq!(seats.len(), list.len());
            prop_assert_eq!(seats.pick(luck).is_some_and(|seat| seats.contains(seat)), !list.is_empty());
        }
    }
}
