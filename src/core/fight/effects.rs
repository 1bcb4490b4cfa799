//! Runs compiled effects.

use super::state::Fighter;
use super::{Dice, Ending, Event, Fight, Moment, MoveId, Observer, Op, ProfileId, Scene, Seat, Tactics, Tweak};
use crate::core::model::{DamageMode, Line, Set, Tag};
use crate::core::rules::dying::Life;
use crate::dice::Amount;

/// One use of a move.
#[derive(Clone, Copy)]
pub struct Act {
    pub actor: Seat,
    /// Who is behind it: the actor, or the source of the status that granted it.
    pub source: Seat,
    pub what: MoveId,
    pub tags: Set<Tag>,
    /// The serial number of the status that granted it.
    pub granted_by: Option<u32>,
    /// Multiplies its damage.
    pub scale: f32,
}

impl Act {
    pub fn new(actor: Seat, what: MoveId, tags: Set<Tag>) -> Self {
        Self { actor, source: actor, what, tags, granted_by: None, scale: 1.0 }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn run(&mut self, ops: &[Op], act: &Act, target: Seat, moment: &mut Moment) {
        for op in ops {
            match op {
                Op::Attack(attack) => self.attack(attack, act, target),
                Op::Save(save) => self.force_save(save, act, target, moment),
                Op::Damage(harms) => self.damage_outright(harms, act, target),
                Op::Heal(amount) => {
                    let amount = self.amount(amount, act.actor);
                    self.heal(act.source, target, amount);
                }
                Op::HealFrom(pool) => {
                    let missing = (self.state[target].max_hp - self.state[target].hp).ceil();
                    let left = self.state.pool_mut(act.actor, *pool);
                    let spent = (*left).min(missing as u16);
                    *left -= spent;
                    self.heal(act.source, target, spent.into());
                }
                Op::TempHp(amount) => {
                    let amount = self.amount(amount, act.actor);
                    if amount > self.state[target].temp_hp {
                        self.end_on(target, Ending::TempHpGone);
                        self.state[target].temp_hp = amount;
                    }
                    self.see(Event::TempHp { seat: target, amount });
                }
                Op::Kill => self.kill(target, Some(act.source)),
                Op::Apply(status) => self.apply(*status, act.source, target),
                Op::Remove(name) => self.end_statuses(target, |status, _| status.name == *name),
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
                Op::Tweak(tweak) => self.tweak(tweak, act, target, moment),
            }
        }
    }

    fn tweak(&mut self, tweak: &Tweak, act: &Act, target: Seat, moment: &mut Moment) {
        match tweak {
            Tweak::AddDamage(harm) => self.gather(std::slice::from_ref(harm), act.actor, target, 0, moment),
            Tweak::ReduceDamage(amount) => moment.damage.reduce(self.amount(amount, act.actor)),
            Tweak::ScaleDamage(factor) => {
                moment.scale *= factor;
                moment.damage.scale(*factor, self.plan.mode);
            }
            Tweak::RerollDamage(low) => moment.reroll = moment.reroll.max(*low),
            // A die that changes a d20 is always rolled: against a whole-number AC, 2.5 would act as 2.
            Tweak::Adjust(amount) => moment.total = moment.total.saturating_add(self.roll(amount, act.actor, 0) as i32),
            Tweak::Advantage => moment.advantage = true,
            Tweak::Disadvantage => moment.disadvantage = true,
            Tweak::Critical => moment.critical = true,
            Tweak::Succeed => moment.succeeded = true,
            Tweak::Cancel => moment.cancelled = true,
        }
    }

    /// Healing and the like: a mean or a roll, as the damage mode says.
    fn amount(&mut self, amount: &Amount, roller: Seat) -> f32 {
        match self.plan.mode {
            DamageMode::Average => amount.mean().max(0.0),
            DamageMode::Rolled => self.roll(amount, roller, 0).max(0.0),
        }
    }

    /// Dice that show `reroll` or less are rolled once more.
    pub(super) fn roll(&mut self, amount: &Amount, roller: Seat, reroll: u8) -> f32 {
        let mut total = amount.constant;
        for dice in &amount.dice {
            for _ in 0..dice.count.abs() {
                let first = self.dice.roll(roller, dice.sides);
                let face = if first <= reroll.into() { self.dice.roll(roller, dice.sides) } else { first };
                total += face as f32 * dice.count.signum() as f32;
            }
        }
        total
    }

    fn summon(&mut self, packs: &[(ProfileId, u8)], then: &[Op], act: &Act) {
        let pick = if packs.len() > 1 { self.dice.roll(act.actor, packs.len() as u32) as usize - 1 } else { 0 };
        let (profile, count) = packs[pick];
        let mut free = self.plan[act.actor].followers - self.state.field.present;
        for _ in 0..count {
            let Some(seat) = free.first() else { return self.see(Event::NoRoomToSummon) };
            free.remove(seat);
            self.state[seat] =
                Fighter { place: self.state[seat].place, ..Fighter::new(&self.plan.tables, profile, Line::Front) };
            for &pool in &self.plan[profile].pools {
                *self.state.pool_mut(seat, pool) = self.plan[pool].size;
            }
            self.state.seat(seat);
            self.see(Event::Summoned { seat, profile });
            self.run(then, act, seat, &mut Moment::default());
        }
    }

    fn vanish(&mut self, seat: Seat) {
        if self.state[seat].life != Life::Dead {
            self.see(Event::Vanished(seat));
            self.leave_the_fight(seat);
        }
    }
}
