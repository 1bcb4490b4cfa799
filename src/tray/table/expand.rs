//! Fills in an entry: its dice, then its references, then its choices. What is between backticks is left as it is.

use std::borrow::Cow;
use std::sync::LazyLock;

use regex::{Captures, Regex};

use super::{Table, Tables};
use crate::dice::{Expression, Roller};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 32;
const MAX_DRAWS: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

/// A backtick after a letter is somebody's apostrophe.
const TEXT: &str = r"\B`[^`]+`";

/// Each also matches text between backticks, as a match without group 1, so that nothing is found inside it.
struct Patterns {
    link: Regex,
    dice: Regex,
    reference: Regex,
    brackets: Regex,
    slash: Regex,
}

static PATTERNS: LazyLock<Patterns> = LazyLock::new(|| {
    let outside_text = |pattern: &str| Regex::new(&format!("{TEXT}|{pattern}")).expect("the pattern is sound");
    Patterns {
        link: outside_text(r"\[\[(?:[^\[\]]*\]\[)?([^\[\]]*)\]\]"),
        dice: outside_text(r"\b([0-9]*d[0-9]+(?:[+-][0-9]+)?)\b"),
        reference: outside_text(r"<<([^<>]+)>>"),
        brackets: outside_text(&format!(r"\[((?:{TEXT}|[^\[\]])*)\]")),
        slash: outside_text("(/)"),
    }
});
static KEPT_TEXT: LazyLock<Regex> = LazyLock::new(|| Regex::new(TEXT).expect("the pattern is sound"));

/// Words for an entry that must come out as they are.
pub(super) fn as_text(words: &str) -> Cow<'_, str> {
    let is_plain = !words.contains(['[', '<']) && !PATTERNS.dice.is_match(words);
    if is_plain { words.into() } else { format!("`{}`", words.replace('`', "")).into() }
}

/// The names of the tables that an entry draws from.
pub(super) fn references(entry: &str) -> impl Iterator<Item = &str> {
    matches(&PATTERNS.reference, entry).filter_map(|found| Some(found.get(1)?.as_str()))
}

/// One result in the making.
pub(super) struct Expansion<'a> {
    tables: &'a Tables,
    roller: &'a mut Roller,
    draws: usize,
}

impl<'a> Expansion<'a> {
    pub fn new(tables: &'a Tables, roller: &'a mut Roller) -> Self {
        Self { tables, roller, draws: 0 }
    }

    /// Backticks go last, so that they also guard text from the tables that refer to its own.
    pub fn result(&mut self, name: &str, table: &Table) -> Result<String> {
        let text = self.draw(name, table, 0)?;
        Ok(KEPT_TEXT.replace_all(&text, |found: &Captures| found[0].trim_matches('`').to_owned()).into_owned())
    }

    fn draw(&mut self, name: &str, table: &Table, depth: usize) -> Result<String> {
        self.draws += 1;
        if depth >= MAX_DEPTH {
            return Err(Error::at(name, "references lead 32 tables deep, so a table must refer to itself"));
        }
        if self.draws > MAX_DRAWS {
            return Err(Error::at(name, "one result may take at most 10,000 draws"));
        }
        let Patterns { link, dice, reference, brackets, .. } = &*PATTERNS;
        let entry = table.pick(self.roller).map_err(|cause| Error::at(name, cause))?;
        let text = replace(name, link, entry, |found| Ok(found[1].to_owned()))?;
        // A table may be called "loot/d20", and that is no die.
        let known_names: Vec<_> =
            matches(reference, &text).filter(|found| self.tables.has(&found[1])).map(span).collect();
        let text = replace(name, dice, &text, |found| {
            let start = found.get_match().start();
            let next_name = known_names.get(known_names.partition_point(|name| name.end <= start));
            if next_name.is_some_and(|name| name.contains(&start)) {
                return Ok(found[0].to_owned());
            }
            let roll = found[0].parse::<Expression>().and_then(|dice| dice.roll(self.roller));
            Ok(roll.map_err(|cause| Error::at(name, format!("{}: {}", &found[0], cause.problem())))?.total.to_string())
        })?;
        let text = replace(name, reference, &text, |found| {
            let (inner_name, inner) = self.tables.named(&found[1]).map_err(|cause| Error::at(name, cause))?;
            self.draw(inner_name, inner, depth + 1)
        })?;
        replace(name, brackets, &text, |found| {
            Ok(match options(&found[1]).as_slice() {
                [_] => found[0].to_owned(),
                options => options[self.roller.index(options.len())].trim().to_owned(),
            })
        })
    }
}

fn options(choice: &str) -> Vec<&str> {
    let (mut options, mut start) = (Vec::new(), 0);
    for slash in matches(&PATTERNS.slash, choice).map(span) {
        options.push(&choice[start..slash.start]);
        start = slash.end;
    }
    options.push(&choice[start..]);
    options
}

fn matches<'t>(pattern: &Regex, text: &'t str) -> impl Iterator<Item = Captures<'t>> {
    pattern.captures_iter(text).filter(|found| found.get(1).is_some())
}

fn span(found: Captures) -> std::ops::Range<usize> {
    found.get_match().range()
}

fn replace(
    name: &str,
    pattern: &Regex,
    text: &str,
    mut with: impl FnMut(&Captures) -> Result<String>,
) -> Result<String> {
    let (mut result, mut done) = (String::new(), 0);
    for found in matches(pattern, text) {
        result += &text[done..found.get_match().start()];
        result += &with(&found)?;
        done = found.get_match().end();
        if result.len() > MAX_BYTES {
            break;
        }
    }
    result += &text[done..];
    if result.len() > MAX_BYTES { Err(Error::at(name, "the result is longer than 1 MiB")) } else { Ok(result) }
}
