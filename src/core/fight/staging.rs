//! How creatures come to a fight and leave it: prepared, worn down, late, or in a panic.

use super::effects::Act;
use super::{Dice, Event, Fight, Moment, Observer, Refill, Seat, State, Tables, Tactics};
use crate::core::model::{Occasion, Panic, Staging, Word};
use crate::core::rules::dying::Life;

impl State {
    pub(super) fn wear_down(&mut self, tables: &Tables, seat: Seat, staging: &Staging) {
        let share = |percent: u8| f32::from(percent.min(100)) / 100.0;
        let fighter = &mut self[seat];
        fighter.hp = (fighter.max_hp * (1.0 - share(staging.wounds))).round().max(1.0);
        // What rounding spares in one pool is owed by the next, so that single uses are not all kept or all gone.
        let mut owed = 0.0;
        for &pool in &tables[fighter.profile].pools {
            if matches!(tables[pool].refill, Refill::After(_)) {
                owed += f32::from(tables[pool].size) * share(staging.spent);
                let spent = (owed.round() as u16).min(tables[pool].size);
                owed -= f32::from(spent);
                *self.pool_mut(seat, pool) -= spent;
            }
        }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Puts up the spells that a creature cast beforehand, on itself.
    pub(super) fn prepare(&mut self, seat: Seat) {
        for &id in &self.profile(seat).precast {
            let what = &self.plan[id];
            if what.needs_concentration && self.state[seat].sustained > 0 {
                continue;
            }
            if !self.state.field.is_prepaid && self.view().can_afford(seat, what) {
                self.pay(seat, what);
            }
            self.run(&what.ops, &Act::new(seat, id, what.tags), seat, &mut Moment::default());
            if what.needs_concentration && self.state[seat].sustained > 0 {
                self.state[seat].concentrating_on = Some(id);
            }
        }
    }

    pub(super) fn let_waves_in(&mut self) {
        for seat in self.state.field.waiting.filter(|seat| self.plan[seat].arrives <= self.state.field.round) {
            self.state.field.waiting.remove(seat);
            self.state[seat].life = Life::Up;
            self.state.sundries[seat].advanced = self.plan.distance as u16;
            self.state.seat(seat);
            self.state.restate(self.plan, seat);
            self.see(Event::Arrived(seat));
            self.prepare(seat);
            self.announce(Occasion::FightStart, seat, None);
        }
    }

    /// A creature that loses its nerve spends its turn getting clear.
    pub(super) fn test_morale(&mut self, seat: Seat) {
        let (fighter, plan) = (&self.state[seat], self.plan);
        let leaders = plan.leaders & plan.sides[plan[seat].side.index()];
        let panics = plan[seat].flees.iter().any(|panic| match panic {
            Panic::Bloodied => 2.0 * fighter.hp <= fighter.max_hp,
            Panic::Leaderless => (leaders & (self.state.field.up | self.state.field.waiting)).is_empty(),
        });
        if panics && self.view().can_act(seat) && self.view().speed(seat) > 0.0 {
            self.see(Event::Fled(seat));
            self.state.field.gone.insert(seat);
            self.leave_the_fight(seat);
        }
    }
}
