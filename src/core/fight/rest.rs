//! Rests, and the exhaustion that they ease.

use super::state::Tick;
use super::{Dice, Event, Fight, Observer, PoolPlan, Refill, Seat, Tactics, View};
use crate::core::model::{Condition, Rest};
use crate::core::rules::dying::Life;
use crate::core::rules::exhaustion::{self, Hindrances};

impl PoolPlan {
    /// How much of the pool a rest brings back.
    pub fn regained_in(&self, rest: Rest) -> u16 {
        match self.refill {
            Refill::After(Rest::LongRest) if rest == Rest::ShortRest => self.short_rest_gives,
            Refill::After(_) | Refill::EachRound | Refill::NextTurn | Refill::Roll { .. } => self.size,
            Refill::EachTurn | Refill::Counter => 0,
        }
    }
}

impl<D: Dice, T: Tactics, O: Observer> Fight<'_, D, T, O> {
    /// Hit dice are left to the players. What the game master set without an end stays, and so does stone.
    pub(super) fn rest(&mut self, seat: Seat, rest: Rest) {
        let plan = self.plan;
        if self.state[seat].life == Life::Dead {
            return;
        }
        self.end_concentration(seat);
        self.set_hp(seat, self.state[seat].hp.max(1.0));
        // What a status leaves behind as it ends passes too.
        for _ in 0..2 {
            self.end_statuses(seat, |status, held| {
                let is_improvised = plan.origin_of(held.status).is_none() && held.status != plan.prone;
                let stays = is_improvised && status.repeat_save.is_none()
                    || status.standing.conditions.contains(Condition::Petrified);
                held.expires != Tick::NEVER || !stays
            });
        }
        for &pool in &self.profile(seat).pools {
            let left = self.state.pool_mut(seat, pool);
            *left = left.saturating_add(plan[pool].regained_in(rest)).min(plan[pool].size);
        }
        self.state.leave_melee(seat);
        self.state[seat].reaction = true;
        if rest == Rest::LongRest {
            self.exhaust(seat, self.state.details[seat].exhaustion.level.saturating_sub(1));
            (self.state[seat].hp, self.state[seat].temp_hp) = (self.state[seat].max_hp, 0.0);
        }
    }

    pub(super) fn exhaust(&mut self, seat: Seat, level: u8) {
        let halves_hp = exhaustion::hindrances(self.plan.procedure.exhaustion, level).halves_hp;
        let (fighter, exhaustion) = (&mut self.state.fighters[seat], &mut self.state.details[seat].exhaustion);
        if level > exhaustion.level && fighter.standing.immune_to.contains(Condition::Exhaustion) {
            return self.see(Event::Immune { seat, to: Condition::Exhaustion });
        }
        if std::mem::replace(&mut exhaustion.level, level) == level {
            return;
        }
        let whole = fighter.max_hp + exhaustion.max_hp_lost as f32;
        exhaustion.max_hp_lost = if halves_hp { (whole / 2.0).ceil().min(whole - 1.0) as u32 } else { 0 };
        fighter.max_hp = whole - exhaustion.max_hp_lost as f32;
        fighter.hp = fighter.hp.min(fighter.max_hp);
        self.see(Event::Exhausted { seat, level });
        self.refresh(seat);
        if level >= exhaustion::KILLS {
            self.kill(seat, None);
        }
    }
}

impl View<'_> {
    #[inline]
    pub(super) fn exhaustion_of(self, seat: Seat) -> Hindrances {
        let level = self.state.details[seat].exhaustion.level_with(self.state[seat].standing.conditions);
        exhaustion::hindrances(self.plan.procedure.exhaustion, level)
    }
}
