//! The chart that follows what is typed.

use eframe::egui::{Ui, vec2};

use crate::dice::{Bin, DiceError, Distribution, Expression, Odds, Roller, SAMPLES};
use crate::text::{capitalised, figures, join_with};
use crate::ui::job::Job;
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};
use crate::ui::widgets::charts::{self, Bar};
use crate::ui::widgets::{self, card, chip, clipped, columns, fields, split};

const BARS: usize = 48;
const FIRST_SAMPLES: u32 = 2_000;

#[derive(Default)]
pub struct OddsCard {
    asked: Option<Expression>,
    job: Option<Job<Result<Summary, DiceError>>>,
    /// The last answer stays up until the next is in, so the card does not flicker.
    summary: Option<Result<Summary, DiceError>>,
    /// Whether `summary` is of an earlier expression.
    is_stale: bool,
    /// What was typed as the target. While it is empty, the median stands in.
    target: String,
    shows_successes: bool,
}

/// A distribution may have a million values, so what each frame needs is worked out once.
struct Summary {
    odds: Odds,
    totals: Series,
    successes: Option<Series>,
}

struct Series {
    bins: Vec<Bin>,
    mean: f64,
    deviation: f64,
    quartiles: [i64; 3],
    modes: Vec<i64>,
    /// The last target, and the chance to reach it.
    reach: Option<(i64, f64)>,
}

impl Summary {
    fn of(odds: Odds) -> Self {
        let series = |of: &Distribution| Series {
            bins: of.histogram(BARS),
            mean: of.mean(),
            deviation: of.standard_deviation(),
            quartiles: [0.25, 0.5, 0.75].map(|share| of.quantile(share)),
            modes: of.modes(),
            reach: None,
        };
        let successes = odds.successes.as_ref().filter(|&successes| *successes != odds.totals).map(series);
        Self { totals: series(&odds.totals), successes, odds }
    }
}

impl OddsCard {
    pub fn show(&mut self, ui: &mut Ui, expression: Option<&Expression>) {
        self.follow(ui, expression);
        let chart_height = (ui.ctx().content_rect().height() - 660.0).clamp(110.0, 260.0);
        card(ui, palette(ui).panel, |ui| {
            ui.set_min_height(chart_height + 108.0);
            let advice = match (&mut self.summary, expression) {
                (_, None) => "Type a roll above to see its odds.".to_owned(),
                (_, Some(expression)) if expression.has_words() => "Faces that are words have no odds.".to_owned(),
                (None, _) => "Working out the odds…".to_owned(),
                (Some(Err(problem)), _) => {
                    format!("This roll has no odds, as it can fail. {}.", capitalised(problem.problem()))
                }
                (Some(Ok(summary)), _) => {
                    heading(ui, summary, self.job.is_some(), &mut self.shows_successes);
                    ui.multiply_opacity(
                        1.0 - 0.7 * ui.ctx().animate_bool(ui.make_persistent_id("stale"), self.is_stale),
                    );
                    return figures_and_chart(ui, summary, self.shows_successes, &mut self.target, chart_height);
                }
            };
            ui.label(theme::caption("Odds"));
            widgets::empty_state(ui, icons::CHART_BAR, &advice);
        });
    }

    fn follow(&mut self, ui: &Ui, expression: Option<&Expression>) {
        if self.asked.as_ref() != expression {
            (self.asked, self.is_stale) = (expression.cloned(), true);
            self.job = expression.cloned().map(|expression| {
                Job::spawn(ui.ctx(), move |worker| {
                    for samples in [FIRST_SAMPLES, SAMPLES] {
                        let odds = expression.odds_from(samples, &mut Roller::seeded(0), &|| worker.is_wanted());
                        let can_sharpen = odds.as_ref().is_ok_and(|odds| !odds.is_exact());
                        worker.publish(odds.map(Summary::of));
                        if !(can_sharpen && worker.is_wanted()) {
                            break;
                        }
                    }
                })
            });
        }
        if let Some(summary) = self.job.as_ref().and_then(Job::take) {
            (self.summary, self.is_stale) = (Some(summary), false);
        }
        self.job.take_if(|job| !job.is_running());
    }
}

fn heading(ui: &mut Ui, summary: &Summary, is_working: bool, shows_successes: &mut bool) {
    let basis = match summary.odds.samples {
        _ if is_working => "Working…".to_owned(),
        None => "Exact".to_owned(),
        Some(rolls) => format!("Sampled from {} rolls", figures::grouped(rolls.into())),
    };
    let left = |ui: &mut Ui| {
        ui.label(theme::caption("Odds"));
        for (label, meaning) in summary.successes.iter().flat_map(|_| [("Total", false), ("Successes", true)]) {
            if chip(ui, label, *shows_successes == meaning).clicked() {
                *shows_successes = meaning;
            }
        }
    };
    split(ui, 22.0, left, |ui| ui.label(theme::small(basis)));
}

fn figures_and_chart(ui: &mut Ui, summary: &mut Summary, shows_successes: bool, typed: &mut String, height: f32) {
    let colours = palette(ui);
    let odds = &summary.odds;
    let (series, distribution, range) = match summary.successes.as_mut().zip(odds.successes.as_ref()) {
        Some((series, counts)) if shows_successes => (series, counts, None),
        _ => (&mut summary.totals, &odds.totals, Some((odds.min, odds.max))),
    };
    let [low, median, high] = series.quartiles;
    let read = fields::read_whole(typed, &(i64::MIN..=i64::MAX));
    let target = read.clone().unwrap_or(median);
    let known = series.reach.filter(|&(known, _)| known == target);
    let (_, reach) = *series.reach.insert(known.unwrap_or_else(|| (target, distribution.at_least(target))));
    let margin = odds.samples.map_or(0.0, |rolls| 1.0 / f64::from(rolls).sqrt());
    let percent = |chance| figures::percent_within(chance, margin);
    columns(ui, &[0.8, 1.1, 0.9, 1.0], |ui, column| match column {
        0 => figure(ui, "Mean", &figures::amount(series.mean)),
        1 => match range {
            Some(ends) => figure(ui, "Range", &range_text(ends)),
            None => figure(ui, "Median", &median.to_string()),
        },
        2 => fields::labelled(ui, "Target", |ui| {
            let size = vec2(ui.available_width().min(88.0), CONTROL_HEIGHT);
            ui.add_sized(size, fields::line(typed, &median.to_string()).char_limit(20)).accessible_name("Target");
            if read.is_err() && !typed.trim().is_empty() {
                widgets::problem(ui, "A whole number");
            }
        }),
        _ => figure(ui, &format!("{target} or more"), &percent(reach)),
    });
    let colour = |bin: &Bin| if bin.to >= target { colours.heroes } else { colours.dim.gamma_multiply(0.45) };
    let bars = series.bins.iter().map(|bin| Bar { label: bin.label(), share: bin.chance, colour: colour(bin) });
    charts::bars(ui, "Chance of each result", height, &bars.collect::<Vec<_>>());
    let mut notes = Vec::from_iter(odds.pass_chance.map(|chance| format!("Passes its check {}", percent(chance))));
    if series.modes.len() <= 2 {
        notes.push(format!("Likeliest {}", join_with(series.modes.iter().map(i64::to_string), "and")));
    }
    notes.push(format!("Half of all rolls are {low} to {high}"));
    notes.push(format!("Standard deviation {}", figures::amount(series.deviation)));
    clipped(ui, theme::small(notes.join("  ·  ")));
}

fn figure(ui: &mut Ui, label: &str, value: &str) {
    fields::labelled(ui, label, |ui| clipped(ui, theme::figure(value, 24.0)));
}

fn range_text(ends: (Option<i64>, Option<i64>)) -> String {
    match ends {
        (Some(low), Some(high)) if low == high => low.to_string(),
        (Some(low), Some(high)) => format!("{low} to {high}"),
        (Some(low), None) => format!("{low} and up"),
        (None, Some(high)) => format!("Up to {high}"),
        (None, None) => "No limit".to_owned(),
    }
}
