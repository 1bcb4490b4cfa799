//! Whom a move is best used on.

use super::candidate::{Aimed, Chooser, IN_VAIN, squashed};
use super::worth::{MoveUse, Worth};
use crate::core::fight::{Move, Op, Seat, Seats};
use crate::core::model::Tag;

/// In a crowd, a creature notices those who are next to it and this many more.
const ATTENTION: usize = 5;
/// How many of each kind in an area are valued, to stand for the rest.
const SAMPLE: usize = 2;
/// What is left of the appeal of a foe that it would be reckless to go for, to one who picks at random.
const RECKLESS: f32 = 0.05;
/// The share of its mean that a rolled pool of hit points can be counted on for.
const SURE_OF_A_POOL: f32 = 0.85;

impl Chooser<'_> {
    /// A move for one creature, or for a few.
    pub fn aim_at_some(&self, what: &Move, targets: Seats) -> Option<Aimed> {
        let (mut best, mut most, mut others, mut weighed) = (None, f32::NEG_INFINITY, 0.0, 0.0);
        let noticed = self.noticed(targets, what);
        for target in
            if what.aim.count == 1 && what.aim.is_hostile() { self.best_of_each_kind(noticed, what) } else { noticed }
        {
            let way = if what.aim.is_melee() { self.cost_of_reaching(target) } else { 0.0 };
            let worth = self.worth_on(what, target);
            let appeal = self.appeal(what, target, worth.total(), way);
            (others, weighed) = (others + worth.total().max(0.0), weighed + f32::from(worth.total() > 0.0));
            if appeal > most {
                (best, most) = (Some((target, worth, way)), appeal);
            }
        }
        let (target, worth, way) = best?;
        let more = if what.aim.count > 1 && weighed > 1.0 {
            // What it does to its own user happens once, however many it is for.
            let own = self.own_part(what);
            let (usual, room) = ((others - worth.total().max(0.0)) / (weighed - 1.0), targets.len() as f32 - 1.0);
            (usual - own)
                * f32::from(what.aim.count - 1).min(if targets.len() > ATTENTION { room } else { weighed - 1.0 })
        } else {
            0.0
        };
        Some(Aimed { target, opening: None, worth: worth + Worth::once(more - way) })
    }

    fn own_part(&self, what: &Move) -> f32 {
        let usage = MoveUse { what, user: self.valuer.actor, target: self.valuer.actor };
        let own = what.ops.iter().filter(|op| matches!(op, Op::Myself(_)));
        own.map(|op| self.valuer.of_effects(std::slice::from_ref(op), usage).total()).sum()
    }

    /// Whether two creatures differ in nothing but their hit points and who is around them.
    fn are_alike(&self, one: Seat, other: Seat) -> bool {
        let state = self.valuer.view.state;
        let is_ordinary =
            |seat: Seat| state[seat].is_up && state[seat].sustained == 0 && state.held_by(seat).is_empty();
        let (view, is_same_kind) = (self.valuer.view, state[one].profile == state[other].profile);
        is_same_kind
            && view.stand_alike(one, other, self.valuer.actor)
            && view.is_a_goal(one) == view.is_a_goal(other)
            && is_ordinary(one)
            && is_ordinary(other)
    }

    /// Of foes that are alike, the one that appeals most. Something limited may be better spent on the healthiest.
    fn best_of_each_kind(&self, mut targets: Seats, what: &Move) -> Seats {
        let (state, mut kept) = (self.valuer.view.state, Seats::NONE);
        while let Some(first) = targets.first() {
            let alike: Seats =
                targets.without(first).into_iter().take_while(|&other| self.are_alike(first, other)).collect();
            let most = |of: &dyn Fn(Seat) -> f32| {
                let others = alike.into_iter().map(|seat| (seat, of(seat)));
                others.fold((first, of(first)), |best, next| if next.1 > best.1 { next } else { best }).0
            };
            kept.insert(if alike.is_empty() {
                first
            } else {
                most(&|seat| self.appeal(what, seat, self.valuer.rate(seat), 0.0))
            });
            if !alike.is_empty() && !what.spends.is_empty() {
                kept.insert(most(&|seat| state[seat].hp));
            }
            targets = targets.without(first) - alike;
        }
        kept
    }

    fn noticed(&self, targets: Seats, what: &Move) -> Seats {
        let (state, count) = (self.valuer.view.state, targets.len());
        if count <= ATTENTION + 1 {
            return targets;
        }
        let me = &state[self.valuer.actor];
        let striking =
            if what.aim.is_hostile() { me.engaged | state.field.sustaining } else { self.valuer.view.plan.principals };
        let last = me.last_target.map_or(Seats::NONE, Seats::only);
        let others = targets.skipping(self.luck as usize % count).into_iter().chain(targets).take(ATTENTION - 2);
        targets
            & (striking
                | last
                | self.valuer.view.goals()
                | self.valuer.estimates.first_of_each_kind
                | (targets - state.field.up))
            | others.collect()
    }

    /// How much a creature fancies a target. It only picks the target, and changes nothing of the move's worth.
    fn appeal(&self, what: &Move, target: Seat, worth: f32, way: f32) -> f32 {
        let (valuer, weights) = (&self.valuer, self.valuer.weights);
        let (me, it) = (&valuer.view.state[valuer.actor], &valuer.view.state[target]);
        // Ties are broken by luck, or whoever is listed first would have all of them.
        let noise = self.noise(valuer.view.plan[target].stream);
        if !what.aim.is_hostile() {
            return worth + noise * IN_VAIN;
        }
        if worth - way <= 0.0 && !(self.picks_at_random && worth > 0.0) {
            // Among targets that are all in vain, it keeps to those who are up and at hand.
            return squashed(worth - way)
                - 1.0
                - noise * IN_VAIN / 2.0
                - f32::from(!it.is_up)
                - f32::from(!me.engaged.contains(target)) * IN_VAIN;
        }
        let is_new = what.aim.is_melee() && !me.engaged.contains(target);
        let crowding = if is_new { 1.0 + weights.crowding * f32::from(it.crowd).powi(2) } else { 1.0 };
        if self.picks_at_random {
            return noise * if way > 0.0 && me.is_engaged() { RECKLESS } else { 1.0 } / crowding;
        }
        let habit = if me.last_target == Some(target) { weights.habit } else { 1.0 };
        // Whoever has begun on a foe this turn does not think again.
        let has_begun = me.last_target == Some(target) && valuer.view.state.field.turn.has_aimed;
        let noise = if has_begun { 0.0 } else { noise };
        (worth - way)
            * habit
            * valuer.policy.for_creature(it.profile).appeal
            * (1.0 - self.lapses * weights.lapse * noise)
            / crowding
    }

    /// The opportunity attacks on the way to a foe, and what one who could have kept away loses by coming near.
    fn cost_of_reaching(&self, foe: Seat) -> f32 {
        let (valuer, view, actor) = (&self.valuer, self.valuer.view, self.valuer.actor);
        let me = &view.state[actor];
        if me.engaged.contains(foe) {
            return 0.0;
        }
        let Some(route) = view.route_to(actor, foe) else { return 0.0 };
        let provoked =
            if me.is_engaged() || route.passes_guards { valuer.cost_of_leaving(route.passes_guards) } else { 0.0 };
        // A flyer that swoops is in everyone's reach.
        let is_an_archer = !me.is_in_the_thick() && valuer.strength(actor).ranged > valuer.strength(actor).melee / 2.0;
        let reached_by = if me.is_airborne() { valuer.foes() } else { Seats::only(foe).only_if(is_an_archer) };
        let gain = |foe| {
            if view.profile(foe).flies {
                0.0
            } else {
                (valuer.strength(foe).melee - valuer.strength(foe).ranged).max(0.0)
            }
        };
        let has_a_choice = valuer.strength(actor).ranged > 0.0 && !view.has_swooped(actor);
        provoked
            + f32::from(has_a_choice)
                * valuer.weights.exposure
                * reached_by.into_iter().map(gain).sum::<f32>()
                * valuer.outlook.leverage
    }

    pub fn aim_area(&self, what: &Move, targets: Seats) -> Option<Aimed> {
        let (valuer, view) = (&self.valuer, self.valuer.view);
        let standing = targets & view.state.field.up;
        let standing = if standing.is_empty() { targets } else { standing };
        let is_covered =
            |foe| what.aim.hp_pool.as_ref().is_none_or(|pool| view.state[foe].hp <= SURE_OF_A_POOL * pool.mean());
        let (standing, own) = (standing.filter(is_covered), self.own_part(what));
        let (mut best, mut most, mut all, mut count) = (standing.first()?, f32::NEG_INFINITY, 0.0, 0.0);
        let is_anyone_awake = valuer.is_a_foe_awake();
        for (target, weight) in self.sample(standing) {
            let worth = self.worth_on(what, target).total() - own;
            let wakes = what.tags.contains(Tag::Damaging) && !is_anyone_awake;
            let waking = if wakes { valuer.cost_of_waking(target) } else { 0.0 };
            (all, count) = (all + weight * (worth - waking), count + weight);
            if worth > most {
                (best, most) = (target, worth);
            }
        }
        let in_range = view.enemies(valuer.actor) & view.state.field.up;
        let caught = what.aim.others_caught(in_range.len(), view.beside_its_allies(valuer.actor, what).len());
        let fitting = view.filtered(valuer.actor, what, in_range).len().saturating_sub(1) as f32
            / in_range.len().saturating_sub(1).max(1) as f32;
        let usual = if count > 1.0 { (all - most) / (count - 1.0) } else { most };
        let splash = if what.tags.contains(Tag::Damaging) && usual > 0.0 { valuer.weights.splash } else { 1.0 };
        let total = most + splash * usual * caught * fitting;
        Some(Aimed {
            target: best,
            opening: None,
            worth: Worth::once(total * self.share_within_pool(what, standing, 1.0 + caught) + own),
        })
    }

    /// A few creatures of each kind, each with how many it stands for.
    fn sample(&self, mut seats: Seats) -> impl Iterator<Item = (Seat, f32)> {
        let state = self.valuer.view.state;
        let kinds = std::iter::from_fn(move || {
            let profile = state[seats.first()?].profile;
            let kind = seats.filter(|seat| state[seat].profile == profile);
            seats = seats - kind;
            Some(kind)
        });
        kinds.flat_map(|kind| {
            let sample = kind.into_iter().step_by(kind.len().div_ceil(SAMPLE));
            sample.map(move |seat| (seat, kind.len() as f32 / kind.len().min(SAMPLE) as f32))
        })
    }

    /// Where a move affects only so many hit points, the share of those caught whom it can cover.
    fn share_within_pool(&self, what: &Move, targets: Seats, caught: f32) -> f32 {
        let Some(pool) = what.aim.hp_pool.as_ref().map(|pool| pool.mean()) else { return 1.0 };
        let hit_points = || targets.into_iter().map(|seat| self.valuer.view.state[seat].hp);
        let (weakest, usual) =
            (hit_points().fold(f32::INFINITY, f32::min), hit_points().sum::<f32>() / targets.len() as f32);
        let covered = 1.0 + ((pool - weakest) / usual.max(1.0)).floor();
        (covered.min(targets.len() as f32) / caught).min(1.0)
    }
}
