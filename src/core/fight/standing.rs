//! The sum of a creature's passive features and statuses.

use super::Economy;
use crate::core::model::{Condition, DamageType, Occasion, Quality, Score, Set, words};

/// Everything that statuses can change about a creature, summed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub ac: i16,
    pub critical_on: u8,
    pub conditions: Set<Condition>,
    pub qualities: Set<Quality>,
    pub save_advantage: Set<Score>,
    pub save_advantage_against: Set<Condition>,
    pub resist: Set<DamageType>,
    pub immune_to: Set<Condition>,
    /// The events that it has triggers for: its own, its allies' and its enemies'.
    pub hears: Set<Occasion>,
    pub overhears: Set<Occasion>,
    pub spies: Set<Occasion>,
    pub endings: Set<Ending>,
    /// The kinds of action that statuses grant it.
    pub grants: Set<Economy>,
}

impl Standing {
    pub const NEUTRAL: Self = Self {
        ac: 0,
        critical_on: 20,
        conditions: Set::EMPTY,
        qualities: Set::EMPTY,
        save_advantage: Set::EMPTY,
        save_advantage_against: Set::EMPTY,
        resist: Set::EMPTY,
        immune_to: Set::EMPTY,
        hears: Set::EMPTY,
        overhears: Set::EMPTY,
        spies: Set::EMPTY,
        endings: Set::EMPTY,
        grants: Set::EMPTY,
    };

    /// Whether nothing here changes how its holder attacks, or how and whether it is attacked.
    pub fn is_plain(&self) -> bool {
        use Quality::*;
        let telling = Set::of([
            AttacksWithAdvantage,
            AttacksWithDisadvantage,
            AttackedWithAdvantage,
            AttackedWithDisadvantage,
            Dodging,
            Idle,
            Enclosed,
            Turncoat,
        ]);
        self.conditions.is_empty() && !self.qualities.intersects(telling)
    }

    pub fn answers(&self) -> Set<Occasion> {
        self.hears | self.overhears | self.spies
    }

    pub fn add(&mut self, other: &Self) {
        self.ac = self.ac.saturating_add(other.ac);
        self.critical_on = self.critical_on.min(other.critical_on);
        self.conditions |= other.conditions;
        self.qualities |= other.qualities;
        self.save_advantage |= other.save_advantage;
        self.save_advantage_against |= other.save_advantage_against;
        self.resist |= other.resist;
        self.immune_to |= other.immune_to;
        self.hears |= other.hears;
        self.overhears |= other.overhears;
        self.spies |= other.spies;
        self.endings |= other.endings;
        self.grants |= other.grants;
    }
}

words! {
    /// Something other than time that ends a status.
    pub enum Ending {
        Concentration = "concentration",
        Damaged = "damage",
        HolderDrops = "dropping",
        SourceIncapacitated = "an incapacitated source",
        SourceGone = "its source leaving the fight",
        TempHpGone = "losing the temporary hit points",
        Escape = "escaping",
    }
}
