//! What the commands that give advice share.

use std::cell::OnceCell;
use std::path::Path;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;

use super::output::{self, Output};
use crate::advice::{Aim, Fit, Suggestion, Watcher};
use crate::core::model::{DamageMode, Encounter, limits, loose_name};
use crate::core::rules::xp::Rating;
use crate::core::sim::{Difficulty, Report, Settings};
use crate::error::{Error, Result};
use crate::library::Library;
use crate::store;
use crate::text::{advice, join_with};

const STEPS: f32 = 1_000.0;

#[derive(clap::Args)]
pub struct Dice {
    /// The same seed gives the same answer [default: a random one]
    #[arg(long)]
    seed: Option<u64>,
    /// Whether damage is its mean or rolled
    #[arg(long, default_value = "average", ignore_case = true, value_parser = super::word::<DamageMode>())]
    damage: DamageMode,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Dice {
    /// Also starts the threads, so it is called once.
    pub fn settings(&self, fights: u64) -> Result<Settings> {
        let threads = rayon::ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        threads.build_global().map_err(Error::new)?;
        Ok(Settings { fights, seed: self.seed.unwrap_or_else(|| rand::random_range(1..100_000)), damage: self.damage })
    }
}

#[derive(clap::Args)]
pub struct Effort {
    /// The most fights to play of any one version
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u64).range(limits::FIGHTS))]
    fights: u64,
    #[command(flatten)]
    dice: Dice,
}

impl Effort {
    pub fn settings(&self) -> Result<Settings> {
        self.dice.settings(self.fights)
    }
}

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
    let is_meant = |it: &Difficulty| loose_name(it.name) == loose_name(text) || text.parse() == Ok(it.level);
    Difficulty::all()
        .find(is_meant)
        .ok_or_else(|| format!("it is not {}", join_with(Difficulty::all().map(|it| it.name), "or")))
}

impl Target {
    pub fn aim(&self) -> Aim {
        self.win_rate.map(Aim::WinChance).or(self.difficulty.map(Aim::Difficulty)).unwrap_or_default()
    }
}

/// A bar on standard error. On a terminal it leaves a line that says how long the work took.
pub struct Progress {
    bar: ProgressBar,
    started: Instant,
    first_suggestion: OnceCell<Duration>,
}

impl Progress {
    pub fn start() -> Self {
        let look = ProgressStyle::with_template("{bar:30} {wide_msg}").unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar = ProgressBar::new(STEPS as u64).with_style(look);
        Self { bar, started: Instant::now(), first_suggestion: OnceCell::new() }
    }

    pub fn set(&self, share: f32) {
        self.bar.set_position((share * STEPS) as u64);
    }

    pub fn finish<T>(self, outcome: Result<T>) -> Result<T> {
        self.bar.finish_and_clear();
        if outcome.is_ok() && !self.bar.is_hidden() {
            let first = self
                .first_suggestion
                .get()
                .map(|took| format!(", the first suggestion in {:.2} s", took.as_secs_f64()));
            output::remark(format!(
                "Done in {:.2} s{}.",
                self.started.elapsed().as_secs_f64(),
                first.unwrap_or_default()
            ));
        }
        outcome
    }
}

impl<T> Watcher<T> for Progress {
    fn see(&self, _: &T, progress: f32) {
        self.set(progress);
    }
}

/// Also names the best suggestion so far, in the given words.
pub struct Suggesting<'a>(pub &'a Progress, pub fn(&Suggestion) -> Vec<String>);

impl Watcher<Vec<Suggestion>> for Suggesting<'_> {
    fn see(&self, so_far: &Vec<Suggestion>, progress: f32) {
        self.0.set(progress);
        if let Some(best) = so_far.first() {
            self.0.first_suggestion.get_or_init(|| self.0.started.elapsed());
            self.0.bar.set_message(format!("So far: {}", self.1(best).join("; ")));
        }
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

pub fn save(path: &Path, encounter: &Encounter, library: &Library) -> Result<()> {
    store::write_atomically(path, library.encounter_file(encounter).as_bytes())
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
