//! Turns the table's commands into the fight's.

use super::Refusal;
use super::command::{Act, Blow, Command, SavedBy};
use super::game::Game;
use super::parse::{pick, pick_ability};
use super::prompt::{Answer, Prompt, Prompting, Topic};
use super::record::Record;
use super::roller::Roller;
use super::step::{Done, Step};
use crate::core::fight::{self, Concentration, Deed, Duration, Id, Improvised, Injury, Participant};
use crate::core::model::{Condition, Side, Word, limits};
use crate::core::rules::dying::Life;

impl Game {
    /// The game after a command, and what to log of it.
    pub fn after(&self, command: &Command, dice: &mut Roller) -> Result<(Self, Vec<String>), Refusal> {
        let mut step = Step { game: self.clone(), dice, log: Vec::new() };
        step.carry_out(command)?;
        step.tidy(&self.record)?;
        Ok((step.game, step.log))
    }

    /// A stored game, with words for any prompt that was stored without them.
    pub(super) fn resume(record: &Record, earlier: Option<&Self>) -> Result<Self, Refusal> {
        let game = Self::new(record.clone(), earlier.map(|it| &it.compiled), None)?;
        let mut step = Step { game, dice: &mut Roller::seeded(0).asking(Prompting::All), log: Vec::new() };
        step.retry_where(|_, prompt| prompt.questions.is_empty())?;
        Ok(step.game)
    }
}

impl Step<'_> {
    fn carry_out(&mut self, command: &Command) -> Done {
        match command {
            Command::Add(newcomers) => self.add(newcomers),
            Command::Start => self.start(),
            Command::Next { whole_mob } => self.next(*whole_mob),
            Command::Previous { whole_mob } => self.previous(*whole_mob),
            Command::PlayTurn { whole_mob, idea } => self.play_turn(*whole_mob, *idea),
            Command::Sort => {
                self.say("The order is sorted by initiative.".to_owned());
                self.sort()
            }
            Command::RollInitiative { side, together } => {
                self.say(format!("The {side} roll initiative."));
                self.roll_initiative(&self.everyone(|it| it.side == *side && !it.is_summoned()), *together)
            }
            Command::SetInitiatives(rolls) => self.set_initiatives(rolls),
            Command::RollHitPoints => self.roll_hit_points(),
            Command::Reorder { who, to } => self.reorder(who, *to),
            Command::Rest(rest) => {
                self.say(format!("The heroes take a {rest}."));
                self.at_once_for(&self.everyone(|it| it.side == Side::Heroes), &Deed::Rest(*rest))
            }
            Command::Answer { prompt, question, answer } => self.answer_and_go_on(*prompt, *question, answer),
            Command::RollTheRest(prompt) => {
                let is_dice = |topic: &Topic| topic.takes_a_total() || *topic == Topic::Recharge;
                self.answer_while(*prompt, |_, topic, _| is_dice(topic).then_some(Answer::Roll))?;
                self.retry_actions()
            }
            Command::Dismiss(prompt) => self.dismiss(*prompt),
            Command::RollAll => self.roll_all(),
            Command::Roll(expression) => self.dice.expression(expression).map(|working| self.say(working)),
            Command::On(who, act) => {
                who.iter().try_for_each(|&id| self.game.find(id).map(drop))?;
                self.act(who, act)
            }
        }
    }

    pub fn everyone(&self, is_wanted: impl Fn(&Participant) -> bool) -> Vec<Id> {
        self.game.order().iter().filter(|it| is_wanted(it)).map(|it| it.id).collect()
    }

    pub fn at_once_for(&mut self, who: &[Id], deed: &Deed) -> Done {
        self.at_once(|fight| who.iter().for_each(|&who| fight.apply(&fight::Command { who, deed: deed.clone() })))
    }

    pub fn answer_and_go_on(&mut self, prompt: usize, question: usize, answer: &Answer) -> Done {
        if self.answer(prompt, question, answer)? { Ok(()) } else { self.retry_actions() }
    }

    /// Refuses the command unless it holds of them all.
    pub fn require(&self, who: &[Id], holds: impl Fn(&Participant) -> bool, otherwise: &str) -> Done {
        let failing = who.iter().find(|&&id| self.game.get(id).is_some_and(|it| !holds(it)));
        failing.map_or(Ok(()), |&id| self.refuse(id, otherwise))
    }

    /// Changes each creature's record, and says so.
    pub fn set(&mut self, who: &[Id], predicate: &str, change: impl Fn(&mut Participant)) -> Done {
        who.iter().for_each(|&id| self.tell(id, predicate));
        self.edit(|snapshot| who.iter().for_each(|&id| snapshot.get_mut(id).into_iter().for_each(&change)))
    }

    fn act(&mut self, who: &[Id], act: &Act) -> Done {
        let either = |is_so: &bool, yes, no| if *is_so { yes } else { no };
        match act {
            Act::Initiative(Some(value)) => self.set_initiatives(&Vec::from_iter(who.iter().map(|&id| (id, *value)))),
            Act::Initiative(None) => {
                self.roll_initiative(who, false)?;
                self.tell_of_each(who, |it| format!("has initiative {}", it.initiative))
            }
            Act::Damage(blow) => self.strike(who, blow),
            Act::Heal(amount) => {
                self.require(
                    who,
                    |it| it.life != Life::Dead,
                    "is dead; set hit points with \"hp\" to bring the dead back",
                )?;
                let unhurt = self.everyone(|it| who.contains(&it.id) && it.hp == it.max_hp);
                self.tell_of_each(&unhurt, |_| "is unhurt".to_owned())?;
                self.with_dice(who, |dice| Deed::Heal(dice.amount("Healing", amount, false)))
            }
            Act::TempHp(amount) => {
                self.with_dice(who, |dice| Deed::TempHp(dice.amount("Temporary hit points", amount, false)))?;
                self.tell_of_each(&self.everyone(|it| who.contains(&it.id) && it.temp_hp == 0), |_| {
                    "has no temporary HP".to_owned()
                })
            }
            Act::SetHp(hp) => {
                self.at_once_for(who, &Deed::SetHp(*hp))?;
                self.tell_of_each(who, |it| format!("has {} HP", it.hp))
            }
            Act::MaxHp(max_hp) => self.set_max_hp(who, *max_hp),
            Act::Concentrate(spell) => self.concentrate(who, spell),
            Act::Kept | Act::Lost => who.iter().try_for_each(|&id| self.settle_concentration(id, *act == Act::Kept)),
            Act::Play(play) => self.play(who, play),
            Act::Answer(answer) => who.iter().try_for_each(|&id| match self.question_for(id, |_| true) {
                Some((prompt, question)) => self.answer_and_go_on(prompt, question, answer),
                None => self.refuse(id, "has no prompt to answer"),
            }),
            Act::Spend { resource, count } => who.iter().try_for_each(|&id| self.tick_off(id, resource, *count)),
            Act::Line(line) => {
                self.require(who, |it| self.game.creature(it).can_stand_in(*line), "cannot fly")?;
                self.each(who, &Deed::MoveTo(*line))
            }
            Act::DeathSave(d20) => {
                self.require(who, |it| it.life == Life::Dying, "is not dying")?;
                self.game
                    .record
                    .prompts
                    .retain(|it| it.command.deed != Deed::DeathSave || !who.contains(&it.command.who));
                self.answered(who, &Deed::DeathSave, &Topic::DeathSave, Some(d20.map_or(Answer::Roll, Answer::Die)))
            }
            Act::Stabilize => {
                self.require(who, |it| it.life == Life::Dying, "is not dying")?;
                self.at_once_for(who, &Deed::Stabilize)
            }
            Act::Kill => self.at_once_for(who, &Deed::Kill),
            Act::MakesDeathSaves(makes) => {
                self.require_their_own(who)?;
                self.set(who, either(makes, "makes death saves", "dies at 0 hit points"), |it| {
                    it.makes_death_saves = *makes
                })
            }
            Act::Effect { name, duration, save, sustained_by } => {
                let plain = Condition::from_name(name).map_or_else(|| Improvised::note(name), Improvised::condition);
                let what = Improvised { needs_concentration: sustained_by.is_some(), save: *save, ..plain };
                self.add_effect(who, what, *sustained_by, *duration)
            }
            Act::Clear(name) => who.iter().try_for_each(|&id| self.clear(id, name)),
            Act::Exhaustion(level) => self.at_once_for(who, &Deed::Exhaust(*level)),
            Act::Dodge => self.at_once_for(who, &Deed::Dodge),
            Act::Hide(hidden) => {
                self.set(who, either(hidden, "is hidden from the players", "is revealed"), |it| it.hidden = *hidden)
            }
            Act::Surprise(is_so) => {
                self.set(who, either(is_so, "is surprised", "is not surprised"), |it| it.surprised = *is_so)
            }
            Act::ReactionUsed(is_so) => {
                self.set(who, either(is_so, "has no reaction left", "has a reaction again"), |it| {
                    it.reaction_used = *is_so
                })
            }
            Act::Rename(name) => self.rename(who, name),
            Act::ArmorClass(ac) => who.iter().try_for_each(|&id| self.set_armor_class(id, *ac)),
            Act::Side(side) => self.change_side(who, *side),
            Act::Save { score, dc, edge } => self.answered(
                who,
                &Deed::Save { score: *score, dc: *dc, edge: *edge },
                &Topic::Save,
                Some(Answer::Roll),
            ),
            Act::Check { score, skill, edge } => {
                self.at_once_for(who, &Deed::Check { score: *score, skill: *skill, edge: *edge })
            }
            Act::Remove => self.remove(who),
        }
    }

    pub fn tell_of_each(&mut self, who: &[Id], predicate: impl Fn(&Participant) -> String) -> Done {
        let sentences =
            who.iter().filter_map(|&id| self.game.get(id)).map(|it| format!("{} {}.", it.name, predicate(it)));
        self.log.extend(sentences);
        Ok(())
    }

    /// Each creature gets its own roll.
    fn with_dice(&mut self, who: &[Id], deed: impl Fn(&mut Roller) -> Deed) -> Done {
        let commands = Vec::from_iter(who.iter().map(|&who| fight::Command { who, deed: deed(self.dice) }));
        self.at_once(|fight| commands.iter().for_each(|command| fight.apply(command)))
    }

    /// As [`Self::each`], with the first question of a topic answered already.
    fn answered(&mut self, who: &[Id], deed: &Deed, topic: &Topic, answer: Option<Answer>) -> Done {
        let with_answer =
            |prompt: Prompt, id| answer.iter().fold(prompt, |it, answer| it.with(id, topic.clone(), answer.clone()));
        let prompts = Vec::from_iter(who.iter().map(|&id| with_answer(self.prompt_for(id, deed.clone()), id)));
        self.attempt(prompts, self.dice.prompting)
    }

    fn strike(&mut self, who: &[Id], blow: &Blow) -> Done {
        let mut roll = |(amount, kind): &(_, Option<_>)| {
            let title = kind.map_or("Damage".to_owned(), |kind| format!("Damage, {kind}"));
            (self.dice.amount(&title, amount, blow.critical), *kind)
        };
        let &Blow { half, critical, tags, ignores_defences, save, .. } = blow;
        let injury =
            Injury { parts: blow.parts.iter().map(&mut roll).collect(), half, critical, tags, ignores_defences, save };
        self.tell_of_each(&self.everyone(|it| who.contains(&it.id) && !it.takes_turns() && it.hp == 0), |_| {
            "is dead already".to_owned()
        })?;
        let is_an_enemy =
            |&id: &Id| self.game.current().zip(self.game.get(id)).is_some_and(|(actor, it)| actor.side != it.side);
        self.game.record.ledger.action_presumed |= who.iter().any(is_an_enemy);
        let answer = match blow.saved_by {
            SavedBy::Augury => Some(Answer::Roll),
            SavedBy::Players => None,
            SavedBy::Ruling(made) => Some(if made { Answer::Yes } else { Answer::No }),
        };
        self.answered(who, &Deed::Damage(injury), &Topic::Save, answer.filter(|_| save.is_some()))
    }

    /// Before the fight, a creature that is unhurt stays so.
    fn set_max_hp(&mut self, who: &[Id], max_hp: u32) -> Done {
        if !limits::HIT_POINTS.contains(&max_hp) {
            return Err("a hit point maximum is from 1 to 100,000".to_owned());
        }
        let has_started = self.game.has_started();
        self.set(who, &format!("has a maximum of {max_hp} HP"), |it| {
            it.hp = if it.hp == it.max_hp && !has_started { max_hp } else { it.hp.min(max_hp) };
            it.max_hp = max_hp;
        })
    }

    pub fn concentrate(&mut self, who: &[Id], spell: &str) -> Done {
        self.require(who, |it| it.life == Life::Up, "is at 0 hit points")?;
        self.at_once_for(who, &Deed::EndConcentration)?;
        self.game
            .record
            .prompts
            .retain(|it| !matches!(it.command.deed, Deed::KeepConcentration { .. }) || !who.contains(&it.command.who));
        let concentration = Concentration { spell: spell.to_owned(), is_declared: true };
        let predicate = format!("concentrates{}{spell}", if spell.is_empty() { "" } else { " on " });
        self.set(who, &predicate, |it| it.concentration = Some(concentration.clone()))
    }

    /// The first open question that is put to a creature, by the places of its prompt and of itself.
    pub fn question_for(&self, id: Id, is_wanted: impl Fn(&Topic) -> bool) -> Option<(usize, usize)> {
        self.game.prompts().iter().enumerate().find_map(|(place, prompt)| {
            prompt.open().find(|(_, it)| it.who == id && is_wanted(&it.topic)).map(|(question, _)| (place, question))
        })
    }

    /// Answers the oldest prompt. Concentration can also be given up without one.
    fn settle_concentration(&mut self, id: Id, kept: bool) -> Done {
        self.require(&[id], |it| it.concentration.is_some(), "is not concentrating")?;
        match self.question_for(id, |topic| *topic == Topic::Concentration) {
            Some((prompt, question)) if kept => self.answer(prompt, question, &Answer::Yes).map(drop),
            None if kept => self.refuse(id, "has no concentration save to make"),
            _ => {
                self.tell(id, "stops concentrating");
                self.at_once_for(&[id], &Deed::EndConcentration)
            }
        }
    }

    pub fn tick_off(&mut self, id: Id, name: &str, count: i32) -> Done {
        let resources = self.game.resources(self.game.find(id)?);
        let name = pick_ability(name, resources.clone().map(|it| it.name))
            .map_err(|why| format!("{}: {why}", self.game.name_of(id)))?;
        let left = resources.filter(|it| it.name == name).map(|it| it.left).next().unwrap_or(0);
        if count > left.into() {
            return self.refuse(id, &super::words::short_of(name, left));
        }
        self.at_once_for(&[id], &Deed::Spend { pool: name.to_owned(), count })
    }

    fn add_effect(&mut self, who: &[Id], what: Improvised, caster: Option<Id>, duration: Duration) -> Done {
        if let Some(caster) = caster.filter(|&id| self.game.get(id).is_some_and(|it| it.concentration.is_none())) {
            self.concentrate(&[caster], "")?;
        }
        self.make_room_for(Some(&what))?;
        let said_before = self.log.len();
        self.at_once(|fight| {
            for &who in who {
                let deed = Deed::Gain { what: what.clone(), source: caster.unwrap_or(who), duration };
                fight.apply(&fight::Command { who, deed });
            }
        })?;
        if self.log.len() == said_before {
            self.tell_of_each(who, |_| format!("has {} as before", what.name))
        } else {
            Ok(())
        }
    }

    /// A condition is also cleared from whatever imposes it, so "restrained" frees a creature from a web.
    fn clear(&mut self, id: Id, wanted: &str) -> Done {
        let it = self.game.find(id)?;
        let conditions = self.game.conditions(it).iter().map(Word::name);
        let mut names = Vec::from_iter(
            it.effects.iter().map(|effect| effect.what.name.as_str()).chain(conditions.map(|name| name as &str)),
        );
        names.sort_unstable();
        names.dedup();
        let Ok(name) = pick(wanted, names.into_iter()) else {
            return self.refuse(id, &format!("has no condition or note \"{wanted}\""));
        };
        let condition = Condition::from_name(name);
        let is_meant =
            |what: &&Improvised| what.name == name || condition.is_some_and(|it| what.conditions.contains(it));
        let mut deeds = Vec::from_iter(
            it.effects.iter().map(|it| &it.what).filter(is_meant).map(|what| Deed::Lose(what.name.clone())),
        );
        deeds.extend((condition == Some(Condition::Exhaustion)).then_some(Deed::Exhaust(0)));
        self.at_once(|fight| deeds.into_iter().for_each(|deed| fight.apply(&fight::Command { who: id, deed })))
    }
}
