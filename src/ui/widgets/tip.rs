//! Tooltips that the keyboard can reach too.
//!
//! A control shows its tooltip when a key moves to it. Figures take no focus, so [`NEXT_TIP`] steps through theirs.
#![expect(clippy::disallowed_methods, reason = "this is the one place for egui's tooltips, which need a pointer")]

use eframe::egui::{Context, Event, Id, Key, KeyboardShortcut, Modifiers, Order, Response, Tooltip, Ui, WidgetText};

use super::focus;

pub const NEXT_TIP: KeyboardShortcut = KeyboardShortcut::new(Modifiers::SHIFT, Key::F1);

pub trait Tip {
    fn tip(self, text: impl Into<WidgetText>) -> Self;
    /// `contents` must have no controls, or Tab would go into it.
    fn tip_ui(self, contents: impl FnOnce(&mut Ui)) -> Self;
    /// Says why a control cannot be used.
    fn tip_if_disabled(self, text: &str) -> Self;
}

impl Tip for Response {
    fn tip(self, text: impl Into<WidgetText>) -> Self {
        let text = text.into();
        if self.enabled() && is_asked_for(&self, || Id::unique(text.text())) {
            show_text(&self, text.clone());
        }
        self.on_hover_text(text)
    }

    fn tip_ui(self, contents: impl FnOnce(&mut Ui)) -> Self {
        if self.enabled() && is_asked_for(&self, || self.id) {
            Tooltip::for_widget(&self).show(contents);
            return self;
        }
        self.on_hover_ui(contents)
    }

    fn tip_if_disabled(self, text: &str) -> Self {
        if !self.enabled() && is_asked_for(&self, || Id::unique(text)) {
            show_text(&self, text.into());
        }
        self.on_disabled_hover_text(text)
    }
}

fn show_text(response: &Response, text: WidgetText) {
    Tooltip::for_widget(response).show(|ui| {
        // Without it, a tooltip keeps the width of its first text.
        ui.set_max_width(ui.spacing().tooltip_width);
        ui.label(text)
    });
}

/// How far [`NEXT_TIP`] has got.
#[derive(Clone, Default)]
struct Reading {
    place: Option<usize>,
    has_moved: bool,
    /// The tooltips of this frame so far. One that a whole column has is there once.
    passed: Vec<Id>,
}

fn reading<R>(ctx: &Context, access: impl FnOnce(&mut Reading) -> R) -> R {
    ctx.data_mut(|data| access(data.get_temp_mut_or_default(Id::unique("reading tooltips"))))
}

/// Call before anything is drawn. Any other key, or the pointer, ends the reading.
pub fn follow_tip_key(ctx: &Context) {
    let has_moved = ctx.input_mut(|input| input.consume_shortcut(&NEXT_TIP));
    let ends_it = |event: &Event| match event {
        Event::Key { key, pressed, .. } => *pressed && !matches!(key, Key::ShiftLeft | Key::ShiftRight),
        other => matches!(other, Event::PointerMoved(_) | Event::PointerButton { .. }),
    };
    let is_ended = ctx.input(|input| input.events.iter().any(ends_it));
    reading(ctx, |it| {
        let next = it.place.map_or(0, |place| (place + 1) % it.passed.len().max(1));
        let place = if has_moved { Some(next) } else { it.place.filter(|_| !is_ended) };
        *it = Reading { place, has_moved, passed: Vec::new() };
    });
}

/// Whether the keyboard asks for this tooltip, and the pointer does not show it already.
fn is_asked_for(response: &Response, tip: impl FnOnce() -> Id) -> bool {
    let is_asked = if response.enabled() && response.sense.is_focusable() {
        response.has_focus() && focus::is_navigating(&response.ctx)
    } else {
        reading(&response.ctx, |it| it.place.is_some()) && is_being_read(response, tip())
    };
    is_asked && !Tooltip::should_show_tooltip(response, false)
}

fn is_being_read(figure: &Response, tip: Id) -> bool {
    let (ctx, layer) = (&figure.ctx, figure.layer_id);
    if layer.order == Order::Tooltip || !ctx.memory(|memory| memory.allows_interaction(layer)) {
        return false;
    }
    let has_moved = reading(ctx, |it| {
        let place = it.place.filter(|_| !it.passed.contains(&tip))?;
        it.passed.push(tip);
        (it.passed.len() == place + 1).then_some(it.has_moved)
    });
    let Some(has_moved) = has_moved else { return false };
    if has_moved {
        figure.scroll_to_me(None);
    }
    focus::ring(figure);
    true
}
