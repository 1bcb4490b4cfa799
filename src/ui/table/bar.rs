//! The command bar, with completion and a preview of the result.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Id, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use super::actions::NUMBERED;
use super::aim::Aim;
use super::{NEXT_TURN, TableScreen, conditions};
use crate::core::model::Side;
use crate::library::Library;
use crate::text::capitalised;
use crate::tracker::{self, Command as Order, Game, Prompting, Refusal, Roller, Suggestion, Topic, Typed};
use crate::ui::command::{Command, Commands, TableDialog};
use crate::ui::memo::Memo;
use crate::ui::theme::table::TIGHT_GAP;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, chip, fields, menu};

const REMARK_HEIGHT: f32 = 22.0;
const HINT: &str = "goblin 1-8: damage 28 fire dex 15 · 2d6+3 · Tab completes · Enter alone passes the turn";

#[derive(Default)]
pub struct Bar {
    text: String,
    pub wants_focus: bool,
    /// What Undo or Redo has just done.
    pub news: Option<String>,
    /// Enter was pressed on something that cannot be done.
    was_refused: bool,
    reading: Memo<String, Reading>,
}

/// What is made of the line so far.
#[derive(Clone)]
struct Reading {
    /// Whole lines, each with the word that it adds.
    completions: Vec<(String, String)>,
    outcome: Result<String, Refusal>,
}

impl Reading {
    fn of(text: &str, game: &Game, library: &Library, prompting: Prompting) -> Self {
        let outcome = tracker::parse(text, game, library).and_then(|typed| match typed {
            Typed::Do(order) => preview(game, &order, prompting).map(|preview| format!("Enter: {preview}")),
            Typed::Suggest { whole_mob } => Suggestion::of(game, whole_mob, 0)
                .map(|it| format!("{} {}", it.turn, it.reason))
                .ok_or_else(|| "there is no turn to suggest".to_owned()),
            Typed::Undo | Typed::Redo | Typed::Odds => Ok(format!("Enter: {}", capitalised(text.trim()))),
        });
        Self {
            completions: if text.is_empty() { Vec::new() } else { tracker::completions(text, game, library) },
            outcome,
        }
    }
}

/// What a command would do, in a line.
pub fn preview(game: &Game, order: &Order, prompting: Prompting) -> Result<String, Refusal> {
    if let Order::Roll(dice) = order {
        return Ok(format!("Rolls {dice}"));
    }
    let mut dice = Roller::middling().asking(prompting);
    let (after, mut said) = game.after(order, &mut dice)?;
    let answered = match order {
        &Order::Answer { prompt, question, .. } => game.prompts().get(prompt).and_then(|it| it.questions.get(question)),
        _ => None,
    };
    let asked = after.prompts().iter().find(|it| !game.prompts().contains(it)).and_then(|it| it.open().next());
    said.extend(asked.filter(|_| answered.is_none()).map(|(_, question)| format!("Asks: {}", question.text)));
    Ok(match answered {
        Some(question) => format!("Answers “{}”", question.text),
        None if dice.has_rolled() => format!("With middling dice: {}", said.join(" ")),
        None => said.join(" "),
    })
}

/// "2 cleric" is the second action, on the cleric. While dice are asked for, a number is their total instead.
fn numbered_action<'a>(text: &'a str, game: &Game) -> Option<(usize, &'a str)> {
    let (number, targets) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    let number: usize = number.parse().ok().filter(|number| (1..=NUMBERED).contains(number))?;
    let is_a_sum = targets.trim_start().starts_with(['+', '-', '*', '/']);
    (game.awaited_roll().is_none() && !is_a_sum).then_some((number - 1, targets.trim()))
}

fn how_to_answer(game: &Game) -> Option<&'static str> {
    let first = game.prompts().first()?.open().next()?.1;
    match (game.awaited_roll(), &first.topic) {
        (Some((.., Topic::DeathSave)), _) => Some("Type the d20 and press Enter, or “roll”."),
        (Some(_), _) => Some("Type the total and press Enter, or “rolled 17” for the d20, or “roll”."),
        (None, Topic::Offer(_) | Topic::OpportunityAttack | Topic::Flight) => Some("Type “yes” or “no”, or click."),
        _ => None,
    }
}

impl Bar {
    /// Call when the game or the library has changed.
    pub fn read_again(&mut self) {
        self.reading.forget();
    }

    fn field() -> Id {
        Id::unique("command bar text")
    }

    /// Whether it has the keyboard only because a command was typed before.
    pub fn is_idle(&self, ui: &Ui) -> bool {
        self.text.is_empty() && ui.memory(|memory| memory.has_focus(Self::field()))
    }

    pub fn clear(&mut self) {
        (self.text, self.was_refused) = Default::default();
    }

    fn complete(&mut self, ui: &Ui, id: Id, line: &str) {
        line.clone_into(&mut self.text);
        let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
        state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(line.chars().count()))));
        state.store(ui.ctx(), id);
        ui.memory_mut(|memory| memory.request_focus(id));
    }
}

impl TableScreen {
    pub(super) fn command_bar(&mut self, ui: &mut Ui, game: &Game, library: &Library, commands: &mut Commands) {
        let id = Bar::field();
        if std::mem::take(&mut self.bar.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let reading = self.reading(game, library);
        let completions = &reading.completions;
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let mut completed = completions
            .first()
            .filter(|_| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)));

        ui.spacing_mut().item_spacing = vec2(TIGHT_GAP, TIGHT_GAP);
        ui.add_space(TIGHT_GAP);
        let remark = self.remark(ui, &reading);
        let offered = |ui: &mut Ui| {
            // The line is kept while it is empty, or everything above it would move.
            ui.allocate_space(vec2(0.0, REMARK_HEIGHT));
            for completion in completions.iter().rev() {
                if ui.available_width() > 260.0
                    && chip(ui, &completion.1, Some(completion) == completions.first()).tip("Tab").clicked()
                {
                    completed = Some(completion);
                }
            }
            if self.bar.text.is_empty() && self.aim.is_none() {
                self.for_the_ticked(ui, game, commands);
            }
        };
        widgets::split(ui, REMARK_HEIGHT, |ui| remark.map(|it| widgets::clipped(ui, it)), offered);
        if let Some((line, _)) = completed {
            self.bar.complete(ui, id, line);
        }

        let takes_tab = !completions.is_empty() || completed.is_some();
        let edit = fields::line(&mut self.bar.text, HINT).id(id).char_limit(1_000).lock_focus(takes_tab);
        let field = ui.add(edit.prefix(theme::dim(format!("{} ", icons::TERMINAL)))).accessible_name("Command");
        widgets::lend_tab(&field, takes_tab);
        if field.changed() {
            self.bar.was_refused = false;
            if self.bar.text.trim().is_empty() {
                self.bar.clear();
            }
            self.aim_as_typed(game, commands);
            ui.ctx().request_repaint();
        }
        if fields::entered(ui, &field) {
            field.request_focus();
            match self.typed_command(game, library) {
                Ok(command) => {
                    self.bar.clear();
                    commands.extend(command);
                }
                Err(_) => self.bar.was_refused = true,
            }
        }
    }

    fn typed_targets(&self, game: &Game) -> Result<Vec<tracker::Id>, Refusal> {
        let named = numbered_action(&self.bar.text, game).map(|(_, named)| named).filter(|named| !named.is_empty());
        named.map_or(Ok(Vec::new()), |named| tracker::targets(named, game))
    }

    fn reading(&mut self, game: &Game, library: &Library) -> Reading {
        if let Some(aim) = self.aim.as_ref().filter(|aim| aim.is_typed) {
            let outcome = self.typed_targets(game).and_then(|_| match aim.warnings(game).first() {
                Some(warning) if self.bar.was_refused => Err(format!("{}. Enter again plays it anyway.", warning.text)),
                _ => Ok("Click its targets, or name them here. Enter plays it.".to_owned()),
            });
            return Reading { completions: Vec::new(), outcome };
        }
        let Bar { text, reading, .. } = &mut self.bar;
        reading.get(text.clone(), || Reading::of(text, game, library, self.setup.prompting)).clone()
    }

    fn aim_as_typed(&mut self, game: &Game, commands: &mut Commands) {
        let actor = self.sheet.participant(game);
        let picked = numbered_action(&self.bar.text, game)
            .zip(actor)
            .and_then(|((place, _), it)| Some((it.id, self.listings.actions(game, it).get(place)?.clone())));
        let Some((actor, action)) = picked else {
            self.aim.take_if(|aim| aim.is_typed);
            return;
        };
        if !self.aim.as_ref().is_some_and(|aim| aim.is_typed && aim.is_of(&action)) {
            let mut aim = Aim::action(game, actor, &action);
            aim.is_typed = true;
            self.start_aiming(game, aim, commands);
        }
        if let Some((named, aim)) = self.typed_targets(game).ok().filter(|it| !it.is_empty()).zip(self.aim.as_mut()) {
            aim.targets = named;
        }
    }

    fn typed_command(&self, game: &Game, library: &Library) -> Result<Option<Command>, Refusal> {
        let is_empty = self.bar.text.trim().is_empty();
        Ok(match &self.aim {
            // A line may be typed and entered before its warning has been seen.
            Some(aim) if aim.is_typed && !self.bar.was_refused && !aim.warnings(game).is_empty() => {
                return Err("it is against the rules".to_owned());
            }
            Some(aim) if aim.is_typed || is_empty => Some(self.typed_targets(game).map(|_| aim.order(game).into())?),
            _ if is_empty => Some(NEXT_TURN.into()),
            _ => match tracker::parse(&self.bar.text, game, library)? {
                Typed::Do(order) => Some(preview(game, &order, self.setup.prompting).map(|_| order.into())?),
                Typed::Undo => Some(Command::Undo),
                Typed::Redo => Some(Command::Redo),
                Typed::Odds | Typed::Suggest { .. } => None,
            },
        })
    }

    /// What the line would do or, with nothing typed, news that the log does not hold.
    fn remark(&self, ui: &Ui, reading: &Reading) -> Option<RichText> {
        let colours = palette(ui);
        let warning = |text: &str| theme::small(format!("{} {}", icons::WARNING, capitalised(text))).color(colours.bad);
        let is_empty = self.bar.text.trim().is_empty();
        Some(match &reading.outcome {
            _ if is_empty && self.session.is_unsaved() => {
                warning("The game is not saved. The next command tries again.")
            }
            _ if is_empty => match &self.bar.news {
                Some(news) => theme::small(news).color(colours.accent),
                None => theme::small(how_to_answer(self.session.game()).filter(|_| self.aim.is_none())?),
            },
            Ok(preview) => theme::small(widgets::cut(preview, 600)).color(colours.text),
            Err(why) if self.bar.was_refused => warning(why),
            Err(why) if reading.completions.is_empty() => theme::small(capitalised(why)),
            Err(_) => return None,
        })
    }

    /// From right to left.
    fn for_the_ticked(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        let ticked = self.list.ticked_in_order(game);
        if ticked.is_empty() {
            return;
        }
        if chip(ui, "Untick", false).clicked() {
            self.list.ticked.clear();
        }
        if chip(ui, "All monsters", false).clicked() {
            let monsters = game.order().iter().filter(|it| it.side == Side::Monsters && it.hp > 0 && it.takes_turns());
            self.list.ticked = monsters.map(|it| it.id).collect();
        }
        menu(&chip(ui, "Condition", false).accessible_name("Condition for the ticked"), |ui| {
            conditions::menu(ui, game, &ticked, commands);
        });
        if chip(ui, &format!("Damage {}…", ticked.len()), true).accessible_name("Damage the ticked").clicked() {
            commands.push(TableDialog::Damage(ticked).into());
        }
    }
}
