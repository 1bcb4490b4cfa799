//! The tab where any expression is typed and rolled.

use eframe::egui::text::LayoutJob;
use eframe::egui::{Atom, Button, FontId, Label, Response, Stroke, TextFormat, Ui, vec2};

use super::odds::OddsCard;
use crate::dice::{Dialect, DiceError, Expression};
use crate::text::capitalised;
use crate::tray::history::{History, Source};
use crate::tray::setup::{Favourite, Setup};
use crate::ui::command::{Commands, DiceCommand, DiceForm};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};
use crate::ui::widgets::{self, Tip, button_if, card, chip, clipped, columns, cut, fields, icon_button, split};

const QUICK_DICE: [&str; 10] = ["d3", "d4", "d6", "d8", "d10", "d12", "d20", "d100", "2d6", "3d6"];
const STANDARD_EXAMPLES: [(&str, &str); 8] = [
    ("1d20+5 adv", "Advantage (or dis)"),
    ("1d20+5>=15", "Check the total"),
    ("4d6kh3", "Keep the highest 3"),
    ("2d6ro<3", "Reroll 1 and 2 once"),
    ("3d6!", "Explode on a 6"),
    ("6d10>=8f1", "Count successes"),
    ("8d6/2", "Halve, rounding down"),
    ("1d8[cold]+1d6[fire]", "Subtotals"),
];
const POOL_EXAMPLES: [(&str, &str); 8] = [
    ("2d6+3", "Add 3 to each die"),
    ("2d6=+3", "Add 3 to the total"),
    ("10d6>=5f1", "Successes and failures"),
    ("5d10>=8x", "Explode; xx compounds"),
    ("4d6r1kh3", "Reroll, then keep 3"),
    ("3d6ns6nf1", "Natural counts"),
    ("1d20=+1d4t>=15", "Subroll and check"),
    ("2d{sun,moon,star}", "Custom faces"),
];

pub struct RollTab {
    text: String,
    odds: OddsCard,
}

impl RollTab {
    /// Opens on the last expression that was rolled.
    pub fn resuming(history: &History, wanted: Dialect) -> Self {
        let last = history.entries().iter().find_map(|entry| match &entry.source {
            Source::Dice { expression, dialect } if *dialect == wanted => Some(expression.as_str()),
            _ => None,
        });
        Self { text: last.unwrap_or("4d6kh3").to_owned(), odds: OddsCard::default() }
    }

    pub fn show(&mut self, ui: &mut Ui, setup: &Setup, has_opened: bool, commands: &mut Commands) {
        let Typed { field, expression, is_sent } = entry(ui, "Dice to roll", &mut self.text, setup.dialect, commands);
        // Enter rolls it again, and typing starts another.
        if has_opened || is_sent && expression.is_some() {
            fields::start_typing_in(ui, &field);
        }
        widgets::scrolling(ui, "any roll", |ui| {
            quick_dice(ui, commands);
            self.odds.show(ui, expression.as_ref());
            columns(ui, &[1.0; 2], |ui, column| {
                card(ui, palette(ui).panel, |ui| match column {
                    0 => favourites(ui, setup, expression.as_ref(), commands),
                    _ => self.notation(ui, setup.dialect),
                });
            });
        });
    }

    fn notation(&mut self, ui: &mut Ui, dialect: Dialect) {
        split(ui, CONTROL_HEIGHT, |ui| ui.label(theme::caption("Notation to try")), |_| {});
        ui.spacing_mut().item_spacing.y = 4.0;
        for (example, meaning) in if dialect == Dialect::Pool { POOL_EXAMPLES } else { STANDARD_EXAMPLES } {
            let try_it = |ui: &mut Ui| chip(ui, example, false).accessible_name(format!("Try {example}")).clicked();
            if split(ui, 22.0, |ui| clipped(ui, theme::dim(meaning)), try_it).1 {
                example.clone_into(&mut self.text);
            }
        }
    }
}

pub struct Typed {
    pub field: Response,
    /// `None` while the text makes no sense.
    pub expression: Option<Expression>,
    /// Whether Roll or Enter was pressed.
    pub is_sent: bool,
}

/// The field for an expression, with its dialect and the Roll button, and under them any mistake.
pub fn entry(ui: &mut Ui, name: &str, text: &mut String, dialect: Dialect, commands: &mut Commands) -> Typed {
    let (field, is_clicked) = split(
        ui,
        CONTROL_HEIGHT,
        |ui| {
            fields::main_field(ui, name, fields::line(text, if dialect == Dialect::Pool { "10d6>=5" } else { "2d6+3" }))
        },
        |ui| {
            let is_clicked = widgets::primary(ui, "Roll", 72.0).clicked();
            let mut chosen = dialect;
            if ui.allocate_ui(vec2(112.0, CONTROL_HEIGHT), |ui| dialect_choice(ui, &mut chosen)).inner {
                commands.push(DiceCommand::SetDialect(chosen).into());
            }
            is_clicked
        },
    );
    let parsed = Expression::parse(text, dialect);
    let is_sent = is_clicked || fields::entered(ui, &field);
    if is_sent {
        field.request_focus();
        commands.extend(parsed.is_ok().then(|| DiceCommand::dice("", text, dialect).into()));
    }
    // There is always a line here, so that nothing jumps while a roll is half typed.
    match (&parsed, dialect) {
        (Err(mistake), _) if !text.trim().is_empty() => point_at(ui, text, mistake),
        (_, Dialect::Standard) => _ = clipped(ui, theme::dim("As players write it: 2d6+3 adds 3 to the total.")),
        (_, Dialect::Pool) => _ = clipped(ui, theme::dim("One pool of like dice: 2d6+3 adds 3 to each die.")),
    }
    Typed { field, expression: parsed.ok(), is_sent }
}

pub fn dialect_choice(ui: &mut Ui, dialect: &mut Dialect) -> bool {
    let name = |dialect: &Dialect| if *dialect == Dialect::Pool { "Pool" } else { "Standard" }.to_owned();
    fields::choice(ui, "Dialect", dialect, [Dialect::Standard, Dialect::Pool], name)
}

/// Says what is wrong, and repeats the text around it with the place underlined.
pub fn point_at(ui: &mut Ui, text: &str, mistake: &DiceError) {
    const CONTEXT: usize = 20;
    let colours = palette(ui);
    let (at, mut job) = (mistake.position(), LayoutJob::default());
    let part = |from: usize, count| text.chars().skip(from).take(count).collect::<String>();
    let plain = |colour| TextFormat::simple(FontId::proportional(theme::BODY), colour);
    let marked = TextFormat {
        underline: Stroke::new(2.0, colours.bad),
        background: colours.bad.gamma_multiply(0.25),
        ..plain(colours.text)
    };
    job.append(&format!("{} {}:", icons::WARNING, capitalised(mistake.problem())), 0.0, plain(colours.bad));
    job.append(" ", theme::GAP, plain(colours.dim));
    job.append(&part(at.saturating_sub(CONTEXT), at.min(CONTEXT)), 0.0, plain(colours.dim));
    job.append(&text.chars().nth(at).unwrap_or('…').to_string(), 0.0, marked);
    job.append(&part(at + 1, CONTEXT), 0.0, plain(colours.dim));
    ui.add(Label::new(job).wrap());
}

pub fn quick_dice(ui: &mut Ui, commands: &mut Commands) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding.x = 4.0;
        let width = (ui.available_width() + 3.0) / QUICK_DICE.len() as f32 - 4.0;
        for dice in QUICK_DICE {
            let label = (Atom::grow(), dice, Atom::grow());
            let button = Button::new(label).gap(0.0).min_size(vec2(width, CONTROL_HEIGHT));
            if ui.add(button).accessible_name(format!("Roll {dice}")).clicked() {
                commands.push(DiceCommand::dice("", dice, Dialect::Standard).into());
            }
        }
    });
}

fn favourites(ui: &mut Ui, setup: &Setup, typed: Option<&Expression>, commands: &mut Commands) {
    let add = |ui: &mut Ui| button_if(ui, typed.is_some(), icons::STAR, "Keep this roll").clicked();
    if split(ui, CONTROL_HEIGHT, |ui| clipped(ui, theme::caption("Favourites")), add).1 {
        let expression = typed.map(ToString::to_string).unwrap_or_default();
        let favourite = Favourite { name: String::new(), expression, dialect: setup.dialect };
        commands.push(DiceCommand::Open(DiceForm::Favourite(None, favourite)).into());
    }
    if setup.favourites.is_empty() {
        ui.add(Label::new(theme::dim("Type a roll that you make often, and keep it here under a name.")).wrap());
    }
    for (index, favourite) in setup.favourites.iter().enumerate() {
        let Favourite { name, expression, dialect } = favourite;
        commands.extend(saved_row(ui, name, expression).map(|wish| match wish {
            RowClick::Roll => DiceCommand::dice(name, expression, *dialect).into(),
            RowClick::Edit => DiceCommand::Open(DiceForm::Favourite(Some(index), favourite.clone())).into(),
            RowClick::Delete => DiceCommand::DeleteFavourite(index).into(),
        }));
    }
}

pub enum RowClick {
    Roll,
    Edit,
    Delete,
}

/// A roll that the user has named: a button that rolls it, what it is, and buttons to change it.
pub fn saved_row(ui: &mut Ui, name: &str, note: &str) -> Option<RowClick> {
    let left = |ui: &mut Ui| {
        let button =
            Button::new(format!("{}  {}", icons::DICE_FIVE, cut(name, 60))).min_size(vec2(0.0, CONTROL_HEIGHT));
        let is_clicked = ui.add(button.truncate()).accessible_name(format!("Roll {name}")).tip(note).clicked();
        if ui.available_width() > 2.0 * CONTROL_HEIGHT {
            clipped(ui, theme::small(note));
        }
        is_clicked.then_some(RowClick::Roll)
    };
    let right = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let delete = icon_button(ui, icons::TRASH, &format!("Delete {name}")).clicked().then_some(RowClick::Delete);
        delete.or(icon_button(ui, icons::PENCIL_SIMPLE, &format!("Edit {name}")).clicked().then_some(RowClick::Edit))
    };
    let (left, right) = split(ui, CONTROL_HEIGHT, left, right);
    left.or(right)
}
