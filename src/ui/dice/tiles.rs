//! Dice as they lie in the tray. Whatever happened to one is written under it, so colour is not the only sign.

use eframe::egui::{Align2, FontId, Rect, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use crate::tray::history::{Mark, Tile};
use crate::ui::theme::{self, palette};
use crate::ui::widgets::{self, Tip};

const SIDE: f32 = 40.0;
const CAPTION: f32 = 14.0;

pub fn show(ui: &mut Ui, tiles: &[Tile]) {
    if !tiles.is_empty() {
        widgets::chip_row(ui, |ui| {
            tiles.iter().for_each(|tile| one(ui, tile));
        });
    }
}

/// In full, and short enough to go under a die.
fn words(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Dropped => ("dropped", "drop"),
        Mark::Rerolled => ("rerolled", "reroll"),
        Mark::Exploded => ("exploded", "explode"),
        Mark::Extra => ("added by an explosion", "extra"),
        Mark::Success => ("a success", "hit"),
        Mark::Failure => ("a failure", "fail"),
        Mark::Natural20 => ("a natural 20", "nat 20"),
        Mark::Natural1 => ("a natural 1", "nat 1"),
    }
}

fn one(ui: &mut Ui, tile: &Tile) {
    let colours = palette(ui);
    let mark = tile.marks.first().copied();
    let is_void = matches!(mark, Some(Mark::Dropped | Mark::Rerolled));
    let (ink, edge) = match mark {
        Some(Mark::Dropped | Mark::Rerolled) => (colours.dim, colours.rule),
        Some(Mark::Success | Mark::Natural20) => (colours.good, colours.good),
        Some(Mark::Failure | Mark::Natural1) => (colours.bad, colours.bad),
        Some(Mark::Exploded) => (colours.accent, colours.accent),
        Some(Mark::Extra) => (colours.text, colours.accent),
        None => (colours.text, colours.rule),
    };
    let bang = if tile.marks.contains(&Mark::Exploded) { "!" } else { "" };
    let text = ui.painter().layout_no_wrap(format!("{}{bang}", tile.text), theme::bold(17.0), ink);
    let width = (text.size().x + 12.0).max(SIDE);
    let (rect, response) = ui.allocate_exact_size(vec2(width, SIDE + CAPTION), Sense::hover());
    let face = Rect::from_min_size(rect.min, vec2(width, SIDE));
    let fill = if is_void { colours.panel } else { colours.card };
    ui.painter().rect(face, theme::CORNER, fill, Stroke::new(1.5, edge), StrokeKind::Inside);
    ui.painter().galley(face.center() - text.size() / 2.0, text, ink);
    if is_void {
        let stroke = face.shrink(8.0);
        ui.painter().line_segment([stroke.left_bottom(), stroke.right_top()], Stroke::new(1.0, colours.dim));
    }
    let caption = mark.map_or(tile.die.as_str(), |mark| words(mark).1);
    ui.painter().text(rect.center_bottom(), Align2::CENTER_BOTTOM, caption, FontId::proportional(10.0), colours.dim);
    let marks: String = tile.marks.iter().map(|&mark| format!(", {}", words(mark).0)).collect();
    let told = format!("{} showing {}{marks}", if tile.die.is_empty() { "A die" } else { &tile.die }, tile.text);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, &told));
    response.tip(told);
}
