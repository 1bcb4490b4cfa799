//! What must be so before an ability can be used.

use eframe::egui::{Label, Ui};

use super::lists;
use crate::core::model::{Ability, Check, Condition, CreatureType, DamageType, Fact, Set, Size, Tag};
use crate::text::{capitalised, describe_checks};
use crate::ui::theme;
use crate::ui::widgets::fields;

pub fn list(ui: &mut Ui, ability: &mut Ability) {
    for (name, checks) in [("requirements", &mut ability.requires), ("filters", &mut ability.target.filter)] {
        lists::each(ui, name, checks, |ui, check| lists::removable(ui, "this requirement", |ui| editor(ui, check)));
    }
}

pub fn add(ui: &mut Ui, ability: &mut Ability) {
    let own = [Fact::Bloodied, Fact::Engaged, Fact::Attacked, Fact::Hidden, Fact::InShadow, Fact::InSunlight];
    let of_target = [Fact::TargetBloodied, Fact::AllyNearTarget, Fact::Sees].map(Check::Is).into_iter().chain([
        Check::TargetIs(Set::of([CreatureType::Undead])),
        Check::TargetHas(Set::of([Condition::Prone])),
        Check::TargetSizeAtMost(Size::Large),
    ]);
    let tags = [Tag::Melee, Tag::Ranged, Tag::Weapon, Tag::Spell].map(|tag| Check::Tags(Set::of([tag])));
    let of_event = [Fact::Critical, Fact::Advantage, Fact::Charging, Fact::MyTurn].map(Check::Is).into_iter();
    let of_event = of_event.chain(tags).chain([Check::DamageType(Set::of([DamageType::Fire]))]);
    let is_trigger = ability.on.is_some();
    // In a trigger, the target is the other creature in the event, and is not chosen.
    let offered = (own.map(Check::Is).into_iter().map(|check| (check, false)))
        .chain(of_target.map(|check| (check, !is_trigger)))
        .chain(of_event.filter(|_| is_trigger).map(|check| (check, false)));
    match lists::pick(&lists::adder(ui, "Only if"), offered.map(|it| (in_words(&it.0), it))) {
        Some((check, true)) => ability.target.filter.push(check),
        Some((check, false)) => ability.requires.push(check),
        None => {}
    }
}

fn in_words(check: &Check) -> String {
    capitalised(&describe_checks(std::slice::from_ref(check)))
}

fn editor(ui: &mut Ui, check: &mut Check) {
    let name = match check {
        Check::TargetIs(_) | Check::TargetHas(_) => "Only if the target is",
        Check::TargetSizeAtMost(_) => "Only if the target is no larger than",
        Check::DamageType(_) => "Only if the damage is",
        _ => "Only if",
    };
    fields::labelled(ui, name, |ui| match check {
        Check::TargetIs(kinds) => lists::members(ui, name, kinds),
        Check::TargetHas(conditions) => lists::members(ui, name, conditions),
        Check::DamageType(kinds) => lists::members(ui, name, kinds),
        Check::TargetSizeAtMost(size) => _ = fields::word(ui, name, size),
        other => _ = ui.add(Label::new(theme::dim(in_words(other))).wrap()),
    });
}
