//! Text that may be longer than its place.

use std::sync::Arc;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Galley, Label, Response, RichText, TextFormat, TextStyle, TextWrapMode, Ui, WidgetText};

use super::Tip;
use crate::ui::theme::{self, CONTROL_HEIGHT, palette};

/// With fewer characters before the ellipsis, the start says more than the end.
const SHORTEST_START: usize = 4;

/// A title within the height of a control. A long one gets smaller letters, then a second line, then an ellipsis.
pub fn fitted_title(ui: &Ui, title: &str) -> Arc<Galley> {
    let lay_out = |size, rows| {
        let line_height = (rows > 1).then_some(CONTROL_HEIGHT / 2.0);
        let format = TextFormat { line_height, ..TextFormat::simple(theme::display(size), palette(ui).text) };
        let mut job = LayoutJob::single_section(title.to_owned(), format);
        (job.wrap.max_width, job.wrap.max_rows) = (ui.available_width(), rows);
        ui.painter().layout_job(job)
    };
    let mut one_line = [theme::TITLE, 19.0, 16.0].into_iter().map(|size| lay_out(size, 1));
    one_line.find(|line| !line.elided).unwrap_or_else(|| lay_out(theme::BODY, 2))
}

/// One line of text, which ends in an ellipsis if it does not fit.
pub fn clipped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

/// Like [`clipped`], but [`shortened`].
pub fn clipped_within(ui: &mut Ui, text: &str, style: impl Fn(&str) -> RichText) -> Response {
    match shortened(ui, text, &style) {
        Some(shortened) => clipped(ui, style(&shortened)).tip(text),
        None => clipped(ui, style(text)),
    }
}

/// A text that is too wide, with its middle cut out. The last word stays, since it tells "Goblin 3" from "Goblin 4".
pub fn shortened(ui: &Ui, text: &str, style: impl Fn(&str) -> RichText) -> Option<String> {
    let fits = |text: &str| width_of(ui, style(text)) <= ui.available_width();
    let (start, last) = text.split_at(text.rfind(" × ").or(text.rfind(' ')).filter(|_| !fits(text))?);
    let cut_at = |end: usize| format!("{}…{last}", start[..end].trim_end());
    let ends = Vec::from_iter(start.char_indices().map(|(end, _)| end).skip(SHORTEST_START));
    ends[..ends.partition_point(|&end| fits(&cut_at(end)))].last().map(|&end| cut_at(end))
}

/// A name in bold. One that is too wide gets smaller letters, and is [`shortened`] only if that is not enough.
pub fn fitted_name(ui: &Ui, name: &str) -> RichText {
    let smallest = |name: &str| theme::figure(name, theme::SMALL);
    let mut sizes = [theme::BODY, 13.0, theme::SMALL].into_iter().map(|size| theme::figure(name, size));
    let whole = sizes.find(|text| width_of(ui, text.clone()) <= ui.available_width());
    whole.unwrap_or_else(|| smallest(shortened(ui, name, smallest).as_deref().unwrap_or(name)))
}

/// `longer` if there is room for all of it.
pub fn whole_or(ui: &Ui, longer: RichText, shorter: RichText) -> RichText {
    if width_of(ui, longer.clone()) <= ui.available_width() { longer } else { shorter }
}

pub fn width_of(ui: &Ui, text: RichText) -> f32 {
    WidgetText::from(text).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body).size().x
}

/// Keeps a text of any length cheap to lay out.
pub fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}
