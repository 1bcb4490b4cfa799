//! What hit points are worth, and raising the fallen.

use super::Valuer;
use crate::core::fight::Seat;
use crate::core::model::Quality;
use crate::core::rules::dying::Life;

/// How near to death one is who has failed no death saves, one or two.
const NEARNESS: [f32; 3] = [0.08, 0.25, 1.0];
/// With less than this share of its healer's hit points, a friend is hardly back in the game.
const BACK_ON_ITS_FEET: f32 = 0.15;

impl Valuer<'_> {
    /// What it is worth to keep a fallen friend from dying.
    pub fn peril(&self, friend: Seat) -> f32 {
        let it = &self.view.state[friend];
        let nearness = NEARNESS.get(usize::from(it.death_saves.failures)).filter(|_| it.life == Life::Dying);
        self.importance(friend)
            * self.weights.peril
            * self.outlook.hope
            * (self.outlook.thrift / 2.0).max(1.0)
            * nearness.unwrap_or(&0.0)
            * self.strength(friend).threat
    }

    /// `amount` may be more than the target is missing.
    pub fn of_healing(&self, target: Seat, amount: f32) -> f32 {
        let (it, sign) = (&self.view.state[target], if self.is_friend(target) { 1.0 } else { -1.0 });
        if self.is_typical {
            return sign * amount * self.weights.healing;
        }
        let amount = amount.min(it.max_hp - it.hp);
        match it.life {
            _ if amount <= 0.0 || it.is(Quality::CannotHeal) => 0.0,
            Life::Up => {
                // One who will last until the healer's next turn can be healed then, and for more.
                let urgency = (self.incoming(target) / (it.hp + it.temp_hp).max(1.0)).min(1.0);
                let early = self.weights.early_healing / self.outlook.leverage.max(1.0);
                // Less than a blow's worth seldom changes how many blows it takes to drop them.
                let felt = amount / (amount + self.weights.small_cure * self.outlook.theirs.blow());
                sign * felt * self.of_hit_points(target, amount) * (urgency + (1.0 - urgency) * early)
            }
            Life::Dying | Life::Stable => sign * (self.of_raising(target, amount) + self.peril(target)),
            Life::Dead => 0.0,
        }
    }

    /// Hit points are worth nothing to one who would outlast the fight without them.
    pub fn of_hit_points(&self, friend: Seat, amount: f32) -> f32 {
        let it = &self.view.state[friend];
        let need = self.incoming(friend) * self.outlook.rounds_that_count / (it.hp + it.temp_hp).max(1.0);
        let need = if self.is_typical { 1.0 } else { need.min(1.0).powi(2) };
        need * self.of_staying_up(friend, amount) * self.importance(friend)
    }

    fn importance(&self, friend: Seat) -> f32 {
        if self.view.is_a_goal(friend) { self.weights.goal } else { 1.0 }
    }

    /// Hit points take blows for the others, and keep their owner in the fight.
    fn of_staying_up(&self, friend: Seat, hp: f32) -> f32 {
        let rounds =
            if self.is_typical { 0.0 } else { (hp / self.incoming(friend)).min(self.outlook.rounds_that_count) };
        hp * self.weights.healing * self.outlook.leverage
            + self.weights.keeping_up * rounds * self.strength(friend).threat
    }

    /// One who is raised takes a blow for the others, and fights on if no blow comes before its turn.
    pub fn of_raising(&self, friend: Seat, hp: f32) -> f32 {
        let (state, weights) = (self.view.state, self.weights);
        let order = state.order.iter().cycle().skip(usize::from(state.field.cursor) + 1).take(state.order.len());
        let first =
            order.take_while(|&&seat| seat != friend).filter(|&&seat| state[seat].can_act && !self.is_friend(seat));
        let share_first = first.map(|&foe| self.strength(foe).threat).sum::<f32>() / self.outlook.theirs.threat;
        let blows = share_first * self.outlook.theirs.threat / (self.outlook.ours.exposure + 1.0);
        let gets_its_turn = hp / (hp + weights.knocked_down_again * blows);
        let rounds = self.outlook.rounds_left.min(weights.raised_rounds);
        let is_a_real_return = (hp / (BACK_ON_ITS_FEET * state[self.actor].max_hp)).min(1.0);
        let for_its_sake = is_a_real_return * weights.comradeship * self.strength(self.actor).threat;
        gets_its_turn * (rounds * self.strength(friend).threat + for_its_sake) + self.of_staying_up(friend, hp)
    }
}
