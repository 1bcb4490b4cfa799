//! Regular expressions that are compiled on first use, with short names for the game's vocabulary.

use std::str::FromStr;

use regex::{Captures, Match, Regex};

/// The ASCII classes compile many times faster than Unicode's.
const SHORTHAND: [(&str, &str); 7] = [
    (
        "%TYPE",
        "(?:acid|bludgeoning|cold|fire|force|lightning|necrotic|piercing|poison|psychic|radiant|slashing|thunder)",
    ),
    (
        "%CONDITION",
        "(?:blinded|charmed|deafened|frightened|grappled|incapacitated|invisible|paralyzed|petrified|poisoned|prone\
         |restrained|stunned|unconscious)",
    ),
    ("%SIZE", "(?:tiny|small|medium|large|huge|gargantuan)"),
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

/// A group's name, or its number.
pub trait Group: Copy {
    fn of<'t>(self, found: &Captures<'t>) -> Option<Match<'t>>;
}

impl Group for &str {
    fn of<'t>(self, found: &Captures<'t>) -> Option<Match<'t>> {
        found.name(self)
    }
}

impl Group for usize {
    fn of<'t>(self, found: &Captures<'t>) -> Option<Match<'t>> {
        found.get(self)
    }
}

/// Reads the groups of a match, any of which may be absent.
pub trait Groups<'t> {
    fn text(&self, group: impl Group) -> &'t str;

    fn whole(&self) -> &'t str {
        self.text(0)
    }

    fn has(&self, group: impl Group) -> bool {
        !self.text(group).is_empty()
    }

    fn number<T: FromStr>(&self, group: impl Group) -> Option<T> {
        self.text(group).parse().ok()
    }
}

impl<'t> Groups<'t> for Captures<'t> {
    fn text(&self, group: impl Group) -> &'t str {
        group.of(self).map_or("", |found| found.as_str())
    }
}

/// The number in the only group of the first match.
pub fn number_in<T: FromStr>(text: &str, pattern: &Regex) -> Option<T> {
    pattern.captures(text)?.number(1)
}
