//! The fights of a run that are worth watching.

use crate::core::sim::Report;

#[derive(Clone, Copy)]
pub struct Example {
    pub label: &'static str,
    pub title: &'static str,
    pub index: fn(&Report) -> Option<u64>,
}

pub const TYPICAL: Example =
    Example { label: "Typical", title: "A typical fight", index: |report| Some(report.examples.typical) };

pub const EXAMPLES: [Example; 3] = [
    TYPICAL,
    Example { label: "Closest win", title: "The closest win", index: |report| report.examples.closest_win },
    Example { label: "A defeat", title: "A defeat", index: |report| report.examples.defeat },
];
