//! Adding creatures to a game, with what they would do to the odds.

use std::collections::HashSet;
use std::sync::Arc;

use eframe::egui::Ui;

use super::forecast::GameOdds;
use crate::core::model::{Creature, Side, Word, limits};
use crate::core::sim::Settings;
use crate::library::{Library, rank};
use crate::text::{capitalised, figures};
use crate::tracker::{Command as Order, Game, HitPoints, Newcomers, Refusal, Roller};
use crate::ui::command::Commands;
use crate::ui::memo::Memo;
use crate::ui::theme::{self, palette};
use crate::ui::widgets::fields::{self, labelled};
use crate::ui::widgets::{self, chip, columns, focus};

const OFFERED: usize = 9;

pub struct Joining {
    query: String,
    found: Memo<String, Vec<Arc<Creature>>>,
    /// Among what the query finds. One past the end is an extra under the query's name.
    picked: usize,
    side: Option<Side>,
    count: u32,
    hit_points: HitPoints,
    extra_hp: u32,
    hidden: bool,
    outcome: Memo<(Order, Game), Result<Game, Refusal>>,
    now: GameOdds,
    with_them: GameOdds,
}

impl Joining {
    pub fn new() -> Self {
        Self {
            query: String::new(),
            found: Memo::default(),
            picked: 0,
            side: None,
            count: 1,
            hit_points: HitPoints::Average,
            extra_hp: 10,
            hidden: false,
            outcome: Memo::default(),
            now: GameOdds::default(),
            with_them: GameOdds::default(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, library: &Library, settings: Settings, commands: &mut Commands) {
        let field = fields::search(ui, "Who joins?", &mut self.query);
        let entered = fields::entered(ui, &field);
        focus::by_default(&field);
        self.picked = if field.changed() { 0 } else { self.picked };
        let found = self.found.get(self.query.clone(), || offered(&self.query, game, library)).clone();
        let extra = (!self.query.trim().is_empty()).then(|| format!("An extra named “{}”", self.query.trim()));
        let last = (found.len() + usize::from(extra.is_some())).saturating_sub(1);
        self.picked = self.picked.saturating_add_signed(fields::arrow_steps(ui, &field)).min(last);
        widgets::pick_one(
            ui,
            &mut self.picked,
            found.iter().map(|it| it.name_among(game.edition())).chain(extra).enumerate(),
        );

        let newcomers = self.options(ui, found.get(self.picked));
        let order = Order::Add(newcomers);
        let try_it = || game.after(&order, &mut Roller::middling()).map(|(after, _)| after);
        let outcome = self.outcome.get((order.clone(), game.clone()), try_it).clone();
        match &outcome {
            Ok(after) => self.odds(ui, game, after, settings),
            Err(why) => widgets::problem(ui, &capitalised(why)),
        }
        widgets::button_row(ui, |ui| {
            if (widgets::primary(ui, "Add to the game", 0.0).clicked() || entered) && outcome.is_ok() {
                commands.push(order.into());
                ui.close();
            }
        });
    }

    fn options(&mut self, ui: &mut Ui, creature: Option<&Arc<Creature>>) -> Newcomers {
        let mut side = self.side.or(creature.map(|it| it.side)).unwrap_or_default();
        columns(ui, &[1.0; 3], |ui, column| match (column, creature) {
            (0, _) => {
                _ = labelled(ui, "How many", |ui| {
                    fields::whole(ui, "How many", &mut self.count, 1..=limits::CREATURES as u32)
                })
            }
            (1, _) => {
                self.side = labelled(ui, "Side", |ui| {
                    fields::choice(ui, "Side", &mut side, Side::ALL.iter().copied(), |it| capitalised(it.name()))
                })
                .then_some(side)
                .or(self.side)
            }
            (_, None) => {
                _ = labelled(ui, "Hit points", |ui| {
                    fields::whole(ui, "Hit points", &mut self.extra_hp, limits::HIT_POINTS)
                })
            }
            (_, Some(creature)) => labelled(ui, "Hit points", |ui| {
                let show = |hit_points: &HitPoints| match hit_points {
                    HitPoints::Average => format!("Average, {}", creature.hp),
                    HitPoints::Rolled => "Rolled".to_owned(),
                    HitPoints::Typed(_) => "Typed".to_owned(),
                };
                fields::choice(
                    ui,
                    "Hit points",
                    &mut self.hit_points,
                    [HitPoints::Average, HitPoints::Rolled, HitPoints::Typed(creature.hp)],
                    show,
                );
                if let HitPoints::Typed(hp) = &mut self.hit_points {
                    fields::whole(ui, "Typed hit points", hp, limits::HIT_POINTS);
                }
            }),
        });
        self.hidden ^= chip(ui, "Hidden from the players", self.hidden).clicked();
        let (creature, hit_points) = match creature {
            Some(creature) => (Arc::clone(creature), self.hit_points),
            None => (Newcomers::extra(&self.query, self.extra_hp, side).creature, HitPoints::Average),
        };
        Newcomers { creature, side, count: self.count, hit_points, hidden: self.hidden }
    }

    fn odds(&mut self, ui: &mut Ui, game: &Game, after: &Game, settings: Settings) {
        self.now.follow(ui.ctx(), game, settings);
        self.with_them.follow(ui.ctx(), after, settings);
        let Some(with_them) = &self.with_them.odds else { return };
        let from =
            self.now.odds.as_ref().map(|now| format!("{} → ", figures::percent(now.win_rate))).unwrap_or_default();
        widgets::card(ui, palette(ui).card, |ui| {
            widgets::split(
                ui,
                20.0,
                |ui| ui.label("With them, the heroes win"),
                |ui| ui.label(theme::figure(from + &figures::percent(with_them.win_rate), 18.0)),
            );
        });
    }
}

/// More of the monsters that are here already are the likeliest to join.
fn offered(query: &str, game: &Game, library: &Library) -> Vec<Arc<Creature>> {
    let monsters = game.order().iter().filter(|it| it.side == Side::Monsters);
    let present = HashSet::<_>::from_iter(monsters.map(|it| game.creature(it).full_name()));
    let mut everyone = library.creatures();
    everyone.sort_by_cached_key(|(creature, _)| {
        (!present.contains(&creature.full_name()), creature.rules != game.edition())
    });
    rank(query, everyone, |(it, _)| it.name_among(game.edition()))
        .into_iter()
        .take(OFFERED)
        .map(|(it, _)| Arc::clone(it))
        .collect()
}
