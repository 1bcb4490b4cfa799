//! How far a creature is from each line of its enemies, and whom it can get at.

use super::{Economy, Seat, Seats, View};
use crate::core::model::{Condition, Line, Quality, Side, Word};
use crate::core::rules::lines::{self, Route};

/// It holds until somebody moves or falls.
pub struct Reach {
    actor: Seat,
    /// Its enemies, less those that have charmed it.
    foes: Seats,
    /// How many of the enemy's lines, from the front, have nobody standing.
    pub open: u8,
    pub speed: f32,
    /// By the enemy's line.
    pub routes: [Route; 4],
}

impl View<'_> {
    #[inline]
    pub fn reach(self, actor: Seat) -> Reach {
        let (fighter, mut foes) = (&self.state[actor], self.enemies(actor));
        let is_held = |line| (foes & self.state.field.up).intersects(self.line(line));
        let open = if is_held(Line::Front) { 0 } else { 2 - u8::from(is_held(Line::Middle)) };
        let mut routes = self.plan.routes[fighter.line.index()][usize::from(open)];
        if let Some(at) = fighter.at {
            routes[at.index()] = Route::NONE;
        }
        if !fighter.is_plain {
            foes = foes - self.sources_of(actor, Condition::Charmed);
            routes = if fighter.is(Quality::Enclosed) { [Route::NONE; 4] } else { routes };
        }
        Reach { actor, foes, open, speed: self.speed(actor), routes }
    }

    /// Feet from where the heroes began.
    pub(super) fn position(self, seat: Seat) -> f32 {
        self.state.sundries[seat].moved + if self.plan[seat].side == Side::Monsters { self.plan.distance } else { 0.0 }
    }

    /// What is left of the starting distance between two creatures.
    pub fn gap(self, one: Seat, other: Seat) -> f32 {
        (self.position(one) - self.position(other)).abs()
    }

    /// The nearest enemy that is standing, if even that one is some way off.
    pub fn distant_foe(self, actor: Seat) -> Option<Seat> {
        let foes = (self.enemies(actor) & self.state.field.up).into_iter().filter(|_| self.plan.distance > 0.0);
        let nearest = foes.min_by(|&one, &other| self.gap(actor, one).total_cmp(&self.gap(actor, other)));
        nearest.filter(|&foe| self.gap(actor, foe) > 0.0)
    }

    #[inline]
    fn sources_of(self, seat: Seat, condition: Condition) -> Seats {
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

impl Reach {
    /// Whom it can get to and still take an action of this kind.
    pub fn in_melee(&self, view: View, economy: Economy) -> Seats {
        let dashes = view.state[self.actor].is(Quality::DashesAsBonus)
            && economy != Economy::Bonus
            && view.has_time_for(self.actor, Economy::Bonus);
        self.on_foot(view, if dashes { 2.0 * self.speed } else { self.speed })
    }

    pub fn on_foot(&self, view: View, feet: f32) -> Seats {
        let (me, field) = (&view.state[self.actor], &view.state.field);
        let mut reach = self.near(view, feet, self.lines_where(view, |route| !route.barred & (route.feet <= feet)));
        if me.line != Line::Air {
            reach = reach - ((view.line(Line::Air) & field.able) - field.swooping);
        }
        ((reach - view.sources_of(self.actor, Condition::Frightened)) | me.engaged) & self.foes
    }

    pub fn within(&self, view: View, range: f32) -> Seats {
        let feet = range + self.speed;
        if self.routes.iter().all(|route| route.feet <= feet) {
            return self.near(view, feet, self.foes);
        }
        (self.near(view, feet, self.lines_where(view, |route| route.feet <= feet)) | view.state[self.actor].engaged)
            & self.foes
    }

    /// Leaves out those whom the starting distance puts too far off.
    #[inline]
    fn near(&self, view: View, feet: f32, seats: Seats) -> Seats {
        let way = |foe: Seat| self.routes[view.state[foe].line.index()].feet + view.gap(self.actor, foe);
        if view.plan.distance > 0.0 { (seats & self.foes).filter(|foe| way(foe) <= feet) } else { seats }
    }

    #[inline]
    fn lines_where(&self, view: View, is_near: impl Fn(&Route) -> bool) -> Seats {
        let lines = self.routes.iter().zip(view.state.field.lines);
        lines.fold(Seats::NONE, |all, (route, members)| if is_near(route) { all | members } else { all })
    }

    /// Whether it can strike into a line without leaving those it is engaged with.
    /// Only the line that faces it stands shoulder to shoulder.
    pub fn is_at_hand(&self, view: View, line: Line) -> bool {
        let me = &view.state[self.actor];
        let is_there = match me.at {
            Some(at) => lines::depth(at) <= self.open && (at == Line::Front || me.line == Line::Front),
            None => me.line == Line::Front,
        };
        is_there && lines::depth(line) <= self.open
    }
}
