//! Whom an area catches.

use super::effects::Act;
use super::{Dice, Fight, Move, Observer, Purpose, Seat, Seats, Tactics};
use crate::core::model::Condition;
use crate::core::rules::lines;

/// Creatures that have spread further than this over the starting distance are not caught in one area.
const ONE_BAND: f32 = 30.0;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(never)]
    pub(super) fn caught_in_area(&mut self, actor: Seat, what: &Move, aimed_at: Seat, mean: f32) -> Seats {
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
        self.within_hp_pool(what, actor, caught)
    }

    /// Where a move has a pool of hit points, the weakest of those caught, until it is used up.
    pub(super) fn within_hp_pool(&mut self, what: &Move, roller: Seat, caught: Seats) -> Seats {
        let Some(pool) = &what.aim.hp_pool else { return caught };
        let (mut left, mut affected) = (self.amount(pool, &Act::new(roller, what), Purpose::Other), Seats::NONE);
        let awake = caught.filter(|seat| !self.state[seat].has(Condition::Unconscious));
        let by_hp = |&one: &Seat, &other: &Seat| self.state[one].hp.total_cmp(&self.state[other].hp);
        while let Some(weakest) = (awake - affected).into_iter().min_by(by_hp).filter(|&it| self.state[it].hp <= left) {
            left -= self.state[weakest].hp;
            affected.insert(weakest);
        }
        affected
    }
}
