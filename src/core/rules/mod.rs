//! The rules as small pure functions, shared by the simulator, its AI and the table.

pub mod conditions;
pub mod d20;
pub mod damage;
pub mod dying;
pub mod lines;
pub mod morale;
pub mod xp;
