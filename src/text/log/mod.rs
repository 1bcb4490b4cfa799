//! Tells a fight move by move.

mod status;
mod teller;
#[cfg(test)]
mod tests;

use std::ops::Range;

use super::{counted, reasons};
use crate::core::fight::{Event, Outcome, Plan};
use crate::core::model::Side;
use crate::core::sim::Replay;
use teller::{Namer, Teller};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Voice {
    Heading,
    /// Something that a creature of this side does.
    Deed(Side),
    /// What comes of it.
    Result,
    /// Someone drops or dies.
    Grave,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub voice: Voice,
    pub text: String,
    /// For the first line of a move in a replay, why it was chosen.
    pub why: Option<String>,
}

/// One move of a replay, or what the start of a turn brings.
pub struct Step {
    #[cfg_attr(not(feature = "gui"), allow(dead_code, reason = "only the window reads it"))]
    pub round: u16,
    /// Its places among the replay's events.
    pub events: Range<usize>,
    /// There is at least one.
    pub lines: Vec<LogLine>,
}

pub fn tell(plan: &Plan, replay: &Replay) -> Vec<LogLine> {
    steps(plan, replay).0.into_iter().flat_map(|step| step.lines).collect()
}

/// Also gives the name that each seat goes by.
pub fn steps(plan: &Plan, replay: &Replay) -> (Vec<Step>, Vec<String>) {
    let names = plan.seats.iter().map(|seat| seat.name.clone()).collect();
    let (mut teller, mut steps) = (Teller::new(plan, names, None), Vec::new());
    teller.tell_initiative(&replay.events);
    let mut reasons = replay.reasons.iter();
    for (place, &event) in replay.events.iter().enumerate() {
        if matches!(event, Event::Round(_) | Event::Turn(_) | Event::Decided(_)) {
            teller.end_step(place, &mut steps);
        }
        if let Event::Decided(seat) = event {
            teller.why =
                reasons.next().map(|reasoning| (plan[seat].side, reasons::why(plan, &teller.names, reasoning)));
        }
        teller.tell(event);
    }
    teller.end_step(replay.events.len(), &mut steps);
    let ending = match replay.outcome {
        Outcome::Win => format!("The heroes win after {}.", counted(teller.round, "round")),
        Outcome::Defeat => format!("The party falls after {}.", counted(teller.round, "round")),
        Outcome::WardDied => {
            format!("The heroes fail after {}: one whom they were to protect is dead.", counted(teller.round, "round"))
        }
        Outcome::OutOfTime => format!("The heroes fail: time runs out after {}.", counted(teller.round, "round")),
        Outcome::Draw => "Nobody has won after 100 rounds.".to_owned(),
    };
    teller.lines.push(LogLine { voice: Voice::Heading, text: ending, why: None });
    let events = steps.last().map_or(0, |last| last.events.end)..replay.events.len();
    steps.push(Step { round: teller.round, events, lines: teller.lines });
    (steps, teller.names)
}

/// Tells some events of a game. `names` are by seat, and `newcomer` gives that of a creature that is summoned.
pub fn tell_at_the_table(plan: &Plan, names: Vec<String>, newcomer: Namer, events: &[Event]) -> Vec<String> {
    let mut teller = Teller::new(plan, names, Some(newcomer));
    events.iter().for_each(|&event| teller.tell(event));
    let line = |LogLine { voice, text, .. }| if voice == Voice::Heading { text + "." } else { text };
    teller.lines.into_iter().map(line).collect()
}
