//! What a move does in full, and how much a line of the log stands out.

use super::whose_turn;
use crate::core::model::{Ability, Creature, Fidelity, Spell, Variables};
use crate::library::catalog_of;
use crate::text::{Describer, Person, figures};

/// What one of a creature's actions, features or spells does, in paragraphs.
pub fn ability(creature: &Creature, name: &str) -> Vec<String> {
    let features =
        catalog_of(creature).features_of(creature).into_iter().filter_map(|(_, it)| it.map(|it| &it.ability));
    match creature.abilities.iter().chain(features).find(|it| it.name == name) {
        Some(it) => {
            let variables = Variables::of(creature, catalog_of(creature)).unwrap_or_default();
            [Describer::new(&variables, Person::of(creature.side)).text(it)].into_iter().chain(difference(it)).collect()
        }
        None => catalog_of(creature).spell(name).map(spell).unwrap_or_default(),
    }
}

/// A spell's level, range and duration, and then its text.
pub fn spell(Spell { level, school, range, duration, ability, .. }: &Spell) -> Vec<String> {
    let kind = match school {
        _ if *level == 0 => "Cantrip".to_owned(),
        Some(school) => format!("{}-level {school}", figures::ordinal(*level)),
        None => format!("{} level", figures::ordinal(*level)),
    };
    let facts = Vec::from_iter([&kind, range, duration].into_iter().filter(|it| !it.is_empty()).map(String::as_str));
    [facts.join(" · "), ability.text.clone()].into_iter().chain(difference(ability)).collect()
}

fn difference(ability: &Ability) -> Option<String> {
    match ability.fidelity {
        Fidelity::Exact => None,
        Fidelity::Approximate => Some(format!("≈ {}", ability.note)),
        Fidelity::NotSimulated | Fidelity::NoCombatEffect => Some("Its effect is left to you.".to_owned()),
    }
}

/// How much a line of the log stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    /// A round or a turn begins.
    Heading,
    /// Someone falls or dies.
    Grave,
}

/// A stored log is only text, so this goes by how the line ends.
pub fn tone(line: &str) -> Tone {
    let is_a_round = line.strip_prefix("Round ").is_some_and(|rest| rest.trim_end_matches('.').parse::<u16>().is_ok());
    match line {
        _ if is_a_round || whose_turn(line).is_some() => Tone::Heading,
        _ if line.ends_with(" dies.") || line.ends_with(" falls unconscious.") => Tone::Grave,
        _ => Tone::Plain,
    }
}
