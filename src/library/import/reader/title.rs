//! The name of an entry, and the limits in brackets after it.

use crate::core::model::{Check, Cost, Fact, Section};
use crate::library::import::clean::shortened;
use crate::library::import::pattern::{Groups, number_in, pattern};
use crate::library::import::record::Heading;

const LONGEST_NAME: usize = 100;

#[derive(Default)]
pub struct Title {
    /// With any bracket that is not a limit, such as "(Wolf Form Only)".
    pub name: String,
    pub cost: Vec<Cost>,
    pub requires: Vec<Check>,
    pub is_bonus_action: bool,
    /// "1/Day Each".
    pub is_each: bool,
    /// Its uses a day in its lair.
    pub uses_in_lair: Option<u8>,
    pub caveats: Vec<&'static str>,
    /// A limit that was not understood.
    pub unread: Option<String>,
}

impl Title {
    pub fn read(text: &str, heading: Heading) -> Self {
        let (mut title, mut points) = (Self::default(), 1);
        let name = pattern!(r" ?\((?<inside>[^()]*)\)").replace_all(text, |found: &regex::Captures| {
            let parts = found.text("inside").split([',', ';']).map(str::trim);
            let kept = Vec::from_iter(parts.filter(|part| !title.take_limit(part, &mut points)));
            if kept.is_empty() { String::new() } else { format!(" ({})", kept.join(", ")) }
        });
        let time = match heading {
            _ if title.is_bonus_action => Some(Cost::Bonus),
            Heading::Usual(Section::Traits | Section::Phases) => None,
            Heading::Usual(Section::Actions) => Some(Cost::Action),
            Heading::Usual(Section::BonusActions) => Some(Cost::Bonus),
            Heading::Usual(Section::Reactions) => Some(Cost::Reaction),
            Heading::Usual(Section::LegendaryActions) | Heading::Mythic => Some(Cost::Legendary(points)),
            Heading::Usual(Section::LairActions) => Some(Cost::Lair),
        };
        title.cost.splice(0..0, time);
        title.name = match name.trim().trim_end_matches('.') {
            "" => "Unnamed".to_owned(),
            name => shortened(name, LONGEST_NAME),
        };
        if title.name.starts_with("Variant") {
            title.unread = Some("Variant".to_owned());
        }
        title
    }

    /// Returns whether the words have been made a cost, and so are no part of the name.
    fn take_limit(&mut self, words: &str, points: &mut u8) -> bool {
        let lower = words.to_lowercase();
        if let Some(stated) = number_in(&lower, pattern!(r"^(?:costs? )?(?<points>\d+) (?:legendary )?actions?$")) {
            *points = stated;
        } else if let Some(uses) = number_in(&lower, pattern!(r"^or (?<uses>\d+) ?/ ?day in (?:its )?lair$")) {
            self.uses_in_lair = Some(uses);
        } else if let Some(limit) = limit(&lower) {
            self.cost.push(limit);
            self.is_each = lower.ends_with("each");
            self.caveats.extend(pattern!("week|month|year").is_match(&lower).then_some("It has these uses every day."));
        } else if lower == "bonus action" {
            self.is_bonus_action = true;
        } else if lower != "at will" {
            if pattern!(r"^(?:while |when )?bloodied(?: only)?$").is_match(&lower) {
                self.requires.push(Check::Is(Fact::Bloodied));
            } else if pattern!(r"\bforms?(?: only)?$").is_match(&lower) {
                self.caveats.push("It is used whatever form the creature is in.");
            } else if lower.starts_with("requires ") {
                self.caveats.push("It always has what its name requires.");
            } else if pattern!(r"\b(?:only|while|during|when|if|recharges?|per|once|costs?|uses)\b|\d ?/")
                .is_match(&lower)
            {
                self.unread = Some(words.to_owned());
            }
            return false;
        }
        true
    }

    /// Whether it can be used only so often in a day or a fight.
    pub fn is_limited(&self) -> bool {
        self.cost.iter().any(|cost| matches!(cost, Cost::PerDay(_) | Cost::PerRest(_) | Cost::Recharge(_)))
    }

    pub fn uses_a_day(&self) -> Option<u8> {
        self.cost.iter().find_map(|cost| match cost {
            Cost::PerDay(uses) => uses.text().parse().ok(),
            _ => None,
        })
    }
}

fn limit(words: &str) -> Option<Cost> {
    if let Some(face) =
        number_in(words, pattern!(r"^recharges?:? ?(?:on (?:a )?)?(?<face>[1-6])(?: ?(?:-|—|or|to) ?6)?$"))
    {
        return Some(Cost::Recharge(face));
    }
    if let Some(found) =
        pattern!(r"^recharges? (?:after|on|with) (?:an? )?(?<rest>short|long|\d+ (?:minute|hour))").captures(words)
    {
        return Some(if found.text("rest") == "long" { Cost::PerDay(1.into()) } else { Cost::PerRest(1.into()) });
    }
    let often = pattern!(
        r"^(?:(?<uses>\d+) ?(?:/|per |times? (?:a|per) )|once (?:a|per) ) ?",
        r"(?<period>day|week|month|year|long|short|rest|hour|turn|round)(?: or long)?(?: rest)?(?: each)?$"
    );
    let found = often.captures(words)?;
    let uses = if found.has("uses") { found.number::<i32>("uses")? } else { 1 };
    match found.text("period") {
        "short" | "rest" | "hour" => Some(Cost::PerRest(uses.into())),
        "turn" => (uses == 1).then_some(Cost::OncePerTurn),
        "round" => (uses == 1).then_some(Cost::OncePerRound),
        _ => Some(Cost::PerDay(uses.into())),
    }
}
