//! Which control has the keyboard: shows it, keeps it in sight, and moves it between panes and out of dialogs.

use eframe::egui::{
    Context, Event, FocusDirection, Id, Key, KeyboardShortcut, Modifiers, Order, Popup, Rect, Response, Sense, Stroke,
    StrokeKind, Ui, vec2,
};

use crate::ui::theme::{self, CONTROL_HEIGHT, palette};

pub const NEXT_PANE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F6);
pub const PREVIOUS_PANE: KeyboardShortcut = KeyboardShortcut::new(Modifiers::SHIFT, Key::F6);

#[derive(Clone, Default)]
struct Whereabouts {
    /// The left edge of each pane that has been drawn on this frame.
    panes: Vec<f32>,
    jump: Option<Jump>,
    /// The last control outside a dialog that the keyboard was on.
    outside: Option<Id>,
    was_in_dialog: bool,
}

#[derive(Clone, Copy)]
struct Jump {
    /// The left edge of a pane.
    to: f32,
    is_backwards: bool,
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
    let left = ui.max_rect().left();
    let is_jumped_to = whereabouts(ui.ctx(), |it| {
        it.panes.push(left);
        it.jump.is_some_and(|jump| jump.to == left)
    });
    if !is_jumped_to {
        return contents(ui);
    }
    ui.memory_mut(|memory| {
        memory.stop_text_input();
        memory.move_focus(FocusDirection::Next);
    });
    contents(ui);
    ui.memory_mut(|memory| memory.move_focus(FocusDirection::None));
}

/// Call after everything else is drawn.
pub fn finish_frame(ui: &Ui) {
    change_pane(ui.ctx());
    come_back_from_dialog(ui.ctx());
    // A field has its cursor and its own edge.
    if let Some(control) =
        focused(ui.ctx()).filter(|it| it.interact_rect.is_positive() && !ui.ctx().text_edit_focused())
    {
        let ring = Stroke::new(2.0, palette(ui).text);
        ui.ctx().layer_painter(control.layer_id).rect_stroke(
            control.interact_rect,
            theme::CORNER,
            ring,
            StrokeKind::Outside,
        );
    }
}

fn change_pane(ctx: &Context) {
    let (mut panes, last) = whereabouts(ctx, |it| (std::mem::take(&mut it.panes), it.jump.take()));
    let is_pressed = |shortcut| !is_dialog_open(ctx) && ctx.input_mut(|input| input.consume_shortcut(&shortcut));
    let here = focused(ctx).map(|control| control.rect.center().x);
    let (from, is_backwards) = match last {
        // That pane had no control.
        Some(Jump { to, is_backwards }) if here.is_none() => (Some(to), is_backwards),
        _ if is_pressed(PREVIOUS_PANE) => (here, true),
        _ if is_pressed(NEXT_PANE) => (here, false),
        _ => return,
    };
    panes.sort_by(f32::total_cmp);
    let current = from.and_then(|x| panes.iter().rposition(|&left| left <= x)).unwrap_or(0);
    let next =
        if is_backwards { panes[..current].last().or(panes.last()) } else { panes.get(current + 1).or(panes.first()) };
    whereabouts(ctx, |it| it.jump = next.map(|&to| Jump { to, is_backwards }));
    Popup::close_all(ctx);
    ctx.request_repaint();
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
