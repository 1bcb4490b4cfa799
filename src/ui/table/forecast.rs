//! The odds from here, worked out in the background after every change.

use std::collections::BTreeMap;

use eframe::egui::{Context, Sense, Shape, Stroke, Ui, vec2};

use crate::core::sim::Settings;
use crate::text::figures;
use crate::tracker::{Game, Odds, Session};
use crate::ui::job::Job;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, figure_row, icon_button, split};

const MOST_FIGHTS: u64 = 10_000;
const TREND: usize = 40;

/// Keeps odds in step with a game.
#[derive(Default)]
pub struct Oracle {
    asked: Option<Game>,
    job: Option<Job<Option<Odds>>>,
    has_answered: bool,
    pub odds: Option<Odds>,
}

impl Oracle {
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

#[derive(Default)]
pub struct Forecast {
    is_hidden: bool,
    oracle: Oracle,
    /// The win chance after each step of the session.
    trend: BTreeMap<usize, f64>,
}

impl Forecast {
    pub fn forget(&mut self) {
        *self = Self { is_hidden: self.is_hidden, ..Self::default() };
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, settings: Settings) {
        if !self.is_hidden && self.oracle.follow(ui.ctx(), session.game(), settings) {
            self.trend.retain(|&step, _| step < session.position());
            self.trend.extend(self.oracle.odds.as_ref().map(|odds| (session.position(), odds.win_rate)));
        }
        widgets::card(ui, palette(ui).card, |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            let (icon, name) =
                if self.is_hidden { (icons::EYE, "Show the odds") } else { (icons::EYE_CLOSED, "Hide the odds") };
            self.is_hidden ^=
                split(ui, 18.0, |ui| ui.label(theme::caption("Odds from here")), |ui| icon_button(ui, icon, name))
                    .1
                    .clicked();
            match &self.oracle.odds {
                _ if self.is_hidden => {}
                Some(odds) => self.figures(ui, odds),
                None if !self.oracle.has_answered => _ = ui.label(theme::small("Working them out…")),
                None => _ = ui.label(theme::small("They need heroes and monsters.")),
            }
        });
    }

    fn figures(&self, ui: &mut Ui, odds: &Odds) {
        ui.horizontal(|ui| {
            ui.label(theme::figure(figures::percent(odds.win_rate), 26.0))
                .on_hover_text("The rest of the fight, simulated from how things stand now.");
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
                response.on_hover_text(format!(
                    "From {} to {} as the fight has gone",
                    figures::percent(*first),
                    figures::percent(*last)
                ));
            }
        });
        for risk in odds.deaths.iter().take(2).filter(|risk| risk.death_rate > 0.005) {
            figure_row(ui, &format!("{} dies", risk.name), &figures::percent(risk.death_rate))
                .on_hover_text("The chance of being dead when the fight ends.");
        }
        figure_row(ui, "Rounds left", &format!("{:.1}", odds.rounds_left)).on_hover_text("On average, from now.");
    }
}
