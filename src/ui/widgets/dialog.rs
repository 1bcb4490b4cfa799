//! Modal dialogs.

use eframe::egui::{Context, Frame, Id, Modal, ScrollArea, Ui};

use super::{focus, header, icon_button};
use crate::ui::theme::{self, icons};

/// The height that a dialog's frame and title take, and that they take with its buttons.
const AROUND_CONTENTS: f32 = 96.0;
const AROUND_A_BODY: f32 = 230.0;

/// A modal dialog. Returns whether it should stay open.
pub fn dialog(ctx: &Context, title: &str, width: f32, contents: impl FnOnce(&mut Ui)) -> bool {
    let frame = Frame::window(&ctx.global_style());
    let shown = Modal::new(Id::unique(("dialog", title))).frame(frame).show(ctx, |ui| {
        ui.set_width(width.min(ctx.content_rect().width() - 80.0));
        header(ui, title, |ui| {
            if icon_button(ui, icons::X, "Close").clicked() {
                ui.close();
            }
        });
        if theme::is_low(ctx) {
            scrolled_past(ui, AROUND_CONTENTS, contents);
        } else {
            contents(ui);
        }
    });
    let closes = shown.should_close();
    if closes {
        ctx.request_repaint();
    }
    !closes
}

/// The part of a dialog that may be long. In a low window, the whole dialog scrolls instead.
pub fn dialog_body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    if theme::is_low(ui.ctx()) {
        ui.scope(contents);
    } else {
        scrolled_past(ui, AROUND_A_BODY, contents);
    }
}

/// Scrolls what would leave less than `margin` of the window's height.
fn scrolled_past(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - margin).max(120.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| focus::paged(ui, contents));
}
