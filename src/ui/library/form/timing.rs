//! What an ability costs: the time that it takes, and how often it can be used.

use eframe::egui::Ui;

use super::kit::Kit;
use super::{formula, row};
use crate::core::model::{Ability, Cost, Occasion};
use crate::ui::widgets::fields;

pub fn show(ui: &mut Ui, ability: &mut Ability, kit: Kit) {
    let is_time =
        |cost: &Cost| matches!(cost, Cost::Action | Cost::Bonus | Cost::Reaction | Cost::Legendary(_) | Cost::Lair);
    let mut time = ability.cost.iter().find(|cost| is_time(cost)).cloned();
    let limit_at = ability.cost.iter().position(|cost| !is_time(cost));
    let mut limit = limit_at.map(|index| ability.cost[index].clone());
    let before = (time.clone(), limit.clone());
    let is_counted = matches!(limit, Some(Cost::PerDay(_) | Cost::PerRest(_) | Cost::RechargeChance(_)));
    // An action and a trigger stand on different tabs, so only a spell turns from one into the other.
    let is_trigger = ability.on.is_some();
    let is_offered = |time: &Option<Cost>| match time {
        Some(Cost::Reaction) => is_trigger || kit.is_spell(),
        Some(Cost::Action | Cost::Bonus) => !is_trigger || kit.is_spell(),
        Some(_) => !is_trigger && !kit.is_spell(),
        None => !kit.is_spell(),
    };
    row(
        ui,
        &["Takes", "Limit", if matches!(limit, Some(Cost::RechargeChance(_))) { "Chance, %" } else { "Uses" }]
            [..if kit.is_spell() { 1 } else { 2 + usize::from(is_counted) }],
        |ui, index, name| {
            let times = [
                Cost::Action,
                Cost::Bonus,
                Cost::Reaction,
                Cost::Legendary(1),
                Cost::Legendary(2),
                Cost::Legendary(3),
                Cost::Lair,
            ];
            let limits = [
                Cost::Recharge(6),
                Cost::Recharge(5),
                Cost::Recharge(4),
                Cost::RechargeChance(0.5),
                Cost::PerDay(1.into()),
                Cost::PerRest(1.into()),
                Cost::OncePerTurn,
                Cost::OncePerRound,
            ];
            match (index, &mut limit) {
                (0, _) => fields::choice(
                    ui,
                    name,
                    &mut time,
                    times.map(Some).into_iter().chain([None]).filter(is_offered),
                    |it| cost_name(it.as_ref(), "No action"),
                ),
                (1, _) => fields::choice(ui, name, &mut limit, [None].into_iter().chain(limits.map(Some)), |it| {
                    cost_name(it.as_ref(), "None")
                }),
                (_, Some(Cost::PerDay(uses) | Cost::PerRest(uses))) => formula(ui, name, uses, kit.variables),
                (_, Some(Cost::RechargeChance(chance))) => {
                    let read =
                        |text: &str| fields::read_whole(text, &(0..=100_u8)).map(|percent| f32::from(percent) / 100.0);
                    fields::parsed(ui, name, chance, |chance| (100.0 * chance).round().to_string(), read)
                }
                _ => false,
            };
        },
    );
    if (&time, &limit) == (&before.0, &before.1) {
        return;
    }
    match time {
        Some(Cost::Reaction) => ability.on = ability.on.or(Some(Occasion::Damaged)),
        Some(_) if time != before.0 => ability.on = None,
        _ => {}
    }
    let others = ability.cost.iter().enumerate().filter(|&(index, cost)| !is_time(cost) && Some(index) != limit_at);
    ability.cost = time.into_iter().chain(limit).chain(others.map(|(_, cost)| cost.clone())).collect();
}

fn cost_name(cost: Option<&Cost>, none: &str) -> String {
    match cost {
        None => none.to_owned(),
        Some(Cost::Action) => "An action".to_owned(),
        Some(Cost::Bonus) => "A bonus action".to_owned(),
        Some(Cost::Reaction) => "A reaction".to_owned(),
        Some(Cost::Legendary(points)) => crate::text::counted(*points, "legendary action"),
        Some(Cost::Lair) => "The lair's action".to_owned(),
        Some(Cost::Recharge(6..)) => "Recharge 6".to_owned(),
        Some(Cost::Recharge(face)) => format!("Recharge {face}–6"),
        Some(Cost::RechargeChance(_)) => "Recharge by chance".to_owned(),
        Some(Cost::PerDay(_)) => "Uses a day".to_owned(),
        Some(Cost::PerRest(_)) => "Uses between rests".to_owned(),
        Some(Cost::OncePerRound) => "Once a round".to_owned(),
        Some(Cost::OncePerTurn) => "Once a turn".to_owned(),
        Some(Cost::Slot | Cost::SlotUpTo(_)) => "A spell slot".to_owned(),
        Some(Cost::Pool { name, .. }) => name.clone(),
    }
}
