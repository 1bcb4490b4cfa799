//! What `roll --stats` prints.

use serde::Serialize;

use crate::cli::output::table;
use crate::dice::{Distribution, Odds};
use crate::text::figures;

const BARS: usize = 30;
const BAR_WIDTH: f64 = 40.0;
const MODES_SHOWN: usize = 6;

#[derive(Serialize)]
pub struct OddsJson {
    mean: f64,
    sd: f64,
    min: Option<i64>,
    max: Option<i64>,
    exact: bool,
    samples: Option<u32>,
    median: i64,
    quartiles: [i64; 3],
    modes: Vec<i64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass_rate: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_rate: Option<f64>,
    distribution: Vec<Chance>,
    #[serde(skip_serializing_if = "Option::is_none")]
    successes: Option<Vec<Chance>>,
}

#[derive(Serialize)]
struct Chance {
    value: i64,
    rate: f64,
}

pub fn json(odds: &Odds, target: Option<i64>) -> OddsJson {
    let chances = |of: &Distribution| of.iter().map(|(value, rate)| Chance { value, rate }).collect();
    let totals = &odds.totals;
    OddsJson {
        mean: totals.mean(),
        sd: totals.standard_deviation(),
        min: odds.min,
        max: odds.max,
        exact: odds.is_exact(),
        samples: odds.samples,
        median: totals.quantile(0.5),
        quartiles: quartiles(totals),
        modes: totals.modes(),
        pass_rate: odds.pass_chance,
        target_rate: target.map(|target| totals.at_least(target)),
        distribution: chances(totals),
        successes: odds.successes.as_ref().map(chances),
    }
}

pub fn text(odds: &Odds, target: Option<i64>) -> String {
    let totals = &odds.totals;
    let end = |end: Option<i64>| end.map_or_else(|| "no limit".to_owned(), |end| end.to_string());
    let listed = |values: &[i64]| values.iter().map(i64::to_string).collect::<Vec<_>>().join(", ");
    let modes = totals.modes();
    let modes = if modes.len() > MODES_SHOWN { format!("{} totals alike", modes.len()) } else { listed(&modes) };
    let basis = odds.samples.map(|rolls| format!("sampled from {} rolls", figures::grouped(rolls.into())));
    let mut rows = vec![
        ["Odds".to_owned(), basis.unwrap_or_else(|| "exact".to_owned())],
        ["Mean".to_owned(), format!("{:.2}", totals.mean())],
        ["Standard deviation".to_owned(), format!("{:.2}", totals.standard_deviation())],
        ["Range".to_owned(), format!("{} to {}", end(odds.min), end(odds.max))],
        ["Median".to_owned(), totals.quantile(0.5).to_string()],
        ["Quartiles".to_owned(), listed(&quartiles(totals))],
        ["Likeliest".to_owned(), modes],
    ];
    rows.extend(odds.pass_chance.map(|chance| ["Passes".to_owned(), percent(chance)]));
    rows.extend(target.map(|target| [format!("{target} or more"), percent(totals.at_least(target))]));
    let successes = odds.successes.iter().filter(|&successes| successes != totals);
    let charts = [histogram("Total", totals)].into_iter().chain(successes.map(|counts| histogram("Successes", counts)));
    [table(&[], 0..0, rows)].into_iter().chain(charts).collect::<Vec<_>>().join("\n\n")
}

fn quartiles(of: &Distribution) -> [i64; 3] {
    [0.25, 0.5, 0.75].map(|share| of.quantile(share))
}

fn percent(chance: f64) -> String {
    figures::percent_within(chance, 0.0)
}

fn histogram(heading: &str, of: &Distribution) -> String {
    let bins = of.histogram(BARS);
    let tallest = bins.iter().map(|bin| bin.chance).fold(f64::MIN_POSITIVE, f64::max);
    let bar = |chance: f64| "█".repeat((chance / tallest * BAR_WIDTH).round() as usize);
    table(&[heading, "Chance", ""], 0..2, bins.iter().map(|bin| [bin.label(), percent(bin.chance), bar(bin.chance)]))
}
