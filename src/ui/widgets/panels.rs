//! The columns of a screen: a page, a list to its left and a panel to its right.
//!
//! A compact window has room for only one of the two beside the page. The other folds into a strip with its name.

use std::collections::HashSet;
use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;

use eframe::egui::epaint::TextShape;
use eframe::egui::{CentralPanel, Context, FontId, Frame, Id, Panel, Role, Sense, Ui, WidgetInfo, vec2};

use super::focus;
use crate::ui::theme::{self, palette};

const STRIP: f32 = 22.0;

#[derive(Clone, Default)]
struct Folding {
    /// The names of right-hand panels.
    folded: HashSet<&'static str>,
    /// The one that was drawn last, and on which pass.
    last: Option<(&'static str, u64)>,
}

fn folding<R>(ctx: &Context, access: impl FnOnce(&mut Folding) -> R) -> R {
    ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("folded panels"))))
}

/// The right-hand panel of the screen, if it has one.
fn right_panel(ctx: &Context) -> Option<&'static str> {
    let now = ctx.cumulative_pass_nr();
    folding(ctx, |it| it.last).filter(|&(_, pass)| pass + 1 >= now).map(|(name, _)| name)
}

fn set_folded(ctx: &Context, name: &'static str, is_folded: bool) {
    if folding(ctx, |it| if is_folded { it.folded.insert(name) } else { it.folded.remove(name) }) {
        ctx.request_repaint();
    }
}

/// Call before [`list_panel`], when its search is wanted.
pub fn unfold_list(ctx: &Context) {
    if let Some(other) = right_panel(ctx).filter(|_| theme::is_compact(ctx)) {
        set_folded(ctx, other, true);
    }
}

pub fn unfold_side(ctx: &Context, name: &'static str) {
    set_folded(ctx, name, false);
}

/// What is left of the window beside its panels.
pub fn page(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    CentralPanel::default().frame(theme::page(ui)).show(ui, |ui| focus::pane(ui, contents));
}

/// A list to the left of the page. Typing unfolds it, since that goes to its search.
pub fn list_panel(ui: &mut Ui, name: &'static str, contents: impl FnOnce(&mut Ui)) {
    let ctx = ui.ctx().clone();
    if focus::is_typing_astray(&ctx) {
        unfold_list(&ctx);
    }
    if let Some(other) = right_panel(&ctx).filter(|_| theme::is_compact(&ctx)) {
        let is_open = folding(&ctx, |it| it.folded.contains(other));
        if strip(ui, Panel::left("list strip"), name, is_open) {
            set_folded(&ctx, other, !is_open);
        }
        if !is_open {
            return;
        }
    }
    show(ui, Panel::left(name), 0.195, 212.0..=320.0, contents);
}

/// A panel to the right of the page, which takes `share` of the window's width, within bounds.
pub fn side_panel(
    ui: &mut Ui,
    name: &'static str,
    share: f32,
    bounds: RangeInclusive<f32>,
    contents: impl FnOnce(&mut Ui),
) {
    let (ctx, pass) = (ui.ctx().clone(), ui.ctx().cumulative_pass_nr());
    let is_open = folding(&ctx, |it| {
        it.last = Some((name, pass));
        !it.folded.contains(name)
    });
    if theme::is_compact(&ctx) {
        if strip(ui, Panel::right("side strip"), name, is_open) {
            set_folded(&ctx, name, is_open);
        }
        if !is_open {
            return;
        }
    }
    show(ui, Panel::right(name), share, bounds, contents);
}

fn show(ui: &mut Ui, panel: Panel, share: f32, bounds: RangeInclusive<f32>, contents: impl FnOnce(&mut Ui)) {
    let width = (ui.ctx().content_rect().width() * share).clamp(*bounds.start(), *bounds.end()).round();
    let panel = panel.exact_size(width).resizable(false).show_separator_line(false);
    panel.frame(theme::side_panel(ui)).show(ui, |ui| focus::pane(ui, contents));
}

/// Returns whether it was clicked.
fn strip(ui: &mut Ui, panel: Panel, name: &str, is_open: bool) -> bool {
    let colours = palette(ui);
    let panel = panel.exact_size(STRIP).resizable(false).show_separator_line(false);
    let shown = panel.frame(Frame::new().fill(colours.card)).show(ui, |ui| {
        let (rect, response) = ui.allocate_exact_size(ui.available_size(), Sense::click());
        let label = format!("{} the {name}", if is_open { "Hide" } else { "Show" });
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &label));
        let ink = if response.hovered() || !is_open { colours.text } else { colours.dim };
        let text = ui.painter().layout_no_wrap(label, FontId::proportional(theme::SMALL), ink);
        let corner = rect.center_top() + vec2(text.size().y / 2.0, theme::WIDE_GAP);
        ui.painter().add(TextShape::new(corner.round(), text, ink).with_angle(FRAC_PI_2));
        response.clicked()
    });
    shown.inner
}
