//! Carries a creature's condition from the end of one fight into the next.

use super::{Dice, Fight, Observer, Outcome, PoolId, Refill, Seat, Tactics, View};
use crate::core::model::{Condition, Side, Word, limits};
use crate::core::rules::dying::Life;

/// Down to this share of the hit points that it came with, a party holds nothing back.
const IN_TROUBLE: f32 = 1.0 / 3.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Carried {
    pub hp: f32,
    pub max_hp: f32,
    pub life: Life,
    /// For each of its profile's pools, in order. Only those that need a rest are ever above 0.
    pub spent: Vec<u16>,
}

/// How much of a hero's pool is meant for later fights. It is rounded down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ration {
    pub seat: Seat,
    pub pool: PoolId,
    pub share_kept: f32,
}

impl View<'_> {
    /// The hit points of the party, and of the monsters.
    fn hp_of_both(self) -> [f32; 2] {
        let monsters = self.plan.sides[Side::Monsters.index()] & self.plan.principals;
        [self.plan.party, monsters].map(|side| side.into_iter().map(|seat| self.state[seat].true_hp()).sum())
    }

    /// Whether the party is nearly down or, once everyone has had a turn, is losing hit points faster than its foes.
    fn is_going_badly(self, began_with: [f32; 2]) -> bool {
        let now = self.hp_of_both();
        let [party, monsters] = [0, 1].map(|side| now[side] / began_with[side]);
        party <= IN_TROUBLE || self.state.field.round > 1 && party < monsters
    }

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

    /// Plays a fight that has begun, with a share of some pools out of reach until the party is in trouble.
    pub fn play_rationed(&mut self, rations: &[Ration]) -> Outcome {
        let mut kept = Vec::with_capacity(rations.len());
        for &Ration { seat, pool, share_kept } in rations {
            let left = self.state.pool_mut(seat, pool);
            *left -= *kept.push_mut((f32::from(*left) * share_kept) as u16);
        }
        let began_with = self.view().hp_of_both();
        while !self.view().is_over()
            && self.state.field.round <= limits::ROUNDS
            && !self.view().is_going_badly(began_with)
        {
            self.play_turn();
        }
        for (&Ration { seat, pool, .. }, kept) in rations.iter().zip(kept) {
            let left = self.state.pool_mut(seat, pool);
            *left = left.saturating_add(kept).min(self.plan[pool].size);
        }
        self.play_until(limits::ROUNDS)
    }
}
