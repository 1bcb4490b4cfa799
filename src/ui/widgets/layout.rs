//! Cards and rows.

use eframe::egui::{
    Align, Color32, CornerRadius, Label, Layout, Rect, Response, RichText, ScrollArea, Sides, Ui, vec2,
};

use super::{Tip, clipped, clipped_within, fitted_title, focus};
use crate::ui::theme::{self, CONTROL_HEIGHT, palette};

/// A rounded surface as wide as there is room for.
pub fn card<R>(ui: &mut Ui, fill: Color32, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = theme::surface(fill).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.vertical(contents).inner
    });
    shown.inner
}

/// A card on the page, under a caption.
pub fn section(ui: &mut Ui, caption: &str, contents: impl FnOnce(&mut Ui)) {
    card(ui, palette(ui).panel, |ui| {
        ui.spacing_mut().item_spacing = vec2(theme::GAP, 6.0);
        clipped(ui, theme::caption(caption));
        contents(ui);
    });
}

/// Paints a card with a coloured edge on its left.
pub fn striped(ui: &Ui, rect: Rect, stripe: Color32, fill: Color32) {
    ui.painter().rect_filled(rect.with_max_x(rect.left() + 20.0), theme::CORNER, stripe);
    ui.painter().rect_filled(
        rect.with_min_x(rect.left() + 3.0),
        CornerRadius { nw: 5, sw: 5, ..CornerRadius::same(theme::CORNER) },
        fill,
    );
}

/// `right` is laid out from the right edge, and `left` gets the rest.
pub fn split<L, R>(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    Sides::new().height(height).shrink_left().truncate().show(ui, left, right)
}

/// The top of a screen: a title, and buttons from right to left.
pub fn header(ui: &mut Ui, title: &str, buttons: impl FnOnce(&mut Ui)) {
    split(ui, CONTROL_HEIGHT, |ui| ui.label(fitted_title(ui, title)), buttons);
}

/// Chips, on as many lines as they need.
pub fn chip_row<R>(ui: &mut Ui, chips: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        chips(ui)
    });
    shown.inner
}

/// The response is that of the whole row.
pub fn figure_row(ui: &mut Ui, label: &str, figure: &str) -> Response {
    let label = |ui: &mut Ui| clipped_within(ui, label, |text| text.into());
    ui.scope(|ui| split(ui, 18.0, label, |ui| ui.label(theme::strong(figure)))).response
}

/// Columns whose widths are in the given proportions.
pub fn columns(ui: &mut Ui, weights: &[f32], mut column: impl FnMut(&mut Ui, usize)) {
    let gaps = ui.spacing().item_spacing.x * (weights.len() - 1) as f32;
    let unit = (ui.available_width() - gaps).max(0.0) / weights.iter().sum::<f32>();
    ui.horizontal_top(|ui| {
        for (index, weight) in weights.iter().enumerate() {
            let width = (unit * weight).floor();
            ui.allocate_ui_with_layout(vec2(width, 0.0), Layout::top_down(Align::Min), |ui| {
                ui.set_width(width);
                ui.push_id(index, |ui| column(ui, index));
            });
        }
    });
}

/// One line of text in each of those columns, with what it means as its tooltip.
pub fn table_row(ui: &mut Ui, weights: &[f32], cells: impl IntoIterator<Item = (RichText, Option<&'static str>)>) {
    let mut cells = cells.into_iter();
    columns(ui, weights, |ui, _| {
        let (text, meaning) = cells.next().unwrap_or_default();
        explain(clipped(ui, text), meaning);
    });
}

pub fn explain(figure: Response, meaning: Option<&str>) {
    if let Some(meaning) = meaning {
        figure.tip(meaning);
    }
}

pub fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| focus::paged(ui, contents)).inner
}

/// What a screen shows when it has nothing to show: what to do next.
pub fn empty_state(ui: &mut Ui, icon: &str, advice: &str) {
    ui.vertical_centered(|ui| {
        ui.add_space(32.0);
        ui.label(theme::dim(icon).size(36.0));
        ui.label(theme::dim(advice));
        ui.add_space(theme::GAP);
    });
}

/// A small mark that tells twins apart.
pub fn badge(ui: &mut Ui, text: &str) {
    let colours = palette(ui);
    let text = ui.painter().layout_no_wrap(text.to_owned(), theme::bold(10.0), colours.dim);
    let (_, rect) = ui.allocate_space(text.size() + vec2(8.0, 2.0));
    ui.painter().rect_filled(rect, 4, colours.rule);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, colours.text);
}

pub fn problem(ui: &mut Ui, text: &str) {
    ui.add(Label::new(theme::small(format!("{} {text}", theme::icons::WARNING)).color(palette(ui).bad)).wrap());
}

/// Buttons from right to left.
pub fn button_row<R>(ui: &mut Ui, buttons: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), buttons).inner
}
