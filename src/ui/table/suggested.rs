//! The turn that Augury would play for a monster, worked out in the background.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, Key, KeyboardShortcut, Label, Modifiers, Ui, vec2};

use super::controls::small_button;
use crate::tracker::{Command as Order, Game, Suggestion};
use crate::ui::command::Commands;
use crate::ui::job::Job;
use crate::ui::theme::table::{TEXT, TIGHT_GAP};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip};

pub const PLAY_SUGGESTION: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F2);
pub const ANOTHER_IDEA: KeyboardShortcut = KeyboardShortcut::new(Modifiers::NONE, Key::F3);

/// Its words have this much room whatever they say, so that the actions beneath stay where they are.
const WORDS_HEIGHT: f32 = 88.0;

/// It is for one state of the game.
#[derive(Default)]
pub struct SuggestedTurn {
    idea: usize,
    job: Option<Job<Option<Suggestion>>>,
    /// `Some(None)` if there is nothing left to do.
    found: Option<Option<Suggestion>>,
}

impl SuggestedTurn {
    /// The players decide for themselves.
    pub fn is_offered(game: &Game) -> bool {
        game.current().is_some_and(|it| !game.is_a_player(it))
    }

    pub fn read_keys(&mut self, ui: &Ui, game: &Game, commands: &mut Commands) {
        let is_pressed = |key| Self::is_offered(game) && ui.input_mut(|input| input.consume_shortcut(&key));
        if is_pressed(ANOTHER_IDEA) {
            self.think_again();
        }
        commands.extend(is_pressed(PLAY_SUGGESTION).then(|| self.order().into()));
    }

    fn think_again(&mut self) {
        *self = Self { idea: self.idea + 1, ..Self::default() };
    }

    fn order(&self) -> Order {
        Order::PlayTurn { whole_mob: true, idea: self.idea }
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        let job = self.job.get_or_insert_with(|| {
            let (game, idea) = (game.clone(), self.idea);
            Job::spawn(ui.ctx(), move |worker| worker.publish(Suggestion::of(&game, true, idea)))
        });
        self.found = job.take().or(self.found.take());
        let colours = palette(ui);
        widgets::card(ui, colours.card, |ui| {
            ui.spacing_mut().item_spacing = vec2(TIGHT_GAP, TIGHT_GAP);
            ui.label(theme::caption("Suggested"));
            ui.vertical(|ui| {
                ui.set_height(WORDS_HEIGHT);
                match &self.found {
                    Some(Some(Suggestion { turn, reason })) => {
                        lines(ui, turn, (theme::BODY, colours.text), 3);
                        lines(ui, reason, (theme::SMALL, colours.dim), 2);
                    }
                    Some(None) if game.prompts().iter().any(|it| game.is_midway(it.command.who)) => {
                        lines(ui, "An action waits for its prompt to be answered.", (TEXT, colours.dim), 3);
                    }
                    Some(None) => lines(ui, "Nothing is left to do. Space passes the turn.", (TEXT, colours.dim), 3),
                    None => {}
                }
            });
            ui.horizontal(|ui| {
                if self.found == Some(None) {
                    ui.disable();
                }
                let key = |ui: &Ui, key| ui.ctx().format_shortcut(&key);
                let play = format!("{} Play it · {}", icons::PLAY, key(ui, PLAY_SUGGESTION));
                if small_button(ui, &play).accessible_name("Play it").clicked() {
                    commands.push(self.order().into());
                }
                if small_button(ui, "Another idea").tip(key(ui, ANOTHER_IDEA)).clicked() {
                    self.think_again();
                    ui.ctx().request_repaint();
                }
            });
        });
    }
}

/// What does not fit is in its tooltip.
fn lines(ui: &mut Ui, text: &str, (size, colour): (f32, Color32), most: usize) {
    let mut job = LayoutJob::simple(text.to_owned(), FontId::proportional(size), colour, ui.available_width());
    job.wrap.max_rows = most;
    ui.add(Label::new(ui.painter().layout_job(job)));
}
