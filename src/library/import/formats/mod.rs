//! One module for each format. Each only fills a [`Record`]; none reads sentences.

mod beyond;
mod collection;
mod fantasy_statblocks;
pub mod fields;
mod fight_club;
mod five_e_database;
mod five_etools;
pub mod foundry;
mod improved_initiative;
mod json;
mod markdown;
mod open5e;
mod plain;
mod plain_head;
#[cfg(test)]
mod tests;
mod tetra_cube;

use super::limits::{self, Syntax};
use super::pattern::pattern;
use super::record::Found;
pub use collection::Collection;
pub use five_etools::{Further, Index, Shelf};
pub use json::records as in_json;

/// Each reason for a file that is no bestiary begins with this.
pub const NO_STAT_BLOCK: &str = "no stat block was found";
const EXPECTED_TEXT: &str =
    "no stat block was found in it; expected a name, then lines such as \"Armor Class 13\" and \"Hit Points 22\"";

/// What is copied from a chat or a forum often comes in a code fence.
pub fn unfenced(text: &str) -> &str {
    let inside = || {
        let (language, inside) = text.trim().strip_prefix("```")?.strip_suffix("```")?.split_once('\n')?;
        (language.trim() != "statblock" && !inside.contains("```")).then_some(inside)
    };
    inside().unwrap_or(text)
}

/// Homebrewery's `{{monster` and a Markdown link begin with a bracket too.
///
/// JSON under a comment counts, so that the comment gets the blame.
pub fn is_json(text: &str) -> bool {
    let mut start = text.trim_ascii_start();
    while let Some(rest) = after_comment(start) {
        start = rest.trim_ascii_start();
    }
    if let Some(object) = start.strip_prefix('{') {
        !object.trim_ascii_start().starts_with('{')
    } else if let Some(list) = start.strip_prefix('[').map(str::trim_ascii_start) {
        list.starts_with("null") || list.chars().next().is_none_or(|it| it.is_ascii_digit() || "[]{\"-".contains(it))
    } else {
        start.is_empty()
    }
}

fn after_comment(text: &str) -> Option<&str> {
    let after = |opener, closer| Some(text.strip_prefix(opener)?.split_once(closer)?.1);
    after("//", "\n").or_else(|| after("/*", "*/"))
}

/// The records in anything but JSON. There is at least one.
pub fn in_text(text: &str) -> Result<Vec<Found>, String> {
    let found = if pattern!(r"^\s*(?:<\?xml|<!DOCTYPE compendium|(?s:<!--.*?-->\s*)*<(?:compendium|monster)\b)")
        .is_match(text)
    {
        limits::check_parts(text, Syntax::Xml)?;
        fight_club::read(text)?
    } else if fantasy_statblocks::recognises(text) {
        limits::check_parts(text, Syntax::Yaml)?;
        fantasy_statblocks::read(&text.replace('\u{a0}', " "))?
    } else {
        limits::check_parts(text, Syntax::Lines)?;
        plain::read(&if markdown::recognises(text) { markdown::lines(text) } else { plain::lines(text) })?
    };
    if found.is_empty() { Err(EXPECTED_TEXT.to_owned()) } else { Ok(found) }
}
