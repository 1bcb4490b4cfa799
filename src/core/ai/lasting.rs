//! What statuses, forms and summons are worth.

use super::estimate::Matchup;
use super::outlook::{Cell, Lasting, Outlooks, reach_of};
use crate::core::fight::{
    Economy, Ending, Move, MoveId, Op, Plan, Profile, ProfileId, Standing, StatusPlan, Timer, Trigger, Tweak,
};
use crate::core::model::{Condition, Occasion, Quality, Set, Side, Tag, Who, Whose, Word};
use crate::core::rules::d20::{self, Edges};
use crate::core::rules::{conditions, lesser};

/// What advantage adds to the damage of attacks, and what one point on the die adds.
const EDGE: f32 = 0.35;
const POINT: f32 = 0.08;
const HIT_RATE: f32 = 0.65;
/// Longer than any fight that is planned for.
const WHOLE_FIGHT: f32 = 10.0;
/// The chance that a boon ends while the fight goes on.
const CUT_SHORT: f32 = 0.5;
/// How many rounds concentration is hoped to last.
const CONCENTRATION: f32 = 4.0;

impl Matchup<'_> {
    fn sum_of_tweaks(self, ops: &[Op], worth: &dyn Fn(&Tweak) -> f32) -> f32 {
        let of_op = |op: &Op| match op {
            Op::Tweak(tweak) => worth(tweak),
            Op::Save(save) => 0.5 * (self.sum_of_tweaks(&save.fail, worth) + self.sum_of_tweaks(&save.success, worth)),
            _ => self.forks(op).into_iter().map(|(chance, ops)| chance * self.sum_of_tweaks(ops, worth)).sum(),
        };
        ops.iter().map(of_op).sum()
    }
}

/// Whether a trigger turns any failure into a success, as Legendary Resistance does.
pub(super) fn is_sure_success(what: &Move) -> bool {
    what.on == Some(Occasion::WouldFail) && what.requires.is_empty() && matches!(*what.ops, [Op::Tweak(Tweak::Succeed)])
}

impl Lasting {
    pub(super) fn is_something(self) -> bool {
        self.rounds > 0.0 && (self.per_round != 0.0 || self.at_once != 0.0)
    }

    /// Its worth over the next two rounds.
    pub(super) fn in_short(self) -> f32 {
        self.at_once + self.per_round * lesser(self.rounds, 2.0)
    }

    fn scaled(self, factor: f32) -> Self {
        Self { at_once: self.at_once * factor, per_round: self.per_round * factor, ..self }
    }

    fn plus(self, other: Self) -> Self {
        let (main, minor) = if self.per_round.abs() >= other.per_round.abs() { (self, other) } else { (other, self) };
        let at_once = main.at_once + minor.in_short();
        Self { at_once, status: main.status.or(minor.status), ..main }
    }
}

/// A creature's damage dealt and taken in a round.
#[derive(Clone, Copy)]
pub(super) struct Stakes {
    pub dealt: f32,
    pub taken: f32,
}

impl Outlooks {
    pub(super) fn lasting(&self, plan: &Plan, cell: Cell) -> Lasting {
        let what = &plan[cell.what];
        if self.matchup(plan, cell).is_warded_off() {
            return Lasting::default();
        }
        Lasting { needs_concentration: what.needs_concentration, ..self.lasting_of_all(plan, &what.ops, cell) }
    }

    fn lasting_of_all(&self, plan: &Plan, ops: &[Op], cell: Cell) -> Lasting {
        ops.iter().map(|op| self.lasting_of(plan, op, cell)).fold(Lasting::default(), Lasting::plus)
    }

    fn lasting_of(&self, plan: &Plan, op: &Op, cell: Cell) -> Lasting {
        let (matchup, inner) = (self.matchup(plan, cell), |ops| self.lasting_of_all(plan, ops, cell));
        match op {
            Op::Attack(attack) => {
                inner(&attack.riders).scaled(self.get(cell.what, cell.target).chance_with(Edges::NONE))
            }
            Op::Save(save) => {
                let answers = matchup.target.kit.answering(Occasion::WouldFail).iter();
                let shrugs_off = answers.map(|trigger| &plan[trigger.ladder[0]]).any(is_sure_success);
                let chance = matchup.chance_to_fail(save) * if shrugs_off { 0.4 } else { 1.0 };
                inner(&save.fail).scaled(chance).plus(inner(&save.botch).scaled((chance - 0.2).max(0.0)))
            }
            Op::If { .. } | Op::Check(_) | Op::Roll { .. } => {
                let forks = matchup.forks(op).into_iter();
                forks.map(|(chance, ops)| inner(ops).scaled(chance)).fold(Lasting::default(), Lasting::plus)
            }
            Op::Myself(ops) => {
                let once = 1.0 / reach_of(matchup.what, self.foes(matchup.user.side).len());
                Lasting {
                    status: None,
                    ..self.lasting_of_all(plan, ops, Cell { target: cell.owner, ..cell }).scaled(once)
                }
            }
            Op::Apply(status) => {
                let is_friend = matchup.target.side == matchup.user.side;
                self.benefit(plan, &plan[*status], cell.target, is_friend).scaled(if is_friend { 1.0 } else { -1.0 })
            }
            Op::Summon { packs, .. } => {
                let mean = |each: &dyn Fn(ProfileId) -> f32| {
                    packs.iter().map(|&(profile, count)| each(profile) * f32::from(count)).sum::<f32>()
                        / packs.len() as f32
                };
                let (at_once, per_round) = (mean(&|it| plan[it].max_hp / 3.0), mean(&|it| self.threats[it.index()]));
                Lasting { at_once, per_round, rounds: CONCENTRATION, ..Lasting::default() }
            }
            Op::ExtraAction => Lasting { at_once: self.threats[cell.target.index()], ..Lasting::default() },
            Op::Damage(_)
            | Op::Heal(_)
            | Op::HealFrom(_)
            | Op::TempHp(_)
            | Op::Kill
            | Op::Drop
            | Op::Source(_)
            | Op::Drain { .. }
            | Op::Leech { .. }
            | Op::Revive(_)
            | Op::Stabilize
            | Op::Split(_)
            | Op::Cure(_)
            | Op::Dispel
            | Op::Separate
            | Op::Gain(..)
            | Op::RegainReaction
            | Op::Remove(_)
            | Op::End
            | Op::Vanish
            | Op::Use(_)
            | Op::Tweak(_) => Lasting::default(),
        }
    }

    /// What a status is worth to its holder. Enemies gang up on one whom they have hindered.
    fn benefit(&self, plan: &Plan, status: &StatusPlan, holder: ProfileId, is_welcome: bool) -> Lasting {
        let profile = &plan[holder];
        let company = self.rosters[profile.side.index()].len() as f32;
        let attention = (if is_welcome { 1.2 } else { 1.8 } / company).min(1.0);
        let (dealt, taken) = (self.threats[holder.index()], attention * self.side_threat(profile.side.opposite()));
        let stakes = if is_welcome {
            Stakes { dealt, taken: taken * self.leverage(profile.side) }
        } else {
            // The user spends its own turn on it, so it takes allies to make the most of an opening.
            let teamwork = 1.0 - 0.7 / self.foes(profile.side).len() as f32;
            Stakes { dealt: dealt * self.leverage(profile.side.opposite()).max(teamwork), taken: taken * teamwork }
        };
        let standing =
            Standing { conditions: status.standing.conditions - profile.standing.immune_to, ..status.standing };
        let is = |quality| standing.qualities.contains(quality);
        let is_sent_away = is(Quality::OutOfReach) && !is(Quality::Enclosed);
        let shelter = if is_welcome && is_sent_away { stakes.taken } else { 0.0 };
        if !status.standing.conditions.is_empty() && standing.conditions.is_empty() {
            return Lasting::default();
        }
        let mut worth = Lasting {
            at_once: 0.0,
            per_round: standing_benefit(&standing, stakes) + shelter,
            sets_aside: !is_welcome && (is_sent_away || standing.endings.contains(Ending::Damaged)),
            rounds: duration(plan, status, holder),
            status: Some(status.name),
            ..Lasting::default()
        };
        if is(Quality::CannotCast) && !standing.conditions.contains(Condition::Incapacitated) {
            worth.per_round -= (stakes.dealt - self.damage_without_spells(plan, profile)).max(0.0);
        }
        for trigger in status.kit.triggers() {
            let each_round = self.trigger_benefit(plan, trigger, holder, stakes);
            let is_used_up = plan[trigger.ladder[0]].ops.iter().any(|op| matches!(op, Op::End));
            *(if is_used_up { &mut worth.at_once } else { &mut worth.per_round }) += each_round;
        }
        for &id in status.kit.actions.iter().map(|ladder| &ladder[0]) {
            let damage = self.typical_damage(plan, id, profile);
            worth.per_round +=
                if plan[id].economy == Economy::Action { (damage - stakes.dealt).max(0.0) } else { 0.85 * damage };
        }
        if let Some(ending) = status.on_end.filter(|_| is_welcome) {
            let loses_a_turn =
                |op: &Op| matches!(op, Op::Apply(after) if plan[*after].standing.qualities.contains(Quality::Idle));
            worth.at_once -= CUT_SHORT * stakes.dealt * f32::from(plan[ending].ops.iter().any(loses_a_turn));
        }
        if let Some(&form) = status.forms.iter().find(|&&form| plan[form].level <= profile.level) {
            worth.at_once += plan[form].max_hp.min(3.0 * stakes.taken) / 2.0;
            worth.per_round += self.threats[form.index()] - stakes.dealt;
        }
        worth
    }

    /// What a side makes of the time that it wins by preventing damage. The outgunned make little of it.
    fn leverage(&self, side: Side) -> f32 {
        (self.side_threat(side) / self.side_threat(side.opposite())).clamp(0.3, 1.0)
    }

    fn damage_without_spells(&self, plan: &Plan, profile: &Profile) -> f32 {
        let mundane = profile.kit.actions.iter().map(|ladder| ladder[0]).filter(|&id| plan[id].spell_level.is_none());
        let is_caster = profile.kit.actions.iter().any(|ladder| plan[ladder[0]].spell_level.is_some());
        mundane.map(|id| self.typical_damage(plan, id, profile)).fold(if is_caster { 0.0 } else { f32::MAX }, f32::max)
    }

    fn trigger_benefit(&self, plan: &Plan, trigger: &Trigger, holder: ProfileId, stakes: Stakes) -> f32 {
        let (id, profile) = (trigger.ladder[0], &plan[holder]);
        let what = &plan[id];
        let is_turn = matches!(trigger.on, Occasion::TurnStart | Occasion::TurnEnd);
        let is_inward = what.aim.who == Who::Me || is_turn && trigger.by == Whose::Me && what.aim.who == Who::Other;
        let effects = if is_inward {
            let outlook = self.get(id, holder);
            let is_ours = self.owners[id.index()].is_some_and(|owner| plan[owner].side == profile.side);
            let follows = outlook.lasting.in_short() * if is_ours { 1.0 } else { -1.0 };
            let often = if is_turn { 1.0 } else { 0.3 };
            often * ((outlook.healing + outlook.temp_hp) / 2.0 - outlook.mean_damage() + follows)
        } else {
            let foes = self.foes(profile.side).len() as f32;
            let times = if trigger.by == Whose::Enemy { (0.6 * foes).clamp(1.0, 2.5) } else { 0.8 };
            let hindrance = self.foes(profile.side).iter().map(|&foe| self.get(id, foe).lasting.in_short().max(0.0));
            times * (self.typical_damage(plan, id, profile) + 0.5 * hindrance.sum::<f32>() / foes)
        };
        let matchup = self.matchup(plan, Cell { what: id, owner: holder, target: holder });
        effects + matchup.sum_of_tweaks(&what.ops, &|tweak| self.tweak_benefit(plan, what, tweak, holder, stakes))
    }

    fn tweak_benefit(&self, plan: &Plan, trigger: &Move, tweak: &Tweak, holder: ProfileId, stakes: Stakes) -> f32 {
        let at_stake = match trigger.on {
            Some(Occasion::Attack | Occasion::WouldMiss | Occasion::Hit) => stakes.dealt,
            Some(Occasion::Attacked | Occasion::WouldBeHit | Occasion::Incoming) => -stakes.taken,
            _ => stakes.taken / 4.0,
        };
        match tweak {
            Tweak::Adjust(amount) => POINT * amount.mean() * at_stake,
            Tweak::Advantage | Tweak::Critical => EDGE * at_stake,
            Tweak::Disadvantage => -EDGE * at_stake,
            Tweak::Cancel if trigger.on == Some(Occasion::Attacked) => -at_stake,
            Tweak::Cancel => -EDGE * at_stake,
            Tweak::Absorb(_) | Tweak::Boost { .. } => 0.0,
            Tweak::Succeed | Tweak::Reroll => EDGE * at_stake.abs(),
            Tweak::ScaleDamage(factor) => (factor - 1.0) * at_stake,
            Tweak::RerollDamage(_) => 0.1 * at_stake,
            Tweak::ReduceDamage(amount) => amount.mean().min(stakes.taken),
            Tweak::AddDamage(harm) => {
                let applies = self.usual_attack(plan, holder).map_or(0.0, |usual| usual.likelihood(&trigger.requires));
                HIT_RATE * applies * harm.mean * self.attacks[holder.index()]
            }
        }
    }

    /// The attack that a creature makes when it has nothing special to do.
    fn usual_attack<'a>(&self, plan: &'a Plan, owner: ProfileId) -> Option<Matchup<'a>> {
        let profile = &plan[owner];
        let attacks = profile.kit.actions.iter().map(|ladder| ladder[0]);
        let attacks = attacks.filter(|&id| plan[id].spends.is_empty() && plan[id].tags.contains(Tag::Attack));
        let damage = |&id: &MoveId| self.typical_damage(plan, id, profile);
        let what = attacks.max_by(|one, other| damage(one).total_cmp(&damage(other)))?;
        Some(self.matchup(plan, Cell { what, owner, target: *self.foes(profile.side).first()? }))
    }
}

pub(super) fn standing_benefit(standing: &Standing, Stakes { dealt, taken }: Stakes) -> f32 {
    use Condition::*;
    let held = conditions::with_implied(standing.conditions);
    let is = |quality| f32::from(standing.qualities.contains(quality));
    let (helpless, hidden) = conditions::attack_edges(Set::EMPTY, held, true);
    let (unseen, hampered) = conditions::attack_edges(held, Set::EMPTY, true);
    let offence = if standing.qualities.contains(Quality::Turncoat) {
        -2.0
    } else if held.contains(Incapacitated) || standing.qualities.contains(Quality::Idle) {
        -1.0
    } else {
        let edge = f32::from(unseen) + is(Quality::AttacksWithAdvantage)
            - f32::from(hampered)
            - is(Quality::AttacksWithDisadvantage);
        let hindered = f32::from(held.intersects(Set::of([Charmed, Frightened, Grappled, Restrained])))
            + is(Quality::HalfSpeed)
            + is(Quality::NoSpeed)
            + is(Quality::Enclosed);
        EDGE * edge - 0.1 * hindered - 0.4 * is(Quality::Slowed)
    };
    let guarded = f32::from(hidden) + is(Quality::AttackedWithDisadvantage) + is(Quality::Dodging);
    let exposed =
        f32::from(helpless) + is(Quality::AttackedWithAdvantage) + f32::from(conditions::is_defenceless(held));
    let resisted = (standing.resist.iter().count() as f32 * 0.13).min(0.5);
    let warded = standing.save_advantage.iter().count() as f32 * 0.03 + 0.1 * is(Quality::MagicResistant);
    dealt * offence + taken * (EDGE * (guarded - exposed) + POINT * f32::from(standing.ac) + resisted + warded)
}

fn duration(plan: &Plan, status: &StatusPlan, holder: ProfileId) -> f32 {
    let (profile, endings) = (&plan[holder], status.standing.endings);
    let tries_until = |bonus, dc| 1.0 / d20::success_chance(bonus, dc).max(0.1);
    let timers =
        status.timers.iter().map(|timer| if let Timer::Rounds(rounds) = timer { f32::from(*rounds) } else { 1.0 });
    let ending = |trigger: &Trigger| {
        let ops = &plan[trigger.ladder[0]].ops;
        let is_sure =
            ops.iter().any(|op| matches!(op, Op::End)) && matches!(trigger.on, Occasion::Attack | Occasion::Attacked);
        let can_end = status.repeat_save.is_none() && Op::any(ops, &|op| matches!(op, Op::End));
        can_end.then_some(if is_sure { 1.0 } else { 2.5 })
    };
    let others = [
        status.kit.triggers().filter_map(ending).reduce(f32::min),
        status.repeat_save.map(|(score, dc)| tries_until(profile.saves[score.index()], dc)),
        endings.contains(Ending::Escape).then(|| 1.0 + tries_until(profile.bonus_to_escape(status), status.escape_dc)),
        endings.contains(Ending::Damaged).then_some(3.0),
        endings.contains(Ending::TempHpGone).then_some(1.2),
        endings.contains(Ending::Concentration).then_some(CONCENTRATION),
        (status.standing.conditions == Set::of([Condition::Prone])).then_some(0.5),
    ];
    timers.chain(others.into_iter().flatten()).fold(WHOLE_FIGHT, f32::min)
}
