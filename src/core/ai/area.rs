//! Values a move that catches several foes, and picks where to aim it.

use super::note::Note;
use super::strike::{Blow, Odds};
use super::survey::{Bid, Survey};
use super::target::Rank;
use crate::core::fight::{Move, Seat, Seats};
use crate::core::model::{Line, Who, Word};
use crate::core::rules::{greater, lesser, lines};
use crate::dice::Amount;

/// How many of a line it takes as typical of the rest, in a crowd.
const TYPICAL: usize = 2;

/// What an area would find in one line.
#[derive(Clone, Copy, Default)]
struct Catch {
    standing: f32,
    weighed: f32,
    /// The mean worth of catching one who stands there, once all are counted.
    worth: f32,
    best: Rank,
}

impl Catch {
    #[inline(always)]
    fn add(&mut self, foe: Seat, worth: f32) {
        (self.weighed, self.worth) = (self.weighed + 1.0, self.worth + worth);
        self.best = self.best.max(Rank::new(greater(worth, 0.0), foe));
    }
}

impl Survey<'_> {
    #[inline(never)]
    pub fn weigh_area(&mut self, note: &Note, what: &Move) -> Bid {
        let (view, up) = (self.view, self.view.state.field.up);
        let Some(mut caught) = what.aim.caught.filter(|_| what.aim.who != Who::Engaged) else {
            return self.weigh_all_at_hand(note, what);
        };
        let aimable = view.foes_in_reach(self.actor, what) & up & self.among;
        if aimable.is_empty() {
            return Bid::NONE;
        }
        let (blow, enemies) = (self.blow(note, what), view.enemies(self.actor));
        let mut affected = view.filtered(self.actor, what, enemies & up);
        if let Some(pool) = &what.aim.hp_pool {
            (affected, caught) = self.weak_enough(pool, affected, caught);
        }
        let catches = self.catches(&blow, enemies, affected);
        let mut best = Bid::NONE;
        for &line in Line::ALL {
            let catch = &catches[line.index()];
            if catch.weighed == 0.0 {
                continue;
            }
            let target = Some(catch.best.seat()).filter(|&foe| aimable.contains(foe));
            let Some(target) = target.or_else(|| (aimable & affected & view.line(line)).first()) else { continue };
            let (mut room, mut value) = (caught, 0.0);
            for catch in lines::spreading_from(line).map(|line| &catches[line.index()]) {
                let there = lesser(catch.standing, room);
                (value, room) = (value + there * catch.worth, room - there);
            }
            best = best.or_better(Bid { target, value });
        }
        best
    }

    /// By line.
    #[inline(always)]
    fn catches(&mut self, blow: &Blow, enemies: Seats, affected: Seats) -> [Catch; 4] {
        let (state, mut catches) = (self.view.state, [Catch::default(); 4]);
        let is_crowd = self.ai.is_crowd[self.me.side.opposite().index()];
        let typical = if is_crowd { self.some_of_each_line(affected) } else { affected };
        let striking = if blow.note.does_more { typical } else { typical & state.field.unusual };
        let odds = Odds { is_melee: false, ..blow.odds };
        for foe in typical - striking {
            catches[state[foe].line.index()].add(foe, odds.plain_worth(&state[foe]));
        }
        for foe in striking {
            catches[state[foe].line.index()].add(foe, self.worth_in_full(blow, foe).0);
        }
        if is_crowd {
            for (catch, &line) in catches.iter_mut().zip(&state.field.lines).filter(|(catch, _)| catch.weighed > 0.0) {
                let all = (affected & line).len() as f32;
                (catch.worth, catch.standing) = (catch.worth * all / catch.weighed, all - catch.weighed);
            }
        }
        (enemies - affected).into_iter().for_each(|spared| catches[state[spared].line.index()].standing += 1.0);
        for catch in &mut catches {
            catch.standing += catch.weighed;
            catch.worth /= greater(catch.standing, 1.0);
        }
        catches
    }

    #[inline(never)]
    fn some_of_each_line(&self, foes: Seats) -> Seats {
        self.view.state.field.lines.iter().fold(Seats::NONE, |all, &line| all | self.noticed(foes & line, TYPICAL))
    }

    /// Whom a pool of hit points could cover, and how many of them at once.
    #[cold]
    fn weak_enough(&self, pool: &Amount, foes: Seats, caught: f32) -> (Seats, f32) {
        let (pool, state) = (pool.mean(), self.view.state);
        let weak = foes.filter(|foe| state[foe].hp <= pool);
        let in_all: f32 = weak.into_iter().map(|foe| state[foe].hp).sum();
        (weak, caught.min((pool * weak.len() as f32 / in_all.max(1.0)).floor()))
    }

    #[cold]
    fn weigh_all_at_hand(&mut self, note: &Note, what: &Move) -> Bid {
        let (blow, foes) = (self.blow(note, what), self.view.targets(self.actor, what) & self.view.state.field.up);
        let value = foes.into_iter().map(|foe| self.worth(&blow, foe)).sum();
        foes.first().map_or(Bid::NONE, |target| Bid { target, value })
    }
}
