//! Initiative, rounds and turns.

use super::fighter::Initiative;
use super::state::Turn;
use super::{Decision, Dice, Event, Fight, Manoeuvre, Moment, Observer, Phase, Refill, Seat, Tactics, View, Window};
use crate::core::model::{Condition, Line, Occasion, Quality, Score, Side, Word, limits};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;

/// Far more than any turn needs. It stops abilities that grant each other actions.
const DECISIONS_A_TURN: usize = 24;
const LAIR_INITIATIVE: i32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win,
    Defeat,
    Draw,
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Plays from the plan's start to the end.
    pub fn play(&mut self) -> Outcome {
        self.begin();
        self.play_out()
    }

    pub(super) fn play_out(&mut self) -> Outcome {
        while !self.view().is_over() && self.state.field.round <= limits::ROUNDS {
            self.play_round();
        }
        self.state.field.round = self.state.field.round.min(limits::ROUNDS);
        match (self.view().is_beaten(Side::Heroes), self.view().is_beaten(Side::Monsters)) {
            (true, _) => Outcome::Defeat,
            (_, true) => Outcome::Win,
            _ => Outcome::Draw,
        }
    }

    pub fn begin(&mut self) {
        self.state.reset_to(&self.plan.start);
        self.open();
    }

    /// Does what comes before the first turn, unless the fight is under way.
    pub(super) fn open(&mut self) {
        self.memory = T::Memory::default();
        let is_new = self.state.order.is_empty();
        if is_new {
            self.state.field.round = 1;
            self.roll_initiative();
        }
        for seat in self.plan.prepared & self.state.field.up {
            self.prepare(seat);
        }
        if is_new {
            for seat in self.state.field.up {
                self.announce(Occasion::FightStart, seat, None);
            }
        }
    }

    fn roll_initiative(&mut self) {
        for seat in self.plan.principals {
            let edge = Edge::new(self.state[seat].is(Quality::InitiativeAdvantage), false);
            let total = edge.roll(|| self.dice.roll(seat, 20)) as i32 + self.profile(seat).initiative;
            let coin = self.dice.luck(seat) as u8;
            self.state.initiative[seat] =
                Initiative::new(total, self.profile(seat).scores[Score::Dex.index()], coin, seat);
        }
        self.state.order_by_initiative(self.plan.principals.len());
        for &seat in &self.state.order {
            self.observer.see(Event::Initiative { seat, total: self.state.initiative[seat].total() });
        }
        self.state.settle_order(self.plan);
    }

    fn play_round(&mut self) {
        self.see(Event::Round(self.state.field.round));
        while self.play_turn() {}
    }

    /// Plays the turn at the cursor and moves on. Returns whether the round goes on.
    #[inline(always)]
    pub fn play_turn(&mut self) -> bool {
        let seat = self.state.order[usize::from(self.state.field.cursor)];
        let is_last = usize::from(self.state.field.cursor) + 1 == self.state.order.len();
        if self.plan.is_elaborate {
            self.before_an_elaborate_turn(seat);
        }
        let takes_a_turn = self.state[seat].life != Life::Dead;
        if takes_a_turn {
            self.take_turn(seat);
        }
        if self.plan.is_elaborate {
            self.after_an_elaborate_turn(seat, takes_a_turn, is_last);
        }
        let is_over = self.view().is_over();
        if !is_over && !is_last {
            self.state.field.cursor += 1;
            self.state.field.turn.actor = None;
            return true;
        }
        self.observer.round_ended(View { plan: self.plan, state: &self.state });
        if !is_over {
            let field = &mut self.state.field;
            (field.round, field.cursor, field.turn.actor) = (field.round + 1, 0, None);
        }
        false
    }

    #[inline(never)]
    fn before_an_elaborate_turn(&mut self, seat: Seat) {
        if self.state.field.cursor == 0 && !self.state.field.waiting.is_empty() {
            self.let_waves_in();
        }
        if !self.plan.lairs.is_empty() && self.is_time_for_the_lair(seat) {
            self.offer_window(self.plan.lairs, Window::Lair);
        }
    }

    #[inline(never)]
    fn after_an_elaborate_turn(&mut self, seat: Seat, was_taken: bool, is_last: bool) {
        if was_taken {
            self.offer_window(self.plan.legendary.without(seat), Window::Legendary);
        }
        if is_last && !self.plan.lairs.is_empty() && !self.is_after_the_lair(seat) {
            self.offer_window(self.plan.lairs, Window::Lair);
        }
    }

    /// The lair acts on a count of 20, and loses ties.
    fn is_after_the_lair(&self, seat: Seat) -> bool {
        self.state.initiative[self.plan[seat].owner].total() < LAIR_INITIATIVE
    }

    fn is_time_for_the_lair(&self, next: Seat) -> bool {
        let before = usize::from(self.state.field.cursor).checked_sub(1);
        self.is_after_the_lair(next) && before.is_none_or(|place| !self.is_after_the_lair(self.state.order[place]))
    }

    #[inline(always)]
    fn take_turn(&mut self, seat: Seat) {
        let number = self.state.field.turn.number + 1;
        self.state.field.turn = Turn { actor: Some(seat), number, actions: 1, bonus: true, ..Turn::default() };
        self.see(Event::Turn(seat));
        if !std::mem::take(&mut self.state.field.turn_has_begun) {
            self.start_turn(seat);
        }
        if self.state[seat].surprised {
            std::hint::cold_path();
            self.see(Event::Surprised(seat));
        } else {
            if self.plan.is_elaborate && self.plan.timid.contains(seat) {
                self.test_morale(seat);
            }
            if self.plan.banishes && self.state[seat].sustained > 0 {
                self.recall_the_banished(seat);
            }
            self.act(seat);
            if self.plan.is_elaborate && self.plan.distance > 0.0 {
                self.press_forward(seat);
            }
        }
        if self.state[seat].life != Life::Dead {
            self.announce(Occasion::TurnEnd, seat, None);
        }
        self.expire(Phase::End);
        let fighter = &mut self.state[seat];
        fighter.reaction |= fighter.surprised;
        fighter.surprised = false;
        fighter.has_acted = true;
        (self.state.field.turn.actions, self.state.field.turn.bonus) = (0, false);
    }

    #[inline(always)]
    fn start_turn(&mut self, seat: Seat) {
        self.expire(Phase::Start);
        self.state[seat].reaction = !self.state[seat].surprised;
        if !self.profile(seat).recharging.is_empty() {
            self.recharge(seat);
        }
        if self.state[seat].line == Line::Air && self.view().speed(seat) > 0.0 {
            std::hint::cold_path();
            self.state.field.swooping.remove(seat);
            self.state.disengage(seat);
        }
        self.announce(Occasion::TurnStart, seat, None);
        if self.state[seat].life == Life::Dying {
            self.make_death_save(seat);
        }
    }

    #[inline(never)]
    fn recharge(&mut self, seat: Seat) {
        for &pool in &self.profile(seat).recharging {
            let full = self.plan[pool].size;
            if self.state.pool(seat, pool) == full {
                continue;
            }
            if let Refill::Roll { sides, at_least } = self.plan[pool].refill {
                if self.dice.roll(seat, sides) < at_least {
                    continue;
                }
                self.see(Event::Recharged { seat, pool });
            }
            *self.state.pool_mut(seat, pool) = full;
        }
    }

    #[inline(always)]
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
                Some(Decision::Close) => {
                    std::hint::cold_path();
                    self.close_in(seat);
                }
                Some(Decision::Escape) => self.try_to_escape(seat),
                None => break,
            }
        }
        if self.state.field.turn.actions > 0 && !self.state.field.turn.used_action {
            std::hint::cold_path();
            self.see(Event::Manoeuvre { seat, what: Manoeuvre::Dodge });
            self.apply(self.plan.dodging, seat, seat);
        }
    }

    #[inline(always)]
    fn choose(&mut self, seat: Seat, window: Window) -> Option<Decision> {
        let (tactics, (asked, dice)) = (self.tactics, self.ask(seat));
        tactics.choose(asked, window, dice)
    }

    fn offer_window(&mut self, seats: super::Seats, window: Window) {
        for seat in seats {
            if self.view().can_act(seat)
                && !self.view().is_over()
                && !self.state[seat].surprised
                && let Some(Decision::Use(choice)) = self.choose(seat, window)
            {
                self.take_action(seat, choice);
            }
        }
    }

    /// Fires an event that has no roll or damage to change.
    #[inline(always)]
    pub(super) fn announce(&mut self, occasion: Occasion, subject: Seat, other: Option<Seat>) {
        if self.is_heard(occasion, subject) {
            self.fire_alone(occasion, subject, other);
        }
    }

    #[inline(never)]
    fn fire_alone(&mut self, occasion: Occasion, subject: Seat, other: Option<Seat>) {
        self.fire(occasion, subject, other, &mut Moment::default());
    }
}
