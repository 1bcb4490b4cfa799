//! Small charts. Each tells its figures in a tooltip and to screen readers.

use eframe::egui::{
    Align2, Color32, FontId, Mesh, Pos2, Rect, Response, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2,
};

use crate::core::sim::Band;
use crate::text::figures;
use crate::ui::theme::{self, palette};

pub(super) const AXIS: f32 = 18.0;

pub(super) fn label(ui: &Ui, at: Pos2, anchor: Align2, text: impl ToString) {
    ui.painter().text(at, anchor, text, FontId::proportional(theme::SMALL), palette(ui).dim);
}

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
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let told = |bar: &Bar| {
        format!("{}: {}", bar.label, figures::percent_within(bar.share, if bar.share < 0.1 { 0.0 } else { 1.0 }))
    };
    response.widget_info(|| {
        WidgetInfo::labeled(
            Role::Image,
            true,
            format!("{name}. {}", bars.iter().map(told).collect::<Vec<_>>().join(", ")),
        )
    });
    let tallest = bars.iter().map(|bar| bar.share).fold(f64::MIN_POSITIVE, f64::max);
    let (step, base) = (rect.width() / bars.len().max(1) as f32, rect.bottom() - AXIS);
    let widest = bars.iter().map(|bar| bar.label.chars().count()).max().unwrap_or(1) as f32 * 7.5 + 6.0;
    let hovered = response.hover_pos().map(|pointer| ((pointer.x - rect.left()) / step) as usize);
    for (index, bar) in bars.iter().enumerate() {
        let (centre, half) = (rect.left() + step * (index as f32 + 0.5), (step * 0.44).min(36.0));
        let top = base - ((base - rect.top()) * (bar.share / tallest) as f32).max(f32::from(bar.share > 0.0));
        let colour =
            if hovered.is_some_and(|hovered| hovered != index) { bar.colour.gamma_multiply(0.6) } else { bar.colour };
        ui.painter().rect_filled(Rect::from_x_y_ranges(centre - half..=centre + half, top..=base), 2, colour);
        if index % (widest / step).ceil().max(1.0) as usize == 0 {
            label(ui, pos2(centre, base + 3.0), Align2::CENTER_TOP, &bar.label);
        }
    }
    if let Some(bar) = hovered.and_then(|index| bars.get(index)) {
        response.on_hover_text_at_pointer(told(bar));
    }
}

/// Shares from 0 to 1 by round: a line for the mean, and a band around it.
pub fn bands(ui: &mut Ui, name: &str, height: f32, series: &[(&str, &[Band], Color32)]) {
    let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    let plot = Rect::from_min_max(outer.min + vec2(30.0, 8.0), outer.max - vec2(8.0, AXIS));
    let last = series.iter().map(|(_, bands, _)| bands.len()).max().unwrap_or(0).max(2) - 1;
    let at = |round: usize, share: f64| plot.lerp_inside(vec2(round as f32 / last as f32, 1.0 - share as f32));
    for percent in [0, 50, 100] {
        let y = at(0, f64::from(percent) / 100.0).y;
        ui.painter().hline(plot.x_range(), y, Stroke::new(1.0, palette(ui).rule));
        label(ui, pos2(plot.left() - 6.0, y), Align2::RIGHT_CENTER, percent);
    }
    for round in (0..=last).step_by(last.div_ceil(10)) {
        label(ui, at(round, 0.0) + vec2(0.0, 3.0), Align2::CENTER_TOP, round);
    }
    for (_, bands, colour) in series {
        let mut area = Mesh::default();
        for (round, band) in bands.iter().enumerate() {
            area.colored_vertex(at(round, band.low), colour.gamma_multiply(0.18));
            area.colored_vertex(at(round, band.high), colour.gamma_multiply(0.18));
        }
        (2..2 * bands.len() as u32).for_each(|vertex| area.add_triangle(vertex - 2, vertex - 1, vertex));
        ui.painter().add(area);
        ui.painter().add(Shape::line(
            bands.iter().enumerate().map(|(round, band)| at(round, band.mean)).collect(),
            Stroke::new(2.0, *colour),
        ));
    }
    if let Some(pointer) = response.hover_pos() {
        let round = (((pointer.x - plot.left()) / plot.width() * last as f32).round().max(0.0) as usize).min(last);
        let lines = series.iter().filter_map(|(name, bands, _)| {
            let [mean, low, high] =
                bands.get(round).map(|band| [band.mean, band.low, band.high].map(figures::percent))?;
            Some(format!("\n{name}: {mean}, and {low} to {high} in 8 fights of 10"))
        });
        response.on_hover_text_at_pointer(format!("After round {round}{}", lines.collect::<String>()));
    }
}
