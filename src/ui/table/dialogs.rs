//! The table's dialogs.

use eframe::egui::{Context, Label, Ui};

use super::TableCommand;
use super::bar::preview;
use super::commands::Party;
use super::initiatives::Initiatives;
use super::joining::Joining;
use crate::core::model::{DamageType, Rest, Score, Set, Side, Tag, Word, limits};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::core::sim::Settings;
use crate::dice::Formula;
use crate::library::Library;
use crate::text::{capitalised, counted, figures, join_with};
use crate::tracker::words;
use crate::tracker::{self, Act, Blow, Command as Order, Game, Id, SaveCall, Session, Summary};
use crate::ui::command::Commands;
use crate::ui::theme::{self, icons};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, button, button_row, chip, columns, dialog, figure_row, focus, primary};

const LOG_STEPS_SHOWN: usize = 500;

pub enum Dialog {
    Joining(Box<Joining>),
    Initiatives(Initiatives),
    Damage(DamageForm),
    Health(Id, String),
    Log,
    Summary,
    NewGame,
}

pub struct DamageForm {
    targets: Vec<Id>,
    parts: Vec<(String, Option<DamageType>)>,
    blow: Blow,
}

impl Dialog {
    pub fn joining() -> Self {
        Self::Joining(Box::new(Joining::new()))
    }

    pub fn damage(targets: Vec<Id>) -> Self {
        Self::Damage(DamageForm { targets, parts: vec![(String::new(), None)], blow: Blow::default() })
    }

    /// Returns whether it stays open.
    pub fn show(
        &mut self,
        ctx: &Context,
        session: &Session,
        library: &Library,
        settings: Settings,
        commands: &mut Commands,
    ) -> bool {
        let game = session.game();
        match self {
            Self::Joining(joining) => {
                dialog(ctx, "Join the fight", 520.0, |ui| joining.show(ui, game, library, settings, commands))
            }
            Self::Initiatives(form) => dialog(ctx, "Initiative", 420.0, |ui| form.show(ui, game, commands)),
            Self::Damage(form) => dialog(ctx, "Damage", 520.0, |ui| form.show(ui, game, commands)),
            Self::Health(id, amount) => dialog(ctx, "Hit points", 520.0, |ui| health(ui, game, *id, amount, commands)),
            Self::Log => dialog(ctx, "The log", 680.0, |ui| log(ui, session)),
            Self::Summary => dialog(ctx, "After the fight", 520.0, |ui| summary(ui, game, commands)),
            Self::NewGame => dialog(ctx, "A new game", 480.0, |ui| new_game(ui, game, commands)),
        }
    }
}

impl DamageForm {
    fn show(&mut self, ui: &mut Ui, game: &Game, commands: &mut Commands) {
        widgets::clipped(
            ui,
            theme::dim(format!("To {}", join_with(self.targets.iter().map(|&id| game.name_of(id)), "and"))),
        );
        let mut entered = false;
        for (index, (amount, kind)) in self.parts.iter_mut().enumerate() {
            ui.push_id(index, |ui| {
                columns(ui, &[1.0; 2], |ui, column| {
                    if column == 0 {
                        let field = fields::text(ui, "Amount", amount, "28, or 8d6");
                        entered |= fields::entered(ui, &field);
                        focus::by_default(&field);
                    } else {
                        let kinds = [None].into_iter().chain(DamageType::ALL.iter().copied().map(Some));
                        fields::choice(ui, "Damage type", kind, kinds, |kind| {
                            kind.map_or("No type".to_owned(), |kind| capitalised(kind.name()))
                        });
                    }
                });
            });
        }
        self.options(ui);
        let read = |(amount, kind): &(String, _)| {
            Ok((amount.parse::<Formula>().map_err(|error| error.problem().to_owned())?.literal()?, *kind))
        };
        let parts: Result<Vec<_>, String> =
            self.parts.iter().filter(|(amount, _)| !amount.trim().is_empty()).map(read).collect();
        let order = parts.map(|parts| {
            (!parts.is_empty())
                .then(|| Order::On(self.targets.clone(), Act::Damage(Blow { parts, ..self.blow.clone() })))
        });
        match order
            .as_ref()
            .map_err(String::clone)
            .and_then(|order| order.as_ref().map(|order| preview(game, order)).transpose())
        {
            Ok(preview) => _ = ui.add(Label::new(theme::small(widgets::cut(&preview.unwrap_or_default(), 400))).wrap()),
            Err(why) => widgets::problem(ui, &capitalised(&why)),
        }
        button_row(ui, |ui| {
            let is_asked = primary(ui, if self.blow.save.is_some() { "Roll saves and apply" } else { "Apply" }, 80.0)
                .clicked()
                || entered;
            if let (true, Ok(Some(order))) = (is_asked, order) {
                commands.push(order.into());
                ui.close();
            }
        });
    }

    fn options(&mut self, ui: &mut Ui) {
        let blow = &mut self.blow;
        widgets::chip_row(ui, |ui| {
            if self.parts.len() < 4 && chip(ui, "+ Another type", false).clicked() {
                self.parts.push((String::new(), None));
            }
            for (label, flag) in [
                ("Half", &mut blow.half),
                ("Critical hit", &mut blow.critical),
                ("Ignore resistances", &mut blow.ignores_defences),
            ] {
                *flag ^= chip(ui, label, *flag).clicked();
            }
        });
        fields::set(ui, "It is", &mut blow.tags, Set::of([Tag::Magical, Tag::Silvered, Tag::Adamantine]));
        let mut score = blow.save.map(|save| save.score);
        let saves = Score::ALL.iter().map(|&score| (Some(score), score.short_name().to_owned()));
        labelled(ui, "Each rolls a save", |ui| {
            widgets::pick_one(ui, &mut score, [(None, "No save".to_owned())].into_iter().chain(saves))
        });
        blow.save = score.map(|score| SaveCall {
            score,
            ..blow.save.unwrap_or(SaveCall { score, dc: 15, edge: Edge::Even, negates: false })
        });
        if let Some(save) = &mut blow.save {
            columns(ui, &[1.0; 3], |ui, column| {
                match column {
                    0 => labelled(ui, "DC", |ui| fields::whole(ui, "DC", &mut save.dc, 0..=*limits::BONUS.end())),
                    1 => labelled(ui, "On a success", |ui| {
                        fields::choice(ui, "On a success", &mut save.negates, [false, true], |&none| {
                            if none { "No damage" } else { "Half" }.to_owned()
                        })
                    }),
                    _ => labelled(ui, "Rolled", |ui| {
                        fields::choice(ui, "Rolled", &mut save.edge, Edge::ALL, |&edge| {
                            ["Disadvantage", "Normally", "Advantage"][edge as usize].to_owned()
                        })
                    }),
                };
            });
        }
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
        ui.spacing_mut().item_spacing.y = 4.0;
        for step in session.log().rev().take(LOG_STEPS_SHOWN) {
            let text = step.join(" ");
            ui.add(Label::new(if text.ends_with("'s turn.") { theme::strong(text) } else { theme::dim(text) }).wrap());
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
        for it in game.order().iter().filter(|it| it.side == Side::Heroes) {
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
        if primary(ui, "Keep the wounds", 0.0).on_hover_text("The next game can start from them.").clicked() {
            ui.close();
        }
        for &rest in Rest::ALL.iter().rev() {
            if button(ui, "", &capitalised(rest.name()))
                .on_hover_text("Hit dice are for the players to spend.")
                .clicked()
            {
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
        ("As it is, with its wounds and spent slots", TableCommand::Begin(Party::AsTheyAre)),
        ("After a short rest", TableCommand::Begin(Party::AfterAShortRest)),
        ("Fresh", TableCommand::Begin(Party::Fresh)),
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
