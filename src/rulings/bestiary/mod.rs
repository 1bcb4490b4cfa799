//! What makes each monster frightening.

mod bodies;
mod holds;
mod light;
mod minds;
mod presence;
mod repertoire;
mod revised;
mod traits;
mod venoms;
mod wasting;

use super::arena::*;

/// The monster has a companion, so that the fight outlasts it.
fn against(hero: Actor, monster: &str) -> Arena {
    battle([hero], [bundled(monster), soldier()])
}

/// The hero has a companion, so that the fight outlasts it.
fn pair_against(hero: Actor, monster: &str) -> Arena {
    battle([hero, soldier()], [bundled(monster)])
}
