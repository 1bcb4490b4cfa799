//! The tab of game rolls: the built-in ones, the oracle, and the user's own.

use std::ops::RangeInclusive;

use eframe::egui::{Label, Ui};

use super::roll::{RowClick, saved_row};
use crate::text::figures::signed;
use crate::tray::history::Source;
use crate::tray::{GameRoll, YesNoOracle};
use crate::ui::command::{Commands, DiceCommand, DiceForm};
use crate::ui::theme::{self, CONTROL_HEIGHT, icons, palette};
use crate::ui::widgets::{self, button, card, clipped, columns, fields, split};

const POOL_SIZES: RangeInclusive<u32> = 1..=100;
const LIKELIHOODS: [(u8, &str); 7] = [
    (13, "Very unlikely"),
    (25, "Unlikely"),
    (37, "Doubtful"),
    (50, "Even odds"),
    (62, "Probable"),
    (75, "Likely"),
    (87, "Very likely"),
];

pub struct GamesTab {
    modifier: i32,
    difficulty: u32,
    blades_dice: u32,
    year_zero_dice: u32,
    skill: i32,
    opposition: i32,
    likelihood: u8,
    chaos: i8,
}

impl Default for GamesTab {
    fn default() -> Self {
        Self {
            modifier: 0,
            difficulty: 15,
            blades_dice: 2,
            year_zero_dice: 5,
            skill: 2,
            opposition: 2,
            likelihood: 50,
            chaos: 0,
        }
    }
}

impl GamesTab {
    pub fn show(&mut self, ui: &mut Ui, own: &[GameRoll], commands: &mut Commands) {
        let mut asked = Vec::new();
        widgets::scrolling(ui, "game rolls", |ui| {
            columns(ui, &[1.0; 2], |ui, column| {
                asked.push(if column == 0 { self.d20(ui) } else { self.fate(ui) }.map(Source::Game));
            });
            columns(ui, &[1.0; 2], |ui, column| {
                let game = match column {
                    0 => pool(ui, "A 6 succeeds; 4 or 5 partly does.", &mut self.blades_dice, GameRoll::blades),
                    _ => pool(ui, "Any 6 succeeds.", &mut self.year_zero_dice, GameRoll::year_zero),
                };
                asked.push(game.map(Source::Game));
            });
            asked.push(self.oracle(ui));
            card(ui, palette(ui).panel, |ui| own_rolls(ui, own, commands));
        });
        commands.extend(asked.into_iter().flatten().map(|source| DiceCommand::from_source(source).into()));
    }

    fn d20(&mut self, ui: &mut Ui) -> Option<GameRoll> {
        section(ui, "Advantage and disadvantage", "The higher or the lower of two d20.", |ui| {
            columns(ui, &[1.0; 2], |ui, column| {
                match column {
                    0 => fields::labelled(ui, "Modifier", |ui| fields::bonus(ui, "Modifier", &mut self.modifier)),
                    _ => fields::labelled(ui, "DC", |ui| fields::whole(ui, "DC", &mut self.difficulty, 1..=99)),
                };
            });
            let games = [GameRoll::advantage, GameRoll::disadvantage].map(|game| game(self.modifier.into()));
            let clicked =
                ui.horizontal_wrapped(|ui| games.map(|game| button(ui, "", &game.name).clicked().then_some(game)));
            let game = clicked.inner.into_iter().flatten().next()?.success_at(self.difficulty.into());
            Some(GameRoll { name: format!("{} against DC {}", game.name, self.difficulty), ..game })
        })
    }

    fn fate(&mut self, ui: &mut Ui) -> Option<GameRoll> {
        section(ui, "Fate", "Four Fate dice. A tie partly succeeds.", |ui| {
            columns(ui, &[1.0; 2], |ui, column| {
                let (name, value) =
                    if column == 0 { ("Skill", &mut self.skill) } else { ("Opposition", &mut self.opposition) };
                fields::labelled(ui, name, |ui| fields::bonus(ui, name, value));
            });
            roll_button(ui, GameRoll::fate(self.skill.into(), self.opposition.into()))
        })
    }

    fn oracle(&mut self, ui: &mut Ui) -> Option<Source> {
        let yes = YesNoOracle::new(self.likelihood, self.chaos).map_or(self.likelihood, YesNoOracle::yes_percent);
        let mut is_asked = false;
        section(ui, "Oracle", &format!("Ask a question of yes or no. A yes has a chance of {yes}%."), |ui| {
            columns(ui, &[1.4, 0.8, 0.8, 1.4], |ui, column| {
                match column {
                    0 => fields::labelled(ui, "Likelihood", |ui| {
                        let name = |percent: &u8| {
                            let preset = LIKELIHOODS.iter().find(|(preset, _)| preset == percent);
                            preset.map_or("Your own", |(_, name)| name).to_owned()
                        };
                        fields::choice(ui, "Likelihood", &mut self.likelihood, LIKELIHOODS.map(|(it, _)| it), name)
                    }),
                    1 => fields::labelled(ui, "Percent", |ui| {
                        fields::whole(ui, "Percent", &mut self.likelihood, 10..=90)
                    }),
                    2 => fields::labelled(ui, "Chaos", |ui| {
                        fields::choice(ui, "Chaos", &mut self.chaos, -4..=4, |&chaos| signed(chaos.into()))
                    }),
                    _ => fields::labelled(ui, "", |ui| {
                        is_asked = button(ui, icons::SPARKLE, "Ask the oracle").clicked();
                        is_asked
                    }),
                };
            });
        });
        is_asked.then_some(Source::Oracle { likelihood: self.likelihood, chaos: self.chaos })
    }
}

fn section<R>(ui: &mut Ui, title: &str, rule: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    card(ui, palette(ui).panel, |ui| {
        ui.scope(|ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            clipped(ui, theme::strong(title));
            clipped(ui, theme::small(rule));
        });
        ui.push_id(title, contents).inner
    })
}

/// A game that rolls a number of d6.
fn pool(ui: &mut Ui, rule: &str, dice: &mut u32, game: fn(u32) -> GameRoll) -> Option<GameRoll> {
    let (name, mut asked) = (game(*dice).name, None);
    section(ui, &name, rule, |ui| {
        columns(ui, &[1.0; 2], |ui, column| match column {
            0 => _ = fields::labelled(ui, "Dice", |ui| fields::whole(ui, &format!("{name} dice"), dice, POOL_SIZES)),
            _ => asked = fields::labelled(ui, "", |ui| roll_button(ui, game(*dice))),
        });
    });
    asked
}

fn roll_button(ui: &mut Ui, game: GameRoll) -> Option<GameRoll> {
    button(ui, icons::DICE_FIVE, "Roll").accessible_name(format!("Roll {}", game.name)).clicked().then_some(game)
}

fn own_rolls(ui: &mut Ui, own: &[GameRoll], commands: &mut Commands) {
    let new = |ui: &mut Ui| widgets::primary(ui, "New game roll", 128.0).clicked();
    if split(ui, CONTROL_HEIGHT, |ui| clipped(ui, theme::strong("Your own")), new).1 {
        commands.push(
            DiceCommand::Open(DiceForm::Game(None, GameRoll::new("", "2d6").success_at(10).partial_at(7))).into(),
        );
    }
    if own.is_empty() {
        ui.add(Label::new(theme::dim("Build any game's roll from dice, steps and the totals that succeed.")).wrap());
    }
    for (index, game) in own.iter().enumerate() {
        commands.extend(saved_row(ui, &game.name, &recipe(game)).map(|wish| match wish {
            RowClick::Roll => DiceCommand::from_source(Source::Game(game.clone())).into(),
            RowClick::Edit => DiceCommand::Open(DiceForm::Game(Some(index), game.clone())).into(),
            RowClick::Delete => DiceCommand::DeleteGame(index).into(),
        }));
    }
}

/// "3d6, highest 2, success from 10"
fn recipe(game: &GameRoll) -> String {
    let mut parts = vec![game.dice.clone()];
    parts.extend(game.steps.iter().map(ToString::to_string));
    parts.extend(game.partial.map(|total| format!("partial from {total}")));
    parts.extend(game.success.map(|total| format!("success from {total}")));
    parts.join(", ")
}
