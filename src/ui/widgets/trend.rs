//! A chart of shares from 0 to 1 over a few labelled steps.

use eframe::egui::{Align2, Color32, Ui};
use egui_plot::{Line, MarkerShape, PlotPoints, Points, Span};

use super::plot::Chart;
use crate::text::figures::percent;
use crate::ui::theme::{self, palette};

/// So that colour is not all that tells the lines apart.
const MARKERS: [(&str, MarkerShape); 4] =
    [("●", MarkerShape::Circle), ("■", MarkerShape::Square), ("▲", MarkerShape::Up), ("◆", MarkerShape::Diamond)];

pub struct Series {
    pub name: &'static str,
    /// From the first step on. There may be fewer than there are steps.
    pub shares: Vec<f64>,
    pub colour: Color32,
}

pub struct Trend<'a> {
    pub name: &'a str,
    pub steps: &'a [String],
    pub series: &'a [Series],
    /// The step to point out, and what to call it.
    pub marked: Option<(usize, &'a str)>,
}

impl Trend<'_> {
    fn told(&self, step: usize) -> String {
        let shares =
            self.series.iter().filter_map(|it| Some(format!("{} {}", it.name, percent(*it.shares.get(step)?))));
        format!("{}: {}", self.steps[step], shares.collect::<Vec<_>>().join(", "))
    }

    pub fn show(&self, ui: &mut Ui, height: f32) {
        let (colours, told) = (palette(ui), |step| self.told(step));
        Chart { name: self.name, height, steps: self.steps, top: None, told: &told }.show(ui, move |plot| {
            if let Some((step, caption)) = self.marked {
                let column = Span::new(caption, step as f64 - 0.4..=step as f64 + 0.4).border_width(0.0);
                plot.span(column.fill(colours.dim.gamma_multiply(0.12)).label_align(Align2::CENTER_CENTER));
            }
            for (series, (_, marker)) in self.series.iter().zip(MARKERS).rev() {
                let points = || PlotPoints::from_ys_f64(&series.shares);
                plot.line(Line::new(series.name, points()).color(series.colour).width(2.0).allow_hover(false));
                plot.points(
                    Points::new(series.name, points())
                        .shape(marker)
                        .radius(4.0)
                        .color(series.colour)
                        .allow_hover(false),
                );
            }
        });
        ui.horizontal_wrapped(|ui| {
            for (series, (marker, _)) in self.series.iter().zip(MARKERS) {
                ui.label(theme::small(format!("{marker} {}", series.name)).color(series.colour));
            }
        });
    }
}
