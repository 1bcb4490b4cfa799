//! `day`

use std::path::PathBuf;

use serde_json::{Value, json};

use super::effort::Dice;
use super::lineup;
use super::output::{self, Output};
use super::progress::Progress;
use crate::advice::{DaySuggestion, balance_day, play_day};
use crate::core::model::limits;
use crate::core::sim::{Day, DayReport, Stage};
use crate::error::{Error, Result};
use crate::text::counted;
use crate::text::day::{COLUMNS, cells, changes, outcome, sentences};

#[derive(clap::Args)]
pub struct Arguments {
    /// Encounter files, or names of saved encounters, in order. The party is the first one's
    #[arg(required = true)]
    encounters: Vec<PathBuf>,
    /// The party takes a short rest after this fight, counting from 1
    #[arg(long, value_name = "N")]
    short_rest_after: Vec<usize>,
    /// Also suggest changes that bring the chance of getting through to this, from 0 to 1
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = super::advice::rate)]
    survival_rate: Option<f64>,
    /// How many days to play
    #[arg(long, default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(limits::FIGHTS))]
    days: u64,
    #[command(flatten)]
    dice: Dice,
}

pub fn run(arguments: &Arguments, output: Output) -> Result<()> {
    let (library, fights) = (super::open_library()?, arguments.encounters.len());
    if let Some(stray) = arguments.short_rest_after.iter().find(|number| !(1..=fights).contains(number)) {
        let cause = format!("there is no fight {stray}; the day has {}", counted(fights as u64, "fight"));
        return Err(Error::at("--short-rest-after", cause));
    }
    let stage = |(path, number): (&PathBuf, usize)| {
        let short_rest_after = arguments.short_rest_after.contains(&number);
        lineup::open(path, &library).map(|encounter| Stage { encounter, short_rest_after })
    };
    let day = Day::of(arguments.encounters.iter().zip(1..).map(stage).collect::<Result<_>>()?);
    let (settings, progress) = (arguments.dice.start(arguments.days)?, Progress::start(output));
    let suggestions =
        arguments.survival_rate.map_or(Ok(Vec::new()), |rate| balance_day(&day, rate, settings, &progress));
    let answers = suggestions.and_then(|suggestions| {
        let report = play_day::<()>(&day, settings, &(), |so_far| {
            progress.set(so_far.days as f32 / arguments.days as f32);
            false
        });
        Ok((report?, suggestions))
    });
    let (report, suggestions) = progress.finish(answers)?;
    let told = suggestions.iter().map(|it| format!("\n\n{}\n  {}", outcome(it), changes(it).join("\n  ")));
    output.print(|| to_json(&report, &suggestions), || summary(&report) + &told.collect::<String>())
}

fn to_json(report: &DayReport, suggestions: &[DaySuggestion]) -> Value {
    let item = |it: &DaySuggestion| {
        let DayReport { survival_rate, any_death_rate, .. } = it.report;
        json!({"changes": changes(it), "on_target": it.on_target, "survival_rate": survival_rate, "any_death_rate": any_death_rate})
    };
    let mut value = json!(report);
    if !suggestions.is_empty() {
        value["suggestions"] = suggestions.iter().map(item).collect();
    }
    value
}

fn summary(report: &DayReport) -> String {
    let rows = report.encounters.iter().zip(1..).flat_map(|(fight, number)| {
        std::iter::once(Vec::from(cells(number, fight)))
            .chain(fight.short_rest_after.then(|| vec!["   Short rest".to_owned()]))
    });
    let table = output::table(&COLUMNS, 1..COLUMNS.len(), rows);
    format!("{}\n\n{table}\n\n{} · seed {}", sentences(report).join("\n"), counted(report.days, "day"), report.seed)
}
