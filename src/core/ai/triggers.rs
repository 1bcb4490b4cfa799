//! What triggers and checks are likely to do to an event that has not happened yet.

use super::worth::{MoveUse, Valuer};
use crate::core::fight::{Moment, Op, Scene, Seat, Test, Trigger, Tweak};
use crate::core::model::{DamageType, Fact, Occasion, Set, Whose};
use crate::core::rules::d20::{self, Edge};

/// What rolling low damage dice again adds to the damage.
const REROLLED: f32 = 0.12;
/// The chance of something that is not known yet, as it is seldom, often or usually so.
const SELDOM: f32 = 0.15;
pub const OFTEN: f32 = 0.6;
const USUALLY: f32 = 0.9;

/// What some triggers do to an event, each at its chance of firing.
#[derive(Clone, Copy, Debug, Default)]
pub struct Changes {
    /// To the d20.
    pub shift: f32,
    pub advantage: f32,
    pub disadvantage: f32,
    pub rerolls: f32,
    pub critical: f32,
    /// The chance that it succeeds whatever the roll, or comes to nothing.
    pub succeeds: f32,
    pub cancelled: f32,
    /// Damage past the target's defences: with every hit, and once a turn.
    pub added: f32,
    pub added_once: f32,
    pub kinds: Set<DamageType>,
    pub reduced: f32,
    pub taken_instead: f32,
    /// The share by which the damage grows.
    pub growth: f32,
}

impl Changes {
    /// The chance to succeed, from that with one die.
    pub fn chance(&self, single: f32, advantage: bool, disadvantage: bool) -> f32 {
        let (up, down) =
            (self.advantage.min(1.0).max(advantage.into()), self.disadvantage.min(1.0).max(disadvantage.into()));
        let rolled = single + (up - down) * (Edge::Advantage.chance(single) - single);
        let again = rolled + (1.0 - rolled) * (self.rerolls * single + self.succeeds).min(1.0);
        again * (1.0 - self.cancelled.min(1.0))
    }

    pub fn damage(&self, mean: f32) -> f32 {
        (mean * (1.0 + self.growth) - self.reduced).max(0.0)
    }
}

impl Valuer<'_> {
    /// Adds what a creature's own triggers will do to an event, as far as that costs it nothing or is its habit on a hit.
    pub fn add_triggers(
        &self,
        changes: &mut Changes,
        occasion: Occasion,
        subject: Seat,
        usage: MoveUse,
        moment: &dyn Fn() -> Moment,
    ) {
        if !self.view.state[subject].standing.hears.contains(occasion) {
            return;
        }
        let (plan, other) = (self.view.plan, if subject == usage.user { usage.target } else { usage.user });
        let granted =
            self.view.state.held_by(subject).iter().flat_map(|held| plan[held.status].moveset.answering(occasion));
        let is_its_own = |trigger: &&Trigger| matches!(trigger.by, Whose::Me | Whose::MeOrAlly) && !trigger.is_reaction;
        for trigger in self.view.profile(subject).moveset.answering(occasion).iter().chain(granted).filter(is_its_own) {
            let first = &plan[trigger.castings[0]];
            let is_sure =
                !first.optional || first.is_granted || first.rule.as_ref().is_some_and(|rule| rule.is_empty());
            let is_limited = first.spends.iter().any(|spend| spend.points().is_some());
            if is_sure
                && (!is_limited || occasion == Occasion::Hit)
                && let Some(what) =
                    trigger.castings.iter().map(|&id| &plan[id]).find(|it| self.view.can_pay_for(subject, it))
            {
                let moment = moment();
                let chance = self.chance_of_all(&what.requires, &moment, subject, Some(other));
                let chance = if is_limited { chance * self.weights.smiting } else { chance };
                let before = changes.added;
                self.add_changes(changes, &what.ops, chance, usage, &|| (moment, subject, Some(other)));
                if !what.spends.is_empty() {
                    (changes.added_once, changes.added) = (changes.added_once + changes.added - before, before);
                }
            }
        }
    }

    /// Adds what a trigger's effects do to the event behind `usage`.
    pub fn add_changes(
        &self,
        changes: &mut Changes,
        ops: &[Op],
        chance: f32,
        usage: MoveUse,
        scene: &dyn Fn() -> (Moment, Seat, Option<Seat>),
    ) {
        for op in ops.iter().filter(|_| chance > 0.0) {
            let Op::Tweak(tweak) = op else {
                self.each_branch(op, scene, &mut |share, ops| {
                    self.add_changes(changes, ops, chance * share, usage, scene)
                });
                continue;
            };
            match tweak {
                Tweak::AddDamage(harm) => {
                    changes.added +=
                        chance * self.past_defences(harm.mean, harm.kind.unwrap_or_else(|| scene().0.main_type), usage);
                    changes.kinds |= Self::kinds(std::slice::from_ref(harm));
                }
                Tweak::Boost { amount, per_level } => {
                    changes.added +=
                        chance * (amount.mean() + per_level * usage.what.spell_level.map_or(0.0, f32::from));
                }
                Tweak::ReduceDamage(amount) => changes.reduced += chance * amount.mean(),
                Tweak::ScaleDamage(factor) => changes.growth += chance * (factor - 1.0),
                Tweak::RerollDamage(_) | Tweak::DamageDiceAtLeast(_) => changes.growth += chance * REROLLED,
                Tweak::TakeInstead => changes.taken_instead += chance,
                Tweak::RefundSlot | Tweak::RollAtLeast(_) | Tweak::TotalAtLeast(_) => {}
                // A face that is known is worth about twice its distance from the mean, since no luck can undo it.
                Tweak::RollIs(face) => changes.shift += chance * (2.0 * (f32::from(*face) - 10.5)).clamp(-10.0, 10.0),
                Tweak::Absorb(kinds) => {
                    changes.growth -= chance * f32::from(usage.what.damage_types.intersects(*kinds))
                }
                Tweak::Adjust(amount) => changes.shift += chance * amount.mean(),
                Tweak::Reroll => changes.rerolls += chance,
                Tweak::Advantage => changes.advantage += chance,
                Tweak::Disadvantage => changes.disadvantage += chance,
                Tweak::Critical => changes.critical += chance,
                Tweak::Succeed => changes.succeeds += chance,
                Tweak::Cancel => changes.cancelled += chance,
            }
        }
    }

    /// Visits the ways that an effect which hangs on a question or a die can go, with their chances.
    pub fn each_branch(
        &self,
        op: &Op,
        scene: &dyn Fn() -> (Moment, Seat, Option<Seat>),
        visit: &mut dyn FnMut(f32, &[Op]),
    ) {
        let mut either = |chance: f32, yes: &[Op], no: &[Op]| {
            [(chance, yes), (1.0 - chance, no)]
                .into_iter()
                .filter(|(chance, _)| *chance > 0.0)
                .for_each(|(chance, ops)| visit(chance, ops));
        };
        match op {
            Op::If { tests, then, otherwise } => {
                let (moment, user, target) = scene();
                either(self.chance_of_all(tests, &moment, user, target), then, otherwise);
            }
            Op::Check(check) => {
                let level = scene()
                    .0
                    .cause
                    .and_then(|cause| self.view.plan[cause].spell_level)
                    .filter(|_| check.plus_spell_level);
                either(
                    d20::success_chance(check.bonus, check.dc + level.map_or(0, i32::from)),
                    &check.success,
                    &check.fail,
                );
            }
            Op::Save(save) => {
                let bonus = scene().2.map_or(0, |saver| self.view.save_bonus(saver, self.view.score_for(saver, save)));
                either(d20::success_chance(bonus, save.dc), &save.success, &save.fail);
            }
            Op::Roll { die, rows } => {
                let starts = std::iter::once(0).chain(rows.iter().map(|(up_to, _)| *up_to));
                rows.iter()
                    .zip(starts)
                    .for_each(|((up_to, ops), from)| visit(f32::from(up_to - from) / f32::from(*die), ops));
            }
            _ => {}
        }
    }

    pub fn chance_of_all(&self, tests: &[Test], moment: &Moment, user: Seat, target: Option<Seat>) -> f32 {
        let scene = Scene { user, target, subject: user, moment };
        let mut chance = 1.0;
        for test in tests {
            chance *= self.chance_of(test, &scene);
            if chance == 0.0 {
                break;
            }
        }
        chance
    }

    /// What hangs on dice that are yet to be rolled is guessed. So is where everyone stands, in a typical moment.
    fn chance_of(&self, test: &Test, scene: &Scene) -> f32 {
        use Fact::*;
        let is_rolled = scene.moment.d20 > 0;
        match test {
            Test::Not(test) => 1.0 - self.chance_of(test, scene),
            Test::Any(tests) => 1.0 - tests.iter().map(|test| 1.0 - self.chance_of(test, scene)).product::<f32>(),
            Test::Is(Critical) if !is_rolled => 0.05,
            Test::RollAtMost(face) if !is_rolled => f32::from(*face) / 20.0,
            Test::Is(NoDamageLeft) | Test::DamageAtMost(_) | Test::WoundedThisTurn(_) if !is_rolled => SELDOM,
            _ if !self.is_typical => self.view.all_hold(std::slice::from_ref(test), scene).into(),
            Test::Is(Charging | TargetYetToAct | Bloodied | OneOnOne) | Test::HpBelow(_) => SELDOM,
            Test::Is(Engaged | Near | EngagedWithTarget | AllyNearTarget | TargetBloodied) | Test::TargetHpBelow(_) => {
                OFTEN
            }
            Test::Is(MyTurn | Attacked | AttackedInMelee | UsedAction | EnemyInReach | TargetMarked)
            | Test::TargetHolds(_)
            | Test::TargetHoldsFromAnyone(_) => USUALLY,
            Test::TargetHpAtMost(hp) => scene.target.map_or(0.0, |it| (hp / self.view.state[it].max_hp).min(1.0)),
            _ => self.view.all_hold(std::slice::from_ref(test), scene).into(),
        }
    }
}
