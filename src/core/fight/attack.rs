//! One attack roll, from declaring it to its riders.

use super::moment::Act;
use super::{AttackOp, Dice, Event, Fight, Moment, Observer, Op, Purpose, Seat, Tactics};
use crate::core::model::{Occasion, Set, Tag};
use crate::core::rules::conditions;
use crate::core::rules::d20::{self, AttackResult, Edge};
use crate::core::rules::dying::Life;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(never)]
    pub(super) fn attack(&mut self, attack: &AttackOp, act: &Act, target: Seat) {
        let (attacker, what) = (act.actor, act.what);
        if self.state[target].life == Life::Dead {
            return;
        }
        if self.view().is_turn_of(attacker) {
            self.state.field.turn.struck = true;
            self.state.field.turn.attacked_in_melee |= act.tags.includes(Set::of([Tag::Melee, Tag::Weapon]));
        }
        let edges = self.view().attack_edges(attacker, target, what);
        let (advantage, disadvantage) = (edges.advantage(), edges.disadvantage());
        let mut moment = Moment { total: attack.bonus, advantage, disadvantage, ..Moment::caused_by(act) };
        moment.tags |= self.view().tags_of(attacker, what);
        moment.main_type = attack.damage.first().and_then(|harm| harm.kind).unwrap_or(moment.main_type);
        self.fire(Occasion::Attack, attacker, Some(target), &mut moment);
        self.fire(Occasion::Attacked, target, Some(attacker), &mut moment);
        if moment.cancelled || !self.state[attacker].is_up {
            return;
        }
        let blow = self.roll_to_hit(act, target, &mut moment);
        self.come_out_of_hiding(attacker);
        if blow == AttackResult::Miss {
            self.follow_up(&attack.on_a_miss, act, target, &mut moment);
            self.fire(Occasion::AfterMiss, attacker, Some(target), &mut moment);
            self.fire(Occasion::Missed, target, Some(attacker), &mut moment);
        } else {
            self.land(attack, act, target, &mut moment);
        }
    }

    /// What follows a hit or a miss is not itself an attack.
    #[inline(always)]
    fn follow_up(&mut self, ops: &[Op], act: &Act, target: Seat, moment: &mut Moment) {
        if !ops.is_empty() {
            let tags = act.tags - Set::of([Tag::Attack, Tag::Melee, Tag::Ranged, Tag::Weapon]);
            self.run(ops, &Act { tags, main_type: moment.main_type, ..*act }, target, moment);
        }
    }

    #[inline(always)]
    fn land(&mut self, attack: &AttackOp, act: &Act, target: Seat, moment: &mut Moment) {
        let attacker = act.actor;
        self.fire(Occasion::Hit, attacker, Some(target), moment);
        self.gather(&attack.damage, attacker, target, moment.low_dice, moment);
        self.settle_damage(attacker, moment);
        moment.damage.scale(moment.scale, self.plan.mode);
        self.deal(act, target, moment);
        self.follow_up(&attack.riders, act, target, moment);
        self.fire(Occasion::AfterHit, attacker, Some(target), moment);
    }

    fn roll_to_hit(&mut self, act: &Act, target: Seat, moment: &mut Moment) -> AttackResult {
        let attacker = act.actor;
        if self.view().is_elusive(target) {
            moment.advantage = false;
        }
        let edge = Edge::new(moment.advantage, moment.disadvantage);
        moment.goal = self.view().armor_class(attacker, target, act.what);
        let is_ruled = self.roll_d20(attacker, Purpose::Attack, Some(target), moment);
        let critical_on = if act.tags.contains(Tag::Weapon) { self.state[attacker].standing.critical_on } else { 20 };
        let judge = |fight: &Self, moment: &mut Moment| {
            moment.goal = fight.view().armor_class(attacker, target, act.what);
            match d20::blow(moment.d20.into(), moment.total, moment.goal, critical_on) {
                AttackResult::Miss if moment.succeeded => AttackResult::Hit,
                blow => blow,
            }
        };
        let mut blow = judge(self, moment);
        if blow == AttackResult::Miss && !is_ruled && self.is_heard(Occasion::WouldMiss, attacker) {
            self.fire(Occasion::WouldMiss, attacker, Some(target), moment);
            blow = judge(self, moment);
        }
        if blow == AttackResult::Hit && self.is_heard(Occasion::WouldBeHit, target) {
            self.fire(Occasion::WouldBeHit, target, Some(attacker), moment);
            blow = judge(self, moment);
        }
        let defenceless = conditions::is_defenceless(self.state[target].standing.conditions);
        if blow == AttackResult::Hit
            && (moment.critical || defenceless && self.view().is_close(attacker, target, act.what))
        {
            blow = AttackResult::Critical;
        }
        moment.critical = blow == AttackResult::Critical;
        self.see(Event::Attack {
            attacker,
            target,
            what: act.what.id,
            total: (!is_ruled).then_some(moment.total),
            ac: moment.goal,
            edge,
            blow,
        });
        blow
    }
}
