//! Reads damage, as in "28 fire dex 15 made".

use super::words::{Read, amount, edge, number, word};
use crate::core::fight::SaveCall;
use crate::core::model::{DamageType, Score, Tag};
use crate::core::rules::d20::Edge;
use crate::tracker::command::{Blow, SavedBy};

pub fn parse_damage(text: &str) -> Read<Blow> {
    let (mut blow, mut pending) = (Blow::default(), String::new());
    let (mut save, mut save_edge, mut negates) = (None, Edge::Even, false);
    let spaced = text.to_lowercase().replace('+', " + ").replace(", ", " ");
    let mut words = spaced.split_whitespace().filter(|word| !["save", "dc", "damage"].contains(word));
    let close = |pending: &mut String, kind| {
        amount(std::mem::take(pending).trim().trim_start_matches('+')).map(|amount| (amount, kind))
    };
    while let Some(token) = words.next() {
        match token {
            "half" => blow.half = true,
            "crit" | "critical" => blow.critical = true,
            "exact" => blow.ignores_defences = true,
            "negates" => negates = true,
            "made" | "failed" => blow.saved_by = SavedBy::Ruling(token == "made"),
            "ask" => blow.saved_by = SavedBy::Players,
            "magical" => blow.tags.insert(Tag::Magical),
            "silvered" => blow.tags.insert(Tag::Silvered),
            "adamantine" => blow.tags.insert(Tag::Adamantine),
            "plus" | "and" => pending += " +",
            _ if token.contains(|c: char| c.is_ascii_digit() || !c.is_alphabetic()) => pending += &format!(" {token}"),
            _ => match (edge(token), Score::from_any_name(token)) {
                (Some(edge), _) => save_edge = edge,
                (_, Some(score)) => save = Some((score, number(words.next().unwrap_or(""), "a DC", 0..=100)?)),
                _ => {
                    let kind = word::<DamageType>(token).map_err(|why| format!("as a damage type, {why}"))?;
                    blow.parts.push(close(&mut pending, Some(kind))?);
                }
            },
        }
    }
    if !pending.is_empty() || blow.parts.is_empty() {
        blow.parts.push(close(&mut pending, None)?);
    }
    blow.save = save.map(|(score, dc)| SaveCall { score, dc, edge: save_edge, negates });
    if blow.save.is_none() && blow.saved_by != SavedBy::Augury {
        return Err("say which save it is, as in \"28 fire dex 15 made\"".to_owned());
    }
    Ok(blow)
}
