//! An adventuring day in words.

use super::advice::change;
use super::figures::percent;
use crate::advice::DaySuggestion;
use crate::core::sim::{DayFight, DayReport};

/// Below this share of days, where they are lost is mostly luck.
const WORTH_PLACING: f64 = 0.005;

pub const COLUMNS: [&str; 9] =
    ["Fight", "Reached", "Won", "A death", "HP before", "HP left", "Slots left", "Uses left", "Hit dice left"];

/// The cells under [`COLUMNS`].
pub fn cells(number: usize, leg: &DayFight) -> [String; 9] {
    let among_reached = |rate: Option<f64>| rate.filter(|_| leg.reached_rate > 0.0).map_or("–".to_owned(), percent);
    [
        format!("{number}. {}", leg.name),
        percent(leg.reached_rate),
        among_reached(Some(leg.win_rate)),
        among_reached(Some(leg.death_rate)),
        among_reached(Some(leg.party_hp_before)),
        among_reached(Some(leg.party_hp_left)),
        among_reached(leg.slots_left),
        among_reached(leg.uses_left),
        among_reached(Some(leg.hit_dice_left)),
    ]
}

/// The fight at which the day goes wrong, if that is worth saying.
pub fn worst(report: &DayReport) -> Option<usize> {
    report.worst().filter(|_| report.encounters.len() > 1 && 1.0 - report.survival_rate >= WORTH_PLACING)
}

/// How the day goes, and where it goes wrong.
pub fn sentences(report: &DayReport) -> Vec<String> {
    let (survives, dies) = (percent(report.survival_rate), percent(report.any_death_rate));
    let mut sentences = vec![format!("The party gets through {survives} of days, and someone dies on {dies}.")];
    if let Some(index) = worst(report) {
        let leg = &report.encounters[index];
        let mut sentence = format!(
            "It goes wrong most at fight {}, {}, which ends {} of days",
            index + 1,
            leg.name,
            percent(leg.lost_here_rate)
        );
        if index > 0 {
            sentence += &format!("; the party comes to it with {} of its hit points", percent(leg.party_hp_before));
        }
        sentences.push(sentence + ".");
    }
    sentences
}

pub fn outcome(DaySuggestion { report, on_target, .. }: &DaySuggestion) -> String {
    let (survives, dies) = (percent(report.survival_rate), percent(report.any_death_rate));
    format!("{}{survives} get through, someone dies on {dies}", if *on_target { "" } else { "Off target: " })
}

/// A line for each fight that is changed.
pub fn changes(suggestion: &DaySuggestion) -> Vec<String> {
    let changed = suggestion.changes.iter().zip(1..).filter(|(changes, _)| !changes.is_empty());
    let line = |(changes, number): (&Vec<_>, u32)| {
        format!("Fight {number}: {}", Vec::from_iter(changes.iter().map(change)).join("; "))
    };
    let lines: Vec<_> = changed.map(line).collect();
    if lines.is_empty() { vec!["Leave it as it is".to_owned()] } else { lines }
}

/// A day without a name goes by its fights.
#[cfg(any(test, feature = "gui"))]
pub fn name(day: &crate::core::sim::Day) -> String {
    let fights = || super::join_with(day.stages.iter().map(|stage| stage.encounter.name()), "and");
    if day.name.trim().is_empty() { fights() } else { day.name.clone() }
}
