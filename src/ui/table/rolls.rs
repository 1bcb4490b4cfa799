//! Loose rolls: a stat block's own dice, and saves and checks that nothing in the fight has called for.

use eframe::egui::{Label, Margin, Panel, Ui};

use crate::core::model::{Creature, Score, Set, Skill, Tag, Word};
use crate::core::rules::d20::Edge;
use crate::core::rules::dying::Life;
use crate::text::rollable::Roll;
use crate::tracker::{Act, Blow, Command as Order, Game, Participant, Roller};
use crate::ui::command::{Commands, TableCommand};
use crate::ui::theme::{self, icons, palette};
use crate::ui::widgets::{self, Tip, chip, menu, menu_item, split, stat_block};

#[derive(Default)]
pub struct Rolls {
    edge: Edge,
    critical: bool,
    last_roll: Option<LastRoll>,
}

struct LastRoll {
    title: String,
    working: String,
    total: i32,
    /// If it was damage or healing, ready to be applied.
    act: Option<Act>,
}

impl Rolls {
    pub fn roll(&mut self, dice: &mut Roller, title: String, roll: &Roll) {
        let Self { edge, critical, .. } = *self;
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

    pub fn show_last(&self, ui: &mut Ui, game: &Game, creature: &Creature, commands: &mut Commands) {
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

    /// The stat block, under what changes its rolls.
    pub fn stat_block(&mut self, ui: &mut Ui, creature: &Creature, it: Option<&Participant>, commands: &mut Commands) {
        widgets::chip_row(ui, |ui| {
            it.inspect(|it| self.saves_and_checks(ui, it, commands));
            for (label, edge) in [("Adv.", Edge::Advantage), ("Disadv.", Edge::Disadvantage)] {
                let tip = "For the next save, check or d20 of the stat block";
                if chip(ui, label, self.edge == edge).tip(tip).clicked() {
                    self.edge = if self.edge == edge { Edge::Even } else { edge };
                }
            }
            let tip = "Doubles the next damage dice of the stat block";
            self.critical ^= chip(ui, "Critical", self.critical).tip(tip).clicked();
        });
        if let Some(clicked) = stat_block::rollable(ui, creature) {
            let title = format!("{}: {}", it.map_or(&creature.name, |it| &it.name), clicked.title);
            commands.push(TableCommand::Roll { title, roll: clicked.roll }.into());
        }
    }

    fn saves_and_checks(&mut self, ui: &mut Ui, it: &Participant, commands: &mut Commands) {
        let edge = self.edge;
        let saves = Score::ALL.iter().map(|&score| (score.name(), Act::Save { score, dc: None, edge }));
        let checks = Score::ALL.iter().map(|&score| (score.name(), Act::Check { score, skill: None, edge }));
        let skills = Skill::ALL
            .iter()
            .map(|&skill| (skill.name(), Act::Check { score: skill.score(), skill: Some(skill), edge }));
        for (label, acts) in [("Save", Vec::from_iter(saves)), ("Check", Vec::from_iter(checks.chain(skills)))] {
            menu(&chip(ui, &format!("{label} {}", icons::CARET_DOWN), false).accessible_name(label), |ui| {
                for (_, act) in acts.into_iter().filter(|(name, _)| menu_item(ui, "", name)) {
                    self.edge = Edge::Even;
                    commands.push(Order::On(vec![it.id], act).into());
                }
            });
        }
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
