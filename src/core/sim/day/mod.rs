//! The adventuring day: one party through several fights, with what it spends carried from each to the next.

mod remedy;
mod report;
mod rest;
#[cfg(test)]
mod tests;

use std::ops::Range;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use report::Tally;
pub use report::{DayFight, DayReport};
use rest::Party;

use super::rehearsal::Rehearsal;
use super::report::rating;
use super::run::{FIRST_ESTIMATE, Settings};
use crate::core::ai::{Ai, Pacing};
use crate::core::fight::{Fight, Outcome, Plan, SeededDice, Unplayable};
use crate::core::model::{Content, Encounter, Group, Staging, is_default, limits};

/// About this many creatures fight between two reports of progress.
const CREATURES_A_BATCH: u64 = 10_000;
const DAYS_A_CHUNK: u64 = 25;

/// Fights in the order they come. The party is that of the first.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Day {
    #[serde(skip_serializing_if = "is_default")]
    pub name: String,
    pub stages: Vec<Stage>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub encounter: Encounter,
    #[serde(default, skip_serializing_if = "is_default")]
    pub short_rest_after: bool,
}

/// Why a day cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DayError {
    #[error("a day has 1 to {most} fights, not {0}", most = Day::MOST_FIGHTS)]
    Length(usize),
    #[error("a run has 1 to 100,000,000 days, not {0}")]
    DayCount(u64),
    #[error("fight {number}, {name}: {cause}")]
    Fight { number: usize, name: String, cause: Unplayable },
}

impl Day {
    pub const MOST_FIGHTS: usize = 20;

    /// Without a name.
    pub fn of(stages: Vec<Stage>) -> Self {
        Self { name: String::new(), stages }
    }

    /// A stage's monsters and allies, with the day's party in the first seats.
    pub fn encounter(&self, stage: usize) -> Encounter {
        let own = &self.stages[stage].encounter;
        let is_ambush = own.party().next().is_some() && own.party().all(|group| group.surprised);
        let party = self.stages[0].encounter.party().cloned().map(|hero| match stage {
            0 => hero,
            _ => Group { surprised: is_ambush, staging: Staging::default(), ..hero },
        });
        let others = own.groups.iter().filter(|group| !group.is_party()).cloned();
        Encounter { groups: party.chain(others).collect(), players: self.stages[0].encounter.players, ..own.clone() }
    }
}

/// A day that is ready to be played. Its settings count days.
pub struct DaySimulation {
    stages: Vec<Prepared>,
    party: Party,
    settings: Settings,
}

struct Prepared {
    name: String,
    plan: Plan,
    ai: Ai,
    short_rest_after: bool,
}

/// How many fights as large as the first of these come after it. Heroes judge that as the book does, by XP.
fn fights_to_come(stages: &[Prepared]) -> f32 {
    // However large it is, one fight has only so many rounds to spend things in.
    const MOST_FOR_ONE: f32 = 2.0;
    let xp = |stage: &Prepared| rating(&stage.plan).adjusted_2014 as f32;
    stages[1..].iter().map(|stage| (xp(stage) / xp(&stages[0]).max(1.0)).min(MOST_FOR_ONE)).sum()
}

impl DaySimulation {
    pub fn new(day: &Day, content: &Content, settings: Settings) -> Result<Self, DayError> {
        let length = day.stages.len();
        if !(1..=Day::MOST_FIGHTS).contains(&length) {
            return Err(DayError::Length(length));
        }
        if !limits::FIGHTS.contains(&settings.fights) {
            return Err(DayError::DayCount(settings.fights));
        }
        let prepare = |(index, stage): (usize, &Stage)| {
            let (name, to_come) = (stage.encounter.name.clone(), length - 1 - index);
            let plan = Plan::compile(&day.encounter(index), content, settings.damage);
            let plan = plan.map_err(|cause| DayError::Fight { number: index + 1, name: name.clone(), cause })?;
            let short_rest_after = stage.short_rest_after && to_come > 0;
            Ok(Prepared { name, ai: Ai::new(&plan), plan, short_rest_after })
        };
        let mut stages = day.stages.iter().enumerate().map(prepare).collect::<Result<Vec<_>, _>>()?;
        let party = Party::new(&day.encounter(0), &stages[0].plan);
        for index in 0..length {
            let ahead = &stages[index..];
            let until_rest =
                ahead.iter().position(|stage| stage.short_rest_after).map_or(ahead, |last| &ahead[..=last]);
            let pacing = Pacing { today: fights_to_come(ahead), before_a_rest: fights_to_come(until_rest) };
            stages[index].ai = ahead[0].ai.clone().pacing(&ahead[0].plan, pacing);
        }
        Ok(Self { stages, party, settings })
    }

    /// Plays on the current rayon pool, in batches. It stops early if `goes_on` says no to the report so far.
    ///
    /// The first batch is an estimate. Each fight is then rehearsed, and the count starts again if that changes play.
    pub fn report(&self, goes_on: impl Fn(&DayReport) -> bool) -> DayReport {
        let unrehearsed = Vec::from_iter(self.stages.iter().map(|stage| &stage.ai));
        let mut tally = self.play_batch(&unrehearsed, 0, FIRST_ESTIMATE);
        let mut report = DayReport::new(self, &tally);
        let has_more = |report: &DayReport| report.days < self.settings.fights && goes_on(report);
        if !has_more(&report) {
            return report;
        }
        let rehearse = |it: &Prepared| Rehearsal::new(&it.plan, &it.ai, self.settings.fights, &|| goes_on(&report));
        let rehearsals = Vec::from_iter(self.stages.iter().map(rehearse));
        if rehearsals.iter().any(Rehearsal::changes_play) {
            tally = Tally::new(self.stages.len());
        }
        let rehearsed = Vec::from_iter(rehearsals.iter().map(|it| &it.ai));
        loop {
            let played = self.play_batch(&rehearsed, tally.days, u64::MAX);
            tally = tally.merged(played);
            report = DayReport::new(self, &tally);
            if !has_more(&report) {
                return report;
            }
        }
    }

    /// At most `most` of the days that are left after `done`.
    fn play_batch(&self, ais: &[&Ai], done: u64, most: u64) -> Tally {
        let creatures: usize = self.stages.iter().map(|stage| stage.plan.principals.len()).sum();
        let end = self.settings.fights.min(done + (CREATURES_A_BATCH / creatures as u64).clamp(1, most));
        let chunks = (0..(end - done).div_ceil(DAYS_A_CHUNK)).into_par_iter().map(|nth| done + nth * DAYS_A_CHUNK);
        let played = chunks.map(|first| self.play(ais, first..end.min(first + DAYS_A_CHUNK)));
        played.reduce(|| Tally::new(self.stages.len()), Tally::merged)
    }

    /// There is an AI for each stage.
    fn play<'a>(&'a self, ais: &[&'a Ai], days: Range<u64>) -> Tally {
        let set_up =
            |(stage, &ai): (&'a Prepared, &&'a Ai)| Fight::new(&stage.plan, ai, SeededDice::new(&stage.plan), ());
        let mut fights = Vec::from_iter(self.stages.iter().zip(ais).map(set_up));
        let mut tally = Tally::new(self.stages.len());
        for day in days {
            let mut party_today = self.party.sets_out();
            tally.days += 1;
            for (index, (stage, fight)) in self.stages.iter().zip(&mut fights).enumerate() {
                // The first fight has the dice that it would have alone.
                fight.dice.start_fight(self.settings.seed.wrapping_add((index as u64) << 32), day);
                let (dead_before, sums) = (party_today.dead(), &mut tally.by_fight[index]);
                sums.begin(party_today.reserves());
                match index {
                    0 => fight.begin(),
                    _ => fight.begin_from(party_today.conditions()),
                }
                let outcome = fight.play_on();
                party_today.leave(fight.view(), outcome);
                sums.end(outcome, party_today.reserves(), party_today.dead() > dead_before, fight.state.field.round);
                // A goal that is failed does not end the day.
                if matches!(outcome, Outcome::Defeat | Outcome::Draw) {
                    break;
                }
                party_today.recover(stage.short_rest_after, &mut fight.dice);
            }
            tally.with_a_death += u64::from(party_today.dead() > 0);
        }
        tally
    }
}
