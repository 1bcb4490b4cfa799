//! Turns a move into a candidate: finds its best use, and takes its price from its worth.

use std::cell::OnceCell;

use super::worth::{MoveUse, Valuer, Worth};
use crate::core::fight::{Choice, Economy, Move, MoveId, Op, Scene, Seat, Seats, Spend, Step};
use crate::core::model::{Occasion, Set, Tag, Who};

/// Lifts a move whose rule of thumb holds above everything that is merely weighed.
pub const BY_RULE: f32 = 1e6;
/// A monster that can attack does, even in vain.
pub const IN_VAIN: f32 = 1e-3;
const PICKS_AT_RANDOM_UP_TO: u8 = 2;
const BEST_STRATEGY: u8 = 10;

/// Keeps the order of numbers, between -1 and 1.
pub fn squashed(number: f32) -> f32 {
    number / (1.0 + number.abs())
}

#[derive(Clone, Copy)]
pub struct Candidate<'a> {
    pub what: &'a Move,
    pub target: Seat,
    /// For an action that uses others, the first of them.
    pub opening: Option<MoveId>,
    /// Less its price, and with the creature's tastes and lapses.
    pub value: f32,
}

impl Candidate<'_> {
    pub fn choice(self) -> Choice {
        Choice { what: self.what.id, target: self.target, opening: self.opening }
    }

    pub fn is_by_rule(self) -> bool {
        self.value > BY_RULE / 2.0
    }

    pub fn or_better(self, other: Self) -> Self {
        if other.value > self.value { other } else { self }
    }
}

/// A move's best use, before its price.
#[derive(Clone, Copy)]
pub struct Aimed {
    pub target: Seat,
    pub opening: Option<MoveId>,
    pub worth: Worth,
}

/// One creature, in the middle of one decision.
pub struct Chooser<'a> {
    pub valuer: Valuer<'a>,
    pub luck: u64,
    /// From 0 for one who never misjudges, to 1.
    pub lapses: f32,
    pub picks_at_random: bool,
    concentration: OnceCell<f32>,
    top_rate: OnceCell<f32>,
    worst_wound: OnceCell<f32>,
    spare_slot: OnceCell<u8>,
}

impl<'a> Chooser<'a> {
    pub fn new(valuer: Valuer<'a>, luck: u64) -> Self {
        let strategy = valuer.strategy();
        let lapses = f32::from(BEST_STRATEGY.saturating_sub(strategy)) / f32::from(BEST_STRATEGY - 1);
        Self {
            valuer,
            luck,
            lapses,
            picks_at_random: strategy <= PICKS_AT_RANDOM_UP_TO,
            concentration: OnceCell::new(),
            top_rate: OnceCell::new(),
            worst_wound: OnceCell::new(),
            spare_slot: OnceCell::new(),
        }
    }

    /// From 0 to 1, and the same for one key throughout the decision.
    pub fn noise(&self, key: u64) -> f32 {
        let stirred =
            (self.luck ^ key.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15)).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (stirred >> 40) as f32 / (1 << 24) as f32
    }

    /// What the creature's tastes and lapses multiply a move's worth by. All the castings of a spell share it.
    pub fn bias_for(&self, what: &Move) -> f32 {
        let lapse =
            self.lapses * self.valuer.weights.move_lapse * self.noise(self.valuer.policy.for_move(what.id).noise_key);
        let strength = self.valuer.strength(self.valuer.actor);
        let me = &self.valuer.view.state[self.valuer.actor];
        let is_better_up_close = strength.melee >= strength.ranged && me.is_in_the_thick();
        let is_second_best = is_better_up_close && what.tags.includes(Set::of([Tag::Ranged, Tag::Weapon]));
        self.valuer.policy.for_move(what.id).factor
            * (1.0 - lapse)
            * if is_second_best { self.valuer.weights.throwing } else { 1.0 }
    }

    /// What a point of damage is worth on the foe on whom it is worth most.
    pub fn top_rate(&self) -> f32 {
        *self
            .top_rate
            .get_or_init(|| self.valuer.foes().into_iter().map(|foe| self.valuer.rate(foe)).fold(1.0, f32::max))
    }

    /// The most hit points that a friend is missing.
    pub fn worst_wound(&self) -> f32 {
        let (state, friends) = (self.valuer.view.state, || self.valuer.view.allies(self.valuer.actor).into_iter());
        *self.worst_wound.get_or_init(|| friends().map(|it| state[it].max_hp - state[it].hp).fold(0.0, f32::max))
    }

    pub fn price(&self, what: &Move) -> f32 {
        let gives_up = what.needs_concentration && self.valuer.view.state[self.valuer.actor].sustained > 0;
        let concentration =
            if gives_up { *self.concentration.get_or_init(|| self.valuer.of_concentration()) } else { 0.0 };
        let policy = self.valuer.policy.for_move(what.id);
        let slot =
            self.valuer.cost_of_a_scarce_slot(what, || *self.spare_slot.get_or_init(|| self.valuer.spare_slot()));
        policy.price_at(self.valuer.outlook.thrift, self.valuer.weights) + slot + concentration
    }

    /// Whether a habit or a rule of thumb may have the move used, whatever else is worth more.
    pub fn may_be_by_rule(&self, what: &Move) -> bool {
        what.rule.is_some()
            || self.valuer.policy.for_move(what.id).is_opener && self.valuer.view.is_first_turn_of(self.valuer.actor)
    }

    /// The move must be one that the creature can make now. `None` if it is not worth making.
    pub fn candidate(&self, what: &'a Move) -> Option<Candidate<'a>> {
        self.candidate_among(what, Seats::ALL)
    }

    pub fn candidate_among(&self, what: &'a Move, among: Seats) -> Option<Candidate<'a>> {
        let (view, actor, bias) = (self.valuer.view, self.valuer.actor, self.bias_for(what));
        if bias == 0.0 || what.rule.as_ref().is_some_and(|rule| !view.all_hold(rule, &Scene::of(actor, None))) {
            return None;
        }
        let Aimed { target, opening, worth } = self.aimed(what, among)?;
        // A hero who sees its blows do nothing finds something else to do, if only to dodge.
        let keeps_trying = worth.each > 0.0 || !view.profile(actor).improvises || self.can_add_to_a_hit();
        let worth = what.worth.unwrap_or_else(|| self.of_all_shots(what, target, worth));
        let worth = worth + self.follow_up(what, worth);
        let is_an_attack =
            what.tags.contains(Tag::Damaging) || what.ops.iter().any(|op| matches!(op, Op::Use(_) | Op::ExtraAction));
        let value = if self.may_be_by_rule(what) {
            // Not even a rule of thumb spends something on a foe that is known to be immune.
            let is_futile = (is_an_attack && !self.valuer.is_friend(target) || what.rule.is_none()) && worth <= IN_VAIN;
            if is_futile || self.valuer.is_ill_timed(what) { 0.0 } else { BY_RULE + worth - self.price(what) }
        } else {
            let is_free_attack =
                is_an_attack && what.economy == Economy::Action && what.spends.iter().all(|it| it.points().is_none());
            let least = if is_free_attack && keeps_trying && view.state[target].is_up {
                IN_VAIN * (2.0 + squashed(worth))
            } else {
                0.0
            };
            ((bias * worth - self.price(what)) / self.legendary_turns(what)).max(least)
        };
        (value > 0.0).then_some(Candidate { what, target, opening, value })
    }

    /// Rays that are left once their target has dropped go to some ordinary foe.
    fn of_all_shots(&self, what: &Move, target: Seat, worth: Worth) -> f32 {
        let (it, shots) = (&self.valuer.view.state[target], f32::from(what.aim.shots));
        if shots <= 1.0 || worth.each <= 0.0 || !it.is_up || self.valuer.is_friend(target) {
            return worth.times(shots);
        }
        let rate = self.valuer.rate(target);
        let needed = ((it.hp + it.temp_hp) * rate / worth.each).min(shots);
        worth.times(needed + (shots - needed) / rate.max(1.0))
    }

    /// Whether it has something left to spend on a hit, such as a smite.
    fn can_add_to_a_hit(&self) -> bool {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let mut answers = view.profile(actor).moveset.answering(Occasion::Hit).iter().flat_map(|it| &it.costs);
        answers.any(|it| it.points.is_some_and(|(pool, amount)| view.state.pool(actor, pool) >= amount))
    }

    /// What the Attack action is worth for the bonus attack that it allows.
    pub fn follow_up(&self, what: &Move, worth: f32) -> f32 {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let follow_up = self.valuer.strength(actor).follow_up;
        let is_the_attack_action = || {
            what.economy == Economy::Action
                && (what.aim.is_melee() && what.tags.contains(Tag::Weapon) || what.steps().next().is_some())
        };
        if follow_up > 0.0 && is_the_attack_action() && view.has_time_for(actor, Economy::Bonus) {
            follow_up.min(worth)
        } else {
            0.0
        }
    }

    /// A legendary action that costs two stands in for two others, if there are turns enough to take them after.
    fn legendary_turns(&self, what: &Move) -> f32 {
        let cost = what.spends.iter().find_map(Spend::points).filter(|_| what.economy == Economy::Legendary);
        cost.map_or(1.0, |(_, cost)| f32::from(cost).min(self.valuer.outlook.theirs.count))
    }

    /// The best of some options that are paid for already, and its target.
    pub fn aim(&self, options: &[MoveId], among: Seats) -> Option<Choice> {
        let (what, aimed) = self.best_option(options, 1.0, among)?;
        let is_in_vain =
            what.tags.contains(Tag::Damaging) && what.on.is_none() && self.valuer.view.state[aimed.target].is_up;
        let is_unweighed = what.rule.is_some() || what.worth.is_some() || !what.optional;
        (aimed.worth.total() > 0.0 || is_in_vain || is_unweighed).then_some(Choice {
            what: what.id,
            target: aimed.target,
            opening: aimed.opening,
        })
    }

    fn best_option(&self, options: &[MoveId], times: f32, among: Seats) -> Option<(&'a Move, Aimed)> {
        let (mut best, mut most) = (None, f32::NEG_INFINITY);
        let used = options.iter().filter(|&&id| self.valuer.policy.for_move(id).factor > 0.0);
        for what in used.map(|&id| &self.valuer.view.plan[id]) {
            let Some(aimed) = self.aimed(what, among) else { continue };
            let value = what.worth.unwrap_or(aimed.worth.times(times)) * self.valuer.policy.for_move(what.id).factor;
            if value > most {
                (best, most) = (Some((what, aimed)), value);
            }
        }
        best
    }

    /// The same move on another target, if it can be used there.
    pub fn aimed_at(&self, candidate: Candidate<'a>, target: Seat) -> Option<Candidate<'a>> {
        let worth = |target| self.aimed(candidate.what, Seats::only(target)).filter(|it| it.target == target);
        let (there, here) = (worth(target)?, worth(candidate.target)?);
        let change = self.bias_for(candidate.what) * (there.worth.total() - here.worth.total());
        Some(Candidate { target, opening: there.opening, value: candidate.value + change, ..candidate })
    }

    fn aimed(&self, what: &'a Move, among: Seats) -> Option<Aimed> {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        if what.on.is_none() && what.steps().next().is_some() && !what.aim.is_hostile() {
            return self.aim_steps(what, among);
        }
        let targets = view.targets(actor, what) & among;
        let aimed = match what.aim.who {
            _ if what.aim.spread.is_some() => self.aim_area(what, targets)?,
            Who::Engaged | Who::Summons => {
                targets.first()?;
                Aimed {
                    target: actor,
                    opening: None,
                    worth: targets.into_iter().map(|target| self.worth_on(what, target)).sum(),
                }
            }
            _ => self.aim_at_some(what, targets)?,
        };
        let extra_actions = what.ops.iter().filter(|op| matches!(op, Op::ExtraAction)).count() as f32;
        Some(if extra_actions > 0.0 {
            Aimed { worth: aimed.worth + Worth::once(extra_actions * self.another_action()), ..aimed }
        } else {
            aimed
        })
    }

    pub fn worth_on(&self, what: &Move, target: Seat) -> Worth {
        let worth = self.valuer.of_move(MoveUse { what, user: self.valuer.actor, target });
        let steps = what.steps().filter(|_| what.on.is_none());
        steps
            .filter_map(|step| self.aim_step(step, Seats::only(target)))
            .fold(worth, |sum, (_, aimed)| sum + aimed.worth)
    }

    /// What the best action that costs nothing would do.
    fn another_action(&self) -> f32 {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let is_plain = |what: &&Move| {
            what.economy == Economy::Action
                && what.spends.is_empty()
                && !what.ops.iter().any(|op| matches!(op, Op::ExtraAction))
        };
        let actions = view
            .actions(actor)
            .map(|castings| &view.plan[castings[0]])
            .filter(is_plain)
            .filter(|what| what.tags.contains(Tag::Weapon) || what.tags.contains(Tag::Damaging));
        actions.filter_map(|what| self.aimed(what, Seats::ALL)).map(|it| it.worth.total()).fold(0.0, f32::max)
    }

    /// A Multiattack or the like. It begins on the target of its first strike.
    fn aim_steps(&self, what: &'a Move, among: Seats) -> Option<Aimed> {
        let (mut first, mut worth) = (None, Worth::NOTHING);
        for step in what.steps() {
            // The later strikes go where the first did, if they can.
            let same = first.and_then(|(_, target)| self.aim_step(step, Seats::only(target)));
            let Some((option, aimed)) = same.or_else(|| self.aim_step(step, among)) else { continue };
            if aimed.worth.total() < 0.0 && !self.valuer.view.state[aimed.target].is_up {
                // Nobody leaves a fight to strike the fallen, so the other strikes are made without this one.
                continue;
            }
            // Dropping a foe or walking up to it happens only once, however many kinds of strike there are.
            worth = worth + if same.is_some() { Worth::each(aimed.worth.each) } else { aimed.worth };
            if !option.aim.is_area() && option.aim.is_hostile() {
                first = first.or(Some((option.id, aimed.target)));
            }
        }
        if what.ops.len() > what.steps().count() {
            worth = worth + self.valuer.of_move(MoveUse { what, user: self.valuer.actor, target: self.valuer.actor });
        }
        let (opening, target) = first.map_or((None, self.valuer.actor), |(opening, target)| (Some(opening), target));
        (first.is_some() || worth.total() > 0.0).then_some(Aimed { target, opening, worth })
    }

    fn aim_step(&self, step: &'a Step, among: Seats) -> Option<(&'a Move, Aimed)> {
        let (view, actor) = (self.valuer.view, self.valuer.actor);
        let times = step.times_from.map_or(step.times.into(), |pool| view.state.pool(actor, pool));
        let times = f32::from(times).min(self.valuer.most_strikes(actor));
        let mut best: Option<(&Move, Aimed)> = None;
        for id in step.options.of(view.profile(actor)).iter().filter(|&&id| view.is_ready(actor, &view.plan[id])) {
            let Some((what, aimed)) = self.best_option(std::slice::from_ref(id), times, among) else { continue };
            let factor = self.valuer.policy.for_move(what.id).factor;
            let affordable =
                |spend: &Spend| spend.points().map_or(1, |(pool, each)| view.state.pool(actor, pool) / each.max(1));
            let repeats = what.spends.iter().map(|spend| f32::from(affordable(spend))).fold(times, f32::min)
                * f32::from(what.aim.shots);
            let aimed = Aimed { worth: Worth { each: aimed.worth.each * repeats, ..aimed.worth } * factor, ..aimed };
            best = best.filter(|(_, best)| best.worth.total() >= aimed.worth.total()).or(Some((what, aimed)));
        }
        best.filter(|_| times > 0.0)
    }
}
