//! What makes each monster frightening.

mod bodies;
mod holds;
mod light;
mod minds;
mod presence;
mod repertoire;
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

/// Without its bonus to initiative, which the arena's loaded die could not make up for.
fn monster_2024(name: &str) -> Actor {
    bundled(&format!("{name} (2024)")).edit(|it| it.initiative = Some(0))
}

fn against_2024(name: &str) -> Arena {
    battle([soldier(), soldier()], [monster_2024(name)])
}
