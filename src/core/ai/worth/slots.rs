//! What a spell slot costs when the fight will run out of them.

use super::Valuer;
use crate::core::ai::figures::SLOT_LEVELS;
use crate::core::fight::{Economy, Move};

impl Valuer<'_> {
    /// The level of the best slot that the actor would have left over, if it cast its best spell in every round.
    pub fn spare_slot(&self) -> u8 {
        let (view, mut left) = (self.view, [0; SLOT_LEVELS]);
        for &pool in &view.profile(self.actor).pools {
            if let Some(count) = view.plan[pool].slot_level.and_then(|level| left.get_mut(usize::from(level))) {
                *count += view.state.pool(self.actor, pool);
            }
        }
        let mut needed = self.outlook.rounds_left;
        let is_enough = |&level: &u8| {
            needed -= f32::from(left[usize::from(level)]);
            needed < 0.0
        };
        (1..SLOT_LEVELS as u8).rev().find(is_enough).unwrap_or(0)
    }

    /// A slot that the fight will have a use for costs what a later spell loses by making do with a spare one.
    pub fn cost_of_a_scarce_slot(&self, what: &Move, spare_slot: impl FnOnce() -> u8) -> f32 {
        let gain = |level: u8| self.strength(self.actor).slot_gains[usize::from(level).min(SLOT_LEVELS - 1)];
        let is_the_main_spell = what.economy == Economy::Action || what.variant.is_some();
        let share = if is_the_main_spell { self.weights.scarce_slot } else { self.weights.scarce_slot_aside };
        match self.policy.for_move(what.id).slot_level {
            0 => 0.0,
            level => share * (gain(level) - gain(spare_slot())).max(0.0),
        }
    }
}
