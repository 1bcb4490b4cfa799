//! Whom the enemy is likely to go for, and how much that will hurt.

use super::Estimator;
use crate::core::fight::{ProfileId, Seat};
use crate::core::model::{Side, Word};

/// Nobody is taken to be more than this many times softer or more inviting than the rest, or less.
const MOST_UNLIKE: f32 = 2.5;
/// One whose ranged attack is at least this share of its melee attack gets at whomever it likes.
const SHOOTS_WELL: f32 = 0.7;

impl Estimator<'_> {
    pub(super) fn add_exposures(&mut self) {
        let (plan, weights) = (self.plan, self.weights);
        let profiles = || (0..plan.tables.profiles.len()).map(ProfileId::new);
        let taken = Vec::from_iter(profiles().map(|profile| {
            let (seat, state) = self.seated(profile);
            self.taken(&self.valuer(&state, seat)).max(f32::EPSILON)
        }));
        // Foes like to strike where they take most threat away.
        let appeal = Vec::from_iter(
            profiles().map(|it| taken[it.index()] * self.known.of(it).threat / plan[it].max_hp.max(1.0)),
        );
        for profile in profiles() {
            let side = plan[profile].side;
            let beside_the_rest = |all: &[f32]| {
                let usual = self.mean(side, |seat| all[plan[seat].profile.index()]).max(f32::EPSILON);
                (all[profile.index()] / usual).clamp(1.0 / MOST_UNLIKE, MOST_UNLIKE)
            };
            let (softness, draw) = (beside_the_rest(&taken), beside_the_rest(&appeal).powf(weights.picking_on));
            let behind = weights.sheltered
                + (1.0 - weights.sheltered) * weights.shooting * self.share_that_shoots(side.opposite());
            let strength = &mut self.known.creatures[profile.index()];
            (strength.softness, strength.exposure) = (softness, [behind * draw, draw]);
        }
    }

    /// The share of a side's threat that can fall behind the enemy's front.
    fn share_that_shoots(&self, side: Side) -> f32 {
        let strength = |seat: Seat| self.known.of(self.plan[seat].profile);
        let shoots = |seat: Seat| {
            self.plan[self.plan[seat].profile].flies || strength(seat).ranged >= SHOOTS_WELL * strength(seat).melee
        };
        self.mean(side, |seat| f32::from(shoots(seat)) * strength(seat).threat)
            / self.mean(side, |seat| strength(seat).threat).max(f32::EPSILON)
    }

    fn mean(&self, side: Side, of: impl Fn(Seat) -> f32) -> f32 {
        self.kinds[side.index()].iter().map(|&(seat, share)| share * of(seat)).sum()
    }
}
