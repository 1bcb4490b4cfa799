//! Finds the dice in running text.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use crate::core::model::{DamageType, Word};
use crate::dice::{Amount, Formula};

#[derive(Clone, Debug, PartialEq)]
pub enum Roll {
    /// A d20 with this bonus.
    D20(i32),
    /// The parts of one hit are rolled together.
    Dice(Vec<(Amount, Option<DamageType>)>),
    Healing(Amount),
    TempHp(Amount),
}

impl Roll {
    /// In the standard dialect.
    pub fn expression(&self) -> String {
        match self {
            Self::D20(bonus) => format!("1d20{bonus:+}"),
            Self::Healing(amount) | Self::TempHp(amount) => amount.to_string(),
            Self::Dice(parts) => {
                let part = |(amount, kind): &(Amount, Option<DamageType>)| {
                    kind.map_or(amount.to_string(), |kind| format!("({amount})[{kind}]"))
                };
                parts.iter().map(part).collect::<Vec<_>>().join(" + ")
            }
        }
    }
}

static ROLLS: LazyLock<Regex> = LazyLock::new(|| {
    let dice = r"\b(?<dice>\d{0,3}d\d{1,3}(?: ?[-+−–] ?\d{1,4}(?:d\d{1,3})?\b)*)\b\)?(?: (?<kind>[A-Za-z]+))?";
    let mean = r"(?:\. |: |plus )(?<mean>\d{1,5}(?:\.\d+)?) (?<mean_kind>[a-z]+)";
    Regex::new(&format!(r"(?<hit>[-+−]\d{{1,2}}) to hit|Roll: (?<roll>[-+−]\d{{1,2}})|{dice}|{mean}"))
        .expect("the pattern is valid")
});

static PLUS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"^(?: damage)?,? plus (?:\d+ \()?$").expect("the pattern is valid"));

static HEALS: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"(?i)\b(?:heals|healing:|regains) (?:\d+ \()?$").expect("the pattern is valid"));

/// Each roll with its bytes in the text. Damage joined by "plus" is rolled whole from its first part.
pub fn find(text: &str) -> Vec<(Range<usize>, Roll)> {
    let mut found: Vec<(Range<usize>, Roll)> = Vec::new();
    let (mut chain_start, mut last_end) = (0, 0);
    for captures in ROLLS.captures_iter(text) {
        if let Some(bonus) = captures.name("hit").or(captures.name("roll")) {
            found.extend(bonus.as_str().replace('−', "-").parse().ok().map(|value| (bonus.range(), Roll::D20(value))));
            continue;
        }
        let kind =
            captures.name("kind").or(captures.name("mean_kind")).and_then(|kind| DamageType::from_name(kind.as_str()));
        let Some(written) = captures.name("dice").or(captures.name("mean").filter(|_| kind.is_some())) else {
            continue;
        };
        let Some(amount) = written.as_str().parse::<Formula>().ok().and_then(|formula| formula.literal().ok()) else {
            continue;
        };
        let lead_in = &text[last_end..written.start()];
        last_end = captures.get_match().end();
        let is_temporary = captures.name("kind").is_some_and(|word| word.as_str().eq_ignore_ascii_case("temporary"));
        if is_temporary || HEALS.is_match(lead_in) {
            found.push((written.range(), if is_temporary { Roll::TempHp(amount) } else { Roll::Healing(amount) }));
            continue;
        }
        if !PLUS.is_match(lead_in) {
            chain_start = found.len();
        } else if let Some((_, Roll::Dice(parts))) = found.get_mut(chain_start) {
            parts.push((amount.clone(), kind));
        }
        found.push((written.range(), Roll::Dice(vec![(amount, kind)])));
    }
    found
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rolls(text: &str) -> Vec<String> {
        find(text).into_iter().map(|(range, roll)| format!("{} → {}", &text[range], roll.expression())).collect()
    }

    #[test]
    fn an_attack_has_its_bonus_and_its_whole_damage() {
        assert_eq!(
            rolls("Melee, +7 to hit. Hit: 9 (1d8 + 5) piercing damage plus 3 (1d6) fire damage."),
            ["+7 → 1d20+7", "1d8 + 5 → (1d8 + 5)[piercing] + (1d6)[fire]", "1d6 → (1d6)[fire]"]
        );
    }

    #[test]
    fn healing_is_not_taken_for_damage() {
        let found = find("It regains 7 (2d6) hit points and 1d4 temporary ones, then bleeds 1d8. Healing: 1d10 + 5.");
        let rolls: Vec<_> = found.into_iter().map(|(_, roll)| roll).collect();
        assert!(matches!(rolls[..], [Roll::Healing(_), Roll::TempHp(_), Roll::Dice(_), Roll::Healing(_)]), "{rolls:?}");
    }

    #[test]
    fn dice_in_a_note_are_found_and_words_are_not() {
        assert_eq!(
            rolls("Carries 2d6−1 coins and a d20. Add 3 bards; odd1 is no die."),
            ["2d6−1 → 2d6 - 1", "d20 → 1d20"]
        );
    }
}
