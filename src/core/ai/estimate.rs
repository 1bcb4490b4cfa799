//! Walks a move's effects with probabilities in place of dice.

use super::outlook::{Cell, Outlook, Outlooks};
use crate::core::fight::{AttackOp, Harm, Move, NameId, Op, Plan, Profile, SaveOp, Spend, Test, Tweak};
use crate::core::model::{DamageMode, DamageType, Fact, Occasion, Quality, Set, Tag, Whose, Word};
use crate::core::rules::d20::{self, Edge, Edges};
use crate::core::rules::damage::Response;

/// One move against one kind of creature.
#[derive(Clone, Copy)]
pub struct Matchup<'a> {
    pub plan: &'a Plan,
    pub what: &'a Move,
    pub user: &'a Profile,
    pub target: &'a Profile,
    pub attacks_a_round: f32,
}

impl Outlooks {
    pub(super) fn matchup<'a>(&self, plan: &'a Plan, cell: Cell) -> Matchup<'a> {
        let attacks_a_round = self.attacks[cell.owner.index()];
        Matchup { plan, what: &plan[cell.what], user: &plan[cell.owner], target: &plan[cell.target], attacks_a_round }
    }

    pub(super) fn estimate(&self, plan: &Plan, cell: Cell) -> Outlook {
        let matchup = self.matchup(plan, cell);
        let slays = matchup.what.ops.iter().any(|op| matches!(op, Op::Kill));
        let outlook = Outlook { sears: matchup.sears(), slays, ..matchup.outlook(&matchup.what.ops) };
        if matchup.is_warded_off() { Outlook::default() } else { outlook }
    }
}

impl<'a> Matchup<'a> {
    /// Looks for a trigger of the target's that answers this type of damage with a status, as a troll's does.
    fn sears(self) -> Option<NameId> {
        let kinds: Set<DamageType> = self.what.ops.iter().flat_map(Op::harms).filter_map(|harm| harm.kind).collect();
        let answers = self.target.kit.answering(Occasion::Damaged).iter();
        answers.map(|trigger| &self.plan[trigger.ladder[0]]).find_map(|answer| {
            match (&*answer.requires, &*answer.ops) {
                ([Test::DamageType(weakness)], [Op::Apply(status)]) if weakness.intersects(kinds) && answer.routine => {
                    Some(self.plan[*status].name)
                }
                _ => None,
            }
        })
    }

    /// Whether the target always cancels this spell, as a rakshasa does.
    pub fn is_warded_off(self) -> bool {
        let wards = self.target.kit.answering(Occasion::Targeted).iter();
        let mut wards = wards.map(|trigger| &self.plan[trigger.ladder[0]]);
        self.what.tags.contains(Tag::Spell)
            && self.user.side != self.target.side
            && wards.any(|ward| {
                !ward.optional
                    && matches!(*ward.ops, [Op::Tweak(Tweak::Cancel)])
                    && self.likelihood(&ward.requires) == 1.0
            })
    }

    /// The ways that an effect which hangs on a question or a die can go, with their chances.
    pub fn forks<'o>(self, op: &'o Op) -> Vec<(f32, &'o [Op])> {
        let either = |chance: f32, yes: &'o [Op], no: &'o [Op]| vec![(chance, yes), (1.0 - chance, no)];
        match op {
            Op::If { tests, then, otherwise } => either(self.likelihood(tests), then, otherwise),
            Op::Check(check) => either(d20::success_chance(check.bonus, check.dc), &check.success, &check.fail),
            Op::Roll { die, rows } => {
                let starts = std::iter::once(0).chain(rows.iter().map(|(up_to, _)| *up_to));
                let chance = |from: u8, to: u8| f32::from(to - from) / f32::from(*die);
                rows.iter().zip(starts).map(|((up_to, ops), from)| (chance(from, *up_to), &**ops)).collect()
            }
            _ => Vec::new(),
        }
    }

    fn outlook(self, ops: &[Op]) -> Outlook {
        let mut outlook = Outlook { chance: [1.0; 4], ..Outlook::default() };
        let mut besides = 0.0;
        for (index, op) in ops.iter().enumerate() {
            let this = self.outlook_of(op);
            if index == 0 {
                outlook = this;
            } else {
                besides += this.mean_damage();
                outlook.healing += this.healing;
                outlook.temp_hp += this.temp_hp;
            }
        }
        Outlook { landed: outlook.landed + besides, otherwise: outlook.otherwise + besides, ..outlook }
    }

    fn outlook_of(self, op: &Op) -> Outlook {
        let sure = Outlook { chance: [1.0; 4], ..Outlook::default() };
        match op {
            Op::Attack(attack) => self.attack(attack),
            Op::Save(save) => self.save(save),
            Op::Damage(harms) => Outlook { landed: self.harm(harms, None, 0.0), ..sure },
            Op::Heal(amount) | Op::Revive(amount) => Outlook { healing: amount.mean(), ..sure },
            Op::HealFrom(pool) => Outlook { healing: self.plan[*pool].size.into(), ..sure },
            Op::TempHp(amount) => Outlook { temp_hp: amount.mean(), ..sure },
            Op::Kill | Op::Drop => Outlook { landed: self.target.max_hp, ..sure },
            Op::Vanish if self.user.side != self.target.side => Outlook { landed: self.target.max_hp, ..sure },
            Op::If { .. } | Op::Check(_) | Op::Roll { .. } => {
                self.forks(op).into_iter().fold(sure, |sum, (chance, ops)| {
                    let fork = self.outlook(ops);
                    let (landed, healing) = (chance * fork.mean_damage(), chance * fork.healing);
                    Outlook { landed: sum.landed + landed, healing: sum.healing + healing, ..sum }
                })
            }
            Op::Apply(_)
            | Op::Remove(_)
            | Op::End
            | Op::Summon { .. }
            | Op::Vanish
            | Op::ExtraAction
            | Op::Use(_)
            | Op::Myself(_)
            | Op::Source(_)
            | Op::Drain { .. }
            | Op::Leech { .. }
            | Op::Stabilize
            | Op::Split(_)
            | Op::Cure(_)
            | Op::Dispel
            | Op::Separate
            | Op::Gain(..)
            | Op::RegainReaction
            | Op::Tweak(_) => sure,
        }
    }

    fn attack(self, attack: &AttackOp) -> Outlook {
        let main_type = attack.damage.first().and_then(|harm| harm.kind);
        let critical_on = if self.what.tags.contains(Tag::Weapon) { self.user.standing.critical_on } else { 20 };
        let critical = f32::from(21 - critical_on) / 20.0;
        let shift = self
            .habits()
            .map(|(share, tweak)| if let Tweak::Adjust(amount) = tweak { share * amount.mean() } else { 0.0 });
        let hit =
            d20::hit_chance(attack.bonus as f32 + shift.sum::<f32>(), self.target.standing.ac.into()).max(critical);
        let added = self.habits().map(|(share, tweak)| match tweak {
            Tweak::AddDamage(harm) => share * self.harm(std::slice::from_ref(harm), main_type, critical / hit),
            _ => 0.0,
        });
        let landed = self.harm(&attack.damage, None, critical / hit)
            + added.sum::<f32>()
            + self.outlook(&attack.riders).mean_damage();
        Outlook { chance: Edges::ALL.map(|edges| edges.net().chance(hit)), landed, ..Outlook::default() }
    }

    /// What the user's own triggers always add to this attack, and to what share of them.
    fn habits(self) -> impl Iterator<Item = (f32, &'a Tweak)> {
        let triggers = self.user.kit.triggers();
        let on_attacks = triggers.filter(|it| it.by == Whose::Me && matches!(it.on, Occasion::Attack | Occasion::Hit));
        on_attacks.map(move |trigger| &self.plan[trigger.ladder[0]]).flat_map(move |habit| {
            let share = match *habit.spends {
                [] if !habit.optional => 1.0,
                [Spend::OncePerTurn(_)] => 1.0 / self.attacks_a_round,
                _ => 0.0,
            };
            let share = share * self.likelihood(&habit.requires);
            habit.ops.iter().filter_map(move |op| if let Op::Tweak(tweak) = op { Some((share, tweak)) } else { None })
        })
    }

    fn save(self, save: &SaveOp) -> Outlook {
        let damage = self.harm(&save.damage, None, 0.0);
        let on_success = if save.half { damage / 2.0 } else { 0.0 };
        Outlook {
            chance: [self.chance_to_fail(save); 4],
            landed: damage + self.outlook(&save.fail).mean_damage(),
            otherwise: on_success + self.outlook(&save.success).mean_damage(),
            ..Outlook::default()
        }
    }

    pub fn chance_to_fail(self, save: &SaveOp) -> f32 {
        let standing = &self.target.standing;
        let resists_magic =
            self.what.tags.contains(Tag::Magical) && standing.qualities.contains(Quality::MagicResistant);
        let is_hardy =
            standing.save_advantage.contains(save.score) || standing.save_advantage_against.intersects(save.against);
        let edge = Edge::new(resists_magic || is_hardy, false);
        1.0 - edge.chance(d20::success_chance(self.target.saves[save.score.index()], save.dc))
    }

    pub fn harm(self, harms: &[Harm], main_type: Option<DamageType>, critical_share: f32) -> f32 {
        let part = |harm: &Harm| {
            let kind = harm.kind.or(main_type).unwrap_or(DamageType::Force);
            let mut response = Response::of(&self.target.defences, kind, self.what.tags);
            response.resistant |= self.target.standing.resist.contains(kind);
            let mean = (harm.mean + critical_share * harm.critical_extra).max(0.0);
            self.likelihood(&harm.only_if) * response.apply(mean, DamageMode::Average)
        };
        harms.iter().map(part).sum()
    }

    /// Exact for what the plan decides, and a guess at how often the rest holds.
    pub fn likelihood(self, tests: &[Test]) -> f32 {
        tests.iter().map(|test| self.likelihood_of(test)).product()
    }

    fn likelihood_of(self, test: &Test) -> f32 {
        use Fact::*;
        match test {
            Test::Always(answer) => f32::from(*answer),
            Test::Not(test) => 1.0 - self.likelihood_of(test),
            Test::Any(tests) => tests.iter().map(|test| self.likelihood_of(test)).fold(0.0, f32::max),
            Test::Tags(tags) => f32::from(self.what.tags.includes(*tags)),
            Test::Using(name) => f32::from(self.what.name == *name),
            Test::TargetIs(kinds) => f32::from(self.target.kind.is_some_and(|kind| kinds.contains(kind))),
            Test::TargetSizeAtMost(size) => f32::from(self.target.size <= *size),
            Test::TargetCrAtMost(level) => f32::from(self.target.level <= *level),
            Test::TargetHpAtMost(hp) => (hp / self.target.max_hp).min(1.0),
            Test::Is(Critical | Disadvantage | TargetSurprised | TargetDown | NoDamageLeft) => 0.1,
            Test::Is(Advantage | Charging | TargetYetToAct | Concentrating | HasMark) => 0.2,
            Test::TargetScoreAtMost(score, most) => f32::from(self.target.scores[score.index()] <= *most),
            Test::TargetImmuneTo(any) => f32::from(self.target.standing.immune_to.intersects(*any)),
            Test::TargetHasTrait(name) => f32::from(self.target.traits.contains(name)),
            Test::SpellLevelAtMost(most) => f32::from(self.what.spell_level.is_some_and(|level| level <= *most)),
            Test::RollAtMost(face) => (f32::from(*face) / 20.0).min(1.0),
            Test::TargetHpBelow(share) => 0.7 * share.clamp(0.0, 1.0),
            Test::PoolAtLeast(..) | Test::TargetPoolAtLeast(..) => 0.7,
            Test::Holds(_) | Test::AnyoneHolds(_) | Test::TargetHas(_) | Test::HpBelow(_) => 0.2,
            Test::Lacks(_) => 0.8,
            Test::WoundedThisTurn(_) => 0.2,
            Test::DamageType(_) | Test::DamageAtMost(_) | Test::SaveOf(_) => 0.4,
            Test::Is(Engaged | Near | EngagedWithTarget | AllyNearTarget) => 0.6,
            Test::TargetHolds(_)
            | Test::Is(
                Conscious | AboveZero | AttackedInMelee | UsedAction | EnemyInReach | MyTurn | Attacked | TargetMarked
                | Sees,
            ) => 0.9,
        }
    }
}
