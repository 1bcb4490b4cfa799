//! The steps of a Multiattack or the like, and asking whom the next is for.

use super::moment::Act;
use super::{Choice, Dice, Fight, Move, MoveId, Observer, Seat, Seats, Step, Tactics, View};
use crate::core::model::{Quality, Who, limits};

impl<'a, D: Dice, T: Tactics, O: Observer> Fight<'a, D, T, O> {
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
            let (turn, up) = (&mut self.state.field.turn, self.state.field.up);
            if !is_answer && !turn.is_opening {
                turn.last_strike = Some((what.id, foe));
            }
            self.state.field.turn.chained += 1;
            self.state.field.nesting += 1;
            self.use_move(&Act::new(actor, what), foe);
            self.state.field.nesting -= 1;
            let field = &mut self.state.field;
            field.turn.is_opening &= field.turn.last_strike.is_some_and(|(_, foe)| !(up - field.up).contains(foe));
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
        let (plan, is_opening) = (self.plan, self.state.field.turn.is_opening);
        let is_a_strike = |&id: &MoveId| plan[id].aim.who == Who::Enemy && !plan[id].aim.is_area();
        // A roar or a breath that comes first leaves the strikes with the target that they were chosen for.
        self.state.field.turn.is_opening = is_opening && !options.iter().any(is_a_strike);
        let (view, turn) = (View { plan: self.plan, state: &self.state }, &self.state.field.turn);
        let is_too_slow = self.state[actor].is(Quality::Slowed) && turn.struck && view.is_turn_of(actor);
        if is_too_slow || !self.state.field.can_chain() || !view.can_act(actor) {
            return None;
        }
        if self.is_told(actor) && !is_answer && options.iter().any(is_a_strike) {
            return self.next_named_strike(actor, options).map(|choice| (&plan[choice.what], choice.target));
        }
        if view.is_over() {
            return None;
        }
        let again = match turn.last_strike {
            Some((what, foe)) if is_opening && !is_answer && options.contains(&what) => Some((what, foe)),
            _ => last.and_then(|foe| Some((self.tactics.keep_at(view, actor, options, foe)?, foe))),
        };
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

    /// A creature keeps at its target while that is up and has not been sent away.
    pub(super) fn same_or_any(&self, target: Seat) -> Seats {
        if (self.state.field.up & self.state.field.exposed).contains(target) { Seats::only(target) } else { Seats::ALL }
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

    pub(super) fn next_choice(&mut self, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        if self.view().can_act(actor) && !self.view().is_over() { self.aim(actor, options, among) } else { None }
    }

    #[inline(never)]
    pub(super) fn aim(&mut self, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        self.tactics.aim(View { plan: self.plan, state: &self.state }, actor, options, among, &mut self.dice)
    }
}
