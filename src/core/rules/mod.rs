//! The rules as small pure functions, shared by the simulator, its AI and the table.

pub mod conditions;
pub mod d20;
pub mod damage;
pub mod dying;
pub mod exhaustion;
pub mod morale;
pub mod procedure;
pub mod xp;

/// One instruction, where `f32::min` takes five to allow for NaN.
pub fn lesser(one: f32, other: f32) -> f32 {
    if one < other { one } else { other }
}

/// As [`lesser`] is to `f32::min`.
pub fn greater(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}
