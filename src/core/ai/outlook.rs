//! How the rest of the fight looks to one side.
//!
//! A fight is taken to be a race: each side deals its damage a round until the other's hit points are gone.

use super::figures::Estimates;
use super::weights::Weights;
use crate::core::fight::View;
use crate::core::model::{Side, Word};

/// Even the harmless have to be beaten, and a fight that is all but over still has this part of a round to go.
const LEAST: f32 = 0.3;

#[derive(Clone, Copy, Debug)]
pub struct Outlook {
    pub ours: SideTotals,
    pub theirs: SideTotals,
    /// What a hit point of our own is worth. The harder we hit, the more we make of the time that it buys, and the
    /// further behind we are, the more we need that time.
    pub leverage: f32,
    /// Until one side is beaten.
    pub rounds_left: f32,
    /// The rounds that a lasting effect counts for. The last ones matter less, as few enemies are left in them.
    pub rounds_that_count: f32,
    /// What prices are multiplied by. Casters save their slots once a fight is as good as won.
    pub thrift: f32,
    /// Roughly the chance to win. A life that is saved is lost after all if the fight is.
    pub hope: f32,
}

/// Of all on one side who are up.
#[derive(Clone, Copy, Debug, Default)]
pub struct SideTotals {
    pub count: f32,
    /// How many they would be if they were all alike. A rat beside three dragons hardly adds to it.
    pub equals: f32,
    pub hp: f32,
    /// The fewest hit points that any of them has, summons aside.
    pub weakest: f32,
    /// Its damage a round.
    pub threat: f32,
    pub hits: f32,
    /// The sum of how exposed each is.
    pub exposure: f32,
}

impl SideTotals {
    /// The damage of one hit.
    pub fn blow(&self) -> f32 {
        self.threat / self.hits
    }
}

/// From the sum of some creatures' hit points, and that of their squares.
pub fn equals(hp: f32, squares: f32) -> f32 {
    (hp * hp / squares.max(1.0)).max(1.0)
}

impl Outlook {
    pub fn new(view: View, estimates: &Estimates, weights: &Weights, side: Side) -> Self {
        let totals = |side: Side| {
            let (mut totals, mut full, mut squares) =
                (SideTotals { weakest: f32::MAX, ..SideTotals::default() }, 0.0, 0.0);
            for seat in view.state.field.sides[side.index()] & view.state.field.up {
                let it = &view.state[seat];
                let strength = estimates.of(it.profile);
                totals.count += 1.0;
                (full, squares) = (full + it.max_hp, squares + it.max_hp * it.max_hp);
                totals.hp += it.hp + it.temp_hp;
                if view.plan.principals.contains(seat) {
                    totals.weakest = totals.weakest.min(it.hp + it.temp_hp + it.true_form.map_or(0.0, |form| form.hp));
                }
                totals.threat += strength.threat;
                totals.hits += strength.hits;
                totals.exposure += strength.exposure(it);
            }
            SideTotals {
                count: totals.count.max(1.0),
                equals: equals(full, squares),
                hp: totals.hp.max(1.0),
                weakest: totals.weakest.max(1.0),
                threat: totals.threat.max(LEAST),
                hits: totals.hits.max(LEAST),
                exposure: totals.exposure.max(LEAST),
            }
        };
        let outlook = Self::between(totals(side), totals(side.opposite()), weights);
        match view.plan.clock.last_round() {
            Some(last) => outlook.cut_short(f32::from(last.saturating_sub(view.state.field.round)) + 0.5, weights),
            None => outlook,
        }
    }

    /// With the clock running, lasting effects count for less, and nothing is saved for rounds that will not come.
    fn cut_short(self, rounds: f32, weights: &Weights) -> Self {
        let share = (rounds / self.rounds_left).min(1.0);
        Self {
            rounds_left: self.rounds_left * share,
            rounds_that_count: self.rounds_that_count.min(rounds),
            thrift: if share < 1.0 { weights.desperation } else { self.thrift.min(1.0) },
            ..self
        }
    }

    pub fn between(ours: SideTotals, theirs: SideTotals, weights: &Weights) -> Self {
        let (until_we_win, until_we_lose) = (theirs.hp / ours.threat, weights.staying_power * ours.hp / theirs.threat);
        let rounds_left = until_we_win.min(until_we_lose).clamp(LEAST, weights.horizon);
        // Enemies fall one by one, so on average they last this share of the fight.
        let life_span = (theirs.equals + 1.0) / (2.0 * theirs.equals);
        let to_come = theirs.threat * until_we_win * life_span;
        // A fight is not as good as won while what is to come could well drop someone.
        let comfort =
            (weights.worry * ours.weakest / (weights.singled_out * to_come)).clamp(1.0, weights.comfort.max(1.0));
        let behind = (theirs.hp * theirs.threat / (ours.hp * ours.threat)).min(weights.catching_up);
        Self {
            ours,
            theirs,
            leverage: (ours.threat / theirs.threat * behind.sqrt())
                .clamp(weights.least_leverage, weights.most_leverage),
            rounds_left,
            hope: (until_we_lose / until_we_win).min(1.0).powi(2),
            rounds_that_count: rounds_left * life_span,
            thrift: (weights.worry * ours.hp / to_come).max(weights.desperation).min(comfort),
        }
    }
}
