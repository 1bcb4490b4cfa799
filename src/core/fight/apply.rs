//! Carries out a [`Command`]. One that has become impossible does nothing.

use super::command::{Deed, Duration, Injury};
use super::state::Tick;
use super::{
    Command, Dice, Economy, Event, Fight, Improvised, Moment, Move, Observer, Phase, Seat, Seats, Tactics, View, Window,
};
use crate::core::model::{Condition, DamageType, Set, Staging, Tag};
use crate::core::rules::dying::Life;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    pub fn apply(&mut self, Command { who, deed }: &Command) {
        let plan = self.plan;
        let Some(seat) = plan.seat_of(*who) else { return };
        self.state.field.turn.chained = 0;
        if self.state.field.waiting.contains(seat) && deed.needs_presence() {
            self.arrive(seat);
        }
        match deed {
            Deed::Join(staging) => self.join(seat, staging),
            Deed::RollInitiative => self.roll_initiative_of(seat),
            Deed::Use(usage) => self.use_as_told(seat, usage),
            Deed::PlayTurn => self.in_turn_of(seat, |fight| fight.take_actions(seat)),
            Deed::SpendAction => self.in_turn_of(seat, |fight| fight.spend_time(seat, Economy::Action)),
            Deed::Dodge => self.in_turn_of(seat, |fight| fight.dodge(seat)),
            Deed::Damage(injury) => self.injure(seat, injury),
            Deed::Heal(amount) => self.heal(seat, seat, *amount as f32),
            Deed::TempHp(0) => self.lose_temp_hp(seat),
            Deed::TempHp(amount) => self.give_temp_hp(seat, *amount as f32),
            Deed::SetHp(hp) => self.set_hp(seat, *hp as f32),
            Deed::Kill => self.kill(seat, None),
            Deed::Stabilize => self.stabilize(seat),
            Deed::Save { score, dc, edge } => {
                _ = self.save_as_told(seat, *score, *dc, Set::EMPTY, Moment::with_edge(*edge))
            }
            Deed::Check { score, skill, edge } => self.check_as_told(seat, *score, *skill, *edge),
            Deed::Gain { what, source, duration } => {
                self.gain(seat, what, plan.seat_of(*source).unwrap_or(seat), *duration);
            }
            Deed::Lose(name) => self.end_statuses(seat, |status, _| plan[status.name] == *name),
            Deed::EndConcentration => self.end_concentration(seat),
            Deed::Exhaust(level) => self.exhaust(seat, *level),
            Deed::Spend { pool, count } => self.spend_by_name(seat, pool, *count),
            Deed::MoveTo(line) => self.change_line(seat, *line),
            Deed::Rest(rest) => self.rest(seat, *rest),
            Deed::Leave => (plan[seat].followers | Seats::only(seat)).into_iter().for_each(|it| self.withdraw(it)),
            Deed::KeepConcentration { damage } => self.roll_to_keep_concentration(seat, *damage as f32),
            Deed::DeathSave => self.roll_death_save(seat),
            Deed::Recharge(name) => {
                if let Some(pool) = self.view().pool_named(seat, name) {
                    self.roll_to_recharge(seat, pool);
                }
            }
            Deed::Trigger { what, other, on } => {
                self.answer_late(seat, what, other.and_then(|id| plan.seat_of(id)), on)
            }
            Deed::Act(window) => self.before_its_turn(seat, |fight| fight.act_in_window(seat, *window)),
            Deed::OpportunityAttack { mover } => {
                if let Some(mover) = plan.seat_of(*mover) {
                    self.make_late_opportunity_attack(seat, mover);
                }
            }
            Deed::Flee => self.flee(seat),
        }
    }

    /// Whether the tactics would rather have this wait, to apply it as a command later.
    #[inline]
    pub(super) fn is_postponed(&self, seat: Seat, deed: impl FnOnce(View) -> Deed) -> bool {
        self.tactics.postpones(self.view(), || Command { who: self.plan[seat].id, deed: deed(self.view()) })
    }

    fn join(&mut self, seat: Seat, staging: &Staging) {
        self.state.wear_down(&self.plan.tables, seat, staging);
        self.state[seat].surprised &= self.plan[seat].surprised;
        self.state[seat].reaction = true;
        self.roll_initiative_of(seat);
        if self.state[seat].is_up {
            self.prepare(seat);
            if self.state.field.turn.actor.is_some() {
                self.announce_arrival(seat);
            }
        }
    }

    /// The damage is taken to come from whoever has the turn, if that is an enemy.
    fn injure(&mut self, target: Seat, injury: &Injury) {
        let (mut moment, mut share) = (Moment::default(), if injury.half { 0.5 } else { 1.0 });
        (moment.tags, moment.critical, moment.ignores_defences) =
            (injury.tags, injury.critical, injury.ignores_defences);
        for &(amount, kind) in &injury.parts {
            moment.damage.add_any(kind, amount as f32);
        }
        if let Some(save) = injury.save.filter(|_| self.state[target].life != Life::Dead) {
            let is_poison = moment.damage.kinds().contains(DamageType::Poison);
            let against = Set::from_iter(is_poison.then_some(Condition::Poisoned));
            let roll = Moment { tags: injury.tags, ..Moment::with_edge(save.edge) };
            let saved = self.save_as_told(target, save.score, Some(save.dc), against, roll);
            share = self.view().share_after_save(target, save.score, saved, !save.negates);
        }
        moment.damage.scale(share, self.plan.mode);
        let source = self.state.field.turn.actor.filter(|&actor| self.state[actor].side != self.state[target].side);
        self.inflict(source, target, &mut moment);
    }

    fn gain(&mut self, holder: Seat, what: &Improvised, source: Seat, duration: Duration) {
        let Some(status) = self.plan.improvised(what) else { return };
        let turn_of = |id, phase| self.state.next_tick(self.plan.seat_of(id).unwrap_or(holder), phase);
        let expires = match duration {
            Duration::Indefinite => Tick::NEVER,
            Duration::Rounds(rounds) => self.state.end_of_turns(holder, rounds),
            Duration::UntilStartOf(id) => turn_of(id, Phase::Start),
            Duration::UntilEndOf(id) => turn_of(id, Phase::End),
        };
        // A condition from two causes lasts until both are over. A note is simply renewed.
        let same = self.state.held_by(holder).iter().find(|held| (held.status, held.source) == (status, source));
        let earlier = same.filter(|_| !what.conditions.is_empty()).map_or(expires, |held| held.expires);
        self.apply_until(status, source, holder, expires.max(earlier));
    }

    fn spend_by_name(&mut self, seat: Seat, name: &str, count: i32) {
        let Some(pool) = self.view().pool_named(seat, name) else { return };
        let left = self.state.pool_mut(seat, pool);
        *left = i32::from(*left).saturating_sub(count).clamp(0, self.plan[pool].size.into()) as u16;
        let left = *left;
        self.see(Event::Counted { seat, pool, left });
    }
}

impl<'a> View<'a> {
    /// Whether a command that has been waiting still has anything to do.
    pub fn is_due(self, command: &Command) -> bool {
        let Some(seat) = self.plan.seat_of(command.who) else { return false };
        let (fighter, seat_of) = (&self.state[seat], |id| self.plan.seat_of(id));
        match &command.deed {
            Deed::KeepConcentration { .. } => fighter.sustained > 0,
            Deed::DeathSave => fighter.life == Life::Dying,
            Deed::Recharge(name) => {
                fighter.life != Life::Dead
                    && self.pool_named(seat, name).is_some_and(|pool| self.state.pool(seat, pool) == 0)
            }
            Deed::Trigger { what: name, other, .. } => self.trigger_in(command).is_some_and(|what| {
                let has_ended = name.granted_by.as_ref().is_some_and(|effect| self.serial_of(effect, seat).is_none());
                let is_only_to_end_it = !what.tags.contains(Tag::Damaging);
                self.is_still_due(seat, what, other.and_then(seat_of)) && !(has_ended && is_only_to_end_it)
            }),
            Deed::Act(Window::Legendary) => {
                let is_legendary = |what: &&Move| what.economy == Economy::Legendary;
                let mut actions = self.actions(seat).map(|castings| &self.plan[castings[0]]).filter(is_legendary);
                self.can_use_window(seat) && actions.any(|what| self.can_pay_for(seat, what))
            }
            Deed::Act(_) => self.can_use_window(seat),
            Deed::OpportunityAttack { mover } => {
                self.can_react(seat) && seat_of(*mover).is_some_and(|it| self.state[it].is_up)
            }
            Deed::Flee => fighter.is_up,
            _ => fighter.life != Life::Dead || self.state.field.waiting.contains(seat),
        }
    }

    pub fn trigger_in(self, command: &Command) -> Option<&'a Move> {
        let Deed::Trigger { what, .. } = &command.deed else { return None };
        self.move_named(self.plan.seat_of(command.who)?, what)
    }
}

impl Deed {
    /// A creature that has yet to arrive is brought in by one of these.
    fn needs_presence(&self) -> bool {
        matches!(
            self,
            Self::Use(_)
                | Self::Damage(_)
                | Self::Heal(_)
                | Self::Kill
                | Self::Gain { .. }
                | Self::Exhaust(_)
                | Self::SetHp(0)
        )
    }
}
