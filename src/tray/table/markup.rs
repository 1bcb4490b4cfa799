//! What has a meaning in the text of an entry: links, dice, references, choices and backticks.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

/// A backtick after a letter is somebody's apostrophe.
const TEXT: &str = r"\B`[^`]+`";

/// Each also matches text between backticks, as a match without group 1, so that nothing is found inside it.
pub(super) struct Patterns {
    pub link: Regex,
    pub dice: Regex,
    pub reference: Regex,
    pub brackets: Regex,
    pub slash: Regex,
}

pub(super) static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let outside_text = |pattern: &str| Regex::new(&format!("{TEXT}|{pattern}")).expect("the pattern is sound");
    Patterns {
        link: outside_text(r"\[\[(?:[^\[\]]*\]\[)?([^\[\]]*)\]\]"),
        dice: outside_text(r"\b([0-9]*d[0-9]+(?:[+-][0-9]+)?)\b"),
        reference: outside_text(r"<<([^<>]+)>>"),
        brackets: outside_text(&format!(r"\[((?:{TEXT}|[^\[\]])*)\]")),
        slash: outside_text("(/)"),
    }
});

pub(super) static KEPT_TEXT: LazyLock<Regex> = LazyLock::new(|| Regex::new(TEXT).expect("the pattern is sound"));

/// Words for an entry that must come out as they are.
pub(super) fn as_text(words: &str) -> Cow<'_, str> {
    let is_plain = !words.contains(['[', '<']) && !PATTERNS.dice.is_match(words);
    if is_plain { words.into() } else { format!("`{}`", words.replace('`', "")).into() }
}

/// The names of the tables that an entry draws from.
pub(super) fn references(entry: &str) -> impl Iterator<Item = &str> {
    matches(&PATTERNS.reference, entry).filter_map(|found| Some(found.get(1)?.as_str()))
}

pub(super) fn matches<'t>(pattern: &Regex, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
    pattern.captures_iter(text).filter(|found| found.get(1).is_some())
}
