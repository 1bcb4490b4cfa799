//! Lists of resistances, immunities and vulnerabilities.

use super::clean::prose;
use super::pattern::{Groups, pattern};
use super::record::{Record, Unplayed};
use super::terms::words_in;
use crate::core::model::{DamageType, Defences, Metal, Set};

/// How some books name conditions.
const MISPRINTS: [(&str, &str); 7] = [
    ("exhausted", "exhaustion"),
    ("paralysis", "paralyzed"),
    ("paralysed", "paralyzed"),
    ("petrification", "petrified"),
    ("unconsciousness", "unconscious"),
    ("blindness", "blinded"),
    ("deafness", "deafened"),
];

/// What one list says.
#[derive(Default)]
struct List {
    always: Set<DamageType>,
    nonmagical: Set<DamageType>,
}

/// Each part that is not played is added to `unplayed`.
pub fn read(record: &Record, unplayed: &mut Vec<Unplayed>) -> Defences {
    let mut defences = Defences::default();
    let mut list = |name: &str, text: &str, is_of_immunities| {
        let (mut list, mut unread) = (List::default(), Vec::new());
        for part in prose(text).split(';').map(str::trim) {
            let lower = part.to_lowercase();
            let lower = MISPRINTS.iter().fold(lower, |text, (printed, meant)| text.replace(printed, meant));
            let lower = pattern!(r" ?\(see [^()]*\)|\bblind\b")
                .replace_all(&lower, |found: &regex::Captures| if found.whole() == "blind" { "blinded" } else { "" });
            let (head, proviso) = lower.split_at(proviso_in(&lower).unwrap_or(lower.len()));
            let is_plain =
                pattern!(r"^(?:%TYPE|%CONDITION|exhaustion|diseased?|and|damage|none|[ ,.—-])*$").is_match(head);
            if is_of_immunities {
                // A proviso is about the last of a list of conditions.
                let sure = if proviso.is_empty() { head } else { head.rsplit_once(',').map_or("", |(sure, _)| sure) };
                let after = proviso.split_once("), ").map_or("", |(_, after)| after);
                defences.conditions |= words_in(sure).chain(words_in(after)).collect();
            }
            if !list.add(head, proviso, &mut defences.bypassed_by) || !is_plain {
                unread.push(part.to_owned());
            }
        }
        unplayed.extend((!unread.is_empty()).then(|| Unplayed::new(name, unread.join("; "))));
        list
    };
    let resist = list("Resistances", &record.resistances, false);
    let immune = list("Immunities", &record.immunities, true);
    let vulnerable = list("Vulnerabilities", &record.vulnerabilities, false);
    if !vulnerable.nonmagical.is_empty() {
        unplayed.push(Unplayed::new("Vulnerability to nonmagical attacks", prose(&record.vulnerabilities)));
    }
    Defences {
        resist: resist.always,
        resist_nonmagical: resist.nonmagical,
        immune: immune.always,
        immune_nonmagical: immune.nonmagical,
        vulnerable: vulnerable.always,
        ..defences
    }
}

/// Where the types end and the words that qualify them begin. The "cold" of "cold iron" comes after that.
fn proviso_in(part: &str) -> Option<usize> {
    let opener = pattern!(
        r"\b(?:from|that|with|while|when|if|except|unless|by|in|against|not|made|attacks|weapons|cold[- ]iron)\b|non-? ?magic|\("
    );
    opener.find(part).map(|found| found.start())
}

impl List {
    /// Returns whether the proviso was understood. If not, nothing is added.
    fn add(&mut self, head: &str, proviso: &str, bypassed_by: &mut Option<Metal>) -> bool {
        let weapons = Set::of([DamageType::Bludgeoning, DamageType::Piercing, DamageType::Slashing]);
        let is_about_weapons = pattern!(
            r"^(?:from|that|with|which|aren't|are|isn't|is|not|made|of|or|and|nor|attacks?|weapons?|damage|sources?|non-? ?magical|non-? ?magic",
            r"|(?:non-?)?(?:silver(?:ed)?|adamantine)|cold[- ]iron|bludgeoning|piercing|slashing|[ ,.()/])*$"
        );
        let is_nonmagical = pattern!("non-? ?magic").is_match(proviso);
        let metals = (proviso.contains("silver"), proviso.contains("adamantine"));
        // No weapon in a fight is of cold iron, so an exception for it changes nothing.
        let is_always = proviso.trim() == ""
            || metals == (false, false) && pattern!(r"(?:not|n't) .*cold[- ]iron").is_match(proviso);
        if !is_about_weapons.is_match(proviso) || !is_nonmagical && !is_always {
            return false;
        }
        let types = words_in::<DamageType>(head).collect::<Set<_>>() | words_in(proviso).collect::<Set<_>>() & weapons;
        if !is_nonmagical {
            self.always |= types;
            return true;
        }
        // Some formats run the two lists together, and only weapons are ever nonmagical.
        self.nonmagical |= if types.intersects(weapons) { types & weapons } else { weapons };
        self.always |= types - weapons;
        *bypassed_by = bypassed_by.or(match metals {
            (true, true) => Some(Metal::Either),
            (true, false) => Some(Metal::Silvered),
            (false, true) => Some(Metal::Adamantine),
            (false, false) => None,
        });
        true
    }
}
