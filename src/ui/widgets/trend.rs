//! A chart of shares from 0 to 1 over a few labelled steps.

use eframe::egui::{Align2, Color32, FontId, Rect, Role, Sense, Shape, Stroke, Ui, WidgetInfo, pos2, vec2};

use super::charts::{AXIS, label};
use crate::text::figures::percent;
use crate::ui::theme::{self, palette};

/// So that colour is not all that tells the lines apart.
const MARKERS: [&str; 4] = ["●", "■", "▲", "◆"];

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
        let (outer, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        response.widget_info(|| {
            let steps: Vec<_> = (0..self.steps.len()).map(|step| self.told(step)).collect();
            WidgetInfo::labeled(Role::Image, true, format!("{}. {}", self.name, steps.join(". ")))
        });
        let (plot, colours) =
            (Rect::from_min_max(outer.min + vec2(40.0, 20.0), outer.max - vec2(0.0, AXIS + 4.0)), palette(ui));
        let width = plot.width() / self.steps.len().max(1) as f32;
        let at = |step: usize, share: f64| {
            pos2(plot.left() + width * (step as f32 + 0.5), plot.bottom() - plot.height() * share as f32)
        };
        if let Some((step, caption)) = self.marked {
            let column = Rect::from_center_size(pos2(at(step, 0.0).x, outer.center().y), vec2(width.min(72.0), height));
            ui.painter().rect_filled(column, theme::CORNER, colours.card);
            label(ui, column.center_top() + vec2(0.0, 1.0), Align2::CENTER_TOP, caption);
        }
        for share in [0.0, 0.25, 0.5, 0.75, 1.0] {
            ui.painter().hline(plot.x_range(), at(0, share).y, Stroke::new(1.0, colours.rule));
            label(ui, pos2(plot.left() - 6.0, at(0, share).y), Align2::RIGHT_CENTER, percent(share));
        }
        let widest = self.steps.iter().map(|step| step.chars().count()).max().unwrap_or(1) as f32 * 7.0 + 6.0;
        for (step, text) in self.steps.iter().enumerate().step_by((widest / width).ceil().max(1.0) as usize) {
            label(ui, at(step, 0.0) + vec2(0.0, 6.0), Align2::CENTER_TOP, text);
        }
        for (series, marker) in self.series.iter().zip(MARKERS).rev() {
            let points: Vec<_> = series.shares.iter().enumerate().map(|(step, &share)| at(step, share)).collect();
            for &point in &points {
                ui.painter().text(point, Align2::CENTER_CENTER, marker, FontId::proportional(10.0), series.colour);
            }
            ui.painter().add(Shape::line(points, Stroke::new(2.0, series.colour)));
        }
        let hovered = response.hover_pos().map(|pointer| ((pointer.x - plot.left()) / width) as usize);
        if let Some(step) = hovered.filter(|&step| step < self.steps.len()) {
            response.on_hover_text_at_pointer(self.told(step));
        }
        ui.horizontal_wrapped(|ui| {
            for (series, marker) in self.series.iter().zip(MARKERS) {
                ui.label(theme::small(format!("{marker} {}", series.name)).color(series.colour));
            }
        });
    }
}
