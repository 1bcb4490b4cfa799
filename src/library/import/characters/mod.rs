//! Players' characters. Each format fills a common [`character`] record, and [`hero`] turns that into a built hero.

mod beyond;
mod character;
mod foundry;
mod hero;
mod names;
mod pdf;
mod stat_block;
#[cfg(test)]
pub(super) mod tests;
mod update;

use super::pattern::pattern;
use super::record::{PlayersFile, Record};
use crate::core::model::Creature;
pub use pdf::is_pdf;
pub use update::updated;

/// `None` unless the record is of a player's character.
pub fn read(record: &Record) -> Option<Result<Creature, String>> {
    let character = match &record.players_file {
        Some(PlayersFile::Beyond(json)) => beyond::read(json),
        Some(PlayersFile::Foundry(json)) => foundry::read(json),
        None => return record.is_hero.then(|| stat_block::read(record)),
    };
    Some(character.and_then(|character| hero::build(&character)))
}

pub fn read_pdf(bytes: &[u8]) -> Result<Creature, String> {
    hero::build(&pdf::read(bytes)?)
}

/// Adds what to do, if a text that could not be read was meant to be a player's file.
pub fn with_advice(reason: String, text: &str) -> String {
    let is_json = text.trim_start().starts_with('{');
    if !is_json && pattern!(r"dndbeyond\.com/(?:profile/[^/\s]+/)?characters?/").is_match(text) {
        "it is a link to D&D Beyond or a page from there, and Augury uses no network; import the character's PDF export, \
         or the file saved from character-service.dndbeyond.com/character/v5/character/ and the character's number"
            .to_owned()
    } else if is_json && pattern!(r#""(?:baseHitPoints|readonlyUrl)"|"type": ?"character""#).is_match(text) {
        format!("{reason}; ask the player to save the character's file again")
    } else {
        reason
    }
}
