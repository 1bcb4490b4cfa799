//! How cleverly a creature plays, its habits, and when it uses its features.

mod habits;
mod repertoire;

use eframe::egui::{Slider, Ui};

use super::section;
use crate::core::model::{Ability, Check, Creature, FeatureUse, Line, Tactic, Word, limits};
use crate::library::catalog_of;
use crate::text::{Person, capitalised, describe_checks};
use crate::ui::theme;
use crate::ui::widgets::fields::{self, labelled};
use repertoire::{is_a_choice, is_never_used};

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
            ..=2 => "Picks targets at random.",
            3..=5 => "Goes for the dangerous and the wounded, with lapses.",
            6..=8 => "Focuses well, and seldom errs.",
            _ => "Hardly ever errs.",
        }));
    });
    section(ui, "Habits", |ui| habits::show(ui, creature));
    // Those that are never used are listed among the habits.
    let (before, user) = (creature.clone(), Person::of(creature.side));
    let decided = |(index, used): (usize, &FeatureUse)| {
        let ability = &catalog_of(&before).feature(&used.name)?.ability;
        (is_a_choice(ability) && !is_never_used(creature, &used.name)).then_some((index, ability))
    };
    let features = Vec::from_iter(creature.features.iter().enumerate().filter_map(decided));
    if !features.is_empty() {
        section(ui, "When features are used", |ui| {
            features.into_iter().for_each(|(index, ability)| timing(ui, &mut creature.features[index], ability, user));
        });
    }
}

fn timing(ui: &mut Ui, used: &mut FeatureUse, ability: &Ability, user: Person) {
    let below = [0.75, 0.5, 0.25].map(|share| Tactic::When(vec![Check::HpBelow(share)]));
    let options = [Tactic::Usual, Tactic::When(Vec::new()), Tactic::Weighed].into_iter().chain(below);
    labelled(ui, &used.name, |ui| {
        fields::choice(ui, &format!("When to use {}", used.name), &mut used.tactic, options, |it| {
            describe(it, ability, user)
        })
    });
}

fn describe(tactic: &Tactic, ability: &Ability, user: Person) -> String {
    match tactic {
        Tactic::Usual => format!(
            "As usual: {}",
            describe(&ability.when.clone().map_or(Tactic::Weighed, Tactic::When), ability, user).to_lowercase()
        ),
        Tactic::Weighed => "When it is worth the cost".to_owned(),
        Tactic::When(checks) if checks.is_empty() => format!("Whenever {}", user.clause("can")),
        Tactic::When(checks) => format!("When {}", describe_checks(checks, user)),
        Tactic::Never => "Never".to_owned(),
    }
}
