//! Creatures in a fight, singly and in sets.

use std::ops::{BitAnd, BitOr, BitOrAssign, Index, IndexMut, Sub};

const SEATS: usize = u128::BITS as usize;
/// Tables have a row for every byte, which spares each look-up a bounds check.
const ROWS: usize = 1 << u8::BITS;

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

/// A value for every seat that there could be, so that looking one up cannot fail.
#[derive(Clone)]
pub struct BySeat<T>([T; ROWS]);

impl<T: Clone> BySeat<T> {
    pub fn filled(value: T) -> Self {
        Self(std::array::from_fn(|_| value.clone()))
    }
}

impl<T> std::ops::Deref for BySeat<T> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> BySeat<T> {
    pub fn first_mut(&mut self, count: usize) -> &mut [T] {
        &mut self.0[..count]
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

/// Looking a bit up is quicker than shifting 128 of them.
static BITS: [u128; ROWS] = {
    let (mut bits, mut index) = ([0; ROWS], 0);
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

    pub fn last(self) -> Option<Seat> {
        self.0.checked_ilog2().map(|bit| Seat(bit as u8))
    }

    /// The members from `seat` on.
    pub fn starting_at(self, seat: Seat) -> Self {
        Self(self.0 & Self::only(seat).0.wrapping_neg())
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
