//! Lets triggers answer an event.

use super::damage::Packet;
use super::effects::Act;
use super::state::Held;
use super::{
    Asked, Dice, Economy, Fight, MoveId, NameId, Observer, Offer, Op, Rung, Scene, Seat, Seats, Tactics, Trigger,
    Tweak, View,
};
use crate::core::model::{DamageType, Occasion, Score, Set, Tag, Who, Whose, Word};

/// A roll or some damage that is under way, which triggers can read and change.
#[derive(Clone, Copy)]
pub struct Moment {
    pub cause: Option<MoveId>,
    pub tags: Set<Tag>,
    pub score: Option<Score>,
    /// The roll so far, and the AC or DC that it must reach.
    pub total: i32,
    pub goal: i32,
    /// What the die shows, or 0 before it is rolled.
    pub d20: u8,
    pub advantage: bool,
    pub disadvantage: bool,
    pub critical: bool,
    pub succeeded: bool,
    pub cancelled: bool,
    /// Auras of one name do not stack, so this is the last that applied.
    pub aura: Option<NameId>,
    pub reroll: u8,
    pub scale: f32,
    pub boost: f32,
    /// The type that added damage takes if it has none.
    pub main_type: DamageType,
    pub damage: Packet,
}

impl Moment {
    pub const NONE: Self = Self {
        cause: None,
        tags: Set::EMPTY,
        score: None,
        total: 0,
        goal: 0,
        d20: 0,
        advantage: false,
        disadvantage: false,
        critical: false,
        succeeded: false,
        cancelled: false,
        aura: None,
        reroll: 0,
        scale: 1.0,
        boost: 0.0,
        main_type: DamageType::Force,
        damage: Packet::EMPTY,
    };

    #[inline(always)]
    pub(super) fn caused_by(act: &Act) -> Self {
        Self { cause: Some(act.what.id), tags: act.tags, ..Self::default() }
    }
}

impl Default for Moment {
    #[inline(always)]
    fn default() -> Self {
        // Zeroing the packet is quicker than copying it.
        Self { damage: Packet::default(), ..Self::NONE }
    }
}

#[derive(Clone, Copy)]
struct Call {
    occasion: Occasion,
    subject: Seat,
    other: Option<Seat>,
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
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
        for trigger in self.profile(listener).kit.answering(call.occasion) {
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
            let triggers = self.plan[held.status].kit.answering(call.occasion);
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
        moment.tags.includes(trigger.needs_tags) & scope.contains(trigger.by)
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
        if trigger.has_conditions {
            let offer = Offer { what, scene: Scene { user, target: counterpart, subject: call.subject, moment } };
            if !view.allows(trigger, &offer)
                || what.optional && !self.tactics.accept(Asked { view, actor: user, memory: &mut self.memory }, &offer)
            {
                return;
            }
        }
        if trigger.by == Whose::MeOrAlly && !what.optional && moment.aura.replace(what.name) == Some(what.name) {
            return;
        }
        let target = match what.aim.who {
            Who::Other => counterpart.unwrap_or(user),
            Who::Me | Who::Engaged | Who::Summons => user,
            Who::Enemy | Who::Ally | Who::OtherAlly | Who::DeadAlly => {
                let Some(choice) = self.aim(user, &[what.id], Seats::ALL) else { return };
                choice.target
            }
        };
        self.state.field.turn.chained += 1;
        if what.economy != Economy::Free {
            self.spend_time(user, what.economy);
        }
        let source = held.map_or(user, |held| held.source);
        let act = Act { source, granted_by: held.map(|held| held.serial), ..Act::new(user, what) };
        self.state.field.nesting += 1;
        self.declare(&act, target);
        self.resolve(&act, target, moment);
        self.state.field.nesting -= 1;
    }

    #[inline(always)]
    fn first_affordable(&self, user: Seat, trigger: &Trigger) -> Option<MoveId> {
        let is_affordable = |rung: &&Rung| {
            rung.toll.is_none_or(|(pool, amount)| self.state.pool(user, pool) >= amount)
                && (!rung.costs_more || self.view().can_afford(user, &self.plan[rung.id]))
        };
        trigger.gratis.or_else(|| trigger.rungs.iter().find(is_affordable).map(|rung| rung.id))
    }
}

impl View<'_> {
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
