//! A game with its history, kept in a file if it has one.

use std::path::Path;

use super::Refusal;
use super::change::{Change, Entry};
use super::command::Command;
use super::game::Game;
use super::journal::{Journal, REWRITTEN};
use super::record::Record;
use super::roller::Roller;
use crate::error::{Error, Result};

#[derive(Default)]
pub struct Session {
    history: History,
    /// The history's present step.
    game: Game,
    journal: Option<Journal>,
    /// The file does not hold this history's beginning.
    is_new: bool,
    has_changed: bool,
    /// Once it has been written, a file that goes missing is written again.
    was_saved: bool,
}

struct History {
    /// Never empty.
    steps: Vec<(Record, Vec<String>)>,
    /// Those after this one have been undone.
    now: usize,
}

impl Default for History {
    fn default() -> Self {
        Self::from(Record::default())
    }
}

impl From<Record> for History {
    fn from(first: Record) -> Self {
        Self { steps: vec![(first, Vec::new())], now: 0 }
    }
}

impl History {
    fn record(&self) -> &Record {
        &self.steps[self.now].0
    }

    fn push(&mut self, record: Record, log: Vec<String>) {
        self.now += 1;
        self.steps.truncate(self.now);
        self.steps.push((record, log));
    }

    fn before(&self) -> Result<usize, Refusal> {
        self.now.checked_sub(1).ok_or_else(|| "there is nothing to undo".to_owned())
    }

    fn after(&self) -> Result<usize, Refusal> {
        Some(self.now + 1).filter(|&next| next < self.steps.len()).ok_or_else(|| "there is nothing to redo".to_owned())
    }

    fn replay(&mut self, entry: Entry<Change>) -> Result<(), String> {
        match entry {
            Entry::Step(change) => self.push(change.applied_to(self.record())?, change.log),
            Entry::SetUp(change) => *self = change.applied_to(&Record::default())?.into(),
            Entry::Undo => self.now = self.before()?,
            Entry::Redo => self.now = self.after()?,
        }
        Ok(())
    }

    /// What a step did, in a line.
    fn describe(&self, step: usize) -> &str {
        let (record, log) = &self.steps[step];
        let asked = || record.prompts.last()?.questions.first().map(|question| &question.text);
        log.first().or_else(asked).map_or("a command that changed nothing.", String::as_str)
    }

    /// The lines of a file that holds it all. With a budget, the oldest steps are forgotten until it fits.
    fn lines(&mut self, mut budget: Option<usize>) -> Vec<String> {
        let (mut lines, mut first) = (vec![Entry::Undo.line(); self.steps.len() - 1 - self.now], self.steps.len() - 1);
        while first > self.now || first > 0 && budget != Some(0) {
            let [(before, _), (after, log)] = [&self.steps[first - 1], &self.steps[first]];
            let line = lines.push_mut(Entry::Step(Change::between(before, after, log.clone())).line());
            (budget, first) = (budget.map(|left| left.saturating_sub(line.len())), first - 1);
        }
        lines.push(Entry::SetUp(Change::between(&Record::default(), &self.steps[first].0, Vec::new())).line());
        self.steps.drain(..first);
        self.now -= first;
        lines.reverse();
        lines
    }
}

impl Session {
    /// Resumes the game in a file, or begins one there.
    pub fn open(path: &Path) -> Result<Self> {
        let mut history = History::default();
        let journal = Journal::open(path, |entry| history.replay(entry))?;
        let game = Game::resume(history.record(), None).map_err(|cause| Error::at(path.display(), cause))?;
        Ok(Self { history, game, journal: Some(journal), ..Self::default() })
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// What was said of each step that stands.
    pub fn log(&self) -> impl DoubleEndedIterator<Item = &[String]> {
        self.history.steps[1..=self.history.now].iter().map(|(_, log)| log.as_slice())
    }

    /// What Undo would take back.
    pub fn to_undo(&self) -> Option<&str> {
        self.history.before().ok().map(|_| self.history.describe(self.history.now))
    }

    pub fn to_redo(&self) -> Option<&str> {
        self.history.after().ok().map(|step| self.history.describe(step))
    }

    pub fn run(&mut self, command: &Command, dice: &mut Roller) -> Result<(), Refusal> {
        let (game, log) = self.game.after(command, dice)?;
        self.push(game, log);
        Ok(())
    }

    /// Makes `game` the beginning of the history.
    pub fn set_up(&mut self, game: Game) {
        (self.history, self.game) = (game.record.clone().into(), game);
        (self.is_new, self.has_changed) = (true, true);
    }

    fn push(&mut self, game: Game, log: Vec<String>) {
        self.note(|history| Entry::Step(Change::between(history.record(), &game.record, log.clone())));
        self.history.push(game.record.clone(), log);
        self.game = game;
    }

    fn note(&mut self, entry: impl FnOnce(&History) -> Entry<Change>) {
        self.has_changed = true;
        if let Some(journal) = &mut self.journal {
            journal.queue(&entry(&self.history));
        }
    }

    /// Returns a line that says what was undone.
    pub fn undo(&mut self) -> Result<String, Refusal> {
        let said = format!("Undone: {}", self.history.describe(self.history.now));
        self.go_to(self.history.before()?, Entry::Undo).map(|()| said)
    }

    pub fn redo(&mut self) -> Result<String, Refusal> {
        self.go_to(self.history.after()?, Entry::Redo)?;
        Ok(format!("Redone: {}", self.history.describe(self.history.now)))
    }

    fn go_to(&mut self, step: usize, entry: Entry<Change>) -> Result<(), Refusal> {
        self.game = Game::resume(&self.history.steps[step].0, Some(&self.game))?;
        self.history.now = step;
        self.note(|_| entry);
        Ok(())
    }

    /// Call after each change. If it fails, the game goes on and the next call tries again.
    pub fn save(&mut self) -> Result<()> {
        let is_due = |journal: &&mut Journal| self.has_changed || self.was_saved && !journal.is_intact();
        let Some(journal) = self.journal.as_mut().filter(is_due) else { return Ok(()) };
        if self.is_new || !journal.is_intact() {
            journal.rewrite(self.history.lines(None))?;
        } else {
            journal.append()?;
        }
        if journal.is_too_long() {
            journal.rewrite(self.history.lines(Some(REWRITTEN)))?;
        }
        (self.is_new, self.has_changed, self.was_saved) = (false, false, true);
        Ok(())
    }
}

#[cfg(any(test, feature = "gui"))]
impl Session {
    /// How many steps stand, not counting those that were undone.
    pub fn position(&self) -> usize {
        self.history.now
    }

    /// The present game as it stood before its first turn, if the history has that.
    pub fn opening(&self) -> Option<Game> {
        let earlier = self.history.steps[..=self.history.now].iter().rev().map(|(record, _)| record);
        let opening = earlier.take_while(|it| !it.ledger.began_midway).find(|it| it.snapshot.scene.round == 0)?;
        Game::new(opening.clone(), None, None).ok()
    }

    /// Begins another game. Undo brings back the one before, with its history.
    pub fn begin(&mut self, game: Game) {
        let opening = format!("{} is on the table.", if game.name().is_empty() { "A new game" } else { game.name() });
        self.push(game, vec![opening]);
    }

    /// Whether there are changes that the last save could not write.
    pub fn is_unsaved(&self) -> bool {
        self.has_changed && self.journal.is_some()
    }
}
