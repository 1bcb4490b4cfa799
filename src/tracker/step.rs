//! A game while one command works on it: puts commands to the fight, and keeps those that have to wait.

use std::collections::VecDeque;
use std::sync::Arc;

use super::Refusal;
use super::game::Game;
use super::prompt::{Answer, Given, Prompt, Prompting, Topic};
use super::questions::Run;
use super::record::Record;
use super::referee::{Referee, RefereedFight};
use super::roller::Roller;
use super::words;
use crate::core::fight::{Command, Deed, Event, Id, Improvised, Seat, Snapshot};
use crate::text::log;

/// Triggers that keep setting each other off are cut short.
const MOST_COMMANDS: usize = 10_000;

pub(super) struct Step<'a> {
    pub game: Game,
    pub dice: &'a mut Roller,
    pub log: Vec<String>,
}

pub(super) type Done = Result<(), Refusal>;

impl Step<'_> {
    pub fn say(&mut self, sentence: String) {
        self.log.push(sentence);
    }

    /// Logs a sentence whose subject is a creature.
    pub fn tell(&mut self, id: Id, predicate: impl std::fmt::Display) {
        self.log.push(format!("{} {predicate}.", self.game.name_of(id)));
    }

    pub fn refuse<T>(&self, id: Id, predicate: &str) -> Result<T, Refusal> {
        Err(format!("{} {predicate}", self.game.name_of(id)))
    }

    /// The game master's word on how things stand, which no rule follows from.
    pub fn edit(&mut self, change: impl FnOnce(&mut Snapshot)) -> Done {
        change(&mut self.game.record.snapshot);
        self.make_room_for(None)
    }

    /// Brings the fight in line with the record, ready for an effect that no ability is behind.
    pub fn make_room_for(&mut self, coming: Option<&Improvised>) -> Done {
        self.game = Game::new(std::mem::take(&mut self.game.record), Some(&self.game.compiled), coming)?;
        Ok(())
    }

    pub fn prompt_for(&mut self, who: Id, deed: Deed) -> Prompt {
        Prompt::new(Command { who, deed }, self.dice.luck())
    }

    /// Has each creature do the same, with the prompts that it calls for.
    pub fn each(&mut self, who: &[Id], deed: &Deed) -> Done {
        let prompts = Vec::from_iter(who.iter().map(|&id| self.prompt_for(id, deed.clone())));
        self.attempt(prompts, self.dice.prompting)
    }

    /// Plays something that cannot wait for answers. What it sets off still may.
    pub fn at_once(&mut self, play: impl FnOnce(&mut RefereedFight)) -> Done {
        let (compiled, prompting) = (Arc::clone(&self.game.compiled), self.dice.prompting);
        let (state, notes) = Referee::new(&compiled, None, prompting, self.dice).run(self.game.state.clone(), play);
        self.game.state = state;
        self.take_stock(&notes.events)?;
        let postponed = self.prompts_for(notes.postponed);
        if postponed.is_empty() { Ok(()) } else { self.attempt(postponed, prompting) }
    }

    /// Tries commands one after another. Those that lack an answer join the game's prompts.
    pub fn attempt(&mut self, prompts: impl Into<VecDeque<Prompt>>, prompting: Prompting) -> Done {
        let (mut queue, compiled) = (prompts.into(), Arc::clone(&self.game.compiled));
        let (names, mut events) = (self.game.seat_names(), Vec::new());
        for _ in 0..MOST_COMMANDS {
            let Some(prompt) = queue.pop_front() else { break };
            if !self.game.view().is_due(&prompt.command) {
                continue;
            }
            let referee = Referee::new(&compiled, Some(&prompt), prompting, self.dice);
            let (state, notes) = referee.attempt(self.game.state.clone());
            let run =
                Run { before: self.game.view(), after: &state, notes: &notes, command: &prompt.command, names: &names };
            if let Some(asking) = run.asking(&prompt) {
                self.game.record.prompts.push(Arc::new(asking));
                continue;
            }
            self.game.state = state;
            events.extend(notes.events);
            let unasked = |command: Command| {
                Prompt::new(command.clone(), prompt.luck).with(command.who, Topic::Effect, Answer::Yes)
            };
            let mut next = Vec::from_iter(prompt.then.iter().cloned().map(unasked));
            next.extend(self.prompts_for(notes.postponed));
            next.into_iter().rev().for_each(|prompt| queue.push_front(prompt));
        }
        self.take_stock(&events)
    }

    fn prompts_for(&mut self, postponed: Vec<Command>) -> Vec<Prompt> {
        let mut prompts: Vec<Prompt> = Vec::new();
        for command in postponed {
            let view = self.game.view();
            let waiting =
                || self.game.prompts().iter().map(|it| &it.command).chain(prompts.iter().map(|it| &it.command));
            // Each wound calls for its own save, but one prompt is enough for what comes round every turn.
            if !matches!(command.deed, Deed::KeepConcentration { .. }) && waiting().any(|it| *it == command) {
                continue;
            }
            let kills = view.trigger_in(&command).is_some_and(|what| what.kills_outright());
            match prompts.last_mut().filter(|last| kills && last.command.who == command.who) {
                Some(last) => last.then.push(command),
                None => prompts.push(Prompt::new(command, self.dice.luck())),
            }
        }
        prompts
    }

    /// Writes the fight's state into the record, and logs what has happened.
    fn take_stock(&mut self, events: &[Event]) -> Done {
        let (game, plan) = (&self.game, &self.game.compiled.plan);
        let mut snapshot = game.snapshot().updated(game.view());
        for event in events {
            if let Event::Damage { target, dealt, .. } = *event
                && let Some(it) = snapshot.get_mut(plan[target].id)
            {
                it.damage_taken = it.damage_taken.saturating_add(dealt as u32);
            }
        }
        let newcomer = |seat: Seat| snapshot.get(plan[seat].id).map(|it| it.name.clone());
        // Only the turn that the game comes to is worth naming, and not that of each member of a mob.
        let current = snapshot.scene.turn.and_then(|id| snapshot.get(id)).map(|it| it.name.as_str());
        let is_news = |line: &String| words::whose_turn(line).is_none_or(|name| Some(name) == current);
        self.log.extend(log::tell_at_the_table(plan, game.seat_names(), &newcomer, events).into_iter().filter(is_news));
        self.game.record.snapshot = snapshot;
        self.make_room_for(None)
    }

    fn take_prompt(&mut self, place: usize) -> Result<Prompt, Refusal> {
        let prompts = &mut self.game.record.prompts;
        (place < prompts.len())
            .then(|| Arc::unwrap_or_clone(prompts.remove(place)))
            .ok_or("there is nothing to answer".into())
    }

    /// Tries a prompt again. If it still waits, it keeps its place.
    fn retry(&mut self, place: usize, prompt: Prompt) -> Result<bool, Refusal> {
        let (command, others) = (prompt.command.clone(), self.game.prompts().len());
        self.attempt([prompt], self.dice.prompting)?;
        let prompts = &mut self.game.record.prompts;
        let still_waits = prompts.get(others).is_some_and(|it| it.command == command);
        if still_waits {
            prompts[place..=others].rotate_right(1);
        }
        Ok(still_waits)
    }

    /// Returns whether the prompt still waits.
    pub fn answer(&mut self, place: usize, question: usize, answer: &Answer) -> Result<bool, Refusal> {
        let mut prompt = self.take_prompt(place)?;
        let asked = prompt.questions.get(question).ok_or("there is nothing to answer")?.clone();
        if !asked.takes(answer) {
            return Err(format!("that does not answer the prompt: {}", asked.text));
        }
        if asked.outcome.is_some() {
            let earlier =
                prompt.answers.iter().rposition(|Given(who, topic, _)| (*who, topic) == (asked.who, &asked.topic));
            earlier.into_iter().for_each(|earlier| _ = prompt.answers.remove(earlier));
        }
        if let (Answer::On(named), Deed::Trigger { on, .. }) = (answer, &mut prompt.command.deed) {
            on.clone_from(named);
        }
        let said_before = self.log.len();
        let still_waits = self.retry(place, prompt.with(asked.who, asked.topic, answer.clone()))?;
        if !still_waits && self.log.len() == said_before {
            self.say(format!("Passed over: {}", asked.text));
        }
        Ok(still_waits)
    }

    /// Gives each of a prompt's questions the answer that `decide` has for it, until it has none.
    pub fn answer_while(
        &mut self,
        place: usize,
        decide: impl Fn(&Game, &Topic, Id) -> Option<Answer>,
    ) -> Result<bool, Refusal> {
        loop {
            let prompt = self.game.prompts().get(place).ok_or("there is nothing to answer")?;
            let answerable = prompt.open().find_map(|(nth, it)| Some((nth, decide(&self.game, &it.topic, it.who)?)));
            let Some((question, answer)) = answerable else { return Ok(true) };
            if !self.answer(place, question, &answer)? {
                return Ok(false);
            }
        }
    }

    pub fn dismiss(&mut self, place: usize) -> Done {
        let prompt = self.take_prompt(place)?;
        self.log.extend(prompt.open().take(1).map(|(_, question)| format!("Passed over: {}", question.text)));
        Ok(())
    }

    pub fn roll_all(&mut self) -> Done {
        let prompts = std::mem::take(&mut self.game.record.prompts);
        self.attempt(Vec::from_iter(prompts.into_iter().map(Arc::unwrap_or_clone)), Prompting::None)
    }

    /// Tries again the actions that wait, as what has just happened may have settled them. A Shield that was cast
    /// against one goblin is up for the next.
    pub fn retry_actions(&mut self) -> Done {
        let is_an_action = |it: &Prompt| matches!(it.command.deed, Deed::Use(_) | Deed::PlayTurn);
        self.retry_where(|_, it| is_an_action(it))
    }

    pub fn retry_where(&mut self, is_stale: impl Fn(&Game, &Prompt) -> bool) -> Done {
        let mut place = 0;
        for _ in 0..self.game.prompts().len() {
            let still_waits = !is_stale(&self.game, &self.game.prompts()[place]) || {
                let prompt = self.take_prompt(place)?;
                self.retry(place, prompt)?
            };
            place += usize::from(still_waits);
        }
        Ok(())
    }

    /// Drops the prompts that no longer matter, and those for a concentration that has given way to another.
    pub fn tidy(&mut self, before: &Record) -> Done {
        let spell =
            |snapshot: &Snapshot, id| snapshot.get(id).and_then(|it| Some(it.concentration.as_ref()?.spell.clone()));
        let mut prompts = std::mem::take(&mut self.game.record.prompts);
        prompts.retain(|prompt| {
            let (command, was_there) = (&prompt.command, || before.prompts.iter().any(|it| Arc::ptr_eq(it, prompt)));
            let is_for_another_spell = matches!(command.deed, Deed::KeepConcentration { .. })
                && spell(&before.snapshot, command.who) != spell(self.game.snapshot(), command.who)
                && was_there();
            self.game.view().is_due(command) && !is_for_another_spell
        });
        self.game.record.prompts = prompts;
        self.retry_where(|game, prompt| {
            let is_asked_of_nobody = |id| game.get(id).is_none_or(|it| !it.takes_turns()) && id != prompt.command.who;
            prompt.open().next().is_none() || prompt.open().any(|(_, it)| is_asked_of_nobody(it.who))
        })
    }
}
