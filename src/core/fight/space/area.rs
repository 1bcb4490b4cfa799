//! Whom an area catches.

use super::lines;
use crate::core::fight::moment::Act;
use crate::core::fight::{Dice, Ending, Fight, Move, Observer, Purpose, Seat, Seats, Tactics, Targeting, View};
use crate::core::model::{Condition, Line, Tag, Word};

/// Creatures that have spread further than this over the starting distance are not caught in one area.
const ONE_BAND: f32 = 30.0;
/// Nobody aims at the fallen, so they are caught this share as often as those who are up.
const FALLEN_SHARE: f32 = 0.5;

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    #[inline(never)]
    pub fn caught_in_area(&mut self, actor: Seat, what: &Move, aimed_at: Seat, spread: f32) -> Seats {
        let view = self.view();
        let mut nearby = view.enemies(actor);
        if self.plan.space.distance > 0.0 {
            nearby = nearby.filter(|foe| view.gap(foe, aimed_at) <= ONE_BAND);
        }
        let (standing, beside_allies) = (nearby & view.state.field.up, view.beside_its_allies(actor, what));
        // It is aimed around those whom it would only wake or could not hurt. The fallen are caught only by chance.
        let passed_over = view.not_worth_catching(actor, what, nearby);
        let (fallen, luck) = (nearby - view.state.field.up, self.dice.luck(actor));
        let fraction = |bits: u64| (bits & 0xFFFF) as f32 / 65_536.0;
        let mean_among = |crowd: Seats| lines::others_caught(spread, crowd.len(), (beside_allies & crowd).len());
        let others_among = |crowd: Seats| {
            lines::caught(mean_among(crowd), crowd.len() as f32 - 1.0, fraction(luck), fraction(luck >> 16))
        };
        let (mut caught, mut crowd) = (Seats::only(aimed_at), Seats::only(aimed_at));
        // Those in the air and those on the ground are two crowds, and neither brings the other closer together.
        let (in_the_air, awake) = (self.view().line(Line::Air), standing - passed_over - caught);
        let layers = [awake & in_the_air, awake - in_the_air];
        for layer in if in_the_air.contains(aimed_at) { layers } else { [layers[1], layers[0]] } {
            crowd |= layer;
            let wanted = others_among(crowd) + 1;
            for line in lines::spreading_from(self.state[aimed_at].line) {
                caught |= self.pick_some(actor, layer & self.view().line(line), wanted.saturating_sub(caught.len()));
            }
        }
        let everyone = crowd | standing;
        caught |= self.pick_some(actor, everyone - crowd, (others_among(everyone) + 1).saturating_sub(crowd.len()));
        let share = mean_among(everyone) / (everyone.len() as f32 - 1.0).max(1.0) * FALLEN_SHARE;
        caught |= fallen.filter(|seat| fraction(luck.rotate_right(32 + 3 * seat.index() as u32)) < share);
        let caught = self.view().filtered(actor, what, caught);
        self.within_hp_pool(what, actor, caught)
    }

    fn pick_some(&mut self, roller: Seat, among: Seats, count: usize) -> Seats {
        if count >= among.len() {
            return among;
        }
        let pick_next = |picked: Seats, _| picked | (among - picked).pick(self.dice.luck(roller)).into_iter().collect();
        (0..count).fold(Seats::NONE, pick_next)
    }

    /// Where a move has a pool of hit points, the weakest of those caught, until it is used up.
    pub fn within_hp_pool(&mut self, what: &Move, roller: Seat, caught: Seats) -> Seats {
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

impl Targeting {
    /// How many of some creatures a move usually lands on, if it is wanted on all of them.
    pub fn most_targets(&self, creatures: usize) -> f32 {
        match self.spread {
            Some(_) => 1.0 + self.others_caught(creatures, 0),
            None if self.is_area() => creatures as f32,
            None => f32::from(self.count).min(creatures as f32),
        }
    }

    /// How many of some enemies an area catches on average, besides the one that it is aimed at.
    pub fn others_caught(&self, enemies: usize, beside_allies: usize) -> f32 {
        self.spread.map_or(0.0, |spread| lines::others_caught(spread, enemies, beside_allies))
    }
}

impl View<'_> {
    fn not_worth_catching(self, user: Seat, what: &Move, foes: Seats) -> Seats {
        let (state, kinds) = (self.state, what.damage_types);
        let is_asleep = |foe: Seat| !state[foe].can_act && state[foe].standing.endings.contains(Ending::Damaged);
        let is_immune = |foe: Seat| {
            self.is_guarded(foe, kinds)
                && kinds.iter().all(|kind| self.response(Some(user), foe, kind, what.tags).immune)
        };
        if what.tags.contains(Tag::Damaging) {
            foes.filter(|foe| is_asleep(foe) || is_immune(foe))
        } else {
            Seats::NONE
        }
    }

    /// The enemies whom an area can hardly catch without catching one of its user's allies.
    pub fn beside_its_allies(self, user: Seat, what: &Move) -> Seats {
        let field = &self.state.field;
        let allies =
            (field.sides[self.state[user].side.index()] & field.up).without(user).only_if(what.aim.avoids_allies);
        allies.into_iter().fold(Seats::NONE, |all, ally| all | self.state[ally].engaged)
    }
}
