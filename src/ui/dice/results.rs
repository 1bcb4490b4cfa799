//! The panel that shows one result in full, over the history.

use eframe::egui::{Color32, Key, Label, Modifiers, ScrollArea, Ui};

use super::line::Line;
use super::tiles;
use crate::text::capitalised;
use crate::tray::Verdict;
use crate::tray::history::{self, Entry, History, Source};
use crate::ui::command::{Command, Commands, DiceCommand};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, button, clipped, cut, fields, icon_button, menu, menu_item, split};

/// Longer texts are cut on screen, and copied whole.
const MOST_CHARACTERS: usize = 2_000;

/// Which result is shown, counted from the newest.
#[derive(Clone, Copy, Default)]
pub struct Viewed {
    pub index: usize,
    pub is_copied: bool,
}

pub fn show(ui: &mut Ui, history: &History, viewed: Viewed, commands: &mut Commands) {
    let entries = history.entries();
    let Some(entry) = entries.get(viewed.index) else {
        ui.label(theme::caption("Result"));
        return widgets::empty_state(
            ui,
            icons::DICE_FIVE,
            "Roll dice, pick a table or draw a card. Results gather here.",
        );
    };
    let step = stepper(ui, viewed, entries.len());
    commands.extend(step.map(|index| DiceCommand::View(index).into()));
    // A steady height keeps the buttons and the history from moving under the pointer.
    let height = (ui.available_height() * 0.44).max(120.0);
    ScrollArea::vertical().id_salt("result").max_height(height).auto_shrink(false).show(ui, |ui| detail(ui, entry));
    ui.horizontal(|ui| {
        if button(ui, icons::ARROWS_CLOCKWISE, "Roll again").clicked() {
            let this = DiceCommand::Roll { title: entry.title.clone(), source: entry.source.clone() };
            commands.push(if entry.source.can_repeat() { this } else { DiceCommand::RollAgain }.into());
        }
        menu(&button(ui, icons::COPY, "Copy"), |ui| {
            if menu_item(ui, icons::COPY, "Copy the result") {
                commands.push(Command::Copy(entry.short.clone()));
            }
            if menu_item(ui, icons::CLIPBOARD_TEXT, "Copy the full text") {
                commands.push(Command::Copy(entry.full()));
            }
        });
    });
    ui.separator();
    split(ui, 24.0, |ui| ui.label(theme::caption("History")), |ui| options(ui, history, commands));
    ui.spacing_mut().item_spacing.y = 0.0;
    let mut list = ScrollArea::vertical().id_salt("history").auto_shrink(false);
    if let Some(index) = step {
        list = list.vertical_scroll_offset(index.saturating_sub(1) as f32 * Line::HEIGHT);
    }
    list.show_rows(ui, Line::HEIGHT, entries.len(), |ui, shown| {
        for index in shown {
            if row(ui, index, &entries[index], index == viewed.index) {
                commands.push(DiceCommand::View(index).into());
            }
        }
    });
}

/// Returns the result that was stepped to.
fn stepper(ui: &mut Ui, viewed: Viewed, count: usize) -> Option<usize> {
    let caption = |ui: &mut Ui| {
        ui.label(theme::caption(&if viewed.index == 0 {
            "Result".to_owned()
        } else {
            format!("{} back", viewed.index)
        }));
        if viewed.is_copied {
            clipped(ui, theme::small(format!("{} Copied", icons::CHECK)));
        }
    };
    let buttons = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let older = Some(viewed.index + 1).filter(|&older| older < count);
        let steps = [
            (viewed.index.checked_sub(1), icons::CARET_RIGHT, "Newer result", Key::ArrowUp),
            (older, icons::CARET_LEFT, "Older result", Key::ArrowDown),
        ];
        let taken = steps.map(|(to, icon, name, key)| {
            let is_clicked = ui.add_enabled_ui(to.is_some(), |ui| icon_button(ui, icon, name)).inner.clicked();
            to.filter(|_| is_clicked || ui.input_mut(|input| input.consume_key(Modifiers::ALT, key)))
        });
        taken.into_iter().flatten().next()
    };
    split(ui, 24.0, caption, buttons).1
}

fn options(ui: &mut Ui, history: &History, commands: &mut Commands) {
    menu(&icon_button(ui, icons::DOTS_THREE, "History options"), |ui| {
        ui.set_width(180.0);
        let mut size = history.size();
        if fields::labelled(ui, "Results to keep", |ui| fields::whole(ui, "Results to keep", &mut size, history::SIZES))
        {
            commands.push(DiceCommand::ResizeHistory(size).into());
        }
        ui.add_space(theme::GAP);
        if menu_item(ui, icons::TRASH, "Clear the history") {
            commands.push(DiceCommand::ClearHistory.into());
        }
    });
}

/// One result, with every die and the sum worked out.
pub fn detail(ui: &mut Ui, entry: &Entry) {
    clipped(ui, theme::dim(&entry.title));
    let size = match entry.short.chars().count() {
        ..=10 => 40.0,
        11..=40 => 22.0,
        _ => 16.0,
    };
    ui.add(Label::new(theme::figure(cut(&entry.short, MOST_CHARACTERS), size)).wrap().selectable(true));
    if let Some(verdict) = entry.verdict {
        let (icon, colour) = look_of(ui, verdict);
        ui.label(theme::strong(format!("{icon} {verdict}")).color(colour));
    }
    if !entry.remarks.is_empty() {
        ui.add(Label::new(theme::strong(capitalised(&entry.remarks.join(" · "))).color(palette(ui).accent)).wrap());
    }
    tiles::show(ui, &entry.tiles);
    if !entry.working.is_empty() && entry.working != entry.short {
        ui.add(Label::new(theme::dim(cut(&entry.working, MOST_CHARACTERS))).wrap().selectable(true));
    }
}

fn look_of(ui: &Ui, verdict: Verdict) -> (&'static str, Color32) {
    let colours = palette(ui);
    match verdict {
        Verdict::Success => (icons::CHECK_CIRCLE, colours.good),
        Verdict::Partial => (icons::MINUS_CIRCLE, colours.accent),
        Verdict::Failure => (icons::X_CIRCLE, colours.bad),
    }
}

fn row(ui: &mut Ui, index: usize, entry: &Entry, is_viewed: bool) -> bool {
    let (short, title) = (cut(&entry.short, 120), cut(&entry.title, 120));
    let icon = match entry.source {
        Source::Dice { .. } | Source::Game(_) => icons::DICE_FIVE,
        Source::Oracle { .. } => icons::SPARKLE,
        Source::Table(_) => icons::SCROLL,
        Source::Cards => icons::CARDS,
        Source::Fight => icons::SWORD,
    };
    let mark = entry.verdict.map(|verdict| look_of(ui, verdict));
    let line = Line { name: format!("Show {title}: {short}"), icon, text: &short, note: &title, mark };
    ui.push_id(index, |ui| line.show(ui, is_viewed)).inner.clicked()
}
