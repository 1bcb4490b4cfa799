//! What all charts share: labelled steps along the bottom, shares up the side, and figures under the pointer.

use eframe::egui::{FontId, Role, Sense, Ui, WidgetInfo};
use egui_plot::{AxisHints, GridMark, Plot, PlotUi};

use crate::text::figures::percent;
use crate::ui::theme::{self, palette};

pub struct Chart<'a> {
    pub name: &'a str,
    pub height: f32,
    /// Step `n` is at x = `n`.
    pub steps: &'a [String],
    /// The highest share, for a chart that has no axis for them. Otherwise they run from 0 to 1.
    pub top: Option<f64>,
    /// The figures of a step, for its tooltip and for screen readers.
    pub told: &'a dyn Fn(usize) -> String,
}

impl<'a> Chart<'a> {
    pub fn show(self, ui: &mut Ui, draw: impl FnOnce(&mut PlotUi<'a>) + 'a) {
        let Self { name, height, steps, top, told } = self;
        let (colours, count) = (palette(ui), steps.len().max(1));
        let widest = steps.iter().map(|step| super::width_of(ui, theme::small(step))).fold(0.0, f32::max);
        let stride = ((widest + theme::WIDE_GAP) * count as f32 / ui.available_width()).ceil().max(1.0) as usize;
        let axis = |hints: AxisHints<'a>| {
            hints
                .label_spacing(0.0..=1.0)
                .tick_label_color(colours.dim)
                .tick_label_font(FontId::proportional(theme::SMALL))
        };
        let along =
            axis(AxisHints::new_x()).formatter(|mark, _| steps.get(mark.value as usize).cloned().unwrap_or_default());
        let shown = Plot::new(name)
            .height(height)
            .sense(Sense::hover())
            .allow_zoom(false)
            .allow_scroll(false)
            .allow_axis_zoom_drag(false)
            .show_x(false)
            .show_y(false)
            .show_background(false)
            .show_axes([true, top.is_none()])
            .show_grid([false, top.is_none()])
            .grid_color(colours.rule)
            .grid_fade(0.0)
            .custom_x_axes(vec![along])
            .custom_y_axes(vec![axis(AxisHints::new_y()).formatter(|mark, _| percent(mark.value) + " ")])
            .x_grid_spacer(move |_| marks((0..count).step_by(stride).map(|step| step as f64), stride as f64))
            .y_grid_spacer(|_| marks([0.0, 0.25, 0.5, 0.75, 1.0].into_iter(), 0.25))
            .show(ui, move |plot| {
                plot.set_plot_bounds_x(-0.5..=count as f64 - 0.5);
                plot.set_plot_bounds_y(top.map_or(-0.06..=1.08, |top| 0.0..=top));
                draw(plot);
                plot.pointer_coordinate().map(|point| point.x.round() as usize)
            });
        shown.response.widget_info(|| {
            let all = Vec::from_iter((0..steps.len()).map(told));
            WidgetInfo::labeled(Role::Image, true, format!("{name}. {}", all.join(". ")))
        });
        if let Some(step) = shown.inner.filter(|&step| step < steps.len()) {
            shown.response.on_hover_text_at_pointer(told(step));
        }
    }
}

fn marks(values: impl Iterator<Item = f64>, step_size: f64) -> Vec<GridMark> {
    values.map(|value| GridMark { value, step_size }).collect()
}
