//! Decides what to do with an action, a bonus action or a legendary action.

use super::Ai;
use super::menu::{Interest, Promise, Rung};
use super::note::Kind;
use super::outlook::lesser;
use super::survey::{Pick, Survey};
use crate::core::fight::{Choice, Decision, Economy, MoveId, PoolId, Scene, Seat, Seats, View, Window};
use crate::core::model::{Condition, Set, Tag, Word};
use crate::core::rules::d20;

/// Lifts a move whose rule of thumb holds above everything that is merely weighed.
const BY_RULE: f32 = 1e6;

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

fn value(pick: Option<Pick>) -> f32 {
    pick.map_or(0.0, |pick| pick.value)
}

impl Ai {
    /// Whether there is plainly nothing left to decide this turn.
    #[inline(always)]
    pub(super) fn is_done(&self, view: View, actor: Seat) -> bool {
        let (turn, me) = (&view.state.field.turn, &view.state[actor]);
        let courses = self.menus[me.profile.index()].courses | me.standing.grants;
        turn.actions == 0 && !(turn.bonus && courses.contains(Economy::Bonus)) && !courses.contains(Economy::Free)
    }

    /// Against the only foe in question, the only option needs no weighing, and nor does the one just weighed.
    #[inline(always)]
    pub(super) fn carry_on(&self, view: View, actor: Seat, options: &[MoveId], among: Seats) -> Option<Choice> {
        let target = among.first().filter(|&it| among.skipping(1).is_empty() && view.state[it].is_up)?;
        let repeated = view.state.field.turn.last_strike.filter(|(what, foe)| *foe == target && options.contains(what));
        let id = if let &[only] = options { only } else { repeated?.0 };
        let (what, me) = (&view.plan[id], &view.state[actor]);
        let is_still_there = me.is_plain && me.engaged.contains(target) && what.aim.filter.is_empty();
        let is_legal = self.notes[id.index()].kind == Kind::Strike
            && (is_still_there || view.targets(actor, what).contains(target));
        is_legal.then_some(Choice::new(id, target))
    }

    #[inline(never)]
    pub(super) fn take_aim(
        &self,
        view: View,
        actor: Seat,
        options: &[MoveId],
        among: Seats,
        luck: u64,
    ) -> Option<Choice> {
        Survey::new(self, view, actor, luck).best_of(options, among).map(|pick| pick.choice)
    }

    #[inline(never)]
    pub(super) fn decide(&self, view: View, actor: Seat, window: Window, luck: u64) -> Option<Decision> {
        let survey = Survey::new(self, view, actor, luck);
        if let Some(staple) =
            survey.menu.staple.filter(|_| window == Window::Turn && survey.me.standing.grants.is_empty())
        {
            let pick = survey.pick(staple, Seats::ALL).filter(|pick| pick.value > 0.0);
            return survey.instead_of_acting(pick).or(use_of(pick));
        }
        let only = |economy| use_of(survey.best(economy, Interest::All));
        match window {
            Window::Turn => survey.take_turn().or_else(|| only(Economy::Free)),
            Window::Legendary => only(Economy::Legendary),
            Window::Lair => only(Economy::Lair),
        }
    }
}

fn use_of(pick: Option<Pick>) -> Option<Decision> {
    pick.map(|pick| Decision::Use(pick.choice))
}

impl Survey<'_> {
    fn take_turn(&self) -> Option<Decision> {
        if self.view.state.field.turn.actions == 0 {
            return use_of(self.best(Economy::Bonus, Interest::All));
        }
        let lead = self.best(Economy::Bonus, Interest::Leading);
        if lead.is_some_and(|lead| lead.value >= BY_RULE && self.is_no_rival_to_spells(lead)) {
            return use_of(lead);
        }
        let action = self.best(Economy::Action, Interest::All);
        if let Some(lead) = lead.filter(|&lead| self.goes_first(lead, action)) {
            // A bonus action that follows the action may be the better one.
            let bonus = self.best(Economy::Bonus, Interest::Following);
            if value(bonus) <= lead.value {
                return use_of(Some(lead));
            }
        }
        self.instead_of_acting(action).or(use_of(action)).or_else(|| use_of(self.best(Economy::Bonus, Interest::All)))
    }

    fn is_no_rival_to_spells(&self, pick: Pick) -> bool {
        let what = &self.view.plan[pick.choice.what];
        what.spell_level.is_none() && !what.needs_concentration
    }

    /// Whether the bonus action should come before the action.
    fn goes_first(&self, best: Pick, action: Option<Pick>) -> bool {
        let plan = self.view.plan;
        let Some(main) = action else { return best.value >= BY_RULE };
        let (first, second) = (&plan[best.choice.what], &plan[main.choice.what]);
        if first.spell_level.is_some() && second.spell_level.is_some_and(|level| level > 0) {
            let beside = |economy| value(self.best(economy, Interest::Modest));
            return best.value + beside(Economy::Action) > main.value + beside(Economy::Bonus);
        }
        if first.needs_concentration && second.needs_concentration {
            return best.value > main.value;
        }
        let note = &self.ai.notes[best.choice.what.index()];
        // A druid casts first, and then turns into a bear.
        let would_end_casting = note.changes_form && second.spell_level.is_some();
        best.value >= BY_RULE || note.kind == Kind::Cure || note.typical_damage == 0.0 && !would_end_casting
    }

    /// Breaking free or closing in, if that is worth more than the best action.
    #[inline(always)]
    fn instead_of_acting(&self, best: Option<Pick>) -> Option<Decision> {
        let (view, menu, to_beat) = (self.view, self.menu, value(best));
        if let Some(grip) = view.grip_on(self.actor) {
            let chance = d20::success_chance(
                view.profile(self.actor).bonus_to_escape(&view.plan[grip.status]),
                view.plan[grip.status].escape_dc,
            );
            let burden = if self.me.has(Condition::Restrained) { 0.6 * self.threat(self.actor) } else { 1e-6 };
            if chance * burden * (self.rounds_left() - 1.0).max(0.1) > to_beat {
                return Some(Decision::Escape);
            }
        }
        let is_feeble = |pick: Pick| {
            0.4 * menu.melee_damage > pick.value.max(self.ai.notes[pick.choice.what.index()].typical_damage)
        };
        let wants_melee = self.me.crowd == 0 && best.map_or(menu.can_harm, is_feeble);
        let none_in_reach = || !self.reach().in_melee(view, Economy::Action).intersects(view.state.field.up);
        (wants_melee && none_in_reach() && view.can_close_in(self.actor)).then_some(Decision::Close)
    }

    /// The best use of one kind of action, if any is worth its price.
    #[inline(always)]
    fn best(&self, economy: Economy, interest: Interest) -> Option<Pick> {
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
