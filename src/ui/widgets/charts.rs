//! Small charts. Each tells its figures in a tooltip and to screen readers.

use eframe::egui::{Color32, Response, Sense, Stroke, Ui, vec2};
use egui_plot::{BarChart, FilledArea, Line, PlotPoints};

use super::plot::Chart;
use crate::core::sim::Band;
use crate::text::figures;
use crate::ui::theme::palette;

/// A thin bar, filled to `share`.
pub fn meter(ui: &mut Ui, width: f32, share: f64, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(width.max(0.0), 6.0), Sense::hover());
    ui.painter().rect_filled(rect, 3, palette(ui).rule);
    if share > 0.0 {
        ui.painter().rect_filled(rect.with_max_x(rect.left() + rect.width() * share.min(1.0) as f32), 3, colour);
    }
    response
}

pub struct Bar {
    pub label: String,
    pub share: f64,
    pub colour: Color32,
}

/// A bar for each value from the first to the last that is worth showing. `shares` is indexed by value.
pub fn spread(shares: &[f64], most_bars: usize, colour: Color32) -> Vec<Bar> {
    let shows = |share: &f64| *share >= 0.003;
    let first = shares.iter().position(shows).unwrap_or(0);
    let last = shares.iter().rposition(shows).unwrap_or(0).max(first + 2).min(shares.len().saturating_sub(1));
    let width = (last + 1 - first).div_ceil(most_bars);
    let bar = |(nth, chunk): (usize, &[f64])| {
        let (from, to) = (first + nth * width, first + nth * width + chunk.len() - 1);
        Bar {
            label: if from == to { from.to_string() } else { format!("{from}–{to}") },
            share: chunk.iter().sum(),
            colour,
        }
    };
    shares.get(first..=last).unwrap_or_default().chunks(width).enumerate().map(bar).collect()
}

pub fn bars(ui: &mut Ui, name: &str, height: f32, bars: &[Bar]) {
    let told = |index: usize| {
        let Bar { label, share, .. } = &bars[index];
        format!("{label}: {}", figures::percent_within(*share, if *share < 0.1 { 0.0 } else { 1.0 }))
    };
    let steps = Vec::from_iter(bars.iter().map(|bar| bar.label.clone()));
    let tallest = bars.iter().map(|bar| bar.share).fold(0.001, f64::max);
    let drawn = bars.iter().zip(0..).map(|(bar, step)| {
        egui_plot::Bar::new(step.into(), bar.share).width(0.86).fill(bar.colour).stroke(Stroke::NONE)
    });
    Chart { name, height, steps: &steps, top: Some(tallest), told: &told }
        .show(ui, |plot| plot.bar_chart(BarChart::new(name, drawn.collect()).allow_hover(false)));
}

/// Shares from 0 to 1 by round: a line for the mean, and a band around it.
pub fn bands(ui: &mut Ui, name: &str, height: f32, series: &[(&str, &[Band], Color32)]) {
    let rounds = series.iter().map(|(_, bands, _)| bands.len()).max().unwrap_or(0);
    let told = |round: usize| {
        let lines = series.iter().filter_map(|(name, bands, _)| {
            let [mean, low, high] =
                bands.get(round).map(|band| [band.mean, band.low, band.high].map(figures::percent))?;
            Some(format!("\n{name}: {mean}, and {low} to {high} in 8 fights of 10"))
        });
        format!("After round {round}{}", lines.collect::<String>())
    };
    let steps = Vec::from_iter((0..rounds).map(|round| round.to_string()));
    Chart { name, height, steps: &steps, top: None, told: &told }.show(ui, |plot| {
        for &(name, bands, colour) in series {
            let of = |share: fn(&Band) -> f64| Vec::from_iter(bands.iter().map(share));
            let rounds = Vec::from_iter((0..bands.len()).map(|round| round as f64));
            let band = FilledArea::new(name, &rounds, &of(|band| band.low), &of(|band| band.high));
            plot.add(band.fill_color(colour.gamma_multiply(0.18)).allow_hover(false));
            let mean = Line::new(name, PlotPoints::from_ys_f64(&of(|band| band.mean)));
            plot.line(mean.color(colour).width(2.0).allow_hover(false));
        }
    });
}
