use std::sync::Arc;

use super::status::as_adjective;
use super::tell;
use crate::core::model::{Encounter, Side};
use crate::core::sim::{Settings, Simulation};
use crate::library::{bundled_content, bundled_creature};

fn lines(hero: &str, monster: &str) -> Vec<String> {
    let mut encounter = Encounter::default();
    for (side, name) in [(Side::Heroes, hero), (Side::Monsters, monster)] {
        encounter.add(side, Arc::clone(bundled_creature(name).unwrap()), 1);
    }
    let simulation = Simulation::new(&encounter, bundled_content(), Settings::default()).unwrap();
    (0..20).flat_map(|index| tell(&simulation.plan, &simulation.replay(index))).map(|line| line.text).collect()
}

#[test]
fn a_status_that_describes_its_holder_follows_is() {
    let described = [
        ("Marked", "marked"),
        ("Asleep", "asleep"),
        ("Held in its jaws", "held in its jaws"),
        ("Turning to stone", "turning to stone"),
        ("Unmoved by Eyebite", "unmoved by Eyebite"),
        ("In fog", "in fog"),
    ];
    for (name, words) in described {
        assert_eq!(as_adjective(name, false).as_deref(), Some(words));
    }
    for name in ["Bless", "Shield of Faith", "Leaping orb", "Sacred Weapon", "Blessing of the Forge", "Ärger", ""] {
        assert_eq!(as_adjective(name, false), None);
    }
}

#[test]
fn what_a_foe_inflicts_is_no_gain() {
    let lines = lines("Cleric 1", "Giant Ape");
    assert!(lines.iter().any(|line| line == "Giant Ape suffers Guiding Bolt."));
    assert!(lines.iter().all(|line| !line.contains("Giant Ape gains")));
}

#[test]
fn a_blows_features_are_not_named_beside_the_fire_that_answers_it() {
    let lines = lines("Fighter 11", "Azer");
    let taken_by = |name: &str| Vec::from_iter(lines.iter().filter(|line| line.starts_with(&format!("{name} takes"))));
    let is_credited = |line: &&String| line.contains("Great Weapon Fighting");
    let blows = lines.iter().filter(|line| line.contains("hits Azer with Greatsword")).count();
    assert!(blows > 0 && taken_by("Azer").into_iter().filter(is_credited).count() == blows);
    assert!(!taken_by("Fighter 11").iter().any(is_credited));
}
