//! The lines of a table that say something, without comments, rules and empty rows.

use std::fmt::Display;

use crate::error::Error;

pub(super) struct Line<'a> {
    number: usize,
    pub text: &'a str,
    /// It names the columns of the rows under it.
    pub is_heading: bool,
}

/// Every line, trimmed, with its number.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = Line<'_>> {
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).map(|(line, number)| Line { number, text: line.trim(), is_heading: false })
}

pub(super) fn read(text: &str) -> Vec<Line<'_>> {
    let mut lines: Vec<Line> = Vec::new();
    // A rule under a later row only closes or divides the table, so that row is no heading.
    let (mut last_opens_block, mut is_in_block, mut heading) = (false, false, None);
    for line in numbered(text) {
        if line.text.is_empty() || line.text.starts_with('#') || line.text.starts_with("```") {
            is_in_block = false;
        } else if line.is_rule() {
            heading = heading.or(lines.len().checked_sub(1).filter(|_| last_opens_block));
        } else if !line.entry().is_empty() {
            if let Some(index) = heading.take() {
                lines[index].is_heading = true;
            }
            last_opens_block = if line.is_barred() { !is_in_block } else { lines.is_empty() && !line.is_bullet() };
            is_in_block = line.is_barred();
            lines.push(line);
        }
    }
    lines
}

impl<'a> Line<'a> {
    pub fn error(&self, cause: impl Display) -> Error {
        Error::at(format!("line {}", self.number), cause)
    }

    pub fn is_barred(&self) -> bool {
        self.text.starts_with('|')
    }

    fn is_bullet(&self) -> bool {
        self.text
            .strip_prefix(['-', '*', '+', '•'])
            .is_some_and(|rest| rest.chars().next().is_none_or(char::is_whitespace))
    }

    fn is_rule(&self) -> bool {
        let has_dashes = self.text.contains("---") || self.text.starts_with("|-") || self.text.contains(":-");
        has_dashes && self.text.chars().all(|c| "|-+: \t".contains(c))
    }

    /// The text without its marker and closing bar.
    pub fn entry(&self) -> &'a str {
        if self.is_barred() {
            self.text.trim_matches(|c: char| c == '|' || c.is_whitespace())
        } else if self.is_bullet() {
            self.text.trim_start_matches(['-', '*', '+', '•']).trim_end_matches('|').trim()
        } else {
            self.text.trim_end_matches('|').trim_end()
        }
    }
}
