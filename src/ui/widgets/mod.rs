//! Pieces that several screens share.

mod buttons;
pub mod charts;
mod dialog;
pub mod fields;
mod fitting;
pub mod focus;
mod layout;
mod panels;
mod plot;
pub mod stat_block;
mod tab_order;
mod tip;
mod token;
pub mod trend;
mod type_ahead;

pub use buttons::*;
pub use dialog::*;
pub use fitting::*;
pub use layout::*;
pub use panels::*;
pub use tab_order::lend_tab;
pub use tip::{NEXT_TIP, Tip, follow_tip_key};
pub use token::Token;
