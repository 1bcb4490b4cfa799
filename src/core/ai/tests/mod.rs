//! The AI is held to what a table would believe.

mod actions;
mod pruning;
mod replays;
mod spells;
mod styles;
mod targets;

use std::sync::Arc;

use super::*;
use crate::core::fight::{Economy, Event, Manoeuvre, State};
use crate::core::model::{
    DamageMode, DamageType, Edition, Encounter, GmStyle, Habits, Light, Line, Occupation, Players, Preference, Recipe,
    Side, Spending,
};
use crate::core::sim::{Combatant, Replay, Report, Settings, Simulation};
use crate::library::{builder, bundled_content, bundled_creature};

fn lineup(heroes: &[&str], monsters: &[(&str, u32)]) -> Encounter {
    let mut encounter = Encounter::default();
    let named = |name: &str| Arc::clone(bundled_creature(name).unwrap());
    heroes.iter().for_each(|hero| _ = encounter.add(Side::Heroes, named(hero), 1));
    monsters.iter().for_each(|&(name, count)| _ = encounter.add(Side::Monsters, named(name), count));
    encounter
}

fn party(level: u8, monsters: &[(&str, u32)]) -> Encounter {
    let heroes = ["Fighter", "Cleric", "Wizard", "Rogue"].map(|class| format!("{class} {level}"));
    lineup(&heroes.each_ref().map(String::as_str), monsters)
}

fn simulation(encounter: &Encounter) -> Simulation {
    Simulation::new(encounter, bundled_content(), Settings { fights: 100, ..Settings::default() }).unwrap()
}

fn played(encounter: &Encounter) -> Report {
    simulation(encounter).report()
}

fn uses(it: &Combatant, name: &str) -> f64 {
    it.spells_cast.get(name).or(it.uses.get(name)).copied().unwrap_or(0.0)
}

/// The events of some fights, with the plan that names them.
fn replayed(encounter: &Encounter, fights: u64) -> (Plan, Vec<Event>) {
    let simulation = simulation(encounter);
    let events = (0..fights).flat_map(|index| simulation.replay(index).events).collect();
    (simulation.plan, events)
}

fn turns(events: &[Event]) -> impl Iterator<Item = &[Event]> {
    events.split(|event| matches!(event, Event::Turn(_)))
}

fn with_subclass(stock: &str, subclass: &str) -> Encounter {
    let mut recipe = Recipe::clone(bundled_creature(stock).unwrap().recipe.as_ref().unwrap());
    recipe.classes[0].subclass = Some(subclass.into());
    let mut encounter = lineup(&["Cleric 6"], &[("Ogre", 3), ("Cult Fanatic", 2)]);
    encounter.add(Side::Heroes, builder::build(recipe, Edition::Of2014).unwrap(), 1);
    encounter
}

/// A change to the AI or to the rules shows here, and is then made on purpose.
#[test]
fn seeded_results_are_as_stored() {
    let fights = [
        party(1, &[("Orc", 3)]),
        party(5, &[("Troll", 1), ("Goblin", 12)]),
        party(10, &[("Adult Black Dragon", 1)]),
        party(17, &[("Lich", 1), ("Vampire", 1)]),
    ];
    let results = fights
        .map(|it| played(&it))
        .map(|it| format!("{:.2} {:.2} {:.2}", it.win_rate, it.any_death_rate, it.rounds.mean));
    assert_eq!(results, ["0.94 0.13 3.26", "0.96 0.05 3.22", "0.58 0.43 4.58", "0.95 0.18 3.09"]);
}
