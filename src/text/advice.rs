//! Advice in words.

use super::{capitalised, counted, figures, join_with, scene, verdict};
#[cfg(any(test, feature = "gui"))]
use crate::advice::Shape;
use crate::advice::{Aim, Axis, Cause, Change, Driver, Fit, Scenario, Suggestion, WhatIf};
use crate::core::model::{Encounter, Group, Occupation, Side, Staging};
use crate::core::sim::Report;

pub fn aim(aim: Aim) -> String {
    match aim {
        Aim::Usual => format!("a {} win chance over 4 to 6 rounds", figures::percent(Aim::USUAL_WIN_CHANCE)),
        Aim::WinChance(chance) => format!("a win chance of {}%", figures::amount(100.0 * chance)),
        Aim::Difficulty(difficulty) => format!("a fight that is {}", difficulty.name),
    }
}

#[cfg(any(test, feature = "gui"))]
pub fn shape(shape: Shape) -> &'static str {
    match shape {
        Shape::Boss => "Boss with minions",
        Shape::Band => "Small band",
        Shape::Horde => "Horde",
        Shape::Solo => "Lone monster",
    }
}

fn copies(name: &str, count: u32) -> String {
    if count == 1 { name.to_owned() } else { format!("{name} × {count}") }
}

pub fn change(change: &Change) -> String {
    match change {
        Change::Count { name, from, to: 0 } => format!("Leave out {}", copies(name, *from)),
        Change::Count { name, from, to } => format!("{name} × {to} in place of {from}"),
        Change::Swap { from, to } => format!("{to} in place of {from}"),
        Change::Add { name, count, side: Side::Monsters } => format!("Add {}", copies(name, *count)),
        Change::Add { name, count, side: Side::Heroes } => format!("Give the party an ally: {}", copies(name, *count)),
        Change::HitPoints { name, from, to } => format!("{name} has {to} HP in place of {from}"),
        Change::Cover { name, cover: Some(cover) } => format!("Give {name} {cover} cover"),
        Change::Cover { name, cover: None } => format!("Take away the cover of {name}"),
        Change::Damage { name, percent, has_spells } => {
            let (how, aside) =
                (if *percent > 100 { "more" } else { "less" }, if *has_spells { ", spells aside" } else { "" });
            format!("{name} deals {}% {how} damage{aside}", percent.abs_diff(100))
        }
    }
}

/// What was changed, a line for each.
pub fn changes(suggestion: &Suggestion) -> Vec<String> {
    let lines: Vec<_> = suggestion.changes.iter().map(change).collect();
    if lines.is_empty() { vec!["Leave it as it is".to_owned()] } else { lines }
}

/// Who is in a proposed fight, and then how they differ from the book.
pub fn proposal(suggestion: &Suggestion) -> Vec<String> {
    let tweaks = suggestion.changes.iter().filter(|it| !matches!(it, Change::Add { .. })).map(change);
    std::iter::once(monsters(&suggestion.encounter)).chain(tweaks).collect()
}

/// "Troll, Ogre × 2 and Goblin × 4".
pub fn roll_call<'a>(groups: impl Iterator<Item = &'a Group>) -> String {
    join_with(groups.map(|group| copies(&group.creature.name, group.count)), "and")
}

pub fn monsters(encounter: &Encounter) -> String {
    roll_call(encounter.side(Side::Monsters))
}

/// A word or two for each thing that is not as usual.
pub fn staging(group: &Group) -> Vec<String> {
    let (staging, usual) = (&group.staging, Staging::of(&group.creature));
    let tags = [
        staging.is_goal.then(|| if group.side == Side::Monsters { "the goal" } else { "must live" }.to_owned()),
        staging.occupation.map(|it| if it == Occupation::Bound { "bound" } else { "ritual" }.to_owned()),
        staging.cover.map(|cover| format!("{cover} cover")),
        staging.ally.then(|| "ally".to_owned()),
        staging.arrives.map(|round| format!("round {round}")),
        staging.leads.then(|| "leads".to_owned()),
        (!staging.flees.is_empty()).then(|| "flees".to_owned()),
        (staging.wounds > 0).then(|| format!("{}% hurt", staging.wounds)),
        (staging.spent > 0).then(|| format!("{}% spent", staging.spent)),
        (!staging.lair.is_empty()).then(|| "lair".to_owned()),
        staging.grounded.then(|| "grounded".to_owned()),
        (staging.away_from_lair != usual.away_from_lair)
            .then(|| if staging.away_from_lair { "not at home" } else { "in its lair" }.to_owned()),
    ];
    tags.into_iter().flatten().collect()
}

/// Why a suggestion falls short, if it does.
pub fn shortfall(suggestion: &Suggestion) -> Option<&'static str> {
    match suggestion.fit {
        Fit::Meets => None,
        Fit::WrongLength if suggestion.report.rounds.mean < 5.0 => Some("short"),
        Fit::WrongLength => Some("long"),
        Fit::Misses => Some("off target"),
    }
}

/// What to say of a finished search that did not quite get there.
pub fn caveat(wanted: Aim, suggestions: &[Suggestion]) -> Option<String> {
    match suggestions.iter().map(|it| it.fit).min()? {
        Fit::Meets => None,
        Fit::WrongLength => Some("These have the right odds, but none lasts 4 to 6 rounds.".to_owned()),
        Fit::Misses => Some(format!("{} is out of reach. These come nearest.", capitalised(&aim(wanted)))),
    }
}

pub const ODDS: [&str; 5] = ["Verdict", "Heroes win", "Someone dies", "Party HP left", "Rounds"];

/// The cells under [`ODDS`].
pub fn odds(report: &Report) -> [String; 5] {
    [
        verdict::headline(report).to_owned(),
        verdict::win_chance(report),
        figures::percent(report.any_death_rate),
        figures::percent(report.party_hp_left),
        format!("{:.1}", report.rounds.mean),
    ]
}

pub fn scenario(scenario: &Scenario) -> String {
    match scenario {
        Scenario::Absent(name) => format!("{name} is absent"),
        Scenario::Surprised(side) => format!("The {side} are surprised"),
        Scenario::HalfSpent => "The party is half spent".to_owned(),
        Scenario::Elsewhere(place) => format!("It is fought in the {place}"),
        Scenario::Light(light) => format!("It is fought in {}", scene::light_name(*light).to_lowercase()),
    }
}

pub fn axis(axis: Axis, encounter: &Encounter) -> String {
    let name = |group: usize| encounter.groups.get(group).map_or("", |group| group.creature.name());
    match axis {
        Axis::Count(group) => format!("{}: how many", name(group)),
        Axis::HitPoints(group) => format!("{}: hit points", name(group)),
        Axis::PartyLevel => "The party's level".to_owned(),
    }
}

/// "Without the Troll's Regeneration, party wipes fall from 18% to 3%."
pub fn driver(Driver { cause, harm, with, without }: &Driver) -> String {
    let what = match cause {
        Cause::Ability { creature, name } => format!("the {creature}'s {name}"),
        Cause::Rider { creature, attack } => format!("the extra effect of the {creature}'s {attack}"),
        Cause::Legendary { creature } => format!("the {creature}'s legendary actions"),
        Cause::Lair { creature } => format!("the {creature}'s lair actions"),
        Cause::Monster { creature, count: 1 } => format!("the {creature}"),
        Cause::Monster { creature, count } => copies(creature, *count),
    };
    format!("Without {what}, {harm} fall from {} to {}.", figures::percent(*with), figures::percent(*without))
}

/// The abilities that matter most, and then the monster that does.
pub fn drivers(answer: &WhatIf) -> Vec<String> {
    let (monsters, abilities): (Vec<_>, Vec<_>) =
        answer.drivers.iter().partition(|it| matches!(it.cause, Cause::Monster { .. }));
    abilities.into_iter().take(3).chain(monsters.into_iter().take(1)).map(driver).collect()
}

/// For a finished what-if that found no driver.
pub fn no_driver(report: &Report) -> &'static str {
    match (report.any_down_rate, report.tpk_rate) {
        (..0.03, _) => "There is too little danger here for anything to drive it.",
        (_, 0.97..) => "The party is so outmatched that taking away no one thing would save it.",
        _ => "No one ability drives the danger: it comes from plain attacks, hit points and numbers.",
    }
}

/// How a second version differs from a first.
pub fn difference([one, other]: &[Report; 2]) -> String {
    format!(
        "From the first to the second, over {}: win chance {}, risk of a death {}.",
        counted(one.fights, "fight"),
        figures::points(other.win_rate - one.win_rate),
        figures::points(other.any_death_rate - one.any_death_rate),
    )
}
