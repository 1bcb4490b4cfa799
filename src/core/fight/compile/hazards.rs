//! Compiles a room's hazards into moves that nobody owns.

use super::Builder;
use super::origin::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::space::HazardPlan;
use crate::core::fight::{MoveId, Op, StatusId};
use crate::core::model::{Ability, Creature, Damage, Effect, Flaw, Hazard, Occasion, Save, Side, Variables};

impl Builder<'_> {
    pub(super) fn add_hazards(&mut self, prone: StatusId) -> Result<(), Flaw> {
        for hazard in &self.scene.room.hazards {
            let what = self.hazard(hazard, prone).map_err(|cause| Flaw::new(&hazard.name, cause))?;
            self.space.hazards.push(HazardPlan { acts: hazard.acts, against: hazard.against, what });
        }
        Ok(())
    }

    fn hazard(&mut self, hazard: &Hazard, prone: StatusId) -> Result<MoveId, Cause> {
        let damage = Effect::Damage(Damage::new(hazard.damage.clone(), hazard.kind));
        let save = Save { half: hazard.half, ..Save::new(hazard.save, hazard.dc.into(), vec![damage]) };
        let ability =
            Ability { on: Some(Occasion::TurnStart), effects: vec![Effect::Save(save)], ..Ability::default() };
        let nobody = Creature::blank(&hazard.name, Side::Monsters);
        let mut scope = Scope::new(self, &nobody, nobody.side, Variables::default());
        let mut compiled = scope.compile_move(&ability, Origin::named(&hazard.name), None, None)?;
        // The rules' own status is one that a snapshot can name.
        if let ([Op::Save(save)], true) = (&mut *compiled.ops, hazard.knocks_prone) {
            save.fail = [Op::Apply(prone)].into();
        }
        scope.push_move(compiled)
    }
}
