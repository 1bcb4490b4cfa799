//! Lets triggers answer an event.

use super::command::Deed;
use super::moment::Act;
use super::state::Held;
use super::{
    CastingCost, Dice, Economy, Fight, Id, Moment, Move, MoveId, MoveName, Observer, Offer, Op, Scene, Seat, Seats,
    Tactics, Trigger, Tweak, View,
};
use crate::core::model::{Occasion, Set, Tag, Who, Whose, Word};
use crate::core::rules::dying::Life;

#[derive(Clone, Copy)]
struct Call {
    occasion: Occasion,
    subject: Seat,
    other: Option<Seat>,
}

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    #[inline]
    pub(super) fn is_heard(&self, occasion: Occasion, subject: Seat) -> bool {
        self.state[subject].heard.contains(occasion)
    }

    /// The subject answers first, then everyone else by seat.
    #[inline(always)]
    pub(super) fn fire(&mut self, occasion: Occasion, subject: Seat, other: Option<Seat>, moment: &mut Moment) {
        if self.is_heard(occasion, subject) && moment.tags.includes(self.plan.needs_tags[occasion.index()]) {
            self.call_listeners(&Call { occasion, subject, other }, moment);
        }
    }

    #[inline(never)]
    fn call_listeners(&mut self, call: &Call, moment: &mut Moment) {
        let &Call { occasion, subject, .. } = call;
        if self.state[subject].standing.hears.contains(occasion) {
            self.call_on(subject, Set::of([Whose::Me, Whose::MeOrAlly]), call, moment);
        }
        let (field, side) = (&self.state.field, self.state[subject].side);
        if !field.overheard[side.index()].contains(occasion) {
            return;
        }
        for watcher in (field.watchers[side.index()][occasion.index()] & field.up).without(subject) {
            if self.state[watcher].reaction || self.plan.needs_no_reaction.contains(occasion) {
                self.call_on_watcher(watcher, call, moment);
            }
        }
    }

    #[inline(never)]
    fn call_on_watcher(&mut self, watcher: Seat, call: &Call, moment: &mut Moment) {
        let is_friend = self.state[watcher].side == self.state[call.subject].side;
        let scope = if is_friend { Set::of([Whose::Ally, Whose::MeOrAlly]) } else { Set::of([Whose::Enemy]) };
        if self.view().are_in_touch(watcher, call.subject) {
            self.call_on(watcher, scope, call, moment);
        }
    }

    /// `scope` is what the subject is to the listener.
    #[inline(always)]
    fn call_on(&mut self, listener: Seat, scope: Set<Whose>, call: &Call, moment: &mut Moment) {
        let newest = self.state.field.statuses_applied;
        for trigger in self.profile(listener).moveset.answering(call.occasion) {
            if self.is_called(trigger, listener, scope, moment) {
                self.offer(trigger, listener, None, call, moment);
            }
        }
        if self.state[listener].statuses_answer.contains(call.occasion) {
            self.call_on_statuses(listener, scope, newest, call, moment);
        }
    }

    #[inline(never)]
    fn call_on_statuses(&mut self, listener: Seat, scope: Set<Whose>, newest: u32, call: &Call, moment: &mut Moment) {
        let (mut last, mut index) = (0, 0);
        while let Some(&held) = self.state.held_by(listener).get(index).filter(|held| held.serial <= newest) {
            let triggers = self.plan[held.status].moveset.answering(call.occasion);
            if held.serial <= last || triggers.is_empty() || index > 0 && self.repeats_an_earlier(listener, index) {
                index += 1;
                continue;
            }
            for trigger in triggers {
                if self.is_called(trigger, listener, scope, moment) {
                    self.offer(trigger, listener, Some(&held), call, moment);
                }
            }
            // A trigger may have changed the list.
            let is_in_place = self.state.held_by(listener).get(index).is_some_and(|now| now.serial == held.serial);
            (last, index) = (held.serial, if is_in_place { index + 1 } else { 0 });
        }
    }

    /// Statuses of one name do not stack.
    #[inline(never)]
    fn repeats_an_earlier(&self, holder: Seat, index: usize) -> bool {
        let mut names = self.state.held_by(holder)[..=index].iter().map(|held| held.name);
        names.next_back().is_some_and(|name| names.any(|earlier| earlier == name))
    }

    #[inline(always)]
    fn is_called(&self, trigger: &Trigger, user: Seat, scope: Set<Whose>, moment: &Moment) -> bool {
        // What has been cancelled is over, so two heroes never counter one spell.
        !moment.cancelled
            && moment.tags.includes(trigger.needs_tags)
            && scope.contains(trigger.by)
            && (!trigger.is_reaction || self.view().can_react(user))
    }

    /// Whom a trigger takes for the other party to the event.
    #[inline(always)]
    fn counterpart(trigger: &Trigger, call: &Call) -> Option<Seat> {
        if trigger.by == Whose::Enemy { Some(call.subject) } else { call.other }
    }

    #[inline(never)]
    fn offer(&mut self, trigger: &Trigger, user: Seat, held: Option<&Held>, call: &Call, moment: &mut Moment) {
        let (plan, view) = (self.plan, View { plan: self.plan, state: &self.state });
        let Some(id) = self.first_affordable(user, trigger).filter(|_| self.state.field.can_chain()) else { return };
        let what = &plan[id];
        let counterpart = Self::counterpart(trigger, call);
        let offer = Offer { what, scene: Scene { user, target: counterpart, subject: call.subject, moment } };
        if trigger.has_conditions && !view.allows(trigger, &offer) {
            return;
        }
        let other = counterpart.map(|seat| plan[seat].id);
        let later = |view: View| Deed::Trigger { what: view.name_of(user, what), other, on: Vec::new() };
        if what.can_wait && self.is_postponed(user, later) {
            return;
        }
        let what = if what.optional { self.accepted(&offer, &trigger.castings) } else { Some(what) };
        let Some(what) = what else { return };
        if trigger.by == Whose::MeOrAlly && !what.optional && moment.aura.replace(what.name) == Some(what.name) {
            return;
        }
        let source = held.map_or(user, |held| held.source);
        self.answer(
            &Act { source, granted_by: held.map(|held| held.serial), ..Act::new(user, what) },
            counterpart,
            moment,
        );
    }

    /// The move that pays for an offer, if the tactics take it.
    fn accepted(&mut self, offer: &Offer, castings: &[MoveId]) -> Option<&'a Move> {
        let (plan, tactics) = (self.plan, self.tactics);
        tactics.accept(self.view(), offer).then(|| &plan[tactics.pay_with(castings, offer.what.id)])
    }

    fn answer(&mut self, act: &Act, counterpart: Option<Seat>, moment: &mut Moment) {
        let (user, what) = (act.actor, act.what);
        let target = match what.aim.who {
            // Damage that came from nobody is not paid back.
            Who::Other if counterpart.is_none() && what.answers_damage() && what.tags.contains(Tag::Damaging) => return,
            Who::Other => counterpart.unwrap_or(user),
            Who::Me | Who::Engaged | Who::Summons => user,
            Who::Enemy | Who::Ally | Who::OtherAlly | Who::DeadAlly => {
                let named = self.named_for(act).and_then(Seats::first);
                let among =
                    counterpart.filter(|_| what.aim.is_for_another).map_or(Seats::ALL, |it| Seats::ALL.without(it));
                let Some(target) = named.or_else(|| Some(self.aim(user, &[what.id], among)?.target)) else {
                    return;
                };
                target
            }
        };
        self.state.field.turn.chained += 1;
        if what.economy != Economy::Free {
            self.spend_time(user, what.economy);
        }
        self.state.field.nesting += 1;
        self.declare(act, target);
        // Damage without a type of its own, such as a graze's, is of the type of the attack that it follows.
        self.resolve(&Act { main_type: moment.main_type, ..*act }, target, moment);
        self.state.field.nesting -= 1;
    }

    /// Fires a trigger that was postponed. The tactics are asked even about one that is not optional.
    pub(super) fn answer_late(&mut self, user: Seat, name: &MoveName, other: Option<Seat>, on: &[Id]) {
        let (plan, view) = (self.plan, self.view());
        let due = view.move_named(user, name).filter(|what| view.is_still_due(user, what, other));
        let Some(what) = due.map(|what| &plan[what.id]) else { return };
        let own = self.profile(user).moveset.triggers().find(|trigger| trigger.castings.contains(&what.id));
        let offer = Offer { what, scene: Scene::of(user, other) };
        let Some(what) = self.accepted(&offer, own.map_or(&[], |trigger| &trigger.castings)) else { return };
        let act = self.granted_act(user, what, name);
        self.with_named(&act, on, |fight, first| fight.answer(&act, first.or(other), &mut Moment::default()));
    }

    /// One use of a move that a status may have granted.
    pub(super) fn granted_act(&self, user: Seat, what: &'a Move, name: &MoveName) -> Act<'a> {
        let (view, effect) = (self.view(), name.granted_by.as_deref().filter(|_| what.on.is_some()));
        let source = effect.and_then(|effect| view.status_and_source(effect, user)).map_or(user, |(_, source)| source);
        Act { source, granted_by: effect.and_then(|effect| view.serial_of(effect, user)), ..Act::new(user, what) }
    }

    #[inline(always)]
    fn first_affordable(&self, user: Seat, trigger: &Trigger) -> Option<MoveId> {
        let is_affordable = |casting: &&CastingCost| {
            casting.points.is_none_or(|(pool, amount)| self.state.pool(user, pool) >= amount)
                && (!casting.costs_more || self.view().can_afford(user, &self.plan[casting.id]))
        };
        trigger.free_move.or_else(|| trigger.costs.iter().find(is_affordable).map(|casting| casting.id))
    }
}

impl Move {
    fn answers_damage(&self) -> bool {
        use Occasion::*;
        matches!(self.on, Some(Incoming | Damaged | WouldDrop | Dropped))
    }
}

impl View<'_> {
    /// Whether a trigger that answers a hit has any chance of making it a miss.
    pub fn could_turn(self, Offer { what, scene }: &Offer) -> bool {
        let armor = |op: &Op| match op {
            Op::Apply(status) => Some(f32::from(self.plan[*status].standing.ac)),
            Op::Tweak(Tweak::Adjust(amount)) => amount.as_number().map(|shift| -shift),
            _ => None,
        };
        what.ops
            .iter()
            .map(armor)
            .sum::<Option<f32>>()
            .is_none_or(|armor| armor > (scene.moment.total - scene.moment.goal) as f32)
    }

    /// Whether a trigger that was postponed can still fire. What it asked of damage that is past was settled then.
    pub fn is_still_due(self, user: Seat, what: &Move, other: Option<Seat>) -> bool {
        let is_there = self.state[user].life != Life::Dead || what.on == Some(Occasion::Dropped);
        is_there
            && self.can_afford(user, what)
            && self.has_time_for(user, what.economy)
            && (what.answers_damage()
                || self.all_hold(&what.requires, &Scene { subject: other.unwrap_or(user), ..Scene::of(user, other) }))
    }

    #[inline(always)]
    fn allows(self, trigger: &Trigger, &Offer { what, ref scene }: &Offer) -> bool {
        let takes_a_turn = matches!(what.economy, Economy::Action | Economy::Bonus);
        let adjusts = |op: &Op| matches!(op, Op::Tweak(Tweak::Adjust(_)));
        let is_past_saving = trigger.on == Occasion::WouldMiss && scene.moment.d20 == 1 && what.ops.iter().any(adjusts);
        (!takes_a_turn || self.has_time_for(scene.user, what.economy))
            && !is_past_saving
            && (what.requires.len() == trigger.tag_tests || self.all_hold(&what.requires[trigger.tag_tests..], scene))
    }
}
