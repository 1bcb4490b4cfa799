//! Runs compiled effects.

use super::moment::Act;
use super::{Dice, Fight, Moment, Observer, Op, Purpose, Scene, Seat, Sum, Tactics, Tweak};
use crate::core::model::{DamageMode, Occasion};
use crate::core::rules::damage::{self, LowDice};
use crate::core::rules::exhaustion;
use crate::dice::Amount;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(always)]
    pub(super) fn run(&mut self, ops: &[Op], act: &Act, target: Seat, moment: &mut Moment) {
        for op in ops {
            self.run_op(op, act, target, moment);
        }
    }

    pub(super) fn run_op(&mut self, op: &Op, act: &Act, target: Seat, moment: &mut Moment) {
        match op {
            Op::Attack(attack) => self.attack(attack, act, target),
            Op::Tweak(tweak) => self.tweak(tweak, act, target, moment),
            Op::Save(save) => self.force_save(save, act, target, moment),
            Op::Apply(status) => self.apply_status(*status, act.source, target),
            Op::Damage(harms) => self.damage_outright(harms, 1.0, act, target),
            Op::Heal(amount) => {
                let rolled = self.amount(amount, act, Purpose::Healing) + act.boost;
                let amount = self.dice.settle(act.actor, Purpose::Healing, Some(act.what.id), rolled);
                self.heal(act.source, target, amount);
            }
            Op::HealFrom(pool) => {
                let missing = (self.state[target].max_hp - self.state[target].hp).ceil() as u16;
                let wanted = self.named.as_ref().and_then(|named| named.points).unwrap_or(missing);
                let left = self.state.pool_mut(act.actor, *pool);
                let spent = (*left).min(wanted);
                *left -= spent;
                self.heal(act.source, target, spent.into());
            }
            Op::TempHp(amount) => {
                let amount = self.amount(amount, act, Purpose::Other);
                self.give_temp_hp(target, amount);
            }
            Op::Check(check) => self.make_check(check, act, target, moment),
            Op::Roll { die, rows } => {
                let face = self.dice.roll(act.actor, (*die).into(), Purpose::Other);
                if let Some((_, ops)) = rows.iter().find(|(up_to, _)| face <= u32::from(*up_to)) {
                    self.run(ops, act, target, moment);
                }
            }
            Op::Drain { amount, types } => {
                let dealt = self.state.field.last_blow.total_of(*types);
                let amount = amount.as_ref().map_or(dealt, |amount| self.amount(amount, act, Purpose::Other));
                self.drain(act.source, target, amount);
            }
            Op::Leech { share, types } => {
                let amount = damage::scaled(self.state.field.last_blow.total_of(*types), *share, self.plan.mode);
                self.heal(act.actor, act.actor, amount);
            }
            Op::Revive(amount) => {
                let amount = self.amount(amount, act, Purpose::Other);
                self.revive(target, amount);
            }
            Op::Stabilize => self.stabilize(target),
            Op::Drop => self.knock_down(act.source, target),
            Op::Cure(cured) => self.end_statuses(target, |status, _| status.is_cured_by(*cured)),
            Op::Dispel => self.dispel(act.actor, target),
            Op::Separate => self.separate(target),
            Op::Push(feet) => self.push(target, *feet),
            Op::Pull(feet) => self.pull(act.actor, target, *feet),
            Op::Teleport(feet) => self.teleport(target, *feet),
            Op::Hide => self.hide(target),
            Op::Exhaust(levels) => {
                let level = self.state.details[target].exhaustion.level.saturating_add(*levels);
                self.exhaust(target, level.min(exhaustion::KILLS));
            }
            Op::Renew(hp) => self.renew(target, *hp),
            Op::Split(times) => self.split(target, *times),
            Op::Gain(pool, amount) => {
                let after = f32::from(self.state.pool(target, *pool)) + self.roll(amount, act, Purpose::Other);
                *self.state.pool_mut(target, *pool) = (after as u16).min(self.plan[*pool].size);
            }
            Op::RegainReaction => self.state[target].reaction = !self.state[target].surprised,
            Op::Source(ops) => self.run(ops, act, act.source, moment),
            Op::Kill => self.kill(target, Some(act.source)),
            Op::Remove(name) => self.remove_status(*name, act.source, target),
            Op::End => self.end_granting_status(act),
            Op::Summon { packs, then } => self.summon(packs, then, act),
            Op::Vanish => self.vanish(target),
            Op::ExtraAction => {
                let extra = self.view().is_turn_of(target);
                self.state.field.turn.actions = self.state.field.turn.actions.saturating_add(extra.into());
            }
            Op::Use(step) => self.run_step(step, act, target),
            Op::If { tests, then, otherwise } => {
                let scene = Scene { user: act.actor, target: Some(target), subject: act.actor, moment };
                let branch = if self.view().all_hold(tests, &scene) { then } else { otherwise };
                self.run(branch, act, target, moment);
            }
            Op::Myself(ops) => self.run(ops, act, act.actor, moment),
        }
    }

    #[inline(never)]
    fn tweak(&mut self, tweak: &Tweak, act: &Act, target: Seat, moment: &mut Moment) {
        match tweak {
            Tweak::AddDamage(harm) => {
                self.gather(std::slice::from_ref(harm), act.actor, target, LowDice::AS_ROLLED, moment)
            }
            Tweak::ReduceDamage(amount) => moment.damage.reduce(self.amount(amount, act, Purpose::Other)),
            Tweak::ScaleDamage(factor) if act.what.on == Some(Occasion::Incoming) => {
                moment.damage.scale(*factor, self.plan.mode);
            }
            // The damage is yet to be rolled.
            Tweak::ScaleDamage(factor) => moment.scale *= factor,
            Tweak::RerollDamage(low) => moment.low_dice.reroll = moment.low_dice.reroll.max(*low),
            Tweak::DamageDiceAtLeast(face) => moment.low_dice.least = moment.low_dice.least.max(*face),
            Tweak::TakeInstead => {
                let mut taken = Moment { damage: std::mem::take(&mut moment.damage), ..*moment };
                self.inflict((target != act.actor).then_some(target), act.actor, &mut taken);
            }
            Tweak::RefundSlot => self.refund_slot(target, moment),
            Tweak::RollIs(face) => moment.foretold = *face,
            // A die that changes a d20 is always rolled: against a whole-number AC, 2.5 would act as 2.
            Tweak::RollAtLeast(face) => moment.least_total = moment.least_total.max(moment.total + face),
            Tweak::TotalAtLeast(total) => moment.least_total = moment.least_total.max(*total),
            Tweak::Adjust(amount) => {
                moment.total = moment.total.saturating_add(self.roll(amount, act, Purpose::Modifier) as i32);
            }
            Tweak::Absorb(kinds) => self.heal(act.actor, act.actor, moment.damage.take(*kinds)),
            Tweak::Boost { amount, per_level } => {
                let rolled = self.amount(amount, act, Purpose::Modifier);
                moment.boost += rolled + per_level * self.view().spell_level(moment).map_or(0.0, f32::from);
            }
            Tweak::Reroll if moment.d20 == 0 => {}
            Tweak::Reroll => {
                let before = std::mem::replace(&mut moment.d20, self.dice.roll(act.actor, 20, Purpose::Modifier) as u8);
                moment.total = moment.total.saturating_add(i32::from(moment.d20) - i32::from(before));
            }
            Tweak::Advantage => moment.advantage = true,
            Tweak::Disadvantage => moment.disadvantage = true,
            Tweak::Critical => moment.critical = true,
            Tweak::Succeed => moment.succeeded = true,
            Tweak::Cancel => moment.cancelled = true,
        }
    }

    /// Healing and the like: a mean or a roll, as the damage mode says.
    pub(super) fn amount(&mut self, amount: &Amount, act: &Act, purpose: Purpose) -> f32 {
        match self.plan.mode {
            DamageMode::Average => amount.mean().max(0.0),
            DamageMode::Rolled => self.roll(amount, act, purpose).max(0.0),
        }
    }

    fn roll(&mut self, amount: &Amount, act: &Act, purpose: Purpose) -> f32 {
        self.dice.sum(&Sum {
            roller: act.actor,
            purpose,
            cause: Some(act.what.id),
            amount,
            low_dice: LowDice::AS_ROLLED,
        })
    }
}
