//! Compiles the spells that a creature knows, and those that its items and features cast.

use super::origin::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::{Moveset, Standing};
use crate::core::model::{Ability, Cast, Change, Cost, Payment, Spell, Tag, Variant, Who, loose_name};

/// What a spell's DC is above its bonus to hit.
const DC_ABOVE_ATTACK: f32 = 8.0;

impl<'b> Scope<'_, 'b> {
    fn played_spell(&self, name: &str) -> Option<&'b Spell> {
        self.catalog.spell(name).filter(|spell| spell.ability.is_played())
    }

    pub fn add_known_spell(
        &mut self,
        name: &str,
        payment: Payment,
        moveset: &mut Moveset,
        standing: &mut Standing,
    ) -> Result<(), Cause> {
        let (Some(spell), casting) = (self.played_spell(name), &self.creature.casting) else { return Ok(()) };
        let level = casting.levels.get(name).copied().filter(|_| payment != Payment::Slot);
        let origin = Origin::of_spell(spell, level, payment);
        let modifier = casting.modifiers.get(name).map(|&modifier| modifier as f32);
        self.declare_pools(&spell.ability)?;
        self.casting_with(modifier, None, |scope| scope.add(&spell.ability, origin, moveset, standing))
    }

    /// A spell that `ability` casts and pays for.
    pub fn add_cast(
        &mut self,
        cast: &Cast,
        (ability, origin): (&Ability, Origin),
        moveset: &mut Moveset,
        standing: &mut Standing,
    ) -> Result<(), Cause> {
        let Some(spell) = self.played_spell(&cast.spell) else { return Ok(()) };
        let (payer, first) = (origin.name, moveset.actions.len());
        let origin = Origin {
            tactic: origin.tactic,
            whole: payer,
            payer: Some(payer),
            ..Origin::of_spell(spell, cast.level, Payment::AtWill)
        };
        let [modifier, dc] = [&cast.modifier, &cast.dc].map(|it| it.as_ref().map(|it| self.number(it)).transpose());
        let paid_for = paid_by(&spell.ability, ability);
        self.declare_pools(&spell.ability)?;
        self.deeper(|scope| {
            scope.casting_with(modifier?, dc?, |scope| scope.add(&paid_for, origin, moveset, standing))
        })?;
        if let Some(castings) = moveset.actions.get(first) {
            self.actions.entry(loose_name(payer)).or_insert_with(|| Some(castings.clone()));
        }
        Ok(())
    }

    /// Whether a spell can be cast in this other way, with the slot that is being compiled.
    pub fn fits(&mut self, variant: &Variant, spell: &Ability) -> Result<bool, Cause> {
        let aim = self.aim(&spell.target)?;
        Ok(match variant.change {
            Change::BonusAction => spell.cost.contains(&Cost::Action),
            Change::SecondTarget => {
                let is_for_one =
                    aim.spread.is_none() && (aim.count, aim.shots) == (1, 1) && !spell.tags.contains(Tag::Conjured);
                is_for_one && matches!(aim.who, Who::Enemy | Who::Ally | Who::OtherAlly)
            }
            Change::OneMoreTarget => {
                let slot = self.variables.get("slot").map_or(0.0, |it| it.mean());
                self.variables.set("slot", slot + 1.0);
                let higher = self.aim(&spell.target);
                self.variables.set("slot", slot);
                higher?.count > aim.count
            }
        })
    }

    /// Compiles with another modifier or DC than the creature's usual ones.
    fn casting_with<T>(&mut self, modifier: Option<f32>, dc: Option<f32>, compile: impl FnOnce(&mut Self) -> T) -> T {
        const NAMES: [&str; 3] = ["spell_mod", "spell_attack", "spell_dc"];
        let usual @ [usual_modifier, attack, usual_dc] =
            NAMES.map(|name| self.variables.get(name).map_or(0.0, |it| it.mean()));
        let shift = modifier.map_or(0.0, |modifier| modifier - usual_modifier);
        let (attack, dc) = dc.map_or((attack + shift, usual_dc + shift), |dc| (dc - DC_ABOVE_ATTACK, dc));
        let set = |scope: &mut Self, values: [f32; 3]| {
            NAMES.into_iter().zip(values).for_each(|(name, value)| scope.variables.set(name, value));
        };
        set(self, [usual_modifier + shift, attack, dc]);
        let compiled = compile(self);
        set(self, usual);
        compiled
    }
}

/// A spell with another ability's costs in place of its slot. It takes its own time, unless that says otherwise.
fn paid_by(spell: &Ability, payer: &Ability) -> Ability {
    let is_time =
        |cost: &&Cost| matches!(cost, Cost::Action | Cost::Bonus | Cost::Reaction | Cost::Legendary(_) | Cost::Lair);
    let timed = if spell.on.is_none() && payer.cost.iter().any(|cost| is_time(&cost)) { payer } else { spell };
    let costs = timed.cost.iter().filter(is_time).chain(payer.cost.iter().filter(|cost| !is_time(cost)));
    Ability {
        cost: costs.cloned().collect(),
        requires: [&spell.requires[..], &payer.requires].concat(),
        when: payer.when.clone().or_else(|| spell.when.clone()),
        parts: spell.parts.iter().map(|part| paid_by(part, payer)).collect(),
        ..spell.clone()
    }
}
