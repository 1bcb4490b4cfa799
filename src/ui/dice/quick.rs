//! Rolling away from the Dice screen: the dialog that a key opens, and the result of dice clicked in some text.

use std::time::Duration;

use eframe::egui::{Align2, Area, Context, Id, Order, ScrollArea, Stroke, Ui, vec2};

use super::roll::Typed;
use super::{results, roll};
use crate::tray::history::Entry;
use crate::tray::setup::{Favourite, Setup};
use crate::ui::command::{Commands, DiceCommand};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, chip, cut, fields, focus, icon_button, split};

const SECONDS_SHOWN: f64 = 10.0;
const MOST_FAVOURITES: usize = 12;

#[derive(Default)]
pub struct QuickRoller {
    text: String,
    state: State,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Hidden,
    Asking,
    /// The clock starts on the first frame that shows the result.
    Telling {
        until: Option<f64>,
    },
}

impl QuickRoller {
    pub fn open(&mut self) {
        self.state = State::Asking;
    }

    pub fn show_result(&mut self) {
        self.state = State::Telling { until: None };
    }

    pub fn hide_result(&mut self) {
        if self.state != State::Asking {
            self.state = State::Hidden;
        }
    }

    pub fn show(&mut self, ctx: &Context, setup: &Setup, newest: Option<&Entry>, commands: &mut Commands) {
        self.state = match (self.state, newest) {
            (State::Asking, _)
                if widgets::dialog(ctx, "Roll dice", 520.0, |ui| self.ask(ui, setup, newest, commands)) =>
            {
                State::Asking
            }
            (State::Telling { until }, Some(entry)) => tell(ctx, entry, until),
            _ => State::Hidden,
        };
    }

    fn ask(&mut self, ui: &mut Ui, setup: &Setup, newest: Option<&Entry>, commands: &mut Commands) {
        let Typed { field, expression, is_sent } =
            roll::entry(ui, "Quick roll", &mut self.text, setup.dialect, commands);
        if is_sent && expression.is_some() {
            self.text.clear();
        } else if is_sent && self.text.trim().is_empty() {
            commands.push(DiceCommand::RollAgain.into());
        }
        focus::by_default(&field);
        fields::select_all_on_focus(ui, &field);
        roll::quick_dice(ui, commands);
        if !setup.favourites.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for Favourite { name, expression, dialect } in setup.favourites.iter().take(MOST_FAVOURITES) {
                    if chip(ui, &cut(name, 24), false).accessible_name(format!("Roll {name}")).clicked() {
                        commands.push(DiceCommand::dice(name, expression, *dialect).into());
                    }
                }
            });
        }
        if newest.is_some() {
            ui.label(theme::small("Enter in the empty field repeats the last roll."));
        }
        ui.separator();
        let area = ScrollArea::vertical().max_height(190.0).min_scrolled_height(190.0).auto_shrink(false);
        area.show(ui, |ui| match newest {
            Some(entry) => results::detail(ui, entry),
            None => widgets::empty_state(ui, icons::DICE_FIVE, "Type a roll and press Enter."),
        });
    }
}

/// Shows a result in the corner until its time is up. It stays while the pointer is on it.
fn tell(ctx: &Context, entry: &Entry, until: Option<f64>) -> State {
    let now = ctx.input(|input| input.time);
    let area =
        Area::new(Id::unique("rolled")).order(Order::Foreground).anchor(Align2::RIGHT_BOTTOM, vec2(-16.0, -16.0));
    let shown = area.show(ctx, |ui| {
        let frame = theme::surface(palette(ui).panel).stroke(Stroke::new(1.0, palette(ui).accent));
        let card = frame.shadow(ui.visuals().popup_shadow).show(ui, |ui| {
            ui.set_width(260.0);
            let dismiss = |ui: &mut Ui| icon_button(ui, icons::X, "Dismiss the roll").clicked();
            let (_, is_dismissed) = split(ui, 24.0, |ui| ui.label(theme::caption("Rolled")), dismiss);
            ScrollArea::vertical()
                .max_height(280.0)
                .min_scrolled_height(280.0)
                .show(ui, |ui| results::detail(ui, entry));
            is_dismissed
        });
        card.inner
    });
    let until = until.filter(|_| !shown.response.contains_pointer()).unwrap_or(now + SECONDS_SHOWN);
    ctx.request_repaint_after(Duration::from_secs_f64((until - now).max(0.0)));
    if shown.inner || now >= until { State::Hidden } else { State::Telling { until: Some(until) } }
}
