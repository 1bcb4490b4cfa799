//! Who leads a side, and when a creature loses its nerve.

use crate::core::model::Panic;

#[derive(Clone, Copy)]
pub struct Rank {
    pub is_marked: bool,
    pub challenge: f32,
}

/// Those who are marked as leaders lead their side, or else the highest in challenge.
pub fn leads(one: Rank, mut side: impl Iterator<Item = Rank>) -> bool {
    one.is_marked || side.all(|other| !other.is_marked && other.challenge <= one.challenge)
}

pub fn is_so(panic: Panic, hp: f32, max_hp: f32, has_a_leader: bool) -> bool {
    match panic {
        Panic::Bloodied => super::damage::is_bloodied(hp, max_hp),
        Panic::Leaderless => !has_a_leader,
    }
}
