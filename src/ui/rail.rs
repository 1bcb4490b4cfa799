//! The strip of screens at the left edge.

use eframe::egui::{
    Align2, FontId, Frame, KeyboardShortcut, Margin, Panel, Response, Role, Sense, Ui, WidgetInfo, vec2,
};

use super::command::{Command, Commands, Screen};
use super::shortcuts::LIST_KEYS;
use super::theme::{self, icons, palette};
use super::widgets::{Tip, focus};
use crate::core::model::Word;

const TALLEST: f32 = 56.0;
/// A lower item has room only for its icon.
const LOWEST_NAMED: f32 = 44.0;

pub fn show(ui: &mut Ui, current: Screen, commands: &mut Commands) {
    let frame = Frame::new().fill(palette(ui).rail).inner_margin(Margin::symmetric(6, 12));
    let width = if theme::is_compact(ui.ctx()) { 44.0 } else { 76.0 };
    let panel = Panel::left("rail").exact_size(width).resizable(false).show_separator_line(false).frame(frame);
    panel.show(ui, |ui| focus::pane(ui, |ui| items(ui, current, commands)));
}

fn items(ui: &mut Ui, current: Screen, commands: &mut Commands) {
    let gap = if theme::is_low(ui.ctx()) { 2.0 } else { 6.0 };
    ui.spacing_mut().item_spacing.y = gap;
    let height = ((ui.available_height() + gap) / (Screen::ALL.len() + 1) as f32 - gap).min(TALLEST).floor();
    for &screen in Screen::ALL.iter().filter(|screen| !matches!(screen, Screen::Removed | Screen::Settings)) {
        tab(ui, screen, current, height, commands);
    }
    ui.add_space((ui.available_height() - 3.0 * height - 2.0 * gap).max(0.0));
    tab(ui, Screen::Removed, current, height, commands);
    let keys = item(ui, (icons::KEYBOARD, "Keys", LIST_KEYS), false, height);
    keys.widget_info(|| WidgetInfo::labeled(Role::Button, true, "List the keys"));
    commands.extend(keys.clicked().then_some(Command::ListKeys));
    tab(ui, Screen::Settings, current, height, commands);
}

fn tab(ui: &mut Ui, screen: Screen, current: Screen, height: f32, commands: &mut Commands) {
    let icon = match screen {
        Screen::Encounter => icons::SWORD,
        Screen::Report => icons::CHART_BAR,
        Screen::Library => icons::BOOKS,
        Screen::Table => icons::LIST_NUMBERS,
        Screen::Dice => icons::DICE_FIVE,
        Screen::Advice => icons::SCALES,
        Screen::Day => icons::SUN_HORIZON,
        Screen::Campaign => icons::MAP,
        Screen::Removed => icons::TRASH,
        Screen::Settings => icons::GEAR,
    };
    let tab = item(ui, (icon, screen.name(), screen.shortcut()), screen == current, height);
    tab.widget_info(|| WidgetInfo::selected(Role::Tab, true, screen == current, format!("{screen} screen")));
    commands.extend(tab.clicked().then_some(Command::Show(screen)));
}

fn item(
    ui: &mut Ui,
    (icon, name, shortcut): (&str, &str, KeyboardShortcut),
    is_current: bool,
    height: f32,
) -> Response {
    let colours = palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
    if is_current || response.hovered() {
        ui.painter().rect_filled(rect, theme::CORNER, if is_current { colours.card } else { colours.window });
    }
    let ink = if is_current { colours.accent } else { colours.dim };
    let is_named = height >= LOWEST_NAMED && !theme::is_compact(ui.ctx());
    let icon_at = rect.center() - vec2(0.0, if is_named { 8.0 } else { 0.0 });
    ui.painter().text(icon_at, Align2::CENTER_CENTER, icon, FontId::proportional(22.0), ink);
    if is_named {
        ui.painter().text(
            rect.center() + vec2(0.0, 14.0),
            Align2::CENTER_CENTER,
            name,
            FontId::proportional(11.0),
            ink,
        );
    }
    response.tip(format!("{name}: {}", ui.ctx().format_shortcut(&shortcut)))
}
