//! One creature in the roster.

use std::sync::Arc;

use eframe::egui::{Align, Layout, Role, Sense, Stroke, StrokeKind, Ui, UiBuilder, WidgetInfo, vec2};

use super::filter::{Row, is_imported};
use super::{Purpose, chosen, is_stock};
use crate::core::model::{Creature, Edition, Side, Word};
use crate::library::{Source, catalog_of};
use crate::text::stat_block::{build, full_rank, rank};
use crate::text::{capitalised, figures};
use crate::ui::command::{Command, Commands, Edit};
use crate::ui::encounter::Dragged;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Token, clipped, focus, stat_block};

pub const HEIGHT: f32 = 44.0;
/// In less than this, a name gets its line to itself.
const ROOMY_WIDTH: f32 = 280.0;
const TOKEN: f32 = 30.0;

pub fn show(
    ui: &mut Ui,
    (creature, source): &Row,
    (purpose, preferred): (Purpose, Edition),
    is_picked: bool,
    commands: &mut Commands,
) {
    let (colours, source) = (palette(ui), *source);
    let label = creature.name_among(preferred);
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), HEIGHT));
    let response = ui.interact(rect, ui.make_persistent_id(&label), focus::row_sense(ui, rect) | Sense::DRAG);
    let verb = if matches!(purpose, Purpose::Add) { "Add" } else { "Open" };
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{verb} {label}")));
    let is_open = matches!(purpose, Purpose::Open(Some(open)) if open.full_name() == creature.full_name());
    if is_open || response.contains_pointer() || is_picked {
        let edge = if is_picked { Stroke::new(1.0, colours.accent) } else { Stroke::NONE };
        ui.painter().rect(rect, theme::CORNER, colours.card, edge, StrokeKind::Inside);
    }
    let (figure, room) = rect.shrink(4.0).split_left_right_at_x(rect.left() + TOKEN + 10.0);
    Token::of(creature).paint(ui, figure.left_center() + vec2(TOKEN / 2.0, 0.0), TOKEN, colours.dim);
    let is_roomy = rect.width() >= ROOMY_WIDTH;
    let beside = if is_roomy { room } else { room.with_min_y(room.top() + 14.0) };
    let inside = UiBuilder::new().id_salt(&label).max_rect(beside);
    let mut inside = ui.new_child(inside.layout(Layout::right_to_left(Align::Center)));
    inside.spacing_mut().item_spacing = vec2(4.0, 1.0);
    if matches!(purpose, Purpose::Add) {
        inside.colored_label(colours.accent, icons::PLUS_CIRCLE);
        response.dnd_set_drag_payload(Dragged::Creature(Arc::clone(creature)));
    } else {
        let name = format!("Add {label} to the encounter");
        let add = |ui: &mut Ui| widgets::sized_icon_button(ui, icons::PLUS_CIRCLE, &name, 22.0, colours.accent);
        if inside.add_enabled_ui(response.sense.is_focusable(), add).inner.clicked() {
            let news = format!("{} joins the encounter.", creature.name);
            commands.extend([Edit::add(creature).into(), Command::Tell(news)]);
        }
    }
    inside.label(theme::small(if creature.side == Side::Heroes {
        format!("Lv {}", figures::rating(creature.level))
    } else {
        rank(creature)
    }));
    if creature.rules != preferred {
        widgets::badge(&mut inside, creature.rules.name());
    }
    let rest = room.with_max_x(inside.available_rect_before_wrap().right());
    let mut line = |rect| ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)));
    let (mut first, mut second) = (line(if is_roomy { rest } else { room }), line(rest.with_min_y(rest.top() + 18.0)));
    let name = widgets::fitted_name(&first, if is_stock(creature, source) { &creature.class } else { &creature.name });
    clipped(&mut first, name);
    let origin = match source {
        Source::Bundled => "",
        Source::Own if is_imported(creature) => " · imported",
        Source::Own => " · mine",
        Source::Edited => " · edited",
    };
    let what = description(creature, source);
    let kind = creature.kind.filter(|_| what == build(creature)).map(|kind| capitalised(kind.name()));
    let what = widgets::whole_or(&second, theme::small(what.clone() + origin), theme::small(kind.unwrap_or(what)));
    clipped(&mut second, what);
    if response.clicked() {
        commands.push(chosen(creature, purpose));
    }
    if matches!(purpose, Purpose::Add) {
        stat_block::as_tip(response, creature);
    }
}

/// "Large giant", "Champion", "Fighter/Wizard".
fn description(creature: &Creature, source: Source) -> String {
    match catalog_of(creature).class(&creature.class).and_then(|class| class.subclass.as_ref()) {
        Some(subclass) if is_stock(creature, source) => subclass.clone(),
        _ if creature.recipe.is_some() => full_rank(creature),
        _ if creature.class.is_empty() => build(creature),
        _ => creature.class.clone(),
    }
}
