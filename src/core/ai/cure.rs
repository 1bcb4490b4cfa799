//! Values a move that restores hit points, and picks whom for.

use super::note::Note;
use super::survey::{Bid, Survey};
use super::target::Rank;
use crate::core::fight::{Fighter, Move, Seat, Seats};
use crate::core::model::{Quality, Who};
use crate::core::rules::dying::Life;
use crate::core::rules::{greater, lesser};

/// Above this share of its hit points, nobody is worth healing.
const WOUNDED: f32 = 0.5;

/// The rounds that one who is raised is hoped to stay up for.
const STAYS_UP: f32 = 2.0;

/// The ally who most needs raising, and the worst off of those who are up.
pub type Patients = [Option<Seat>; 2];

impl Survey<'_> {
    #[inline(always)]
    pub fn weigh_cure(&mut self, note: &Note, what: &Move) -> Bid {
        if what.rule.is_some() {
            return self.weigh_support(note, what);
        }
        if what.aim.who != Who::Ally || what.aim.count > 1 {
            return self.weigh_cure_for_all(note, what);
        }
        let [fallen, standing] = self.patients.unwrap_or_else(|| self.find_patients());
        let raising = fallen.map_or(Bid::NONE, |ally| self.weigh_cure_for(note, what, ally));
        // Healing is worth no more than its hit points to one who is up.
        match standing.filter(|_| raising.value <= note.magnitude) {
            Some(ally) => raising.or_better(self.weigh_cure_for(note, what, ally)),
            None => raising,
        }
    }

    /// If this patient cannot have it, everyone is weighed.
    #[inline(never)]
    fn weigh_cure_for(&mut self, note: &Note, what: &Move, ally: Seat) -> Bid {
        let is_eligible = !self.view.filtered(self.actor, what, Seats::only(ally) & self.among).is_empty();
        if is_eligible && !self.view.state[ally].is(Quality::CannotHeal) {
            Bid { target: ally, value: self.weigh_healing(note, ally) }
        } else {
            self.weigh_cure_for_all(note, what)
        }
    }

    #[inline(never)]
    fn weigh_cure_for_all(&mut self, note: &Note, what: &Move) -> Bid {
        let state = self.view.state;
        let wounded = self.view.targets(self.actor, what).filter(|ally| is_wounded(&state[ally]));
        self.weigh_for_each(note, what, wounded)
    }

    #[inline(never)]
    fn find_patients(&mut self) -> Patients {
        let (state, allies) = (self.view.state, self.view.allies(self.actor) & self.view.plan.principals);
        let (mut worst_off, mut most_missed) = (Rank::default(), Rank::default());
        for ally in allies & state.field.up {
            let it = &state[ally];
            let need = greater(WOUNDED - it.hp / it.max_hp, 0.0);
            worst_off = worst_off.max(Rank::new(need, ally));
        }
        for ally in allies - state.field.up {
            most_missed = most_missed.max(Rank::new(self.worth_of_raising(ally), ally));
        }
        *self.patients.insert([most_missed, worst_off].map(Rank::seat_if_any))
    }

    /// What its healing is worth to an ally.
    #[inline(always)]
    pub fn weigh_healing(&mut self, note: &Note, ally: Seat) -> f32 {
        let it = &self.view.state[ally];
        let healing = match note.heals_from {
            Some(pool) => self.view.state.pool(self.actor, pool).into(),
            None => note.hits[it.profile.index()].healing,
        };
        let healing = lesser(healing, it.max_hp - it.hp);
        if healing <= 0.0 || it.is(Quality::CannotHeal) {
            0.0
        } else if it.life != Life::Up {
            self.worth_of_raising(ally) + healing / 4.0
        } else if is_wounded(it) {
            // Hit points matter little to the healthy: the fight may well end before they are needed.
            healing * (1.0 - 1.5 * it.hp / it.max_hp)
        } else {
            0.0
        }
    }

    #[inline(always)]
    fn worth_of_raising(&mut self, ally: Seat) -> f32 {
        let it = &self.view.state[ally];
        let peril = f32::from(u8::from(it.life == Life::Dying) * 8 * (1 + it.death_saves.failures));
        let peril = if it.life == Life::Dead { 24.0 } else { peril };
        peril + self.threat(ally) * lesser(self.rounds_left(), STAYS_UP)
    }
}

pub fn is_wounded(it: &Fighter) -> bool {
    it.hp < WOUNDED * it.max_hp
}
