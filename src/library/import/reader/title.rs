//! The name of an entry, and the limits in brackets after it.

use crate::core::model::{Cost, Section};
use crate::library::import::clean::shortened;
use crate::library::import::pattern::{Groups, number_in, pattern};
use crate::library::import::record::Heading;

const LONGEST_NAME: usize = 100;

pub struct Title {
    /// With any bracket that is not a limit, such as "(Wolf Form Only)".
    pub name: String,
    pub cost: Vec<Cost>,
    pub caveats: Vec<&'static str>,
}

impl Title {
    pub fn read(text: &str, heading: Heading) -> Self {
        let mut caveats = Vec::new();
        let (mut limit, mut points, mut is_bonus) = (None, 1, false);
        let name = pattern!(r" ?\(([^()]*)\)").replace_all(text, |found: &regex::Captures| {
            let bracket = found.text(1).to_lowercase();
            if let Some(stated) = number_in(&bracket, pattern!(r"^(?:costs? )?(\d+) (?:legendary )?actions?")) {
                points = stated;
            } else if let Some(stated) = read_limit(&bracket) {
                limit = Some(stated);
                caveats.extend(bracket.contains("lair").then_some("It is played as outside its lair."));
            } else if bracket == "bonus action" {
                is_bonus = true;
            } else {
                if pattern!(r"\b(?:only|form|while|requires)\b").is_match(&bracket) {
                    caveats.push("The restriction in its name is not enforced.");
                }
                return found.text(0).to_owned();
            }
            String::new()
        });
        let time = match heading {
            _ if is_bonus => Some(Cost::Bonus),
            Heading::Usual(Section::Traits | Section::Phases) => None,
            Heading::Usual(Section::Actions) => Some(Cost::Action),
            Heading::Usual(Section::BonusActions) => Some(Cost::Bonus),
            Heading::Usual(Section::Reactions) => Some(Cost::Reaction),
            Heading::Usual(Section::LegendaryActions) | Heading::Mythic => Some(Cost::Legendary(points)),
            Heading::Usual(Section::LairActions) => Some(Cost::Lair),
        };
        let name = match name.trim() {
            "" => "Unnamed".to_owned(),
            name => shortened(name, LONGEST_NAME),
        };
        Self { name, cost: time.into_iter().chain(limit).collect(), caveats }
    }

    pub fn uses_a_day(&self) -> Option<u8> {
        self.cost.iter().find_map(|cost| match cost {
            Cost::PerDay(uses) | Cost::PerRest(uses) => uses.text().parse().ok(),
            _ => None,
        })
    }
}

fn read_limit(bracket: &str) -> Option<Cost> {
    if let Some(face) = number_in(bracket, pattern!(r"recharges? (?:on (?:a )?)?([1-6])")) {
        return Some(Cost::Recharge(face));
    }
    if pattern!(r"^recharges? (?:after|on|with)\b.* rest").is_match(bracket) {
        return Some(if bracket.contains("short") { Cost::PerRest(1.into()) } else { Cost::PerDay(1.into()) });
    }
    let found = pattern!(r"(\d+) ?(?:/|per |times? (?:a|per) ) ?(day|long|short|rest|turn|round)").captures(bracket)?;
    let uses = found.number::<i32>(1)?.into();
    Some(match found.text(2) {
        "day" | "long" => Cost::PerDay(uses),
        "short" | "rest" => Cost::PerRest(uses),
        _ => Cost::OncePerTurn,
    })
}
