//! What a creature has, once its names are looked up, and how faithfully each thing is played.

use std::collections::VecDeque;

use serde::Serialize;

use super::{Ability, Catalog, Creature, Feature, FeatureUse, Fidelity, is_named};

/// An ability's name and how faithfully it is played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Label {
    pub name: String,
    pub fidelity: Fidelity,
    pub note: String,
}

impl<'a> Catalog<'a> {
    /// A creature's features, followed by those that they need and it does not list.
    pub fn features_of(self, creature: &Creature) -> Vec<(FeatureUse, Option<&'a Feature>)> {
        let mut found: Vec<(FeatureUse, Option<&Feature>)> = Vec::new();
        let mut waiting = VecDeque::from_iter(creature.features.iter().cloned());
        while let Some(used) = waiting.pop_front() {
            let feature = self.feature(&used.name);
            let is_same = |(other, known): &(FeatureUse, Option<&Feature>)| match feature.zip(*known) {
                Some((feature, known)) => std::ptr::eq(feature, known),
                None => is_named(&other.name, &used.name),
            };
            if !found.iter().any(is_same) {
                waiting.extend(feature.iter().flat_map(|feature| &feature.needs).map(FeatureUse::new));
                found.push((used, feature));
            }
        }
        found
    }

    /// Every feature, ability and spell of a creature, known to Augury or not.
    pub fn labels(self, creature: &Creature) -> Vec<Label> {
        let label = |name: &str, ability: Option<&Ability>| match ability {
            Some(known) => Label { name: known.name.clone(), fidelity: known.fidelity, note: known.note.clone() },
            None => {
                Label { name: name.into(), fidelity: Fidelity::NotSimulated, note: "Augury does not know it.".into() }
            }
        };
        let features = self.features_of(creature);
        let features = features.iter().map(|(used, feature)| label(&used.name, feature.map(|f| &f.ability)));
        let abilities = creature.abilities.iter().chain(creature.phases.iter().flat_map(|phase| &phase.abilities));
        let abilities = abilities.map(|ability| label(&ability.name, Some(ability)));
        let spells = creature.casting.known().map(|(name, _)| label(name, self.spell(name).map(|it| &it.ability)));
        features.chain(abilities).chain(spells).collect()
    }
}
