//! The questions that wait for an answer: dice to type, and choices to click.

use std::sync::Arc;

use eframe::egui::{Align, FontId, Label, RichText, Sense, Ui, vec2};

use super::actions;
use super::aim::Aim;
use super::controls::{Entry, name_and_figures, small_button, strip};
use super::listings::Listings;
use crate::core::fight::Economy;
use crate::tracker::{Answer, Command as Order, Game, Prompt, Question, Topic};
use crate::ui::command::{Command, Commands};
use crate::ui::theme::table::{CONTROL, TEXT, TIGHT_GAP};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, fields, icon_button};

/// The rest wait out of sight, as a hundred goblins may each have a question.
const MOST_SHOWN: usize = 12;
/// The width of a d20's two fields and three buttons.
const ROLL_CONTROLS: f32 = 262.0;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Field {
    Die,
    Total,
}

#[derive(Default)]
pub struct PromptList {
    known: Vec<Arc<Prompt>>,
    /// The place of a prompt that has just come, and is to be scrolled to.
    newcomer: Option<usize>,
    /// An answer was typed in such a field, so the keyboard goes on to the next question.
    typed_in: Option<Field>,
}

/// One question, as it is being drawn.
struct Asked<'a> {
    game: &'a Game,
    prompt: usize,
    place: usize,
    question: &'a Question,
}

impl Asked<'_> {
    fn answer(&self, answer: Answer) -> Command {
        Order::Answer { prompt: self.prompt, question: self.place, answer }.into()
    }

    /// Several creatures may be asked at once, so each control is named for its own.
    fn name_for(&self, label: &str) -> String {
        format!("{label}, {}", self.game.name_of(self.question.who))
    }

    fn buttons(&self, ui: &mut Ui, choices: &[(String, Answer)], commands: &mut Commands) {
        let mut is_clicked = |label: &str| small_button(ui, label).accessible_name(self.name_for(label)).clicked();
        commands.extend(choices.iter().filter(|(label, _)| is_clicked(label)).map(|(_, it)| self.answer(it.clone())));
    }
}

impl PromptList {
    pub fn follow(&mut self, game: &Game) {
        self.newcomer = game.prompts().iter().position(|it| self.known.iter().all(|known| known.command != it.command));
        self.known = game.prompts().to_vec();
    }

    /// Returns what is to be aimed next, if an answer needs targets.
    pub fn show(&mut self, ui: &mut Ui, game: &Game, listings: &mut Listings, commands: &mut Commands) -> Option<Aim> {
        let (newcomer, mut goes_on, mut aim) = (self.newcomer.take(), self.typed_in.take(), None);
        for (place, prompt) in game.prompts().iter().enumerate().take(MOST_SHOWN) {
            let shown = ui.push_id(place, |ui| {
                heading(ui, place, prompt, commands);
                for (nth, question) in prompt.questions.iter().enumerate() {
                    let asked = Asked { game, prompt: place, place: nth, question };
                    ui.push_id(nth, |ui| match question.topic.takes_a_total() {
                        true => self.roll(ui, &asked, &mut goes_on, commands),
                        false => aim = choice(ui, &asked, listings, commands).or(aim.take()),
                    });
                }
            });
            if newcomer == Some(place) {
                let is_too_tall = shown.response.rect.height() > ui.clip_rect().height();
                shown.response.scroll_to_me(is_too_tall.then_some(Align::TOP));
            }
            if game.prompts().len() > 1 || game.beaten_side().is_some() {
                ui.separator();
            }
        }
        if game.prompts().len() > 1 {
            let count = |ui: &mut Ui| ui.label(theme::small(format!("{} prompts wait", game.prompts().len())));
            let tip = "Augury rolls and decides them all, as in a simulated fight.";
            if widgets::split(ui, CONTROL, count, |ui| small_button(ui, "Roll all").tip(tip)).1.clicked() {
                commands.push(Order::RollAll.into());
            }
        }
        aim
    }

    fn roll(&mut self, ui: &mut Ui, asked: &Asked, goes_on: &mut Option<Field>, commands: &mut Commands) {
        let Question { who, topic, dice, choices, outcome, .. } = asked.question;
        let (line, _) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL), Sense::hover());
        let (left, right) = line.split_left_right_at_x(line.right() - ROLL_CONTROLS);
        // Under a title the line says whose roll it is. Otherwise the heading has.
        let is_titled = !asked.game.prompts()[asked.prompt].title.is_empty();
        let name = (if is_titled { asked.game.name_of(*who) } else { "Rolls" }, FontId::proportional(TEXT));
        let words = ui.painter().layout_job(name_and_figures(ui, name, dice, left.width() - TIGHT_GAP));
        strip(ui, "who", left).label(words);
        let ui = &mut strip(ui, "answers", right);
        if let Some(outcome) = outcome {
            widgets::clipped(ui, RichText::new(outcome).size(TEXT).color(palette(ui).accent));
            return;
        }
        for (field, hint) in [(Field::Die, "d20"), (Field::Total, "Total")] {
            if field == Field::Die && !topic.is_a_d20() {
                continue;
            }
            let (entry, typed) =
                Entry { name: asked.name_for(hint), hint, width: 46.0, resting: String::new() }.show(ui);
            if goes_on.take_if(|wanted| *wanted == field || field == Field::Total).is_some() {
                entry.request_focus();
            }
            let Some(typed) = typed else { continue };
            let answer = match field {
                Field::Die => fields::read_whole(&typed, &(1..=20)).map(Answer::Die),
                Field::Total => fields::read_whole(&typed, &Answer::TOTALS).map(Answer::Total),
            };
            self.typed_in = Some(field);
            commands.push(answer.map_or_else(|why| Command::Refuse(format!("Type {why}.")), |it| asked.answer(it)));
        }
        asked.buttons(ui, choices, commands);
        asked.buttons(ui, &[("Roll".to_owned(), Answer::Roll)], commands);
    }
}

fn heading(ui: &mut Ui, place: usize, prompt: &Prompt, commands: &mut Commands) {
    let text = prompt.questions.first().filter(|_| prompt.title.is_empty()).map_or(&prompt.title, |it| &it.text);
    let words = |ui: &mut Ui| ui.add(Label::new(RichText::new(text).font(theme::bold(TEXT))).wrap());
    widgets::split(ui, CONTROL, words, |ui| {
        ui.spacing_mut().item_spacing.x = TIGHT_GAP;
        // To close the offer of a reaction is to decline it. The attack that it would answer still happens.
        let (name, order) = match prompt.open().next() {
            Some((question, Question { topic: Topic::Offer(_), .. })) => {
                ("Decline", Order::Answer { prompt: place, question, answer: Answer::No })
            }
            _ => ("Skip it, so that it never happens", Order::Dismiss(place)),
        };
        commands.extend(icon_button(ui, icons::X, name).clicked().then(|| order.into()));
        let has_dice = prompt.open().any(|(_, question)| question.topic.takes_a_total());
        if has_dice && small_button(ui, "Roll the rest").tip("Augury rolls all its dice.").clicked() {
            commands.push(Order::RollTheRest(place).into());
        }
    });
}

fn choice(ui: &mut Ui, asked: &Asked, listings: &mut Listings, commands: &mut Commands) -> Option<Aim> {
    let (game, Question { who, topic, text, choices, .. }) = (asked.game, asked.question);
    let (economy, by_augury) = match topic {
        Topic::Legendary => (Some(Economy::Legendary), Some("Augury picks")),
        Topic::Lair => (Some(Economy::Lair), Some("Augury picks")),
        Topic::Target | Topic::Summons => (None, Some("Augury picks")),
        Topic::Recharge => (None, Some("Roll")),
        _ => (None, None),
    };
    widgets::chip_row(ui, |ui| {
        let mut aim = None;
        if let Some((it, economy)) = game.get(*who).zip(economy) {
            for action in listings.actions(game, it).iter().filter(|action| action.economy == economy) {
                let button =
                    small_button(ui, &widgets::cut(&action.name, 40)).accessible_name(asked.name_for(&action.name));
                if actions::explained(button, action, game.creature(it)).clicked() {
                    aim = Some(Aim::action(game, it.id, action));
                }
            }
        }
        asked.buttons(ui, choices, commands);
        asked.buttons(ui, by_augury.map(|label| (label.to_owned(), Answer::Roll)).as_slice(), commands);
        if *topic == Topic::Effect && small_button(ui, "Choose who…").clicked() {
            aim = Some(Aim::answer(asked.prompt, asked.place, text));
        }
        aim
    })
}
