//! Regular expressions that are compiled on first use, with short names for the game's vocabulary.

use std::str::FromStr;

use regex::{Captures, Regex};

/// A name must come before any other that begins it. The ASCII classes compile many times faster than Unicode's.
const SHORTHAND: [(&str, &str); 12] = [
    ("%DAMAGE", r"(%DICE)(?: magical)?(?: ?(%TYPE)(?:%AND%TYPE)*)? damage"),
    ("%DICE", r"\d+(?:d\d+)?(?:[+-]\d+(?:d\d+)?)*"),
    (
        "%TYPE",
        "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)",
    ),
    (
        "%CONDITION",
        "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone\
         |restrained|stunned|unconscious)",
    ),
    ("%SCORE", "(?:strength|dexterity|constitution|intelligence|wisdom|charisma)"),
    ("%SIZE", "(?:tiny|small|medium|large|huge|gargantuan)"),
    ("%COUNT", r"(?:one|two|three|four|five|six|seven|eight|nine|ten|an?|\d+)"),
    ("%AND", "(?:,? and |,? or |, )"),
    (r"\w", "[[:word:]]"),
    (r"\d", "[0-9]"),
    (r"\s", "[[:space:]]"),
    (r"\b", r"(?-u:\b)"),
];

pub fn compile(source: &str) -> Regex {
    let expanded = SHORTHAND.iter().fold(source.to_owned(), |text, (name, meaning)| text.replace(name, meaning));
    Regex::new(&expanded).expect("patterns are literals, which the tests compile")
}

/// A `&'static Regex`. Several literals are joined end to end.
macro_rules! pattern {
    ($($source:literal),+ $(,)?) => {{
        static PATTERN: std::sync::LazyLock<regex::Regex> =
            std::sync::LazyLock::new(|| $crate::library::import::pattern::compile(concat!($($source),+)));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// Reads the groups of a match, any of which may be absent.
pub trait Groups<'t> {
    fn text(&self, group: usize) -> &'t str;

    fn has(&self, group: usize) -> bool {
        !self.text(group).is_empty()
    }

    fn number<T: FromStr>(&self, group: usize) -> Option<T> {
        self.text(group).parse().ok()
    }
}

impl<'t> Groups<'t> for Captures<'t> {
    fn text(&self, group: usize) -> &'t str {
        self.get(group).map_or("", |found| found.as_str())
    }
}

/// The number in the first group of the first match.
pub fn number_in<T: FromStr>(text: &str, pattern: &Regex) -> Option<T> {
    pattern.captures(text)?.number(1)
}

/// The part of a sentence that is still to be read.
#[derive(Clone, Copy)]
pub struct Cursor<'t>(pub &'t str);

impl<'t> Cursor<'t> {
    /// Steps over a phrase, whose pattern must begin with `^`, and the spaces after it.
    pub fn eat(&mut self, phrase: &Regex) -> Option<Captures<'t>> {
        // Most tries fail, and asking for groups allocates.
        let found = phrase.is_match(self.0).then(|| phrase.captures(self.0))??;
        self.0 = self.0[found.text(0).len()..].trim_start();
        Some(found)
    }

    pub fn skip(&mut self, phrase: &Regex) -> bool {
        phrase.find(self.0).map(|found| self.0 = self.0[found.end()..].trim_start()).is_some()
    }

    pub fn is_done(self) -> bool {
        self.0.is_empty()
    }
}
