//! Controls that are small enough for a row or a prompt.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align, Align2, Button, FontId, Key, Layout, Margin, Rect, Response, RichText, TextEdit, TextFormat, Ui, UiBuilder,
    vec2,
};

use crate::ui::theme::table::{CONTROL, TEXT, TIGHT_GAP};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::fields;

/// Controls from left to right, in a place of their own that takes no room from `ui`.
pub fn strip(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let layout = Layout::left_to_right(Align::Center);
    let mut strip = ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(layout));
    strip.spacing_mut().item_spacing.x = TIGHT_GAP;
    strip
}

pub fn small_button(ui: &mut Ui, label: &str) -> Response {
    let padding = std::mem::replace(&mut ui.spacing_mut().button_padding, vec2(theme::GAP, 2.0));
    let response = ui.add(Button::new(RichText::new(label).size(TEXT)).min_size(vec2(0.0, CONTROL)));
    ui.spacing_mut().button_padding = padding;
    response
}

/// A name, and dim words after it, on one line of at most this width.
pub fn name_and_figures(ui: &Ui, name: (&str, FontId), figures: &str, width: f32) -> LayoutJob {
    let (colours, mut job) = (palette(ui), LayoutJob::default());
    let format = |font, colour| TextFormat { valign: Align::Center, ..TextFormat::simple(font, colour) };
    job.append(name.0, 0.0, format(name.1, colours.text));
    job.append(figures, theme::GAP, format(FontId::proportional(theme::SMALL), colours.dim));
    job.wrap = TextWrapping::truncate_at_width(width.max(0.0));
    job
}

/// A small field that holds what is typed only while it has the keyboard.
pub struct Entry<'a> {
    pub name: String,
    pub hint: &'a str,
    pub width: f32,
    /// What it shows the rest of the time. A field that shows something also takes what is typed on Tab.
    pub resting: String,
}

impl Entry<'_> {
    /// Returns the field, and what was typed once it is done.
    pub fn show(self, ui: &mut Ui) -> (Response, Option<String>) {
        let id = ui.make_persistent_id(self.hint);
        let mut text = ui.data(|data| data.get_temp(id)).unwrap_or_else(|| self.resting.clone());
        let is_a_figure = !self.resting.is_empty();
        let edit = TextEdit::singleline(&mut text)
            .id(id.with("field"))
            .hint_text(RichText::new(self.hint).font(theme::italic(theme::SMALL)))
            .font(if is_a_figure { theme::bold(theme::BODY) } else { FontId::proportional(TEXT) })
            .desired_width(self.width)
            .min_size(vec2(self.width, CONTROL))
            .margin(Margin::symmetric(2, 2))
            .align(Align2::CENTER_CENTER)
            .char_limit(100);
        let field = ui.add(edit).accessible_name(self.name);
        fields::select_all_on_focus(ui, &field);
        let is_left = field.lost_focus() && !ui.input(|input| input.key_pressed(Key::Escape));
        let is_done = fields::entered(ui, &field) || is_a_figure && is_left;
        if field.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text.clone()));
        } else {
            ui.data_mut(|data| data.remove::<String>(id));
        }
        (field, (is_done && text != self.resting && !text.trim().is_empty()).then_some(text))
    }
}
