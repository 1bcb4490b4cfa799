//! Lets triggers answer an event.

use super::damage::Packet;
use super::effects::Act;
use super::state::Held;
use super::{
    Dice, Economy, Fight, MoveId, NameId, Observer, Offer, Op, Scene, Seat, Seats, Tactics, Trigger, Tweak, View,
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

    pub(super) fn caused_by(act: &Act) -> Self {
        Self { cause: Some(act.what.id), tags: act.tags, ..Self::NONE }
    }
}

impl Default for Moment {
    fn default() -> Self {
        Self::NONE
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
        if self.is_heard(occasion, subject) {
            let call = Call { occasion, subject, other };
            if self.state[subject].standing.hears.contains(occasion) {
                self.call_on(subject, call, moment);
            }
            if self.state.field.overheard[self.state[subject].side.index()].contains(occasion) {
                self.call_on_watchers(call, moment);
            }
        }
    }

    #[inline(never)]
    fn call_on_watchers(&mut self, call: Call, moment: &mut Moment) {
        let field = &self.state.field;
        let watchers = field.watchers[self.state[call.subject].side.index()][call.occasion.index()] & field.up;
        for watcher in watchers.without(call.subject) {
            let has_an_answer = self.state[watcher].reaction || self.plan.needs_no_reaction.contains(call.occasion);
            if has_an_answer && self.view().are_in_touch(watcher, call.subject) {
                self.call_on(watcher, call, moment);
            }
        }
    }

    #[inline(never)]
    fn call_on(&mut self, listener: Seat, call: Call, moment: &mut Moment) {
        let newest = self.state.field.statuses_applied;
        for trigger in self.profile(listener).kit.answering(call.occasion) {
            if self.is_called(trigger, listener, moment) {
                self.offer(trigger, listener, None, call, moment);
            }
        }
        if self.state[listener].statuses_answer.contains(call.occasion) {
            self.call_on_statuses(listener, newest, call, moment);
        }
    }

    #[inline(never)]
    fn call_on_statuses(&mut self, listener: Seat, newest: u32, call: Call, moment: &mut Moment) {
        let mut last = 0;
        while let Some(held) =
            self.next_status_hearing(listener, call.occasion, last).filter(|held| held.serial <= newest)
        {
            last = held.serial;
            for trigger in self.plan[held.status].kit.answering(call.occasion) {
                if self.is_called(trigger, listener, moment) {
                    self.offer(trigger, listener, Some(&held), call, moment);
                }
            }
        }
    }

    #[inline(always)]
    fn is_called(&self, trigger: &Trigger, user: Seat, moment: &Moment) -> bool {
        moment.tags.includes(trigger.needs_tags) & (!trigger.is_reaction | self.view().can_react(user))
    }

    /// Looks the list up afresh each time, since a trigger may have changed it.
    fn next_status_hearing(&self, holder: Seat, occasion: Occasion, after: u32) -> Option<Held> {
        let all = self.state.held_by(holder);
        let found = all.iter().enumerate().find(|&(index, held)| {
            let status = &self.plan[held.status];
            held.serial > after
                && status.standing.answers().contains(occasion)
                && all[..index].iter().all(|earlier| self.plan[earlier.status].name != status.name)
        });
        found.map(|(_, held)| *held)
    }

    #[inline(never)]
    fn offer(&mut self, trigger: &Trigger, user: Seat, held: Option<&Held>, call: Call, moment: &mut Moment) {
        let is_friend = self.state[user].side == self.state[call.subject].side;
        let is_in_scope = match trigger.by {
            Whose::Me => user == call.subject,
            Whose::Ally => is_friend && user != call.subject,
            Whose::MeOrAlly => is_friend,
            Whose::Enemy => !is_friend,
        };
        if !is_in_scope || !self.state.field.can_chain() {
            return;
        }
        let view = View { plan: self.plan, state: &self.state };
        let counterpart = if is_friend { call.other } else { Some(call.subject) };
        let scene = Scene { user, target: counterpart, subject: call.subject, moment };
        let plan = self.plan;
        let Some(what) = trigger.ladder.iter().map(|&id| &plan[id]).find(|what| view.can_afford(user, what)) else { return };
        let takes_a_turn = matches!(what.economy, Economy::Action | Economy::Bonus);
        if takes_a_turn && !view.has_time_for(user, what.economy)
            || !view.all_hold(what.requires.get(trigger.tag_tests..).unwrap_or_default(), &scene)
        {
            return;
        }
        let adjusts = |op: &Op| matches!(op, Op::Tweak(Tweak::Adjust(_)));
        if call.occasion == Occasion::WouldMiss && moment.d20 == 1 && what.ops.iter().any(adjusts) {
            return;
        }
        if what.optional && !self.tactics.accept(view, &Offer { what, scene }) {
            return;
        }
        if trigger.by == Whose::MeOrAlly && !what.optional && moment.aura.replace(what.name) == Some(what.name) {
            return;
        }
        let target = match what.aim.who {
            Who::Other => counterpart.unwrap_or(user),
            Who::Me | Who::Engaged | Who::Summons => user,
            Who::Enemy | Who::Ally | Who::OtherAlly | Who::DeadAlly => {
                match self.tactics.aim(view, user, &[what.id], Seats::ALL, &mut self.dice) {
                    Some(choice) => choice.target,
                    None => return,
                }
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
}
