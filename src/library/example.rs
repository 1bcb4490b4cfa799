//! The encounter that the first launch shows.

use std::sync::Arc;

use super::roster::creature;
use crate::core::model::{Edition, Encounter, Line, Side};

pub fn example_encounter(edition: Edition) -> Encounter {
    use Side::{Heroes, Monsters};
    let mut encounter = Encounter::new("Ambush at the Ford");
    encounter.set_edition(edition);
    let goblin = if edition == Edition::Of2014 { "Goblin" } else { "Goblin Warrior" };
    let lineup = [
        (Heroes, "Fighter 5", 1, Line::Front),
        (Heroes, "Cleric 5", 1, Line::Front),
        (Heroes, "Rogue 5", 1, Line::Middle),
        (Heroes, "Wizard 5", 1, Line::Back),
        (Monsters, "Troll", 1, Line::Front),
        (Monsters, "Ogre", 2, Line::Front),
        (Monsters, goblin, 4, Line::Back),
    ];
    for (side, name, count, line) in lineup {
        if let Some(creature) = creature(name, edition).or_else(|| creature(name, edition.other())) {
            encounter.add(side, Arc::clone(creature), count).in_line(line).linked = true;
        }
    }
    encounter
}
