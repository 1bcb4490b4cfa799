//! Compiles effects, checks and statuses.

use super::moves::Origin;
use super::profile::{Cause, Scope};
use crate::core::fight::{
    AttackOp, Ending, Harm, Kit, Op, Options, Phase, ProfileId, SaveOp, Standing, StatusId, StatusPlan, Step, Test,
    Timer, Tweak,
};
use crate::core::model::{
    Ability, Check, Damage, Effect, Form, Modifier, Occasion, Pack, Save, Status, Summon, Until, Use, Word, limits,
    loose_name,
};
use crate::core::rules::damage::CRITICAL_MEAN_FACTOR;
use crate::dice::{Amount, Formula};

const DEPTH: u8 = 12;

type DamageAndRest = (Box<[Harm]>, Box<[Op]>);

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
                Op::Attack(AttackOp {
                    bonus: self.whole(&attack.bonus, "the bonus to hit", limits::BONUS)?,
                    damage,
                    riders,
                })
            }
            Effect::Save(save) => Op::Save(self.save(save, origin)?),
            Effect::Damage(damage) => Op::Damage([self.harm(damage, &[])?].into()),
            Effect::Heal(amount) => Op::Heal(self.hit_points(amount)?),
            Effect::HealFrom(pool) => Op::HealFrom(self.known_pool(pool)?),
            Effect::TempHp(amount) => Op::TempHp(self.hit_points(amount)?),
            Effect::Kill => Op::Kill,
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

    fn harm(&mut self, damage: &Damage, only_if: &[Check]) -> Result<Harm, Cause> {
        let amount = self.amount(&damage.amount)?;
        if amount.mean() > limits::DAMAGE_A_HIT {
            return Err(format!("\"{}\" is more than 10,000 damage", damage.amount.text()));
        }
        if amount.as_number().is_some_and(|number| number < 0.0) && damage.amount.literal().is_ok() {
            return Err(format!("damage cannot be negative, as \"{}\" is", damage.amount.text()));
        }
        let critical_extra = match amount.as_number() {
            Some(_) if damage.flat => 0.0,
            Some(mean) => mean * (CRITICAL_MEAN_FACTOR - 1.0),
            None => amount.dice_mean(),
        };
        Ok(Harm { mean: amount.mean(), critical_extra, amount, kind: damage.kind, only_if: self.tests(only_if)? })
    }

    fn save(&mut self, save: &Save, origin: Origin) -> Result<SaveOp, Cause> {
        let dc = self.whole(&save.dc, "the DC", limits::BONUS)?;
        let origin = Origin { save: Some((save.of, dc)), ..origin };
        let (damage, fail) = self.split_damage(&save.fail, origin)?;
        Ok(SaveOp {
            score: save.of,
            dc,
            plus_damage: save.plus_damage,
            half: save.half,
            damage,
            fail,
            success: self.ops(&save.success, origin)?,
        })
    }

    fn step(&mut self, step: &Use) -> Result<Step, Cause> {
        let times = self.whole(&step.times, "the number of attacks", 0..=limits::ATTACKS_A_TURN as i32)? as u8;
        let mut named = Vec::new();
        for name in &step.any_of {
            named.extend(self.action_named(name)?.map(|ladder| ladder[0]));
        }
        let options = match (step.any_of.is_empty(), step.melee) {
            (false, _) => Options::Named(named.into()),
            (true, true) => Options::MeleeWeapons,
            (true, false) => Options::Weapons,
        };
        Ok(Step { options, times })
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

    fn summoned_profile(&mut self, pack: &Pack) -> Result<ProfileId, Cause> {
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

    fn bundled_profile(&mut self, name: &str) -> Result<ProfileId, Cause> {
        let key = (loose_name(name), self.side);
        if let Some(&profile) = self.builder.shared.get(&key) {
            return Ok(profile);
        }
        let creature = self.bundled(name)?;
        let profile =
            self.deeper(|scope| scope.builder.profile(creature, scope.side, None).map_err(|flaw| flaw.to_string()))?;
        self.builder.shared.insert(key, profile);
        Ok(profile)
    }

    fn forms(&mut self, form: &Form) -> Result<Box<[ProfileId]>, Cause> {
        let limit = form.max_cr.as_ref().map(|limit| self.number(limit)).transpose()?;
        let mut forms = Vec::new();
        for name in &form.of {
            let rating = self.bundled(name)?.level;
            if limit.is_none_or(|limit| rating <= limit) {
                forms.push(self.bundled_profile(name)?);
                if limit.is_some() && rating <= self.creature.level {
                    break;
                }
            }
        }
        if forms.is_empty() { Err("no form is within its challenge rating".into()) } else { Ok(forms.into()) }
    }

    fn status(&mut self, status: &Status, origin: Origin) -> Result<StatusId, Cause> {
        let conditions: Vec<_> = status.conditions.iter().map(Word::name).collect();
        let is_only_conditions = !conditions.is_empty() && status.modifiers.is_empty() && status.grants.is_empty();
        let name = match status.name.as_str() {
            "" if is_only_conditions => conditions.join(" and "),
            "" => origin.name.to_owned(),
            name => name.to_owned(),
        };
        let mut plan = StatusPlan::plain(self.builder.name(&name), Standing::NEUTRAL, Box::default());
        let granted = Origin { is_magic: origin.is_magic, is_granted: true, ..Origin::named(origin.name) };
        self.add_contents(status, granted, &mut plan.kit, &mut plan.standing)?;
        for (feature, extension) in self.extensions.clone() {
            if loose_name(&extension.name) == loose_name(&name) {
                let granted = Origin { is_granted: true, ..Origin::named(feature) };
                self.add_contents(extension, granted, &mut plan.kit, &mut plan.standing)?;
            }
        }
        self.add_endings(&status.until, Origin { save: origin.save, ..granted }, &mut plan)?;
        if let Some(form) = &status.form {
            (plan.forms, plan.keeps_mind) = (self.forms(form)?, form.keeps_mind);
        }
        if !status.on_end.is_empty() {
            let ending = Ability { effects: status.on_end.clone(), on: Some(Occasion::TurnEnd), ..Ability::default() };
            let ending = self.compile_move(&ending, granted, None, None)?;
            plan.on_end = Some(self.push_move(ending)?);
        }
        plan.mark = status.mark;
        Ok(self.builder.add_status(plan))
    }

    fn add_contents(
        &mut self,
        status: &Status,
        origin: Origin,
        kit: &mut Kit,
        standing: &mut Standing,
    ) -> Result<(), Cause> {
        standing.conditions |= status.conditions;
        self.add_modifiers(&status.modifiers, standing)?;
        status.grants.iter().try_for_each(|ability| self.add(ability, origin, kit, standing))
    }

    fn add_endings(&mut self, endings: &[Until], origin: Origin, plan: &mut StatusPlan) -> Result<(), Cause> {
        let mut timers = Vec::new();
        for until in endings {
            match until {
                Until::Rounds(rounds) => timers.push(Timer::Rounds(*rounds)),
                Until::SourceTurnStart => timers.push(Timer::Source(Phase::Start)),
                Until::SourceTurnEnd => timers.push(Timer::Source(Phase::End)),
                Until::HolderTurnStart => timers.push(Timer::Holder(Phase::Start)),
                Until::HolderTurnEnd => timers.push(Timer::Holder(Phase::End)),
                Until::ThisTurnEnd => timers.push(Timer::ThisTurn),
                Until::Concentration => plan.standing.endings.insert(Ending::Concentration),
                Until::Damaged => plan.standing.endings.insert(Ending::Damaged),
                Until::HolderDrops => plan.standing.endings.insert(Ending::HolderDrops),
                Until::SourceIncapacitated => plan.standing.endings.insert(Ending::SourceIncapacitated),
                Until::SourceGone => plan.standing.endings.insert(Ending::SourceGone),
                Until::TempHpGone => plan.standing.endings.insert(Ending::TempHpGone),
                Until::Escape(dc) => {
                    plan.standing.endings.insert(Ending::Escape);
                    plan.escape_dc = self.whole(dc, "the escape DC", limits::BONUS)?;
                }
                Until::SaveEnds => self.add_repeated_save(origin, plan)?,
            }
        }
        plan.timers = timers.into();
        Ok(())
    }

    fn add_repeated_save(&mut self, origin: Origin, plan: &mut StatusPlan) -> Result<(), Cause> {
        let (of, dc) = origin.save.ok_or("only something that a failed save brings can last until a save")?;
        let save = Save { success: vec![Effect::End], ..Save::new(of, dc.into(), Vec::new()) };
        let repeat = Ability {
            on: Some(Occasion::TurnEnd),
            quiet: true,
            effects: vec![Effect::Save(save)],
            ..Ability::default()
        };
        self.add(&repeat, origin, &mut plan.kit, &mut plan.standing)?;
        plan.repeat_save = origin.save;
        Ok(())
    }

    pub fn add_modifiers(&mut self, modifiers: &[Modifier], standing: &mut Standing) -> Result<(), Cause> {
        for modifier in modifiers {
            match modifier {
                Modifier::Ac(bonus) => {
                    standing.ac =
                        standing.ac.saturating_add(self.whole(bonus, "the bonus to AC", limits::BONUS)? as i16);
                }
                Modifier::CriticalOn(face) => standing.critical_on = standing.critical_on.min(*face).max(2),
                Modifier::Resist(kinds) => standing.resist |= *kinds,
                Modifier::ImmuneTo(conditions) => standing.immune_to |= *conditions,
                Modifier::SaveAdvantage(scores) => standing.save_advantage |= *scores,
                Modifier::Is(quality) => standing.qualities.insert(*quality),
            }
        }
        Ok(())
    }

    pub fn tests(&mut self, checks: &[Check]) -> Result<Box<[Test]>, Cause> {
        checks.iter().map(|check| self.test(check)).filter(|test| !matches!(test, Ok(Test::Always(true)))).collect()
    }

    fn test(&mut self, check: &Check) -> Result<Test, Cause> {
        Ok(match check {
            Check::Is(fact) => Test::Is(*fact),
            Check::Not(check) => match self.test(check)? {
                Test::Always(answer) => Test::Always(!answer),
                test => Test::Not(Box::new(test)),
            },
            Check::Any(checks) => Test::Any(checks.iter().map(|check| self.test(check)).collect::<Result<_, _>>()?),
            Check::Has(feature) => Test::Always(self.features.contains(&loose_name(feature))),
            Check::Positive(number) => Test::Always(self.number(number)? > 0.0),
            Check::Holds(name) => Test::Holds(self.builder.name(name)),
            Check::HpBelow(share) => Test::HpBelow(*share),
            Check::Tags(tags) => Test::Tags(*tags),
            Check::Using(name) => Test::Using(self.builder.name(name)),
            Check::DamageType(kinds) => Test::DamageType(*kinds),
            Check::DamageAtMost(most) => Test::DamageAtMost(*most),
            Check::SaveOf(scores) => Test::SaveOf(*scores),
            Check::TargetIs(kinds) => Test::TargetIs(*kinds),
            Check::TargetSizeAtMost(size) => Test::TargetSizeAtMost(*size),
            Check::TargetCrAtMost(rating) => Test::TargetCrAtMost(self.number(rating)?),
            Check::TargetHpAtMost(hp) => Test::TargetHpAtMost(self.number(hp)?),
            Check::TargetHas(conditions) => Test::TargetHas(*conditions),
            Check::TargetHolds(name) => Test::TargetHolds(self.builder.name(name)),
        })
    }
}

impl<'a> Scope<'a, '_> {
    fn bundled(&self, name: &str) -> Result<&'a crate::core::model::Creature, Cause> {
        let found = self.builder.catalog.creatures.get(name);
        found.map(|creature| &**creature).ok_or_else(|| format!("there is no bundled creature named \"{name}\""))
    }
}
