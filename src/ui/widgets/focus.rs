//! Which control has the keyboard: shows it, keeps it in sight, and moves it between panes and out of dialogs.

use eframe::egui::{
    Context, Event, Id, Key, KeyboardShortcut, LayerId, Modifiers, Order, Popup, Rect, Response, Sense, Stroke,
    StrokeKind, Ui, vec2,
};

use super::tab_order;
use crate::ui::theme::{self, CONTROL_HEIGHT};

pub const NEXT_PANE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F6);
pub const PREVIOUS_PANE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::SHIFT, Key::F6);
const NAVIGATION: [Key; 6] = [Key::Tab, Key::F6, Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];

#[derive(Clone, Default)]
struct Whereabouts {
    /// Those that have been drawn on this frame.
    panes: Vec<Rect>,
    /// Whether the last thing that the user did was to move the keyboard.
    is_navigating: bool,
    /// The last control outside a dialog that the keyboard was on.
    outside: Option<Id>,
    was_in_dialog: bool,
}

fn whereabouts<R>(ctx: &Context, access: impl FnOnce(&mut Whereabouts) -> R) -> R {
    ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("whereabouts of the keyboard"))))
}

fn focused(ctx: &Context) -> Option<Response> {
    // Reading a control's response during a click elsewhere would take back a focus that the click has just given it.
    let is_clicking = ctx.input(|input| input.pointer.any_click());
    ctx.read_response(ctx.memory(|memory| memory.focused()).filter(|_| !is_clicking)?)
}

pub fn is_dialog_open(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.top_modal_layer().is_some())
}

/// Whether no control or menu has the keyboard.
pub fn is_unclaimed(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused().is_none()) && !Popup::is_any_open(ctx)
}

/// Whether no control, menu or dialog has a claim on the keyboard.
pub fn is_free(ctx: &Context) -> bool {
    is_unclaimed(ctx) && !is_dialog_open(ctx)
}

/// Whether something is being typed with no field to take it.
pub fn is_typing_astray(ctx: &Context) -> bool {
    let is_typing = |event: &Event| matches!(event, Event::Text(text) if !text.trim().is_empty());
    ctx.input(|input| input.events.iter().any(is_typing))
        && !(ctx.text_edit_focused() || is_dialog_open(ctx) || Popup::is_any_open(ctx))
}

/// Gives a dialog's main control the keyboard whenever nothing else has it.
pub fn by_default(control: &Response) {
    if is_unclaimed(&control.ctx) {
        control.request_focus();
    }
}

/// For a list that has just been drawn under `opener`: if a key closed it, the keyboard goes on from there.
pub fn return_to(opener: &Response) {
    let is_by_key =
        opener.ctx.input(|input| [Key::Enter, Key::Space, Key::Escape].iter().any(|&it| input.key_pressed(it)));
    if is_by_key && !Popup::is_any_open(&opener.ctx) {
        opener.request_focus();
    }
}

/// For a row of a long list. Tab stops only at rows that are wholly in sight, and then leaves the list.
pub fn row_sense(ui: &Ui, row: Rect) -> Sense {
    if ui.clip_rect().expand(1.0).contains_rect(row) { Sense::click() } else { Sense::CLICK }
}

/// For what is inside a scroll area: brings a control into sight when the keyboard reaches it.
pub fn kept_in_sight<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let inner = contents(ui);
    let (now, id) = (ui.memory(|memory| memory.focused()), ui.make_persistent_id("followed focus"));
    let before = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, None), now));
    if let Some(control) = focused(ui.ctx()).filter(|_| now != before) {
        let is_cut_off = !control.interact_rect.expand(1.0).contains_rect(control.rect);
        if is_cut_off && control.layer_id == ui.layer_id() && ui.min_rect().contains(control.rect.center()) {
            ui.scroll_to_rect(control.rect.expand2(vec2(0.0, CONTROL_HEIGHT)), None);
        }
    }
    inner
}

/// As [`kept_in_sight`]. Page Up and Page Down scroll it too, if it is in the dialog or the pane that is in use.
pub fn paged<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let (ctx, window) = (ui.ctx(), ui.clip_rect());
    let is_in_use = match ctx.memory(|memory| memory.top_modal_layer()) {
        Some(dialog) => dialog == ui.layer_id(),
        None => ui.max_rect().x_range().contains(focused(ctx).map_or(ctx.content_rect(), |it| it.rect).center().x),
    };
    let pages = ui.input(|input| input.num_presses(Key::PageUp) as f32 - input.num_presses(Key::PageDown) as f32);
    let inner = kept_in_sight(ui, contents);
    if is_in_use && pages != 0.0 {
        ui.scroll_with_delta(vec2(0.0, pages * (window.height() - 2.0 * CONTROL_HEIGHT).max(CONTROL_HEIGHT)));
    }
    inner
}

/// One of the columns of the window, to whose first control [`NEXT_PANE`] leads.
pub fn pane(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    whereabouts(ui.ctx(), |it| it.panes.push(ui.max_rect()));
    contents(ui);
}

pub fn is_navigating(ctx: &Context) -> bool {
    whereabouts(ctx, |it| it.is_navigating)
}

/// Call before anything is drawn.
pub fn begin_frame(ctx: &Context) {
    let navigates = |event: &Event| match event {
        Event::Key { key, pressed: true, .. } => Some(NAVIGATION.contains(key)),
        Event::Text(_) | Event::PointerButton { .. } => Some(false),
        _ => None,
    };
    let news = ctx.input(|input| input.events.iter().rev().find_map(navigates));
    let panes = whereabouts(ctx, |it| {
        it.is_navigating = news.unwrap_or(it.is_navigating);
        std::mem::take(&mut it.panes)
    });
    tab_order::follow_tab(ctx, &panes);
    change_pane(ctx, panes);
}

/// Call after everything else is drawn.
pub fn finish_frame(ctx: &Context) {
    come_back_from_dialog(ctx);
    // A field has its cursor and its own edge.
    focused(ctx).filter(|_| !ctx.text_edit_focused()).iter().for_each(ring);
}

/// Marks where the keyboard is.
pub fn ring(control: &Response) {
    if control.interact_rect.is_positive() {
        let stroke = Stroke::new(2.0, control.ctx.global_style().visuals.text_color());
        let painter = control.ctx.layer_painter(control.layer_id);
        painter.rect_stroke(control.interact_rect, theme::CORNER, stroke, StrokeKind::Outside);
    }
}

/// A pane without a control is passed.
fn change_pane(ctx: &Context, mut panes: Vec<Rect>) {
    let is_pressed = |shortcut| !is_dialog_open(ctx) && ctx.input_mut(|input| input.consume_shortcut(&shortcut));
    let is_backwards = is_pressed(PREVIOUS_PANE);
    if !is_backwards && !is_pressed(NEXT_PANE) {
        return;
    }
    let stops = tab_order::stops(ctx, LayerId::background(), &panes);
    let here = focused(ctx).map(|control| control.rect.center().x);
    panes.sort_by(|one, other| one.left().total_cmp(&other.left()));
    let current = here.and_then(|x| panes.iter().rposition(|pane| pane.left() <= x)).unwrap_or(0);
    panes.rotate_left(current);
    let first_in = |pane: &Rect| stops.iter().find(|stop| pane.contains(stop.rect.center()));
    let next = if is_backwards {
        panes.iter().rev().find_map(first_in)
    } else {
        panes.iter().cycle().skip(1).take(panes.len()).find_map(first_in)
    };
    next.into_iter().for_each(|stop| ctx.memory_mut(|memory| memory.request_focus(stop.id)));
    Popup::close_all(ctx);
}

fn come_back_from_dialog(ctx: &Context) {
    let (is_in_dialog, control) = (is_dialog_open(ctx), focused(ctx));
    let is_pointing = ctx.input(|input| input.pointer.any_pressed());
    let returns_to = whereabouts(ctx, |it| {
        let was_in_dialog = std::mem::replace(&mut it.was_in_dialog, is_in_dialog);
        match control {
            _ if is_pointing => it.outside = None,
            _ if is_in_dialog => {}
            None if was_in_dialog => return it.outside,
            Some(control) if control.layer_id.order != Order::Background => {}
            _ => it.outside = control.map(|it| it.id),
        }
        None
    });
    if let Some(control) = returns_to.and_then(|id| ctx.read_response(id)) {
        control.request_focus();
        ctx.request_repaint();
    }
}
