//! When a player would not follow a habit after all.

use super::Valuer;
use crate::core::fight::{Move, Op};
use crate::core::model::{Quality, Set};

/// For so many rounds, one who is better in melee saves an extra action for when a flyer comes down.
const PATIENT_ROUNDS: u16 = 2;

impl Valuer<'_> {
    pub fn is_ill_timed(&self, what: &Move) -> bool {
        let (view, actor, strength) = (self.view, self.actor, self.strength(self.actor));
        match *what.ops {
            [Op::Hide] => !view.gains_by_hiding(actor) || !strength.can_shoot && view.needs_its_dash(actor),
            [Op::Apply(status)] => {
                view.plan[status].standing.qualities == Set::of([Quality::DoubleSpeed])
                    && !view.could_walk_to_a_foe(actor)
            }
            [Op::ExtraAction, ..] => {
                let is_early = view.state.field.round <= PATIENT_ROUNDS && self.outlook.rounds_left > 2.0;
                is_early && strength.melee > strength.ranged && !view.could_walk_to_a_foe(actor)
            }
            _ => false,
        }
    }
}
