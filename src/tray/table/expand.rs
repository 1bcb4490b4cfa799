//! Fills in an entry: its dice, then its references, then its choices. What is between backticks is left as it is.

use regex::{Captures, Regex};

use super::markup::{KEPT_TEXT, PATTERNS, Patterns, matches};
use super::{Table, Tables};
use crate::dice::{Expression, Roller};
use crate::error::{Error, Result};

const MAX_DEPTH: usize = 32;
const MAX_DRAWS: usize = 10_000;
const MAX_BYTES: usize = 1 << 20;

impl Tables {
    /// Draws an entry, and fills in its dice, references and choices.
    ///
    /// It fails if a table that it needs is missing or broken, or if references go round in a loop.
    pub fn roll(&self, name: &str, roller: &mut Roller) -> Result<String> {
        let (name, table) = self.named(name)?;
        Expansion::new(self, roller).result(name, table)
    }
}

/// One result in the making.
struct Expansion<'a> {
    tables: &'a Tables,
    roller: &'a mut Roller,
    draws: usize,
}

impl<'a> Expansion<'a> {
    fn new(tables: &'a Tables, roller: &'a mut Roller) -> Self {
        Self { tables, roller, draws: 0 }
    }

    /// Backticks go last, so that they also guard text from the tables that refer to its own.
    fn result(&mut self, name: &str, table: &Table) -> Result<String> {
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
