//! Carries out a command.

use std::sync::Arc;

use super::game::Effect;
use super::{Act, Command, Ends, Game, HitPoints, Id, Newcomers, Question, Refusal, Roller};
use crate::core::fight::Ending;
use crate::core::model::{Condition, Creature, Quality, Score, Side, Word, limits, numbered};
use crate::core::rules::conditions;
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;

/// A game while one command works on it.
pub(super) struct Play<'a> {
    pub game: Game,
    pub dice: &'a mut Roller,
    pub log: Vec<String>,
}

pub(super) type Done = Result<(), Refusal>;

impl Game {
    /// The game after a command, and what to log of it.
    pub fn after(&self, command: &Command, dice: &mut Roller) -> Result<(Self, Vec<String>), Refusal> {
        let mut play = Play { game: self.clone(), dice, log: Vec::new() };
        play.carry_out(command)?;
        play.tidy()?;
        Ok((play.game, play.log))
    }
}

impl Play<'_> {
    fn carry_out(&mut self, command: &Command) -> Done {
        match command {
            Command::Add(newcomers) => self.add(newcomers),
            Command::Start => self.start(),
            Command::Next => self.next(),
            Command::Previous => self.previous(),
            Command::Sort => {
                self.sort();
                self.say("The order is sorted by initiative.".to_owned());
                Ok(())
            }
            Command::RollInitiative { side, together } => self.roll_initiative(*side, *together),
            Command::SetInitiatives(rolls) => rolls.iter().try_for_each(|&(id, it)| self.set_initiative(id, Some(it))),
            Command::RollHitPoints => self.roll_hit_points(),
            Command::Reorder { who, to } => self.reorder(*who, *to),
            Command::Rest(rest) => self.rest(*rest),
            Command::Answer { prompt, answer } => self.answer(*prompt, *answer),
            Command::On(who, Act::Damage(blow)) => self.strike(who, blow),
            Command::On(who, act) => who.iter().try_for_each(|&id| self.act(id, act)),
        }
    }

    pub fn say(&mut self, sentence: String) {
        self.log.push(sentence);
    }

    /// Logs a sentence whose subject is a combatant.
    pub fn tell(&mut self, id: Id, predicate: impl std::fmt::Display) {
        self.log.push(format!("{} {predicate}.", self.game.name_of(id)));
    }

    pub fn refuse(&self, id: Id, predicate: &str) -> Done {
        Err(format!("{} {predicate}", self.game.name_of(id)))
    }

    fn act(&mut self, id: Id, act: &Act) -> Done {
        match act {
            Act::Initiative(value) => self.set_initiative(id, *value)?,
            Act::Damage(blow) => self.strike(&[id], blow)?,
            Act::Heal(amount) => {
                let amount = self.dice.amount("Healing", amount, false);
                self.heal(id, amount.max(0) as u32)?;
            }
            Act::TempHp(amount) => self.give_temp_hp(id, amount)?,
            Act::SetHp(hp) => self.set_hp(id, *hp)?,
            Act::MaxHp(max_hp) => self.set_max_hp(id, *max_hp)?,
            Act::Concentrate(spell) => self.concentrate(id, spell)?,
            Act::Kept | Act::Lost => self.settle_concentration(id, *act == Act::Kept)?,
            Act::Cast { spell, level, on } => self.cast(id, spell, *level, on)?,
            Act::Use { feature, number, on } => self.use_feature(id, feature, *number, on)?,
            Act::Spend { resource, count } => self.tick_off(id, resource, *count)?,
            Act::Line(line) => {
                if !self.game.sheet(self.game.find(id)?).creature.can_stand_in(*line) {
                    return self.refuse(id, "cannot fly");
                }
                self.game.edit(id)?.line = *line;
                self.tell(id, format!("moves to the {line}"));
            }
            Act::DeathSave(d20) => self.death_save(id, *d20)?,
            Act::Stabilize => self.stabilize(id)?,
            Act::Kill => {
                let it = self.game.edit(id)?;
                (it.hp, it.life) = (0, Life::Dead);
                self.tell(id, "dies");
            }
            Act::MakesDeathSaves(makes) => {
                self.game.edit(id)?.makes_death_saves = *makes;
                self.tell(id, if *makes { "makes death saves" } else { "dies at 0 hit points" });
            }
            Act::Effect { name, ends, sustained_by } => {
                if let Some(caster) = *sustained_by {
                    self.game.edit(caster)?.concentration.get_or_insert_default();
                }
                self.add_effect(
                    id,
                    Effect { name: name.clone(), ends: *ends, sustained_by: *sustained_by, origin: None },
                )?;
            }
            Act::Clear(name) => self.clear(id, name)?,
            Act::Hide(hidden) => {
                self.game.edit(id)?.hidden = *hidden;
                self.tell(id, if *hidden { "is hidden from the players" } else { "is revealed" });
            }
            Act::Surprise(surprised) => {
                self.game.edit(id)?.surprised = *surprised;
                self.tell(id, if *surprised { "is surprised" } else { "is not surprised" });
            }
            Act::Save { score, dc, edge } => _ = self.save(id, *score, *dc, *edge, false)?,
            Act::Check { score, skill, edge } => {
                let it = self.game.find(id)?;
                let (creature, is_hampered) =
                    (&self.game.sheet(it).creature, conditions::hampers_checks(self.game.standing(it).conditions));
                let (name, bonus) = skill.map_or((score.name(), creature.modifier(*score)), |skill| {
                    (skill.name(), creature.skill_bonus(skill))
                });
                let (_, total) = self.dice.d20(&format!("{}: {name}", it.name), bonus, with(*edge, false, is_hampered));
                self.tell(id, format!("rolls {total} for {name}"));
            }
            Act::Remove => self.remove(id)?,
        }
        Ok(())
    }

    fn add(&mut self, Newcomers { creature, side, count, hit_points, hidden }: &Newcomers) -> Done {
        for _ in 0..*count {
            let is_taken = |name: &str| self.game.order.iter().any(|it| it.name.to_lowercase() == name.to_lowercase());
            let has_namesakes = is_taken(&creature.name)
                || self.game.order.iter().any(|it| self.game.sheet(it).creature.name == creature.name);
            let first = if is_taken(&creature.name) { 2 } else { 1 };
            let name = if *count > 1 || has_namesakes {
                numbered(&creature.name, first, is_taken)
            } else {
                creature.name.clone()
            };
            let hp = match hit_points {
                HitPoints::Average => creature.hp,
                HitPoints::Rolled => self.rolled_hp(creature),
                HitPoints::Typed(hp) => *hp,
            };
            let id = self.seat(creature, name, *side, hp)?;
            self.game.edit(id)?.hidden = *hidden;
            self.put_in_order(id);
            self.tell(id, format!("joins the {side} with {hp} HP, at initiative {}", self.game.find(id)?.initiative));
        }
        Ok(())
    }

    fn rolled_hp(&mut self, creature: &Creature) -> u32 {
        let dice = creature.hit_dice.as_ref().and_then(|dice| dice.literal().ok());
        let rolled = dice.map(|dice| self.dice.amount(&format!("{}: hit points", creature.name), &dice, false));
        rolled.map_or(creature.hp, |hp| (hp.max(1) as u32).min(*limits::HIT_POINTS.end()))
    }

    fn roll_hit_points(&mut self) -> Done {
        for it in self.game.order.clone().iter().filter(|it| it.side == Side::Monsters && it.hp == it.max_hp) {
            let hp = self.rolled_hp(&Arc::clone(&self.game.sheet(it).creature));
            let monster = self.game.edit(it.id)?;
            (monster.hp, monster.max_hp) = (hp, hp);
        }
        self.say("The unhurt monsters' hit points are rolled.".to_owned());
        Ok(())
    }

    pub fn add_effect(&mut self, id: Id, mut effect: Effect) -> Done {
        effect.name = effect.condition().map_or(effect.name, |condition| condition.name().to_owned());
        let (imposed, holder) = (self.game.standing_of(&effect).conditions, self.game.find(id)?);
        if !imposed.is_empty() && self.game.standing(holder).immune_to.includes(imposed) {
            self.tell(id, format!("cannot be {}", effect.name));
            return Ok(());
        }
        let lasting = self.game.describe(effect.ends).map(|how_long| format!(" ({how_long})")).unwrap_or_default();
        self.tell(id, format!("{} {}{lasting}", if imposed.is_empty() { "gains" } else { "is" }, effect.name));
        let effects = &mut self.game.edit(id)?.effects;
        // A condition from two causes lasts until both are over. Anything else is renewed.
        let is_renewed =
            |other: &Effect| other.name.eq_ignore_ascii_case(&effect.name) && (imposed.is_empty() || *other == effect);
        effects.retain(|other| !is_renewed(other));
        effects.push(effect);
        Ok(())
    }

    fn clear(&mut self, id: Id, name: &str) -> Done {
        let names: Vec<_> = self.game.find(id)?.effects.iter().map(|effect| effect.name.clone()).collect();
        match super::parse::pick(name, names.iter().map(String::as_str)) {
            Ok(found) => self.end_effects(id, |effect| effect.name == found),
            Err(_) => self.refuse(id, &format!("has no condition or note \"{name}\"")),
        }
    }

    pub fn end_effects(&mut self, id: Id, ends: impl Fn(&Effect) -> bool) -> Done {
        let ended: Vec<_> = self.game.find(id)?.effects.iter().filter(|effect| ends(effect)).cloned().collect();
        for effect in &ended {
            self.game.edit(id)?.effects.retain(|other| other != effect);
            self.tell(
                id,
                format!("{} {}", if effect.condition().is_some() { "is no longer" } else { "loses" }, effect.name),
            );
        }
        Ok(())
    }

    /// Rolls and logs a save. Returns whether it reached the DC.
    pub fn save(
        &mut self,
        id: Id,
        score: Score,
        dc: Option<i32>,
        edge: Edge,
        against_magic: bool,
    ) -> Result<bool, Refusal> {
        let it = self.game.find(id)?;
        let standing = self.game.standing(it);
        if conditions::fails_save(standing.conditions, score) {
            self.tell(id, format!("fails a {score} save without a roll"));
            return Ok(false);
        }
        let is_helped = standing.save_advantage.contains(score)
            || against_magic && standing.qualities.contains(Quality::MagicResistant);
        let edge = with(edge, is_helped, conditions::hampers_save(standing.conditions, score));
        let (_, total) =
            self.dice.d20(&format!("{}: {score} save", it.name), self.game.sheet(it).creature.save_bonus(score), edge);
        let saved = dc.is_none_or(|dc| total >= dc);
        match dc {
            Some(dc) => self.tell(
                id,
                format!("{} a {score} save ({total} against DC {dc})", if saved { "makes" } else { "fails" }),
            ),
            None => self.tell(id, format!("rolls {total} on a {score} save")),
        }
        Ok(saved)
    }

    fn answer(&mut self, index: usize, answer: Option<bool>) -> Done {
        if index >= self.game.table.prompts.len() {
            return Err("there is nothing to answer".to_owned());
        }
        let super::Prompt { who, question } = self.game.table.prompts.remove(index);
        let save =
            |play: &mut Self, score, dc| answer.map_or_else(|| play.save(who, score, Some(dc), Edge::Even, false), Ok);
        match question {
            Question::Concentration { dc, .. } if save(self, Score::Con, dc)? => self.tell(who, "keeps concentrating"),
            Question::Concentration { .. } => self.end_concentration(who)?,
            Question::Save { effect, score, dc } if save(self, score, dc)? => {
                self.end_effects(who, |it| it.name == effect && it.ends == Ends::Save(score, dc))?
            }
            Question::Save { effect, .. } => self.tell(who, format!("does not shake off {effect}")),
            Question::DeathSave => self.death_save(who, answer.map(|succeeded| if succeeded { 10 } else { 9 }))?,
            Question::Recharge { resource } => self.recharge(who, &resource, answer)?,
            Question::Regeneration { amount, .. } if answer != Some(false) => self.heal(who, amount)?,
            Question::Regeneration { .. } if self.game.find(who)?.hp == 0 => self.act(who, &Act::Kill)?,
            Question::Regeneration { .. } => self.tell(who, "does not regenerate"),
            Question::Lair => self.say("The lair has acted.".to_owned()),
        }
        Ok(())
    }

    /// Ends concentration that cannot go on, and drops prompts that no longer matter.
    fn tidy(&mut self) -> Done {
        for it in self.game.order.clone().iter().filter(|it| it.concentration.is_some()) {
            let standing = self.game.standing(it);
            if standing.conditions.contains(Condition::Incapacitated)
                || standing.qualities.contains(Quality::CannotConcentrate)
            {
                self.end_concentration(it.id)?;
            }
        }
        let game = self.game.clone();
        for it in game.order.iter().filter(|it| game.standing(it).conditions.contains(Condition::Unconscious)) {
            self.end_effects(it.id, |effect| game.standing_of(effect).endings.contains(Ending::HolderDrops))?;
        }
        let mut prompts = std::mem::take(&mut self.game.table.prompts);
        prompts.retain(|prompt| {
            self.game.get(prompt.who).is_some_and(|it| match &prompt.question {
                _ if it.life == Life::Dead => false,
                Question::Concentration { .. } => it.concentration.is_some(),
                Question::DeathSave => it.life == Life::Dying,
                Question::Recharge { resource } => it.spent.contains_key(resource),
                Question::Regeneration { .. } => it.hp < it.max_hp,
                Question::Save { effect, .. } => it.effects.iter().any(|held| held.name == *effect),
                Question::Lair => true,
            })
        });
        self.game.table.prompts = prompts;
        Ok(())
    }
}

impl Game {
    /// How long an effect lasts, in a few words.
    pub fn describe(&self, ends: Ends) -> Option<String> {
        Some(match ends {
            Ends::Never => return None,
            Ends::Rounds(1) => "1 round".to_owned(),
            Ends::Rounds(rounds) => format!("{rounds} rounds"),
            Ends::Save(score, dc) => format!("{} save, DC {dc}", score.short_name()),
            Ends::TurnStart(id) => format!("until {}'s turn", self.name_of(id)),
            Ends::NextTurnEnd(id) | Ends::ThisTurnEnd(id) => format!("through {}'s turn", self.name_of(id)),
        })
    }
}

fn with(edge: Edge, advantage: bool, disadvantage: bool) -> Edge {
    Edge::new(advantage || edge == Edge::Advantage, disadvantage || edge == Edge::Disadvantage)
}
