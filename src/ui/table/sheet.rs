//! Whoever acts or is looked up: resources, rolls and the stat block.

use std::sync::Arc;

use eframe::egui::{Label, Margin, Panel, Ui};

use super::{TableCommand, resources};
use crate::core::model::{Creature, Score, Set, Skill, Tag, Word};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::library::{Library, rank};
use crate::text::rollable::Roll;
use crate::tracker::{Act, Action, Blow, Command as Order, Game, Id, Participant, Play, Roller};
use crate::ui::command::Commands;
use crate::ui::memo::Memo;
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::stat_block;
use crate::ui::widgets::{self, chip, fields, menu, menu_item, split};

const MATCHES_SHOWN: usize = 8;

#[derive(Clone)]
enum Subject {
    Participant(Id),
    Stranger(Arc<Creature>),
}

struct LastRoll {
    title: String,
    working: String,
    total: i32,
    /// If it was damage or healing, ready to be applied.
    act: Option<Act>,
}

#[derive(Default)]
pub struct SheetPanel {
    /// Whoever acts, unless another was asked for.
    subject: Option<Subject>,
    query: String,
    /// By the query and the game.
    found: Memo<(String, Game), Vec<(String, Subject)>>,
    pub wants_focus: bool,
    edge: Edge,
    critical: bool,
    last_roll: Option<LastRoll>,
}

impl SheetPanel {
    pub fn look_at(&mut self, id: Id) {
        self.subject = Some(Subject::Participant(id));
    }

    pub fn library_changed(&mut self) {
        self.found.forget();
    }

    pub fn follow(&mut self, order: &Order) {
        if matches!(order, Order::Next { .. } | Order::Previous { .. } | Order::Start) {
            *self = Self::default();
        }
    }

    pub fn roll(&mut self, dice: &mut Roller, title: String, roll: &Roll, edge: Edge, critical: bool) {
        let (total, act) = match roll {
            Roll::D20(bonus) => {
                let (die, total) = dice.d20(&title, *bonus, edge);
                (self.edge, self.critical) = (Edge::Even, die == 20);
                (total, None)
            }
            Roll::Dice(parts) => {
                let rolled: Vec<_> =
                    parts.iter().map(|(amount, kind)| (dice.amount(&title, amount, critical), *kind)).collect();
                let parts = rolled.iter().map(|&(amount, kind)| ((amount as f32).into(), kind)).collect();
                self.critical = false;
                let blow = Blow { parts, critical, ..Blow::default() };
                (rolled.iter().map(|(amount, _)| *amount as i32).sum(), Some(Act::Damage(blow)))
            }
            Roll::Healing(amount) | Roll::TempHp(amount) => {
                let total = dice.amount(&title, amount, false) as i32;
                let give = if matches!(roll, Roll::Healing(_)) { Act::Heal } else { Act::TempHp };
                (total, Some(give((total as f32).into())))
            }
        };
        let working = dice.rolled.iter().map(|rolled| rolled.working.as_str()).collect::<Vec<_>>().join("; ");
        self.last_roll = Some(LastRoll { title, working, total, act });
    }

    pub fn show(&mut self, ui: &mut Ui, game: &Game, library: &Library, commands: &mut Commands) {
        self.search(ui, game, library);
        let combatant = match self.subject {
            Some(Subject::Participant(id)) => game.get(id),
            _ => None,
        };
        let (combatant, creature) =
            match (&self.subject, combatant.or(game.current()).or(game.order().first().map(|it| &**it))) {
                (Some(Subject::Stranger(creature)), _) => (None, Arc::clone(creature)),
                (_, Some(it)) => (Some(it), Arc::clone(game.creature(it))),
                (_, None) => return,
            };
        self.show_last_roll(ui, game, &creature, commands);
        ui.push_id(combatant.map(|it| it.id), |ui| {
            widgets::scrolling(ui, "sheet", |ui| {
                self.roll_options(ui, game, combatant, commands);
                combatant.inspect(|it| resources::show(ui, game, it, commands));
                let name = combatant.map_or(&creature.name, |it| &it.name);
                if let Some(clicked) = stat_block::rollable(ui, &creature) {
                    commands.push(
                        TableCommand::Roll {
                            title: format!("{name}: {}", clicked.title),
                            roll: clicked.roll,
                            edge: self.edge,
                            critical: self.critical,
                        }
                        .into(),
                    );
                }
            });
        });
    }

    fn search(&mut self, ui: &mut Ui, game: &Game, library: &Library) {
        let field = fields::search(ui, "Look up a stat block", &mut self.query);
        if std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        if self.query.trim().is_empty() {
            return;
        }
        let found = self.found.get((self.query.clone(), game.clone()), || look_up(&self.query, game, library));
        let mut picked = found.first().filter(|_| fields::entered(ui, &field));
        widgets::chip_row(ui, |ui| {
            picked = found.iter().filter(|(name, _)| chip(ui, name, false).clicked()).last().or(picked)
        });
        if let Some((_, subject)) = picked {
            (self.subject, self.query) = (Some(subject.clone()), String::new());
        }
    }

    fn show_last_roll(&mut self, ui: &mut Ui, game: &Game, creature: &Creature, commands: &mut Commands) {
        let Some(roll) = &self.last_roll else { return };
        // At the foot, so that the stat block does not move under the pointer.
        let frame = theme::surface(palette(ui).card).outer_margin(Margin { top: 8, ..Margin::ZERO });
        Panel::bottom("last roll").frame(frame).show_separator_line(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            let total = |ui: &mut Ui| {
                (
                    ui.label(theme::figure(roll.total.to_string(), 24.0).color(palette(ui).accent)),
                    widgets::clipped(ui, &roll.title),
                )
            };
            split(ui, 30.0, total, |ui| {
                if let Some(act) = &roll.act {
                    menu(&widgets::button(ui, "", "Apply to…"), |ui| apply_to(ui, game, creature, act, commands));
                }
            });
            ui.add(Label::new(theme::small(&roll.working)).wrap());
        });
    }

    fn roll_options(&mut self, ui: &mut Ui, game: &Game, combatant: Option<&Participant>, commands: &mut Commands) {
        widgets::chip_row(ui, |ui| {
            for (label, edge) in [("Adv.", Edge::Advantage), ("Disadv.", Edge::Disadvantage)] {
                if chip(ui, label, self.edge == edge).on_hover_text("For the next d20").clicked() {
                    self.edge = if self.edge == edge { Edge::Even } else { edge };
                }
            }
            self.critical ^=
                chip(ui, "Critical", self.critical).on_hover_text("Doubles the dice of the next damage").clicked();
            let Some(it) = combatant else { return };
            let (edge, mut act) = (self.edge, None);
            let mut offer = |ui: &mut Ui, label: &str, acts: Vec<(&str, Act)>| {
                if !acts.is_empty() {
                    menu(&chip(ui, &format!("{label} {}", icons::CARET_DOWN), false).accessible_name(label), |ui| {
                        act = acts.into_iter().filter(|(name, _)| menu_item(ui, "", name)).last().map(|(_, act)| act);
                    });
                }
            };
            let checks = Score::ALL.iter().map(|&score| (score.name(), Act::Check { score, skill: None, edge }));
            let skills = Skill::ALL
                .iter()
                .map(|&skill| (skill.name(), Act::Check { score: skill.score(), skill: Some(skill), edge }));
            offer(
                ui,
                "Save",
                Score::ALL.iter().map(|&score| (score.name(), Act::Save { score, dc: None, edge })).collect(),
            );
            offer(ui, "Check", checks.chain(skills).collect());
            let actions = game.actions(it);
            let play = |action: &Action| Act::Play(Play::of(action.usual().what.clone(), Vec::new()));
            offer(ui, "Play", actions.iter().map(|action| (action.name.as_str(), play(action))).collect());
            if let Some(act) = act {
                self.edge = Edge::Even;
                commands.push(Order::On(vec![it.id], act).into());
            }
        });
    }
}

/// Lists foes first for damage, and friends first for healing.
fn apply_to(ui: &mut Ui, game: &Game, roller: &Creature, act: &Act, commands: &mut Commands) {
    let side = game.current().map_or(roller.side, |actor| actor.side);
    let mut targets: Vec<_> = game.order().iter().filter(|it| it.life != Life::Dead).collect();
    targets.sort_by_key(|it| (it.side == side) == matches!(act, Act::Damage(_)));
    for it in targets {
        let Act::Damage(blow) = act else {
            commands.extend(menu_item(ui, "", &it.name).then(|| Order::On(vec![it.id], act.clone()).into()));
            continue;
        };
        let (whole, half) = split(
            ui,
            26.0,
            |ui| menu_item(ui, "", &it.name),
            |ui| chip(ui, "Half", false).accessible_name(format!("Half to {}", it.name)).clicked(),
        );
        if whole || half {
            let tags = if roller.magical_attacks { Set::of([Tag::Magical]) } else { Set::EMPTY };
            commands.push(Order::On(vec![it.id], Act::Damage(Blow { half, tags, ..blow.clone() })).into());
        }
    }
}

fn look_up(query: &str, game: &Game, library: &Library) -> Vec<(String, Subject)> {
    let present = game.order().iter().map(|it| (it.name.clone(), Subject::Participant(it.id)));
    let others = library.creatures().into_iter().map(|(it, _)| (it.name.clone(), Subject::Stranger(Arc::clone(it))));
    rank(query, present.chain(others), |(name, _)| name.clone()).into_iter().take(MATCHES_SHOWN).collect()
}
