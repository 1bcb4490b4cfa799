//! How a creature has a feature of the catalogue.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Check, is_default};
use crate::dice::Formula;

/// A feature of the catalogue, with this creature's numbers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeatureUse {
    pub name: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub with: BTreeMap<String, Formula>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub tactic: Tactic,
}

impl FeatureUse {
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), with: BTreeMap::new(), tactic: Tactic::Usual }
    }
}

/// When a creature uses a feature.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    /// As the feature itself says.
    #[default]
    Usual,
    /// When the AI finds it worth its cost.
    Weighed,
    When(Vec<Check>),
    Never,
}
