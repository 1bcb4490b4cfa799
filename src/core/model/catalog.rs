//! The features, spells and creatures that a creature can refer to by name.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use serde::{Deserialize, Serialize};

use super::{Ability, Class, Creature, FeatureUse, Fidelity, School, Score, Set, Word, is_default};
use crate::dice::{Amount, Formula};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Feature {
    /// Variables that each creature can set. All of a creature's abilities can read them.
    #[serde(default, skip_serializing_if = "is_default")]
    pub numbers: BTreeMap<String, Number>,
    /// Features that come with it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub needs: Vec<String>,
    pub ability: Ability,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Number {
    pub label: String,
    pub default: Formula,
    /// It is 1 for yes and 0 for no.
    #[serde(default, skip_serializing_if = "is_default")]
    pub is_switch: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Spell {
    pub level: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub school: Option<School>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub classes: Set<Class>,
    /// These three are for people. The ability says how the spell is played.
    #[serde(default, skip_serializing_if = "is_default")]
    pub range: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub duration: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub save: Option<Score>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub ritual: bool,
    pub ability: Ability,
}

#[derive(Debug, Default)]
pub struct Catalog {
    pub features: ByName<Feature>,
    pub spells: ByName<Spell>,
    pub creatures: ByName<Arc<Creature>>,
    /// What any built hero can do: dodge, help, grapple and so on.
    pub basic_actions: Vec<Ability>,
}

/// Things found by name, whatever its letter case, spaces and punctuation.
#[derive(Debug)]
pub struct ByName<T>(BTreeMap<String, Lazy<T>>);

type Lazy<T> = LazyLock<T, Box<dyn FnOnce() -> T + Send>>;

impl<T> Default for ByName<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T> ByName<T> {
    pub fn insert(&mut self, name: &str, item: T)
    where
        T: Send + 'static,
    {
        self.insert_lazily(name, || item);
    }

    /// `read` runs when the item is first asked for.
    pub fn insert_lazily(&mut self, name: &str, read: impl FnOnce() -> T + Send + 'static) {
        self.0.insert(loose_name(name), LazyLock::new(Box::new(read)));
    }

    pub fn get(&self, name: &str) -> Option<&T> {
        self.0.get(&loose_name(name)).map(LazyLock::force)
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        self.0.values().map(LazyLock::force)
    }
}

pub fn loose_name(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

/// An ability's name and how faithfully it is played.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Label {
    pub name: String,
    pub fidelity: Fidelity,
    pub note: String,
}

impl Catalog {
    /// A creature's features, followed by those that they need and it does not list.
    pub fn features_of(&self, creature: &Creature) -> Vec<(FeatureUse, Option<&Feature>)> {
        let mut found: Vec<(FeatureUse, Option<&Feature>)> = Vec::new();
        let mut waiting: std::collections::VecDeque<FeatureUse> = creature.features.iter().cloned().collect();
        while let Some(used) = waiting.pop_front() {
            if found.iter().all(|(other, _)| loose_name(&other.name) != loose_name(&used.name)) {
                let feature = self.features.get(&used.name);
                waiting.extend(feature.iter().flat_map(|feature| &feature.needs).map(FeatureUse::new));
                found.push((used, feature));
            }
        }
        found
    }

    /// Every feature, ability and spell of a creature, known to Augury or not.
    pub fn labels(&self, creature: &Creature) -> Vec<Label> {
        let label = |name: &str, ability: Option<&Ability>| match ability {
            Some(known) => Label { name: known.name.clone(), fidelity: known.fidelity, note: known.note.clone() },
            None => {
                Label { name: name.into(), fidelity: Fidelity::NotSimulated, note: "Augury does not know it.".into() }
            }
        };
        let features = self.features_of(creature);
        let features = features.iter().map(|(used, feature)| label(&used.name, feature.map(|f| &f.ability)));
        let abilities = creature.abilities.iter().map(|ability| label(&ability.name, Some(ability)));
        let spells = creature.casting.known().map(|(name, _)| label(name, self.spells.get(name).map(|s| &s.ability)));
        features.chain(abilities).chain(spells).collect()
    }
}

/// What the names in one creature's formulas stand for.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Variables(BTreeMap<String, Amount>);

impl Variables {
    pub fn of(creature: &Creature, catalog: &Catalog) -> Result<Self, Flaw> {
        let casting = &creature.casting;
        let caster_level = casting.level.map_or(creature.level, f32::from);
        let tier = 1 + [5.0, 11.0, 17.0].iter().filter(|&&level| caster_level >= level).count();
        let mut variables = Self::default();
        variables.set("level", creature.level);
        variables.set("ac", creature.ac as f32);
        variables.set("max_hp", creature.hp as f32);
        variables.set("pb", creature.proficiency as f32);
        variables.set("spell_dc", casting.dc as f32);
        variables.set("spell_mod", casting.modifier as f32);
        variables.set("spell_attack", casting.modifier as f32 + creature.proficiency as f32);
        variables.set("tier", tier as f32);
        for &score in Score::ALL {
            variables.set(&score.short_name().to_lowercase(), creature.modifier(score) as f32);
        }
        for (used, feature) in catalog.features_of(creature) {
            for (name, number) in feature.iter().flat_map(|feature| &feature.numbers) {
                let amount = variables.fold(used.with.get(name).unwrap_or(&number.default));
                let amount = amount.map_err(|cause| Flaw::new(format!("{}, {}", used.name, number.label), cause))?;
                variables.0.insert(name.clone(), amount);
            }
        }
        Ok(variables)
    }

    pub fn set(&mut self, name: &str, value: f32) {
        self.0.insert(name.to_owned(), value.into());
    }

    pub fn get(&self, name: &str) -> Option<&Amount> {
        self.0.get(name)
    }

    pub fn fold(&self, formula: &Formula) -> Result<Amount, String> {
        formula.fold(&|name| self.get(name).cloned())
    }
}

/// Why a creature cannot fight.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{field}: {cause}")]
pub struct Flaw {
    pub field: String,
    pub cause: String,
}

impl Flaw {
    pub fn new(field: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { field: field.into(), cause: cause.into() }
    }
}
