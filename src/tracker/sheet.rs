//! A creature, with what the engine knows of its resources and abilities.

use std::sync::Arc;

use crate::core::fight::{Move, PoolPlan, Profile, ProfileId, Refill, Tables, compile_creature};
use crate::core::model::{Cost, Creature, Flaw};
use crate::library::catalog;

pub struct Sheet {
    pub creature: Arc<Creature>,
    pub(super) tables: Tables,
    pub(super) profile: ProfileId,
}

impl PartialEq for Sheet {
    fn eq(&self, other: &Self) -> bool {
        self.creature == other.creature
    }
}

impl std::fmt::Debug for Sheet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.creature.name)
    }
}

impl Sheet {
    pub fn new(creature: Arc<Creature>) -> Result<Self, Flaw> {
        let (tables, profile) = compile_creature(&creature, catalog())?;
        Ok(Self { creature, tables, profile })
    }

    pub(super) fn figures(&self) -> &Profile {
        &self.tables[self.profile]
    }

    /// What can be ticked off: slots, uses, recharges and legendary actions.
    pub fn resources(&self) -> impl Iterator<Item = &PoolPlan> + Clone {
        let pools = self.figures().pools.iter().map(|&pool| &self.tables[pool]);
        pools.filter(|pool| !matches!(pool.refill, Refill::EachTurn | Refill::Counter) && pool.size > 0)
    }

    fn first_moves(&self) -> impl Iterator<Item = &Move> {
        let kit = &self.figures().kit;
        kit.actions.iter().chain(kit.triggers().map(|trigger| &trigger.ladder)).map(|ladder| &self.tables[ladder[0]])
    }

    /// The names of its spells, or of its other abilities that spend or start something.
    pub fn usable(&self, spells: bool) -> Vec<&str> {
        let matters = |what: &&Move| what.spell_level.is_some() == spells && !what.routine && (what.optional || spells);
        let mut names: Vec<_> =
            self.first_moves().filter(matters).map(|what| self.tables[what.name].as_str()).collect();
        names.sort_unstable();
        names.dedup();
        names
    }

    /// The name and amount of what it heals at the start of its turn.
    pub(super) fn regeneration(&self) -> Option<(&str, u32)> {
        let (what, amount) = self.figures().kit.regeneration(&self.tables)?;
        Some((self.tables[what.name].as_str(), amount.mean() as u32))
    }

    pub(super) fn outlasts_zero(&self) -> bool {
        self.figures().kit.outlasts_zero(&self.tables)
    }

    pub(super) fn has_a_lair(&self) -> bool {
        self.creature.abilities.iter().any(|ability| ability.cost.contains(&Cost::Lair))
    }
}
