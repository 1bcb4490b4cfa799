//! Cards, rows and dialogs.

use eframe::egui::{
    Align, Color32, Context, CornerRadius, Frame, Id, Label, Layout, Modal, Rect, Response, RichText, ScrollArea,
    Sides, TextStyle, TextWrapMode, Ui, WidgetText, vec2,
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

/// Like [`clipped`], but the last word stays, since it tells "Goblin 3" from "Goblin 4".
pub fn clipped_within(ui: &mut Ui, text: &str, style: impl Fn(&str) -> RichText) -> Response {
    let fits = |text: &str| {
        let line =
            WidgetText::from(style(text)).into_galley(ui, Some(TextWrapMode::Extend), f32::INFINITY, TextStyle::Body);
        line.size().x <= ui.available_width()
    };
    let shortened = text.rsplit_once(' ').filter(|_| !fits(text)).and_then(|(start, last)| {
        let cut_at = |end: usize| format!("{}… {last}", start[..end].trim_end());
        let ends = Vec::from_iter(start.char_indices().map(|(end, _)| end).skip(1));
        ends[..ends.partition_point(|&end| fits(&cut_at(end)))].last().map(|&end| cut_at(end))
    });
    match shortened {
        Some(shortened) => clipped(ui, style(&shortened)).on_hover_text(text),
        None => clipped(ui, style(text)),
    }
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
        figure.on_hover_text(meaning);
    }
}

pub fn scrolling<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| following_focus(ui, contents)).inner
}

/// For what is inside a scroll area: brings a control into sight when the keyboard reaches it.
pub fn following_focus<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = contents(ui);
    let (focused, id) = (ui.memory(|memory| memory.focused()), ui.make_persistent_id("followed focus"));
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), focused));
    if let Some(control) = focused.filter(|_| focused != before).and_then(|id| ui.ctx().read_response(id)) {
        let is_cut_off = !control.interact_rect.expand(1.0).contains_rect(control.rect);
        if is_cut_off && control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center()) {
            ui.scroll_to_rect(control.rect.expand2(vec2(0.0, CONTROL_HEIGHT)), None);
        }
    }
    inner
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
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| following_focus(ui, contents));
}

/// Buttons from right to left.
pub fn button_row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        buttons,
    );
}
