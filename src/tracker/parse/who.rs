//! Reads whom a command is about: "Ogre", "goblin 1-8", "gob*" or "heroes".

use std::ops::RangeInclusive;

use super::words::{Read, last_word, pick};
use crate::core::fight::Id;
use crate::core::model::{Side, Word};
use crate::core::rules::dying::Life;
use crate::tracker::game::Game;

/// Each creature once, in the order named.
pub fn who(text: &str, game: &Game) -> Read<Vec<Id>> {
    let (mut ids, mut seen) = (targets(text, game)?, std::collections::HashSet::new());
    ids.retain(|&id| seen.insert(id));
    Ok(ids)
}

/// Creatures in the order named, and as often.
pub fn targets(text: &str, game: &Game) -> Read<Vec<Id>> {
    let named = |name: &str| {
        // The sign in "Wizard 2 #1" need not be typed.
        let name = name.trim().to_lowercase();
        let find = |sign: &str| game.order().iter().find(|it| it.name.to_lowercase().replace('#', sign) == name);
        find("#").or_else(|| find("")).map(|it| it.id)
    };
    if let Some(id) = named(text) {
        return Ok(vec![id]);
    }
    let mut ids = Vec::new();
    for part in text.split(',').map(str::trim) {
        let lower = part.to_lowercase();
        let living = game.order().iter().filter(|it| it.life != Life::Dead);
        let found: Vec<_> = match (named(part), Side::from_name(part), lower.strip_suffix('*'), range(&lower)) {
            (Some(id), ..) => vec![id],
            (_, Some(side), ..) => living.filter(|it| it.side == side).map(|it| it.id).collect(),
            (_, _, Some(start), _) => {
                living.filter(|it| it.name.to_lowercase().starts_with(start)).map(|it| it.id).collect()
            }
            (.., Some((start, numbers))) => {
                let is_within = |name: &str| {
                    let (stem, number) = last_word(name);
                    stem.to_lowercase().starts_with(start)
                        && number.trim_start_matches('#').parse().is_ok_and(|it| numbers.contains(&it))
                };
                living.filter(|it| is_within(&it.name)).map(|it| it.id).collect()
            }
            _ => named(pick(part, game.order().iter().map(|it| it.name.as_str()))?).into_iter().collect(),
        };
        if found.is_empty() {
            return Err(format!("nobody fits \"{part}\""));
        }
        ids.extend(found);
    }
    Ok(ids)
}

/// "goblin 1-8"
fn range(text: &str) -> Option<(&str, RangeInclusive<u32>)> {
    let (name, numbers) = last_word(text);
    let (first, last) = numbers.split_once(['-', '–'])?;
    Some((name, first.parse().ok()?..=last.parse().ok()?)).filter(|_| !name.is_empty())
}
