//! What damage is worth.

use super::{Valuer, Worth};
use crate::core::fight::{Ending, Seat};
use crate::core::model::{DamageType, GmStyle, Set, Side, Word};
use crate::core::rules::dying::Life;

/// Below this, a creature never thinks of attacking the dying.
const THINKS_OF_FINISHING: u8 = 6;
/// Damage that is this many times a creature's hit points may drop it, and this many is sure to.
const MAY_DROP: f32 = 0.6;
const WILL_DROP: f32 = 1.4;
/// Damage of this much is as likely as not to break concentration.
const HEAVY_BLOW: f32 = 30.0;
/// Even the harmless have to be beaten.
const LEAST_URGENCY: f32 = 0.3;

impl Valuer<'_> {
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
        if self.view.is_bound(target) && !self.may_strike_the_helpless(target) {
            return Worth::NOTHING;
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
        let searing = self.of_searing(target, kinds);
        let dropping = if searing == 0.0 && self.will_rise(target) { 0.0 } else { drops * weights.dropping };
        let once = (dropping + shaken) * self.a_round_of(target) + searing + drops * self.of_winning_now();
        let dispersing =
            if it.sustained > 0 { shaken.max(drops) * self.of_dispersing_its_summons(target) } else { 0.0 };
        Worth { each: dealt * self.rate(target), once: once + dispersing }
    }

    /// The dying are safe once the last foe falls.
    fn of_winning_now(&self) -> f32 {
        let field = &self.view.state.field;
        let is_the_last = self.outlook.theirs.count <= 1.0 && field.waiting.is_empty();
        let fallen = (field.sides[self.side.index()] & field.present) - field.up;
        fallen.only_if(is_the_last).into_iter().map(|friend| self.peril(friend)).sum()
    }

    /// What a caster has summoned goes when its concentration does.
    fn of_dispersing_its_summons(&self, caster: Seat) -> f32 {
        let summons = (self.view.plan[caster].followers & self.view.state.field.up).into_iter();
        summons.map(|it| self.a_round_of(it)).sum::<f32>() * self.outlook.rounds_that_count.min(1.0)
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
        let is_a_race = self.view.plan.clock.within.is_some() && self.view.goals().intersects(self.foes());
        let can_wait =
            self.outlook.theirs.count > 1.0 && (rises || is_a_race || !self.view.plan.principals.contains(foe));
        if self.view.is_a_goal(foe) {
            return weights.goal * urgency.max(1.0);
        }
        urgency.max(LEAST_URGENCY) * if can_wait { weights.can_wait } else { 1.0 }
    }

    /// Whether there is anyone to fight besides the sleepers.
    pub fn is_a_foe_awake(&self) -> bool {
        (self.foes() & self.view.state.field.exposed).into_iter().any(|foe| self.view.state[foe].can_act)
    }

    pub fn cost_of_waking(&self, foe: Seat) -> f32 {
        let it = &self.view.state[foe];
        let is_asleep = !it.can_act && it.standing.endings.contains(Ending::Damaged);
        if is_asleep { self.weights.waking * self.a_round_of(foe) } else { 0.0 }
    }

    /// A troll that drops unburnt is up again in time for its turn.
    fn will_rise(&self, foe: Seat) -> bool {
        let rises = self.strength(foe).regeneration.filter(|it| it.rises && it.can_be_stopped);
        rises.is_some_and(|it| it.stopped_while.is_none_or(|status| !self.view.holds(foe, status)))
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
            f32::from(is_stopped)
                * self.a_round_of(target)
                * self.outlook.rounds_left.max(self.weights.uncertain_rounds)
        } else if view.is_a_goal(target) {
            self.weights.goal * self.strength(self.actor).threat
        } else if self.strategy() >= THINKS_OF_FINISHING && self.may_strike_the_helpless(target) {
            let finishing =
                if view.plan.gm == GmStyle::Ruthless { self.weights.finishing } else { self.weights.fair_finishing };
            let can_be_raised = self.foes().into_iter().any(|foe| self.strength(foe).healing > 0.0);
            let nearness = 1.0 + f32::from(it.death_saves.failures);
            finishing * nearness * self.a_round_of(target) * if can_be_raised { 1.0 } else { self.weights.can_wait }
        } else {
            0.0
        }
    }

    /// Whether the game master would have this creature attack a dying hero, or a prisoner.
    fn may_strike_the_helpless(&self, hero: Seat) -> bool {
        let (view, others) = (self.view, self.foes().filter(|foe| !self.view.is_bound(foe)));
        let is_nobody_else = || {
            let mut attacks =
                view.actions(self.actor).map(|castings| &view.plan[castings[0]]).filter(|what| what.aim.is_hostile());
            !attacks.any(|what| view.is_ready(self.actor, what) && view.targets(self.actor, what).intersects(others))
        };
        self.side == Side::Heroes
            || match view.plan.gm {
                GmStyle::Gentle => false,
                GmStyle::Fair => view.has_been_raised(hero) || view.is_turn_of(self.actor) && is_nobody_else(),
                GmStyle::Ruthless => true,
            }
    }

    /// The opportunity attacks that the actor would take on leaving those who are next to it.
    pub fn cost_of_leaving(&self, passes_a_guard: bool) -> f32 {
        let guards = self.view.threats_to(self.actor, self.view.state[self.actor].engaged).into_iter();
        let passing = if passes_a_guard { self.outlook.theirs.threat / self.outlook.theirs.equals / 2.0 } else { 0.0 };
        let blows = guards.map(|guard| self.strength(guard).one_blow).sum::<f32>() + passing;
        if self.view.can_leave_safely(self.actor) {
            0.0
        } else {
            -self.weights.provoking * self.of_damage(self.actor, blows, Set::EMPTY).total()
        }
    }
}
