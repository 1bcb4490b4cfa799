//! A status is estimated by supposing that it is held, and seeing what that changes about the damage that its holder
//! deals and takes. So the AI knows what Bless does without being told.

use super::{Estimator, NEIGHBOURS};
use crate::core::ai::figures::{StatusEffect, TYPICAL_ROUNDS};
use crate::core::ai::worth::{MoveUse, Valuer};
use crate::core::fight::{Ending, Op, Seat, StatusId, StatusPlan, Timer, Trigger};
use crate::core::model::{Condition, Occasion, Quality, Set, Who, Whose};
use crate::core::rules::d20;

/// Longer than any fight that is planned for.
const WHOLE_FIGHT: f32 = 10.0;
/// The chance that a status which could be cut short is.
const CUT_SHORT: f32 = 0.5;

impl Estimator<'_> {
    pub(super) fn status_effect(&self, id: StatusId, holder: Seat) -> StatusEffect {
        let (plan, status, weights) = (self.plan, &self.plan[id], self.weights);
        let mut state = self.fresh.clone();
        if !state.suppose_status(plan, holder, id) {
            return StatusEffect::default();
        }
        let (before, after) = (self.valuer(&self.fresh, holder), self.valuer(&state, holder));
        let (it, threat) = (&state[holder], self.known.of(plan[holder].profile).threat);
        let is = |quality| status.standing.qualities.contains(quality);
        let is_sent_away = is(Quality::OutOfReach) && !is(Quality::Enclosed);
        let share = |(before, after): (f32, f32)| if before > 0.0 { after / before - 1.0 } else { 0.0 };
        let is_slowed = is(Quality::HalfSpeed) || status.standing.speed < 0;
        // What also takes a foe's reactions, as Slow does, hinders it in melee too.
        let is_hampered = it.is_pinned()
            || (is_slowed && is(Quality::CannotReact))
            || is(Quality::Enclosed)
            || it.has(Condition::Frightened)
            || it.has(Condition::Charmed);
        let mut effect = StatusEffect {
            dealt: match () {
                () if is(Quality::Turncoat) => -2.0,
                () if is_sent_away || !it.can_act => -1.0,
                () => {
                    (self.dealt(&after, Some(status)) - self.dealt(&before, None)) / threat
                        - weights.hampered * f32::from(is_hampered)
                }
            },
            taken: if is_sent_away { -1.0 } else { share((self.taken(&before), self.taken(&after))) },
            hp_at_once: if it.true_form.is_some_and(|form| !form.keeps_hp) { it.max_hp } else { 0.0 },
            rounds: self.duration(&after, status),
            slows: is_slowed && !is_hampered && it.can_act,
            sets_aside: is_sent_away || status.standing.endings.contains(Ending::Damaged),
            ..StatusEffect::default()
        };
        effect.taken -= weights.immunity * f32::from(self.is_imposed_by_foes(&after, status.standing.immune_to));
        status.moveset.triggers().for_each(|trigger| self.add_trigger(&mut effect, &after, trigger));
        if let Some(what) = status.on_end.map(|what| &plan[what]) {
            if what.ops.iter().any(|op| matches!(op, Op::Vanish)) {
                // It is all that keeps a summoned creature here.
                effect.dealt += 1.0;
            } else {
                let comes = if effect.rounds < TYPICAL_ROUNDS { 1.0 } else { CUT_SHORT };
                effect.after += comes * before.of_move(MoveUse { what, user: holder, target: holder }).total() / threat;
            }
        }
        effect
    }

    fn dealt(&self, valuer: &Valuer, status: Option<&StatusPlan>) -> f32 {
        let own = self.main_actions[valuer.view.state[valuer.actor].profile.index()].iter().copied();
        let granted = status.iter().flat_map(|it| &it.moveset.actions).map(|castings| castings[0]);
        self.threat(valuer, own.chain(granted), &|what| self.usual(valuer, what))
    }

    /// The damage that the actor would take in a round if all its enemies went for it.
    pub(super) fn taken(&self, valuer: &Valuer) -> f32 {
        let is_overhead = valuer.view.state[valuer.actor].is(Quality::Flying);
        let from = |&(foe, share): &(Seat, f32)| {
            let attacker = Valuer { actor: foe, side: valuer.side.opposite(), ..*valuer };
            let (actions, strength) =
                (self.main_actions[self.plan[foe].profile.index()].iter().copied(), attacker.strength(foe));
            let damage = self.threat(&attacker, actions, &|what| self.on_one(&attacker, what, valuer.actor, 1.0));
            share
                * if is_overhead && !attacker.view.profile(foe).flies {
                    damage - (strength.melee - strength.ranged).clamp(0.0, damage)
                } else {
                    damage
                }
        };
        self.foes(valuer).iter().map(from).sum()
    }

    fn is_imposed_by_foes(&self, valuer: &Valuer, conditions: Set<Condition>) -> bool {
        let imposes =
            |op: &Op| op.status().is_some_and(|status| self.plan[status].standing.conditions.intersects(conditions));
        let mut moves =
            self.foes(valuer).iter().flat_map(|&(foe, _)| self.plan[self.plan[foe].profile].moveset.moves());
        !conditions.is_empty() && moves.any(|id| Op::any(&self.plan[id].ops, &imposes))
    }

    /// What a trigger does besides changing a roll or its damage, which supposing the status has shown already.
    fn add_trigger(&self, effect: &mut StatusEffect, valuer: &Valuer, trigger: &Trigger) {
        let (what, holder) = (&self.plan[trigger.castings[0]], valuer.actor);
        let is_on_a_turn = matches!(trigger.on, Occasion::TurnStart | Occasion::TurnEnd);
        let often = match trigger.by {
            Whose::Enemy if is_on_a_turn => NEIGHBOURS,
            _ if is_on_a_turn => 1.0,
            _ if trigger.on == Occasion::Approached => 1.0 / valuer.outlook.ours.count,
            _ => self.weights.now_and_then,
        };
        let usage = MoveUse { what, user: holder, target: holder };
        if what.aim.who == Who::Me || what.aim.who == Who::Other && is_on_a_turn && trigger.by == Whose::Me {
            effect.hp_a_round += often * valuer.of_move(usage).total();
        } else {
            effect.dealt += often * self.usual(valuer, what) / self.known.of(self.plan[holder].profile).threat;
        }
        if trigger.on == Occasion::WouldDrop {
            effect.hp_at_once += valuer.outlook.theirs.threat / valuer.outlook.theirs.equals;
        }
    }

    fn duration(&self, valuer: &Valuer, status: &StatusPlan) -> f32 {
        let (view, holder, endings) = (valuer.view, valuer.actor, status.standing.endings);
        let tries = |chance: f32| 1.0 / chance.max(1.0 / WHOLE_FIGHT);
        let timers =
            status.timers.iter().map(|timer| if let Timer::Rounds(rounds) = timer { f32::from(*rounds) } else { 1.0 });
        let by_trigger = status.moveset.triggers().map(|trigger| &self.plan[trigger.castings[0]]).filter_map(|what| {
            let is_end = |op: &Op| matches!(op, Op::End);
            match what.ops.first() {
                Some(Op::Save(save)) if save.success.iter().any(is_end) => {
                    let saves = 1.0 - valuer.save(save, MoveUse { what, user: holder, target: holder }).chance;
                    Some(tries(saves))
                }
                // One roll of the several in a round uses it up.
                _ if what.ops.iter().any(is_end) && !what.optional && what.on != Some(Occasion::WouldDrop) => {
                    Some(1.0 / NEIGHBOURS)
                }
                _ if what.ops.iter().any(is_end) && what.optional => Some(1.0),
                _ => Op::any(&what.ops, &is_end).then_some(self.weights.uncertain_rounds),
            }
        });
        let escapes = || d20::success_chance(view.profile(holder).bonus_to_escape(status), status.escape_dc);
        let others = [
            endings.contains(Ending::Escape).then(|| 1.0 + tries(escapes())),
            endings.contains(Ending::TempHpGone).then_some(1.0),
            (status.standing.conditions == Set::of([Condition::Prone])).then_some(0.5),
        ];
        timers.chain(by_trigger).chain(others.into_iter().flatten()).fold(WHOLE_FIGHT, f32::min)
    }
}
