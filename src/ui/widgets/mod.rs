//! Pieces that several screens share.

mod buttons;
pub mod charts;
pub mod fields;
mod layout;
pub mod stat_block;
pub mod trend;

pub use buttons::*;
pub use layout::*;
