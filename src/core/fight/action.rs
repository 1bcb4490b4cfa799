//! Paying for a move and finding everyone it affects.

use super::moment::Act;
use super::{Choice, Dice, Economy, Event, Fight, Moment, Move, Observer, Op, Seat, Seats, Spend, Tactics};
use crate::core::model::{Occasion, Quality, Tag, Who, Word};

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(always)]
    pub(super) fn take_action(&mut self, actor: Seat, choice: Choice) {
        let what = &self.plan[choice.what];
        debug_assert!(self.view().has_time_for(actor, what.economy) && self.view().is_ready(actor, what));
        self.begin_action(actor, what);
        self.state.field.turn.last_strike = choice.opening.map(|what| (what, choice.target));
        self.state.field.turn.is_opening = choice.opening.is_some();
        self.use_move(&Act::new(actor, what), choice.target);
    }

    pub(super) fn begin_action(&mut self, actor: Seat, what: &Move) {
        self.spend_time(actor, what.economy);
        self.state.field.turn.attacked |= what.economy == Economy::Action && what.tags.contains(Tag::Weapon);
    }

    #[inline]
    pub(super) fn spend_time(&mut self, actor: Seat, economy: Economy) {
        let (fighter, turn) = (&mut self.state.fighters[actor], &mut self.state.field.turn);
        let (is_action, is_bonus) = (economy == Economy::Action, economy == Economy::Bonus);
        turn.actions = turn.actions.saturating_sub(is_action.into());
        turn.used_action |= is_action;
        turn.bonus &= !is_bonus;
        fighter.reaction &= economy != Economy::Reaction;
        if fighter.is(Quality::Slowed) && (is_action || is_bonus) {
            (turn.actions, turn.used_action, turn.bonus) = (0, true, false);
        }
        if is_action {
            let turns = &mut self.state.details[actor].turns;
            turns.acted = turns.begun;
        }
    }

    /// Uses an action whose time is already paid for.
    #[inline(always)]
    pub(super) fn use_move(&mut self, act: &Act, target: Seat) {
        let what = act.what;
        let must_walk = what.aim.is_melee() & !self.state[act.actor].engaged.contains(target);
        if must_walk && !self.approach(act.actor, target) {
            return;
        }
        if self.state[target].side != self.state[act.actor].side {
            self.state[act.actor].last_target = Some(target);
            self.state.field.turn.has_aimed = true;
        }
        // An action that uses others is aimed only to say whom to begin with.
        let target = if matches!(what.aim.who, Who::Other | Who::Me) { act.actor } else { target };
        self.declare(act, target);
        match &*what.ops {
            // The commonest moves need no moment but the attack's own.
            [Op::Attack(attack)] if what.is_direct => self.attack(attack, act, target),
            [Op::Use(step)] if what.is_direct => self.run_step(step, act, target),
            _ => self.resolve_alone(act, target),
        }
    }

    #[inline(never)]
    fn resolve_alone(&mut self, act: &Act, target: Seat) {
        self.resolve(act, target, &mut Moment::default());
    }

    /// Runs the effects of a move that has been declared. `moment` is the event that it answers, if any.
    #[inline(always)]
    pub(super) fn resolve(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        if act.what.is_direct {
            self.run(&act.what.ops, act, target, moment)
        } else {
            self.unfold(*act, target, moment)
        }
    }

    /// Pays a move's resources.
    #[inline(always)]
    pub(super) fn declare(&mut self, act: &Act, target: Seat) {
        let (what, actor) = (act.what, act.actor);
        if !what.spends.is_empty() {
            self.pay(actor, what);
        }
        let is_aimed = target != actor && what.aim.spread.is_none();
        self.see(Event::Used { user: actor, what: what.id, target: is_aimed.then_some(target) });
    }

    #[inline(never)]
    fn unfold(&mut self, mut act: Act, target: Seat, moment: &mut Moment) {
        let (what, actor) = (act.what, act.actor);
        if what.needs_concentration {
            self.end_concentration(actor);
        }
        if what.spell_level.is_some() && !self.cast(&mut act) {
            return;
        }
        let named = self.named_for(&act);
        if let Some(named) = named.filter(|_| what.aim.is_area()) {
            let caught = self.within_hp_pool(what, actor, named);
            self.run_on_each(&act, caught, moment);
        } else if let Some(spread) = what.aim.spread {
            let caught = self.caught_in_area(actor, what, target, spread);
            self.run_on_each(&act, caught, moment);
        } else if matches!(what.aim.who, Who::Engaged | Who::Summons) {
            self.run_on_each(&act, self.view().targets(actor, what), moment);
        } else {
            self.run_on(&act, target, moment);
            if what.aim.shots > 1 {
                // A boost is for one roll, and each shot has its own.
                act.boost = 0.0;
            }
            if named.is_some() {
                self.run_on_the_rest_named(&act, moment);
            } else if what.aim.count > 1 || what.aim.shots > 1 {
                self.run_on_the_rest(&act, target, moment);
            }
        }
        self.note_concentration(actor, what);
        if what.spell_level.is_some() || what.aim.is_hostile() {
            self.come_out_of_hiding(actor);
        }
    }

    pub(super) fn note_concentration(&mut self, actor: Seat, what: &Move) {
        if what.needs_concentration && self.state[actor].sustained > 0 {
            self.state[actor].concentrating_on = Some(what.id);
        }
    }

    #[inline(never)]
    pub(super) fn pay(&mut self, actor: Seat, what: &Move) {
        for spend in &what.spends {
            *self.state.pool_mut(actor, spend.pool()) = match *spend {
                Spend::Points(pool, amount) => self.state.pool(actor, pool).saturating_sub(amount),
                Spend::OncePerTurn(_) => self.state.field.turn.number,
            };
        }
    }

    /// Gives a caster back the slot of the spell behind an event.
    pub(super) fn refund_slot(&mut self, caster: Seat, moment: &Moment) {
        let pools = moment.cause.iter().flat_map(|&spell| &self.plan[spell].spends).map(Spend::pool);
        for pool in pools.filter(|&pool| self.plan[pool].slot_level.is_some()) {
            let left = self.state.pool_mut(caster, pool);
            *left = left.saturating_add(1).min(self.plan[pool].size);
        }
    }

    pub(super) fn note_casting(&mut self, caster: Seat, what: &Move) {
        if self.view().is_turn_of(caster) {
            let turn = &mut self.state.field.turn;
            turn.cast_as_bonus |= what.economy == Economy::Bonus;
            turn.cast_big_spell |= what.is_more_than_an_action_cantrip();
            turn.cast_with_a_slot |= what.takes_a_slot;
        }
    }

    /// Returns whether the spell goes off.
    fn cast(&mut self, act: &mut Act) -> bool {
        self.note_casting(act.actor, act.what);
        if !self.is_heard(Occasion::Cast, act.actor) {
            return true;
        }
        let mut moment = Moment::caused_by(act);
        self.fire(Occasion::Cast, act.actor, None, &mut moment);
        (act.scale, act.boost) = (moment.scale, moment.boost);
        if moment.cancelled {
            self.see(Event::Cancelled { user: act.actor, what: act.what.id });
        }
        !moment.cancelled
    }

    #[inline(never)]
    fn run_on_each(&mut self, act: &Act, targets: Seats, moment: &mut Moment) {
        self.state.field.shared_damage = None;
        for target in targets {
            self.run_on(act, target, moment);
        }
    }

    /// The shots and targets that follow the first.
    #[inline(never)]
    fn run_on_the_rest(&mut self, act: &Act, first: Seat, moment: &mut Moment) {
        let (aim, mut target, mut untouched) = (&act.what.aim, first, Seats::ALL);
        for nth_target in 0..aim.count {
            for shot in u8::from(nth_target == 0)..aim.shots {
                let among = if shot > 0 { self.same_or_any(target) } else { untouched };
                let Some(next) = self.next_choice(act.actor, &[act.what.id], among) else { return };
                target = next.target;
                if aim.is_melee() && !self.approach(act.actor, target) {
                    return;
                }
                self.run_on(act, target, moment);
            }
            untouched.remove(target);
        }
    }

    #[inline(always)]
    pub(super) fn run_on(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
        let may_be_warded = act.tags.includes(self.plan.needs_tags[Occasion::Targeted.index()]);
        if !(may_be_warded && self.is_heard(Occasion::Targeted, target) && self.is_warded(act, target)) {
            self.run(&act.what.ops, act, target, moment);
        }
    }

    #[inline(never)]
    fn is_warded(&mut self, act: &Act, target: Seat) -> bool {
        if !act.tags.contains(Tag::Spell) || target == act.actor {
            return false;
        }
        let mut moment = Moment::caused_by(act);
        self.fire(Occasion::Targeted, target, Some(act.actor), &mut moment);
        moment.cancelled
    }
}
