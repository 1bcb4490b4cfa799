//! Inputs. Each takes the name that screen readers and tests know it by.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;

use eframe::egui::style::WidgetVisuals;
use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{
    Align2, Color32, ComboBox, Context, Event, FontId, Frame, Id, Key, Label, Margin, Modifiers, Rect, Response,
    RichText, TextEdit, Ui, vec2,
};

use super::{Tip, chip, focus, problem};
use crate::core::model::{Set, Word, limits};
use crate::library::rank;
use crate::text::{capitalised, figures};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons};

const LIST_HEIGHT: f32 = 300.0;

/// In italics, so that a hint is not taken for a value.
fn faint(hint: &str) -> RichText {
    RichText::new(hint).font(theme::italic(theme::BODY))
}

pub fn line<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text)
        .hint_text(faint(hint))
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(10, 6))
        .align(Align2::LEFT_CENTER)
        .min_size(vec2(0.0, CONTROL_HEIGHT))
}

pub fn text(ui: &mut Ui, name: &str, text: &mut String, hint: &str) -> Response {
    ui.add(line(text, hint)).accessible_name(name)
}

/// A screen's title that can be typed over.
pub fn title(ui: &mut Ui, (label, hint): (&str, &str), name: &mut String) -> Response {
    let (id, fitted) = (Id::unique(label), super::fitted_title(ui, name));
    let is_edited = ui.memory(|memory| memory.has_focus(id));
    let font = fitted.job.sections.first().map_or(theme::display(theme::TITLE), |it| it.format.font_id.clone());
    // A field has neither a second line nor an ellipsis, so at rest the title is painted over it.
    let ink = if is_edited { theme::palette(ui).text } else { Color32::TRANSPARENT };
    let hint = RichText::new(hint).font(font.clone());
    let field = TextEdit::singleline(name).id(id).font(font).text_color(ink).frame(Frame::NONE).char_limit(120);
    let field = ui.add(field.hint_text(hint).desired_width(f32::INFINITY));
    if is_edited {
        ui.painter().hline(field.rect.x_range(), field.rect.bottom(), ui.visuals().selection.stroke);
    } else {
        ui.painter().galley(
            field.rect.left_center() - vec2(0.0, fitted.size().y / 2.0),
            std::sync::Arc::clone(&fitted),
            ink,
        );
    }
    let field = field.accessible_name(label);
    if fitted.elided { field.tip(name.as_str()) } else { field }
}

pub fn paragraph(ui: &mut Ui, name: &str, text: &mut String, hint: &str, rows: usize) -> Response {
    let edit = TextEdit::multiline(text).hint_text(faint(hint)).desired_width(f32::INFINITY).desired_rows(rows);
    let field = ui.add(edit.margin(Margin::symmetric(10, 6))).accessible_name(name);
    ui.data_mut(|data| data.insert_temp(field.id, IsParagraph));
    field
}

#[derive(Clone)]
struct IsParagraph;

/// Whether the keyboard is in a field that has room for several lines.
pub fn is_in_paragraph(ctx: &Context) -> bool {
    ctx.memory(|memory| memory.focused()).and_then(|id| ctx.data(|data| data.get_temp::<IsParagraph>(id))).is_some()
}

pub fn search_line<'a>(query: &'a mut String, hint: &str) -> TextEdit<'a> {
    line(query, hint).char_limit(100).prefix(theme::dim(format!("{} ", icons::MAGNIFYING_GLASS)))
}

pub fn search(ui: &mut Ui, name: &str, query: &mut String) -> Response {
    ui.add(search_line(query, name)).accessible_name(name)
}

/// A screen's main field. Typing that has nowhere else to go replaces what is in it.
pub fn main_field(ui: &mut Ui, name: &str, edit: TextEdit) -> Response {
    if focus::is_typing_astray(ui.ctx()) {
        focus(ui, name);
    }
    ui.add(edit.id(ui.make_persistent_id(name))).accessible_name(name)
}

/// How many rows down the arrow keys ask to go, while `field` has the keyboard.
pub fn arrow_steps(ui: &Ui, field: &Response) -> isize {
    let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as isize;
    if field.has_focus() { presses(Key::ArrowDown) - presses(Key::ArrowUp) } else { 0 }
}

/// A small label over an input.
pub fn labelled<R>(ui: &mut Ui, label: &str, input: impl FnOnce(&mut Ui) -> R) -> R {
    let shown = ui.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        super::clipped(ui, theme::small(label));
        input(ui)
    });
    shown.inner
}

/// Text that stands for a value. What is typed is kept until it makes sense, with the mistake shown under it.
/// Returns whether the value changed.
pub fn parsed<T: PartialEq>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    show: impl Fn(&T) -> String,
    parse: impl Fn(&str) -> Result<T, String>,
) -> bool {
    let id = ui.make_persistent_id(name);
    // What was typed, and the value's own text at the time. A change from elsewhere discards it.
    let typed = ui.data(|data| data.get_temp::<(String, String)>(id)).filter(|(_, shown)| *shown == show(value));
    let mut text = typed.map_or_else(|| show(value), |(typed, _)| typed);
    let response = ui.add(line(&mut text, "").id(id).char_limit(200)).accessible_name(name);
    let (mut changed, mut keep) = (false, response.has_focus());
    select_all_on_focus(ui, &response);
    match parse(&text) {
        Ok(new) if response.changed() && new != *value => (*value, changed) = (new, true),
        Ok(_) => {}
        Err(mistake) => {
            keep = true;
            problem(ui, &capitalised(&mistake));
            note_mistake(ui);
        }
    }
    ui.data_mut(|data| {
        if keep {
            data.insert_temp(id, (text, show(value)));
        } else {
            data.remove::<(String, String)>(id);
        }
    });
    changed
}

/// So that typing replaces a short value.
pub fn select_all_on_focus(ui: &Ui, field: &Response) {
    if field.gained_focus() {
        select_all(ui, field.id);
    }
}

fn select_all(ui: &Ui, id: Id) {
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(1_000))));
    state.store(ui.ctx(), id);
}

/// Gives the keyboard to the [`parsed`] field or [`main_field`] of this name, with its text selected.
pub fn focus(ui: &Ui, name: &str) {
    let id = ui.make_persistent_id(name);
    ui.memory_mut(|memory| memory.request_focus(id));
    select_all(ui, id);
}

/// Gives a field the keyboard, with its text selected.
pub fn start_typing_in(ui: &Ui, field: &Response) {
    field.request_focus();
    select_all(ui, field.id);
}

pub fn entered(ui: &Ui, field: &Response) -> bool {
    field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter))
}

fn mistakes_id() -> Id {
    Id::unique("last pass with a mistake")
}

fn note_mistake(ui: &Ui) {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(mistakes_id(), pass));
}

/// Whether a field on screen holds text that makes no sense.
pub fn any_mistake(ui: &Ui) -> bool {
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data(|data| data.get_temp::<u64>(mistakes_id())).is_some_and(|last| last + 1 >= pass)
}

pub fn read_whole<T: FromStr + PartialOrd + Display>(text: &str, range: &RangeInclusive<T>) -> Result<T, String> {
    let text = text.trim().replace('−', "-");
    let is_grouped = text.split(',').skip(1).all(|group| group.len() == 3);
    let number = if is_grouped { text.replace(',', "").parse().ok() } else { None };
    number
        .filter(|number| range.contains(number))
        .ok_or_else(|| format!("a whole number, {} to {}", range.start(), range.end()))
}

pub fn whole<T: FromStr + PartialOrd + Display>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) -> bool {
    parsed(ui, name, value, T::to_string, |text| read_whole(text, &range))
}

pub fn bonus(ui: &mut Ui, name: &str, value: &mut i32) -> bool {
    parsed(ui, name, value, |bonus| figures::signed(*bonus), |text| read_whole(text, &limits::BONUS))
}

/// A small number between two buttons, for a row that is laid out from right to left.
pub fn stepper(ui: &mut Ui, name: &str, value: &mut u8, range: RangeInclusive<u8>) {
    ui.spacing_mut().item_spacing.x = 0.0;
    let step = |ui: &mut Ui, icon, verb, enabled| {
        ui.add_enabled_ui(enabled, |ui| super::icon_button(ui, icon, &format!("{verb} the {name}"))).inner.clicked()
    };
    let raised = step(ui, icons::PLUS, "Raise", *value < *range.end());
    ui.add_sized([22.0, 24.0], Label::new(theme::strong(value.to_string())));
    let lowered = step(ui, icons::MINUS, "Lower", *value > *range.start());
    *value = *value + u8::from(raised) - u8::from(lowered);
}

/// A list that drops down. Typing narrows it, and Enter then takes the best match. Returns whether the value changed.
pub fn choice<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    value: &mut T,
    options: impl IntoIterator<Item = T>,
    show: impl Fn(&T) -> String,
) -> bool {
    let before = value.clone();
    ui.scope(|ui| {
        ui.spacing_mut().button_padding = vec2(10.0, 6.0);
        ui.spacing_mut().interact_size.y = CONTROL_HEIGHT;
        ui.visuals_mut().widgets.inactive.weak_bg_fill = ui.visuals().extreme_bg_color;
        let arrow = |ui: &Ui, rect: Rect, _: &WidgetVisuals, _| {
            let font = FontId::proportional(theme::SMALL);
            ui.painter().text(rect.center(), Align2::CENTER_CENTER, icons::CARET_DOWN, font, theme::palette(ui).dim);
        };
        let list =
            ComboBox::from_id_salt(name).selected_text(show(value)).width(ui.available_width()).truncate().icon(arrow);
        let id = ui.make_persistent_id((name, "typing"));
        let mut typing: Option<Typing> = ui.data(|data| data.get_temp(id));
        let is_entered = typing.as_mut().is_some_and(|typing| typing.follow(ui));
        let was_open = typing.is_some();
        let typed = typing.map(|typing| typing.text).unwrap_or_default();
        let shown = list.height(LIST_HEIGHT).show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.spacing_mut().button_padding = vec2(8.0, 4.0);
            let options = rank(&typed, options, &show);
            if !typed.is_empty() {
                ui.set_min_height(LIST_HEIGHT);
                ui.label(theme::small(format!("{} {typed}", icons::MAGNIFYING_GLASS)));
                if let Some(best) = options.first().filter(|_| is_entered) {
                    *value = best.clone();
                    return ui.close();
                }
            }
            focus::kept_in_sight(ui, |ui| {
                for option in options {
                    let label = show(&option);
                    if ui.selectable_value(value, option, label).clicked() {
                        ui.close();
                    }
                }
            });
        });
        if shown.inner.is_some() {
            focus::return_to(&shown.response);
            if !was_open {
                shown.response.request_focus();
            }
            ui.data_mut(|data| data.insert_temp(id, Typing { text: typed, list: shown.response.id }));
        } else {
            ui.data_mut(|data| data.remove::<Typing>(id));
        }
        shown.response.accessible_name(name);
    });
    *value != before
}

/// What has been typed since a list was opened.
#[derive(Clone)]
struct Typing {
    text: String,
    list: Id,
}

impl Typing {
    /// Takes the keys before the list's button does. Returns whether Enter asks for the best match.
    fn follow(&mut self, ui: &Ui) -> bool {
        let is_on_an_option = ui.memory(|memory| memory.focused()).is_some_and(|focused| focused != self.list);
        ui.input_mut(|input| {
            for event in &input.events {
                match event {
                    Event::Text(more) => self.text = format!("{}{more}", self.text).trim_start().to_owned(),
                    Event::Key { key: Key::Backspace, pressed: true, .. } => _ = self.text.pop(),
                    _ => {}
                }
            }
            let mut takes = |key| !self.text.is_empty() && input.consume_key(Modifiers::NONE, key);
            takes(Key::Space);
            !is_on_an_option && takes(Key::Enter)
        })
    }
}

pub fn word<T: Word>(ui: &mut Ui, name: &str, value: &mut T) -> bool {
    choice(ui, name, value, T::ALL.iter().copied(), |word| capitalised(word.name()))
}

/// The options of a [`choice`] that may be left open.
pub fn or_none<T: Word>() -> impl Iterator<Item = Option<T>> {
    std::iter::once(None).chain(T::ALL.iter().copied().map(Some))
}

/// A chip for each member that is offered.
pub fn set<T: Word>(ui: &mut Ui, name: &str, set: &mut Set<T>, offered: Set<T>) {
    super::chip_row(ui, |ui| {
        chips(ui, name, set, offered);
    });
}

/// As [`set`], in a row that is already there.
pub fn chips<T: Word>(ui: &mut Ui, name: &str, set: &mut Set<T>, offered: Set<T>) {
    for member in offered.iter() {
        if chip(ui, &capitalised(member.name()), set.contains(member))
            .accessible_name(format!("{name} {}", member.name()))
            .clicked()
        {
            set.set(member, !set.contains(member));
        }
    }
}
