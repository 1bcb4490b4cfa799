//! Carries a creature's condition from the end of one fight into the next.

use super::{Dice, Fight, Observer, Refill, Seat, Tactics, View};
use crate::core::model::Condition;
use crate::core::rules::dying::Life;

#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    pub hp: f32,
    pub max_hp: f32,
    pub life: Life,
    /// For each of its profile's pools, in order. Only those that need a rest are ever above 0.
    pub spent: Vec<u16>,
}

impl View<'_> {
    pub fn carried(self, seat: Seat) -> Carried {
        let (fighter, profile) = (&self.state[seat], &self.plan[self.plan[seat].profile]);
        let spent = profile.pools.iter().map(|&pool| match self.plan[pool].refill {
            Refill::After(_) => self.plan[pool].size.saturating_sub(self.state.pool(seat, pool)),
            _ => 0,
        });
        let max_hp = if fighter.true_form.is_some() { self.state.details[seat].true_max_hp } else { fighter.max_hp };
        // Stone lasts longer than a day.
        let life = if fighter.has(Condition::Petrified) { Life::Dead } else { fighter.life };
        let is_away = (self.state.field.gone | self.state.field.waiting).contains(seat) && fighter.hp > 0.0;
        let life = if is_away { Life::Up } else { life };
        Carried { hp: fighter.true_hp(), max_hp, life, spent: spent.collect() }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Begins a later fight of a day, for which the spells that are up from the start have been paid already.
    pub fn begin_from<'c>(&mut self, carried: impl IntoIterator<Item = &'c (Seat, Carried)>) {
        self.state.copy_from(&self.plan.start);
        self.state.field.is_prepaid = true;
        for (seat, it) in carried {
            let fighter = &mut self.state[*seat];
            (fighter.hp, fighter.max_hp, fighter.life) = (it.hp, it.max_hp, it.life);
            for (&pool, spent) in self.profile(*seat).pools.iter().zip(&it.spent) {
                *self.state.pool_mut(*seat, pool) = self.plan[pool].start.saturating_sub(*spent);
            }
            // Those who fell in an earlier fight are past reviving.
            if it.life == Life::Dead {
                self.state[*seat].hp = 0.0;
                self.state.field.gone.insert(*seat);
            }
            self.state.field.waiting.remove(*seat);
            self.state.seat(*seat);
            self.state.restate(self.plan, *seat);
        }
        self.open();
    }
}
