//! The place beneath the order: what waits for the game master, and beside it the log.

use eframe::egui::{Align, Label, Rect, RichText, ScrollArea, Stroke, Ui, UiBuilder, vec2};

use super::controls::small_button;
use super::{TableScreen, initiatives};
use crate::core::fight::Outcome;
use crate::tracker::words::{self, Tone};
use crate::tracker::{Game, Session};
use crate::ui::command::{Commands, TableDialog};
use crate::ui::theme::table::{CONTROL, TEXT, TIGHT_GAP};
use crate::ui::theme::{self, palette};
use crate::ui::widgets;

/// The prompts' share of the width, and the least that a save's controls need.
const PROMPTS_SHARE: f32 = 0.54;
const PROMPTS_LEAST: f32 = 396.0;
/// With less, the log is only in the table's menu.
const LOG_LEAST: f32 = 120.0;
const LOG_LINES: usize = 80;

impl TableScreen {
    pub(super) fn dock(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        let (colours, whole) = (palette(ui), ui.max_rect().with_min_y(ui.max_rect().top() + theme::GAP));
        let has_a_log = whole.width() >= PROMPTS_LEAST + LOG_LEAST;
        let width = if has_a_log { (whole.width() * PROMPTS_SHARE).max(PROMPTS_LEAST).round() } else { whole.width() };
        let (left, right) = whole.split_left_right_at_x(whole.left() + width);
        let is_waiting = self.aim.is_some() || !game.prompts().is_empty();
        card(ui, "prompts", left, Stroke::new(1.0, if is_waiting { colours.accent } else { colours.panel }), |ui| {
            ui.spacing_mut().item_spacing.y = TIGHT_GAP;
            match self.aim.as_mut().map(|aim| aim.show(ui, game, commands)) {
                Some(true) => {}
                Some(false) => self.stop_aiming(),
                None => widgets::scrolling(ui, "prompts", |ui| self.waiting(ui, game, commands)),
            }
        });
        if has_a_log {
            let right = right.with_min_x(right.left() + theme::GAP);
            card(ui, "log", right, Stroke::new(1.0, colours.panel), |ui| log(ui, &self.session));
        }
        ui.advance_cursor_after_rect(whole);
    }

    fn waiting(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        if let Some(aim) = self.prompts.show(ui, game, &mut self.listings, commands) {
            self.start_aiming(game, aim, commands);
        }
        let advise = |ui: &mut Ui, text: &str| _ = ui.add(Label::new(theme::dim(text).size(TEXT)).wrap());
        if let Some(ending) = game.ending() {
            let news = match ending {
                Outcome::Win => "The heroes have won.",
                Outcome::Defeat | Outcome::Draw => "The party is down.",
                Outcome::WardDied => "One whom the heroes were to protect is dead.",
                Outcome::OutOfTime => "Time has run out.",
            };
            let sum_up = |ui: &mut Ui| small_button(ui, "Sum up").clicked();
            if widgets::split(ui, CONTROL, |ui| ui.label(theme::strong(news)), sum_up).1 {
                commands.push(TableDialog::Summary.into());
            }
        } else if !game.has_started() {
            advise(ui, "Initiative is rolled for everyone. Change what you like, then start.");
            widgets::chip_row(ui, |ui| {
                if small_button(ui, initiatives::INVITATION).clicked() {
                    commands.push(TableDialog::Initiatives.into());
                }
                let clicked = initiatives::orders().into_iter().filter(|(label, _)| small_button(ui, label).clicked());
                commands.extend(clicked.map(|(_, order)| order.into()));
            });
        } else if game.prompts().is_empty() {
            advise(
                ui,
                "Click an action or type its number, then click its targets. Rolls and reactions are asked for here.",
            );
        }
    }
}

fn card(ui: &mut Ui, name: &str, rect: Rect, edge: Stroke, contents: impl FnOnce(&mut Ui)) {
    let frame = theme::table::card(palette(ui).panel).stroke(edge);
    let inside = rect - frame.total_margin();
    ui.painter().add(frame.paint(inside));
    contents(&mut ui.new_child(UiBuilder::new().id_salt(name).max_rect(inside)));
}

/// The latest step is brightest. What waits on a prompt follows it, in italics.
fn log(ui: &mut Ui, session: &Session) {
    let steps = session.log().rev().enumerate();
    let lines = steps.flat_map(|(age, step)| step.iter().rev().map(move |line| (line, age == 0)));
    let mut lines = Vec::from_iter(lines.take(LOG_LINES).map(|(line, is_latest)| styled(ui, line, is_latest)));
    lines.reverse();
    let pending = session.game().prompts().iter().flat_map(|prompt| &prompt.so_far).take(LOG_LINES);
    lines.extend(pending.map(|line| RichText::new(line).font(theme::italic(theme::SMALL)).color(palette(ui).accent)));
    if lines.is_empty() {
        lines.push(theme::small("The log appears here."));
    }
    let area = ScrollArea::vertical().id_salt("log").auto_shrink(false).stick_to_bottom(true).animated(false);
    area.show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(0.0, 2.0);
        lines.into_iter().for_each(|line| _ = ui.add(Label::new(line).wrap()));
        // New lines are shown even after older ones have been scrolled to.
        let (id, step) = (ui.make_persistent_id("followed step"), session.position());
        if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, step), step)) != step {
            ui.scroll_to_cursor(Some(Align::BOTTOM));
        }
    });
}

pub fn styled(ui: &Ui, line: &str, is_latest: bool) -> RichText {
    let colours = palette(ui);
    let ink = if is_latest { colours.text } else { colours.dim };
    match words::tone(line) {
        Tone::Plain => theme::small(line).color(ink),
        Tone::Heading => theme::figure(line, theme::SMALL).color(ink),
        Tone::Grave => theme::figure(line, theme::SMALL).color(colours.bad),
    }
}
