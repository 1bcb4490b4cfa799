//! `what-if`

use serde_json::{Value, json};

use super::advice::{Odds, odds_table};
use super::effort::Effort;
use super::naming::groups_named;
use super::output::Output;
use super::progress::Progress;
use super::staging::Staged;
use crate::advice::{Axis, Point, WhatIf, sweep, what_if};
use crate::core::model::Encounter;
use crate::core::sim::Report;
use crate::error::Result;
use crate::text::advice;

#[derive(clap::Args)]
pub struct Arguments {
    /// Chart the odds against the number of this creature
    #[arg(long, value_name = "NAME", group = "axis")]
    count: Option<String>,
    /// Chart the odds against this creature's hit points
    #[arg(long, value_name = "NAME", group = "axis")]
    hp: Option<String>,
    /// Chart the odds against the party's level
    #[arg(long, group = "axis")]
    party_level: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    staged: Staged,
}

impl Arguments {
    fn axis(&self, encounter: &Encounter) -> Result<Option<Axis>> {
        let group = |flag, name: &str| groups_named(encounter, flag, name, None).map(|groups| groups[0]);
        Ok(match (&self.count, &self.hp) {
            (Some(name), _) => Some(Axis::Count(group("--count", name)?)),
            (_, Some(name)) => Some(Axis::HitPoints(group("--hp", name)?)),
            _ => self.party_level.then_some(Axis::PartyLevel),
        })
    }
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let encounter = arguments.staged.encounter(&super::open_library()?)?;
    let (axis, settings, progress) = (arguments.axis(&encounter)?, arguments.effort.start()?, Progress::start(output));
    let method = format!("All on the same dice · seed {}", settings.seed);
    if let Some(axis) = axis {
        let points = sweep(&encounter, axis, settings, &progress);
        let (points, name) = (progress.finish(points)?, advice::axis(axis, &encounter));
        let item = |Point { value, report }: &Point| labelled("value", json!(value), report);
        let rows = points.iter().map(|point| (point.value.to_string(), &point.report));
        return output.print(
            || json!({"seed": settings.seed, "axis": name, "points": Vec::from_iter(points.iter().map(item))}),
            || format!("{}\n\n{method}", odds_table(&name, rows)),
        );
    }
    let answer = what_if(&encounter, settings, &progress);
    let answer = progress.finish(answer)?;
    output.print(|| to_json(&answer, settings.seed), || format!("{}\n\n{method}", summary(&answer)))
}

/// A report's odds with one more field.
pub fn labelled(key: &str, label: Value, report: &Report) -> Value {
    let mut item = json!({key: label});
    if let (Value::Object(item), Value::Object(odds)) = (&mut item, json!(Odds::from(report))) {
        item.extend(odds);
    }
    item
}

fn to_json(answer: &WhatIf, seed: u64) -> Value {
    let scenarios = answer.scenarios.iter().map(|(it, report)| labelled("name", json!(advice::scenario(it)), report));
    let drivers = answer.drivers.iter().map(|it| {
        json!({"creature": it.cause.creature(), "harm": it.harm, "with": it.with, "without": it.without, "text": advice::driver(it)})
    });
    json!({
        "seed": seed,
        "as_it_is": Odds::from(&answer.as_it_is),
        "scenarios": Vec::from_iter(scenarios),
        "drivers": Vec::from_iter(drivers),
    })
}

fn summary(answer: &WhatIf) -> String {
    let drivers = advice::drivers(answer);
    let drivers = if drivers.is_empty() { advice::no_driver(&answer.as_it_is).to_owned() } else { drivers.join("\n") };
    let scenarios = answer.scenarios.iter().map(|(scenario, report)| (advice::scenario(scenario), report));
    let rows = std::iter::once(("As it is".to_owned(), &answer.as_it_is)).chain(scenarios);
    format!("{drivers}\n\n{}", odds_table("What if", rows))
}
