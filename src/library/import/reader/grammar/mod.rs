//! Parses words into a small [`tree`]. Nothing here knows what came before in an entry.
//!
//! Every word of a sentence ends up in some clause, if only in [`tree::Clause::Unread`].

mod asides;
pub mod attack;
mod deeds;
mod edges;
mod endings;
pub mod harmless;
mod hindrances;
mod moments;
pub mod names;
mod places;
pub mod provisos;
pub mod routine;
mod saves;
pub mod sentence;
pub mod tree;
pub mod whom;
