//! Finds the best use of one kind of action, passing over what cannot win.

use super::menu::{Interest, Promise, Rung};
use super::outlook::lesser;
use super::survey::{Pick, Survey};
use crate::core::fight::{Choice, Economy, MoveId, PoolId, Scene, Seats};
use crate::core::model::{Set, Tag, Word};

/// Lifts a move whose rule of thumb holds above everything that is merely weighed.
pub const BY_RULE: f32 = 1e6;

/// What each strategy level below 10 adds to the spread of a creature's misjudgements, and the most they can inflate.
const CARELESSNESS: f32 = 0.04;
const MOST_LAPSE: f32 = 1.0 + 9.0 * CARELESSNESS / 2.0;

/// No move is taken to get more than this many times the worth out of its damage that the best so far does.
const BEST_RATE: f32 = 1.5;
const UNKNOWN_RATE: f32 = 1e3;

/// The last slot that could pay for Shield or the like is worth this share of its owner's hit points.
const LAST_GUARD: f32 = 0.5;

/// A higher slot is looked at only if the lowest comes to this share of the best so far.
const WORTH_UPCASTING: f32 = 0.75;

/// The best move so far.
struct Best {
    choice: Option<Choice>,
    value: f32,
    /// The most that another move is taken to be worth for each point of its damage.
    rate: f32,
}

impl Best {
    const NONE: Self = Self { choice: None, value: 0.0, rate: UNKNOWN_RATE };
}

impl Survey<'_> {
    /// The best use of one kind of action, if any is worth its price.
    #[inline(always)]
    pub fn best(&self, economy: Economy, interest: Interest) -> Option<Pick> {
        let has_any = (self.menu.courses | self.me.standing.grants).contains(economy);
        if has_any && self.view.has_time_for(self.actor, economy) { self.search(economy, interest) } else { None }
    }

    fn search(&self, economy: Economy, interest: Interest) -> Option<Pick> {
        let (view, mut best) = (self.view, Best::NONE);
        let (pools, to_displace) = (view.state.pools_of(self.actor), self.staying_power_to_displace());
        let mut wanted = Set::of([interest]);
        wanted.set(Interest::Modest, interest == Interest::Modest || !view.may_cast(self.actor, economy, 1));
        wanted.set(Interest::Mundane, !view.may_cast(self.actor, economy, 0));
        let is_affordable = |rung: &Rung| {
            rung.spends.is_none_or(|(pool, amount)| pools[pool.index()] >= amount)
                && (!rung.spends_more || self.can_afford(rung.id))
        };
        for dish in &self.menu.dishes[economy.index()] {
            if !dish.interests.includes(wanted) | (dish.staying_power <= to_displace) {
                continue;
            }
            let Some(lowest) = dish.rungs.iter().position(is_affordable) else { continue };
            if self.is_hopeless(&dish.promise, &best) {
                continue;
            }
            let is_promising = self.consider(dish.rungs[lowest].id, &mut best) > WORTH_UPCASTING * best.value;
            if dish.scales & is_promising
                && let Some(highest) = dish.rungs[lowest + 1..].iter().rposition(is_affordable)
            {
                self.consider(dish.rungs[lowest + 1 + highest].id, &mut best);
            }
        }
        if self.me.standing.grants.contains(economy) {
            self.search_granted(economy, interest, &mut best);
        }
        best.choice.map(|choice| Pick { choice, value: best.value })
    }

    #[inline(never)]
    fn can_afford(&self, id: MoveId) -> bool {
        self.view.can_afford(self.actor, &self.view.plan[id])
    }

    fn search_granted(&self, economy: Economy, interest: Interest, best: &mut Best) {
        let view = self.view;
        for ladder in view.state.held_by(self.actor).iter().flat_map(|held| &view.plan[held.status].kit.actions) {
            let what = &view.plan[ladder[0]];
            if what.economy == economy
                && interest.takes(what, &self.ai.notes[ladder[0].index()])
                && let Some(&id) = ladder.iter().find(|&&id| self.can_afford(id))
            {
                self.consider(id, best);
            }
        }
    }

    /// Whether a dish is not worth a closer look beside the best so far.
    #[inline(always)]
    fn is_hopeless(&self, promise: &Promise, best: &Best) -> bool {
        let to_beat = (best.value + promise.price) * (1.0 / MOST_LAPSE);
        let for_now = best.rate * promise.damage + promise.at_once;
        promise.ceiling <= to_beat
            || for_now <= to_beat
                && (promise.per_round == 0.0 || for_now + promise.per_round * 0.75 * self.rounds_left() <= to_beat)
    }

    /// Returns the move's worth before its price, which is 0 if it cannot be used.
    fn consider(&self, id: MoveId, best: &mut Best) -> f32 {
        let (view, what) = (self.view, &self.view.plan[id]);
        let scene = Scene::of(self.actor, None);
        let least_danger = self.ai.notes[id.index()].least_danger;
        if least_danger > 0.0 && self.prospect().danger < least_danger
            || !view.all_hold(&what.requires, &scene)
            || what.rule.as_ref().is_some_and(|rule| !view.all_hold(rule, &scene))
        {
            return 0.0;
        }
        let Some(pick) = self.pick(id, Seats::ALL) else { return 0.0 };
        let net = if what.rule.is_some() {
            BY_RULE + pick.value.max(0.0)
        } else if what.tags.contains(Tag::Weapon) {
            pick.value - self.price(id)
        } else {
            // A careless player misjudges its spells and powers too, though not its own weapons.
            let spread = CARELESSNESS * f32::from(10 - self.menu.strategy);
            pick.value * (1.0 + spread * (self.whim(what.name.index() + 128) - 0.5)) - self.price(id)
        };
        if net > best.value {
            let rate = lesser(pick.value / self.ai.notes[id.index()].typical_damage, UNKNOWN_RATE);
            *best = Best { choice: Some(pick.choice), value: net, rate: BEST_RATE * rate.max(1.0) };
        }
        pick.value
    }

    /// A spell that lasts is not worth a look while a better one holds its place.
    fn staying_power_to_displace(&self) -> f32 {
        self.me.concentrating_on.map_or(f32::MIN, |held| 1.5 * self.ai.notes[held.index()].staying_power())
    }

    /// Its resources, and the spell that it would displace.
    #[inline(always)]
    pub fn price(&self, id: MoveId) -> f32 {
        let displaced = self.me.concentrating_on.filter(|_| self.view.plan[id].needs_concentration);
        let displaced = displaced.map_or(0.0, |held| {
            let note = &self.ai.notes[held.index()];
            note.price + 1.5 * note.staying_power() * self.rounds_left()
        });
        let note = &self.ai.notes[id.index()];
        let is_last_guard = note.slot.is_some_and(|slot| self.is_last_guard(slot)) && self.view.plan[id].on.is_none();
        note.price + displaced + if is_last_guard { LAST_GUARD * self.me.max_hp.max(20.0) } else { 0.0 }
    }

    fn is_last_guard(&self, slot: PoolId) -> bool {
        let left = |&pool: &PoolId| self.view.state.pool(self.actor, pool);
        left(&slot) == 1
            && self.menu.guard_slots.contains(&slot)
            && self.menu.guard_slots.iter().map(left).sum::<u16>() == 1
    }
}
