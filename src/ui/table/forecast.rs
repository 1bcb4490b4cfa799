//! The odds from here, worked out in the background after every change.

use std::collections::BTreeMap;

use eframe::egui::{Context, Label, Sense, Shape, Stroke, Ui, vec2};

use super::controls::name_and_figures;
use crate::core::sim::Settings;
use crate::text::figures;
use crate::tracker::{Game, Odds, Risk, Session};
use crate::ui::job::Job;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tip, figure_row, menu};

const MOST_FIGHTS: u64 = 10_000;
const TREND: usize = 40;

/// Keeps odds in step with a game.
#[derive(Default)]
pub struct GameOdds {
    asked: Option<Game>,
    job: Option<Job<Option<Odds>>>,
    has_answered: bool,
    pub odds: Option<Odds>,
}

impl GameOdds {
    /// Returns whether there is news.
    pub fn follow(&mut self, ctx: &Context, game: &Game, settings: Settings) -> bool {
        if self.asked.as_ref() != Some(game) {
            let (game, settings) = (
                self.asked.insert(game.clone()).clone(),
                Settings { fights: settings.fights.min(MOST_FIGHTS), ..settings },
            );
            self.has_answered = false;
            self.job = Some(Job::spawn(ctx, move |worker| {
                let hear = |odds: &Odds| {
                    worker.publish(Some(odds.clone()));
                    worker.is_wanted()
                };
                worker.publish(Odds::of(&game, settings, &hear));
            }));
        }
        let Some(odds) = self.job.as_ref().and_then(Job::take) else { return false };
        (self.odds, self.has_answered) = (odds, true);
        true
    }
}

fn risks(odds: &Odds) -> impl Iterator<Item = &Risk> {
    odds.deaths.iter().filter(|risk| risk.death_rate > 0.005)
}

#[derive(Default)]
pub struct Forecast {
    oracle: GameOdds,
    /// The win chance after each step of the session.
    trend: BTreeMap<usize, f64>,
}

impl Forecast {
    /// The chance of winning and the gravest risk, on one line that opens the rest.
    pub fn show(&mut self, ui: &mut Ui, session: &Session, settings: Settings) {
        if self.oracle.follow(ui.ctx(), session.game(), settings) {
            self.trend.retain(|&step, _| step < session.position());
            self.trend.extend(self.oracle.odds.as_ref().map(|odds| (session.position(), odds.win_rate)));
        }
        let Some(odds) = &self.oracle.odds else {
            if self.oracle.has_answered {
                widgets::clipped(ui, theme::small("The odds need heroes and monsters."));
            }
            return;
        };
        let risk = risks(odds).next().map(|it| format!(" · {} dies {}", it.name, figures::percent(it.death_rate)));
        let (chance, width) = (figures::percent(odds.win_rate), ui.available_width());
        let lay_out = |risk: &str| {
            let words = format!("the heroes win{risk}");
            ui.painter().layout_job(name_and_figures(ui, (&chance, theme::bold(18.0)), &words, width))
        };
        let line = risk.map(|risk| lay_out(&risk)).filter(|line| !line.elided).unwrap_or_else(|| lay_out(""));
        let line = Label::new(line).sense(Sense::click()).show_tooltip_when_elided(false);
        let line = ui.add(line).accessible_name(format!("{chance} the heroes win"));
        menu(&line.tip_ui(|ui| self.figures(ui, odds)), |ui| self.figures(ui, odds));
    }

    fn figures(&self, ui: &mut Ui, odds: &Odds) {
        ui.set_width(300.0);
        ui.label(theme::caption("Odds from here"));
        ui.horizontal(|ui| {
            ui.label(theme::figure(figures::percent(odds.win_rate), 26.0))
                .tip("The rest of the fight, simulated from how things stand now.");
            ui.label(theme::dim("the heroes win"));
            let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width().max(0.0), 28.0), Sense::hover());
            let recent: Vec<_> = self.trend.values().skip(self.trend.len().saturating_sub(TREND)).collect();
            if let [first, .., last] = recent[..] {
                let at = |(index, rate): (usize, &&f64)| {
                    rect.lerp_inside(vec2(index as f32 / (recent.len() - 1) as f32, 1.0 - **rate as f32))
                };
                ui.painter().add(Shape::line(
                    recent.iter().enumerate().map(at).collect(),
                    Stroke::new(1.5, palette(ui).accent),
                ));
                response.tip(format!(
                    "From {} to {} as the fight has gone",
                    figures::percent(*first),
                    figures::percent(*last)
                ));
            }
        });
        for risk in risks(odds).take(6) {
            figure_row(ui, &format!("{} dies", risk.name), &figures::percent(risk.death_rate))
                .tip("The chance of being dead when the fight ends.");
        }
        figure_row(ui, "Rounds left", &format!("{:.1}", odds.rounds_left)).tip("On average, from now.");
    }
}
