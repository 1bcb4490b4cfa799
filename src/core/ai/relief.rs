//! Values moves that end something: a condition, a spell, a grip or dying.

use super::lasting::{Stakes, standing_benefit};
use super::survey::{Bid, Survey};
use crate::core::fight::{Ending, Move, Op, Seat, StatusPlan};
use crate::core::model::Line;
use crate::core::rules::dying::Life;

impl Survey<'_> {
    #[inline(never)]
    pub fn weigh_relief(&mut self, what: &Move) -> Bid {
        let targets = self.view.targets(self.actor, what) & self.among;
        let bid = |seat| Bid { target: seat, value: what.ops.iter().map(|op| self.relief(op, seat)).sum() };
        targets.into_iter().map(bid).fold(Bid::NONE, Bid::or_better)
    }

    fn relief(&mut self, op: &Op, seat: Seat) -> f32 {
        let (view, it, side) = (self.view, &self.view.state[seat], self.me.side);
        let is_foe = |other: Seat| view.state[other].side != side;
        match op {
            Op::Stabilize if it.life == Life::Dying => 2.0 + 5.0 * f32::from(it.death_saves.failures),
            Op::Cure(cured) => self.ending(seat, |status, _| status.standing.conditions.intersects(*cured)),
            Op::Dispel => {
                let sustains_itself = view.state.held_by(seat).iter().any(|held| {
                    held.source == seat && view.plan[held.status].standing.endings.contains(Ending::Concentration)
                });
                let spell = it.concentrating_on.filter(|_| is_foe(seat) && sustains_itself);
                let upkeep = spell.map_or(0.0, |spell| self.ai.note(spell).staying_power());
                upkeep * self.short_while() + self.ending(seat, |status, source| status.is_spell && is_foe(source))
            }
            Op::Separate if !is_foe(seat) => {
                let is_cornered = it.line != Line::Front && !it.engaged.is_empty();
                let freed = self.ending(seat, |status, _| status.standing.endings.contains(Ending::Escape));
                let is_stranded = seat == self.actor && it.is_pinned() && it.crowd == 0 && self.menu.melee_damage > 0.0;
                let share = if is_stranded { self.short_while() } else { 0.3 * f32::from(is_cornered) };
                freed + share * self.threat(seat)
            }
            _ => 0.0,
        }
    }

    /// What it is worth to this side that some of a creature's statuses end.
    fn ending(&mut self, holder: Seat, ends: impl Fn(&StatusPlan, Seat) -> bool) -> f32 {
        let (view, threat) = (self.view, self.threat(holder));
        let held = view.state.held_by(holder).iter().filter(|held| ends(&view.plan[held.status], held.source));
        let stakes = Stakes { dealt: threat, taken: threat / 2.0 };
        let benefit: f32 = held.map(|held| standing_benefit(&view.plan[held.status].standing, stakes)).sum();
        if benefit == 0.0 || view.state[holder].life != Life::Up {
            return 0.0;
        }
        benefit * self.short_while() * if view.plan[holder].side == self.me.side { -1.0 } else { 1.0 }
    }

    fn short_while(&mut self) -> f32 {
        (0.75 * self.rounds_left()).min(2.0)
    }
}
