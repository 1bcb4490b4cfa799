//! The table's dialogs.

use eframe::egui::{Context, Label, Ui};

use super::damage::DamageForm;
use super::dock;
use super::initiatives::Initiatives;
use super::joining::Joining;
use crate::core::model::{Rest, Word};
use crate::core::rules::dying::Life;
use crate::core::sim::Settings;
use crate::library::Library;
use crate::text::{capitalised, counted, figures};
use crate::tracker::{self, Command as Order, Game, Id, Participant, Prompting, Session, Summary, words};
use crate::ui::command::{Commands, Figure, PartyState, TableCommand, TableDialog};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, Tip, button, button_row, dialog, fields, figure_row, focus, primary};

const LOG_STEPS_SHOWN: usize = 500;

/// A dialog, with what has been typed in it.
pub enum OpenDialog {
    Joining(Box<Joining>),
    Initiatives(Initiatives),
    Damage(Box<DamageForm>),
    Figure(Id, Figure, String),
    Health(Id, String),
    Log,
    Summary,
    NewGame,
}

impl Figure {
    fn of(self, game: &Game, it: &Participant) -> String {
        match self {
            Self::Name => it.name.clone(),
            Self::ArmorClass => game.armor_class(it).to_string(),
            Self::Exhaustion => it.exhaustion.level.to_string(),
        }
    }

    /// Its name, and the words of the command that sets it.
    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::Name => ("Name", "rename"),
            Self::ArmorClass => ("Armor class", "ac"),
            Self::Exhaustion => ("Level of exhaustion", "exhaustion level"),
        }
    }
}

/// What the dialogs look at.
#[derive(Clone, Copy)]
pub struct Table<'a> {
    pub session: &'a Session,
    pub prompting: Prompting,
    pub library: &'a Library,
    pub settings: Settings,
}

impl OpenDialog {
    pub fn new(dialog: TableDialog, game: &Game) -> Self {
        match dialog {
            TableDialog::Joining => Self::Joining(Box::new(Joining::new())),
            TableDialog::Initiatives => Self::Initiatives(Initiatives::default()),
            TableDialog::Damage(targets) => Self::Damage(Box::new(DamageForm::new(targets))),
            TableDialog::Figure(id, figure) => {
                Self::Figure(id, figure, game.get(id).map(|it| figure.of(game, it)).unwrap_or_default())
            }
            TableDialog::Health(id) => Self::Health(id, String::new()),
            TableDialog::Log => Self::Log,
            TableDialog::Summary => Self::Summary,
            TableDialog::NewGame => Self::NewGame,
        }
    }

    /// Returns whether it stays open.
    pub fn show(&mut self, ctx: &Context, table: Table, commands: &mut Commands) -> bool {
        let Table { session, prompting, library, settings } = table;
        let game = session.game();
        match self {
            Self::Joining(joining) => {
                dialog(ctx, "Join the fight", 520.0, |ui| joining.show(ui, game, library, settings, commands))
            }
            Self::Initiatives(form) => dialog(ctx, "Initiative", 420.0, |ui| form.show(ui, game, commands)),
            Self::Damage(form) => dialog(ctx, "Damage", 520.0, |ui| form.show(ui, game, prompting, commands)),
            Self::Figure(id, figure, text) => {
                dialog(ctx, figure.words().0, 420.0, |ui| overrule(ui, game, (*id, *figure), text, commands))
            }
            Self::Health(id, amount) => dialog(ctx, "Hit points", 520.0, |ui| health(ui, game, *id, amount, commands)),
            Self::Log => dialog(ctx, "The log", 680.0, |ui| log(ui, session)),
            Self::Summary => dialog(ctx, "After the fight", 520.0, |ui| summary(ui, game, commands)),
            Self::NewGame => dialog(ctx, "A new game", 480.0, |ui| new_game(ui, game, commands)),
        }
    }
}

fn overrule(ui: &mut Ui, game: &Game, (id, figure): (Id, Figure), text: &mut String, commands: &mut Commands) {
    let (name, verb) = figure.words();
    widgets::clipped(ui, theme::dim(format!("Of {}", game.name_of(id))));
    let field = fields::text(ui, name, text, "");
    let entered = fields::entered(ui, &field);
    if focus::is_unclaimed(ui.ctx()) {
        fields::start_typing_in(ui, &field);
    }
    let order = tracker::parse_act(&format!("{verb} {text}"), game).map(|act| Order::On(vec![id], act));
    if let Err(why) = &order {
        widgets::problem(ui, &capitalised(why));
    }
    let is_asked = button_row(ui, |ui| primary(ui, "Set", 80.0).clicked()) || entered;
    if let (true, Ok(order)) = (is_asked, order) {
        commands.push(order.into());
        ui.close();
    }
}

fn health(ui: &mut Ui, game: &Game, id: Id, amount: &mut String, commands: &mut Commands) {
    let Some(it) = game.get(id) else { return ui.close() };
    figure_row(ui, &it.name, &words::hit_points(it));
    let field = fields::text(ui, "Amount", amount, "12, or 2d4 + 2");
    let entered = fields::entered(ui, &field);
    focus::by_default(&field);
    button_row(ui, |ui| {
        for (label, verb) in [("Heal", "heal"), ("Temporary HP", "temp"), ("Set HP", "hp"), ("Set the maximum", "max")]
        {
            let act = tracker::parse_act(&format!("{verb} {amount}"), game);
            let shown = ui
                .add_enabled_ui(act.is_ok(), |ui| {
                    if verb == "heal" { primary(ui, label, 70.0) } else { button(ui, "", label) }
                })
                .inner;
            if let (true, Ok(act)) = (shown.clicked() || entered && verb == "heal", act) {
                commands.push(Order::On(vec![id], act).into());
                ui.close();
            }
        }
    });
}

fn log(ui: &mut Ui, session: &Session) {
    ui.label(theme::small("The latest comes first."));
    widgets::dialog_body(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for step in session.log().rev().take(LOG_STEPS_SHOWN) {
            step.iter().for_each(|line| _ = ui.add(Label::new(dock::styled(ui, line, true)).wrap()));
            ui.add_space(theme::GAP);
        }
    });
    button_row(ui, |ui| {
        if button(ui, icons::COPY, "Copy it all").clicked() {
            ui.ctx().copy_text(session.log().flatten().map(|line| format!("{line}\n")).collect());
        }
    });
}

fn summary(ui: &mut Ui, game: &Game, commands: &mut Commands) {
    let Summary { xp, xp_each } = Summary::of(game);
    figure_row(ui, "It lasted", &counted(game.round(), "round"));
    figure_row(
        ui,
        "Experience",
        &format!("{} XP, or {} each", figures::grouped(xp.into()), figures::grouped(xp_each.into())),
    );
    ui.separator();
    widgets::dialog_body(ui, |ui| {
        for it in game.order().iter().filter(|it| game.is_a_player(it)) {
            figure_row(ui, &it.name, &if it.life == Life::Dead { "dead".to_owned() } else { words::hit_points(it) });
            let spent: Vec<_> = it.spent.iter().map(|(name, count)| format!("{name} {count}")).collect();
            ui.label(theme::small(format!(
                "Took {} damage. Spent: {}.",
                it.damage_taken,
                if spent.is_empty() { "nothing".to_owned() } else { spent.join(", ") }
            )));
        }
    });
    button_row(ui, |ui| {
        if primary(ui, "Keep the wounds", 0.0).tip("The next game can start from them.").clicked() {
            ui.close();
        }
        for &rest in Rest::ALL.iter().rev() {
            if button(ui, "", &capitalised(rest.name())).tip("Hit dice are for the players to spend.").clicked() {
                commands.push(Order::Rest(rest).into());
            }
        }
    });
}

fn new_game(ui: &mut Ui, game: &Game, commands: &mut Commands) {
    if game.has_started() && game.beaten_side().is_none() {
        widgets::problem(
            ui,
            &format!("A game is still running, in round {}. A new one takes its place.", game.round()),
        );
    }
    ui.label(theme::dim("Put the open encounter on the table, with the party:"));
    let choices = [
        ("As it is, with its wounds and spent slots", TableCommand::Begin(PartyState::AsTheyAre)),
        ("After a short rest", TableCommand::Begin(PartyState::AfterAShortRest)),
        ("Fresh", TableCommand::Begin(PartyState::Fresh)),
        ("Or clear the table, and add creatures one by one", TableCommand::BeginEmpty),
    ];
    for (label, command) in choices {
        if button(ui, "", label).clicked() {
            commands.push(command.into());
            ui.close();
        }
    }
    button_row(ui, |ui| {
        if primary(ui, "Keep this game", 0.0).clicked() {
            ui.close();
        }
    });
}
