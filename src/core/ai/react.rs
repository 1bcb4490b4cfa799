//! Decides whether an optional trigger is worth firing.

use super::note::Kind;
use super::outlook::{Outlook, reach_of};
use super::survey::Survey;
use crate::core::fight::{Move, MoveId, Offer, Op, Scene, Seat, Seats, Tweak};
use crate::core::model::{DamageMode, Occasion, Who};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::dice::Amount;

/// What a trigger does to the event, summed.
#[derive(Default)]
struct Gist<'a> {
    shift: Option<&'a Amount>,
    armor: i32,
    added: f32,
    reduced: f32,
    /// The share by which damage grows.
    growth: f32,
    edge: f32,
    decides: bool,
    rerolls: bool,
    boost: f32,
}

impl Survey<'_> {
    pub fn accepts(&self, Offer { what: id, scene }: Offer) -> bool {
        let what = &self.view.plan[id];
        if matches!(what.on, Some(Occasion::Hit | Occasion::AfterHit))
            && !what.spends.is_empty()
            && self.is_overkill(what, &scene)
        {
            return false;
        }
        if let Some(rule) = &what.rule {
            return self.view.all_hold(rule, &scene);
        }
        let effects = match (self.ai.notes[id.index()].kind, what.aim.who, scene.target) {
            (_, Who::Other, Some(other)) if self.view.state[other].side != self.me.side => {
                let steps = what.steps().map(|step| f32::from(step.times) * self.threat(self.actor) / 4.0);
                self.worth_against(id, what, other) + steps.sum::<f32>()
            }
            (Kind::Support, Who::Me, _) if what.on == Some(Occasion::WouldBeHit) => 0.0,
            _ => self.pick(id, Seats::ALL).map_or(0.0, |pick| pick.value),
        };
        what.worth.unwrap_or(effects + self.weigh_change(what, &scene)) > self.price(id)
    }

    /// Whether the target is beaten by the hit as it is.
    fn is_overkill(&self, what: &Move, scene: &Scene) -> bool {
        let is_free = self.price_is_nothing(what);
        let sureness = if self.view.plan.mode == DamageMode::Average { 1.0 } else { 0.6 };
        !is_free
            && scene.target.is_some_and(|target| {
                let it = &self.view.state[target];
                let coming = if what.on == Some(Occasion::Hit) { self.plain_damage(scene, target) } else { 0.0 };
                it.life != Life::Up || it.true_form.is_none() && sureness * coming >= it.hp + it.temp_hp
            })
    }

    fn price_is_nothing(&self, what: &Move) -> bool {
        what.spends.iter().all(|spend| matches!(spend, crate::core::fight::Spend::OncePerTurn(_)))
    }

    /// The damage of the hit under way, without criticals and triggers.
    fn plain_damage(&self, scene: &Scene, target: Seat) -> f32 {
        let Some(cause) = scene.moment.cause else { return 0.0 };
        let Some(owner) = self.ai.outlooks.owners[cause.index()] else { return 0.0 };
        let cell = super::outlook::Cell { what: cause, owner, target: self.view.state[target].profile };
        let matchup = self.ai.outlooks.matchup(self.view.plan, cell);
        matchup
            .what
            .ops
            .iter()
            .map(|op| if let Op::Attack(attack) = op { matchup.harm(&attack.damage, None, 0.0) } else { 0.0 })
            .sum()
    }

    fn outlook_of_cause(&self, scene: &Scene, victim: Seat) -> Outlook {
        scene
            .moment
            .cause
            .map(|cause| *self.ai.outlooks.get(cause, self.view.state[victim].profile))
            .unwrap_or_default()
    }

    fn weigh_change(&self, what: &Move, scene: &Scene) -> f32 {
        let (gist, moment) = (self.gist(what), scene.moment);
        let is_ours = self.view.state[scene.subject].side == self.me.side;
        let sign = if is_ours { 1.0 } else { -1.0 };
        let at_stake = |victim: Option<Seat>| {
            let outlook = victim.map(|victim| self.outlook_of_cause(scene, victim)).unwrap_or_default();
            outlook.landed - outlook.otherwise + outlook.lasting.in_short() / outlook.chance[1].max(0.05)
        };
        match what.on {
            Some(Occasion::Attack) => scene.target.map_or(0.0, |target| self.weigh_gamble(&gist, scene, target)),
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
                sign * (gist.reduced.min(moment.damage.total()) - gist.growth * moment.damage.total())
            }
            Some(Occasion::Cast | Occasion::Targeted) => {
                let Some(cause) = moment.cause else { return 0.0 };
                let (note, spell) = (&self.ai.notes[cause.index()], &self.view.plan[cause]);
                let lasting = 2.0 * note.best_per_round * reach_of(spell, 3);
                // A spell is worth at least what its caster paid, and a cantrip is not worth stopping.
                let at_least = if note.price > 0.0 { 1.5 * note.price } else { 0.0 };
                let share = if spell.spell_level == Some(0) { 0.2 } else { 1.0 };
                let thwarted = if gist.decides { share * (note.typical_damage + lasting).max(at_least) } else { 0.0 };
                thwarted + sign * (gist.growth * note.typical_damage + gist.boost * reach_of(spell, 3))
            }
            Some(Occasion::WouldDrop) => f32::from(gist.decides) * 3.0 * self.threat(scene.subject),
            _ => {
                (0.25 * gist.edge + 0.05 * gist.shift.map_or(0.0, Amount::mean)) * sign * at_stake(Some(scene.subject))
            }
        }
    }

    /// Trading accuracy for damage, or buying advantage.
    fn weigh_gamble(&self, gist: &Gist, scene: &Scene, target: Seat) -> f32 {
        let (outlook, it, moment) = (self.outlook_of_cause(scene, target), &self.view.state[target], scene.moment);
        let single = crate::core::rules::d20::hit_chance(moment.total as f32, it.standing.ac.into());
        let shifted = crate::core::rules::d20::hit_chance(
            moment.total as f32 + gist.shift.map_or(0.0, Amount::mean),
            it.standing.ac.into(),
        );
        let before = Edge::new(moment.advantage, moment.disadvantage).chance(single);
        let after = Edge::new(moment.advantage || gist.edge > 0.0, moment.disadvantage).chance(shifted);
        let hp = (it.hp + it.temp_hp).max(1.0);
        after * (outlook.landed + gist.added).min(hp) - before * outlook.landed.min(hp)
    }

    fn gist<'m>(&self, what: &'m Move) -> Gist<'m> {
        let mut gist = Gist::default();
        for op in &what.ops {
            match op {
                Op::Apply(status) => gist.armor += i32::from(self.view.plan[*status].standing.ac),
                Op::Tweak(Tweak::Adjust(amount)) => gist.shift = Some(amount),
                Op::Tweak(Tweak::AddDamage(harm)) => gist.added += harm.mean,
                Op::Tweak(Tweak::ReduceDamage(amount)) => gist.reduced += amount.mean(),
                Op::Tweak(Tweak::ScaleDamage(factor)) => gist.growth += factor - 1.0,
                Op::Tweak(Tweak::RerollDamage(_)) => gist.growth += 0.15,
                Op::Tweak(Tweak::Critical) => gist.growth += 0.7,
                Op::Tweak(Tweak::Advantage) => gist.edge = 1.0,
                Op::Tweak(Tweak::Disadvantage) => gist.edge = -1.0,
                Op::Tweak(Tweak::Reroll) => gist.rerolls = true,
                Op::Tweak(Tweak::Boost { amount, .. }) => gist.boost += amount,
                _ => {
                    let decides = |op: &Op| matches!(op, Op::Tweak(Tweak::Succeed | Tweak::Cancel));
                    gist.decides |= Op::any(std::slice::from_ref(op), &decides);
                }
            }
        }
        gist
    }
}

impl Gist<'_> {
    /// The chance that it moves a roll by `needed` points in `direction`. Long shots count as none.
    fn chance_to_turn(&self, d20: u8, direction: f32, needed: i32) -> f32 {
        if self.decides || needed <= 0 {
            return 1.0;
        }
        let chance = if self.rerolls {
            let room = if direction > 0.0 { 21 - i32::from(d20) } else { i32::from(d20) };
            (room - needed) as f32 / 20.0
        } else {
            let Some(shift) = self.shift else { return 0.0 };
            let spread: f32 = shift.dice.iter().map(|dice| dice.count.abs() as f32 * (dice.sides - 1) as f32).sum();
            ((direction * shift.mean() + spread / 2.0 + 1.0 - needed as f32) / (spread + 1.0)).min(1.0)
        };
        if chance < 0.3 { 0.0 } else { chance }
    }
}
