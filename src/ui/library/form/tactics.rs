//! How cleverly a creature plays, and when it uses its features.

use eframe::egui::{Slider, Ui};

use super::section;
use crate::core::model::{Ability, Check, Cost, Creature, Line, Tactic, Word, limits};
use crate::library::catalog;
use crate::text::{capitalised, describe_checks};
use crate::ui::theme;
use crate::ui::widgets::fields::{self, labelled};

pub fn show(ui: &mut Ui, creature: &mut Creature) {
    section(ui, "In a fight", |ui| {
        let lines: Vec<_> = Line::ALL.iter().copied().filter(|&line| creature.can_stand_in(line)).collect();
        labelled(ui, "Usual line", |ui| {
            fields::choice(ui, "Usual line", &mut creature.line, lines, |line| capitalised(line.name()))
        });
        labelled(ui, "Strategy", |ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 60.0;
            ui.add(Slider::new(&mut creature.strategy, limits::STRATEGY)).accessible_name("Strategy");
        });
        ui.label(theme::small(match creature.strategy {
            ..=2 => "Picks its targets at random.",
            3..=5 => "Goes for the dangerous and the wounded, with lapses. Leaves the dying alone.",
            6..=8 => "Focuses well, and finishes off the dying.",
            _ => "Hardly ever errs, and finishes off the dying.",
        }));
    });
    section(ui, "When features are used", |ui| {
        let mut any = false;
        for used in &mut creature.features {
            let Some(ability) = catalog().features.get(&used.name).map(|it| &it.ability).filter(|it| is_a_choice(it))
            else {
                continue;
            };
            any = true;
            let below = [0.75, 0.5, 0.25].map(|share| Tactic::When(vec![Check::HpBelow(share)]));
            let options = [Tactic::Usual, Tactic::When(Vec::new()), Tactic::Weighed]
                .into_iter()
                .chain(below)
                .chain([Tactic::Never]);
            labelled(ui, &used.name, |ui| {
                fields::choice(ui, &format!("When to use {}", used.name), &mut used.tactic, options, |it| {
                    describe(it, ability)
                })
            });
        }
        if !any {
            ui.label(theme::dim("It has no feature that calls for a decision. Add some on the Features tab."));
        }
    });
}

fn is_a_choice(ability: &Ability) -> bool {
    let spends = ability.cost.iter().any(|cost| *cost != Cost::OncePerTurn);
    spends || ability.optional || ability.when.is_some() || ability.variant.is_some()
}

fn describe(tactic: &Tactic, ability: &Ability) -> String {
    match tactic {
        Tactic::Usual => format!(
            "As usual: {}",
            describe(&ability.when.clone().map_or(Tactic::Weighed, Tactic::When), ability).to_lowercase()
        ),
        Tactic::Weighed => "When it is worth the cost".to_owned(),
        Tactic::When(checks) if checks.is_empty() => "Whenever it can".to_owned(),
        Tactic::When(checks) => format!("When {}", describe_checks(checks)),
        Tactic::Never => "Never".to_owned(),
    }
}
