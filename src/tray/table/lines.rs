//! The lines of a table that say something, without comments, rules and empty rows.

use std::fmt::Display;

use super::markup;
use crate::error::Error;

const BULLETS: [char; 4] = ['-', '*', '+', '•'];

pub(super) struct Line {
    pub number: usize,
    pub text: String,
    /// Trimmed. Empty ones keep their places, so that each stands under its heading.
    pub cells: Vec<String>,
    pub style: Style,
    /// A rule under it says that it names the columns.
    pub is_heading: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    /// `- wet rope`
    Bullet,
    /// `| Envoy | rarely |`
    Barred,
    Spreadsheet,
}

/// Every line, trimmed, with its number.
pub(super) fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines().flat_map(|line| line.split('\r')).map(str::trim))
}

pub(super) fn error_at(number: usize, cause: impl Display) -> Error {
    Error::at(format!("line {number}"), cause)
}

/// Text that was typed, or pasted from a book.
pub(super) fn read(text: &str) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    // A rule under a later row only closes or divides the table, so that row is no heading.
    let (mut last_opens_block, mut is_in_block, mut heading) = (false, false, None);
    for line in numbered(text).map(|(number, text)| Line::typed(number, text)) {
        if line.text.is_empty() || line.is_comment() {
            is_in_block = false;
        } else if line.is_rule() {
            heading = heading.or(lines.len().checked_sub(1).filter(|_| last_opens_block));
        } else if !line.entry().is_empty() {
            if let Some(index) = heading.take() {
                lines[index].is_heading = true;
            }
            last_opens_block = match line.style {
                Style::Barred => !is_in_block,
                style => lines.is_empty() && style != Style::Bullet,
            };
            is_in_block = line.style == Style::Barred;
            lines.push(line);
        }
    }
    lines
}

/// The cells of a row as one entry. All but the first go by their column's name: "Wolves · Notes: hungry".
pub(super) fn one_entry<'a>(cells: impl IntoIterator<Item = &'a str>, names: &[&str]) -> String {
    let filled = cells.into_iter().enumerate().filter(|(_, cell)| !cell.is_empty());
    let first_named = names.iter().position(|name| !name.is_empty());
    let named = filled.map(|(column, cell)| match names.get(column) {
        Some(name) if !name.is_empty() && Some(column) != first_named => {
            format!("{}: {cell}", markup::as_text(name.trim_end_matches(':')))
        }
        _ => cell.to_owned(),
    });
    named.collect::<Vec<_>>().join(" · ")
}

impl Line {
    fn typed(number: usize, text: &str) -> Self {
        let (style, cells) = match (text.strip_prefix('|'), text.strip_prefix(BULLETS)) {
            (Some(rest), _) => (Style::Barred, rest),
            (_, Some(rest)) if rest.chars().next().is_none_or(char::is_whitespace) => (Style::Bullet, rest.trim()),
            _ => (Style::Plain, text),
        };
        let cells = cells.trim_end_matches('|').split(['|', '\t']).map(|cell| cell.trim().to_owned()).collect();
        Self { number, text: text.to_owned(), cells, style, is_heading: false }
    }

    pub fn of_spreadsheet(number: usize, cells: &[String], separator: char) -> Self {
        let text = cells.join(&separator.to_string()).trim_matches([separator, ' ']).to_owned();
        let cells = cells.iter().map(|cell| cell.trim().to_owned()).collect();
        Self { number, text, cells, style: Style::Spreadsheet, is_heading: false }
    }

    pub fn error(&self, cause: impl Display) -> Error {
        error_at(self.number, cause)
    }

    pub fn warning(&self, cause: impl Display) -> String {
        self.error(cause).to_string()
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    pub fn has_columns(&self) -> bool {
        self.filled().nth(1).is_some()
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#') || self.text.starts_with("```")
    }

    fn is_rule(&self) -> bool {
        let has_dashes = self.text.contains("---") || self.text.starts_with("|-") || self.text.contains(":-");
        has_dashes && self.text.chars().all(|c| "|-+: \t".contains(c))
    }

    /// The text without its marker and closing bar.
    pub fn entry(&self) -> &str {
        match self.style {
            Style::Barred => self.text.trim_matches(|c: char| c == '|' || c.is_whitespace()),
            Style::Bullet => self.text.trim_start_matches(BULLETS).trim_end_matches('|').trim(),
            Style::Plain => self.text.trim_end_matches('|').trim_end(),
            Style::Spreadsheet => &self.text,
        }
    }
}
