//! Abilities that a book prints once, and then only points to: "As ancient void dragon."

use std::sync::Arc;

use super::pattern::{Groups, pattern};
use crate::core::fight::check_creature;
use crate::core::model::{Ability, Creature, Fidelity, is_named};
use crate::library::bundled_content;

/// Gives each such ability the mechanics of its namesake, if that creature is among these.
pub fn follow(creatures: &mut [Arc<Creature>]) {
    for at in 0..creatures.len() {
        for index in 0..creatures[at].abilities.len() {
            let Some(original) = pointed_to(&creatures[at].abilities[index], creatures) else { continue };
            let mut creature = Creature::clone(&creatures[at]);
            creature.abilities[index] = original.clone();
            if check_creature(&creature, bundled_content()).is_ok() {
                creatures[at] = Arc::new(creature);
            }
        }
    }
}

fn pointed_to<'a>(ability: &Ability, creatures: &'a [Arc<Creature>]) -> Option<&'a Ability> {
    (ability.fidelity == Fidelity::NotSimulated).then_some(())?;
    let found = pattern!(r"^As (?:the |an? )?(?<name>[^.,]{1,60})\.?$").captures(&ability.text)?;
    let owner = creatures.iter().find(|it| is_named(&it.name, found.text("name")))?;
    owner.abilities.iter().find(|it| it.name == ability.name && it.cost == ability.cost)
}
