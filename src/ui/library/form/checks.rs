//! What must be so before an ability can be used.

use eframe::egui::Ui;

use super::lists;
use crate::core::model::{Ability, Check, Condition, CreatureType, DamageType, Fact, Set, Size, Tag};
use crate::text::{Person, capitalised, describe_checks};
use crate::ui::theme::{self, icons};
use crate::ui::widgets::{self, fields};

pub fn list(ui: &mut Ui, ability: &mut Ability, user: Person) {
    for (name, checks) in [("requirements", &mut ability.requires), ("filters", &mut ability.target.filter)] {
        lists::each(ui, name, checks, |ui, check| editor(ui, check, user));
    }
}

pub fn add(ui: &mut Ui, ability: &mut Ability, user: Person) {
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
    match lists::pick(&lists::adder(ui, "Only if"), offered.map(|it| (in_words(&it.0, user), it))) {
        Some((check, true)) => ability.target.filter.push(check),
        Some((check, false)) => ability.requires.push(check),
        None => {}
    }
}

fn in_words(check: &Check, user: Person) -> String {
    capitalised(&describe_checks(std::slice::from_ref(check), user))
}

/// Returns whether the check is kept.
fn editor(ui: &mut Ui, check: &mut Check, user: Person) -> bool {
    let field = |ui: &mut Ui, name: &str, input: &mut dyn FnMut(&mut Ui, &str)| {
        lists::removable(ui, "this requirement", |ui| fields::labelled(ui, name, |ui| input(ui, name)))
    };
    match check {
        Check::TargetIs(kinds) => field(ui, "Only if the target is", &mut |ui, name| lists::members(ui, name, kinds)),
        Check::TargetHas(held) => field(ui, "Only if the target is", &mut |ui, name| lists::members(ui, name, held)),
        Check::DamageType(kinds) => field(ui, "Only if the damage is", &mut |ui, name| lists::members(ui, name, kinds)),
        Check::TargetSizeAtMost(size) => {
            field(ui, "Only if the target is no larger than", &mut |ui, name| _ = fields::word(ui, name, size))
        }
        other => {
            let words = theme::dim(format!("Only if {}.", describe_checks(std::slice::from_ref(other), user)));
            let remove = |ui: &mut Ui| widgets::icon_button(ui, icons::X, "Remove this requirement").clicked();
            !widgets::split(ui, 24.0, |ui| widgets::clipped(ui, words), remove).1
        }
    }
}
