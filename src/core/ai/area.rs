//! Values a move that catches several foes, and picks where to aim it.

use super::note::Note;
use super::strike::Blow;
use super::survey::{Bid, Survey};
use super::target::Rank;
use crate::core::fight::{Move, Seats};
use crate::core::model::{Line, Who, Word};
use crate::core::rules::{greater, lesser, lines};
use crate::dice::Amount;

/// How many of a line it takes as typical of the rest, in a crowd.
const TYPICAL: usize = 2;

/// What an area would find in one line.
#[derive(Clone, Copy, Default)]
struct Catch {
    standing: f32,
    /// The mean worth of catching one of them.
    worth: f32,
    best: Rank,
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
        let mut catches = [Catch::default(); 4];
        for (catch, &line) in catches.iter_mut().zip(&view.state.field.lines) {
            if line.intersects(enemies) {
                *catch = self.catch(&blow, enemies & line, affected & line);
            }
        }
        let mut best = Bid::NONE;
        for &line in Line::ALL {
            let Some(first) = (aimable & affected & view.line(line)).first() else { continue };
            let (mut room, mut value) = (caught, 0.0);
            for catch in lines::spreading_from(line).map(|line| &catches[line.index()]) {
                let there = lesser(catch.standing, room);
                (value, room) = (value + there * catch.worth, room - there);
            }
            let target = catches[line.index()].best.seat();
            best = best.or_better(Bid { target: if aimable.contains(target) { target } else { first }, value });
        }
        best
    }

    #[inline(always)]
    fn catch(&mut self, blow: &Blow, there: Seats, affected: Seats) -> Catch {
        let typical = self.noticed(affected, TYPICAL);
        let (mut total, mut count, mut best) = (0.0, 0.0, Rank::default());
        for foe in typical {
            let worth = self.worth(blow, foe);
            (total, count, best) = (total + worth, count + 1.0, best.max(Rank::new(greater(worth, 0.0), foe)));
        }
        if typical == there {
            return Catch { standing: count, worth: total / count, best };
        }
        let standing = there.len() as f32;
        let scale = if typical == affected { 1.0 } else { affected.len() as f32 / count };
        Catch { standing, worth: total * scale / standing, best }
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
