//! Slots, uses, concentration and rests.

use std::sync::Arc;

use super::acts::{Done, Play};
use super::game::{Effect, Origin};
use super::parse::pick_ability;
use super::{Combatant, Ends, Id, Question, Refusal, Sheet};
use crate::core::fight::{Ending, Move, Op, Phase, PoolPlan, Refill, Spend, StatusPlan, Timer};
use crate::core::model::{Creature, Rest, Side};
use crate::core::rules::dying::{DeathSaves, Life};
use crate::dice::Formula;

impl Combatant {
    pub fn left_of(&self, resource: &PoolPlan) -> u16 {
        resource.size.saturating_sub(self.spent.get(&resource.name).copied().unwrap_or(0))
    }
}

fn costs<'a>(sheet: &'a Sheet, what: &'a Move) -> impl Iterator<Item = (&'a PoolPlan, u16)> {
    what.spends.iter().filter_map(|spend| {
        if let Spend::Points(pool, amount) = *spend { Some((&sheet.tables[pool], amount)) } else { None }
    })
}

impl Play<'_> {
    fn sheet_of(&self, id: Id) -> Result<Arc<Sheet>, Refusal> {
        Ok(Arc::clone(self.game.sheet(self.game.find(id)?)))
    }

    fn check_awake(&self, id: Id) -> Done {
        if self.game.find(id)?.life == Life::Up { Ok(()) } else { self.refuse(id, "is at 0 hit points") }
    }

    fn spend(&mut self, id: Id, resource: &PoolPlan, count: i32) -> Done {
        let left = i32::from(self.game.find(id)?.left_of(resource));
        if count > left {
            return self.refuse(
                id,
                &format!(
                    "has {} left of {}",
                    if left == 0 { "nothing".to_owned() } else { format!("only {left}") },
                    resource.name
                ),
            );
        }
        let spent = &mut self.game.edit(id)?.spent;
        match (i32::from(resource.size) - left).saturating_add(count) {
            ..=0 => spent.remove(&resource.name),
            total => spent.insert(resource.name.clone(), total as u16),
        };
        Ok(())
    }

    pub fn tick_off(&mut self, id: Id, name: &str, count: i32) -> Done {
        let sheet = self.sheet_of(id)?;
        let name = pick_ability(name, sheet.resources().map(|it| it.name.as_str()))
            .map_err(|why| format!("{}: {why}", self.game.name_of(id)))?;
        for resource in sheet.resources().filter(|it| it.name == name) {
            self.spend(id, resource, count)?;
            self.tell(id, format!("has {} of {} left: {name}", self.game.find(id)?.left_of(resource), resource.size));
        }
        Ok(())
    }

    pub fn cast(&mut self, id: Id, spell: &str, level: Option<u8>, on: &[Id]) -> Done {
        self.check_awake(id)?;
        let (sheet, caster) = (self.sheet_of(id)?, Arc::clone(self.game.find(id)?));
        let name = pick_ability(spell, sheet.usable(true).into_iter()).unwrap_or(spell);
        let known: Vec<_> = sheet
            .tables
            .moves_named(sheet.profile, name)
            .map(|(_, what)| what)
            .filter(|it| it.spell_level.is_some())
            .collect();
        if known.is_empty() {
            return self.cast_unknown(id, &sheet, name, level);
        }
        let at_level: Vec<_> = known.into_iter().filter(|what| level.is_none() || what.spell_level == level).collect();
        let is_affordable = |what: &&&Move| costs(&sheet, what).all(|(pool, amount)| caster.left_of(pool) >= amount);
        let Some(what) = at_level.iter().find(is_affordable).or(at_level.first()) else {
            return self.refuse(id, &format!("cannot cast {name} at level {}", level.unwrap_or(0)));
        };
        let slot =
            what.spell_level.filter(|&level| level > 0).map(|level| format!(" at level {level}")).unwrap_or_default();
        self.tell(id, format!("casts {name}{slot}"));
        self.perform(id, &sheet, what, on)
    }

    /// Augury does not know every spell, but it can still tick off the slot.
    fn cast_unknown(&mut self, id: Id, sheet: &Sheet, spell: &str, level: Option<u8>) -> Done {
        let catalogued = crate::library::catalog().spells.get(spell).map(|spell| spell.level);
        let level = level.or(catalogued).ok_or_else(|| {
            format!("Augury does not know the level of \"{spell}\"; add it, as in \"cast {spell} 2\"")
        })?;
        match sheet.resources().find(|pool| pool.slot_level == Some(level)) {
            Some(slots) => self.spend(id, slots, 1)?,
            None if level > 0 => return self.refuse(id, &format!("has no slots of level {level}")),
            None => {}
        }
        let mut adept = Creature::clone(&sheet.creature);
        adept.casting.at_will.push(spell.to_owned());
        let adept = Sheet::new(Arc::new(adept)).map_err(|flaw| flaw.to_string())?;
        self.tell(id, format!("casts {spell}"));
        match adept.tables.moves_named(adept.profile, spell).next() {
            Some((_, what)) if what.needs_concentration => self.begin_concentrating(id, &adept.tables[what.name])?,
            Some(_) => {}
            None => {
                self.say("Augury does not know that spell, so set concentration by hand if it needs it.".to_owned())
            }
        }
        Ok(())
    }

    /// `number` is the level of the slot that it takes, or how much of its pool.
    pub fn use_feature(&mut self, id: Id, feature: &str, number: Option<u16>, on: &[Id]) -> Done {
        self.check_awake(id)?;
        let sheet = self.sheet_of(id)?;
        let Ok(name) = pick_ability(feature, sheet.usable(false).into_iter()) else {
            return self.tick_off(id, feature, number.unwrap_or(1).into());
        };
        let user = Arc::clone(self.game.find(id)?);
        let mut moves: Vec<_> = sheet.tables.moves_named(sheet.profile, name).map(|(_, what)| what).collect();
        if let Some([Op::HealFrom(pool)]) = moves.first().map(|what| &*what.ops) {
            let points = number.ok_or_else(|| format!("say how much, as in \"use {name} 10\""))?;
            self.tick_off(id, &sheet.tables[*pool].name, points.into())?;
            return on.iter().take(1).try_for_each(|&patient| self.heal(patient, points.into()));
        }
        if let Some(level) = number {
            moves.retain(|what| costs(&sheet, what).any(|(pool, _)| pool.slot_level.map(u16::from) == Some(level)));
            if moves.is_empty() {
                return self.refuse(id, &format!("cannot use {name} with a slot of level {level}"));
            }
        }
        let affordable =
            moves.iter().find(|what| costs(&sheet, what).all(|(pool, amount)| user.left_of(pool) >= amount));
        self.tell(id, format!("uses {name}"));
        affordable.or(moves.first()).map_or(Ok(()), |what| self.perform(id, &sheet, what, on))
    }

    /// Pays for a move and starts what lasts. Damage and healing are left to the players' own dice.
    fn perform(&mut self, id: Id, sheet: &Sheet, what: &Move, on: &[Id]) -> Done {
        costs(sheet, what).try_for_each(|(pool, amount)| self.spend(id, pool, amount.into()))?;
        if what.needs_concentration {
            self.begin_concentrating(id, &sheet.tables[what.name])?;
        }
        for op in &what.ops {
            match op {
                Op::TempHp(amount) => self.give_temp_hp(on.first().copied().unwrap_or(id), amount)?,
                Op::Summon { .. } => self.say("Add the creatures that come, and they count in the odds.".to_owned()),
                Op::Apply(status) if !sheet.tables[*status].forms.is_empty() => {
                    self.say("Give the form's hit points as temporary ones, and they count in the odds.".to_owned());
                }
                _ => {}
            }
        }
        self.start_statuses(id, sheet, what, on)
    }

    fn start_statuses(&mut self, id: Id, sheet: &Sheet, what: &Move, on: &[Id]) -> Done {
        let origin = Origin {
            user: id,
            sheet: self.game.find(id)?.sheet,
            ability: sheet.tables[what.name].clone(),
            level: what.spell_level,
        };
        for (status, is_on_user) in what.statuses() {
            let status = &sheet.tables[status];
            let sustained_by = status.standing.endings.contains(Ending::Concentration).then_some(id);
            for &holder in if is_on_user { std::slice::from_ref(&id) } else { on } {
                let (name, ends) = (sheet.tables[status.name].clone(), ending(status, id, holder));
                self.add_effect(holder, Effect { name, ends, sustained_by, origin: Some(origin.clone()) })?;
            }
        }
        Ok(())
    }

    pub fn concentrate(&mut self, id: Id, spell: &str) -> Done {
        self.check_awake(id)?;
        let sheet = self.sheet_of(id)?;
        self.begin_concentrating(id, spell)?;
        self.tell(id, format!("concentrates{}{spell}", if spell.is_empty() { "" } else { " on " }));
        let known = sheet.tables.moves_named(sheet.profile, spell).find(|(_, what)| what.needs_concentration);
        known.map_or(Ok(()), |(_, what)| self.start_statuses(id, &sheet, what, &[]))
    }

    fn begin_concentrating(&mut self, id: Id, spell: &str) -> Done {
        self.end_concentration(id)?;
        self.game.edit(id)?.concentration = Some(spell.to_owned());
        Ok(())
    }

    pub fn end_concentration(&mut self, id: Id) -> Done {
        let Some(spell) = self.game.find(id)?.concentration.clone() else { return Ok(()) };
        self.game.edit(id)?.concentration = None;
        self.game
            .table
            .prompts
            .retain(|prompt| prompt.who != id || !matches!(prompt.question, Question::Concentration { .. }));
        self.tell(id, format!("stops concentrating{}{spell}", if spell.is_empty() { "" } else { " on " }));
        self.game
            .order
            .clone()
            .iter()
            .try_for_each(|holder| self.end_effects(holder.id, |effect| effect.sustained_by == Some(id)))
    }

    /// Answers the oldest prompt. Concentration can also be given up without one.
    pub fn settle_concentration(&mut self, id: Id, kept: bool) -> Done {
        let prompts = &self.game.table.prompts;
        let prompt =
            prompts.iter().position(|it| it.who == id && matches!(it.question, Question::Concentration { .. }));
        match (self.game.find(id)?.concentration.is_some(), kept, prompt) {
            (false, ..) => self.refuse(id, "is not concentrating"),
            (true, false, _) => self.end_concentration(id),
            (true, true, None) => self.refuse(id, "has no concentration save to make"),
            (true, true, Some(prompt)) => {
                self.game.table.prompts.remove(prompt);
                self.tell(id, "keeps concentrating");
                Ok(())
            }
        }
    }

    pub fn recharge(&mut self, id: Id, name: &str, answer: Option<bool>) -> Done {
        let refill = self.sheet_of(id)?.resources().find(|it| it.name == name).map(|it| it.refill);
        let Some(Refill::Roll { sides, at_least }) = refill else { return Ok(()) };
        let die = format!("1d{sides}").parse::<Formula>().map_err(|error| error.to_string())?.literal()?;
        let is_back =
            answer.unwrap_or_else(|| self.dice.amount(&format!("{name}: recharge"), &die, false) >= at_least as i32);
        if is_back {
            self.game.edit(id)?.spent.remove(name);
        }
        self.tell(id, format!("{} {name}", if is_back { "recharges" } else { "does not recharge" }));
        Ok(())
    }

    pub fn rest(&mut self, rest: Rest) -> Done {
        self.say(format!("The heroes take a {rest}."));
        for it in self.game.order.clone().iter().filter(|it| it.side == Side::Heroes && it.life != Life::Dead) {
            self.end_concentration(it.id)?;
            let sheet = self.sheet_of(it.id)?;
            let hero = self.game.edit(it.id)?;
            hero.spent.retain(|name, _| {
                rest == Rest::ShortRest
                    && sheet.resources().any(|it| it.name == *name && it.refill == Refill::After(Rest::LongRest))
            });
            if let Some(pact) = sheet.creature.casting.pact
                && let Some(slots) = sheet.resources().find(|it| it.slot_level == Some(pact.level))
                && let Some(spent) = hero.spent.get_mut(&slots.name)
            {
                *spent = spent.saturating_sub(pact.slots.into());
            }
            hero.spent.retain(|_, spent| *spent > 0);
            hero.effects.retain(|effect| effect.ends == Ends::Never && effect.origin.is_none());
            (hero.life, hero.death_saves, hero.hp) = (Life::Up, DeathSaves::default(), hero.hp.max(1));
            if rest == Rest::LongRest {
                (hero.hp, hero.temp_hp) = (hero.max_hp, 0);
            }
        }
        Ok(())
    }
}

fn ending(status: &StatusPlan, source: Id, holder: Id) -> Ends {
    let of_turn = |id, phase| if phase == Phase::Start { Ends::TurnStart(id) } else { Ends::NextTurnEnd(id) };
    match (status.repeat_save, status.timers.first()) {
        (Some((score, dc)), _) => Ends::Save(score, dc),
        (None, Some(&Timer::Rounds(rounds))) => Ends::Rounds(rounds.into()),
        (None, Some(&Timer::Source(phase))) => of_turn(source, phase),
        (None, Some(&Timer::Holder(phase))) => of_turn(holder, phase),
        (None, Some(Timer::ThisTurn)) => Ends::ThisTurnEnd(source),
        (None, None) => Ends::Never,
    }
}
