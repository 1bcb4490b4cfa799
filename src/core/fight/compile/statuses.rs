//! Compiles statuses and modifiers.

use super::origin::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::{Castings, Ending, MoveId, Moveset, Phase, ProfileId, Standing, StatusId, StatusPlan, Timer};
use crate::core::model::{
    Ability, Effect, Form, Modifier, Occasion, Quality, Save, Status, Until, Word, limits, loose_name,
};

impl Scope<'_, '_> {
    fn forms(&mut self, form: &Form) -> Result<Box<[ProfileId]>, Cause> {
        let limit = form.max_cr.as_ref().map(|limit| self.number(limit)).transpose()?;
        let mut forms = Vec::new();
        for name in &form.of {
            let rating = self.bundled(name)?.level;
            if limit.is_none_or(|limit| rating <= limit) {
                forms.push(self.bundled_profile(name)?);
                if limit.is_some() && rating <= self.creature.level {
                    break;
                }
            }
        }
        if forms.is_empty() { Err("no form is within its challenge rating".into()) } else { Ok(forms.into()) }
    }

    pub fn status(&mut self, status: &Status, origin: Origin) -> Result<StatusId, Cause> {
        let conditions: Vec<_> = status.conditions.iter().map(Word::name).collect();
        let is_only_conditions = !conditions.is_empty() && status.modifiers.is_empty() && status.grants.is_empty();
        let name = match status.name.as_str() {
            "" if is_only_conditions => conditions.join(" and "),
            "" => origin.name.to_owned(),
            name => name.to_owned(),
        };
        let mut plan = StatusPlan::plain(self.builder.name(&name), Standing::NEUTRAL, Box::default());
        (plan.ability, plan.level) = (self.builder.name(origin.name), origin.level);
        let granted =
            Origin { is_magic: origin.is_magic, is_granted: true, level: origin.level, ..Origin::named(origin.name) };
        self.add_contents(status, granted, &mut plan.moveset, &mut plan.standing)?;
        for (feature, extension) in self.extensions.clone() {
            if loose_name(&extension.name) == loose_name(&name) {
                let granted = Origin { is_granted: true, ..Origin::named(feature) };
                self.add_contents(extension, granted, &mut plan.moveset, &mut plan.standing)?;
            }
        }
        self.add_endings(&status.until, Origin { save: origin.save, ..granted }, &mut plan)?;
        plan.only_while = status.only_while;
        plan.standing.endings.set(Ending::ConditionGone, status.only_while.is_some());
        if let Some(form) = &status.form {
            (plan.forms, plan.keeps_mind, plan.keeps_hp) = (self.forms(form)?, form.keeps_mind, form.keeps_hp);
        }
        if plan.standing.qualities.contains(Quality::KeepsSpells) {
            plan.moveset.actions.extend(self.spells());
        }
        plan.on_end = self.ending(&status.on_end, granted)?;
        plan.on_expiry = self.ending(&status.on_expiry, granted)?;
        plan.standing.grants =
            plan.moveset.actions.iter().map(|castings| self.builder.tables[castings[0]].economy).collect();
        (plan.mark, plan.is_spell) = (status.mark, origin.is_magic);
        Ok(self.builder.add_status(plan))
    }

    /// Those that the creature casts on its turn. They are compiled before its features are.
    fn spells(&self) -> Vec<Castings> {
        let mut spells = Vec::from_iter(self.actions.values().flatten().cloned());
        spells.retain(|castings| {
            let lowest = castings.first().map(|&id| &self.builder.tables[id]);
            lowest.is_some_and(|what| what.spell_level.is_some() && what.on.is_none() && !what.is_granted)
        });
        spells.sort();
        spells
    }

    fn ending(&mut self, effects: &[Effect], origin: Origin) -> Result<Option<MoveId>, Cause> {
        if effects.is_empty() {
            return Ok(None);
        }
        let ending = Ability { effects: effects.to_vec(), on: Some(Occasion::TurnEnd), ..Ability::default() };
        let ending = self.compile_move(&ending, origin, None, None)?;
        self.push_move(ending).map(Some)
    }

    fn add_contents(
        &mut self,
        status: &Status,
        origin: Origin,
        moveset: &mut Moveset,
        standing: &mut Standing,
    ) -> Result<(), Cause> {
        standing.conditions |= status.conditions;
        self.add_modifiers(&status.modifiers, standing)?;
        status.grants.iter().try_for_each(|ability| self.add(ability, origin, moveset, standing))
    }

    fn add_endings(&mut self, endings: &[Until], origin: Origin, plan: &mut StatusPlan) -> Result<(), Cause> {
        let mut timers = Vec::new();
        for until in endings {
            match until {
                Until::Rounds(rounds) => timers.push(Timer::Rounds(*rounds)),
                Until::SourceTurnStart => timers.push(Timer::Source(Phase::Start)),
                Until::SourceTurnEnd => timers.push(Timer::Source(Phase::End)),
                Until::HolderTurnStart => timers.push(Timer::Holder(Phase::Start)),
                Until::HolderTurnEnd => timers.push(Timer::Holder(Phase::End)),
                Until::ThisTurnEnd => timers.push(Timer::ThisTurn),
                Until::Concentration => plan.standing.endings.insert(Ending::Concentration),
                Until::Healed => plan.standing.endings.insert(Ending::Healed),
                Until::Damaged => plan.standing.endings.insert(Ending::Damaged),
                Until::HolderDrops => plan.standing.endings.insert(Ending::HolderDrops),
                Until::HolderUnconscious => plan.standing.endings.insert(Ending::HolderUnconscious),
                Until::SourceIncapacitated => plan.standing.endings.insert(Ending::SourceIncapacitated),
                Until::SourceGone => plan.standing.endings.insert(Ending::SourceGone),
                Until::TempHpGone => plan.standing.endings.insert(Ending::TempHpGone),
                Until::Escape(dc) => {
                    plan.standing.endings.insert(Ending::Escape);
                    plan.escape_dc = self.whole(dc, "the escape DC", limits::BONUS)?;
                }
                Until::SaveEnds => self.add_repeated_save(origin, plan)?,
            }
        }
        plan.timers = timers.into();
        Ok(())
    }

    fn add_repeated_save(&mut self, origin: Origin, plan: &mut StatusPlan) -> Result<(), Cause> {
        let (of, dc) = origin.save.ok_or("only something that a failed save brings can last until a save")?;
        let save = Save { success: vec![Effect::End], ..Save::new(of, dc.into(), Vec::new()) };
        let repeat = Ability {
            on: Some(Occasion::TurnEnd),
            quiet: true,
            effects: vec![Effect::Save(save)],
            ..Ability::default()
        };
        self.add(
            &repeat,
            Origin { against: plan.standing.conditions, ..origin },
            &mut plan.moveset,
            &mut plan.standing,
        )?;
        plan.repeat_save = origin.save;
        Ok(())
    }

    pub fn add_modifiers(&mut self, modifiers: &[Modifier], standing: &mut Standing) -> Result<(), Cause> {
        for modifier in modifiers {
            match modifier {
                Modifier::Ac(bonus) => {
                    standing.ac =
                        standing.ac.saturating_add(self.whole(bonus, "the bonus to AC", limits::BONUS)? as i16);
                }
                Modifier::CriticalOn(face) => standing.critical_on = standing.critical_on.min(*face).max(2),
                Modifier::Resist(kinds) => standing.resist |= *kinds,
                Modifier::ImmuneTo(conditions) => standing.immune_to |= *conditions,
                Modifier::SaveAdvantage(scores) => standing.save_advantage |= *scores,
                Modifier::SaveAdvantageAgainst(conditions) => standing.save_advantage_against |= *conditions,
                // Only its own traits count, and `Variables::initiative_of` adds those up.
                Modifier::Initiative(bonus) => _ = self.whole(bonus, "the bonus to initiative", limits::BONUS)?,
                Modifier::Speed(feet) => standing.speed = standing.speed.saturating_add(*feet),
                Modifier::Immune(kinds) => standing.immune |= *kinds,
                Modifier::Vulnerable(kinds) => standing.vulnerable |= *kinds,
                Modifier::LosesDefences(kinds) => standing.loses_defences |= *kinds,
                Modifier::IgnoresResistance(kinds) => standing.ignores_resistance |= *kinds,
                Modifier::RestHealing(amount) => self.rest_healing = Some(self.amount(amount)?),
                Modifier::RegainsSlot(level) => self.regains_slot = self.regains_slot.max(*level),
                Modifier::Is(quality) => standing.qualities.insert(*quality),
            }
        }
        Ok(())
    }
}
