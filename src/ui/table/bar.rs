//! The command bar, with completion and a preview of the result.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Id, Key, Modifiers, RichText, TextEdit, Ui, vec2};

use crate::library::Library;
use crate::text::capitalised;
use crate::tracker::{self, Command as Order, Game, Roller, Session, Typed};
use crate::ui::command::{Command, Commands};
use crate::ui::memo::Memo;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, chip, fields};

#[derive(Default)]
pub struct Bar {
    text: String,
    pub wants_focus: bool,
    /// Enter was pressed on something that cannot be done.
    was_refused: bool,
    reading: Memo<(String, Game), Reading>,
}

/// What is made of the line so far.
#[derive(Clone)]
struct Reading {
    /// Whole lines, each with the word that it adds.
    completions: Vec<(String, String)>,
    outcome: Result<String, String>,
}

impl Reading {
    fn of(text: &str, game: &Game, library: &Library) -> Self {
        let outcome = tracker::parse(text, game, library).and_then(|typed| match typed {
            Typed::Do(order) => preview(game, &order),
            _ => Ok(capitalised(text.trim())),
        });
        Self {
            completions: if text.is_empty() { Vec::new() } else { tracker::completions(text, game, library) },
            outcome,
        }
    }
}

/// What a command would do, in a line.
pub fn preview(game: &Game, order: &Order) -> Result<String, String> {
    let mut dice = Roller::middling();
    let (after, log) = game.after(order, &mut dice)?;
    let changed = after.order().iter().filter_map(|new| Some((game.get(new.id).filter(|old| old.hp != new.hp)?, new)));
    let changed: Vec<_> = changed.map(|(old, new)| format!("{}: {} → {}", new.name, old.hp, new.hp)).collect();
    Ok(match (dice.rolled.first(), changed.is_empty()) {
        (None, _) => log.join(" "),
        (Some(_), false) => format!("With middling dice, {}", changed.join(", ")),
        (Some(roll), true) => format!("Rolls {}", roll.title),
    })
}

impl Bar {
    pub fn library_changed(&mut self) {
        self.reading.forget();
    }

    pub fn show(&mut self, ui: &mut Ui, session: &Session, library: &Library, commands: &mut Commands) {
        let (game, id) = (session.game(), Id::unique("command bar text"));
        if std::mem::take(&mut self.wants_focus) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let read = || Reading::of(&self.text, game, library);
        let reading = self.reading.get((self.text.clone(), game.clone()), read).clone();
        let completions = &reading.completions;
        let has_focus = ui.memory(|memory| memory.has_focus(id));
        let mut completed = completions
            .first()
            .filter(|_| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Tab)));

        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.add_space(4.0);
        let offered = |ui: &mut Ui| {
            for completion in completions.iter().rev() {
                if ui.available_width() > 260.0
                    && chip(ui, &completion.1, Some(completion) == completions.first()).on_hover_text("Tab").clicked()
                {
                    completed = Some(completion);
                }
            }
        };
        widgets::split(ui, 22.0, |ui| self.remark(ui, session, &reading).map(|it| widgets::clipped(ui, it)), offered);
        if let Some((line, _)) = completed {
            self.text.clone_from(line);
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(line.chars().count()))));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
        }

        let hint = "ogre 2: damage 14 fire · Tab completes · Enter alone passes the turn";
        let edit = fields::line(&mut self.text, hint)
            .id(id)
            .char_limit(1_000)
            .lock_focus(!completions.is_empty() || completed.is_some());
        let field = ui.add(edit.prefix(theme::dim(format!("{} ", icons::TERMINAL)))).accessible_name("Command");
        self.was_refused &= !field.changed();
        if fields::entered(ui, &field) {
            field.request_focus();
            match self.command(game, library) {
                Ok(command) => (self.text, _) = (String::new(), commands.extend(command)),
                Err(_) => self.was_refused = true,
            }
        }
    }

    fn command(&self, game: &Game, library: &Library) -> Result<Option<Command>, String> {
        Ok(match tracker::parse(if self.text.trim().is_empty() { "next" } else { &self.text }, game, library)? {
            Typed::Do(order) => Some(preview(game, &order).map(|_| order.into())?),
            Typed::Undo => Some(Command::Undo),
            Typed::Redo => Some(Command::Redo),
            Typed::Odds | Typed::Suggest { .. } => None,
        })
    }

    /// What the line would do, or with nothing typed, what was last done.
    fn remark(&self, ui: &Ui, session: &Session, reading: &Reading) -> Option<RichText> {
        let colours = palette(ui);
        Some(match &reading.outcome {
            _ if self.text.trim().is_empty() => theme::small(session.log().next_back()?.join(" ")),
            Ok(preview) => theme::small(format!("Enter: {preview}")).color(colours.text),
            Err(why) if self.was_refused => {
                theme::small(format!("{} {}", icons::WARNING, capitalised(why))).color(colours.bad)
            }
            Err(why) if reading.completions.is_empty() => theme::small(capitalised(why)),
            Err(_) => return None,
        })
    }
}
