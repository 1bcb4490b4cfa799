//! The sum of a creature's passive features and statuses.

use super::Economy;
use crate::core::model::{Condition, DamageType, Occasion, Quality, Score, Set, words};
use crate::core::rules::conditions;
use crate::core::rules::d20::Edges;

/// Everything that statuses can change about a creature, summed.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    pub ac: i16,
    /// The feet that are added to its speed.
    pub speed: i16,
    pub critical_on: u8,
    pub conditions: Set<Condition>,
    pub qualities: Set<Quality>,
    pub save_advantage: Set<Score>,
    pub save_advantage_against: Set<Condition>,
    pub resist: Set<DamageType>,
    pub immune: Set<DamageType>,
    pub vulnerable: Set<DamageType>,
    pub loses_defences: Set<DamageType>,
    pub ignores_resistance: Set<DamageType>,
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
        speed: 0,
        immune: Set::EMPTY,
        vulnerable: Set::EMPTY,
        loses_defences: Set::EMPTY,
        ignores_resistance: Set::EMPTY,
        immune_to: Set::EMPTY,
        hears: Set::EMPTY,
        overhears: Set::EMPTY,
        spies: Set::EMPTY,
        endings: Set::EMPTY,
        grants: Set::EMPTY,
    };

    /// Whether its holder can act, be seen and be attacked as usual, and may go for any enemy.
    pub fn is_plain(&self) -> bool {
        use {Condition::*, Quality::*};
        !self.conditions.intersects(Set::of([Incapacitated, Charmed, Frightened]))
            & !self.is_concealed()
            & !self.qualities.intersects(Set::of([Idle, Enclosed, Turncoat, Elusive, ShedsLight]))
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
        self.speed = self.speed.saturating_add(other.speed);
        self.immune |= other.immune;
        self.vulnerable |= other.vulnerable;
        self.loses_defences |= other.loses_defences;
        self.ignores_resistance |= other.ignores_resistance;
        self.immune_to |= other.immune_to;
        self.hears |= other.hears;
        self.overhears |= other.overhears;
        self.spies |= other.spies;
        self.endings |= other.endings;
        self.grants |= other.grants;
    }
}

/// What a creature's own standing does to attack rolls.
#[derive(Clone, Copy, Default)]
pub struct AttackEdges {
    pub attacking: Edges,
    /// From afar, and from within 5 feet.
    pub attacked: [Edges; 2],
}

impl AttackEdges {
    pub fn of(held: Set<Condition>, qualities: Set<Quality>) -> Self {
        use Quality::*;
        let is = |quality| qualities.contains(quality);
        let mut attack_edges = Self {
            attacking: Edges::new(is(AttacksWithAdvantage), is(AttacksWithDisadvantage)),
            attacked: [Edges::new(is(AttackedWithAdvantage), is(AttackedWithDisadvantage)); 2],
        };
        if !held.is_empty() || is(Dodging) {
            let sees_it_coming = dodges(held, qualities) & conditions::sees(held, Set::EMPTY);
            let edges = |(advantage, disadvantage)| Edges::new(advantage, disadvantage);
            attack_edges.attacking = attack_edges.attacking | edges(conditions::attack_edges(held, Set::EMPTY, true));
            for close in [false, true] {
                let attacked = &mut attack_edges.attacked[usize::from(close)];
                *attacked = *attacked
                    | edges(conditions::attack_edges(Set::EMPTY, held, close))
                    | Edges::new(false, sees_it_coming);
            }
        }
        attack_edges
    }
}

/// SRD 5.1, Dodge: the benefit is lost with the ability to act or to move.
pub(super) fn dodges(held: Set<Condition>, qualities: Set<Quality>) -> bool {
    qualities.contains(Quality::Dodging)
        && !held.contains(Condition::Incapacitated)
        && !conditions::cannot_move(held)
        && !qualities.contains(Quality::NoSpeed)
}

words! {
    /// Something other than time that ends a status.
    pub enum Ending {
        Concentration = "concentration",
        Damaged = "damage",
        Healed = "healing",
        HolderDrops = "dropping",
        HolderUnconscious = "falling unconscious",
        ConditionGone = "losing the condition that it hangs on",
        SourceIncapacitated = "an incapacitated source",
        SourceGone = "its source leaving the fight",
        TempHpGone = "losing the temporary hit points",
        Escape = "escaping",
    }
}
