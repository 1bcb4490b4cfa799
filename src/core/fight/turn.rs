//! Rounds and turns.

use super::command::Deed;
use super::state::Turn;
use super::{
    Decision, Dice, Event, Fight, Manoeuvre, Moment, Observer, Outcome, Phase, PoolId, Purpose, Refill, Seat, Seats,
    Tactics, View, Window,
};
use crate::core::model::{Condition, Occasion, limits};
use crate::core::rules::dying::Life;

/// Far more than any turn needs. It stops abilities that grant each other actions.
const DECISIONS_A_TURN: usize = 24;
const LAIR_INITIATIVE: i32 = 20;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Plays from the plan's start to the end.
    pub fn play(&mut self) -> Outcome {
        self.begin();
        self.play_until(limits::ROUNDS)
    }

    /// Plays from where the fight stands to its end, counting the limit on rounds from here.
    pub fn play_on(&mut self) -> Outcome {
        self.play_until(self.state.field.round.saturating_add(limits::ROUNDS - 1).min(u16::MAX - 1))
    }

    fn play_until(&mut self, last_round: u16) -> Outcome {
        let last_round = self.plan.clock.last_round().map_or(last_round, |round| round.min(last_round));
        while !self.view().is_over() && self.state.field.round <= last_round {
            self.play_turn();
        }
        let outcome = self.view().outcome();
        self.state.field.round = self.state.field.round.min(last_round);
        outcome
    }

    pub fn begin(&mut self) {
        self.state.copy_from(&self.plan.start);
        self.open();
    }

    /// Does what comes before the first turn.
    pub(super) fn open(&mut self) {
        self.spring_ambush();
        self.roll_initiative();
        for seat in self.plan.prepared & self.state.field.up {
            self.prepare(seat);
        }
        self.state.field.up.into_iter().for_each(|seat| self.announce_arrival(seat));
    }

    /// Plays the turn at the cursor, or what is left of it, and moves on.
    pub fn play_turn(&mut self) {
        if let Some(seat) = self.state.field.turn.actor.or_else(|| self.begin_turn_at_cursor()) {
            self.take_actions(seat);
        }
        self.end_turn_at_cursor();
        if self.view().is_over() {
            self.observer.round_ended(View { plan: self.plan, state: &self.state });
        } else {
            self.move_cursor();
        }
    }

    /// Begins the first turn of a fight whose order is set, and stops before anyone acts.
    pub fn start(&mut self) {
        self.state.field.up.into_iter().for_each(|seat| self.announce_arrival(seat));
        self.begin_next_turn();
    }

    /// Ends the turn and begins the next, even if a side is beaten.
    pub fn pass_turn(&mut self) {
        if self.state.field.turn.actor.is_some() {
            self.end_turn_at_cursor();
            self.move_cursor();
        }
        self.begin_next_turn();
    }

    fn begin_next_turn(&mut self) {
        while self.view().has_turns_to_come() && self.begin_turn_at_cursor().is_none() {
            self.end_turn_at_cursor();
            self.move_cursor();
        }
    }

    /// Returns who has the turn, unless the place is empty.
    fn begin_turn_at_cursor(&mut self) -> Option<Seat> {
        let seat = self.state.at_cursor();
        if self.state.field.cursor == 0 {
            self.see(Event::Round(self.state.field.round));
            self.let_waves_in();
        }
        if !self.plan.space.hazards.is_empty() && self.state.details[seat].turns.begun < self.state.field.round {
            self.let_hazards_act(self.before_the_cursor(), Some(seat));
        }
        if !self.plan.lairs.is_empty() && self.is_time_for_the_lair(seat) {
            self.offer_window(self.plan.lairs, Window::Lair);
        }
        (self.state[seat].life != Life::Dead).then(|| {
            self.begin_turn(seat);
            seat
        })
    }

    fn end_turn_at_cursor(&mut self) {
        if let Some(seat) = self.state.field.turn.actor {
            self.end_turn(seat);
            self.offer_window(self.plan.legendary.without(seat), Window::Legendary);
        }
        if !self.plan.lairs.is_empty() && self.state.is_last_turn() && !self.is_after_the_lair(self.state.at_cursor()) {
            self.offer_window(self.plan.lairs, Window::Lair);
        }
        if !self.plan.space.hazards.is_empty() && self.state.is_last_turn() && !self.view().is_over() {
            self.let_hazards_act(Some(self.state.at_cursor()), None);
        }
    }

    fn before_the_cursor(&self) -> Option<Seat> {
        usize::from(self.state.field.cursor).checked_sub(1).map(|place| self.state.order[place])
    }

    fn move_cursor(&mut self) {
        if self.state.is_last_turn() {
            self.observer.round_ended(View { plan: self.plan, state: &self.state });
            (self.state.field.round, self.state.field.cursor) = (self.state.field.round.saturating_add(1), 0);
        } else {
            self.state.field.cursor += 1;
        }
        self.state.field.turn.actor = None;
    }

    /// The lair acts on a count of 20, and loses ties.
    fn is_after_the_lair(&self, seat: Seat) -> bool {
        self.view().initiative(seat) < LAIR_INITIATIVE
    }

    fn is_time_for_the_lair(&self, next: Seat) -> bool {
        self.is_after_the_lair(next) && self.before_the_cursor().is_none_or(|before| !self.is_after_the_lair(before))
    }

    /// What a turn's start brings happens once a round, however often the game master comes back to that turn.
    fn begin_turn(&mut self, seat: Seat) {
        let (round, turns) = (self.state.field.round, self.state.details[seat].turns);
        let number = self.state.field.turn.number + 1;
        self.state.field.turn = Turn { actor: Some(seat), number, ..Turn::fresh(turns.acted >= round) };
        self.dice.begin_turn(seat, round);
        self.see(Event::Turn(seat));
        if turns.begun >= round {
            return;
        }
        self.state.details[seat].turns.begun = round;
        self.expire(Phase::Start);
        self.state[seat].reaction = !self.state[seat].surprised;
        self.recharge(seat);
        self.announce(Occasion::TurnStart, seat, None);
        if self.state[seat].life == Life::Dying && !self.is_postponed(seat, |_| Deed::DeathSave) {
            self.roll_death_save(seat);
        }
        if self.state[seat].surprised {
            self.see(Event::Surprised(seat));
        } else if !self.plan[seat].flees.is_empty() {
            self.test_morale(seat);
        }
    }

    fn end_turn(&mut self, seat: Seat) {
        let round = self.state.field.round;
        if self.state[seat].life != Life::Dead && self.state.details[seat].turns.ended < round {
            self.announce(Occasion::TurnEnd, seat, None);
        }
        self.expire(Phase::End);
        let (fighter, turns) = (&mut self.state.fighters[seat], &mut self.state.details[seat].turns);
        turns.ended = turns.ended.max(round);
        fighter.reaction |= std::mem::take(&mut fighter.surprised);
        (self.state.field.turn.actions, self.state.field.turn.bonus) = (0, false);
    }

    /// Lets a creature act as on its turn, whoever has it.
    ///
    /// One that shares its initiative with whoever has the turn really takes its own, early. Any other spends nothing
    /// of the turn that it has to come.
    pub(super) fn in_turn_of(&mut self, seat: Seat, play: impl FnOnce(&mut Self)) {
        if self.view().is_turn_of(seat) {
            return play(self);
        }
        let (turn, cursor) = (self.state.field.turn, self.state.field.cursor);
        if self.view().shares_the_turn(seat) {
            self.state.field.cursor = self.state[seat].place;
            self.begin_turn(seat);
        } else {
            self.state.field.turn = Turn { actor: Some(seat), number: turn.number + 1, ..Turn::fresh(false) };
        }
        play(self);
        (self.state.field.turn, self.state.field.cursor) = (turn, cursor);
    }

    /// A table answers the legendary action that came just before a creature's turn once that turn has begun. It
    /// belongs to the round before, so it costs nothing of what the turn's start gave back.
    pub(super) fn before_its_turn(&mut self, seat: Seat, play: impl FnOnce(&mut Self)) {
        play(self);
        let refilled =
            self.profile(seat).recharging.iter().filter(|&&pool| self.plan[pool].refill == Refill::EachRound);
        for &pool in refilled.filter(|_| self.view().is_turn_of(seat)).collect::<Vec<_>>() {
            *self.state.pool_mut(seat, pool) = self.plan[pool].size;
        }
    }

    fn recharge(&mut self, seat: Seat) {
        for &pool in &self.profile(seat).recharging {
            if matches!(self.plan[pool].refill, Refill::EachRound | Refill::NextTurn) {
                *self.state.pool_mut(seat, pool) = self.plan[pool].size;
            } else if self.state.pool(seat, pool) < self.plan[pool].size
                && !self.is_postponed(seat, |view| Deed::Recharge(view.plan[pool].name.clone()))
            {
                self.roll_to_recharge(seat, pool);
            }
        }
    }

    pub(super) fn roll_to_recharge(&mut self, seat: Seat, pool: PoolId) {
        let Refill::Roll { sides, at_least } = self.plan[pool].refill else { return };
        let is_back = self.dice.roll(seat, sides, Purpose::Recharge) >= at_least;
        if is_back {
            *self.state.pool_mut(seat, pool) = self.plan[pool].size;
        }
        self.see(Event::Recharge { seat, pool, is_back });
    }

    pub(super) fn take_actions(&mut self, seat: Seat) {
        if self.state[seat].surprised {
            return;
        }
        self.rise(seat);
        if self.plan.banishes && self.state[seat].sustained > 0 {
            self.recall_the_banished(seat);
        }
        self.act(seat);
        if self.plan.space.distance > 0.0 {
            self.press_forward(seat);
        }
    }

    fn act(&mut self, seat: Seat) {
        for _ in 0..DECISIONS_A_TURN {
            if !self.view().can_act(seat) || self.view().is_over() {
                return;
            }
            if self.state[seat].has(Condition::Prone) {
                self.stand_up(seat);
            }
            match self.choose(seat, Window::Turn) {
                Some(Decision::Use(choice)) => self.take_action(seat, choice),
                Some(Decision::Close) => self.close_in(seat),
                Some(Decision::Escape) => self.try_to_escape(seat),
                Some(Decision::TakeOff) => self.take_off(seat),
                Some(Decision::StepBack) => self.step_back(seat),
                None => break,
            }
        }
        if self.state.field.turn.actions > 0 && !self.state.field.turn.used_action {
            self.dodge(seat);
        }
    }

    pub(super) fn dodge(&mut self, seat: Seat) {
        self.spend_time(seat, super::Economy::Action);
        self.see(Event::Manoeuvre { seat, what: Manoeuvre::Dodge });
        self.apply_status(self.plan.dodging, seat, seat);
    }

    fn choose(&mut self, seat: Seat, window: Window) -> Option<Decision> {
        let decision =
            self.tactics.choose(View { plan: self.plan, state: &self.state }, seat, window, &mut self.dice)?;
        self.see(Event::Decided(seat));
        Some(decision)
    }

    fn offer_window(&mut self, seats: Seats, window: Window) {
        for seat in seats {
            if self.view().can_use_window(seat) && !self.is_postponed(seat, |_| Deed::Act(window)) {
                self.act_in_window(seat, window);
            }
        }
    }

    pub(super) fn act_in_window(&mut self, seat: Seat, window: Window) {
        if self.view().can_use_window(seat)
            && let Some(Decision::Use(choice)) = self.choose(seat, window)
        {
            self.take_action(seat, choice);
        }
    }

    /// Fires an event that has no roll or damage to change.
    #[inline]
    pub(super) fn announce(&mut self, occasion: Occasion, subject: Seat, other: Option<Seat>) {
        if self.is_heard(occasion, subject) {
            self.fire(occasion, subject, other, &mut Moment::default());
        }
    }
}

impl View<'_> {
    pub fn is_first_turn_of(self, seat: Seat) -> bool {
        self.is_turn_of(seat) && self.state.details[seat].turns.ended == 0
    }

    pub fn has_been_raised(self, seat: Seat) -> bool {
        self.state.details[seat].has_been_raised
    }

    pub fn has_turns_to_come(self) -> bool {
        !self.state.field.waiting.is_empty() || self.state.order.iter().any(|&seat| self.state[seat].life != Life::Dead)
    }

    /// Whether a creature could take a legendary or a lair action.
    pub fn can_use_window(self, seat: Seat) -> bool {
        self.can_act(seat) && !self.is_over() && !self.state[seat].surprised
    }

    /// Whether a creature has yet to end its turn, and acts on the same count and side as whoever has the turn now.
    pub fn shares_the_turn(self, seat: Seat) -> bool {
        self.state.field.turn.actor.is_some_and(|actor| {
            self.initiative(actor) == self.initiative(seat)
                && self.plan[actor].side == self.plan[seat].side
                && self.state[seat].place >= self.state.field.cursor
                && self.state[seat].life != Life::Dead
        })
    }
}
