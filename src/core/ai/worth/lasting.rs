//! What statuses and summoned creatures are worth, for as long as they are likely to last.

use super::Valuer;
use crate::core::ai::outlook::Outlook;
use crate::core::fight::{Economy, Ending, Held, Seat, StatusId};
use crate::core::model::{Condition, Score, Word};
use crate::core::rules::{conditions, d20};

/// Half a round: what acting before or after one's own attacks adds to a status, or takes from it.
const OWN_TURN: f32 = 0.5;

impl Valuer<'_> {
    /// A status that a move of this kind would leave.
    pub fn of_new_status(&self, id: StatusId, holder: Seat, source: Seat, economy: Economy) -> f32 {
        let (view, status, it) = (self.view, &self.view.plan[id], &self.view.state[holder]);
        let imposed = status.standing.conditions;
        let is_spared = status.barred_by(it.standing.immune_to).is_some();
        let adds_nothing = is_spared || !imposed.is_empty() && it.standing.conditions.includes(imposed);
        let is_gone_too_soon = || self.is_a_lull() && self.estimates.status(id, it.profile).rounds <= 1.0;
        if !it.is_up
            || is_gone_too_soon()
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

    /// Every foe is shut away, so there is no blow to ready or to dodge.
    fn is_a_lull(&self) -> bool {
        let is_shut_away = |foe| !self.view.state.field.exposed.contains(foe) && !self.view.can_act(foe);
        !self.is_typical && !self.foes().is_empty() && self.foes().into_iter().all(is_shut_away)
    }

    /// What those of this side who are better in melee would gain.
    fn of_reaching_a_flyer(&self) -> f32 {
        let field = &self.view.state.field;
        let others = (field.sides[self.side.index()] & field.able)
            .without(self.actor)
            .into_iter()
            .map(|seat| self.strength(seat));
        others.map(|it| (it.melee - it.ranged).max(0.0)).sum::<f32>() / self.outlook.theirs.equals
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
            false if self.is_typical && effect.sets_aside => weights.setting_aside * outlook.rounds_that_count,
            _ if self.is_typical => outlook.rounds_that_count,
            true => outlook.rounds_that_count.min(weights.staying_power * hp / incoming + OWN_TURN),
            // One that is set aside waits for as long as it takes to beat the others.
            false if effect.sets_aside => {
                weights.setting_aside
                    * outlook.rounds_left.min(self.hit_points_to_fight_meanwhile(holder) / outlook.ours.threat)
                    * outlook.rounds_that_count
                    / outlook.rounds_left
            }
            false => outlook.rounds_that_count.min(hp / incoming + OWN_TURN),
        };
        let attention = if self.view.state[source].side == it.side { 1.0 } else { weights.hindered_attention };
        let needs_concentration = status.standing.endings.contains(Ending::Concentration);
        let holds_on =
            if needs_concentration && !self.is_typical { self.share_kept(source, of_use, attention) } else { 1.0 };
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
            let at_once =
                self.of_hit_points(holder, effect.hp_at_once.min(incoming * of_use * holds_on)) * weights.another_body;
            weights.boons * (dealt + saved * outlook.leverage + at_once)
        } else {
            let for_good =
                if self.view.is_removed_by(status, source, holder) { holds_on * weights.can_wait * hp } else { 0.0 };
            // Damage that does not fall on one who is set aside falls on another.
            let saved = if effect.sets_aside { 0.0 } else { saved + effect.hp_at_once };
            -weights.hindrances * (dealt * outlook.leverage + saved) + for_good
        }
    }

    /// Nothing is gained by setting the last foe aside that is still fighting, only to wake another.
    fn hit_points_to_fight_meanwhile(&self, foe: Seat) -> f32 {
        let state = self.view.state;
        let is_fighting = |seat: Seat| state[seat].can_act && state.field.exposed.contains(seat);
        let others = self.foes().without(foe).into_iter().filter(|&other| is_fighting(other) || !is_fighting(foe));
        others.map(|other| state[other].hp + state[other].temp_hp).sum()
    }

    /// The share of some rounds for which a caster is likely to keep concentrating, and to stay up.
    pub fn share_kept(&self, caster: Seat, rounds: f32, attention: f32) -> f32 {
        let (it, weights) = (&self.view.state[caster], self.weights);
        let foes = if self.is_friend(caster) { self.outlook.theirs } else { self.outlook.ours };
        let (incoming, blow) = (attention * self.incoming(caster), foes.blow());
        let slips = 1.0 - d20::success_chance(self.view.save_bonus(caster, Score::Con), d20::concentration_dc(blow));
        let a_round =
            weights.slipping * slips * incoming / blow + weights.falling * incoming / (it.hp + it.temp_hp).max(1.0);
        1.0 / (1.0 + a_round * rounds / 2.0)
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
        let at_stake = |holder: Seat| {
            let (it, is_summoned) =
                (&self.view.state[holder], self.view.plan[holder].owner == self.actor && holder != self.actor);
            if is_summoned && self.view.state.held_by(holder).iter().any(hangs_on_it) {
                self.of_summons(self.strength(holder).threat, self.blows_to_fell(it.hp), true)
            } else {
                -self.of_ending(holder, hangs_on_it)
            }
        };
        self.weights.keeping_a_spell * holders.map(at_stake).sum::<f32>().max(0.0)
    }

    /// The damage that the enemy spends on felling a creature. What the last blow has to spare is wasted.
    pub fn blows_to_fell(&self, hp: f32) -> f32 {
        let blow = self.outlook.theirs.blow();
        blow.max(hp + blow / 2.0)
    }

    /// Summoned creatures can deal no more than the enemy has left, and take no more than it deals.
    pub fn of_summons(&self, threat: f32, hp: f32, needs_concentration: bool) -> f32 {
        let Outlook { theirs, rounds_that_count, leverage, .. } = self.outlook;
        let may_end = needs_concentration && !self.is_typical;
        let rounds =
            rounds_that_count * if may_end { self.share_kept(self.actor, rounds_that_count, 1.0) } else { 1.0 };
        let (dealt, taken) =
            ((threat * rounds).min(theirs.hp), (self.weights.borrowed_hp * hp).min(theirs.threat * rounds));
        self.weights.summons * (dealt + taken * leverage)
    }

    pub fn is_restrained_by(&self, held: &Held) -> bool {
        let standing = &self.view.plan[held.status].standing;
        standing.conditions.contains(Condition::Grappled) || standing.endings.contains(Ending::Escape)
    }
}
