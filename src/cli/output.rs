//! Printing that survives a closed pipe.

use std::fmt::Display;
use std::io::{ErrorKind, Write};

use comfy_table::{CellAlignment, Table, presets};
use console::style;
use serde::Serialize;

use crate::error::{Error, Result};

#[derive(Clone, Copy)]
pub struct Output {
    pub json: bool,
}

impl Output {
    /// Prints the value with `--json`, and the text without.
    pub fn print<T: Serialize>(self, value: impl FnOnce() -> T, text: impl FnOnce() -> String) -> Result<()> {
        print(&if self.json { serde_json::to_string_pretty(&value()).map_err(Error::new)? } else { text() })
    }
}

/// A reader that has stopped listening is no error.
pub fn print(text: &str) -> Result<()> {
    match writeln!(std::io::stdout().lock(), "{}", text.trim_end()) {
        Err(cause) if cause.kind() != ErrorKind::BrokenPipe => Err(Error::at("standard output", cause)),
        _ => Ok(()),
    }
}

pub fn complain(kind: &str, message: impl Display) {
    remark(format!("{} {message}", style(format!("{kind}:")).for_stderr().red().bold()));
}

/// With standard error closed there is nobody left to tell.
pub fn remark(text: impl Display) {
    let _ = writeln!(std::io::stderr(), "{text}");
}

/// Aligned columns. Those in `figures` are aligned to the right.
pub fn table<Row: IntoIterator<Item = String>>(
    header: &[&str],
    figures: std::ops::Range<usize>,
    rows: impl IntoIterator<Item = Row>,
) -> String {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING);
    if !header.is_empty() {
        table.set_header(header);
    }
    table.add_rows(rows.into_iter().map(Vec::from_iter));
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if figures.contains(&index) {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
