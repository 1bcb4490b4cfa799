//! The order in which Tab visits controls.
//!
//! egui goes by the order of drawing, where a side panel comes before the page, and a toolbar begins at its right edge.
//! Here, panes are visited from left to right, and so are controls that are drawn one after another on one line.

use eframe::egui::{Context, FocusDirection, Id, Key, LayerId, Rect, Response, WidgetRect};

/// How far apart the middles of two controls on one line may be.
const SAME_LINE: f32 = 4.0;

#[derive(Clone)]
struct TakesTab(bool);

/// For a field that sometimes has a use of its own for Tab.
pub fn lend_tab(field: &Response, takes_it: bool) {
    field.ctx.data_mut(|data| data.insert_temp(field.id, TakesTab(takes_it)));
}

fn as_drawn(ctx: &Context, layer: LayerId) -> Vec<WidgetRect> {
    ctx.viewport(|viewport| {
        viewport
            .prev_pass
            .widgets
            .get_layer(layer)
            .filter(|it| it.enabled && it.sense.is_focusable())
            .copied()
            .collect()
    })
}

/// The controls of a layer, as they were on the last frame. No line runs from one of `panes` into another.
pub fn stops(ctx: &Context, layer: LayerId, panes: &[Rect]) -> Vec<WidgetRect> {
    let pane_of = |control: &WidgetRect| {
        let to_its_left = panes.iter().filter(|pane| pane.left() <= control.rect.center().x);
        if layer == LayerId::background() { to_its_left.count() } else { 0 }
    };
    let share_a_line = |one: &WidgetRect, other: &WidgetRect| {
        (one.rect.center().y - other.rect.center().y).abs() < SAME_LINE && pane_of(one) == pane_of(other)
    };
    let mut stops = as_drawn(ctx, layer);
    stops.sort_by_key(pane_of);
    for line in stops.chunk_by_mut(share_a_line) {
        line.sort_by(|one, other| one.rect.left().total_cmp(&other.rect.left()));
    }
    stops
}

/// Call before anything is drawn. It moves the keyboard itself wherever egui would move it elsewhere.
pub fn follow_tab(ctx: &Context, panes: &[Rect]) {
    let Some((to, by_egui)) = destinations(ctx, panes) else { return };
    if to != by_egui {
        ctx.memory_mut(|memory| {
            memory.move_focus(FocusDirection::None);
            memory.request_focus(to);
        });
    }
}

fn destinations(ctx: &Context, panes: &[Rect]) -> Option<(Id, Id)> {
    let is_backwards = ctx.input(|input| input.key_pressed(Key::Tab).then_some(input.modifiers.shift))?;
    let from = ctx.memory(|memory| memory.focused())?;
    if ctx.data(|data| data.get_temp(from)).is_some_and(|TakesTab(takes_it)| takes_it) {
        return None;
    }
    let layer = ctx.viewport(|viewport| viewport.prev_pass.widgets.get(from).map(|it| it.layer_id))?;
    let neighbour = |order: Vec<WidgetRect>| {
        let (place, step) =
            (order.iter().position(|it| it.id == from)?, if is_backwards { order.len() - 1 } else { 1 });
        Some(order[(place + step) % order.len()].id)
    };
    neighbour(stops(ctx, layer, panes)).zip(neighbour(as_drawn(ctx, layer)))
}
