//! How far a creature is from each line of its enemies, and whom it can get at.

use super::lines::{Route, Stance};
use crate::core::fight::{Economy, Seat, Seats, View};
use crate::core::model::{Condition, Line, Quality, Side, Word};

/// It holds until somebody moves or falls.
#[derive(Clone, Copy)]
pub struct Reach<'a> {
    actor: Seat,
    /// Its enemies, less those that have charmed it.
    foes: Seats,
    speed: f32,
    /// By the enemy's line.
    routes: &'a [Route; 4],
}

impl<'a> View<'a> {
    #[inline(always)]
    pub fn stance(self, actor: Seat) -> Stance {
        let (fighter, standing) = (&self.state[actor], self.enemies(actor) & self.state.field.up);
        let is_held = |line| standing.intersects(self.line(line));
        let open = if is_held(Line::Front) { 0 } else { 2 - u8::from(is_held(Line::Middle)) };
        Stance { line: fighter.line, at: fighter.at, open }
    }

    #[inline(always)]
    pub fn reach(self, actor: Seat) -> Reach<'a> {
        let (fighter, mut foes, stance) = (&self.state[actor], self.enemies(actor), self.stance(actor));
        let mut routes = &self.plan.space.routes[stance.index()];
        if !fighter.is_plain {
            foes = foes - self.sources_of(actor, Condition::Charmed);
            routes = if fighter.is(Quality::Enclosed) { &[Route::NONE; 4] } else { routes };
        }
        Reach { actor, foes, speed: self.speed(actor), routes }
    }

    /// Whether a move reaches every enemy that can be targeted, so that no distance need be worked out.
    #[inline(always)]
    pub fn reaches_all(self, actor: Seat, range: Option<f32>, foes: Seats) -> bool {
        let (line, space) = (self.state[actor].line, &self.plan.space);
        match range {
            Some(range) => range >= space.widest_gaps[line.index()],
            None => line == Line::Front && space.is_open() && (foes - self.line(Line::Front)).is_empty(),
        }
    }

    /// Feet from where the heroes began.
    pub fn position(self, seat: Seat) -> f32 {
        self.state.details[seat].moved
            + if self.plan[seat].side == Side::Monsters { self.plan.space.distance } else { 0.0 }
    }

    /// What is left of the starting distance between two creatures.
    pub fn gap(self, one: Seat, other: Seat) -> f32 {
        (self.position(one) - self.position(other)).abs()
    }

    /// The nearest enemy that is standing, if even that one is some way off.
    pub fn distant_foe(self, actor: Seat) -> Option<Seat> {
        let foes = (self.enemies(actor) & self.state.field.up).into_iter().filter(|_| self.plan.space.distance > 0.0);
        let nearest = foes.min_by(|&one, &other| self.gap(actor, one).total_cmp(&self.gap(actor, other)));
        nearest.filter(|&foe| self.gap(actor, foe) > 0.0)
    }

    #[cold]
    fn near_despite_the_distance(self, actor: Seat, routes: &[Route; 4], feet: f32, foes: Seats) -> Seats {
        foes.filter(|foe| routes[self.state[foe].line.index()].feet + self.gap(actor, foe) <= feet)
    }

    #[inline(always)]
    pub fn sources_of(self, seat: Seat, condition: Condition) -> Seats {
        if self.state[seat].has(condition) { self.find_sources(seat, condition) } else { Seats::NONE }
    }

    #[cold]
    fn find_sources(self, seat: Seat, condition: Condition) -> Seats {
        let held = self.state.held_by(seat).iter();
        held.filter(|held| held.source != seat && self.plan[held.status].standing.conditions.contains(condition))
            .map(|held| held.source)
            .collect()
    }
}

impl Reach<'_> {
    /// Whom it can get to and still take an action of this kind.
    #[inline(always)]
    pub fn in_melee(&self, view: View, economy: Economy, has_reach: bool) -> Seats {
        let dashes = view.state[self.actor].is(Quality::DashesAsBonus)
            && economy != Economy::Bonus
            && view.has_time_for(self.actor, Economy::Bonus);
        self.within_a_walk(view, if dashes { 2.0 * self.speed } else { self.speed }, has_reach)
    }

    #[inline(always)]
    pub fn on_foot(&self, view: View, feet: f32) -> Seats {
        self.within_a_walk(view, feet, false)
    }

    #[inline(always)]
    fn within_a_walk(&self, view: View, feet: f32, has_reach: bool) -> Seats {
        let (me, field) = (&view.state[self.actor], &view.state.field);
        let mut reach = self.near(view, feet, self.lines_where(view, |route| route.on_foot <= feet));
        if me.line != Line::Air {
            reach = reach - ((view.line(Line::Air) & field.able) - field.swooping);
        }
        if view.plan.space.width.is_some() {
            reach = reach & view.within_the_width(self.actor, has_reach);
        }
        ((reach - view.sources_of(self.actor, Condition::Frightened)) | me.engaged) & self.foes
    }

    #[inline(always)]
    pub fn within(&self, view: View, range: f32) -> Seats {
        let feet = range + self.speed;
        (self.near(view, feet, self.lines_where(view, |route| route.feet <= feet)) | view.state[self.actor].engaged)
            & self.foes
    }

    /// Leaves out those whom the starting distance puts too far off.
    #[inline(always)]
    fn near(&self, view: View, feet: f32, seats: Seats) -> Seats {
        if view.plan.space.distance > 0.0 {
            view.near_despite_the_distance(self.actor, self.routes, feet, seats & self.foes)
        } else {
            seats
        }
    }

    #[inline(always)]
    fn lines_where(&self, view: View, is_near: impl Fn(&Route) -> bool) -> Seats {
        let lines = self.routes.iter().zip(view.state.field.lines);
        lines.fold(Seats::NONE, |all, (route, members)| all | members.only_if(is_near(route)))
    }
}
