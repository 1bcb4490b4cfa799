//! Choosing an edition and house rules, for one encounter or for the table.

use eframe::egui::Ui;

use super::widgets::{self, Tip};
use crate::core::model::{Edition, HouseRule, Ruleset, Word};
use crate::text::{capitalised, scene};

pub fn edition(ui: &mut Ui, edition: &mut Edition) {
    widgets::pick_one(ui, edition, Edition::ALL.iter().map(|&it| (it, format!("{it} rules"))));
}

pub fn form(ui: &mut Ui, rules: &mut Ruleset) {
    edition(ui, &mut rules.edition);
    for &rule in HouseRule::ALL {
        let mut is_on = rules.house_rules.contains(rule);
        ui.checkbox(&mut is_on, capitalised(rule.name())).tip(scene::house_rule(rule));
        rules.house_rules.set(rule, is_on);
    }
}
