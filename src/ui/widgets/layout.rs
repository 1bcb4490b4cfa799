//! Cards, rows and dialogs.

use eframe::egui::{
    Align, Color32, Context, CornerRadius, Frame, Id, Label, Layout, Modal, Rect, Response, RichText, ScrollArea,
    Sides, Ui, WidgetText, vec2,
};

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
    split(ui, CONTROL_HEIGHT, |ui| clipped(ui, theme::title(title)), buttons);
}

/// One line of text, which ends in an ellipsis if it does not fit.
pub fn clipped(ui: &mut Ui, text: impl Into<WidgetText>) -> Response {
    ui.add(Label::new(text).truncate())
}

pub fn figure_row(ui: &mut Ui, label: &str, figure: &str) -> Response {
    split(ui, 18.0, |ui| clipped(ui, label), |ui| ui.label(theme::strong(figure))).0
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

/// One line of text in each of those columns.
pub fn table_row(ui: &mut Ui, weights: &[f32], cells: impl IntoIterator<Item = RichText>) {
    let mut cells = cells.into_iter();
    columns(ui, weights, |ui, _| _ = clipped(ui, cells.next().unwrap_or_default()));
}

pub fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, contents).inner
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

pub fn problem(ui: &mut Ui, text: &str) {
    ui.add(Label::new(theme::small(format!("{} {text}", theme::icons::WARNING)).color(palette(ui).bad)).wrap());
}

/// A modal dialog. Returns whether it should stay open.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&ctx.global_style());
    let shown = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 80.0));
        header(ui, title, |ui| {
            if super::icon_button(ui, theme::icons::X, "Close").clicked() {
                ui.close();
            }
        });
        contents(ui);
    });
    !shown.should_close()
}

/// The part of a dialog that may be long.
pub fn dialog_body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 230.0).max(120.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).auto_shrink([false, true]).show(ui, contents);
}

/// Buttons from right to left.
pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        buttons,
    );
}
