//! Messages at the foot of the window.

use std::time::Duration;

use eframe::egui::{Align2, Area, Context, Id, Label, Order, Stroke, vec2};

use super::command::{Command, Commands};
use super::theme::{self, icons, palette};
use super::widgets::{button, icon_button};

const SECONDS: f64 = 4.0;
const SECONDS_TO_UNDO: f64 = 12.0;
const MOST_SHOWN: usize = 3;

#[derive(Default)]
pub struct Notices(Vec<Notice>);

struct Notice {
    text: String,
    is_problem: bool,
    /// Until it is dismissed.
    stays: bool,
    undo: Option<Command>,
    until: Option<f64>,
}

impl Notices {
    pub fn tell(&mut self, text: impl ToString) {
        self.push(text.to_string(), false, None);
    }

    pub fn tell_with_undo(&mut self, text: impl ToString, undo: Command) {
        self.push(text.to_string(), false, Some(undo));
    }

    /// A problem that goes away by itself, since it cost no work.
    pub fn refuse(&mut self, why: impl ToString) {
        self.push(why.to_string(), true, None);
        self.0.last_mut().into_iter().for_each(|notice| notice.stays = false);
    }

    /// News that stays until it is dismissed.
    pub fn announce(&mut self, text: impl ToString) {
        self.tell(text);
        self.0.last_mut().into_iter().for_each(|notice| notice.stays = true);
    }

    pub fn warn(&mut self, problem: impl ToString) {
        self.push(problem.to_string(), true, None);
    }

    fn push(&mut self, text: String, is_problem: bool, undo: Option<Command>) {
        self.0.retain(|notice| notice.text != text && (notice.stays || notice.undo.is_some()));
        self.0.push(Notice { text, is_problem, stays: is_problem, undo, until: None });
    }

    pub fn show(&mut self, ctx: &Context, commands: &mut Commands) {
        let now = ctx.input(|input| input.time);
        self.0.retain(|notice| notice.until.is_none_or(|until| now < until));
        if self.0.is_empty() {
            return;
        }
        let hidden = self.0.len().saturating_sub(MOST_SHOWN);
        Area::new(Id::unique("notices")).order(Order::Foreground).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -64.0)).show(
            ctx,
            |ui| {
                for notice in &mut self.0[hidden..] {
                    if !notice.stays {
                        let until = *notice
                            .until
                            .get_or_insert(now + if notice.undo.is_some() { SECONDS_TO_UNDO } else { SECONDS });
                        ctx.request_repaint_after(Duration::from_secs_f64(until - now));
                    }
                    let colours = palette(ui);
                    let (icon, colour) =
                        if notice.is_problem { (icons::WARNING, colours.bad) } else { (icons::CHECK, colours.good) };
                    theme::surface(colours.card)
                        .stroke(Stroke::new(1.0, colour))
                        .shadow(ui.visuals().popup_shadow)
                        .show(ui, |ui| {
                            ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT;
                            ui.horizontal(|ui| {
                                ui.colored_label(colour, icon);
                                ui.scope(|ui| {
                                    ui.set_max_width(480.0);
                                    ui.add(Label::new(&notice.text).wrap());
                                });
                                if notice.undo.is_some()
                                    && button(ui, "", "Undo").accessible_name("Undo that").clicked()
                                {
                                    commands.extend(notice.undo.take());
                                    notice.until = Some(now);
                                }
                                if icon_button(ui, icons::X, "Dismiss").clicked() {
                                    notice.until = Some(now);
                                }
                            });
                        });
                }
            },
        );
    }
}
