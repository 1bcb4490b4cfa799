//! Compiles effects.

use super::origin::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::{AttackOp, CheckOp, DamagePart, Op, Options, ProfileId, SaveOp, Step, Tweak};
use crate::core::model::{
    Check, Condition, Damage, DamageType, Effect, Roll, Save, Set, Side, Summon, Summoned, Use, limits, loose_name,
};
use crate::core::rules::damage::CRITICAL_MEAN_FACTOR;
use crate::dice::{Amount, Formula};

const DEPTH: u8 = 12;

type DamageAndRest = (Box<[DamagePart]>, Box<[Op]>);

impl Scope<'_, '_> {
    pub fn deeper<T>(&mut self, compile: impl FnOnce(&mut Self) -> Result<T, Cause>) -> Result<T, Cause> {
        if self.builder.depth == DEPTH {
            return Err("its effects lead back to themselves".into());
        }
        self.builder.depth += 1;
        let compiled = compile(self);
        self.builder.depth -= 1;
        compiled
    }

    pub fn ops(&mut self, effects: &[Effect], origin: Origin) -> Result<Box<[Op]>, Cause> {
        let (damage, rest) = self.split_damage(effects, origin)?;
        Ok((!damage.is_empty()).then_some(Op::Damage(damage)).into_iter().chain(rest).collect())
    }

    /// Damage lands as one packet, before the other effects.
    fn split_damage(&mut self, effects: &[Effect], origin: Origin) -> Result<DamageAndRest, Cause> {
        let is_damage = |effect: &Effect| matches!(effect, Effect::Damage(_));
        let (mut harms, mut rest) = (Vec::new(), Vec::new());
        for effect in effects {
            match effect {
                Effect::Damage(damage) => harms.push(self.harm(damage, &[])?),
                Effect::If { checks, then, otherwise } if otherwise.is_empty() && then.iter().all(is_damage) => {
                    for effect in then {
                        if let Effect::Damage(damage) = effect {
                            harms.push(self.harm(damage, checks)?);
                        }
                    }
                }
                _ => rest.push(self.op(effect, origin)?),
            }
        }
        if harms.iter().map(|harm| harm.mean).sum::<f32>() > limits::DAMAGE_A_HIT {
            return Err("it deals more than 10,000 damage".into());
        }
        Ok((harms.into(), rest.into()))
    }

    fn op(&mut self, effect: &Effect, origin: Origin) -> Result<Op, Cause> {
        Ok(match effect {
            Effect::Attack(attack) => {
                let (damage, riders) = self.split_damage(&attack.hit, origin)?;
                let bonus = self.whole(&attack.bonus, "the bonus to hit", limits::BONUS)?;
                Op::Attack(AttackOp { bonus, damage, riders, on_a_miss: self.ops(&attack.miss, origin)? })
            }
            Effect::Save(save) => Op::Save(self.save(save, origin)?),
            Effect::Check(check) => Op::Check(CheckOp {
                bonus: self.whole(&check.bonus, "the check's bonus", limits::BONUS)?,
                dc: self.whole(&check.dc, "the DC", limits::BONUS)?,
                plus_spell_level: check.plus_spell_level,
                success: self.ops(&check.success, origin)?,
                fail: self.ops(&check.fail, origin)?,
            }),
            Effect::Roll(roll) => self.roll(roll, origin)?,
            Effect::Damage(damage) => Op::Damage([self.harm(damage, &[])?].into()),
            Effect::Drain(drain) => Op::Drain {
                amount: drain.amount.as_ref().map(|amount| self.hit_points(amount)).transpose()?,
                types: or_all(drain.types),
            },
            Effect::Leech(leech) => match leech.share.unwrap_or(1.0) {
                share @ 0.0..=10.0 => Op::Leech { share, types: or_all(leech.types) },
                _ => return Err("it can regain 0 to 10 times the damage".into()),
            },
            Effect::Heal(amount) => Op::Heal(self.hit_points(amount)?),
            Effect::HealFrom(pool) => Op::HealFrom(self.known_pool(pool)?),
            Effect::TempHp(amount) => Op::TempHp(self.hit_points(amount)?),
            Effect::Revive(amount) => Op::Revive(self.hit_points(amount)?),
            Effect::Stabilize => Op::Stabilize,
            Effect::Kill => Op::Kill,
            Effect::Drop => Op::Drop,
            Effect::Cure(conditions) => Op::Cure(*conditions),
            Effect::Dispel => Op::Dispel,
            Effect::Separate => Op::Separate,
            Effect::Push(feet) => Op::Push(*feet),
            Effect::Pull(feet) => Op::Pull(*feet),
            Effect::Teleport(feet) => Op::Teleport(*feet),
            Effect::Hide => Op::Hide,
            Effect::Exhaust(levels) => Op::Exhaust(*levels),
            Effect::Renew(hp) => Op::Renew(self.hit_points(hp)?.mean().max(1.0)),
            Effect::DamageDiceAtLeast(face) => Op::Tweak(Tweak::DamageDiceAtLeast(*face)),
            Effect::TakeInstead => Op::Tweak(Tweak::TakeInstead),
            Effect::RefundSlot => Op::Tweak(Tweak::RefundSlot),
            Effect::RollIs(face) => Op::Tweak(Tweak::RollIs(self.whole(face, "what the d20 shows", 1..=20)? as u8)),
            Effect::RollAtLeast(face) => {
                Op::Tweak(Tweak::RollAtLeast(self.whole(face, "what the d20 counts as", 1..=20)?))
            }
            Effect::TotalAtLeast(total) => {
                Op::Tweak(Tweak::TotalAtLeast(self.whole(total, "the least total", limits::BONUS)?))
            }
            Effect::Split(times @ 1..=4) => {
                self.followers.insert(origin.name.to_owned(), (1 << times) - 1);
                Op::Split(*times)
            }
            Effect::Split(_) => return Err("a creature can be halved 1 to 4 times".into()),
            Effect::Gain { pool, amount } => Op::Gain(self.known_pool(pool)?, self.amount(amount)?),
            Effect::RegainReaction => Op::RegainReaction,
            Effect::Apply(status) => Op::Apply(self.deeper(|scope| scope.status(status, origin))?),
            Effect::Remove(name) => Op::Remove(self.builder.name(name)),
            Effect::End => Op::End,
            Effect::Summon(summon) => self.summon(summon, origin)?,
            Effect::Vanish => Op::Vanish,
            Effect::ExtraAction => Op::ExtraAction,
            Effect::Use(step) => Op::Use(self.step(step)?),
            Effect::If { checks, then, otherwise } => Op::If {
                tests: self.tests(checks)?,
                then: self.ops(then, origin)?,
                otherwise: self.ops(otherwise, origin)?,
            },
            Effect::Myself(effects) => Op::Myself(self.ops(effects, origin)?),
            Effect::Source(effects) => Op::Source(self.ops(effects, origin)?),
            Effect::Absorb(kinds) => Op::Tweak(Tweak::Absorb(*kinds)),
            Effect::Boost { amount, per_level } => {
                Op::Tweak(Tweak::Boost { amount: self.hit_points(amount)?, per_level: (*per_level).into() })
            }
            Effect::Reroll => Op::Tweak(Tweak::Reroll),
            Effect::AddDamage(damage) => Op::Tweak(Tweak::AddDamage(self.harm(damage, &[])?)),
            Effect::ReduceDamage(amount) => Op::Tweak(Tweak::ReduceDamage(self.hit_points(amount)?)),
            Effect::ScaleDamage(factor @ 0.0..=10.0) => Op::Tweak(Tweak::ScaleDamage(*factor)),
            Effect::ScaleDamage(_) => return Err("damage can be scaled by 0 to 10".into()),
            Effect::RerollDamage(low) => Op::Tweak(Tweak::RerollDamage(*low)),
            Effect::Adjust(amount) => Op::Tweak(Tweak::Adjust(self.amount(amount)?)),
            Effect::Advantage => Op::Tweak(Tweak::Advantage),
            Effect::Disadvantage => Op::Tweak(Tweak::Disadvantage),
            Effect::Critical => Op::Tweak(Tweak::Critical),
            Effect::Succeed => Op::Tweak(Tweak::Succeed),
            Effect::Cancel => Op::Tweak(Tweak::Cancel),
        })
    }

    fn hit_points(&self, formula: &Formula) -> Result<Amount, Cause> {
        let amount = self.amount(formula)?;
        if amount.mean() > *limits::HIT_POINTS.end() as f32 {
            return Err(format!("\"{}\" is more than 100,000 hit points", formula.text()));
        }
        Ok(amount)
    }

    fn harm(&mut self, damage: &Damage, only_if: &[Check]) -> Result<DamagePart, Cause> {
        let amount = self.amount(&damage.amount)?;
        if amount.mean() > limits::DAMAGE_A_HIT {
            return Err(format!("\"{}\" is more than 10,000 damage", damage.amount.text()));
        }
        if amount.as_number().is_some_and(|number| number < 0.0) && damage.amount.literal().is_ok() {
            return Err(format!("damage cannot be negative, as \"{}\" is", damage.amount.text()));
        }
        let critical_extra = match amount.as_number() {
            _ if damage.flat => 0.0,
            Some(mean) => mean * (CRITICAL_MEAN_FACTOR - 1.0),
            None if self.builder.procedure.maximises_criticals => amount.dice_max(),
            None => amount.dice_mean(),
        };
        let deals_its_average = self.builder.procedure.monsters_deal_averages && self.side == Side::Monsters;
        let (amount, critical_extra) = match deals_its_average && !amount.dice.is_empty() {
            true => (amount.mean().floor().into(), critical_extra.floor()),
            false => (amount, critical_extra),
        };
        Ok(DamagePart { mean: amount.mean(), critical_extra, amount, kind: damage.kind, only_if: self.tests(only_if)? })
    }

    fn save(&mut self, save: &Save, origin: Origin) -> Result<SaveOp, Cause> {
        let dc = self.whole(&save.dc, "the DC", limits::BONUS)?;
        let origin = Origin { save: Some((save.of, dc)), ..origin };
        let (damage, fail) = self.split_damage(&save.fail, origin)?;
        let botch = self.ops(&save.botch, origin)?;
        let mut against = origin.against;
        if save.against_poison || damage.iter().any(is_poison) {
            against |= Set::of([Condition::Poisoned]);
        }
        for ops in [&fail, &botch] {
            Op::walk(ops, &mut |op| {
                if let Op::Apply(status) = op {
                    against |= self.builder.tables[*status].standing.conditions;
                }
            });
        }
        Ok(SaveOp {
            against,
            botch,
            score: save.of,
            other_score: save.or,
            dc,
            plus_damage: save.plus_damage,
            half: save.half,
            damage,
            fail,
            success: self.ops(&save.success, origin)?,
        })
    }

    fn roll(&mut self, roll: &Roll, origin: Origin) -> Result<Op, Cause> {
        if roll.die == 0 || !roll.table.is_sorted_by(|row, next| row.up_to < next.up_to) {
            return Err("a table needs a die, and rows that rise".into());
        }
        let rows = roll.table.iter().map(|row| Ok((row.up_to.min(roll.die), self.ops(&row.effects, origin)?)));
        Ok(Op::Roll { die: roll.die, rows: rows.collect::<Result<_, Cause>>()? })
    }

    fn step(&mut self, step: &Use) -> Result<Step, Cause> {
        let times_from = step.times_from.as_ref().map(|pool| self.known_pool(pool)).transpose()?;
        let times = match times_from {
            Some(pool) => self.builder.tables[pool].start.min(limits::ATTACKS_A_TURN as u16) as u8,
            None => self.whole(&step.times, "the number of attacks", 0..=limits::ATTACKS_A_TURN as i32)? as u8,
        };
        let mut named = Vec::new();
        for name in &step.any_of {
            named.extend(self.action_named(name)?.map(|castings| castings[0]));
        }
        let options = match (step.any_of.is_empty(), step.melee) {
            (false, _) => Options::Named(named.into()),
            (true, true) => Options::MeleeWeapons,
            (true, false) => Options::Weapons,
        };
        Ok(Step { options, times, times_from })
    }

    fn summon(&mut self, summon: &Summon, origin: Origin) -> Result<Op, Cause> {
        let mut packs = Vec::new();
        for pack in &summon.one_of {
            let count = self.whole(&pack.count, "the number summoned", 1..=limits::CREATURES as i32)? as u8;
            let most = self.followers.entry(origin.name.to_owned()).or_default();
            *most = (*most).max(count.into());
            packs.push((self.summoned_profile(pack)?, count));
        }
        if packs.is_empty() {
            return Err("it summons nothing".into());
        }
        Ok(Op::Summon { packs: packs.into(), then: self.ops(&summon.then, origin)? })
    }

    fn summoned_profile(&mut self, pack: &Summoned) -> Result<ProfileId, Cause> {
        if pack.ac.is_none() && pack.hp.is_none() {
            return self.bundled_profile(&pack.creature);
        }
        let mut creature = self.bundled(&pack.creature)?.clone();
        if let Some(ac) = &pack.ac {
            creature.ac = self.number(ac)? as i32;
        }
        if let Some(hp) = &pack.hp {
            creature.hp = self.number(hp)? as u32;
        }
        self.deeper(|scope| {
            scope.builder.profile(&creature, scope.side, Some(&scope.variables)).map_err(|flaw| flaw.to_string())
        })
    }

    pub fn bundled_profile(&mut self, name: &str) -> Result<ProfileId, Cause> {
        let creature = self.bundled(name)?;
        let key = loose_name(&creature.full_name());
        if let Some(&profile) = self.builder.shared.get(&key) {
            return Ok(profile);
        }
        let profile =
            self.deeper(|scope| scope.builder.profile(creature, scope.side, None).map_err(|flaw| flaw.to_string()))?;
        self.builder.shared.insert(key, profile);
        Ok(profile)
    }
}

impl<'b> Scope<'_, 'b> {
    pub fn bundled(&self, name: &str) -> Result<&'b crate::core::model::Creature, Cause> {
        let found = self.catalog.creature(name);
        found.map(|creature| &**creature).ok_or_else(|| format!("there is no bundled creature named \"{name}\""))
    }
}

fn or_all(types: Set<DamageType>) -> Set<DamageType> {
    if types.is_empty() { Set::all() } else { types }
}

fn is_poison(harm: &DamagePart) -> bool {
    harm.kind == Some(DamageType::Poison)
}
