//! What levels of exhaustion do.

use super::procedure::ExhaustionRule;
use crate::core::model::{Quality, Set};

pub const KILLS: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hindrances {
    pub qualities: Set<Quality>,
    pub hampers_checks: bool,
    pub hampers_saves: bool,
    pub halves_hp: bool,
    /// What is taken from each d20, and from its speed.
    pub penalty: i32,
    pub feet: i16,
}

/// SRD 5.1, Conditions, and SRD 5.2.1, Rules Glossary.
pub fn hindrances(rule: ExhaustionRule, level: u8) -> Hindrances {
    match rule {
        _ if level == 0 => Hindrances::default(),
        ExhaustionRule::ByLevel => {
            let from_level = [(2, Quality::HalfSpeed), (3, Quality::AttacksWithDisadvantage), (5, Quality::NoSpeed)];
            Hindrances {
                qualities: from_level.into_iter().filter(|&(least, _)| level >= least).map(|(_, it)| it).collect(),
                hampers_checks: true,
                hampers_saves: level >= 3,
                halves_hp: level >= 4,
                ..Hindrances::default()
            }
        }
        ExhaustionRule::Penalty => {
            Hindrances { penalty: 2 * i32::from(level), feet: 5 * i16::from(level), ..Hindrances::default() }
        }
    }
}
