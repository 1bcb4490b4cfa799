//! Applying and ending statuses, and what follows from holding them.

use super::moment::Act;
use super::state::{Held, Tick};
use super::{
    Dice, Ending, Event, Fight, Manoeuvre, Moment, NameId, Observer, Op, Phase, Scene, Seat, Standing, StatusId,
    StatusPlan, Tactics, Timer,
};
use crate::core::model::{Condition, Quality, Set, Word};
use crate::core::rules::dying::Life;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub(super) fn apply_status(&mut self, id: StatusId, source: Seat, holder: Seat) {
        let soonest = self.plan[id].timers.iter().map(|&timer| self.expiry(timer, source, holder)).min();
        self.apply_until(id, source, holder, soonest.unwrap_or(Tick::NEVER));
    }

    pub(super) fn apply_until(&mut self, id: StatusId, source: Seat, holder: Seat, expires: Tick) {
        let (status, fighter) = (&self.plan[id], &self.state[holder]);
        if fighter.life == Life::Dead {
            return;
        }
        if let Some(to) = status.barred_by(fighter.standing.immune_to) {
            return self.see(Event::Immune { seat: holder, to });
        }
        self.state.field.next_expiry = self.state.field.next_expiry.min(expires);
        let all = &mut self.state.held[holder];
        if let Some(held) = all.iter_mut().find(|held| held.status == id && held.source == source) {
            held.expires = expires;
            return;
        }
        if !status.forms.is_empty() && !self.transform(holder, status) {
            return;
        }
        self.state.add_status(self.plan, holder, Held::new(&self.plan.tables, id, source, expires));
        self.see(Event::Gained { source, holder, status: id });
        self.refresh(holder);
        if status.standing.shines() {
            self.come_out_of_hiding(holder);
        }
    }

    fn expiry(&self, timer: Timer, source: Seat, holder: Seat) -> Tick {
        let field = &self.state.field;
        match timer {
            Timer::Rounds(rounds) => Tick::new(u32::from(field.round) + u32::from(rounds), field.cursor, Phase::Start),
            Timer::Source(phase) => self.state.next_tick(source, phase),
            Timer::Holder(phase) => self.state.next_tick(holder, phase),
            Timer::ThisTurn => self.state.now(Phase::End),
        }
    }

    #[inline(never)]
    fn transform(&mut self, seat: Seat, status: &StatusPlan) -> bool {
        let Some(form) = self.view().form_for(seat, status) else { return false };
        self.state.details[seat].true_max_hp = self.state[seat].max_hp;
        self.state[seat].take_form(&self.plan.tables, form, status);
        self.state.field.changed.insert(seat);
        self.see(Event::Transformed { seat, form });
        true
    }

    #[inline(always)]
    pub(super) fn expire(&mut self, phase: Phase) {
        let now = self.state.now(phase);
        if self.state.field.next_expiry <= now {
            self.end_what_is_due(now);
        }
    }

    #[inline(never)]
    fn end_what_is_due(&mut self, now: Tick) {
        // A status that these endings bring about lowers it again.
        self.state.field.next_expiry = Tick::NEVER;
        for holder in self.state.field.holders {
            let soonest = |fight: &Self| {
                fight.state.held_by(holder).iter().fold(Tick::NEVER, |soonest, held| soonest.min(held.expires))
            };
            let mut next = soonest(self);
            if next <= now {
                self.end_statuses(holder, |_, held| held.expires <= now);
                next = soonest(self);
            }
            self.state.field.next_expiry = self.state.field.next_expiry.min(next);
        }
    }

    #[inline]
    pub(super) fn end_on(&mut self, holder: Seat, ending: Ending) {
        if self.state[holder].standing.endings.contains(ending) {
            self.end_statuses(holder, |status, _| status.standing.endings.contains(ending));
        }
    }

    pub(super) fn end_concentration(&mut self, seat: Seat) {
        if self.state[seat].sustained > 0 {
            self.end_from_source(seat, Ending::Concentration);
        }
    }

    #[inline(never)]
    fn end_from_source(&mut self, source: Seat, ending: Ending) {
        for holder in self.state.field.holders {
            self.end_statuses(holder, |status, held| held.source == source && status.standing.endings.contains(ending));
        }
    }

    pub(super) fn end_granting_status(&mut self, act: &Act) {
        let grants =
            |status: &StatusPlan| status.moveset.actions.iter().any(|castings| castings.contains(&act.what.id));
        self.end_statuses(act.actor, |status, held| {
            act.granted_by.map_or_else(|| grants(status), |serial| held.serial == serial)
        });
    }

    /// Statuses that these endings bring about are left alone, so that it always finishes.
    pub(super) fn end_statuses(&mut self, holder: Seat, ends: impl Fn(&StatusPlan, &Held) -> bool) {
        let newest = self.state.field.statuses_applied;
        let is_due = |held: &Held| held.serial <= newest && ends(&self.plan[held.status], held);
        while let Some(index) = self.state.held_by(holder).iter().position(is_due) {
            let held = self.state.held[holder].remove(index);
            self.undo_status(holder, held);
        }
    }

    fn undo_status(&mut self, holder: Seat, held: Held) {
        let status = &self.plan[held.status];
        let holding = &mut self.state.details[held.source].holding;
        *holding = holding.saturating_sub(status.standing.endings.contains(Ending::SourceIncapacitated).into());
        let giver = &mut self.state[held.source];
        giver.sustained =
            giver.sustained.saturating_sub(status.standing.endings.contains(Ending::Concentration).into());
        if status.mark && giver.mark == Some(holder) {
            giver.mark = None;
        }
        if giver.sustained == 0 {
            giver.concentrating_on = None;
            self.state.field.sustaining.remove(held.source);
        }
        let fighter = &mut self.state.fighters[holder];
        if let Some(form) = fighter.true_form.take_if(|_| !status.forms.is_empty()) {
            fighter.profile = form.profile;
            if !form.keeps_hp {
                (fighter.hp, fighter.max_hp) = (form.hp, self.state.details[holder].true_max_hp);
            }
        }
        if fighter.life == Life::Dead {
            return;
        }
        self.see(Event::Lost { source: held.source, holder, status: held.status });
        self.refresh(holder);
        let has_run_out = held.expires <= self.state.now(Phase::End);
        for what in [status.on_end, status.on_expiry.filter(|_| has_run_out)].into_iter().flatten() {
            let act = Act { source: held.source, ..Act::new(holder, &self.plan[what]) };
            self.run(&act.what.ops, &act, holder, &mut Moment::default());
        }
    }

    /// Works a creature's standing out afresh. Nothing is ever undone by subtraction.
    #[inline(never)]
    pub(super) fn refresh(&mut self, seat: Seat) {
        self.state.restate(self.plan, seat);
        self.land_if_it_must(seat);
        let fighter = &self.state[seat];
        let is_able = !fighter.has(Condition::Incapacitated);
        if !is_able && self.state.details[seat].holding > 0 {
            self.end_from_source(seat, Ending::SourceIncapacitated);
        }
        if !self.state[seat].is_present && self.state.field.endings.contains(Ending::SourceGone) {
            self.end_from_source(seat, Ending::SourceGone);
        }
        if !is_able || self.state[seat].is(Quality::CannotConcentrate) {
            self.end_concentration(seat);
        }
        if self.state[seat].has(Condition::Unconscious) {
            self.end_on(seat, Ending::HolderUnconscious);
        }
        let Standing { conditions, endings, .. } = self.state[seat].standing;
        if endings.contains(Ending::ConditionGone) {
            self.end_statuses(seat, |status, _| status.only_while.is_some_and(|cause| !conditions.contains(cause)));
        }
    }

    /// Where several creatures have put it there, only the user's ends.
    pub(super) fn remove_status(&mut self, name: NameId, user: Seat, holder: Seat) {
        let is_own = self.view().holds_from(holder, name, user);
        self.end_statuses(holder, |status, held| status.name == name && (!is_own || held.source == user));
    }

    /// A caster who has sent away every foe that is left calls them back, unless waiting is the end of one.
    pub(super) fn recall_the_banished(&mut self, seat: Seat) {
        let (view, field) = (self.view(), &self.state.field);
        let foes = field.sides[view.state[seat].side.opposite().index()] & field.up;
        let sent_away = |foe: Seat| {
            view.state.held_by(foe).iter().filter(|held| held.source == seat).map(|held| &view.plan[held.status]).find(
                |status| {
                    status.standing.qualities.contains(Quality::OutOfReach)
                        && status.standing.endings.contains(Ending::Concentration)
                },
            )
        };
        let banished = foes.filter(|foe| sent_away(foe).is_some());
        let is_worth_waiting = |foe| sent_away(foe).is_some_and(|status| view.is_removed_by(status, seat, foe));
        if !foes.intersects(field.exposed) && !banished.is_empty() && !banished.into_iter().any(is_worth_waiting) {
            self.end_concentration(seat);
        }
    }

    pub(super) fn dispel(&mut self, user: Seat, holder: Seat) {
        let foes = self.state.field.sides[self.state[user].side.opposite().index()];
        self.end_statuses(holder, |status, held| status.is_spell && foes.contains(held.source));
    }

    #[inline(never)]
    pub(super) fn stand_up(&mut self, seat: Seat) {
        let only_prone = |status: &StatusPlan, _: &Held| status.standing.conditions == Set::of([Condition::Prone]);
        let is_just_prone = self.state.held_by(seat).iter().any(|held| only_prone(&self.plan[held.status], held));
        if is_just_prone && self.view().speed(seat) > 0.0 && !self.state.field.turn.stood_up {
            self.state.field.turn.stood_up = true;
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::StandUp });
            self.end_statuses(seat, only_prone);
        }
    }

    #[cold]
    pub(super) fn try_to_escape(&mut self, seat: Seat) {
        self.spend_time(seat, super::Economy::Action);
        let Some(grip) = self.view().grip_on(seat) else { return };
        let (profile, status) = (self.profile(seat), &self.plan[grip.status]);
        let (skill, goal) = (profile.skill_to_escape(status), status.escape_dc);
        let (total, score) = (profile.bonus_to_escape(status), Some(skill.score()));
        let free = self.roll_check(seat, Moment { total, goal, score, skill: Some(skill), ..Moment::NONE }) >= goal;
        self.see(Event::Manoeuvre { seat, what: Manoeuvre::Escape { status: grip.status, free } });
        if free {
            self.end_statuses(seat, |_, held| held.serial == grip.serial);
        }
    }
}

impl super::View<'_> {
    /// Whether a status takes its holder out of the fight for good if it lasts its whole time.
    pub fn is_removed_by(self, status: &StatusPlan, source: Seat, holder: Seat) -> bool {
        fn removes(view: super::View, ops: &[Op], scene: &Scene) -> bool {
            ops.iter().any(|op| match op {
                Op::If { tests, then, otherwise } => {
                    removes(view, if view.all_hold(tests, scene) { then } else { otherwise }, scene)
                }
                _ => matches!(op, Op::Vanish | Op::Kill),
            })
        }
        status.on_expiry.is_some_and(|what| removes(self, &self.plan[what].ops, &Scene::of(source, Some(holder))))
    }

    /// The form that a status would give a creature: the best within its level.
    pub fn form_for(self, seat: Seat, status: &StatusPlan) -> Option<super::ProfileId> {
        let can_change = self.state[seat].true_form.is_none() && self.state[seat].life == Life::Up;
        status.forms.iter().copied().find(|&form| can_change && self.plan[form].level <= self.profile(seat).level)
    }

    /// A status that the creature could spend its action escaping.
    #[inline]
    pub fn grip_on(self, seat: Seat) -> Option<Held> {
        if !self.state[seat].standing.endings.contains(Ending::Escape) {
            return None;
        }
        self.state
            .held_by(seat)
            .iter()
            .copied()
            .find(|held| self.plan[held.status].standing.endings.contains(Ending::Escape))
    }
}
