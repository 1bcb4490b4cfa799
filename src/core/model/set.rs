//! Small sets of the members of an enum, held as bits.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// An enum of at most 32 members that have names for people.
pub trait Word: Copy + PartialEq + 'static {
    const ALL: &'static [Self];

    fn index(self) -> usize;

    /// In lower case, unless it is a proper name.
    fn name(self) -> &'static str;

    /// Ignores letter case and outer spaces.
    fn from_name(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|word| word.name().eq_ignore_ascii_case(text.trim()))
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Set<T>(u32, PhantomData<T>);

impl<T: Word> Set<T> {
    pub const EMPTY: Self = Self(0, PhantomData);

    pub fn all() -> Self {
        T::ALL.iter().copied().collect()
    }

    pub fn of<const N: usize>(members: [T; N]) -> Self {
        members.into_iter().collect()
    }

    pub fn contains(self, member: T) -> bool {
        self.0 & (1 << member.index()) != 0
    }

    pub fn intersects(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    pub fn includes(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether the two hold the same of these members.
    pub fn is_alike(self, other: Self, members: Self) -> bool {
        (self.0 ^ other.0) & members.0 == 0
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn insert(&mut self, member: T) {
        self.0 |= 1 << member.index();
    }

    pub fn set(&mut self, member: T, present: bool) {
        self.0 = self.0 & !(1 << member.index()) | u32::from(present) << member.index();
    }

    pub fn iter(self) -> impl Iterator<Item = T> {
        let mut bits = self.0;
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
        Self(members.into_iter().fold(0, |bits, member| bits | 1 << member.index()), PhantomData)
    }
}

impl<T> BitOr for Set<T> {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<T> BitOrAssign for Set<T> {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl<T> BitAnd for Set<T> {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<T> Sub for Set<T> {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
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

        const _: () = assert!(<$name as $crate::core::model::Word>::ALL.len() <= 32, "a set has 32 bits");

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad($crate::core::model::Word::name(*self))
            }
        }
    };
}
pub(crate) use words;
