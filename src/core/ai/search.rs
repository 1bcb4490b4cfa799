//! Finds the best use of one kind of action, passing over what cannot win.

use std::hint::select_unpredictable;

use super::course::{Courses, Dish, Dishes, Higher, Interest, Page, Promise};
use super::cure::is_wounded;
use super::note::{Kind, Note};
use super::outlook::HORIZON;
use super::survey::{Bid, Pick, Survey};
use crate::core::fight::{Economy, Move, PoolId, Scene};
use crate::core::rules::{greater, lesser};

/// Lifts a move whose rule of thumb holds above everything that is merely weighed.
pub const BY_RULE: f32 = 1e6;

/// No move is taken to get more than this many times the worth out of its damage that the best so far does.
const BEST_RATE: f32 = 1.1;
/// A best move that makes less of its damage than this says little about the others.
const LEAST_RATE: f32 = 0.75;
/// Until a damaging move is the best, the limit is this many times what the enemy's frailty makes a point worth.
const GOING_RATE: f32 = 1.25;
const UNKNOWN_RATE: f32 = 1e3;

/// The last slot that could pay for Shield or the like is worth this share of its owner's hit points.
const LAST_GUARD: f32 = 0.5;

/// A higher slot is looked at only if the lowest comes to this share of the best so far.
const WORTH_UPCASTING: f32 = 0.75;

/// How a search stands.
struct Search<'a> {
    best: Option<Pick<'a>>,
    to_beat: f32,
    /// The most that a move is taken to be worth for each point of its damage.
    rate: f32,
    /// The casting from a higher slot that promises most, its lapse, and what it promises.
    upcast: Option<(&'a Note, f32)>,
    hope: f32,
}

impl<'a> Survey<'a> {
    /// The best use of one kind of action, if any is worth its price.
    #[inline(always)]
    pub fn best(&mut self, economy: Economy, interest: Interest) -> Option<Pick<'a>> {
        self.best_above(0.0, economy, interest)
    }

    #[inline(always)]
    pub fn best_above(&mut self, floor: f32, economy: Economy, interest: Interest) -> Option<Pick<'a>> {
        let has_any = self.menu.courses.has(economy, interest) || self.granted(0, economy, interest).is_some();
        if has_any && self.view.has_time_for(self.actor, economy) {
            self.search(floor, economy, interest)
        } else {
            None
        }
    }

    /// The next status that grants an action of interest, from this place among those that it holds.
    #[inline(always)]
    fn granted(&self, from: usize, economy: Economy, interest: Interest) -> Option<(usize, &'a Courses)> {
        if !self.me.standing.grants.contains(economy) {
            return None;
        }
        let held = self.view.state.held_by(self.actor);
        (from..held.len()).find_map(|index| {
            let courses = self.ai.grants[held[index].status.index()].as_deref()?;
            courses.has(economy, interest).then_some((index, courses))
        })
    }

    #[inline(always)]
    pub fn search(&mut self, floor: f32, economy: Economy, interest: Interest) -> Option<Pick<'a>> {
        let mut search = Search { best: None, to_beat: floor, rate: UNKNOWN_RATE, upcast: None, hope: 0.0 };
        self.search_all(economy, interest, &mut search);
        search.best
    }

    #[inline(never)]
    fn search_all(&mut self, economy: Economy, interest: Interest, search: &mut Search<'a>) {
        if search.to_beat > 0.0 {
            search.rate = self.going_rate();
        }
        let (mut courses, mut held_seen) = (&self.menu.courses, 0);
        loop {
            for page in courses.pages(economy) {
                for (dish, higher) in
                    page.open(self.of_interest(page, economy, interest), self.view.state.pools_of(self.actor))
                {
                    self.try_dish(dish, higher, search);
                }
            }
            let Some((index, granted)) = self.granted(held_seen, economy, interest) else { break };
            (courses, held_seen) = (granted, index + 1);
        }
        if let Some((note, lapse)) = search.upcast.filter(|_| search.hope > search.to_beat) {
            self.consider_upcast(note, lapse, search);
        }
    }

    #[inline(always)]
    fn try_dish(&mut self, dish: &'a Dish, higher: Higher<'a>, search: &mut Search<'a>) {
        let (lapse, may_upcast) = (dish.lapse.share(self.luck), dish.scales & !higher.is_empty());
        let bar =
            select_unpredictable(may_upcast, WORTH_UPCASTING * search.to_beat, search.to_beat + dish.promise.price);
        if !self.may_come_to(bar, &dish.promise, lapse, search.rate) || !self.is_on_offer(dish) {
            return;
        }
        let bid = self.consider(&dish.note, &self.view.plan[dish.id], lapse, search);
        // The lowest slot raises one who has fallen as well as any.
        let raises_one = (dish.note.kind == Kind::Cure) & dish.note.is_single & !self.view.state[bid.target].is_up;
        if may_upcast & (bid.value > WORTH_UPCASTING * search.to_beat) & !raises_one
            && let Some(highest) = higher.highest()
        {
            self.guess_at_upcast(&dish.note, bid, &highest.note, lapse, search);
        }
    }

    #[inline(always)]
    fn of_interest(&self, page: &Page, economy: Economy, interest: Interest) -> Dishes {
        let (view, actor) = (self.view, self.actor);
        let mut dishes = page.of(interest)
            & page.of(Interest::Aloof).or_all_if(self.me.crowd > 0)
            & page.of(Interest::Hale).or_all_if(is_wounded(self.me));
        if !view.may_cast(actor, economy, 1) {
            dishes =
                dishes & page.of(if view.may_cast(actor, economy, 0) { Interest::Modest } else { Interest::Mundane });
        }
        dishes
    }

    /// Whether a move could seem worth more than `bar`, with its damage worth `rate` a point.
    #[inline(always)]
    fn may_come_to(&self, bar: f32, promise: &Promise, lapse: f32, rate: f32) -> bool {
        let lasting = promise.per_round * self.memory.look.rounds_that_counted(self.me.side);
        lapse * lesser(rate * promise.damage + promise.at_once + lasting, promise.ceiling) > bar
    }

    #[inline(always)]
    fn is_on_offer(&self, dish: &Dish) -> bool {
        // A spell that lasts is not worth a look while a better one holds its place.
        let displaces = |held| dish.staying_power > 1.5 * self.ai.note(held).staying_power();
        self.me.concentrating_on.is_none_or(displaces)
            && (!dish.is_once_a_turn || self.view.can_afford(self.actor, &self.view.plan[dish.id]))
    }

    /// Only the most promising of these guesses is weighed in earnest.
    #[inline(never)]
    fn guess_at_upcast(&mut self, lowest: &Note, bid: Bid, highest: &'a Note, lapse: f32, search: &mut Search<'a>) {
        let grown = match highest.kind {
            Kind::Cure if highest.is_single => self.weigh_healing(highest, bid.target),
            _ => bid.value * highest.magnitude / lowest.magnitude,
        };
        let hope = lapse * grown - highest.price;
        if hope > search.hope {
            (search.upcast, search.hope) = (Some((highest, lapse)), hope);
        }
    }

    #[inline(never)]
    fn consider_upcast(&mut self, note: &'a Note, lapse: f32, search: &mut Search<'a>) {
        self.consider(note, &self.view.plan[note.id], lapse, search);
    }

    /// Returns the move's worth before its price.
    #[inline(always)]
    fn consider(&mut self, note: &'a Note, what: &Move, lapse: f32, search: &mut Search<'a>) -> Bid {
        if note.has_conditions && !self.is_called_for(note, what) {
            return Bid::NONE;
        }
        let bid = self.bid(note, what);
        let Some(value) = bid.value_if_any() else { return bid };
        let net =
            if what.rule.is_some() { BY_RULE + greater(value, 0.0) } else { lapse * value - self.price(note, what) };
        if net > search.to_beat {
            search.best = Some(Pick { note, target: bid.target, opening: self.opening.take(), value: net });
            search.to_beat = net;
            search.rate = if note.typical_damage > 0.0 {
                BEST_RATE * greater(lesser(value / note.typical_damage, UNKNOWN_RATE), LEAST_RATE)
            } else if what.rule.is_some() {
                1.0
            } else {
                self.going_rate()
            };
        }
        bid
    }

    #[inline(never)]
    fn is_called_for(&mut self, note: &Note, what: &Move) -> bool {
        let (view, scene) = (self.view, Scene::of(self.actor, None));
        view.all_hold(&what.requires, &scene)
            && what.rule.as_ref().is_none_or(|rule| view.all_hold(rule, &scene))
            && (note.least_danger == 0.0 || self.prospect().danger >= note.least_danger)
    }

    /// The most that a point of damage is taken to be worth, before any damaging move has been weighed.
    #[inline(always)]
    fn going_rate(&mut self) -> f32 {
        GOING_RATE * greater(0.5 + 0.5 * HORIZON * self.prospect().frailty, 1.0)
    }

    /// Its resources, and the spell that it would displace.
    #[inline(always)]
    pub fn price(&mut self, note: &Note, what: &Move) -> f32 {
        let is_last = |slot| self.view.state.pool(self.actor, slot) == 1;
        let has_surcharge = note.spends_a_guard && note.slot.is_some_and(is_last)
            || what.needs_concentration & self.me.concentrating_on.is_some();
        if has_surcharge { note.price + self.surcharge(note, what) } else { note.price }
    }

    #[inline(never)]
    fn surcharge(&mut self, note: &Note, what: &Move) -> f32 {
        let displaced = self.me.concentrating_on.filter(|_| what.needs_concentration).map_or(0.0, |held| {
            let held = self.ai.note(held);
            held.price + 1.5 * held.staying_power() * self.rounds_left()
        });
        let left = |&pool: &PoolId| self.view.state.pool(self.actor, pool);
        let is_last_guard = note.spends_a_guard
            && note.slot.is_some_and(|slot| left(&slot) == 1)
            && self.menu.guard_slots.iter().map(left).sum::<u16>() == 1;
        displaced + if is_last_guard { LAST_GUARD * greater(self.me.max_hp, 20.0) } else { 0.0 }
    }
}
