//! Whom a move may be aimed at.

use super::{Economy, Move, Scene, Seat, Seats, View};
use crate::core::model::{Tag, Who, Word};
use crate::core::rules::dying::Life;

impl View<'_> {
    /// Whom an action may be aimed at.
    #[inline(never)]
    pub fn targets(self, actor: Seat, what: &Move) -> Seats {
        let candidates = match what.aim.who {
            Who::Enemy => return self.foes_in_reach(actor, what),
            Who::Other | Who::Me => Seats::only(actor),
            Who::Ally => self.allies(actor),
            Who::OtherAlly => self.allies(actor).without(actor),
            Who::DeadAlly => self.dead_allies(actor),
            Who::Engaged => self.state[actor].engaged,
            Who::Summons => self.plan[actor].followers & self.state.field.up,
        };
        self.filtered(actor, what, candidates)
    }

    /// The targets of an action that is aimed at enemies.
    #[inline(always)]
    pub fn foes_in_reach(self, actor: Seat, what: &Move) -> Seats {
        let me = &self.state[actor];
        let foes = self.state.field.sides[me.side.opposite().index()] & self.state.field.exposed;
        let is_simple = me.is_plain & (self.reaches_all(actor, what.aim.range, foes) | what.aim.needs_contact);
        self.filtered(actor, what, if is_simple { foes } else { self.foes_near_enough(actor, what) })
    }

    #[inline(always)]
    fn foes_near_enough(self, actor: Seat, what: &Move) -> Seats {
        match what.aim.range {
            Some(range) => self.foes_within(actor, range),
            None => self.foes_in_melee(actor, what.economy, what.tags.contains(Tag::Reach)),
        }
    }

    #[inline(never)]
    fn foes_within(self, actor: Seat, range: f32) -> Seats {
        if self.state[actor].is_plain && self.reaches_all(actor, Some(range + self.speed(actor)), Seats::ALL) {
            return self.enemies(actor);
        }
        self.reach(actor).within(self, range)
    }

    #[inline(never)]
    pub fn foes_in_melee(self, actor: Seat, economy: Economy, has_reach: bool) -> Seats {
        self.reach(actor).in_melee(self, economy, has_reach)
    }

    #[inline(never)]
    fn dead_allies(self, seat: Seat) -> Seats {
        let field = &self.state.field;
        let absent = field.sides[self.state[seat].side.index()] - field.present - field.waiting - field.gone;
        (absent & self.plan.principals)
            .filter(|ally| self.state[ally].life == Life::Dead && self.state[ally].max_hp > 0.0)
    }

    #[inline(always)]
    pub fn filtered(self, actor: Seat, what: &Move, candidates: Seats) -> Seats {
        if what.aim.filter.is_empty() { candidates } else { self.filtered_by_sets(actor, what, candidates) }
    }

    #[inline(never)]
    fn filtered_by_sets(self, actor: Seat, what: &Move, candidates: Seats) -> Seats {
        let (field, compiled) = (&self.state.field, &what.aim.compiled);
        let needs_a_look = compiled.needs_sight && !self.perhaps_unseen(actor, candidates).is_empty();
        if what.aim.needs_contact | needs_a_look | candidates.intersects(field.changed | compiled.doubtful) {
            return self.filtered_one_by_one(actor, what, candidates);
        }
        candidates & compiled.admitted
    }

    #[inline(never)]
    fn filtered_one_by_one(self, actor: Seat, what: &Move, mut candidates: Seats) -> Seats {
        let (me, field, compiled) = (&self.state[actor], &self.state.field, &what.aim.compiled);
        if what.aim.needs_contact {
            candidates = candidates & me.engaged;
        }
        if compiled.needs_sight {
            candidates = candidates - self.perhaps_unseen(actor, candidates).filter(|seat| !self.sees(actor, seat));
        }
        let changed = if compiled.admitted == Seats::ALL { Seats::NONE } else { field.changed };
        candidates = candidates & (compiled.admitted | changed);
        let doubtful = candidates & (compiled.doubtful | changed);
        if doubtful.is_empty() { candidates } else { candidates - self.failing(actor, what, doubtful) }
    }

    #[inline(never)]
    fn failing(self, actor: Seat, what: &Move, doubtful: Seats) -> Seats {
        doubtful.filter(|target| !self.all_hold(&what.aim.filter, &Scene::of(actor, Some(target))))
    }
}
