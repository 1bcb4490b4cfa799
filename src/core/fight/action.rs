//! Paying for a move and finding everyone it affects.

use super::effects::Act;
use super::{
    Choice, Dice, Economy, Event, Fight, Moment, Move, MoveId, Observer, Op, Seat, Seats, Spend, Step, Tactics, View,
};
use crate::core::model::{Condition, Occasion, Quality, Tag, Who, Word, limits};
use crate::core::rules::lines;
use crate::dice::Amount;

/// Creatures that have spread further than this over the starting distance are not caught in one area.
const ONE_BAND: f32 = 30.0;

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
    #[inline(always)]
    pub(super) fn take_action(&mut self, actor: Seat, choice: Choice) {
        let what = &self.plan[choice.what];
        debug_assert!(self.view().has_time_for(actor, what.economy) && self.view().is_ready(actor, what));
        self.spend_time(actor, what.economy);
        self.state.field.turn.attacked |= (what.economy == Economy::Action) & what.tags.contains(Tag::Weapon);
        self.state.field.turn.last_strike = choice.opening.map(|what| (what, choice.target));
        self.state.field.turn.is_opening = choice.opening.is_some();
        self.use_move(&Act::new(actor, what), choice.target);
    }

    #[inline(always)]
    pub(super) fn spend_time(&mut self, actor: Seat, economy: Economy) {
        let (fighter, turn) = (&mut self.state.fighters[actor], &mut self.state.field.turn);
        let (is_action, is_bonus) = (economy == Economy::Action, economy == Economy::Bonus);
        turn.actions -= u8::from(is_action);
        turn.used_action |= is_action;
        turn.bonus &= !is_bonus;
        fighter.reaction &= economy != Economy::Reaction;
        if fighter.is(Quality::Slowed) && (is_action || is_bonus) {
            (turn.actions, turn.used_action, turn.bonus) = (0, true, false);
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
        let target = if what.aim.who == Who::Other { act.actor } else { target };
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
        let is_aimed = target != actor && what.aim.caught.is_none();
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
        if let Some(mean) = what.aim.caught {
            let caught = self.caught_in_area(actor, what, target, mean);
            self.run_on_each(&act, caught, moment);
        } else if matches!(what.aim.who, Who::Engaged | Who::Summons) {
            self.run_on_each(&act, self.view().targets(actor, what), moment);
        } else {
            self.run_on(&act, target, moment);
            if what.aim.count > 1 || what.aim.shots > 1 {
                self.run_on_the_rest(&act, target, moment);
            }
        }
        if what.needs_concentration && self.state[actor].sustained > 0 {
            self.state[actor].concentrating_on = Some(act.what.id);
        }
    }

    #[inline(never)]
    pub(super) fn pay(&mut self, actor: Seat, what: &Move) {
        for spend in &what.spends {
            match *spend {
                Spend::Points(pool, amount) => *self.state.pool_mut(actor, pool) -= amount,
                Spend::OncePerTurn(pool) => *self.state.pool_mut(actor, pool) = self.state.field.turn.number,
            }
        }
    }

    /// Returns whether the spell goes off.
    fn cast(&mut self, act: &mut Act) -> bool {
        let what = act.what;
        if self.view().is_turn_of(act.actor) {
            let turn = &mut self.state.field.turn;
            turn.cast_as_bonus |= what.economy == Economy::Bonus;
            turn.cast_big_spell |= what.economy != Economy::Action || what.spell_level != Some(0);
        }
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
    fn caught_in_area(&mut self, actor: Seat, what: &Move, aimed_at: Seat, mean: f32) -> Seats {
        let luck = self.dice.luck(actor);
        let fraction = |bits: u64| (bits & 0xFFFF) as f32 / 65_536.0;
        let mut room = lines::caught(mean, fraction(luck), fraction(luck >> 16)) - 1;
        let mut caught = Seats::only(aimed_at);
        let mut nearby = self.view().enemies(actor);
        if self.plan.distance > 0.0 {
            nearby = nearby.filter(|foe| self.view().gap(foe, aimed_at) <= ONE_BAND);
        }
        for line in lines::spreading_from(self.state[aimed_at].line) {
            let mut there = (nearby & self.view().line(line)) - caught;
            let standing = there.len();
            if standing <= room {
                (caught, room) = (caught | there, room - standing);
                continue;
            }
            for left in (standing - room + 1..=standing).rev() {
                let next = there.pick_among(left, self.dice.luck(actor)).map_or(Seats::NONE, Seats::only);
                (there, caught) = (there - next, caught | next);
            }
            break;
        }
        let caught = self.view().filtered(actor, what, caught);
        what.aim.hp_pool.as_ref().map_or(caught, |pool| self.weakest_within(pool, actor, caught))
    }

    #[cold]
    fn weakest_within(&mut self, pool: &Amount, roller: Seat, caught: Seats) -> Seats {
        let (mut left, mut affected) = (self.amount(pool, roller), Seats::NONE);
        let awake = caught.filter(|seat| !self.state[seat].has(Condition::Unconscious));
        let by_hp = |&one: &Seat, &other: &Seat| self.state[one].hp.total_cmp(&self.state[other].hp);
        while let Some(weakest) = (awake - affected).into_iter().min_by(by_hp).filter(|&it| self.state[it].hp <= left) {
            left -= self.state[weakest].hp;
            affected.insert(weakest);
        }
        affected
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
    fn run_on(&mut self, act: &Act, target: Seat, moment: &mut Moment) {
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

    /// Runs one step of a Multiattack or the like. `target` is whom it began with, or the actor for anyone.
    #[inline(never)]
    pub(super) fn run_step(&mut self, step: &Step, act: &Act, target: Seat) {
        let actor = act.actor;
        let options = step.options.of(self.profile(actor));
        let is_answer = act.what.on.is_some() && target != actor;
        let mut last = if is_answer {
            Some(target)
        } else {
            self.state[actor].last_target.filter(|_| self.state.field.turn.has_aimed)
        };
        if !self.state.field.turn.is_opening && !is_answer {
            self.state.field.turn.last_strike = None;
        }
        let counted = step.times_from.map(|pool| self.state.pool(actor, pool).min(limits::ATTACKS_A_TURN as u16));
        for _ in 0..counted.unwrap_or(step.times.into()) {
            let Some((what, foe)) = self.next_strike(actor, options, last, is_answer) else { return };
            last = Some(foe);
            if !is_answer {
                self.state.field.turn.last_strike = Some((what.id, foe));
            }
            self.state.field.turn.chained += 1;
            self.state.field.nesting += 1;
            self.use_move(&Act::new(actor, what), foe);
            self.state.field.nesting -= 1;
        }
    }

    #[inline(always)]
    fn next_strike(
        &mut self,
        actor: Seat,
        options: &[MoveId],
        last: Option<Seat>,
        is_answer: bool,
    ) -> Option<(&'a Move, Seat)> {
        let is_opening = std::mem::take(&mut self.state.field.turn.is_opening);
        let (view, turn) = (View { plan: self.plan, state: &self.state }, &self.state.field.turn);
        let is_too_slow = self.state[actor].is(Quality::Slowed) && turn.struck && view.is_turn_of(actor);
        if is_too_slow | !self.state.field.can_chain() | !view.can_act(actor) | view.is_over() {
            return None;
        }
        let again = match turn.last_strike {
            Some((what, foe)) if is_opening && !is_answer && options.iter().any(|&option| option == what) => {
                Some((what, foe))
            }
            _ => last.and_then(|foe| Some((self.tactics.keep_at(view, actor, options, foe)?, foe))),
        };
        let plan = self.plan;
        let again = again.map(|(what, foe)| (&plan[what], foe)).filter(|(what, _)| view.is_ready(actor, what));
        again.or_else(|| {
            self.aim_afresh(actor, options, last, is_answer).map(|choice| (&plan[choice.what], choice.target))
        })
    }

    /// An answer is for one foe alone. Otherwise the last foe only comes first.
    #[inline(never)]
    fn aim_afresh(&mut self, actor: Seat, options: &[MoveId], last: Option<Seat>, is_answer: bool) -> Option<Choice> {
        let last = last.filter(|&foe| is_answer || self.state[foe].is_up);
        let choice = last.and_then(|foe| self.next_ready_choice(actor, options, Seats::only(foe)));
        if choice.is_some() || is_answer { choice } else { self.next_ready_choice(actor, options, Seats::ALL) }
    }

    /// A creature keeps at its target while that is up.
    fn same_or_any(&self, target: Seat) -> Seats {
        if self.state[target].is_up { Seats::only(target) } else { Seats::ALL }
    }

    pub(super) fn next_ready_choice(&mut self, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        let view = View { plan: self.plan, state: &self.state };
        if options.iter().all(|&what| view.is_ready(actor, &self.plan[what])) {
            return self.next_choice(actor, options, among);
        }
        const MOST: usize = 16;
        let (mut ready, mut count) = ([*options.first()?; MOST], 0);
        for &what in options.iter().filter(|&&what| view.is_ready(actor, &self.plan[what])).take(MOST) {
            ready[count] = what;
            count += 1;
        }
        self.next_choice(actor, &ready[..count], among)
    }

    fn next_choice(&mut self, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        if self.view().can_act(actor) && !self.view().is_over() { self.aim(actor, options, among) } else { None }
    }

    #[inline(never)]
    pub(super) fn aim(&mut self, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        let (tactics, (asked, dice)) = (self.tactics, self.ask(actor));
        tactics.aim(asked, options, among, dice)
    }
}
