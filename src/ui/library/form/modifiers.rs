//! Standing changes, such as a bonus to AC or a resistance.

use eframe::egui::Ui;

use super::kit::Kit;
use super::{formula, lists};
use crate::core::model::{Condition, DamageType, Modifier, Quality, Score, Set, Word};
use crate::text::capitalised;
use crate::ui::widgets::fields;

pub fn list(ui: &mut Ui, modifiers: &mut Vec<Modifier>, kit: Kit) {
    lists::each(ui, "modifiers", modifiers, |ui, it| lists::removable(ui, "this change", |ui| editor(ui, it, kit)));
}

pub fn add(ui: &mut Ui, modifiers: &mut Vec<Modifier>) {
    let fire = Set::of([DamageType::Fire]);
    let offered = [
        Modifier::Ac(1.into()),
        Modifier::Speed(10),
        Modifier::Initiative(2.into()),
        Modifier::CriticalOn(19),
        Modifier::Resist(fire),
        Modifier::Immune(fire),
        Modifier::Vulnerable(fire),
        Modifier::IgnoresResistance(fire),
        Modifier::ImmuneTo(Set::of([Condition::Frightened])),
        Modifier::SaveAdvantage(Set::of([Score::Wis])),
        Modifier::SaveAdvantageAgainst(Set::of([Condition::Charmed])),
        Modifier::Is(Quality::AttacksWithAdvantage),
    ];
    modifiers.extend(lists::pick(&lists::adder(ui, "Another change"), offered.map(|it| (label(&it), it))));
}

fn label(modifier: &Modifier) -> &'static str {
    match modifier {
        Modifier::Ac(_) => "Added to AC",
        Modifier::Speed(_) => "Added to speed, feet",
        Modifier::Initiative(_) => "Added to initiative",
        Modifier::CriticalOn(_) => "Critical hit from",
        Modifier::Resist(_) => "Resists",
        Modifier::Immune(_) => "Immune to",
        Modifier::Vulnerable(_) => "Vulnerable to",
        Modifier::LosesDefences(_) => "Loses its defences against",
        Modifier::IgnoresResistance(_) => "Ignores resistance to",
        Modifier::ImmuneTo(_) => "Cannot be",
        Modifier::SaveAdvantage(_) => "Advantage on saves of",
        Modifier::SaveAdvantageAgainst(_) => "Advantage on saves against being",
        Modifier::RestHealing(_) => "Added to healing in a short rest",
        Modifier::RegainsSlot(_) => "Once a day, regains a slot up to level",
        Modifier::Is(_) => "Advantage, a ban or a sense",
    }
}

fn editor(ui: &mut Ui, modifier: &mut Modifier, kit: Kit) {
    let name = label(modifier);
    fields::labelled(ui, name, |ui| match modifier {
        Modifier::Ac(bonus) | Modifier::Initiative(bonus) | Modifier::RestHealing(bonus) => {
            _ = formula(ui, name, bonus, kit.variables)
        }
        Modifier::RegainsSlot(level) => _ = fields::whole(ui, name, level, 1..=9),
        Modifier::Speed(feet) => _ = fields::whole(ui, name, feet, -1_000..=1_000),
        Modifier::CriticalOn(face) => _ = fields::whole(ui, name, face, 2..=20),
        Modifier::Resist(kinds)
        | Modifier::Immune(kinds)
        | Modifier::Vulnerable(kinds)
        | Modifier::LosesDefences(kinds)
        | Modifier::IgnoresResistance(kinds) => lists::members(ui, name, kinds),
        Modifier::ImmuneTo(conditions) | Modifier::SaveAdvantageAgainst(conditions) => {
            lists::members(ui, name, conditions)
        }
        Modifier::SaveAdvantage(scores) => lists::members(ui, name, scores),
        Modifier::Is(quality) => {
            _ = fields::choice(ui, name, quality, Quality::ALL.iter().copied(), |it| capitalised(it.name()))
        }
    });
}
