//! Random tables: reading one, gathering many by name, and drawing from them.

mod expand;
mod file;
mod frequency;
mod lines;
mod ranges;
mod shelf;

pub(crate) use file::{TableDraft, remove_table_file};
pub(crate) use shelf::Origin;
pub use shelf::Tables;

use crate::dice::{Expression, Roller};
use crate::error::{Error, Result};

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
        let respaced = ranges::from_spreadsheet(text);
        let text = respaced.as_deref().unwrap_or(text);
        let lines = lines::read(text);
        let entries: Vec<_> = lines.iter().filter(|line| !line.is_heading).collect();
        let table = if let Some(table) = ranges::read(&lines)? {
            table
        } else if let Some(table) = frequency::read(text, &entries)? {
            table
        } else {
            let rows = entries.iter().map(|line| Row { label: String::new(), cells: vec![line.entry().into()] });
            let near_miss = ranges::near_miss(&lines)
                .or_else(|| ranges::mirrored(&lines))
                .or_else(|| frequency::near_miss(&entries));
            Self { rows: rows.collect(), picker: Picker::Evenly, warnings: Vec::from_iter(near_miss) }
        };
        if table.rows.is_empty() { Err(Error::new("the table has no entries")) } else { Ok(table) }
    }

    /// What looks like a slip, though the table can be rolled.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.warnings.iter().map(String::as_str)
    }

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
