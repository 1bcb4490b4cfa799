//! Buttons. Each is named for screen readers by its words, without its icon.

use eframe::egui::text::{LayoutJob, TextWrapping};
use eframe::egui::{
    Align2, Atom, Button, Color32, FontId, Popup, PopupCloseBehavior, Response, RichText, Role, ScrollArea, Sense,
    Stroke, StrokeKind, TextFormat, Ui, WidgetInfo, vec2,
};

use super::{Tip, focus, type_ahead};
use crate::ui::command::{Command, Commands};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};

fn labelled(icon: &str, label: &str) -> String {
    if icon.is_empty() { label.to_owned() } else { format!("{icon}  {label}") }
}

pub fn button(ui: &mut Ui, icon: &str, label: &str) -> Response {
    button_if(ui, true, icon, label)
}

pub fn button_if(ui: &mut Ui, enabled: bool, icon: &str, label: &str) -> Response {
    ui.add_enabled(enabled, Button::new(labelled(icon, label)).min_size(vec2(0.0, CONTROL_HEIGHT)))
        .accessible_name(label)
}

/// The one filled button of a screen.
pub fn primary(ui: &mut Ui, label: &str, width: f32) -> Response {
    let colours = palette(ui);
    let button = Button::new((Atom::grow(), theme::strong(label).color(colours.on_accent), Atom::grow()));
    let response =
        ui.add(button.gap(0.0).fill(colours.accent_fill).stroke(Stroke::NONE).min_size(vec2(width, CONTROL_HEIGHT)));
    if response.hovered() {
        ui.painter().rect_stroke(response.rect, 6, Stroke::new(1.5, colours.text), StrokeKind::Inside);
    }
    response
}

/// A bare icon. `name` is its tooltip too.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    sized_icon_button(ui, icon, name, 24.0, palette(ui).dim)
}

pub fn sized_icon_button(ui: &mut Ui, icon: &str, name: &str, size: f32, colour: Color32) -> Response {
    let (rect, response) = ui.allocate_exact_size(vec2(size, size), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    let is_lit = response.hovered() || response.has_focus();
    if is_lit {
        let look = ui.style().interact(&response);
        ui.painter().rect(rect, 6, look.weak_bg_fill, look.bg_stroke, StrokeKind::Inside);
    }
    let font = FontId::proportional((size * 0.66).min(18.0));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, icon, font, if is_lit { palette(ui).text } else { colour });
    response.tip(name)
}

/// An icon as tall as the buttons beside it.
pub fn tool_button(ui: &mut Ui, enabled: bool, icon: &str, name: &str) -> Response {
    ui.add_enabled_ui(enabled, |ui| sized_icon_button(ui, icon, name, CONTROL_HEIGHT, palette(ui).text)).inner
}

/// A small pill that is on or off.
pub fn chip(ui: &mut Ui, label: &str, on: bool) -> Response {
    let response = pill(ui, label, on);
    response.widget_info(|| WidgetInfo::selected(Role::Button, ui.is_enabled(), on, label));
    type_ahead::offer(&response, label);
    if response.hovered() {
        ui.painter().rect_stroke(response.rect, 11, Stroke::new(1.0, palette(ui).text), StrokeKind::Inside);
    }
    response
}

fn pill(ui: &mut Ui, label: &str, on: bool) -> Response {
    let colours = palette(ui);
    let (fill, ink) = if on { (colours.accent_fill, colours.on_accent) } else { (colours.rule, colours.text) };
    let mut job = LayoutJob::simple_singleline(label.to_owned(), FontId::proportional(theme::SMALL), ink);
    job.wrap = TextWrapping::truncate_at_width((ui.max_rect().width() - 16.0).max(60.0));
    let text = ui.painter().layout_job(job);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 16.0, 22.0), Sense::click());
    ui.painter().rect_filled(rect, 11, fill);
    ui.painter().galley(rect.center() - text.size() / 2.0, text, ink);
    response
}

/// Chips of which one is on.
pub fn pick_one<T: PartialEq>(ui: &mut Ui, chosen: &mut T, options: impl IntoIterator<Item = (T, String)>) {
    super::chip_row(ui, |ui| {
        for (option, label) in options {
            if chip(ui, &label, option == *chosen).clicked() {
                *chosen = option;
            }
        }
    });
}

/// Opens a menu under `opener` when that is clicked. Typing goes to an item, and its items close it.
pub fn menu(opener: &Response, contents: impl FnOnce(&mut Ui)) {
    let shown = Popup::menu(opener).close_behavior(PopupCloseBehavior::CloseOnClickOutside).show(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().button_padding = vec2(8.0, 5.0);
        ui.set_max_width(340.0);
        // Without the minimum, a menu keeps its first height and clips what it gains later.
        let tallest = ui.ctx().content_rect().height() * 0.75;
        ScrollArea::vertical()
            .min_scrolled_height(tallest)
            .max_height(tallest)
            .show(ui, |ui| focus::kept_in_sight(ui, |ui| type_ahead::among(ui, contents)));
    });
    if shown.is_some() {
        focus::return_to(opener);
    }
}

pub fn menu_item(ui: &mut Ui, icon: &str, label: &str) -> bool {
    let item = ui.add(Button::new(RichText::new(labelled(icon, label))).truncate()).accessible_name(label);
    type_ahead::offer(&item, label);
    if item.clicked() {
        ui.close();
    }
    item.clicked()
}

/// One of a menu's alternatives, with what it means under it. The chosen one is ticked.
pub fn menu_option(ui: &mut Ui, label: &str, meaning: &str, is_chosen: bool) -> bool {
    let (colours, mut job) = (palette(ui), LayoutJob::default());
    job.append(label, 0.0, TextFormat::simple(theme::bold(theme::BODY), colours.text));
    if is_chosen {
        job.append(icons::CHECK, 6.0, TextFormat::simple(FontId::proportional(theme::BODY), colours.accent));
    }
    job.append(&format!("\n{meaning}"), 0.0, TextFormat::simple(FontId::proportional(theme::SMALL), colours.dim));
    let response = ui.add(Button::new(job).wrap());
    type_ahead::offer(&response, label);
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(meaning.to_owned()),
        ..WidgetInfo::selected(Role::RadioButton, true, is_chosen, label)
    });
    if response.clicked() {
        ui.close();
    }
    response.clicked()
}

/// Names with a line under the chosen one.
pub fn tabs<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, tabs: impl IntoIterator<Item = (T, impl AsRef<str>)>) {
    let colours = palette(ui);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 0.0);
        for (tab, label) in tabs {
            let (label, is_chosen) = (label.as_ref(), tab == *chosen);
            let text =
                ui.painter().layout_no_wrap(label.to_owned(), FontId::proportional(theme::BODY), Color32::PLACEHOLDER);
            let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 14.0, 32.0), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Tab, true, is_chosen, label));
            let is_lit = is_chosen || response.hovered() || response.has_focus();
            ui.painter().galley(
                rect.center() - text.size() / 2.0,
                text,
                if is_lit { colours.text } else { colours.dim },
            );
            if is_chosen {
                ui.painter().hline(rect.x_range(), rect.bottom() - 1.0, Stroke::new(2.0, colours.accent));
            }
            if response.clicked() {
                *chosen = tab;
            }
        }
    });
}

/// For a row that is laid out from right to left.
pub fn undo_redo(ui: &mut Ui, can_undo: bool, can_redo: bool, commands: &mut Commands) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        if tool_button(ui, can_redo, icons::ARROW_CLOCKWISE, "Redo").clicked() {
            commands.push(Command::Redo);
        }
        if tool_button(ui, can_undo, icons::ARROW_COUNTER_CLOCKWISE, "Undo").clicked() {
            commands.push(Command::Undo);
        }
    });
}
