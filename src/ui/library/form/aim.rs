//! Whom an ability is aimed at.

use eframe::egui::Ui;

use super::kit::Kit;
use super::templates::AREA_NOTE;
use super::{effects, formula, row};
use crate::core::model::{Ability, Area, Effect, Fidelity, Target, Who, Word};
use crate::text::capitalised;
use crate::ui::widgets::fields;

pub fn show(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let enemy = |range, area| Target { area, ..Target::enemy(range) };
    let of = |who| Target { who, ..Target::default() };
    let options = [
        enemy(None, None),
        enemy(Some(60), None),
        enemy(None, Some(Area::Cone(15))),
        enemy(None, Some(Area::Line(30))),
        enemy(None, Some(Area::Emanation(10))),
        enemy(Some(60), Some(Area::Radius(20))),
        enemy(Some(60), Some(Area::Cube(20))),
        enemy(Some(60), Some(Area::SquareFeet(300))),
        of(Who::Engaged),
        of(Who::Ally),
        of(Who::Me),
        of(Who::Other),
    ];
    let is_trigger = ability.on.is_some();
    let kind = |target: &Target| match (target.area, target.who) {
        (Some(Area::Cone(_)), _) => "A cone".to_owned(),
        (Some(Area::Line(_)), _) => "A line".to_owned(),
        (Some(Area::Radius(_)), _) => "A sphere".to_owned(),
        (Some(Area::Emanation(_)), _) => "An emanation".to_owned(),
        (Some(Area::Cube(_)), _) => "A cube".to_owned(),
        (Some(Area::SquareFeet(_)), _) => "Any area".to_owned(),
        (None, Who::Enemy) => if target.range.is_some() { "One enemy, ranged" } else { "One enemy, melee" }.to_owned(),
        (None, Who::Other) => if is_trigger { "The other creature" } else { "Itself" }.to_owned(),
        (None, who) => capitalised(who.name()),
    };
    let (target, mut picked) = (&mut ability.target, None);
    let size = target.area.map(|area| {
        if let Area::SquareFeet(_) = area {
            "Square feet"
        } else if let Area::Radius(_) = area {
            "Radius, feet"
        } else {
            "Size, feet"
        }
    });
    let mut to_hit = if let (None, [Effect::Attack(attack)]) = (ability.on, &mut ability.effects[..]) {
        Some(&mut attack.bonus)
    } else {
        None
    };
    let labels = ["Aimed at"].into_iter().chain(size).chain(target.range.map(|_| "Range, feet"));
    let labels: Vec<_> = labels.chain(to_hit.as_ref().map(|_| "To hit")).collect();
    row(ui, &labels, |ui, index, name| match (index, &mut target.area, &mut target.range) {
        (0, ..) => {
            let mut chosen = kind(target);
            let offered = options.iter().filter(|option| is_trigger || option.who != Who::Other).map(kind);
            if fields::choice(ui, name, &mut chosen, offered, String::clone) {
                picked = options.iter().find(|option| kind(option) == chosen);
            }
        }
        _ if name == "To hit" => to_hit.iter_mut().for_each(|bonus| _ = formula(ui, name, bonus, kit.variables)),
        (1, Some(Area::SquareFeet(size)), _) => _ = fields::whole(ui, name, size, 0..=1_000_000_000),
        (
            1,
            Some(Area::Cone(feet) | Area::Line(feet) | Area::Radius(feet) | Area::Cube(feet) | Area::Emanation(feet)),
            _,
        )
        | (.., Some(feet)) => _ = fields::whole(ui, name, feet, 0..=10_000),
        _ => {}
    });
    if let Some(picked) = picked {
        (target.who, target.range, target.area) = (picked.who, picked.range, picked.area);
        if picked.area.is_some() {
            (target.count, target.shots) = (None, None);
        }
        match (picked.area, ability.note.as_str()) {
            (Some(_), "") => (ability.fidelity, ability.note) = (Fidelity::Approximate, AREA_NOTE.to_owned()),
            (None, AREA_NOTE) => (ability.fidelity, ability.note) = (Fidelity::Exact, String::new()),
            _ => {}
        }
    }
    numbers(ui, &mut ability.target, kit);
}

fn numbers(ui: &mut Ui, target: &mut Target, kit: Kit) {
    let is_picked = target.area.is_none() && matches!(target.who, Who::Enemy | Who::Ally | Who::OtherAlly);
    if let Some(shots) = &mut target.shots {
        effects::growing(ui, "Rays or darts", shots, kit, false);
    } else if target.count.is_some() || is_picked && kit.is_spell() {
        let mut count = target.count.clone().unwrap_or_else(|| 1.into());
        effects::growing(ui, "Targets", &mut count, kit, false);
        if target.count.is_some() || count.text() != "1" {
            target.count = Some(count);
        }
    }
}
