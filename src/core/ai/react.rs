//! Whether an optional trigger is worth firing. It is valued as a move is, with what it changes about its event.

use super::figures::TYPICAL_ROUNDS;
use super::policy::Policy;
use super::triggers::Changes;
use super::value::RollWorth;
use super::worth::{MoveUse, Valuer};
use crate::core::fight::{Economy, Move, Offer, Op, Scene, Seat, Spend, Tweak, View};
use crate::core::model::{Occasion, Set, Who};
use crate::core::rules::d20;

/// Rolled damage may fall short, so a hit counts as enough by itself only if this share of it would be.
const SURE_SHARE: f32 = 0.7;

/// `valuer` is made only if there is something to weigh.
pub fn accepts<'a>(offer: &Offer, policy: &Policy, view: View, valuer: impl Fn() -> Valuer<'a>) -> bool {
    let Offer { what, scene } = offer;
    if policy.for_move(what.id).factor == 0.0 {
        return false;
    }
    match &what.rule {
        // A rule of thumb is not followed to the point of spending something on a hit that needs nothing more.
        Some(rule) => view.all_hold(rule, scene) && !(spends_on_a_hit(what) && valuer().is_wasted(offer)),
        None => {
            let valuer = valuer();
            let value = valuer.value_of_offer(offer);
            value > 0.0 && valuer.rivals(offer).all(|rival| valuer.value_of_offer(&rival) <= value)
        }
    }
}

fn spends_on_a_hit(what: &Move) -> bool {
    matches!(what.on, Some(Occasion::Hit | Occasion::AfterHit))
        && what.spends.iter().any(|spend| spend.points().is_some())
}

impl<'a> Valuer<'a> {
    fn value_of_offer(&self, offer: &Offer) -> f32 {
        offer.what.worth.unwrap_or_else(|| self.of_offer(offer)) - self.price_of_offer(offer)
    }

    /// What it will be offered next for the same hit and from the same pool, as one maneuver is after another.
    fn rivals<'o>(&self, &Offer { what, scene }: &Offer<'o>) -> impl Iterator<Item = Offer<'o>>
    where
        'a: 'o,
    {
        let (view, policy, pool) = (self.view, self.policy, |it: &Move| it.spends.first().map(Spend::pool));
        let on_a_hit = view.profile(scene.user).moveset.answering(Occasion::Hit).iter();
        let later = on_a_hit.map(move |it| &view.plan[it.castings[0]]).skip_while(move |it| it.id != what.id).skip(1);
        let is_a_rival = move |it: &&Move| {
            pool(it).is_some()
                && pool(it) == pool(what)
                && it.rule.is_none()
                && policy.for_move(it.id).factor > 0.0
                && view.can_pay_for(scene.user, it)
                && view.all_hold(&it.requires, &scene)
        };
        later.filter(is_a_rival).map(move |what| Offer { what, scene })
    }

    fn price_of_offer(&self, Offer { what, scene }: &Offer) -> f32 {
        let is_sure_success =
            what.on == Some(Occasion::WouldFail) && what.ops.iter().any(|op| matches!(op, Op::Tweak(Tweak::Succeed)));
        if is_sure_success && what.spends.iter().any(|spend| Spend::points(spend).is_some()) {
            return self.weights.sure_success * self.view.state[scene.user].max_hp * self.outlook.leverage;
        }
        let reaction =
            f32::from(what.economy == Economy::Reaction) * self.weights.reaction * self.strength(scene.user).threat;
        let gives_up = what.needs_concentration && self.view.state[scene.user].sustained > 0;
        self.policy.for_move(what.id).plain_price_at(self.outlook.thrift)
            + self.cost_of_a_scarce_slot(what, || self.spare_slot())
            + reaction
            + if gives_up { self.of_concentration() } else { 0.0 }
    }

    fn is_wasted(&self, offer @ Offer { what, scene }: &Offer) -> bool {
        let Some((usage, target)) = self.cause(offer).zip(scene.target) else { return false };
        let hit = usage.what.ops.iter().flat_map(Op::harms).map(|harm| harm.mean).sum::<f32>();
        let (it, is_to_come) = (&self.view.state[target], what.on == Some(Occasion::Hit));
        let is_enough = is_to_come && it.true_form.is_none() && SURE_SHARE * hit >= it.hp + it.temp_hp;
        !it.is_up || is_enough && !self.view.is_guarded(target, usage.what.damage_types)
    }

    /// The move behind the event, with who uses it on whom.
    fn cause(&self, Offer { what, scene }: &Offer) -> Option<MoveUse<'_>> {
        use Occasion::*;
        let other = scene
            .target
            .filter(|&other| other != scene.subject)
            .or(self.view.state.field.turn.actor)
            .unwrap_or(scene.subject);
        let (user, target) = match what.on? {
            Attack | WouldMiss | Hit | AfterHit | AfterMiss | Cast => (scene.subject, other),
            _ => (other, scene.subject),
        };
        Some(MoveUse { what: &self.view.plan[scene.moment.cause?], user, target })
    }

    /// The attack or the save that is under way.
    fn roll(&self, usage: MoveUse, changes: Changes) -> Option<RollWorth> {
        let mut found = None;
        Op::walk(&usage.what.ops, &mut |op| match op {
            Op::Attack(attack) if found.is_none() => found = Some(self.attack(attack, usage, changes)),
            Op::Save(save) if found.is_none() => found = Some(self.save(save, usage)),
            _ => {}
        });
        found
    }

    fn of_offer(&self, offer @ Offer { what, scene }: &Offer) -> f32 {
        let own = MoveUse { what, user: scene.user, target: self.target_of(offer) };
        let cause = self.cause(offer);
        let mut changes = Changes::default();
        self.add_changes(&mut changes, &what.ops, 1.0, cause.unwrap_or(own), &|| {
            (*scene.moment, scene.user, scene.target)
        });
        let effects = self.of_effects(&what.ops, own).total();
        // Armour that only turns this blow is counted with the blow.
        let armor: f32 =
            what.ops.iter().filter_map(Op::status).map(|status| f32::from(self.view.plan[status].standing.ac)).sum();
        let of_changes = self.of_changes(offer, cause, Changes { shift: changes.shift - armor, ..changes });
        // Nobody parries a blow that will land anyway.
        if what.on == Some(Occasion::WouldBeHit) && armor > 0.0 && of_changes <= 0.0 {
            0.0
        } else {
            effects + of_changes
        }
    }

    fn target_of(&self, Offer { what, scene }: &Offer) -> Seat {
        match what.aim.who {
            Who::Other => scene.target.unwrap_or(scene.user),
            Who::Enemy | Who::Engaged => {
                let is_ruled_out = |&foe: &Seat| what.aim.is_for_another && scene.target == Some(foe);
                let mut foes = (self.view.targets(scene.user, what) & self.foes()).into_iter();
                foes.find(|foe| !is_ruled_out(foe)).unwrap_or(scene.user)
            }
            _ => scene.user,
        }
    }

    fn of_changes(&self, Offer { what, scene }: &Offer, cause: Option<MoveUse>, changes: Changes) -> f32 {
        let (moment, subject) = (scene.moment, scene.subject);
        let sign = if self.is_friend(subject) { 1.0 } else { -1.0 };
        let worth = |changes| cause.and_then(|cause| self.roll(cause, changes));
        let at_stake = || worth(Changes::default()).map_or(0.0, RollWorth::at_stake);
        let damage = |mean: f32| self.of_damage(subject, mean, Set::EMPTY).total();
        match what.on.unwrap_or(Occasion::TurnStart) {
            Occasion::Attack | Occasion::Attacked => worth(changes)
                .zip(worth(Changes::default()))
                .map_or(0.0, |(with, without)| with.worth().total() - without.worth().total()),
            Occasion::Hit => {
                worth(changes).map_or(0.0, RollWorth::at_stake) - at_stake()
                    + f32::from(moment.critical) * changes.added
            }
            Occasion::WouldMiss => chance_to_turn(scene, what, changes, moment.goal - moment.total) * at_stake(),
            Occasion::WouldBeHit => {
                -chance_to_turn(
                    scene,
                    what,
                    Changes { shift: -changes.shift, ..changes },
                    moment.total - moment.goal + 1,
                ) * at_stake()
            }
            Occasion::WouldFail => {
                let lost = cause
                    .map(|_| -at_stake())
                    .filter(|lost| *lost != 0.0)
                    .unwrap_or_else(|| sign * self.of_a_save_without_harm(subject));
                chance_to_turn(scene, what, changes, moment.goal - moment.total) * lost
            }
            Occasion::Save => -at_stake() * (changes.chance(0.5 + changes.shift / 20.0, false, false) - 0.5),
            Occasion::Incoming if changes.taken_instead > 0.0 => {
                let moved = changes.taken_instead * moment.damage.total();
                self.of_damage(scene.user, moved, Set::EMPTY).total() - damage(moved)
            }
            Occasion::Incoming => {
                damage((moment.damage.total() * (1.0 + changes.growth) - changes.reduced).max(0.0))
                    - damage(moment.damage.total())
            }
            Occasion::Cast | Occasion::Targeted => cause.map_or(0.0, |cause| self.of_changing_a_spell(cause, changes)),
            Occasion::WouldDrop => {
                sign * (changes.succeeds + changes.cancelled)
                    * self.strength(subject).threat
                    * self.weights.raised_rounds
            }
            _ => 0.0,
        }
    }

    /// A save to keep concentrating, to shake something off, or to live.
    fn of_a_save_without_harm(&self, saver: Seat) -> f32 {
        self.strength(saver).threat * self.outlook.rounds_that_count.min(self.weights.raised_rounds)
    }

    fn of_changing_a_spell(&self, MoveUse { what, user, .. }: MoveUse, changes: Changes) -> f32 {
        let (potential, is_ours) = (self.estimates.potential(what.id), self.is_friend(user));
        let (own, others) =
            if is_ours { (self.outlook.ours, self.outlook.theirs) } else { (self.outlook.theirs, self.outlook.ours) };
        let creatures = if what.aim.is_hostile() { others.count } else { own.count };
        let targets = what.aim.most_targets(creatures as usize);
        let lasts = (self.outlook.rounds_that_count / TYPICAL_ROUNDS).min(1.0);
        let whole = what.worth.unwrap_or((potential.damage + potential.healing + potential.lasting * lasts) * targets);
        let change = (changes.growth * potential.damage + changes.added) * targets - changes.cancelled.min(1.0) * whole;
        if is_ours { change } else { -change * self.outlook.leverage }
    }
}

/// The chance that a change to a roll which has been made moves it by `needed` or more.
fn chance_to_turn(scene: &Scene, what: &Move, changes: Changes, needed: i32) -> f32 {
    let mut spread = 0.0;
    Op::walk(&what.ops, &mut |op| {
        if let Op::Tweak(Tweak::Adjust(amount)) = op {
            spread += amount.dice.iter().map(|dice| (dice.count.unsigned_abs() * (dice.sides - 1)) as f32).sum::<f32>();
        }
    });
    if needed <= 0 {
        return 0.0;
    }
    let shifted = ((changes.shift + spread / 2.0 - needed as f32 + 1.0) / (spread + 1.0)).clamp(0.0, 1.0);
    let face = i32::from(scene.moment.d20);
    let rerolled = if what.on == Some(Occasion::WouldBeHit) {
        1.0 - d20::success_chance(0, face - needed + 1)
    } else {
        d20::success_chance(0, face.saturating_add(needed))
    };
    (shifted + changes.rerolls * rerolled + changes.succeeds + changes.cancelled).min(1.0)
}
