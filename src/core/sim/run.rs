//! The runner.

use std::sync::OnceLock;

use rayon::prelude::*;

use super::rehearsal::Rehearsal;
use super::tally::Tally;
use super::{Report, Unplayed};
use crate::core::ai::{Ai, Explaining, Reasoning};
use crate::core::fight::{Event, Fight, Outcome, Plan, SeededDice, Unplayable};
use crate::core::model::{Content, DamageMode, Encounter, Fidelity, limits};

/// About this many turns are played between two reports of progress.
const TURNS_A_BATCH: u64 = 250_000;
/// So many fights give a first estimate, which does not wait for the rehearsal.
pub const FIRST_ESTIMATE: u64 = 200;
const CHUNKS_A_THREAD: u64 = 16;

/// How an encounter is simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Settings {
    /// How many fights to play: 1 to 100,000,000.
    pub fights: u64,
    /// The same encounter and seed give the same report, on any number of threads.
    pub seed: u64,
    /// Whether damage is rolled, as it is by default, or averaged.
    pub damage: DamageMode,
}

impl Default for Settings {
    fn default() -> Self {
        Self { fights: 10_000, seed: 1, damage: DamageMode::default() }
    }
}

/// An encounter that is ready to be played.
pub struct Simulation {
    pub plan: Plan,
    pub settings: Settings,
    ai: Ai,
    rehearsal: OnceLock<Rehearsal>,
    pub(super) not_simulated: Vec<Unplayed>,
    pub(super) approximated: Vec<Unplayed>,
}

/// One fight, move by move.
pub struct Replay {
    pub events: Vec<Event>,
    pub outcome: Outcome,
    /// One for each `Event::Decided`.
    pub reasons: Vec<Reasoning>,
}

impl Simulation {
    pub fn new(encounter: &Encounter, content: &Content, settings: Settings) -> Result<Self, Unplayable> {
        if !limits::FIGHTS.contains(&settings.fights) {
            return Err(Unplayable::FightCount(settings.fights));
        }
        let plan = Plan::compile(encounter, content, settings.damage)?;
        Ok(Self {
            not_simulated: labelled(encounter, content, Fidelity::NotSimulated),
            approximated: labelled(encounter, content, Fidelity::Approximate),
            ai: Ai::new(&plan),
            rehearsal: OnceLock::new(),
            plan,
            settings,
        })
    }

    pub fn start(&self) -> Run<'_> {
        Run { simulation: self, tally: Tally::new(&self.plan), rehearsal: None }
    }

    pub fn report(&self) -> Report {
        let mut run = self.start();
        while run.advance(&|| true) {}
        run.report()
    }

    /// A fight as the verdict played it, or as the first estimate did if the sides have not rehearsed yet.
    pub fn replay(&self, index: u64) -> Replay {
        let tactics = Explaining::new(self.ai_in_use());
        let mut fight = Fight::new(&self.plan, &tactics, SeededDice::new(&self.plan), Vec::new());
        fight.dice.start_fight(self.settings.seed, index);
        let (outcome, events) = (fight.play(), fight.observer);
        Replay { events, outcome, reasons: tactics.into_reasons() }
    }

    /// How a replay stands at one of its events, or after them all. Playing it again is cheaper than keeping each state.
    #[cfg(feature = "gui")]
    pub fn state_at(&self, index: u64, event: usize) -> crate::core::fight::State {
        let (tactics, still) = (Explaining::new(self.ai_in_use()), super::still::Still::at(event));
        let mut fight = Fight::new(&self.plan, &tactics, SeededDice::new(&self.plan), still);
        fight.dice.start_fight(self.settings.seed, index);
        fight.play();
        fight.observer.state.unwrap_or(fight.state)
    }

    fn ai_in_use(&self) -> &Ai {
        self.rehearsal.get().map_or(&self.ai, |it| &it.ai)
    }

    /// `None` if `goes_on` has cut it short.
    fn rehearse(&self, goes_on: &dyn Fn() -> bool) -> Option<&Rehearsal> {
        // It is made outside the lock, since rayon may run another task of this pool on the waiting thread.
        self.rehearsal.get().or_else(|| {
            let rehearsal = Rehearsal::new(&self.plan, &self.ai, self.settings.fights, goes_on);
            goes_on().then(|| self.rehearsal.get_or_init(|| rehearsal))
        })
    }

    fn play(&self, ai: &Ai, indices: std::ops::Range<u64>) -> Tally<'_> {
        let mut fight = Fight::new(&self.plan, ai, SeededDice::new(&self.plan), Tally::new(&self.plan));
        for index in indices {
            fight.dice.start_fight(self.settings.seed, index);
            let outcome = fight.play();
            fight.observer.close_fight(&fight.state, outcome, index);
        }
        fight.observer
    }
}

/// A simulation under way. Its report can be read after any batch.
pub struct Run<'a> {
    simulation: &'a Simulation,
    tally: Tally<'a>,
    /// The first estimate does not wait for it.
    rehearsal: Option<&'a Rehearsal>,
}

impl Run<'_> {
    /// Plays one batch on the current rayon pool. Returns whether there is more to play, and `goes_on` still wants it.
    ///
    /// The first batch is an estimate. The sides then rehearse, and the count starts again if they learn anything.
    pub fn advance(&mut self, goes_on: &dyn Fn() -> bool) -> bool {
        let simulation = self.simulation;
        if self.done() > 0 && self.rehearsal.is_none() {
            let Some(rehearsal) = simulation.rehearse(goes_on) else { return false };
            if rehearsal.changes_play() {
                self.tally = Tally::new(&simulation.plan);
            }
            self.rehearsal = Some(rehearsal);
        }
        let (ai, done) = (self.rehearsal.map_or(&simulation.ai, |it| &it.ai), self.done());
        let affordable = TURNS_A_BATCH * done / self.tally.turns.max(1);
        let batch = if done == 0 { FIRST_ESTIMATE } else { affordable.clamp(1, 4 * done) };
        let end = simulation.settings.fights.min(done + batch);
        let threads = rayon::current_num_threads() as u64;
        let chunk = (end - done).div_ceil(if threads == 1 { 1 } else { threads * CHUNKS_A_THREAD }).max(8);
        let chunks = (0..(end - done).div_ceil(chunk)).into_par_iter().map(|nth| done + nth * chunk);
        let played =
            chunks.map(|first| simulation.play(ai, first..end.min(first + chunk))).reduce_with(|mut sum, more| {
                sum.merge(&more);
                sum
            });
        played.inspect(|played| self.tally.merge(played));
        end < simulation.settings.fights && goes_on()
    }

    pub fn done(&self) -> u64 {
        self.tally.fights
    }

    pub fn report(&self) -> Report {
        let Simulation { plan, settings, not_simulated, approximated, .. } = self.simulation;
        let lessons = self.rehearsal.and_then(|it| it.lessons.as_deref());
        Report::new(plan, settings.seed, &self.tally, lessons, [not_simulated, approximated])
    }
}

fn labelled(encounter: &Encounter, content: &Content, fidelity: Fidelity) -> Vec<Unplayed> {
    let mut found = Vec::new();
    for creature in encounter.groups.iter().map(|group| &group.creature) {
        for label in
            content.catalog_of(creature).labels(creature).into_iter().filter(|label| label.fidelity == fidelity)
        {
            let item = Unplayed { creature: creature.name.clone(), ability: label.name, note: label.note };
            if !found.contains(&item) {
                found.push(item);
            }
        }
    }
    found
}
