//! The numbers of the rows in a plan's tables.

use std::num::NonZeroU32;

macro_rules! ids {
    ($($id:ident),+) => {$(
        /// It counts from 1, so that an optional one takes no more room.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $id(NonZeroU32);

        impl $id {
            pub fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            pub fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )+};
}

ids!(ProfileId, MoveId, StatusId, PoolId, NameId);
