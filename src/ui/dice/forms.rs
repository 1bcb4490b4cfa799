//! The dialogs in which favourites, game rolls, tables and decks are written.

use eframe::egui::{Context, FontId, Label, Response, ScrollArea, Ui, vec2};

use super::roll;
use crate::dice::{Expression, Roller};
use crate::error::Result;
use crate::text::{capitalised, counted};
use crate::tray::setup::Favourite;
use crate::tray::{DeckDesign, GameRoll, Step, TableDraft, Tables};
use crate::ui::command::{Commands, DiceCommand, DiceForm, reading_of};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, button, columns, cut, focus, menu, menu_item, tool_button};

const STEPS: [Step; 5] = [Step::Highest(1), Step::Lowest(1), Step::Add(1), Step::Sum, Step::Count(6)];
const TOTALS: std::ops::RangeInclusive<i64> = -1_000_000..=1_000_000;
const TABLE_HINT: &str =
    "One entry a line, or a table pasted from a book:\n\nd6   Weather\n1-3  Clear\n4-5  Rain\n6    Storm";
const TABLE_HELP: &str = "In an entry, 2d4+1 is rolled, [red/grey] picks one, and <<names/person>> draws from that table. \
     Between backticks, `1d8` stays as it is.";

pub struct OpenForm {
    pub form: DiceForm,
    pub as_opened: DiceForm,
}

impl OpenForm {
    pub fn new(form: DiceForm) -> Self {
        Self { as_opened: form.clone(), form }
    }

    pub fn has_changes(&self) -> bool {
        self.form != self.as_opened
    }

    /// Returns whether it should stay open.
    pub fn show(&mut self, ctx: &Context, tables: &Tables, commands: &mut Commands) -> bool {
        let (title, width) = match self.form {
            DiceForm::Favourite(..) => ("Favourite roll", 440.0),
            DiceForm::Game(..) => ("Game roll", 480.0),
            DiceForm::Table(..) => ("Random table", 680.0),
            DiceForm::Deck(..) => ("Deck", 560.0),
        };
        widgets::dialog(ctx, title, width, |ui| {
            let (mut save, mut is_entered) = (None, false);
            widgets::dialog_body(ui, |ui| {
                let name = self.name_field(ui);
                is_entered = fields::entered(ui, &name);
                save = match &mut self.form {
                    DiceForm::Favourite(index, edited) => {
                        favourite(ui, edited).then(|| DiceCommand::SaveFavourite(*index, edited.clone()))
                    }
                    DiceForm::Game(index, edited) => {
                        game(ui, edited).then(|| DiceCommand::SaveGame(*index, edited.clone()))
                    }
                    DiceForm::Table(draft, reading) => {
                        table(ui, draft, reading, tables).then(|| DiceCommand::SaveTable(draft.clone()))
                    }
                    DiceForm::Deck(index, edited, lists) => {
                        deck(ui, edited, lists).then(|| DiceCommand::SaveDeck(*index, edited.clone()))
                    }
                };
            });
            let has_name = !self.name().trim().is_empty();
            let save = save.filter(|_| has_name && !fields::any_mistake(ui));
            widgets::button_row(ui, |ui| {
                if ui.add_enabled_ui(save.is_some(), |ui| widgets::primary(ui, "Save", 80.0)).inner.clicked()
                    || is_entered
                {
                    commands.extend(save.map(Into::into));
                }
                if button(ui, "", "Cancel").clicked() {
                    ui.close();
                }
                if !has_name {
                    ui.label(theme::small("It needs a name."));
                }
            });
        })
    }

    fn name(&mut self) -> &mut String {
        match &mut self.form {
            DiceForm::Favourite(_, Favourite { name, .. })
            | DiceForm::Game(_, GameRoll { name, .. })
            | DiceForm::Table(TableDraft { name, .. }, _)
            | DiceForm::Deck(_, DeckDesign { name, .. }, _) => name,
        }
    }

    fn name_field(&mut self, ui: &mut Ui) -> Response {
        let hint = match self.form {
            DiceForm::Favourite(..) => "Fireball",
            DiceForm::Game(..) => "Act under fire",
            DiceForm::Table(..) => "swamp/smells",
            DiceForm::Deck(..) => "Omens",
        };
        let field =
            labelled(ui, "Name", |ui| ui.add(fields::line(self.name(), hint).char_limit(120)).accessible_name("Name"));
        if self.name().is_empty() {
            focus::by_default(&field);
        }
        field
    }
}

/// Says what the form amounts to, or what is wrong with it. Returns whether it is sound.
fn status(ui: &mut Ui, reading: &Result<String>) -> bool {
    match reading {
        Ok(text) => {
            _ = ui.add(Label::new(theme::small(format!("{} {text}", icons::CHECK)).color(palette(ui).good)).wrap())
        }
        Err(problem) => widgets::problem(ui, &capitalised(&problem.to_string())),
    }
    reading.is_ok()
}

fn favourite(ui: &mut Ui, edited: &mut Favourite) -> bool {
    columns(ui, &[2.0, 1.0], |ui, column| match column {
        0 => _ = labelled(ui, "Dice", |ui| fields::text(ui, "Dice", &mut edited.expression, "8d6")),
        _ => _ = labelled(ui, "Dialect", |ui| roll::dialect_choice(ui, &mut edited.dialect)),
    });
    let parsed = Expression::parse(&edited.expression, edited.dialect);
    parsed.inspect_err(|mistake| roll::point_at(ui, &edited.expression, mistake)).is_ok()
}

fn game(ui: &mut Ui, edited: &mut GameRoll) -> bool {
    labelled(ui, "Dice", |ui| fields::text(ui, "Dice", &mut edited.dice, "3d6"));
    ui.label(theme::small("Steps, in order. What is left at the end is summed."));
    let mut nth = 0;
    edited.steps.retain_mut(|edited| {
        nth += 1;
        ui.push_id(nth, |ui| step(ui, nth, edited)).inner
    });
    menu(&button(ui, icons::PLUS, "Add a step"), |ui| {
        edited.steps.extend(STEPS.into_iter().filter(|step| menu_item(ui, "", step_name(step))));
    });
    columns(ui, &[1.0; 2], |ui, column| {
        let (name, total) = if column == 0 {
            ("Partial success from", &mut edited.partial)
        } else {
            ("Success from", &mut edited.success)
        };
        let show = |total: &Option<i64>| total.map(|total| total.to_string()).unwrap_or_default();
        let read = |text: &str| (!text.trim().is_empty()).then(|| fields::read_whole(text, &TOTALS)).transpose();
        labelled(ui, name, |ui| fields::parsed(ui, name, total, show, read));
    });
    let example = edited.checked().and_then(|_| edited.roll(&mut Roller::seeded(1)));
    let example = example.map(|result| {
        let verdict = result.verdict.map(|verdict| format!(" ({verdict})")).unwrap_or_default();
        format!("For example: {}{verdict}", cut(&result.to_string(), 200))
    });
    status(ui, &example)
}

fn step_name(step: &Step) -> &'static str {
    match step {
        Step::Highest(_) => "Keep the highest",
        Step::Lowest(_) => "Keep the lowest",
        Step::Add(_) => "Add a number",
        Step::Sum => "Sum them",
        Step::Count(_) => "Count those at least",
    }
}

/// Returns whether the step stays.
fn step(ui: &mut Ui, nth: usize, edited: &mut Step) -> bool {
    let (name, mut stays) = (format!("Number of step {nth}"), true);
    columns(ui, &[6.0, 3.0, 0.8], |ui, column| match (column, &mut *edited) {
        (0, edited) => {
            let kinds = STEPS.map(|kind| if step_name(&kind) == step_name(edited) { *edited } else { kind });
            fields::choice(ui, &format!("Step {nth}"), edited, kinds, |step| step_name(step).to_owned());
        }
        (1, Step::Highest(count) | Step::Lowest(count)) => _ = fields::whole(ui, &name, count, 1..=1_000),
        (1, Step::Add(number) | Step::Count(number)) => _ = fields::whole(ui, &name, number, TOTALS),
        (1, Step::Sum) => _ = ui.allocate_space(vec2(0.0, CONTROL_HEIGHT)),
        _ => stays = !tool_button(ui, true, icons::X, &format!("Remove step {nth}")).clicked(),
    });
    stays
}

fn table(ui: &mut Ui, draft: &mut TableDraft, reading: &mut Result<String>, tables: &Tables) -> bool {
    let name = draft.checked_name(tables);
    if let Some(problem) = name.as_ref().err().filter(|_| !draft.name.is_empty()) {
        widgets::problem(ui, &problem.to_string());
    }
    let entries = |ui: &mut Ui| {
        let area = ScrollArea::vertical().id_salt("entries").max_height(240.0).min_scrolled_height(240.0);
        // Columns that were lined up with spaces stay so.
        ui.style_mut().override_font_id = Some(FontId::monospace(theme::SMALL + 1.0));
        area.show(ui, |ui| fields::paragraph(ui, "Entries", &mut draft.text, TABLE_HINT, 13)).inner
    };
    if labelled(ui, "Entries", entries).changed() {
        *reading = reading_of(draft);
    }
    ui.add(Label::new(theme::small(TABLE_HELP)).wrap());
    !draft.text.trim().is_empty() && status(ui, reading) && name.is_ok()
}

fn deck(ui: &mut Ui, edited: &mut DeckDesign, typed: &mut [String; 3]) -> bool {
    let lists = [
        ("Ranks", "Faint, Loud", &mut edited.ranks),
        ("Suits", "bell, drum", &mut edited.suits),
        ("Extra cards", "Silence", &mut edited.extras),
    ];
    ui.label(theme::small("Every rank is joined to every suit. Part them with commas, or give each a line."));
    for ((name, hint, list), text) in lists.into_iter().zip(typed) {
        if labelled(ui, name, |ui| fields::paragraph(ui, name, text, hint, 2)).changed() {
            *list = DeckDesign::split_list(text);
        }
    }
    ui.checkbox(&mut edited.jokers, "Add two jokers");
    let reading = |cards: Vec<String>| format!("{}, beginning with {}.", counted(cards.len() as u64, "card"), cards[0]);
    let is_blank = *edited == DeckDesign { name: edited.name.clone(), ..DeckDesign::default() };
    !is_blank && status(ui, &edited.cards().map(reading))
}
