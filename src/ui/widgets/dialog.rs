//! Modal dialogs.

use eframe::egui::{Context, Frame, Id, Modal, ScrollArea, Ui};

use super::{focus, header, icon_button};
use crate::ui::theme::icons;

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
        contents(ui);
    });
    let closes = shown.should_close();
    if closes {
        ctx.request_repaint();
    }
    !closes
}

/// The part of a dialog that may be long.
pub fn dialog_body(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - 230.0).max(120.0);
    ScrollArea::vertical()
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
        .show(ui, |ui| focus::paged(ui, contents));
}
