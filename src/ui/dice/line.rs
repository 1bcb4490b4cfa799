//! A row of the history or of the list of tables.

use eframe::egui::{Align, Color32, Layout, Response, Role, Ui, UiBuilder, WidgetInfo, vec2};

use crate::ui::theme::{self, palette};
use crate::ui::widgets::{clipped, focus};

/// A row of a list, which is chosen by a click.
pub struct Line<'a> {
    /// For screen readers.
    pub name: String,
    pub icon: &'a str,
    pub text: &'a str,
    pub note: &'a str,
    pub mark: Option<(&'a str, Color32)>,
}

impl Line<'_> {
    pub const HEIGHT: f32 = 44.0;

    pub fn show(&self, ui: &mut Ui, is_chosen: bool) -> Response {
        let colours = palette(ui);
        let (id, rect) = ui.allocate_space(vec2(ui.available_width(), Self::HEIGHT));
        let response = ui.interact(rect, id, focus::row_sense(ui, rect));
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &self.name));
        if is_chosen || response.contains_pointer() {
            ui.painter().rect_filled(rect, theme::CORNER, colours.card);
        }
        let inside = UiBuilder::new().max_rect(rect.shrink2(vec2(8.0, 5.0)));
        let mut inside = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
        inside.spacing_mut().item_spacing = vec2(theme::GAP, 1.0);
        if let Some((icon, colour)) = self.mark {
            inside.colored_label(colour, icon);
        }
        inside.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.colored_label(if is_chosen { colours.accent } else { colours.dim }, self.icon);
            ui.vertical(|ui| {
                clipped(ui, theme::strong(self.text));
                clipped(ui, theme::small(self.note));
            });
        });
        response
    }
}
