//! What the commands that give advice share: the aim that they take, and the odds that they print.

use serde::Serialize;

use super::output::{self, Output};
use crate::advice::{Aim, Fit, Suggestion};
use crate::core::rules::xp::Rating;
use crate::core::sim::{Difficulty, Report};
use crate::error::{Error, Result};
use crate::text::{advice, join_with};

#[derive(clap::Args)]
pub struct Target {
    /// The heroes' chance to win, from 0 to 1 [default: 0.97, over 4 to 6 rounds]
    #[arg(long, value_name = "RATE", allow_hyphen_values = true, value_parser = rate)]
    win_rate: Option<f64>,
    /// A difficulty by name, such as "hard", or by level from 1 to 10
    #[arg(long, value_name = "NAME", conflicts_with = "win_rate", value_parser = difficulty)]
    difficulty: Option<Difficulty>,
}

pub fn rate(text: &str) -> Result<f64> {
    let rate = text.trim().parse().map_err(|_| Error::new("it must be a number from 0 to 1, such as 0.95"))?;
    Aim::WinChance(rate).check().map(|()| rate)
}

fn difficulty(text: &str) -> std::result::Result<Difficulty, String> {
    Difficulty::named(text)
        .or_else(|| Difficulty::all().find(|it| text.parse() == Ok(it.level)))
        .ok_or_else(|| format!("it is not {}", join_with(Difficulty::all().map(|it| it.name), "or")))
}

impl Target {
    pub fn aim(&self) -> Aim {
        self.win_rate.map(Aim::WinChance).or(self.difficulty.map(Aim::Difficulty)).unwrap_or_default()
    }
}

/// The heart of a report.
#[derive(Serialize)]
pub struct Odds {
    win_rate: f64,
    win_rate_ci: [f64; 2],
    tpk_rate: f64,
    any_death_rate: f64,
    party_hp_left: f64,
    rounds: f64,
    difficulty: Difficulty,
    xp: Rating,
    fights: u64,
}

impl From<&Report> for Odds {
    fn from(report: &Report) -> Self {
        let &Report { win_rate, win_rate_ci, tpk_rate, any_death_rate, party_hp_left, difficulty, xp, fights, .. } =
            report;
        Self {
            win_rate,
            win_rate_ci,
            tpk_rate,
            any_death_rate,
            party_hp_left,
            rounds: report.rounds.mean,
            difficulty,
            xp,
            fights,
        }
    }
}

/// A row for each report, under the heading `what`.
pub fn odds_table<'a>(what: &str, rows: impl IntoIterator<Item = (String, &'a Report)>) -> String {
    let header: Vec<_> = std::iter::once(what).chain(advice::ODDS).collect();
    let rows = rows.into_iter().map(|(label, report)| std::iter::once(label).chain(advice::odds(report)));
    output::table(&header, 2..header.len(), rows)
}

/// `lines` words one suggestion for people.
pub fn print_suggestions(
    output: Output,
    (aim, seed): (Aim, u64),
    suggestions: &[Suggestion],
    lines: fn(&Suggestion) -> Vec<String>,
) -> Result<()> {
    #[derive(Serialize)]
    struct Item<'a> {
        name: &'a str,
        changes: Vec<String>,
        on_target: bool,
        #[serde(flatten)]
        odds: Odds,
    }
    let items = suggestions.iter().map(|it| Item {
        name: it.encounter.name(),
        changes: it.changes.iter().map(advice::change).collect(),
        on_target: it.fit != Fit::Misses,
        odds: (&it.report).into(),
    });
    let in_reach = suggestions.iter().any(|it| it.fit != Fit::Misses);
    output.print(
        || serde_json::json!({"seed": seed, "in_reach": in_reach, "suggestions": Vec::from_iter(items)}),
        || {
            let rows = suggestions.iter().zip(1..).map(|(it, number)| {
                let note = advice::shortfall(it).map(|note| format!(" ({note})")).unwrap_or_default();
                (format!("{number}. {}{note}", lines(it).join("\n   ")), &it.report)
            });
            let heading = advice::caveat(aim, suggestions).unwrap_or_else(|| format!("For {}:", advice::aim(aim)));
            format!("{heading}\n\n{}\n\nEach was checked with fresh dice · seed {seed}", odds_table("Suggestion", rows))
        },
    )
}
