//! Decides whether an optional trigger is worth firing.

use super::estimate::Matchup;
use super::gist::Gist;
use super::note::{Kind, Note};
use super::outlook::{Outlook, reach_of};
use super::survey::Survey;
use crate::core::fight::{Move, MoveId, Offer, Op, Scene, Seat, Spend};
use crate::core::model::{DamageMode, Occasion, Who};
use crate::core::rules::d20::{self, Edge, Edges};
use crate::core::rules::dying::Life;
use crate::core::rules::{greater, lesser};

/// Whether a trigger spends something on a hit, which may be enough as it is.
pub fn may_be_wasted(what: &Move) -> bool {
    matches!(what.on, Some(Occasion::Hit | Occasion::AfterHit))
        && what.spends.iter().any(|spend| matches!(spend, Spend::Points(..)))
}

impl Survey<'_> {
    #[inline(never)]
    pub fn accepts(&mut self, &Offer { what, ref scene }: &Offer) -> bool {
        if may_be_wasted(what) && self.is_overkill(what, scene) {
            return false;
        }
        if let Some(rule) = &what.rule {
            return self.view.all_hold(rule, scene);
        }
        let note = self.ai.note(what.id);
        let effects = if note.gist.does_more { self.weigh_effects(note, what, scene) } else { 0.0 };
        what.worth.unwrap_or_else(|| effects + self.weigh_change(&note.gist, what, scene)) > self.price(note, what)
    }

    #[inline(never)]
    fn weigh_effects(&mut self, note: &Note, what: &Move, scene: &Scene) -> f32 {
        match (note.kind, what.aim.who, scene.target) {
            (_, Who::Other, Some(other)) if self.view.state[other].side != self.me.side => {
                let steps: f32 = what.steps().map(|step| f32::from(step.times) * self.threat(self.actor) / 4.0).sum();
                self.worth(&self.blow(note, what), other) + steps
            }
            (Kind::Support, Who::Me, _) if what.on == Some(Occasion::WouldBeHit) => 0.0,
            _ => self.bid(note, what).value_if_any().unwrap_or(0.0),
        }
    }

    /// Whether the target is beaten by the hit as it is.
    #[inline(never)]
    fn is_overkill(&self, what: &Move, scene: &Scene) -> bool {
        let sureness = if self.view.plan.mode == DamageMode::Average { 1.0 } else { 0.6 };
        scene.target.is_some_and(|target| {
            let it = &self.view.state[target];
            let coming = if what.on == Some(Occasion::Hit) { self.plain_damage(scene, target) } else { 0.0 };
            it.life != Life::Up || it.true_form.is_none() && sureness * coming >= it.hp + it.temp_hp
        })
    }

    /// The damage of the hit under way, without criticals and triggers.
    fn plain_damage(&self, scene: &Scene, target: Seat) -> f32 {
        let plan = self.view.plan;
        let Some((cause, owner)) = scene.moment.cause.and_then(|id| Some((id, self.ai.note(id).owner?))) else {
            return 0.0;
        };
        let (what, user, target) = (&plan[cause], &plan[owner], self.view.profile(target));
        let matchup = Matchup { plan, what, user, target, attacks_a_round: 1.0 };
        what.ops
            .iter()
            .map(|op| if let Op::Attack(attack) = op { matchup.harm(&attack.damage, None, 0.0) } else { 0.0 })
            .sum()
    }

    fn outlook_of_cause(&self, scene: &Scene, victim: Seat) -> Option<&Outlook> {
        Some(&self.ai.note(scene.moment.cause?).outlooks[self.view.state[victim].profile.index()])
    }

    /// What hangs on the roll, to the creature that it is made against.
    #[inline(never)]
    fn at_stake(&self, scene: &Scene, victim: Option<Seat>) -> f32 {
        victim.and_then(|victim| self.outlook_of_cause(scene, victim)).map_or(0.0, |outlook| {
            let lasting = outlook.lasting.in_short() / greater(outlook.chance_with(Edges::NONE), 0.05);
            outlook.landed - outlook.otherwise + lasting
        })
    }

    fn weigh_change(&self, gist: &Gist, what: &Move, scene: &Scene) -> f32 {
        let moment = scene.moment;
        let is_ours = self.view.state[scene.subject].side == self.me.side;
        let sign = if is_ours { 1.0 } else { -1.0 };
        let at_stake = |victim| self.at_stake(scene, victim);
        match what.on {
            Some(Occasion::Attack) => scene.target.map_or(0.0, |target| self.weigh_gamble(gist, scene, target)),
            Some(Occasion::Attacked) => {
                let spared = if gist.decides { 0.6 } else { -0.25 * gist.edge * f32::from(!moment.disadvantage) };
                spared * at_stake(Some(scene.subject))
            }
            Some(Occasion::WouldMiss) => {
                gist.chance_to_turn(moment.d20, 1.0, moment.goal - moment.total) * at_stake(scene.target)
            }
            Some(Occasion::WouldBeHit) => {
                let margin = moment.total - moment.goal + 1;
                gist.chance_to_turn(moment.d20, -1.0, margin - gist.armor) * at_stake(Some(scene.subject))
            }
            Some(Occasion::WouldFail) => {
                let is_to_break_free = |cause: MoveId| Op::any(&self.view.plan[cause].ops, &|op| matches!(op, Op::End));
                let stake = match moment.cause {
                    Some(cause) if !is_to_break_free(cause) => at_stake(Some(scene.subject)),
                    _ => self.threat(scene.subject),
                };
                sign * stake * gist.chance_to_turn(moment.d20, 1.0, moment.goal - moment.total)
            }
            Some(Occasion::Hit) => {
                gist.added * if moment.critical { 1.5 } else { 0.75 } + gist.growth * at_stake(scene.target)
            }
            Some(Occasion::Incoming) => {
                sign * (lesser(gist.reduced, moment.damage.total()) - gist.growth * moment.damage.total())
            }
            Some(Occasion::Cast | Occasion::Targeted) => {
                let Some(cause) = moment.cause else { return 0.0 };
                let (note, spell) = (self.ai.note(cause), &self.view.plan[cause]);
                let lasting = 2.0 * note.best_per_round * reach_of(spell, 3);
                // A spell is worth at least what its caster paid, and a cantrip is not worth stopping.
                let at_least = if note.price > 0.0 { 1.5 * note.price } else { 0.0 };
                let share = if spell.spell_level == Some(0) { 0.2 } else { 1.0 };
                let thwarted = if gist.decides { share * (note.typical_damage + lasting).max(at_least) } else { 0.0 };
                thwarted + sign * (gist.growth * note.typical_damage + gist.boost * reach_of(spell, 3))
            }
            Some(Occasion::WouldDrop) => f32::from(gist.decides) * 3.0 * self.threat(scene.subject),
            _ => (0.25 * gist.edge + 0.05 * gist.shift) * sign * at_stake(Some(scene.subject)),
        }
    }

    /// Trading accuracy for damage, or buying advantage.
    fn weigh_gamble(&self, gist: &Gist, scene: &Scene, target: Seat) -> f32 {
        let landed = self.outlook_of_cause(scene, target).map_or(0.0, |outlook| outlook.landed);
        let (it, moment) = (&self.view.state[target], scene.moment);
        let single = d20::hit_chance(moment.total as f32, it.standing.ac.into());
        let shifted = d20::hit_chance(moment.total as f32 + gist.shift, it.standing.ac.into());
        let before = Edge::new(moment.advantage, moment.disadvantage).chance(single);
        let after = Edge::new(moment.advantage || gist.edge > 0.0, moment.disadvantage).chance(shifted);
        let hp = (it.hp + it.temp_hp).max(1.0);
        after * (landed + gist.added).min(hp) - before * landed.min(hp)
    }
}
