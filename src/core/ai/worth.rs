//! What it is worth to a side that someone is hurt, healed, or given a status.

use std::ops::{Add, Mul};

use super::figures::{Estimates, Strength};
use super::outlook::{self, Outlook};
use super::policy::{self, Policy};
use super::weights::Weights;
use crate::core::fight::{Economy, Ending, Held, Seat, Seats, StatusId, View};
use crate::core::model::{Condition, DamageType, GmStyle, Quality, Score, Set, Side, Word};
use crate::core::rules::dying::Life;
use crate::core::rules::{conditions, d20};

/// Below this, a creature never thinks of attacking the dying.
const THINKS_OF_FINISHING: u8 = 6;
/// Damage that is this many times a creature's hit points may drop it, and this many is sure to.
const MAY_DROP: f32 = 0.6;
const WILL_DROP: f32 = 1.4;
/// Damage of this much is as likely as not to break concentration.
const HEAVY_BLOW: f32 = 30.0;
/// Even the harmless have to be beaten.
const LEAST_URGENCY: f32 = 0.3;
/// How near to death one is who has failed no death saves, one or two.
const NEARNESS: [f32; 3] = [0.08, 0.25, 1.0];
/// Half a round: what acting before or after one's own attacks adds to a status, or takes from it.
const OWN_TURN: f32 = 0.5;

/// What a move is worth. Made several times in a turn, as the strikes of a Multiattack are, only part of it repeats.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Worth {
    pub each: f32,
    pub once: f32,
}

impl Worth {
    pub const NOTHING: Self = Self { each: 0.0, once: 0.0 };

    pub fn each(each: f32) -> Self {
        Self { each, once: 0.0 }
    }

    pub fn once(once: f32) -> Self {
        Self { each: 0.0, once }
    }

    pub fn times(self, times: f32) -> f32 {
        self.each * times + self.once
    }

    pub fn total(self) -> f32 {
        self.times(1.0)
    }
}

impl Add for Worth {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self { each: self.each + other.each, once: self.once + other.once }
    }
}

impl Mul<f32> for Worth {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self { each: self.each * factor, once: self.once * factor }
    }
}

impl std::iter::Sum for Worth {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::NOTHING, Add::add)
    }
}

/// Values things for one creature's side, as the fight stands.
#[derive(Clone, Copy)]
pub struct Valuer<'a> {
    pub view: View<'a>,
    pub estimates: &'a Estimates,
    pub weights: &'a Weights,
    pub policy: &'a Policy,
    pub actor: Seat,
    pub side: Side,
    pub outlook: Outlook,
    /// It values a typical moment of the fight and not this one: a hit point is a hit point, whoever has it.
    pub is_typical: bool,
}

impl<'a> Valuer<'a> {
    pub fn new(
        view: View<'a>,
        estimates: &'a Estimates,
        weights: &'a Weights,
        policy: &'a Policy,
        actor: Seat,
    ) -> Self {
        let side = view.state[actor].side;
        let outlook = Outlook::new(view, estimates, weights, side);
        Self { view, estimates, weights, policy, actor, side, outlook, is_typical: false }
    }

    pub fn strength(&self, seat: Seat) -> &'a Strength {
        self.estimates.of(self.view.state[seat].profile)
    }

    pub fn strategy(&self) -> u8 {
        policy::strategy(self.view.plan, self.actor, self.view.state[self.actor].profile)
    }

    pub fn is_friend(&self, seat: Seat) -> bool {
        self.view.state[seat].side == self.side
    }

    pub fn foes(&self) -> Seats {
        self.view.state.field.sides[self.side.opposite().index()] & self.view.state.field.up
    }

    /// What taking a round of its damage from a foe is worth.
    fn a_round_of(&self, foe: Seat) -> f32 {
        self.strength(foe).threat * self.outlook.leverage
    }

    /// The damage that a creature is likely to take in a round.
    pub fn incoming(&self, seat: Seat) -> f32 {
        let Outlook { ours, theirs, .. } = self.outlook;
        if self.is_friend(seat) {
            theirs.threat * outlook::exposure(&self.view.state[seat], self.weights) / ours.exposure
        } else {
            ours.threat * (self.weights.ganging_up / theirs.count).min(1.0)
        }
    }

    /// Some damage that has got past its target's defences.
    pub fn of_damage(&self, target: Seat, mean: f32, kinds: Set<DamageType>) -> Worth {
        let (it, weights) = (&self.view.state[target], self.weights);
        let sign = if self.is_friend(target) { -1.0 } else { 1.0 };
        if self.is_typical || mean <= 0.0 {
            return Worth::each(sign * mean);
        }
        if it.life != Life::Up {
            return Worth::each(self.of_hurting_the_fallen(target, kinds));
        }
        let hp = it.hp + it.temp_hp + it.true_form.map_or(0.0, |form| form.hp);
        let (dealt, drops) = (mean.min(hp), ((mean / hp - MAY_DROP) / (WILL_DROP - MAY_DROP)).clamp(0.0, 1.0));
        let shaken =
            if it.sustained > 0 { weights.breaking_concentration * (mean / HEAVY_BLOW).min(1.0).sqrt() } else { 0.0 };
        if self.is_friend(target) {
            let lost_rounds = drops * self.outlook.rounds_that_count.min(weights.raised_rounds) + shaken;
            return Worth { each: -dealt * self.outlook.leverage, once: -lost_rounds * self.strength(target).threat };
        }
        let true_foes =
            self.foes() & self.view.state.field.exposed & self.view.plan.sides[self.side.opposite().index()];
        if self.view.plan[target].side == self.side && !true_foes.is_empty() {
            // It is a friend under a charm, who is fought only when there is no other way to end that.
            return Worth::each(-dealt * weights.can_wait * self.outlook.leverage);
        }
        if self.cost_of_waking(target) > 0.0 && self.is_a_foe_awake() {
            // A sleeper can be dealt with when the others have been.
            return Worth { each: dealt * weights.can_wait.powi(2), once: (drops - 1.0) * self.cost_of_waking(target) };
        }
        let once = (drops * weights.dropping + shaken) * self.a_round_of(target) + self.of_searing(target, kinds);
        Worth { each: dealt * self.rate(target), once }
    }

    /// What a point of damage to a foe is worth: most where it takes the most threat away for each hit point.
    pub fn rate(&self, foe: Seat) -> f32 {
        let (it, strength, weights) = (&self.view.state[foe], self.strength(foe), self.weights);
        let danger =
            (strength.threat + weights.healer * strength.healing.min(strength.threat)) * self.outlook.theirs.hp;
        let usual = self.outlook.theirs.threat * (it.hp + it.temp_hp);
        // It is 1 for a foe like the rest, and nears `focus` for one that is far more dangerous for what it has left.
        let urgency = weights.focus * danger / (danger + (weights.focus - 1.0) * usual).max(f32::EPSILON);
        let rises = strength.regeneration.is_some_and(|it| it.rises && !it.can_be_stopped);
        let can_wait = self.outlook.theirs.count > 1.0 && (rises || !self.view.plan.principals.contains(foe));
        if self.view.is_a_goal(foe) {
            return weights.goal * urgency.max(1.0);
        }
        urgency.max(LEAST_URGENCY) * if can_wait { weights.can_wait } else { 1.0 }
    }

    pub fn is_a_foe_awake(&self) -> bool {
        self.foes().into_iter().any(|foe| self.view.state[foe].can_act)
    }

    pub fn cost_of_waking(&self, foe: Seat) -> f32 {
        let it = &self.view.state[foe];
        let is_asleep = !it.can_act && it.standing.endings.contains(Ending::Damaged);
        if is_asleep { self.weights.waking * self.a_round_of(foe) } else { 0.0 }
    }

    /// The regeneration that damage of these types would stop.
    fn of_searing(&self, foe: Seat, kinds: Set<DamageType>) -> f32 {
        let stopped = self.strength(foe).regeneration.filter(|it| it.stopped_by.intersects(kinds));
        stopped
            .filter(|it| it.stopped_while.is_some_and(|status| !self.view.holds(foe, status)))
            .map_or(0.0, |it| it.amount)
    }

    fn of_hurting_the_fallen(&self, target: Seat, kinds: Set<DamageType>) -> f32 {
        let (view, it) = (self.view, &self.view.state[target]);
        if it.life == Life::Dead {
            0.0
        } else if self.is_friend(target) {
            -self.peril(target)
        } else if !view.plan[target].makes_death_saves {
            // A troll that is burnt while it is down stays down.
            let is_stopped = self.of_searing(target, kinds) > 0.0;
            f32::from(is_stopped) * self.a_round_of(target) * self.outlook.rounds_that_count.max(1.0)
        } else if view.is_a_goal(target) {
            self.weights.goal * self.strength(self.actor).threat
        } else if self.may_finish(target) {
            let finishing =
                if view.plan.gm == GmStyle::Ruthless { self.weights.finishing } else { self.weights.fair_finishing };
            let can_be_raised = self.foes().into_iter().any(|foe| self.strength(foe).healing > 0.0);
            let nearness = 1.0 + f32::from(it.death_saves.failures);
            finishing * nearness * self.a_round_of(target) * if can_be_raised { 1.0 } else { self.weights.can_wait }
        } else {
            0.0
        }
    }

    /// Whether the game master would have this creature attack a dying hero.
    fn may_finish(&self, hero: Seat) -> bool {
        let view = self.view;
        let is_nobody_else = || {
            let mut attacks =
                view.actions(self.actor).map(|castings| &view.plan[castings[0]]).filter(|what| what.aim.is_hostile());
            !attacks
                .any(|what| view.is_ready(self.actor, what) && view.targets(self.actor, what).intersects(self.foes()))
        };
        self.strategy() >= THINKS_OF_FINISHING
            && match view.plan.gm {
                GmStyle::Gentle => false,
                GmStyle::Fair => view.has_been_raised(hero) || view.is_turn_of(self.actor) && is_nobody_else(),
                GmStyle::Ruthless => true,
            }
    }

    /// What it is worth to keep a fallen friend from dying.
    pub fn peril(&self, friend: Seat) -> f32 {
        let it = &self.view.state[friend];
        let nearness = NEARNESS.get(usize::from(it.death_saves.failures)).filter(|_| it.life == Life::Dying);
        self.importance(friend)
            * self.weights.peril
            * self.outlook.hope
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
            Life::Up => sign * self.of_hit_points(target, amount),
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
        let for_its_sake = weights.comradeship * self.strength(self.actor).threat;
        gets_its_turn * (rounds * self.strength(friend).threat + for_its_sake) + self.of_staying_up(friend, hp)
    }

    /// A status that a move of this kind would leave.
    pub fn of_new_status(&self, id: StatusId, holder: Seat, source: Seat, economy: Economy) -> f32 {
        let (view, status, it) = (self.view, &self.view.plan[id], &self.view.state[holder]);
        let imposed = status.standing.conditions;
        let is_spared = status.barred_by(it.standing.immune_to).is_some();
        let adds_nothing = is_spared || !imposed.is_empty() && it.standing.conditions.includes(imposed);
        if !it.is_up
            || adds_nothing
            || view.holds(holder, status.name)
            || !status.forms.is_empty() && it.true_form.is_some()
        {
            return 0.0;
        }
        let is_before_its_attacks = economy != Economy::Action && view.state.field.turn.actions > 0;
        let own_turn = if !view.is_turn_of(holder) {
            0.0
        } else if is_before_its_attacks {
            OWN_TURN
        } else {
            -OWN_TURN
        };
        let pins_a_flyer = it.is_airborne() && !self.is_friend(holder) && conditions::grounds_a_flyer(imposed);
        let grounding = if pins_a_flyer { self.weights.grounding * self.of_reaching_a_flyer() } else { 0.0 };
        let in_doubt = if it.can_act { 1.0 } else { self.weights.can_wait.powi(2) };
        let is_lifted = |held: &Held| view.plan[held.status].standing.conditions.intersects(status.standing.immune_to);
        in_doubt * self.of_status(id, holder, source, own_turn) + grounding + self.of_ending(holder, is_lifted)
    }

    /// What those of this side who are better in melee would gain.
    fn of_reaching_a_flyer(&self) -> f32 {
        let field = &self.view.state.field;
        let others = (field.sides[self.side.index()] & field.able)
            .without(self.actor)
            .into_iter()
            .map(|seat| self.strength(seat));
        others.map(|it| (it.melee - it.ranged).max(0.0)).sum::<f32>() / self.outlook.theirs.count
    }

    pub fn of_held(&self, holder: Seat, held: &Held) -> f32 {
        self.of_status(held.status, holder, held.source, 0.0)
    }

    /// `own_turn` is added to the rounds in which it changes its holder's damage.
    fn of_status(&self, id: StatusId, holder: Seat, source: Seat, own_turn: f32) -> f32 {
        let (it, status, outlook, weights) =
            (&self.view.state[holder], &self.view.plan[id], &self.outlook, self.weights);
        let (effect, incoming) = (self.estimates.status(id, it.profile), self.incoming(holder));
        let hp = it.hp + it.temp_hp + effect.hp_at_once.max(0.0);
        let of_use = match self.is_friend(holder) {
            _ if self.is_typical => outlook.rounds_that_count,
            true => outlook.rounds_that_count.min(weights.staying_power * hp / incoming + OWN_TURN),
            // One that is set aside waits for as long as it takes to beat the others.
            false if effect.sets_aside => {
                weights.setting_aside
                    * outlook.rounds_left.min((outlook.theirs.hp - hp).max(0.0) / outlook.ours.threat)
                    * outlook.rounds_that_count
                    / outlook.rounds_left
            }
            false => outlook.rounds_that_count.min(hp / incoming + OWN_TURN),
        };
        let holds_on =
            if status.standing.endings.contains(Ending::Concentration) { self.share_kept(source, of_use) } else { 1.0 };
        let (rounds, own_rounds) =
            (effect.rounds.min(of_use * holds_on), effect.rounds.min((of_use * holds_on + own_turn).max(0.0)));
        let slowing = weights.hampered * f32::from(effect.slows && !it.is_engaged());
        let dealt = ((effect.dealt - slowing) * own_rounds + effect.after) * self.strength(holder).threat;
        let guarding = if self.is_friend(holder) && self.view.is_a_goal(holder) {
            weights.goal
        } else if self.is_friend(holder) && effect.taken < 0.0 && outlook.ours.count > 1.0 {
            weights.guarding
        } else {
            1.0
        };
        let saved = (effect.hp_a_round - guarding * effect.taken * incoming) * rounds;
        if self.is_friend(holder) {
            let at_once = self.of_hit_points(holder, effect.hp_at_once.min(incoming * of_use));
            weights.boons * (dealt + saved * outlook.leverage + at_once)
        } else {
            let for_good =
                if self.view.is_removed_by(status, source, holder) { holds_on * weights.can_wait * hp } else { 0.0 };
            // Damage that does not fall on one who is set aside falls on another.
            let saved = if effect.sets_aside { 0.0 } else { saved + effect.hp_at_once };
            -weights.hindrances * (dealt * outlook.leverage + saved) + for_good
        }
    }

    /// The share of some rounds for which a caster is likely to keep concentrating.
    fn share_kept(&self, caster: Seat, rounds: f32) -> f32 {
        let theirs = self.outlook.theirs;
        let (count, threat) = if self.is_friend(caster) {
            (theirs.count, theirs.threat)
        } else {
            (self.outlook.ours.count, self.outlook.ours.threat)
        };
        let blows = self.weights.blows_a_round * count * self.incoming(caster) / threat;
        let slips =
            1.0 - d20::success_chance(self.view.save_bonus(caster, Score::Con), d20::concentration_dc(threat / count));
        1.0 / (1.0 + blows * slips * rounds / 2.0)
    }

    /// What ending these of a creature's statuses is worth.
    pub fn of_ending(&self, holder: Seat, ends: impl Fn(&Held) -> bool) -> f32 {
        let ended = self.view.state.held_by(holder).iter().filter(|held| ends(held));
        ended.map(|held| -self.of_held(holder, held)).sum()
    }

    /// What the actor would give up with its concentration.
    pub fn of_concentration(&self) -> f32 {
        let hangs_on_it = |held: &Held| {
            held.source == self.actor && self.view.plan[held.status].standing.endings.contains(Ending::Concentration)
        };
        let holders = self.view.state.field.holders.into_iter().filter(|&holder| self.view.state[holder].is_up);
        holders.map(|holder| -self.of_ending(holder, hangs_on_it)).sum::<f32>().max(0.0)
    }

    /// The opportunity attacks that the actor would take on leaving those who are next to it.
    pub fn cost_of_leaving(&self, passes_a_guard: bool) -> f32 {
        let guards = self.view.threats_to(self.actor, self.view.state[self.actor].engaged).into_iter();
        let passing = if passes_a_guard { self.outlook.theirs.threat / self.outlook.theirs.count / 2.0 } else { 0.0 };
        let blows = guards.map(|guard| self.strength(guard).one_blow).sum::<f32>() + passing;
        if self.view.can_leave_safely(self.actor) {
            0.0
        } else {
            -self.weights.provoking * self.of_damage(self.actor, blows, Set::EMPTY).total()
        }
    }

    pub fn is_restrained_by(&self, held: &Held) -> bool {
        let standing = &self.view.plan[held.status].standing;
        standing.conditions.contains(Condition::Grappled) || standing.endings.contains(Ending::Escape)
    }
}
