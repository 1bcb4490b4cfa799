//! Pieces that several screens share.

mod buttons;
pub mod charts;
mod dialog;
pub mod fields;
mod fitting;
pub mod focus;
mod layout;
mod plot;
pub mod stat_block;
mod token;
pub mod trend;

pub use buttons::*;
pub use dialog::*;
pub use fitting::*;
pub use layout::*;
pub use token::Token;
