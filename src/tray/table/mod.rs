//! Random tables: reading one, gathering many by name, and drawing from them.

mod expand;
#[cfg(any(test, feature = "gui"))]
mod file;
mod frequency;
mod lines;
mod markup;
mod ranges;
mod rolls;
mod shelf;
mod spreadsheet;

pub use shelf::Tables;
pub(super) use spreadsheet::{FileKind, csv_rows};
#[cfg(any(test, feature = "gui"))]
pub(crate) use {
    file::{TableDraft, remove_table_file},
    shelf::Origin,
};

use crate::dice::{Expression, Roller};
use crate::error::{Error, Result};
use lines::Line;

/// After so many, more would only hide the table.
const MOST_WARNINGS: usize = 10;

/// A list, a frequency table or a dice table. Put it in [`Tables`] to roll on it.
#[derive(Clone, Debug, PartialEq)]
pub struct Table {
    /// Never empty.
    rows: Vec<Row>,
    picker: Picker,
    warnings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Row {
    /// Its range or its frequency word. A list has neither.
    pub label: String,
    /// Equal choices, and never none.
    pub cells: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
enum Picker {
    Evenly,
    /// For each row, its weight and those of the rows before it.
    Weights(Vec<f64>),
    /// For each row, in rising order, the highest roll that it takes.
    Dice(Expression, Vec<i64>),
}

impl Table {
    /// Reads a table from the text of its file. An error names the line at fault.
    pub fn parse(text: &str) -> Result<Self> {
        Self::parse_as(text, FileKind::Text)
    }

    fn parse_as(text: &str, kind: FileKind) -> Result<Self> {
        let mut table = Self::read(text.trim_start_matches('\u{feff}'), kind)?;
        if let more @ 1.. = table.warnings.len().saturating_sub(MOST_WARNINGS) {
            table.warnings.splice(MOST_WARNINGS.., [format!("and so on, in {more} more")]);
        }
        if table.rows.is_empty() { Err(Error::new("the table has no entries")) } else { Ok(table) }
    }

    fn read(text: &str, kind: FileKind) -> Result<Self> {
        let mut doubts = Vec::new();
        for rows in spreadsheet::readings(text, kind) {
            if let Some(table) = ranges::read(&rows, &mut doubts)? {
                return Ok(table);
            }
            let is_prose = kind == FileKind::Text && spreadsheet::is_prose(&rows);
            if !is_prose && let Some(table) = frequency::read(text, &rows, &mut doubts)? {
                return Ok(table);
            }
        }
        let lines = lines::read(text);
        if let Some(table) = ranges::read(&lines, &mut doubts)? {
            return Ok(table);
        }
        if let Some(table) = frequency::read(text, &lines, &mut doubts)? {
            return Ok(table);
        }
        let entries: Vec<_> = match kind {
            FileKind::Text => lines.iter().filter(|line| !line.is_heading).map(|line| line.entry().into()).collect(),
            FileKind::Csv => {
                let rows = spreadsheet::list(text);
                let cause = "it is drawn like any other row; put # before it if it is a heading";
                doubts.extend(rows.first().filter(|_| rows.iter().all(Line::has_columns)).map(|it| it.warning(cause)));
                rows.iter().map(|row| row.filled().collect::<Vec<_>>().join(", ")).collect()
            }
        };
        let rows = entries.into_iter().map(|entry| Row { label: String::new(), cells: vec![entry] }).collect();
        doubts.truncate(1);
        Ok(Self { rows, picker: Picker::Evenly, warnings: doubts })
    }

    /// What looks like a slip, though the table can be rolled.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

    #[cfg(any(test, feature = "gui"))]
    pub(crate) fn rows(&self) -> &[Row] {
        &self.rows
    }

    /// "2d6 table, 5 rows"
    pub(crate) fn summary(&self) -> String {
        let (kind, one, many) = match &self.picker {
            Picker::Evenly => ("List".to_owned(), "entry", "entries"),
            Picker::Weights(_) => ("Frequency table".to_owned(), "entry", "entries"),
            Picker::Dice(dice, _) => (format!("{dice} table"), "row", "rows"),
        };
        format!("{kind}, {} {}", self.rows.len(), if self.rows.len() == 1 { one } else { many })
    }

    /// An entry as it is written.
    fn pick(&self, roller: &mut Roller) -> Result<&str> {
        let index = match &self.picker {
            Picker::Evenly => roller.index(self.rows.len()),
            Picker::Weights(running) => {
                let point = roller.fraction() * running[running.len() - 1];
                running.partition_point(|&sum| sum <= point)
            }
            Picker::Dice(dice, uppers) => {
                let total = dice.roll(roller).map_err(|cause| Error::at(dice, cause))?.total;
                uppers.partition_point(|&upper| upper < total)
            }
        };
        let cells = &self.rows[index.min(self.rows.len() - 1)].cells;
        Ok(&cells[roller.index(cells.len())])
    }
}
