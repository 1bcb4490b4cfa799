//! The hit points of a mob's members, in one row.

use std::sync::Arc;

use eframe::egui::{
    Align2, CursorIcon, FontId, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::TableScreen;
use super::row::{Row, health_colour};
use crate::core::rules::dying::Life;
use crate::tracker::{Game, Participant, words};
use crate::ui::command::Commands;
use crate::ui::theme::table::{CONTROL, ROW_GAP, TINY, tinted};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::Tip;

/// A place for each member, the dead too.
pub struct Cells {
    each: Vec2,
    across: usize,
    lines: usize,
    /// They do not fit beside the name.
    pub are_beneath: bool,
}

impl Cells {
    /// `beside` is the room on the name's line, and `beneath` the width of the lines under it.
    pub fn of(members: &[Arc<Participant>], beside: Vec2, beneath: f32) -> Self {
        let digits = members.iter().map(|it| it.max_hp.max(10).ilog10() + 1).max().unwrap_or_default();
        let each = vec2(10.0 + 8.0 * digits as f32, beside.y);
        let are_beneath = each.x * members.len() as f32 > beside.x;
        let across = members.len().min((beneath / each.x) as usize).max(1);
        Self { each, across, lines: members.len().div_ceil(across), are_beneath }
    }

    pub fn size(&self) -> Vec2 {
        self.each * vec2(self.across as f32, self.lines as f32)
    }

    fn place(&self, origin: Pos2, nth: usize) -> Rect {
        let steps = vec2((nth % self.across) as f32, (nth / self.across) as f32);
        Rect::from_min_size(origin + self.each * steps, self.each).shrink2(vec2(ROW_GAP / 2.0, ROW_GAP))
    }
}

impl TableScreen {
    pub(super) fn cells(&mut self, ui: &Ui, row: &Row, cells: &Cells, origin: Pos2, commands: &mut Commands) {
        let modifiers = ui.input(|input| input.modifiers);
        for (nth, it) in row.members.iter().enumerate() {
            let cell = ui.interact(cells.place(origin, nth), ui.make_persistent_id(it.id), Sense::click());
            let (is_marked, is_aiming) = (self.times_marked(it.id) > 0, self.aim.is_some());
            cell.widget_info(|| {
                let name = if is_aiming { format!("Target {}", it.name) } else { format!("{}, {} HP", it.name, it.hp) };
                WidgetInfo::selected(Role::Button, true, is_marked, name)
            });
            paint(ui, &cell, it, is_marked, !is_aiming && it.id == row.chosen.id);
            let cell = cell.on_hover_cursor(if is_aiming { CursorIcon::Crosshair } else { CursorIcon::PointingHand });
            if !cell.tip_ui(|ui| describe(ui, row.game, it)).clicked() {
                continue;
            }
            if is_aiming {
                self.aim_at(row.game, vec![it.id], modifiers, commands);
            } else if modifiers.any() {
                self.list.tick(row.game, vec![it.id], modifiers);
            } else {
                (self.list.member, self.list.anchor, self.list.wants_damage) = (Some(it.id), Some(it.id), true);
            }
            ui.ctx().request_repaint();
        }
    }
}

fn paint(ui: &Ui, cell: &Response, it: &Participant, is_marked: bool, is_chosen: bool) {
    let (colours, painter, rect) = (palette(ui), ui.painter(), cell.rect);
    let (fill, ink, faint) = match it.hp {
        _ if is_marked => (colours.accent_fill, colours.on_accent, colours.on_accent),
        _ if !it.takes_turns() => (colours.window, colours.dim, colours.dim),
        hp if hp == it.max_hp => (colours.rule, colours.text, colours.dim),
        _ => (tinted(colours.rule, health_colour(colours, it)), colours.text, colours.text),
    };
    let edge = if cell.hovered() || is_chosen || is_marked { Stroke::new(1.0, colours.text) } else { Stroke::NONE };
    painter.rect(rect, 4, fill, edge, StrokeKind::Inside);
    let rect = Rect::from_center_size(rect.center(), vec2(rect.width(), CONTROL));
    // Its number, or the start of the name that it was given.
    let short_name = String::from_iter(it.name.rsplit(' ').next().unwrap_or_default().chars().take(3));
    let short_name = if it.effects.is_empty() || it.life == Life::Dead { short_name } else { short_name + "*" };
    painter.text(rect.center_top(), Align2::CENTER_TOP, short_name, FontId::proportional(TINY), faint);
    let (figure, font) = match it.life {
        Life::Dead => (icons::X.to_owned(), FontId::proportional(theme::SMALL)),
        _ => (it.hp.to_string(), theme::bold(theme::SMALL)),
    };
    painter.text(rect.center_bottom(), Align2::CENTER_BOTTOM, figure, font, ink);
}

fn describe(ui: &mut Ui, game: &Game, it: &Participant) {
    ui.label(theme::strong(format!("{} · {}", it.name, words::hit_points(it))));
    words::states(game, it).into_iter().for_each(|state| _ = ui.label(state.label));
}
