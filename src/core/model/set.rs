//! Small sets of the members of an enum, held as bits.

use std::ops::{BitAnd, BitOr, BitOrAssign, Not, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An enum of at most 64 members that have names for people.
pub trait Word: Copy + PartialEq + 'static {
    /// The smallest integer with a bit for each member.
    type Bits: Bits;

    const ALL: &'static [Self];

    fn index(self) -> usize;

    /// In lower case, unless it is a proper name.
    fn name(self) -> &'static str;

    /// Ignores letter case and outer spaces.
    fn from_name(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name().eq_ignore_ascii_case(text.trim()))
    }
}

pub trait Bits: Copy + Eq + Into<u64> + BitAnd<Output = Self> + BitOr<Output = Self> + Not<Output = Self> {
    const NONE: Self;

    fn only(index: usize) -> Self;
}

/// Names the integer of a size. There is none of 16 bytes, so an enum of more than 64 members does not compile.
pub struct Bytes<const COUNT: usize>;

pub trait Integer {
    type Bits: Bits;
}

macro_rules! integers {
    ($($integer:ty),+) => {$(
        impl Bits for $integer {
            const NONE: Self = 0;

            fn only(index: usize) -> Self {
                1 << index
            }
        }

        impl Integer for Bytes<{ size_of::<$integer>() }> {
            type Bits = $integer;
        }
    )+};
}
integers!(u8, u16, u32, u64);

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T: Word>(T::Bits);

impl<T: Word> Set<T> {
    pub const EMPTY: Self = Self(T::Bits::NONE);

    pub fn all() -> Self {
        T::ALL.iter().copied().collect()
    }

    pub fn of<const N: usize>(members: [T; N]) -> Self {
        members.into_iter().collect()
    }

    fn only(member: T) -> Self {
        Self(T::Bits::only(member.index()))
    }

    pub fn contains(self, member: T) -> bool {
        self.intersects(Self::only(member))
    }

    pub fn intersects(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    pub fn includes(self, other: Self) -> bool {
        (other - self).is_empty()
    }

    /// Whether the two hold the same of these members.
    pub fn is_alike(self, other: Self, members: Self) -> bool {
        (self & members).0 == (other & members).0
    }

    pub fn is_empty(self) -> bool {
        self.0 == T::Bits::NONE
    }

    pub fn insert(&mut self, member: T) {
        *self |= Self::only(member);
    }

    pub fn set(&mut self, member: T, present: bool) {
        *self = if present { *self | Self::only(member) } else { *self - Self::only(member) };
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        let mut bits: u64 = self.0.into();
        std::iter::from_fn(move || {
            let member = T::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*member)
        })
    }
}

impl<T: Word> Default for Set<T> {
    fn default() -> Self {
        Self::EMPTY
    }
}

impl<T: Word> FromIterator<T> for Set<T> {
    fn from_iter<I: IntoIterator<Item = T>>(members: I) -> Self {
        members.into_iter().fold(Self::EMPTY, |set, member| set | Self::only(member))
    }
}

impl<T: Word> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl<T: Word> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl<T: Word> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Word> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl<T: Word> std::fmt::Debug for Set<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter().map(Word::name)).finish()
    }
}

impl<T: Word + Serialize> Serialize for Set<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, T: Word + Deserialize<'de>> Deserialize<'de> for Set<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Ok(Vec::<T>::deserialize(deserializer)?.into_iter().collect())
    }
}

/// Declares an enum whose members are [`Word`]s.
macro_rules! words {
    ($(#[$meta:meta])* $visibility:vis enum $name:ident { $($(#[$member_meta:meta])* $member:ident = $text:literal,)+ }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        #[serde(rename_all = "snake_case")]
        $visibility enum $name {
            $($(#[$member_meta])* $member,)+
        }

        impl $crate::core::model::Word for $name {
            type Bits = <$crate::core::model::Bytes<
                { [$($text),+].len().div_ceil(8).next_power_of_two() },
            > as $crate::core::model::Integer>::Bits;

            const ALL: &'static [Self] = &[$(Self::$member),+];

            fn index(self) -> usize {
                self as usize
            }

            fn name(self) -> &'static str {
                match self {
                    $(Self::$member => $text,)+
                }
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::core::model::Word::name(*self))
            }
        }
    };
}
pub(crate) use words;
