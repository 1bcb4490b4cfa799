//! Splits a line into words, and reads numbers, amounts and the beginnings of names.

use std::ops::RangeInclusive;

use crate::core::model::{Word, limits, loose_name};
use crate::core::rules::d20::Edge;
use crate::dice::{Amount, Formula};
use crate::library::nearest_hint;
use crate::tracker::Refusal;

pub type Read<T> = Result<T, Refusal>;

pub fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim())
}

pub fn last_word(text: &str) -> (&str, &str) {
    let (rest, word) = text.trim().rsplit_once(char::is_whitespace).unwrap_or(("", text.trim()));
    (rest.trim(), word)
}

/// What comes before and after a word that stands on its own, in any letter case.
pub fn around<'a>(text: &'a str, word: &str) -> Option<(&'a str, &'a str)> {
    let at = text.to_ascii_lowercase().rfind(&format!(" {word} "))?;
    Some((text[..at].trim(), text[at + word.len() + 2..].trim()))
}

pub fn number<T: std::str::FromStr + PartialOrd + std::fmt::Display>(
    text: &str,
    what: &str,
    range: RangeInclusive<T>,
) -> Read<T> {
    let found = text.trim().replace('−', "-").parse().ok().filter(|number| range.contains(number));
    found.ok_or_else(|| format!("{what} is a whole number from {} to {}, not \"{text}\"", range.start(), range.end()))
}

pub fn optional<T>(text: &str, read: impl FnOnce(&str) -> Read<T>) -> Read<Option<T>> {
    (!text.is_empty() && !text.eq_ignore_ascii_case("roll")).then(|| read(text)).transpose()
}

/// A whole name wins. Otherwise a beginning that fits one name is enough.
pub fn pick<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Read<&'a str> {
    let lower = wanted.trim().to_lowercase();
    let fitting: Vec<_> =
        names.clone().filter(|name| !lower.is_empty() && name.to_lowercase().starts_with(&lower)).collect();
    match (fitting.iter().find(|name| name.to_lowercase() == lower), fitting.as_slice()) {
        (Some(name), _) | (None, [name]) => Ok(name),
        (None, []) => Err(format!("there is no \"{}\"{}", wanted.trim(), nearest_hint(wanted, names))),
        (None, several) => {
            Err(format!("\"{}\" could be {}", wanted.trim(), several[..several.len().min(5)].join(", ")))
        }
    }
}

/// As [`pick`], and also by a part of the name or without its spaces, as in "smite" and "SecondWind".
pub fn pick_ability<'a>(wanted: &str, names: impl Iterator<Item = &'a str> + Clone) -> Read<&'a str> {
    let loose = loose_name(wanted);
    let mut holding = names.clone().filter(|name| loose.len() > 2 && loose_name(name).contains(&loose));
    pick(wanted, names).or_else(|problem| holding.next().filter(|_| holding.next().is_none()).ok_or(problem))
}

pub fn word<T: Word>(text: &str) -> Read<T> {
    let name = pick(text, T::ALL.iter().map(|word| word.name()))?;
    T::from_name(name).ok_or_else(|| name.to_owned())
}

pub fn amount(text: &str) -> Read<Amount> {
    let formula: Formula =
        text.parse().map_err(|error| format!("\"{}\" is not a number or dice: {error}", text.trim()))?;
    let amount = formula.literal()?;
    match amount.as_number() {
        Some(number) if number < 0.0 || number.fract() != 0.0 => {
            Err(format!("\"{}\" must be a whole number, 0 or more", text.trim()))
        }
        _ if amount.mean() > *limits::HIT_POINTS.end() as f32 => {
            Err(format!("\"{}\" is more than 100,000", text.trim()))
        }
        _ => Ok(amount),
    }
}

pub fn edge(word: &str) -> Option<Edge> {
    match word.to_lowercase().as_str() {
        "adv" | "advantage" => Some(Edge::Advantage),
        "dis" | "disadvantage" => Some(Edge::Disadvantage),
        _ => None,
    }
}
