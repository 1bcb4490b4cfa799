//! Values a move that restores hit points, and picks whom for.

use super::note::Note;
use super::outlook::HORIZON;
use super::survey::{Bid, Survey};
use super::target::Rank;
use crate::core::fight::{Fighter, Move, Seat, Seats};
use crate::core::model::{Quality, Who};
use crate::core::rules::dying::Life;
use crate::core::rules::lesser;

/// Above this share of its hit points, nobody is worth healing.
const WOUNDED: f32 = 0.5;

#[derive(Clone, Copy)]
pub struct Patients {
    wounded: Seats,
    /// The one who most needs raising, and the worst off of those who are up.
    neediest: Seats,
}

impl Survey<'_> {
    #[inline(never)]
    pub fn weigh_cure(&mut self, note: &Note, what: &Move) -> Bid {
        if what.rule.is_some() {
            return self.weigh_support(note, what);
        }
        if what.aim.who != Who::Ally || what.aim.count > 1 {
            return self.weigh_cure_for_all(note, what);
        }
        let Patients { wounded, neediest } = match self.patients {
            Some(patients) => patients,
            None => self.find_patients(),
        };
        if wounded.is_empty() {
            return Bid::NONE;
        }
        if self.view.filtered(self.actor, what, neediest & self.among) != neediest {
            return self.weigh_cure_for_all(note, what);
        }
        let bid = |ally| Bid { target: ally, value: self.weigh_healing(note, ally) };
        neediest.into_iter().map(bid).fold(Bid::NONE, Bid::or_better)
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
        let wounded = allies.filter(|ally| is_wounded(&state[ally]));
        let curable = wounded.filter(|ally| !state[ally].is(Quality::CannotHeal));
        let (standing, fallen) = (curable & state.field.up, curable - state.field.up);
        let worst_off = standing.into_iter().map(|ally| Rank::new(1.0 - state[ally].hp / state[ally].max_hp, ally)).max();
        let most_missed = fallen.into_iter().map(|ally| Rank::new(self.worth_of_raising(ally), ally)).max();
        let neediest = worst_off.into_iter().chain(most_missed).map(Rank::seat).collect();
        *self.patients.insert(Patients { wounded: curable, neediest })
    }

    /// What its healing is worth to an ally.
    #[inline(always)]
    pub fn weigh_healing(&mut self, note: &Note, ally: Seat) -> f32 {
        let it = &self.view.state[ally];
        let healing = match note.heals_from {
            Some(pool) => self.view.state.pool(self.actor, pool).into(),
            None => note.outlooks[it.profile.index()].healing,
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
        let peril = match it.life {
            Life::Dying => 8.0 + 8.0 * f32::from(it.death_saves.failures),
            Life::Dead => 24.0,
            Life::Up | Life::Stable => 0.0,
        };
        peril + self.threat(ally) * lesser(self.rounds_left(), HORIZON)
    }
}

fn is_wounded(it: &Fighter) -> bool {
    it.hp < WOUNDED * it.max_hp
}
