//! A game with its history, kept in a file if it has one.

use std::path::Path;

use super::journal::{Change, Entry, Journal};
use super::{Command, Game, Refusal, Roller};
use crate::error::{Error, Result};

/// How much history is kept when a game's file has to be written afresh.
const STEPS_REWRITTEN: usize = 1_000;

pub struct Session {
    /// Never empty.
    steps: Vec<(Game, Vec<String>)>,
    /// Those after this one have been undone.
    now: usize,
    journal: Option<Journal>,
}

impl Default for Session {
    fn default() -> Self {
        Self { steps: vec![Default::default()], now: 0, journal: None }
    }
}

impl Session {
    /// Resumes the game in a file, or begins one there.
    pub fn open(path: &Path) -> Result<Self> {
        let (journal, entries) = Journal::open(path)?;
        let mut session = Self::default();
        for (line, entry) in entries {
            let replayed = match entry {
                Entry::Step(change) => change.applied_to(session.game()).map(|game| session.push(game, change.log)),
                Entry::SetUp(change) => change.applied_to(&Game::default()).map(|game| session.set_up(game)),
                Entry::Undo => session.undo(),
                Entry::Redo => session.redo(),
            };
            replayed.map_err(|cause| Error::at(path.display(), format!("line {line}: {cause}")))?;
        }
        Ok(Self { journal: Some(journal), ..session })
    }

    pub fn game(&self) -> &Game {
        &self.steps[self.now].0
    }

    /// How many steps stand, not counting those that were undone.
    pub fn position(&self) -> usize {
        self.now
    }

    pub fn log(&self) -> impl DoubleEndedIterator<Item = &[String]> {
        self.steps[1..self.now + 1].iter().map(|(_, log)| log.as_slice())
    }

    pub fn can_undo(&self) -> bool {
        self.now > 0
    }

    pub fn can_redo(&self) -> bool {
        self.now + 1 < self.steps.len()
    }

    pub fn run(&mut self, command: &Command, dice: &mut Roller) -> std::result::Result<(), Refusal> {
        let (game, log) = self.game().after(command, dice)?;
        self.push(game, log);
        Ok(())
    }

    /// Makes `game` the beginning of the history.
    pub fn set_up(&mut self, game: Game) {
        self.journal.iter_mut().for_each(Journal::start_over);
        (self.steps, self.now) = (vec![(game, Vec::new())], 0);
    }

    /// Begins another game. Undo brings back the one before as it stood, but not its history.
    pub fn begin(&mut self, game: Game) {
        self.set_up(self.game().clone());
        let opening =
            format!("{} is on the table.", if game.table.name.is_empty() { "A new game" } else { &game.table.name });
        self.push(game, vec![opening]);
    }

    fn push(&mut self, game: Game, log: Vec<String>) {
        if let Some(journal) = &mut self.journal {
            journal.queue(&Entry::Step(Box::new(Change::between(&self.steps[self.now].0, &game, log.clone()))));
        }
        self.now += 1;
        self.steps.truncate(self.now);
        self.steps.push((game, log));
    }

    pub fn undo(&mut self) -> std::result::Result<(), Refusal> {
        self.now = self.now.checked_sub(1).ok_or("there is nothing to undo")?;
        self.journal.iter_mut().for_each(|journal| journal.queue(&Entry::Undo));
        Ok(())
    }

    pub fn redo(&mut self) -> std::result::Result<(), Refusal> {
        if !self.can_redo() {
            return Err("there is nothing to redo".to_owned());
        }
        self.now += 1;
        self.journal.iter_mut().for_each(|journal| journal.queue(&Entry::Redo));
        Ok(())
    }

    /// Call after each change. If it fails, the game goes on and the next call tries again.
    pub fn save(&mut self) -> Result<()> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        if !journal.can_be_added_to() {
            let first = self.now.saturating_sub(STEPS_REWRITTEN);
            journal.start_over();
            journal.queue(&Entry::SetUp(Box::new(Change::between(&Game::default(), &self.steps[first].0, Vec::new()))));
            for [(before, _), (after, log)] in self.steps[first..].array_windows() {
                journal.queue(&Entry::Step(Box::new(Change::between(before, after, log.clone()))));
            }
            (self.now + 1..self.steps.len()).for_each(|_| journal.queue(&Entry::Undo));
            self.steps.drain(..first);
            self.now -= first;
        }
        journal.save()
    }
}
